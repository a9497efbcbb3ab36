// One picture: a panel or a strip, and the clicks and drags that edit it.
import { Camera, culler, setMinTextSize } from "./camera.js";
import { button, clamp, el, icon, picture } from "./dom.js";
import { FoldedTree, Tree } from "./trees.js";

const MAX_SMALL_MARKUP = 150_000; // a bigger picture is not measured, to save time
const HEADING_PADDING = 27;
const MOST_FOR_A_TREE = 1.2; // times the room; if it asked for more, it would be given up on

/** Return the window's height, within reason: a frame in Colab or VS Code may have any height. */
const windowHeight = () => clamp(innerHeight, 600, screen.height);
const DESCRIBING_MS = 400; // a big picture is described only once the steps pause for this long

/** What panels and strips share: an SVG picture, its highlights and its description. */
class BasePanel {
  constructor(data) {
    this.data = data;
    this.isSmall = data.back.length + data.front.length < MAX_SMALL_MARKUP;
    const layers = `<g>${data.back}</g><g class="lit"></g><g class="last"></g><g>${data.front}</g>`;
    this.svg = picture(layers, data.box.join(" "));
    this.svg.setAttribute("role", "img");
    this.lit = this.svg.querySelector(".lit");
    this.view = el("div", { class: "view" }, this.svg);
    this.title = el("span", { class: "title" }, data.title);
  }

  /**
   * Describe the picture for a screen reader: what is always there, and then each state that the
   * legend names.
   */
  describe(state, legend) {
    clearTimeout(this.describing);
    if (this.isSmall || !this.svg.hasAttribute("aria-label")) this.label(state, legend);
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

  /** Return the markup of the highlights for these keys. */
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

/** A picture that runs right across the player, such as a frontier or an overview. */
export class Strip extends BasePanel {
  constructor(data) {
    super(data);
    this.element = el("section", { class: `strip ${data.place}` }, this.view);
    if (data.place === "below") this.svg.setAttribute("preserveAspectRatio", "xMinYMid");
    if (data.place !== "overview") return;
    this.svg.setAttribute("preserveAspectRatio", "none");
    this.element.prepend(this.title);
  }

  /** Set the strip to the height that its text needs, as far as this width allows. */
  setType(minTextSize, width) {
    const [left, top, across, down] = this.data.box;
    if (this.data.place === "overview") {
      this.view.style.height = `${Math.max(30, windowHeight() / 24)}px`;
      return;
    }
    const wanted = Math.max(1, minTextSize / this.data.typeSize);
    const room = (width - 20 - minTextSize) / wanted;
    const cut = across > room && this.data.cuts.findLast((x) => x - left <= room);
    this.firstCutOff = cut &&
      this.svg.querySelectorAll("path[data-k]")[this.data.cuts.indexOf(cut) + 1];
    this.showMore();
    const length = cut ? cut - left : across;
    const scale = Math.min(wanted, (width - 20) / length);
    this.svg.setAttribute("viewBox", [left, top, length, down].join(" "));
    this.view.style.maxWidth = this.data.cuts.length ? `${Math.ceil(length * scale)}px` : "";
    this.view.style.height = `${Math.ceil(down * scale)}px`;
    setMinTextSize(this.svg, Math.min(minTextSize / scale, this.data.typeSize));
  }

  showStep(...details) {
    super.showStep(...details);
    this.showMore();
  }

  showMore() {
    this.element.classList.toggle("has-more", Boolean(this.firstCutOff?.dataset?.s));
  }

  /** Return the clicked key. An overview's lines are too fine to hit, so take the nearest. */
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

/** A main picture, with its title, its zoom buttons and a camera. */
export class Panel extends BasePanel {
  constructor(data) {
    super(data);
    const camera = this.camera = new Camera(this.svg, data, (part) => this.showCamera(part));
    this.last = this.svg.querySelector(".last");
    camera.target = () => (this.lit.firstElementChild ?? this.last.firstElementChild)?.getBBox();
    camera.drawn = () => this.isSmall && this.svg.getBBox();
    if (!this.isSmall) camera.cull = culler(this.svg);
    this.bars = ["across", "down"].map((axis) => el("div", { class: `bar ${axis}` }));
    this.follow = button(
      "Follow the action",
      () => {
        this.element.closest(".player").focus({ preventScroll: true }); // the button now goes
        camera.setFollowing(true);
      },
      "Follow",
    );
    this.follow.classList.add("follow");
    this.tools = el(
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
      el("div", { class: "heading" }, this.title, this.tools),
      this.view,
    );
    if (!data.tree) return;
    this.folded = data.tree.pieces.length ? new FoldedTree(this, data.tree) : null;
    this.tree = this.folded ?? new Tree(this, data.tree);
    camera.mayShrink = !this.folded;
    if (this.folded) {
      const target = camera.target;
      camera.target = () => this.folded.chosen ? null : target();
      camera.drawn = () => !this.folded.chosen && this.svg.getBBox();
    }
  }

  spots(keys) {
    if (!this.folded) return super.spots(keys);
    return keys.map((key) => this.folded.halo(this.folded.byKey.get(key))).join("");
  }

  /** Return the size at which the whole picture can be read, and the room that its frame adds. */
  needs() {
    const [, , width, height] = this.data.box;
    let { minScale } = this.camera;
    if (this.camera.mayShrink) {
      const most = MOST_FOR_A_TREE * Math.min(this.room / width, 0.7 * windowHeight() / height);
      minScale = Math.min(minScale, most);
    }
    return {
      width: width * minScale,
      height: height * minScale,
      heading: this.title.scrollWidth + this.tools.offsetWidth + HEADING_PADDING,
      edge: 9,
      top: this.tools.offsetHeight + 1,
    };
  }

  setType(minTextSize, width) {
    this.room = width;
    this.camera.minTextSize = minTextSize;
  }

  measure() {
    this.camera.resize(this.view.getBoundingClientRect());
  }

  /** Light a step's keys. If it has none here, the camera stays with the `earlier` ones. */
  showStep(keys, earlier, state, isFirstStep) {
    this.tree?.showStep(keys, state);
    this.light(keys, state);
    const last = this.spots(keys) ? "" : this.spots(earlier).replaceAll(" grows", "");
    if (last || this.last.firstChild) this.last.innerHTML = last;
    this.hint.hidden = !isFirstStep;
    this.camera.follow();
  }

  /** Update the bars that say which part of the whole is in view. */
  showCamera({ across, down }) {
    const { scale, needsPanning, following } = this.camera;
    this.tree?.showTags();
    [across, down].forEach(([start, length], i) => {
      this.bars[i].hidden = length > 0.99;
      this.bars[i].style.cssText = `--start:${100 * start}%;--length:${100 * length}%`;
    });
    this.follow.hidden = scale === null && !needsPanning;
    this.follow.setAttribute("aria-pressed", following);
    this.view.classList.toggle("distant", scale === null && needsPanning);
    this.view.classList.toggle("zoomed", scale !== null);
  }
}

/**
 * Send each click or drag on a graph to Python, in the picture's own coordinates. Dragging a node
 * pulls a ghost of it along. Dragging a space is left to the camera.
 */
export function listenForDrawing(svg, send) {
  let press = null;
  const inPicture = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  const release = () => {
    press?.ghost?.remove();
    press = null;
  };
  svg.classList.add("editable");
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || svg.closest(".asking")) return;
    const node = event.target.closest(".node, .diamond");
    press = {
      from: inPicture(event),
      x: event.clientX,
      y: event.clientY,
      ghost: node?.cloneNode(),
    };
    if (!node) return;
    event.stopImmediatePropagation();
    svg.setPointerCapture(event.pointerId);
    press.ghost.classList.add("ghost");
  }, true);
  svg.addEventListener("pointermove", (event) => {
    if (!press?.ghost) return;
    const [x, y] = inPicture(event);
    press.ghost.setAttribute("transform", `translate(${x - press.from[0]} ${y - press.from[1]})`);
    svg.append(press.ghost);
  });
  svg.addEventListener("pointerup", (event) => {
    if (!press) return;
    const hasMoved = Math.hypot(event.clientX - press.x, event.clientY - press.y) > 4;
    if (press.ghost || !hasMoved) {
      send({ from: press.from, to: hasMoved ? inPicture(event) : press.from });
    }
    release();
  });
  svg.addEventListener("pointercancel", release);
}

