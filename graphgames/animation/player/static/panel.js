// One picture: a panel with its title and zoom buttons, or a strip right across the player.
import { Camera, growType } from "./camera.js";
import { culler } from "./culling.js";
import { button, el, icon, picture } from "./dom.js";

const LONGEST_LIGHT_MARKUP = 150_000; // a heavier picture is spared fades and measuring
const DESCRIBING_MS = 400; // and is put into words only once the steps pause

class Drawing {
  constructor(data) {
    this.data = data;
    this.isLight = data.back.length + data.front.length < LONGEST_LIGHT_MARKUP;
    const layers = `<g>${data.back}</g><g class="lit"></g><g class="last"></g><g>${data.front}</g>`;
    this.svg = picture(layers, data.box.join(" "));
    this.svg.setAttribute("role", "img");
    this.lit = this.svg.querySelector(".lit");
    this.view = el("div", { class: "view" }, this.svg);
    this.title = el("span", { class: "title" }, data.title);
  }

  /** Put the picture into words: what is always there, and then each state that the legend names. */
  describe(state, legend) {
    clearTimeout(this.describing);
    if (this.isLight || !this.svg.hasAttribute("aria-label")) this.label(state, legend);
    else this.describing = setTimeout(() => this.label(state, legend), DESCRIBING_MS);
  }

  label(state, legend) {
    const groups = new Map();
    for (const [key, kind, name] of this.data.parts) {
      const now = state[key];
      if (!now || now === "plain") continue;
      const entry = legend.find((e) => e.kind === kind && [now, "*"].includes(e.state));
      const heading = entry?.text ?? (now === "on" ? kind : `${kind} ${now}`);
      const words = ["left", "right"].includes(kind) ? `${name} ${now}` : name;
      if (!groups.has(heading)) groups.set(heading, []);
      groups.get(heading).push(words);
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

  keyAt({ target }) {
    return Number(target.dataset.k);
  }
}

export class Strip extends Drawing {
  constructor(data) {
    super(data);
    this.element = el("section", { class: `strip ${data.place}` }, this.view);
    if (data.place === "below") this.svg.setAttribute("preserveAspectRatio", "xMinYMid");
    if (data.place !== "overview") return;
    this.svg.setAttribute("preserveAspectRatio", "none");
    this.element.prepend(this.title);
  }

  /** Take the height that its text needs, as far as this width allows. */
  setType(leastText, width) {
    const [left, top, across, down] = this.data.box;
    if (this.data.place === "overview") {
      this.view.style.height = `${Math.max(30, innerHeight / 24)}px`;
      return;
    }
    const wanted = Math.max(1, leastText / this.data.typeSize);
    const room = (width - 20 - leastText) / wanted;
    const cut = across > room && this.data.cuts.findLast((x) => x - left <= room);
    this.firstCutOff = cut &&
      this.svg.querySelectorAll("path[data-k]")[this.data.cuts.indexOf(cut) + 1];
    this.showMore();
    const length = cut ? cut - left : across;
    const scale = Math.min(wanted, (width - 20) / length);
    this.svg.setAttribute("viewBox", [left, top, length, down].join(" "));
    this.view.style.maxWidth = this.data.cuts.length ? `${Math.ceil(length * scale)}px` : "";
    this.view.style.height = `${Math.ceil(down * scale)}px`;
    growType(this.svg, Math.min(leastText / scale, this.data.typeSize));
  }

  showStep(...details) {
    super.showStep(...details);
    this.showMore();
  }

  showMore() {
    this.element.classList.toggle("has-more", Boolean(this.firstCutOff?.dataset?.s));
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
    const camera = this.camera = new Camera(this.svg, data, (part) => this.showCamera(part));
    this.last = this.svg.querySelector(".last");
    camera.target = () => (this.lit.firstElementChild ?? this.last.firstElementChild)?.getBBox();
    camera.drawn = () => this.isLight && this.svg.getBBox();
    if (!this.isLight) camera.cull = culler(this.svg);
    this.bars = ["across", "down"].map((way) => el("div", { class: `bar ${way}` }));
    this.follow = button(
      "Follow the action",
      () => {
        this.element.closest(".player").focus({ preventScroll: true }); // the button now goes
        camera.setFollowing(true);
      },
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
    this.view.append(this.hint, this.follow, ...this.bars);
    this.element = el(
      "section",
      { class: "panel" },
      el("div", { class: "heading" }, this.title, tools),
      this.view,
    );
  }

  /** The room in which it is whole and can be read, and what its frame takes besides. */
  needs() {
    const { width, height, leastScale } = this.camera;
    const heading = this.element.firstChild;
    const title = this.title.scrollWidth + 26;
    return {
      width: width * leastScale,
      height: height * leastScale,
      title,
      edge: 9,
      top: heading.offsetHeight + 1,
    };
  }

  setType(leastText) {
    this.camera.leastText = leastText;
  }

  measure() {
    this.camera.resize(this.view.getBoundingClientRect());
  }

  /** `earlier` is what was lit before, for the camera to stay with if this step lights nothing. */
  showStep(keys, earlier, state, isFirstStep) {
    this.light(keys, state);
    const last = this.spots(keys) ? "" : this.spots(earlier).replaceAll(" grows", "");
    if (last || this.last.firstChild) this.last.innerHTML = last;
    this.hint.hidden = !isFirstStep;
    this.camera.follow();
  }

  /** The bars say which part of the whole is in view. */
  showCamera({ across, down }) {
    const { scale, isBig, following } = this.camera;
    [across, down].forEach(([start, length], i) => {
      this.bars[i].hidden = length > 0.99;
      this.bars[i].style.cssText = `--start:${100 * start}%;--length:${100 * length}%`;
    });
    this.follow.hidden = scale === null && !isBig;
    this.follow.setAttribute("aria-pressed", following);
    this.view.classList.toggle("distant", scale === null && isBig);
    this.view.classList.toggle("zoomed", scale !== null);
  }
}
