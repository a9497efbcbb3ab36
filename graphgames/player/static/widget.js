// The entry for anywidget.
import { el } from "./dom.js";
import { Player } from "./player.js";
import { recall, remember } from "./storage.js";

const REST_MS = 500;
const LONGEST_PRESS_MS = 3000;

/** ipywidgets leaves its sliders, and controls with only a tooltip, nameless to a screen reader. */
function nameControls(box) {
  for (const control of box.querySelectorAll(".noUi-handle, select, input")) {
    const label = control.closest(".jupyter-widgets").querySelector(".widget-label");
    const name = label?.textContent.trim() || control.title || label?.title;
    if (name) control.ariaLabel = name;
  }
}

export function render({ model, el: container }) {
  const host = el("div", { class: "gg-player" });
  const other = el("div", { class: "gg-screen jp-RenderedHTMLCommon" });
  const twin = `.${model.get("twin")}`;
  const hideTwin = `${twin}, .jp-OutputArea-child:has(${twin}) { display: none !important }`;
  container.append(el("style", {}, hideTwin), host, other);
  let version; // of the picture on view
  const send = (message) => model.send({ ...message, version });
  const player = new Player(host, PLAYER_CSS, "steady", send);
  let resting;
  const box = () => container.closest(".gg-live");
  const changes = new MutationObserver(() => box() && nameControls(box()));
  const arrival = setInterval(() => { // it has not been put among its controls yet
    if (!box()) return;
    clearInterval(arrival);
    nameControls(box());
    changes.observe(box(), { childList: true, subtree: true, attributeFilter: ["title"] });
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

  async function show() {
    const content = model.get("content");
    await released;
    if (content !== model.get("content")) return;
    if (content.payload) {
      version = content.version;
      player.load(JSON.parse(content.payload));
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

  const listeners = {
    "change:content": () => (show(), restSoon()),
    "change:record": () => (remember(model.get("key"), model.get("record")), restSoon()),
    "change:is_stale": () => container.classList.toggle("gg-stale", model.get("is_stale")),
  };
  show();
  listeners["change:is_stale"]();
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  const earlier = model.get("key") && !model.get("record") && recall(model.get("key"));
  if (earlier) model.send({ earlier });
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    clearTimeout(resting);
    clearInterval(arrival);
    changes.disconnect();
    player.close();
  };
}
