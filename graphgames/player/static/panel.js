// One picture, with its title and zoom buttons.
import { Camera } from "./camera.js";
import { button, clamp, el, icon, picture } from "./dom.js";

export class Panel {
  constructor(data) {
    this.data = data;
    const layers = `<g>${data.back}</g><g class="lit"></g><g class="last"></g><g>${data.front}</g>`;
    this.svg = picture(layers, data.box.join(" "));
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", data.title);
    this.lit = this.svg.querySelector(".lit");
    this.camera = new Camera(this.svg, data.box, () => this.showCamera());
    this.last = this.svg.querySelector(".last");
    this.camera.target = (orLast) =>
      (this.lit.firstElementChild ?? (orLast ? this.last.firstElementChild : null))?.getBBox();
    const camera = this.camera;
    const toggle = () => camera.setFollowing(!camera.following);
    this.follow = button("Follow the action", toggle, "Follow");
    this.follow.classList.add("follow");
    const tools = el(
      "div",
      { class: "tools" },
      button("Zoom out", () => camera.zoom(1 / 1.5), icon("out")),
      button("Zoom in", () => camera.zoom(1.5), icon("in")),
      button("Show the whole picture", () => camera.fit(), icon("fit")),
    );
    this.hint = el("div", { class: "hint" }, data.hint);
    this.view = el("div", { class: "view" }, this.svg, this.hint, this.follow);
    const title = el("span", { class: "title" }, data.title);
    this.element = el("section", { class: "panel" }, el("header", {}, title, tools), this.view);
    // A wide picture gets more of the row than a narrow one.
    const [, , width, height] = data.box;
    this.element.style.flexGrow = clamp(width * Math.min(1, 390 / height), 220, 380);
  }

  /** Take the room there is. The player calls this whenever that changes. */
  measure() {
    this.camera.resize({ width: this.view.clientWidth, height: this.view.clientHeight });
  }

  /** `earlier` is what the step before lit, for the camera to stay with if this one lights nothing. */
  light(keys, earlier, state, isFirstStep) {
    const spots = (keys) => keys.map((key) => this.data.spots[key] ?? "").join("");
    this.lit.innerHTML = spots(keys);
    for (const spot of this.lit.querySelectorAll("[data-k]")) {
      if (state[spot.dataset.k] || !spot.classList.contains("grows")) spot.dataset.s = "lit";
      else spot.remove(); // what it would light is not in this panel yet
    }
    this.last.innerHTML = keys.length ? "" : spots(earlier).replaceAll(" grows", "");
    this.hint.hidden = !isFirstStep;
    this.camera.follow();
  }

  showCamera() {
    const { scale, isBig, following } = this.camera;
    this.follow.hidden = scale === null && !isBig;
    this.follow.setAttribute("aria-pressed", following);
    this.view.classList.toggle("distant", scale === null && isBig);
    this.view.classList.toggle("zoomed", scale !== null);
  }
}