/**
 * Send a drag across a maze's cells to Python as one stroke. A single click is left to the panel,
 * and so is a drag of a picture that is zoomed in.
 */
export function listenForPainting(svg, actions, send) {
  let stroke = null;
  const targetAt = (x, y) =>
    svg.getRootNode().elementsFromPoint(x, y).find((shape) => shape.matches(".target"));
  const release = () => {
    for (const shape of stroke?.shapes ?? []) shape.classList.remove("painted");
    stroke = null;
  };
  svg.addEventListener("pointerdown", ({ button, pointerType, clientX: x, clientY: y }) => {
    const first = button === 0 && pointerType !== "touch" && targetAt(x, y);
    const isZoomed = svg.parentElement.matches(".zoomed");
    stroke = first && !isZoomed ? { shapes: new Set([first]), x, y } : null;
  });
  svg.addEventListener("pointermove", ({ buttons, clientX: x, clientY: y }) => {
    if (!stroke || !buttons) return release();
    // A quick drag skips cells, so look at the points in between.
    const pieces = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 6);
    for (let i = 1; i <= pieces; i++) {
      const [across, down] = [(x - stroke.x) * i / pieces, (y - stroke.y) * i / pieces];
      const shape = targetAt(stroke.x + across, stroke.y + down);
      if (shape) stroke.shapes.add(shape);
    }
    Object.assign(stroke, { x, y });
    if (stroke.shapes.size > 1) stroke.shapes.forEach((shape) => shape.classList.add("painted"));
  });
  const finish = ({ type }) => {
    if (stroke?.shapes.size > 1) {
      send({ stroke: [...stroke.shapes].map((shape) => actions.get(Number(shape.dataset.k))) });
      const swallow = (click) => click.stopImmediatePropagation();
      if (type === "pointerup") svg.addEventListener("click", swallow, { capture: true });
      setTimeout(() => svg.removeEventListener("click", swallow, { capture: true }));
    }
    release();
  };
  svg.addEventListener("pointerup", finish);
  svg.addEventListener("pointerleave", finish);
}
