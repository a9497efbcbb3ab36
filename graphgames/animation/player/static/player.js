// The player: timelines under one set of controls. It knows no algorithm and computes no geometry.
// It lives in a shadow root, where a page's styles and formula typesetting cannot reach it.
import { CellBox } from "./cells.js";
import { Controls, Footer } from "./controls.js";
import { clamp, el } from "./dom.js";
import { Cursor, listenForKeys } from "./keys.js";
import { typeSizes } from "./layout.js";
import { Quiz } from "./quiz.js";
import { Timeline } from "./timeline.js";

const STEP_MS = 1400;
const LONG_RUN = 60; // steps; in Present, a longer run goes by its key moments
const MAX_STOPS = 40; // presses of a clicker, for such a run
const FEW_STOPS = 8;
const TEXT_STEP = 1.15;
const REDUCED_MOTION_MS = 350; // with reduced motion, the picture changes no more often than this

/** Return the steps of each kind of key moment, the rarest kind first. */
function keyMoments(timelines) {
  const kinds = new Map();
  for (const { steps } of timelines) {
    steps.forEach(({ moment }, i) =>
      moment && kinds.set(moment, (kinds.get(moment) ?? new Set()).add(i))
    );
  }
  if (kinds.size > 1 && timelines.length === 1) kinds.delete("key moment");
  const sorted = [...kinds].map(([kind, steps]) => [kind, [...steps].sort((a, b) => a - b)]);
  return new Map(sorted.sort((a, b) => a[1].length - b[1].length));
}

/** Return a run's captions, which stay the same when a node is moved or a mode is chosen. */
function captionsOf({ timelines }) {
  return JSON.stringify(
    timelines.map(({ steps, wordings }) => steps.wordings.map((i) => wordings[i].slice(0, 2))),
  );
}

export function addPageStyles() {
  if (document.getElementById("gg-page-css")) return;
  document.head.append(el("style", { id: "gg-page-css" }, PAGE_CSS));
}

export class Player {
  /**
   * Create a player in `host`. `size` is "snug" to fit the content, "steady" to keep one height, or
   * "fill" for a page. `send` takes clicks to Python, where there is one.
   */
  constructor(host, css, size, send = null) {
    Object.assign(this, { host, send });
    host.ggPlayer = this; // for a lecture, which another output's script may be running
    addPageStyles();
    this.root = el("div", { class: `player ${size}`, tabindex: 0, role: "group" });
    const frame = el("div", { class: "screen" }, this.root);
    host.attachShadow({ mode: "open" }).append(el("style", {}, css), frame);
    this.footer = new Footer(this);
    this.onStep = () => {};
    this.index = this.last = 0;
    this.timer = null;
    this.resizes = new ResizeObserver(() => this.measure());
    this.viewResizes = new ResizeObserver(() => this.refit());
    this.textFactor = 1;
    this.cursor = new Cursor(this);
    this.cellBox = new CellBox(this, frame);
    this.quiz = new Quiz(this);
    this.announcer = el("div", { class: "announcer", "aria-live": "polite" });
    listenForKeys(this, host);
  }

