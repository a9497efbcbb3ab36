// The keyboard. JupyterLab takes keys as they pass the document on their way down, so the player
// listens one level higher, on the window, and only while it has the focus.
import { WAYS } from "./cursor.js";

const CLICKER_KEYS = ["PageDown", "PageUp", "F5", "Escape"];

function actions(player) {
  return {
    ArrowRight: () => player.seek(player.index + 1),
    ArrowLeft: () => player.seek(player.index - 1),
    PageDown: () =>
      player.quiz.asking ? player.quiz.answer(null, false) : player.seek(player.index + 1),
    PageUp: () => player.seek(player.index - 1),
    ArrowDown: () => player.jump(1),
    ArrowUp: () => player.jump(-1),
    Home: () => player.seek(0),
    End: () => player.seek(player.last),
    " ": () => player.togglePlay(),
    p: () => player.presenter.toggle(),
    i: () => player.presenter.toggleInputs(),
    "]": () => player.changeTextSize(1),
    "[": () => player.changeTextSize(-1),
    "+": () => player.zoom(1.5),
    "=": () => player.zoom(1.5),
    "-": () => player.zoom(1 / 1.5),
  };
}

/** Ctrl+S, Shift+Enter, Escape and Tab still reach the page. A stray letter deletes no cell. */
function isForThePage({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  return key === "Escape" || key === "Tab" || (key === "Enter" && shiftKey);
}

/** Whether this is Ctrl+S, or Cmd+S. */
export function isSave({ key, ctrlKey, metaKey, altKey }) {
  return (ctrlKey || metaKey) && !altKey && key?.toLowerCase() === "s";
}

export function listenForKeys(player, host) {
  const keys = actions(player);
  const stop = () => globalThis.removeEventListener("keydown", onKey, true);
  let cameByTab = false;
  // Space means play, even on a button that has just been clicked. It presses one reached by Tab.
  const isNative = (key, focused) =>
    focused?.tagName === "SELECT" && ["ArrowUp", "ArrowDown"].includes(key) ||
    key === " " && cameByTab && focused?.matches("button, select");
  function onKey(event) {
    const isOurs = event.composedPath().includes(host);
    if (!isOurs && !player.presenter.isOn) return stop();
    if (!isOurs && !CLICKER_KEYS.includes(event.key)) return; // it is for a widget's controls
    if (!isOurs) player.root.focus({ preventScroll: true });
    const focused = host.shadowRoot.activeElement;
    if (event.key === "Tab") cameByTab = true;
    if (event.key === "Escape" && (player.footer.closeMenu() || player.presenter.leave())) {
      return event.stopPropagation();
    }
    if (player.presenter.isOn) { // a clicker's other button sends F5, which would reload the page
      if (event.key === "F5") event.preventDefault();
      if (!isSave(event)) event.stopPropagation();
    }
    if (isForThePage(event)) return;
    event.stopPropagation();
    if (isNative(event.key, focused)) return;
    const untyped = ["Enter", "PageUp", "PageDown", ...(focused?.value ? [] : ["[", "]"])];
    if (focused?.type === "text" && !untyped.includes(event.key)) return;
    if (event.shiftKey && WAYS[event.key]) {
      for (const panel of player.panels) panel.camera?.pan(...WAYS[event.key].map((n) => n / 4));
      return event.preventDefault();
    }
    if (player.quiz.press(event.key, focused)) return event.preventDefault();
    if (focused === player.root && player.cursor.press(event.key)) return event.preventDefault();
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }
  host.addEventListener("pointerdown", () => (cameByTab = false));
  host.addEventListener("keyup", (event) => {
    if (event.key === "Tab") cameByTab = true;
    if (event.key === " " && !isNative(" ", host.shadowRoot.activeElement)) event.preventDefault();
  });
  host.addEventListener("focusin", () => globalThis.addEventListener("keydown", onKey, true));
  host.addEventListener("focusout", () => player.presenter.isOn || stop());
}
