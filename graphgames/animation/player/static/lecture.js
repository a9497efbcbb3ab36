// Present: a notebook as a lecture. It alone owns the full screen and, while it runs, the keys.
//
// Text is copied onto slides. A picture is lifted above them as a popover, without leaving its
// place in the page, so its widget stays connected and the notebook is never changed.
import { CELL, liveBlock, NOTEBOOK, readNotebook } from "./blocks.js";
import { button, clamp, el, icon } from "./dom.js";
import { listenForLectureKeys } from "./lecture_keys.js";
import { Bar, Outline } from "./outline.js";
import { makeSlides } from "./slides.js";

const SETTLING_MS = 250; // after a change to the notebook, before its slides are made again
const PREPARING_MS = 120; // after a slide is shown, before the next one is laid out
const CONTROLS_ZOOM = 1.4; // ipywidgets' 13 px become the 18 px of a picture's labels
// A change in one of these alters no slide. The last is a code cell's editor and toolbar.
const CHANGES_ITSELF =
  ".gg-presenting, .gg-live, .gg-player, .jp-OutputArea-child:has(.gg-twin), " +
  ".jp-CodeCell > .jp-Cell-inputWrapper";
const WINDOWING = "JupyterLab is keeping only the cells near the screen, so the others cannot " +
  "be presented. In Settings ▸ Settings Editor ▸ Notebook, set Windowing mode to " +
  "contentVisibility, and press Present again.";

/** Return the lecture that is running, which the script of any output may have started. */
export function runningLecture() {
  return document.querySelector("body > .gg-lecture")?.ggLecture;
}

/**
 * Return whether there is a screen or a window for a lecture to fill. Colab and VS Code put outputs
 * in a frame that has no fixed height, and that may not go full screen.
 */
export function canPresent(origin) {
  return document.fullscreenEnabled || Boolean(origin.closest(`${NOTEBOOK}, body > main`));
}

/** Start a lecture at a picture or for a whole notebook, or leave the one that is running. */
export function toggleLecture(origin) {
  if (runningLecture()) runningLecture().leave();
  else if (canPresent(origin)) new Lecture(origin).start();
}

/** Put a Present button in the toolbar of the notebook that holds this element. */
export function addToolbarButton(element) {
  const panel = element.closest(".jp-NotebookPanel");
  const space = panel?.querySelector(".jp-NotebookPanel-toolbar .jp-Toolbar-spacer");
  if (!space || space.firstChild) return;
  const start = () => toggleLecture(panel.querySelector(NOTEBOOK));
  const present = button("Present the notebook", start, icon("present"), el("span", {}, "Present"));
  present.className = "gg-present";
  space.append(present);
}

/** Return the element that holds the player in a live element, if there is one. */
function hostIn(live) {
  return live?.matches(".gg-player") ? live : live?.querySelector(".gg-player");
}

class Lecture {
  constructor(origin) {
    this.origin = origin;
    this.notebook = origin.closest(NOTEBOOK); // with none, as on a saved page, there is one slide
    this.withText = false;
    this.textFactor = 1;
    this.slides = [];
    this.index = 0;
    this.opened = new Set(); // folds
    this.lifted = new Map(); // for each live element that is a popover, how to put it back
    this.moving = Promise.resolve();
    this.ending = new AbortController();
    this.area = el("div", { class: "gg-area" });
    this.bar = new Bar(this);
    this.outline = new Outline(this);
    this.element = el(
      "div",
      { class: "gg-lecture", popover: "manual", tabindex: -1, role: "group" },
      el("style", {}, LECTURE_CSS),
      this.area,
      this.outline.element,
      this.notebook ? this.bar.element : "",
    );
    Object.assign(this.element, { ggLecture: this, ariaLabel: "Slides" });
    this.element.classList.add("tex2jax_ignore", "mathjax_ignore");
  }

  get slide() {
    return this.slides[this.index];
  }

  /** The player on this slide. A widget may replace it at any time. */
  get player() {
    const host = hostIn(this.slide.live);
    return host?.style.display === "none" ? undefined : host?.ggPlayer;
  }

  /** The player, if the clicker is to step it. Above some text, it stays as it was left. */
  get stepper() {
    return this.slide.isUnderPicture ? undefined : this.player;
  }

