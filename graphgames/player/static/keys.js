// The keyboard. JupyterLab takes keys as they pass the document on their way down, so the player
// listens one level higher, on the window, and only while it has the focus.

function actions(player) {
  return {
    ArrowRight: () => player.seek(player.index + 1),
    ArrowLeft: () => player.seek(player.index - 1),
    ArrowDown: () => player.jump(1),
    ArrowUp: () => player.jump(-1),
    Home: () => player.seek(0),
    End: () => player.seek(player.last),
    " ": () => player.togglePlay(),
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

export function listenForKeys(player, host) {
  const keys = actions(player);
  const stop = () => globalThis.removeEventListener("keydown", onKey, true);
  function onKey(event) {
    if (!event.composedPath().includes(host)) return stop();
    if (isForThePage(event)) return;
    event.stopPropagation();
    const focused = host.shadowRoot.activeElement;
    const choosingSpeed = focused?.tagName === "SELECT" &&
      ["ArrowUp", "ArrowDown"].includes(event.key);
    if (focused?.type === "text" && event.key !== "Enter") return;
    if (player.quiz.press(event.key, focused)) return event.preventDefault();
    if (focused === player.root && player.cursor.press(event.key)) return event.preventDefault();
    if (!keys[event.key] || choosingSpeed) return;
    event.preventDefault();
    keys[event.key]();
  }
  // Space means play, even on a button that has just been clicked. Enter presses a button.
  host.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  host.addEventListener("focusin", () => globalThis.addEventListener("keydown", onKey, true));
  host.addEventListener("focusout", stop);
}
