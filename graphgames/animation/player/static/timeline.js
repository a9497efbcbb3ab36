// One run in the player, and the panel that shows its code and its call stack.
import { el, setText } from "./dom.js";
import { arrange, isPhone } from "./layout.js";
import { listenForDrawing, listenForPainting, Panel, Strip } from "./panel.js";

const MAX_CALLS = 40;
const STACK_LETTERS = 26;
const INDENT = 0.5; // of a letter, for each space

/** One run: its caption, panels and code. It moves to any step by applying or undoing changes. */
export class Timeline {
  constructor(data, titled, player) {
    this.steps = unpackSteps(data);
    if (player.send) this.steps[0].verdict = `${this.steps[0].verdict} ${data.invitation}`.trim();
    this.index = -1;
    this.state = [];
    this.panels = data.panels.map((panel) =>
      panel.place === "row" ? new Panel(panel) : new Strip(panel)
    );
    this.side = data.calls.length ? new CodePanel(data) : null;
    this.watchers = new Map(); // for each key, what to do when it changes
    this.hovers = data.hovers;
    this.meanings = player.meanings;
    this.actions = data.actions;
    const placed = (place) =>
      this.panels.filter((panel) => panel.data.place === place).map((panel) => panel.element);
    const stage = this.stage = el("div", { class: "stage" }, ...placed("row"));
    const pictures = el(
      "div",
      { class: "pictures" },
      ...placed("above"),
      stage,
      ...placed("below"),
      this.readouts(data.readouts),
    );
    const body = this.body = el(
      "div",
      { class: "body" },
      pictures,
      ...(this.side ? [this.side.element] : []),
    );
    const title = titled ? [el("div", { class: "timeline-title" }, data.title)] : [];
    this.element = el(
      "div",
      { class: "timeline" },
      ...title,
      this.caption(),
      body,
      ...placed("overview"),
    );
    this.element.classList.toggle("no-panels", this.panels.length === 0);
    this.bind(data, player);
    for (const kind of data.spoilers) {
      for (const shape of stage.querySelectorAll(`.${kind}`)) shape.classList.add("spoiler");
    }
  }

  /** Share out the room. `settings` say whether the code and the stack are wanted. */
  layOut(type, settings, isAlone) {
    const minTextSize = type.label + 0.1; // so that rounding never takes it under
    const panels = this.panels.filter((panel) => panel.camera);
    const { width } = this.body.getBoundingClientRect();
    for (const panel of this.panels) panel.setType(minTextSize, width);
    if (!panels.length) return;
    const others = [...this.stage.parentElement.children].filter((part) => part !== this.stage);
    const height = others.reduce((left, part) => left - part.offsetHeight, this.body.clientHeight);
    const letters = this.side?.letters(settings);
    const mayGo = !settings.insistsOnCode && settings.other !== "Lines" && !isPhone(width);
    const code = letters ? { letters, mayBeBeside: isAlone, mayGo } : null;
    const strips = this.panels.filter((panel) => isAlone && panel.data.place === "below");
    const stripsHeight = strips.reduce((total, strip) => total + strip.element.offsetHeight, 0);
    const arrangement = arrange({ panels, width, height, type, code, stripsHeight });
    this.hasDroppedCode = Boolean(code) && arrangement.place === "none";
    this.body.dataset.code = arrangement.place;
    this.body.style.setProperty("--side", `${arrangement.size}px`);
    this.stage.dataset.direction = arrangement.direction;
    panels.forEach((panel, i) => panel.element.style.flexGrow = arrangement.shares[i]);
    const across = arrangement.place === "beside" ? width - arrangement.size : width;
    for (const panel of this.panels) panel.setType(minTextSize, across);
    panels.at(-1).element.style.marginBottom = `${-arrangement.reach}px`;
    for (const strip of strips) {
      const narrowed = width - arrangement.shares.at(-1);
      strip.element.style.maxWidth = arrangement.reach ? `${narrowed}px` : "";
      if (arrangement.reach) strip.setType(minTextSize, narrowed);
    }
  }

  /** Build the caption. The longest ones lie hidden under it, so that its height never changes. */
  caption() {
    const length = (step) => step.reason.length + 1.1 * step.verdict.length;
    const longest = this.steps.toSorted((a, b) => length(b) - length(a)).slice(0, 3);
    const spacer = ({ reason, verdict }) =>
      el("p", { class: "spacer", "aria-hidden": true }, reason, " ", el("b", {}, verdict));
    [this.reason, this.verdict] = [el("span"), el("b")];
    const caption = el(
      "p",
      { class: "caption", "aria-live": "polite", "aria-atomic": true },
      this.reason,
      " ",
      this.verdict,
    );
    return el("div", { class: "captions" }, caption, ...longest.map(spacer));
  }