  start() {
    document.body.append(this.element);
    this.element.showPopover();
    // Where a browser or a frame allows no full screen, the slides fill the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
    const { signal } = this.ending;
    const leaveWithScreen = () => document.fullscreenElement || this.leave();
    document.addEventListener("fullscreenchange", leaveWithScreen, { signal });
    globalThis.addEventListener("resize", () => this.refresh(), { signal });
    listenForLectureKeys(this, signal);
    this.area.addEventListener("click", (event) => this.clickFold(event));
    const changes = new MutationObserver((records) => {
      if (records.every(({ target }) => target.closest(CHANGES_ITSELF))) return;
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.refresh(), SETTLING_MS);
    });
    changes.observe(this.notebook ?? this.origin, { childList: true, subtree: true });
    signal.addEventListener("abort", () => changes.disconnect());
    const isPicture = this.origin !== this.notebook;
    this.refresh(isPicture ? { source: liveBlock(this.origin).source } : this.notebook.ggPlace);
  }

  /** Leave the notebook at the place that has been reached, and note it for the next time. */
  async leave() {
    const { slide, player, notebook } = this;
    if (notebook) notebook.ggPlace = this.index < this.slides.length - 1 ? this.place : null;
    this.ending.abort();
    player?.cellBox.cancel(); // the browser keeps Escape to itself in full screen
    document.activeElement?.blur(); // so that the notebook sees the focus come back
    for (const timer of [this.settling, this.preparing]) clearTimeout(timer);
    for (const putBack of this.lifted.values()) putBack();
    this.element.remove();
    const showPlace = () =>
      slide.source.scrollIntoView({ block: slide.live ? "nearest" : "start" });
    (player?.root ?? slide.source.closest(CELL))?.focus({ preventScroll: true });
    showPlace();
    if (document.fullscreenElement) await document.exitFullscreen();
    requestAnimationFrame(() => requestAnimationFrame(showPlace)); // the window has a new size
  }

  readBlocks() {
    const picture = this.origin === this.notebook ? [] : [liveBlock(this.origin)];
    if (!this.notebook) return picture;
    const notice = (text) => ({ kind: "text", source: this.notebook, element: el("p", {}, text) });
    const viewport = this.notebook.querySelector(".jp-WindowedPanel-viewport");
    this.isWindowed = viewport?.style.position === "absolute";
    if (this.isWindowed) return [notice(WINDOWING), ...picture];
    const blocks = readNotebook(this.notebook, this.withText);
    const isEmpty = blocks.every((block) => block.kind === "break");
    return isEmpty ? [notice("There are no key statements. Press T to see all the text.")] : blocks;
  }

  /** Where the lecture is: a part of the notebook, and how many slides into that part. */
  get place() {
    if (!this.slide) return null;
    const { source, cell } = this.slide;
    return { source, cell, part: this.index - this.slides.findIndex((s) => s.source === source) };
  }

  /** Make the slides again, and show the one at a place. */
  refresh(place = this.place) {
    const isFirst = !this.slide;
    this.element.style.setProperty("--gg-text", this.textFactor);
    this.element.classList.toggle("gg-with-text", this.withText);
    this.slides = makeSlides(this.readBlocks(), this.area, this.withText);
    for (const slide of this.slides) slide.cell = slide.source.closest(CELL);
    this.show(this.isWindowed && isFirst ? 0 : this.find(place));
  }

  /**
   * Return the number of the slide that holds a place, or else of the last one before it. If an
   * output has been replaced, as when its cell is run again, the new one stands for it.
   */
  find(place) {
    const { source, cell, part = 0 } = place ?? {};
    if (cell && !source.checkVisibility()) {
      const inCell = this.slides.findLastIndex((slide) => slide.cell === cell && !slide.fold);
      return inCell < 0 ? this.find({ source: cell }) : inCell;
    }
    if (!source?.isConnected) return Math.min(this.index, this.slides.length - 1);
    const isNoLater = (slide) =>
      !(source.compareDocumentPosition(slide.source) & Node.DOCUMENT_POSITION_FOLLOWING);
    const last = Math.max(0, this.slides.findLastIndex(isNoLater));
    const first = this.slides.findIndex((slide) => slide.source === source);
    const found = first < 0 ? last : Math.min(first + part, last);
    return this.slides.findLastIndex((slide, i) => i <= found && this.canReach(slide));
  }

  /** Return whether a slide may be shown. The rest of a long answer waits until it is opened. */
  canReach({ fold }) {
    return !fold || this.opened.has(fold);
  }

  /** Return the number of the next slide, or with -1 the previous one, or -1 if there is none. */
  neighbour(direction) {
    const isBeyond = (slide, i) => (i - this.index) * direction > 0 && this.canReach(slide);
    return direction > 0 ? this.slides.findIndex(isBeyond) : this.slides.findLastIndex(isBeyond);
  }

  /** Do something once earlier presses have had their effect, so that a quick one is not lost. */
  queue(action) {
    const isOver = () => this.ending.signal.aborted;
    this.moving = this.moving.then(() => isOver() || action()).catch(reportError);
  }

  /** Go on by one press of a clicker, or with -1 go back. */
  turn(direction) {
    this.queue(() =>
      this.stepper?.turn(direction) || this.turnFold(direction) || this.pass(direction)
    );
  }

  /** Skip to the animation's last step. From there, or during a quiz, go to the next slide. */
  skip() {
    const player = this.stepper;
    if (!player || player.isAtEnd(1) || player.quiz.isOn) return this.pass(1);
    player.seek(player.last);
  }

  /** Leave this slide, whatever is left of it. */
  pass(direction) {
    const index = this.neighbour(direction);
    if (index >= 0) return direction > 0 ? this.begin(index) : this.show(index);
  }

  /** Show a slide from its start, with its answers folded and its animation at step 0. */
  async begin(index) {
    for (const fold of this.slides[index].folds.keys()) this.opened.delete(fold);
    await this.show(index);
    this.stepper?.rewind();
  }

  async show(index) {
    this.index = index;
    const { element, live } = this.slide;
    this.area.replaceChildren(element);
    this.showFolds();
    this.showLive();
    clearTimeout(this.preparing);
    if (live && !hostIn(live)?.ggPlayer) await hostIn(live)?.ggStart?.();
    if (this.ending.signal.aborted) return;
    if (!live?.matches(":focus-within")) this.focus();
    this.bar.update();
    this.preparing = setTimeout(() => this.prepare(), PREPARING_MS);
  }

  /** Bring this slide's live element on screen, unless the outline is open, and the others off. */
  showLive() {
    for (const live of this.lifted.keys()) {
      const isWaiting = live !== this.slide.live || this.outline.isOpen;
      live.classList.toggle("gg-waiting", isWaiting);
      if (isWaiting) hostIn(live)?.ggPlayer?.pause();
    }
  }

  focus() {
    if (this.outline.isOpen) this.outline.focus();
    else (this.player?.root ?? this.element).focus({ preventScroll: true });
  }

  /** Lay out the next picture off the screen, so that going to it costs no more than a step. */
  prepare() {
    const next = this.slides[this.neighbour(1)];
    // A picture above some text cannot be sized until that text is on the screen.
    if (!next?.live || next.isUnderPicture) return;
    this.lift(next);
    this.showLive();
    hostIn(next.live)?.ggStart?.();
  }

  /** Make a slide's live element a popover over the slide. It stays one until the lecture ends. */
  lift({ live, noteHeight, isUnderPicture }) {
    const unit = Math.max(0.72, Math.min(innerWidth / 1024, innerHeight / 768));
    const below = this.bar.element.offsetHeight + noteHeight;
    const size = `${innerWidth} ${innerHeight} ${below}`;
    if (!live.isConnected || (this.lifted.has(live) && live.ggSize === size)) return;
    live.ggSize = size;
    live.classList.toggle("gg-over-text", Boolean(isUnderPicture));
    live.style.setProperty("--gg-below", `${below}px`);
    live.style.setProperty("--gg-zoom", CONTROLS_ZOOM * unit);
    if (!this.lifted.has(live)) this.lifted.set(live, liftOut(live));
    if (!live.matches(".gg-live, .gg-player")) fitForeign(live, CONTROLS_ZOOM * unit);
    hostIn(live)?.ggPlayer?.measure();
  }

  /** Open the slide's next fold, or with -1 close its last, and return whether there was one. */
  turnFold(direction) {
    const folds = [...this.slide.folds.keys()];
    const fold = direction > 0
      ? folds.find((fold) => !this.opened.has(fold))
      : folds.findLast((fold) => this.opened.has(fold));
    if (fold) this.toggleFold(fold);
    return Boolean(fold);
  }

  clickFold(event) {
    const summary = event.target.closest("summary");
    const [fold] = [...this.slide.folds].find(([, copy]) => copy.firstChild === summary) ?? [];
    if (!fold) return;
    event.preventDefault();
    this.toggleFold(fold);
  }

  toggleFold(fold) {
    if (!this.opened.delete(fold)) this.opened.add(fold);
    this.showFolds();
  }

  /** Open and close the slide's folds, and give its picture the room that they leave. */
  showFolds() {
    const { slide } = this;
    for (const [fold, copy] of slide.folds) copy.open = this.opened.has(fold);
    if (slide.isUnderPicture) slide.noteHeight = slide.element.offsetHeight;
    if (slide.live) this.lift(slide);
  }

  /** Bring in the paragraphs that explain, and all the code, or put them away. */
  toggleText() {
    this.withText = !this.withText;
    this.refresh();
  }

  changeTextSize(factor) {
    this.textFactor = clamp(this.textFactor * factor, 0.65, 1.55);
    this.refresh();
  }
}

