// Starting a player: `replaceStill` does it in plain HTML, and `render` in a widget. A widget's
// twin is a hidden copy of its picture as plain HTML, which is what a saved notebook keeps.
import { el } from "./dom.js";
import { isSave } from "./keys.js";
import { addToolbarButton, runningLecture } from "./lecture.js";
import { addPageStyles, Player } from "./player.js";

const REST_MS = 500;
const MAX_PRESS_MS = 3000;
const SAVE_AGAIN_MS = 5000;
const BOXES = "input, textarea, select";

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return await new Response(stream).json();
}

/** Open a page at its #step=12, and keep that up to date so that the address can be copied. */
function followAddress(player) {
  const open = () => {
    const step = /[#&]step=(\d+)/.exec(location.hash)?.[1];
    if (step === undefined) return;
    player.quiz.skipUpTo(Number(step));
    player.seek(Number(step));
  };
  open();
  globalThis.addEventListener("hashchange", open);
  if (globalThis.self !== globalThis.top) return;
  let waiting;
  player.onStep = (step) => {
    clearTimeout(waiting);
    waiting = setTimeout(() => history.replaceState(null, "", `#step=${step}`), 400);
  };
}

/**
 * Put a player in place of each still with this id. The id is needed because VS Code runs a script
 * far from where it stands.
 */
export function replaceStill(id, packed, fill) {
  for (const host of document.querySelectorAll(`[data-gg-id="${id}"]`)) {
    delete host.dataset.ggId; // the same picture may come again, with a script of its own
    const twin = host.closest("[data-gg-record]");
    if (twin) remember(twin.dataset.ggKey, twin.dataset.ggRecord);
    addPageStyles();
    addToolbarButton(host);
    playOnceSeen(host, packed, fill);
  }
}

/**
 * Start a player only once it has a size, since a live widget's twin is never on view. A lecture
 * starts it sooner, with `ggStart`.
 */
function playOnceSeen(host, packed, fill) {
  const sizes = new ResizeObserver(() => host.clientWidth && host.ggStart());
  async function start() {
    sizes.disconnect();
    const data = await unpack(packed);
    if (host.shadowRoot) return;
    const player = new Player(host, PLAYER_CSS, fill ? "fill" : "snug");
    player.load(data);
    host.replaceChildren();
    if (fill) followAddress(player);
    if (fill && globalThis.self === globalThis.top) player.root.focus();
  }
  let started;
  host.ggStart = () => started ??= start();
  sizes.observe(host);
}

/**
 * Name the sliders, and the controls with only a tooltip, which ipywidgets leaves nameless to a
 * screen reader.
 */
function nameControls(box) {
  for (const control of box.querySelectorAll(".noUi-handle, select, input")) {
    const widget = control.closest(".jupyter-widgets");
    const label = widget.querySelector(".widget-label-basic") ??
      widget.querySelector(".widget-label");
    const words = label?.textContent.replaceAll("\u200b", "").trim();
    const name = words || control.title || label?.title;
    if (name) control.ariaLabel = name;
  }
}

/**
 * Leave the picture the height of the notebook's window, less that of the controls above it. In
 * Colab and VS Code that is unknown, since an output is in a frame that grows with its content.
 */
function fitUnderControls(box, host) {
  const ownHeight = globalThis.self === globalThis.top ? innerHeight - 110 : 0;
  const height = box.closest(".jp-WindowedPanel-outer")?.clientHeight ?? ownHeight;
  const above = host.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (height && above && !box.matches(".gg-presenting")) {
    host.style.setProperty("--room", `${Math.floor(height - above - 6)}px`);
  }
}

/** Play the move for a digit, if the focus or the pointer is anywhere in the widget. */
function takeDigit(event, box, player) {
  const isTyping = event.composedPath()[0].matches?.(
    "input:not([type=checkbox]), textarea, [contenteditable=true]",
  );
  const isPlain = /^\d$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (
    !isPlain || isTyping || player.root.matches(":focus") || !box?.matches(":hover, :focus-within")
  ) return;
  if (!player.cursor.spots?.some((spot) => spot.hotkey)) return;
  player.cursor.press(event.key);
  player.root.focus({ preventScroll: true });
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Show a widget's pictures. anywidget calls this, and later calls the function that it returns. */
export function render({ model, el: container }) {
  const host = el("div", { class: "gg-player" });
  const other = el("div", { class: "gg-screen jp-RenderedHTMLCommon" });
  const twin = `.${model.get("twin")}`;
  const hideTwin = `${twin}, .jp-OutputArea-child:has(${twin}) { display: none !important }`;
  const twinStyle = el("style", {}, hideTwin);
  container.classList.add("gg-holder");
  container.append(twinStyle, host, other);
  let version; // of the picture on view
  const send = (message) => model.send({ ...message, version });
  const player = new Player(host, PLAYER_CSS, "steady", send);
  let resting;
  const box = () => container.closest(".gg-live");
  const changes = new MutationObserver(() => box() && nameControls(box()));
  const sizes = new ResizeObserver(() => box() && fitUnderControls(box(), host));
  const connection = new MutationObserver(() => { // with no kernel, the twin takes over
    const isLost = box()?.classList.contains("jupyter-widgets-disconnected");
    twinStyle.disabled = isLost;
    if (isLost) runningLecture()?.refresh();
  });
  // ipywidgets' boxes keep every key to themselves, so Ctrl+S is passed on to the notebook. What
  // gets saved is the twin, which receives the last letters a moment later, so then we save again.
  let saveKey;
  const save = () => box().dispatchEvent(new KeyboardEvent("keydown", saveKey));
  function saveAgain() {
    const isRecent = saveKey && performance.now() - saveKey.timeStamp < SAVE_AGAIN_MS;
    if (isRecent && box().matches(":focus-within")) save();
  }
  function onKey(event) {
    takeDigit(event, box(), player);
    if (!isSave(event) || !box()?.contains(event.target) || !event.target.matches(BOXES)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    saveKey = event;
    save();
  }
  globalThis.addEventListener("keydown", onKey, true);
  const arrival = setInterval(() => { // it has not been put among its controls yet
    if (!box()) return;
    clearInterval(arrival);
    nameControls(box());
    changes.observe(box(), { childList: true, subtree: true, attributeFilter: ["title"] });
    connection.observe(box(), { attributeFilter: ["class"] });
    sizes.observe(box().firstElementChild);
  }, 100);

  // A click is lost if its shape is replaced between the press and the release.
  let released = Promise.resolve();
  host.addEventListener("pointerdown", () => {
    released = new Promise((go) => {
      for (const end of ["pointerup", "pointercancel"]) {
        globalThis.addEventListener(end, () => setTimeout(go), { once: true, capture: true });
      }
      setTimeout(go, MAX_PRESS_MS);
    });
  });

  async function noPress() {
    const press = released;
    await press;
    if (press !== released) await noPress(); // the next press began as that one ended
  }

  async function show() {
    const content = model.get("content");
    await noPress();
    if (content !== model.get("content")) return;
    if (content.payload) {
      version = content.version;
      host.style.display = "";
      player.load(JSON.parse(content.payload), content.followsOn);
      other.replaceChildren();
    } else {
      const fresh = el("div");
      fresh.innerHTML = content.html;
      // An image takes no room until it is decoded, so the old one stays until then.
      await Promise.allSettled([...fresh.querySelectorAll("img")].map((image) => image.decode()));
      if (content !== model.get("content")) return;
      other.replaceChildren(fresh);
    }
    host.style.display = content.payload ? "" : "none";
  }

  function restSoon() {
    clearTimeout(resting);
    resting = setTimeout(() => model.send({ atRest: true }), REST_MS);
  }

  // The same notebook may be open in another tab. Python keeps what that tab has stored.
  let stored = recall(model.get("key"));
  function store() {
    const [key, record] = [model.get("key"), model.get("record")];
    const earlier = recall(key);
    if (earlier && earlier !== stored && earlier !== record) model.send({ earlier });
    remember(key, record);
    stored = recall(key);
  }

  const listeners = {
    "msg:custom": saveAgain, // Python has renewed the twin
    "change:content": () => (show(), restSoon()),
    "change:record": () => (store(), restSoon()),
    "change:is_stale": () => container.classList.toggle("gg-stale", model.get("is_stale")),
  };
  show();
  listeners["change:is_stale"]();
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  if (stored && !model.get("record")) model.send({ earlier: stored });
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    clearTimeout(resting);
    clearInterval(arrival);
    for (const observer of [changes, sizes, connection]) observer.disconnect();
    globalThis.removeEventListener("keydown", onKey, true);
    player.close();
  };
}

/**
 * Return the browser's record of what the student has typed or drawn. Python writes and reads it.
 */
function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch { // the browser has storage switched off
    return null;
  }
}

/** Store a record, unless a later one is there. A saved notebook may bring an older one. */
function remember(key, record) {
  try {
    const savedAt = (text) => JSON.parse(text)?.at ?? 0;
    if (savedAt(record) >= savedAt(recall(key))) localStorage.setItem(key, record);
  } catch { // storage is full or off; the notebook's own copy remains
  }
}