  readouts(readouts) {
    const rows = readouts.map(([key, label]) => {
      const value = el("b");
      const row = el("div", { class: "readout unset" }, label, " ", value);
      this.watch(key, (text) => {
        row.title = value.textContent = text;
        row.classList.toggle("unset", text === "");
      });
      return row;
    });
    const style = `--rows:${rows.length > 3 ? Math.ceil(rows.length / 2) : rows.length}`;
    return el("div", { class: `readouts ${rows.length > 3 ? "two" : ""}`, style }, ...rows);
  }

  /** Make each shape follow its key, and listen for clicks and for the pointer. */
  bind({ links }, player) {
    const actions = new Map(this.actions.map(([key], action) => [key, action]));
    for (const shape of this.element.querySelectorAll("[data-k]")) {
      const key = Number(shape.dataset.k);
      this.watch(key, (state) => shape.setAttribute("data-s", state));
      if (key in links || (player.send && actions.has(key))) shape.classList.add("link");
    }
    for (const text of this.element.querySelectorAll("[data-t]")) {
      this.watch(Number(text.dataset.t), (words) => setText(text, words));
    }
    for (const panel of this.panels) {
      const isDrawnOn = panel.data.isEditable && player.send;
      panel.svg.classList.toggle("typable", Boolean(player.send && panel.data.cells.length));
      if (isDrawnOn) listenForDrawing(panel.svg, player.send);
      else if (player.send && panel.svg.querySelector(".target")) {
        listenForPainting(panel.svg, actions, player.send);
      }
      const follow = (key) => {
        if (!(key in links)) return;
        const step = Number(this.state[links[key].heldBy] ?? links[key]);
        // With no code, the steps are choices, and a second click takes one back.
        player.seek(step === this.index && !this.side ? 0 : step);
      };
      Object.assign(panel.folded ?? {}, {
        onWalk: (words) => player.announce(words),
        onChoose: (key) => player.quiz.clicked(key) || follow(key),
      });
      panel.svg.addEventListener("click", (event) => {
        const key = panel.keyAt(event);
        if (!(key in (this.question?.clicks ?? {})) && panel.folded?.clicked(event)) return;
        if (player.quiz.clicked(key) || isDrawnOn || player.cellBox.clicked(panel, event)) return;
        if (actions.has(key)) return player.send?.({ action: actions.get(key) });
        follow(key);
      });
      if (isDrawnOn) continue;
      panel.svg.addEventListener("pointerover", ({ target }) => this.point(target.dataset.k));
      panel.svg.addEventListener("pointerleave", ({ pointerType }) => {
        if (pointerType !== "touch") this.point(); // a finger leaves as soon as it has tapped
      });
    }
  }

  /** Light what goes with the shape under the pointer, or else what the step lights. */
  point(key) {
    if (this.question || this.hovers[key] === this.pointed) return;
    this.pointed = this.hovers[key];
    const keys = this.pointed ?? this.steps[this.index].lit;
    for (const panel of this.panels) panel.light(keys, this.state);
  }

  /** Put a question in the caption's place, and light only what it is about. */
  showQuestion(question) {
    this.question = question;
    this.element.classList.add("asking"); // so a click answers, and edits nothing
    setText(this.reason, "");
    setText(this.verdict, question.prompt);
    const earlier = this.steps[this.index].lit;
    for (const panel of this.panels) panel.showStep(question.lit, earlier, this.state, false);
    for (const shape of this.element.querySelectorAll("[data-k]")) {
      shape.classList.toggle("answer", shape.dataset.k in question.clicks);
    }
  }

  watch(key, action) {
    if (!this.watchers.has(key)) this.watchers.set(key, []);
    this.watchers.get(key).push(action);
  }

  show(index) {
    index = Math.min(index, this.steps.length - 1);
    if (index === this.index && !this.question) return;
    for (const shape of this.question ? this.element.querySelectorAll(".answer") : []) {
      shape.classList.remove("answer");
    }
    this.question = null;
    this.element.classList.remove("asking");
    const changed = new Map(); // so that a long jump touches each shape once
    const note = (pairs) => {
      for (let i = 0; i < pairs.length; i += 2) changed.set(pairs[i], pairs[i + 1]);
    };
    while (this.index < index) note(this.steps[++this.index].changes);
    while (this.index > index) note(this.steps[this.index--].undo);
    for (const [key, value] of changed) {
      this.state[key] = value;
      this.watchers.get(key)?.forEach((action) => action(value));
    }
    const step = this.steps[index];
    setText(this.reason, step.reason);
    setText(this.verdict, step.verdict);
    const earlier = this.steps[index - 1]?.lit ?? [];
    this.pointed = undefined;
    for (const panel of this.panels) panel.showStep(step.lit, earlier, this.state, index === 0);
    for (const panel of this.panels) panel.describe(this.state, this.meanings);
    this.side?.show(step.place);
  }
}