  /**
   * Show new data, from its first step. If it `followsOn` from the old, as an edited input does,
   * then someone who was at the end or is drawing sees the end, and a quiz goes on if the run has
   * not changed.
   */
  load(data, followsOn = true) {
    if (this.last > 0) this.wasAtEnd = this.index === this.last;
    this.wasAtEnd &&= followsOn;
    this.pause();
    const isSameQuiz = followsOn && this.data && this.quiz.isOn && data !== this.data &&
      captionsOf(data) === captionsOf(this.data);
    const quizStep = this.quiz.asking?.step ?? this.index;
    const isSameRun = data === this.data || isSameQuiz;
    this.data = data;
    this.meanings = data.legend.map(([, text, , kind, state]) => ({ text, kind, state }));
    const alone = data.timelines.length === 1;
    this.settings ??= {
      speed: 1,
      code: alone,
      stack: alone,
      other: null,
      predict: data.timelines[0].predict,
    };
    this.otherLabels = [...new Set(data.timelines.flatMap(({ others }) => Object.keys(others)))];
    const timelines = data.timelines.map((timeline) =>
      timeline.others[this.settings.other] ?? timeline
    );
    this.times = timelines[0].times;
    this.timelines = timelines.map((timeline) => new Timeline(timeline, !alone, this));
    this.panels = this.timelines.flatMap((timeline) => timeline.panels);
    this.last = Math.max(...this.timelines.map(({ steps }) => steps.length)) - 1;
    this.moments = keyMoments(this.timelines);
    if (!this.moments.has(this.settings.moment)) this.settings.moment = [...this.moments.keys()][0];
    this.quiz.load(this.timelines[0], alone ? timelines[0].questions : [], isSameRun);
    this.controls = this.last ? new Controls(this) : null;
    this.footer.load(data);
    const hadFocus = this.root.matches(":focus-within");
    this.root.replaceChildren(
      this.controls?.element ?? "",
      el("div", { class: "timelines" }, ...this.timelines.map((timeline) => timeline.element)),
      this.footer.element,
      this.announcer,
    );
    if (hadFocus) this.root.focus({ preventScroll: true }); // whatever had it has gone
    this.timelines[0].element.querySelector(".captions").append(this.quiz.element);
    this.root.ariaLabel = timelines.map((timeline) => timeline.title).join(" and ");
    this.root.classList.toggle("comparing", !alone);
    this.root.classList.toggle("still", !this.last);
    const tallest = Math.max(
      0,
      ...this.panels.map((panel) => panel.camera ? panel.data.box[3] : 0),
    );
    this.root.classList.toggle(
      "low",
      tallest < 130 && !this.timelines.some((timeline) => timeline.side),
    );
    const rows = timelines.map(({ readouts }) => Math.min(readouts.length, 3));
    this.root.style.setProperty("--most-rows", Math.max(1, ...rows)); // so compared pictures align
    this.root.style.setProperty("--tallest", `${tallest}px`);
    this.applySettings();
    const wantsResult = this.wasAtEnd || this.panels.some((panel) => panel.data.isEditable);
    if (isSameQuiz) this.show(quizStep);
    else this.show(wantsResult && !this.quiz.isOn ? this.last : 0);
    this.viewResizes.disconnect();
    for (const panel of this.panels) this.viewResizes.observe(panel.view);
    this.resizes.observe(this.root);
    this.cursor.load(this.last ? null : this.timelines[0]);
  }

  /** Switch to another version of the run, such as Lines, or back, at the same moment. */
  switchVersion(label) {
    const time = this.times[this.index] ?? this.index;
    this.settings.other = this.settings.other === label ? null : label;
    this.load(this.data);
    this.show(this.times.length ? this.times.findLastIndex((other) => other <= time) : time);
  }

  announce(text) {
    this.announcer.textContent = text;
  }

  /** The steps of the kind of key moment that is chosen. */
  get keyMoments() {
    return this.moments.get(this.settings.moment) ?? [];
  }

  get isPresenting() {
    return Boolean(this.host.closest(".gg-presenting"));
  }

  /** Set the type for this screen, and share out the room. */
  measure() {
    if (this.root.classList.contains("presenting") !== this.isPresenting) {
      this.root.classList.toggle("presenting");
      this.footer.showPresenting();
    }
    if (!this.root.clientWidth || !this.timelines) return;
    // Above a question, a run that the class has just seen shrinks as a whole, and so still fits.
    const shared = this.last > 0 && this.host.closest(".gg-over-text");
    const share = shared ? shared.clientHeight / innerHeight : 1;
    const type = typeSizes(this.root, this.isPresenting, this.textFactor * share);
    for (const [name, size] of Object.entries(type)) {
      this.root.style.setProperty(`--${name}-size`, `${size}px`);
    }
    const isAlone = this.timelines.length === 1;
    for (const timeline of this.timelines) timeline.layOut(type, this.settings, isAlone);
    this.controls?.showToggles();
    this.refit();
  }

  changeTextSize(steps) {
    this.textFactor = clamp(this.textFactor * TEXT_STEP ** steps, TEXT_STEP ** -3, TEXT_STEP ** 5);
    this.announce(`Text at ${Math.round(100 * this.textFactor)}%`);
    this.measure();
  }

  refit() {
    for (const panel of this.panels) panel.measure?.();
    for (const timeline of this.timelines) timeline.side?.refit();
    this.cellBox.place();
  }

  /** Return whether the "code" or the "stack" is on view. They may have given way to a picture. */
  shows(part) {
    return this.settings[part] && !this.timelines[0].hasDroppedCode;
  }

  /** Hide the "code" or the "stack", or show it even if that crops a picture. */
  toggle(part) {
    const settings = this.settings;
    if (this.timelines[0].hasDroppedCode) settings.code = settings.stack = false;
    settings[part] = !settings[part];
    settings.insistsOnCode ||= settings[part];
    this.applySettings();
  }

