// One picture: a panel with its title and zoom buttons, or a strip right across the player.
import { Camera } from "./camera.js";
import { button, clamp, el, icon, picture } from "./dom.js";

class Drawing {
  constructor(data) {
    this.data = data;
    const layers = `<g>${data.back}</g><g class="lit"></g><g class="last"></g><g>${data.front}</g>`;
    this.svg = picture(layers, data.box.join(" "));
    this.svg.setAttribute("role", "img");
    this.lit = this.svg.querySelector(".lit");
    this.view = el("div", { class: "view" }, this.svg);
    this.title = el("span", { class: "title" }, data.title);
  }

  /** Put the picture into words: what is always there, and then each state that the legend names. */
  describe(state, legend) {
    const groups = new Map();
    for (const [key, kind, name] of this.data.parts) {
      const now = state[key];
      if (!now || now === "plain") continue;
      const entry = legend.find((e) => e.kind === kind && [now, "*"].includes(e.state));
      const heading = entry?.text ?? (now === "on" ? kind : `${kind} ${now}`);
      const words = ["left", "right"].includes(kind) ? `${name} ${now}` : name;
      groups.set(heading, [...groups.get(heading) ?? [], words]);
    }
    const lists = [...groups].map(([heading, names]) => `${heading}: ${names.join(", ")}.`);
    this.svg.setAttribute(
      "aria-label",
      [`${this.data.title}.`, this.data.about, ...lists].join(" "),
    );
  }

  spots(keys) {
    return keys.map((key) => this.data.spots[key] ?? "").join("");
  }

  light(keys, state) {
    const markup = this.spots(keys);
    if (!markup && !this.lit.firstChild) return;
    this.lit.innerHTML = markup;
    for (const spot of this.lit.querySelectorAll("[data-k]")) {
      if (state[spot.dataset.k] || !spot.classList.contains("grows")) spot.dataset.s = "lit";
      else spot.remove(); // what it would light is not in this panel yet
    }
  }

  showStep(keys, _earlier, state) {
    this.light(keys, state);
  }

  /** Take the room there is. The player calls this whenever that changes. */
  measure() {}

  keyAt({ target }) {
    return Number(target.dataset.k);
  }
}

export class Strip extends Drawing {
  constructor(data) {
    super(data);
    this.element = el("section", { class: `strip ${data.place}` }, this.view);
    this.view.style.height = `${data.box[3]}px`;
    if (data.place === "below") this.svg.setAttribute("preserveAspectRatio", "xMinYMid");
    if (data.place !== "overview") return;
    this.svg.setAttribute("preserveAspectRatio", "none");
    this.element.prepend(this.title);
  }

  /** An overview's lines are too fine to hit, so a click takes the one that ends nearest. */
  keyAt(event) {
    if (this.data.place !== "overview") return super.keyAt(event);
    const toScreen = this.svg.getScreenCTM();
    let [nearest, least] = [NaN, Infinity];
    for (const line of this.svg.querySelectorAll('.link:not([data-s=""])')) {
      const [x, y] = line.getAttribute("d").split("L")[1].split(" ").map(Number);
      const end = new DOMPoint(x, y).matrixTransform(toScreen);
      const distance = Math.hypot(end.x - event.clientX, end.y - event.clientY);
      if (distance < least) [nearest, least] = [Number(line.dataset.k), distance];
    }
    return nearest;
  }
}

export class Panel extends Drawing {
  constructor(data) {
    super(data);
    const camera = this.camera = new Camera(
      this.svg,
      data.box,
      data.leastScale,
      () => this.showCamera(),
    );
    this.last = this.svg.querySelector(".last");
    camera.target = (orLast) =>
      (this.lit.firstElementChild ?? (orLast ? this.last.firstElementChild : null))?.getBBox();
    this.follow = button(
      "Follow the action",
      () => camera.setFollowing(!camera.following),
      "Follow",
    );
    this.follow.classList.add("follow");
    const tools = el(
      "div",
      { class: "tools" },
      button("Zoom out", () => camera.zoom(1 / 1.5), icon("out")),
      button("Zoom in", () => camera.zoom(1.5), icon("in")),
      button("Show the whole picture", () => camera.fit(), icon("fit")),
    );
    this.hint = el("div", { class: "hint" }, data.hint);
    this.view.append(this.hint, this.follow);
    this.element = el(
      "section",
      { class: "panel" },
      el("div", { class: "heading" }, this.title, tools),
      this.view,
    );
    // A wide picture gets more of the row than a narrow one.
    const [, , width, height] = data.box;
    const fit = Math.min(1, 390 / height);
    this.element.style.flexGrow = fit < 0.5
      ? clamp(width * fit, 260, 380)
      : clamp(width * fit, 170, 520);
  }

  measure() {
    this.camera.resize({ width: this.view.clientWidth, height: this.view.clientHeight });
  }

  /** `earlier` is what was lit before, for the camera to stay with if this step lights nothing. */
  showStep(keys, earlier, state, isFirstStep) {
    this.light(keys, state);
    const last = this.spots(keys) ? "" : this.spots(earlier).replaceAll(" grows", "");
    if (last || this.last.firstChild) this.last.innerHTML = last;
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
