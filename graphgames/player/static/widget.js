// The entry for anywidget.
import { el } from "./dom.js";
import { Player } from "./player.js";

const REST_MS = 500;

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
  const send = (message) => model.send({ ...message, version: model.get("content").version });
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

  async function show() {
    const content = model.get("content");
    if (content.payload) {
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

  function changed() {
    show();
    clearTimeout(resting);
    resting = setTimeout(() => model.send({ atRest: true }), REST_MS);
  }

  show();
  model.on("change:content", changed);
  return () => {
    model.off("change:content", changed);
    clearTimeout(resting);
    clearInterval(arrival);
    changes.disconnect();
    player.close();
  };
}
