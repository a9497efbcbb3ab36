// The entry for anywidget.
import { el } from "./dom.js";
import { isSave } from "./keys.js";
import { Player } from "./player.js";
import { recall, remember } from "./storage.js";

const REST_MS = 500;
const LONGEST_PRESS_MS = 3000;
const SAVE_AGAIN_MS = 5000;
const BOXES = "input, textarea, select";

/** ipywidgets leaves its sliders, and controls with only a tooltip, nameless to a screen reader. */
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

/** Leave the picture the height of the notebook's window, less that of the controls above it. */
function fitUnderControls(box, host) {
  const height = box.closest(".jp-WindowedPanel-outer")?.clientHeight ?? innerHeight - 110;
  const above = host.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (height && above && !box.matches(".gg-presenting")) {
    host.style.setProperty("--room", `${Math.floor(height - above - 6)}px`);
  }
}

/** A move's digit counts while the focus or the pointer is anywhere in the widget. */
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
    if (isLost) player.presenter.leave();
  });
  // ipywidgets' boxes keep every key to themselves, so Ctrl+S is passed on to the notebook. The last
  // letters typed reach the twin, which is what gets saved, a moment later. So then it saves again.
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
      setTimeout(go, LONGEST_PRESS_MS);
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
