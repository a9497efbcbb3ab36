// Which part of a picture is in view: zooming, panning and following the action.
import { clamp } from "./dom.js";

const SLIVER = 70; // a picture that would be thinner than this, in pixels, is not worth seeing whole
const CLOSE_UP = 0.85;
const LARGEST = 4;

export class Camera {
  /** Below `leastScale`, the picture's text is too small to read. */
  constructor(svg, box, leastScale, onChange) {
    this.leastScale = leastScale;
    this.svg = svg;
    [this.left, this.top, this.width, this.height] = box;
    this.onChange = onChange;
    this.size = null; // of the element, in pixels
    this.scale = null; // null shows the whole picture
    this.centre = this.middle;
    this.chosenScale = undefined; // the reader's own zoom
    this.following = true;
    this.target = () => null; // gives the box of the action, or if asked, of the last action
    this.listen();
  }

  get middle() {
    return { x: this.left + this.width / 2, y: this.top + this.height / 2 };
  }

  /** The scale that shows everything, without blowing a tiny picture up. */
  get whole() {
    const { width, height } = this.size;
    return Math.min(width / this.width, height / this.height, Math.max(1.25, height / 330));
  }

  get isBig() {
    return this.size !== null && this.whole < this.leastScale;
  }

  resize(size) {
    if (size.width === 0 || size.height === 0) return;
    this.size = size;
    this.follow();
  }

  /** Keep the action in view, moving only when it nears an edge. */
  follow() {
    if (!this.size) return;
    const automatic = this.chosenScale === undefined;
    const close = automatic ? (this.isBig ? CLOSE_UP : null) : this.chosenScale;
    if (this.following) {
      const isSliver = this.whole * Math.min(this.width, this.height) < SLIVER;
      const box = close && this.target(isSliver || !automatic);
      const wasWhole = this.scale === null;
      this.scale = box || !automatic ? close : null;
      if (box) {
        const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        const far = (axis, side) =>
          Math.abs(point[axis] - this.centre[axis]) * this.scale > 0.32 * this.size[side];
        if (wasWhole || far("x", "width") || far("y", "height")) this.centre = point;
      }
    }
    this.draw();
  }

  setFollowing(following) {
    this.following = following;
    if (following && this.chosenScale === null) this.chosenScale = undefined;
    this.follow();
  }

  /** Zoom about a point, given in pixels from the middle, or else about the action. */
  zoom(factor, about) {
    if (!this.size) return;
    const before = this.scale ?? this.whole;
    const after = Math.min(before * factor, LARGEST);
    if (after <= this.whole * 1.001) return this.fit();
    const shift = 1 / before - 1 / after;
    const { x, y } = about ?? { x: 0, y: 0 };
    this.centre = { x: this.centre.x + x * shift, y: this.centre.y + y * shift };
    this.scale = this.chosenScale = after;
    if (about) this.draw();
    else this.follow();
  }

  fit() {
    this.scale = this.chosenScale = null;
    this.following = !this.isBig;
    this.draw();
  }

  /** Move the view by a part of its own size. */
  pan(across, down) {
    if (this.scale === null) return;
    const { width, height } = this.size;
    this.following = false;
    this.centre = {
      x: this.centre.x + across * width / this.scale,
      y: this.centre.y + down * height / this.scale,
    };
    this.draw();
  }

  draw() {
    if (!this.size) return;
    const scale = this.scale ?? this.whole;
    const [width, height] = [this.size.width / scale, this.size.height / scale];
    const within = (value, middle, slack) => clamp(value, middle - slack, middle + slack);
    this.centre = {
      x: within(this.centre.x, this.middle.x, Math.max(0, (this.width - width) / 2)),
      y: within(this.centre.y, this.middle.y, Math.max(0, (this.height - height) / 2)),
    };
    const view = [this.centre.x - width / 2, this.centre.y - height / 2, width, height].join(" ");
    if (view !== this.svg.getAttribute("viewBox")) this.svg.setAttribute("viewBox", view);
    this.onChange();
  }

  /** A plain wheel scrolls the page. With Ctrl, which a pinch also reports, it zooms. */
  listen() {
    const svg = this.svg;
    const unzoomed = (pixels) => pixels / (svg.currentCSSZoom ?? 1); // Present enlarges everything
    svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const box = svg.getBoundingClientRect();
      const x = unzoomed(event.clientX - box.left - box.width / 2);
      const y = unzoomed(event.clientY - box.top - box.height / 2);
      this.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 150), { x, y });
    }, { passive: false });
    let grip = null;
    svg.addEventListener("pointerdown", (event) => {
      if (this.scale === null || event.button !== 0) return;
      grip = { x: event.clientX, y: event.clientY, centre: this.centre };
    });
    svg.addEventListener("pointermove", (event) => {
      if (!grip || event.buttons === 0 || this.scale === null) return void (grip = null);
      const [x, y] = [event.clientX - grip.x, event.clientY - grip.y].map(unzoomed);
      if (!svg.hasPointerCapture(event.pointerId) && Math.hypot(x, y) < 4) return; // a click
      svg.setPointerCapture(event.pointerId);
      this.following = false;
      this.centre = { x: grip.centre.x - x / this.scale, y: grip.centre.y - y / this.scale };
      this.draw();
    });
  }
}