  applySettings() {
    this.root.classList.toggle("hide-code", !this.settings.code);
    this.root.classList.toggle("hide-stack", !this.settings.stack);
    this.root.classList.toggle("predicting", this.quiz.isOn);
    this.quiz.element.hidden = !this.quiz.isOn;
    this.measure();
  }

  /** Go to a step, or as far as the first question on the way. */
  show(index) {
    const question = this.quiz.before(index);
    this.index = clamp(question?.shown ?? index, 0, this.last);
    this.controls?.showStep(this.index);
    this.footer.showStep(this.index);
    for (const timeline of this.timelines) timeline.show(this.index); // last, since it measures
    this.onStep(this.index);
    if (question) this.quiz.ask(question);
    else this.quiz.showScore(this.index);
  }

  /**
   * Switch Predict on or off. In mid-run it asks about what is still to come, and at the end it
   * starts again.
   */
  togglePredict() {
    this.settings.predict = !this.settings.predict;
    this.applySettings();
    if (this.settings.predict && this.index === this.last) return this.quiz.restart();
    if (this.settings.predict) this.quiz.skipUpTo(this.index);
    this.seek(this.index);
  }

  seek(index) {
    this.pause();
    this.show(index);
  }

  /**
   * Go to the next key moment, or with -1 the previous one. If there is none, go to the end or the
   * start.
   */
  jump(direction, steps = this.keyMoments) {
    if (this.quiz.isOn && direction > 0) return this.seek(this.last);
    const ahead = steps.filter((step) => (step - this.index) * direction > 0);
    this.seek(direction > 0 ? ahead[0] ?? this.last : ahead.at(-1) ?? 0);
  }

  get isLong() {
    return this.last > LONG_RUN;
  }

  /**
   * The steps at which a clicker stops in a long run: an even sample of the key moments on the
   * scrub bar. If those are few, the other kinds are added, and failing that ordinary steps.
   */
  get stops() {
    const stops = new Set();
    const add = (steps) => {
      const stride = Math.ceil(steps.length / (MAX_STOPS - stops.size));
      steps.forEach((step, i) => i % stride || stops.add(step));
    };
    const inOrder = (steps) => [...steps].sort((a, b) => a - b);
    add(this.keyMoments);
    if (stops.size < FEW_STOPS) add(inOrder([...this.moments.values()].flat()));
    if (stops.size < FEW_STOPS / 2) add([...Array(this.last).keys()]);
    return inOrder(stops);
  }

  /** Return whether this is the last step, or with -1 the first. */
  isAtEnd(direction) {
    return this.index === (direction > 0 ? this.last : 0);
  }

  /** Act on a press of a lecture's clicker, and return false if the run has no more that way. */
  turn(direction) {
    if (direction > 0 && this.quiz.asking) this.quiz.answer(null, false);
    else if (this.isAtEnd(direction)) return false;
    else if (this.isLong) this.jump(direction, this.stops);
    else this.seek(this.index + direction);
    return true;
  }

  /** Return whether the arrow keys have work here: to take a step, or to choose a game's move. */
  usesArrows(direction) {
    const hasMoves = this.cursor.spots?.some((spot) => spot.action !== null);
    return hasMoves || !this.isAtEnd(direction);
  }

  /** Go back to the start, and to the first question, if the run has been played. */
  rewind() {
    if (this.index || this.quiz.results.size) this.quiz.restart();
  }

  zoom(factor) {
    for (const panel of this.panels) panel.camera?.zoom(factor);
  }

  togglePlay() {
    if (this.timer !== null || !this.last) return this.pause();
    this.controls.showPlaying(true);
    this.advance(this.index === this.last ? 0 : this.index + 1);
  }

  advance(index) {
    this.show(index);
    const wait = STEP_MS / this.settings.speed;
    const isReduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stride = isReduced ? Math.ceil(REDUCED_MOTION_MS / wait) : 1;
    this.timer = setTimeout(() => this.advance(this.index + stride), stride * wait);
    if (this.index === this.last || this.quiz.asking || !this.root.isConnected) this.pause();
  }

  pause() {
    if (this.timer === null) return;
    clearTimeout(this.timer);
    this.timer = null;
    this.controls.showPlaying(false);
  }

  close() {
    this.pause();
    this.resizes.disconnect();
    this.viewResizes.disconnect();
  }
}