/** Unpack the steps, and give each the changes that undo it. */
function unpackSteps({ steps, wordings }) {
  const state = [];
  return steps.changes.map((changes, index) => {
    const [reason, verdict, lit, moment] = wordings[steps.wordings[index]];
    const undo = [];
    for (let i = 0; i < changes.length; i += 2) {
      undo.push(changes[i], state[changes[i]] ?? "");
      state[changes[i]] = changes[i + 1];
    }
    return { reason, verdict, changes, undo, lit, moment, place: steps.places[index] };
  });
}

/** The source with its current line, and the call stack. */
class CodePanel {
  constructor({ code, places, lines: atLines, calls }) {
    this.places = places.lines.map((line, i) => [...atLines[line], ...calls[places.calls[i]]]);
    this.lines = (code ?? []).map(([indent, html]) => {
      const line = el("div", { class: "line", style: `--indent:${INDENT * indent}ch` });
      line.innerHTML = html; // Python has escaped it
      return line;
    });
    const lengths = this.lines.map((line, i) => INDENT * code[i][0] + line.textContent.length);
    this.longestLine = Math.min(Math.max(0, ...lengths), 64);
    const lines = this.lines.length ? this.lines : ["Python has no source for this function."];
    this.code = el(
      "div",
      { class: "listing", tabindex: 0, role: "group", "aria-label": "Code" },
      ...lines,
    );
    this.stack = el("div", {
      class: "calls",
      tabindex: 0,
      role: "group",
      "aria-label": "Call stack",
    });
    this.depth = el("span");
    const title = (text) => el("span", { class: "title" }, text);
    this.element = el(
      "div",
      { class: code ? "side" : "side stack-only" },
      code
        ? el(
          "section",
          { class: "code" },
          el("div", { class: "heading" }, title("Code")),
          this.code,
        )
        : "",
      el(
        "section",
        { class: "stack" },
        el("div", { class: "heading" }, title("Call stack"), this.depth),
        this.stack,
      ),
    );
  }

  /** Return whether it has the "code" or the "stack". Some runs are told with no code. */
  has(part) {
    return part === "stack" || !this.element.matches(".stack-only");
  }

  /** Return how many letters wide it would like to be, which is 0 if it is hidden. */
  letters({ code, stack }) {
    if (!code || !this.has("code")) return stack ? STACK_LETTERS : 0;
    return Math.max(STACK_LETTERS, this.longestLine);
  }

  /** Show a place, which is [line, loop variables, call, the place beneath], or none for -1. */
  show(index) {
    this.current?.classList.remove("current");
    this.current = this.lines[this.places[index]?.[0]];
    this.current?.classList.add("current");
    const rows = [];
    let depth = 0;
    for (let place = this.places[index]; place; place = this.places[place[3]]) {
      if (depth++ >= MAX_CALLS) continue;
      const [, loops, call] = place;
      const title = `${call} ${loops}`;
      rows.push(el("div", { class: "call", title }, call, " ", el("span", {}, loops)));
    }
    if (depth > MAX_CALLS) {
      rows.push(el("div", { class: "empty" }, `and ${depth - MAX_CALLS} more`));
    }
    this.stack.replaceChildren(...(depth ? rows : [el("div", { class: "empty" }, "no calls")]));
    this.depth.textContent = depth > 1 ? `${depth} deep` : "";
    this.reveal();
  }

  /** Make the listing and the stack a whole number of lines high, so that none is cut through. */
  refit() {
    const parts = [this.code, this.stack];
    for (const part of parts) part.style.maxHeight = "";
    const heights = parts.map((part) => { // both are read first, to lay the page out only once
      const line = parseFloat(getComputedStyle(part).lineHeight);
      return Math.max(1, Math.floor(part.getBoundingClientRect().height / line + 0.05)) * line;
    });
    parts.forEach((part, i) => part.style.maxHeight = `${heights[i]}px`);
    if (!this.current) this.code.scrollTop = 0;
    this.reveal(true);
  }

  /** Scroll the listing to the current line. scrollIntoView would move the notebook too. */
  reveal(hasMoved = false) {
    if (!this.current) return;
    const { offsetTop, offsetHeight } = this.current;
    const { scrollTop, clientHeight } = this.code;
    const line = parseFloat(getComputedStyle(this.code).lineHeight);
    const above = Math.floor(Math.max(0, clientHeight - offsetHeight) / 2 / line) * line;
    const context = Math.min(above, line); // a line on either side of it
    const isInView = offsetTop - context >= scrollTop - 1 &&
      offsetTop + offsetHeight + context <= scrollTop + clientHeight + 1;
    if (!isInView || hasMoved) this.code.scrollTop = offsetTop - above;
  }
}