/** Make an element a popover, and return the function that puts it back. */
function liftOut(live) {
  const fold = live.closest("details:not([open])");
  const isLifted = new AbortController();
  if (fold) fold.open = true;
  live.classList.add("gg-presenting");
  live.classList.toggle("gg-no-inputs", Boolean(live.querySelector(".gg-editor")));
  live.toggleAttribute("data-lm-suppress-shortcuts", true);
  for (const type of ["keydown", "focusin", "focusout"]) { // JupyterLab is slow to follow the focus
    live.addEventListener(type, (event) => event.stopPropagation(), { signal: isLifted.signal });
  }
  live.popover = "manual";
  live.showPopover();
  return () => {
    live.popover = null;
    isLifted.abort();
    live.removeAttribute("data-lm-suppress-shortcuts");
    live.classList.remove("gg-presenting", "gg-waiting", "gg-no-inputs", "gg-over-text");
    if (fold) fold.open = false;
    hostIn(live)?.ggPlayer?.measure();
  };
}

/** Enlarge another library's output, such as a widget or a video, as far as it still fits. */
function fitForeign(live, zoom) {
  const fits = () => live.scrollHeight <= live.clientHeight && live.scrollWidth <= live.clientWidth;
  while (!fits() && zoom > 0.5) live.style.setProperty("--gg-zoom", zoom *= 0.92);
}
