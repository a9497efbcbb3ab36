// One recording: its caption, panels and code, moved to any step by applying or undoing changes.
import { el, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Side } from "./side.js";

export class Reel {
  constructor(data, titled, open) {
    this.steps = withUndo(data.steps);
    this.index = -1;
    this.state = [];
    this.panels = data.panels.map((panel) => new Panel(panel));
    this.side = data.places.length ? new Side(data) : null;
    this.watchers = new Map(); // for each key, what to do when it changes
    const stage = el("div", { class: "stage" }, ...this.panels.map((panel) => panel.element));
    const pictures = el("div", { class: "pictures" }, stage, this.readouts(data.readouts));
    const body = el("div", { class: "body" }, pictures, ...(this.side ? [this.side.element] : []));
    const title = titled ? [el("div", { class: "reel-title" }, data.title)] : [];
    this.element = el("div", { class: "reel" }, ...title, this.caption(), body);
    this.element.classList.toggle("no-panels", this.panels.length === 0);
    this.bind(stage, data.links, open);
  }

  /** The longest captions lie unseen under the real one, so that its height never changes. */
  caption() {
    const length = (step) => step.reason.length + 1.1 * step.verdict.length;
    const longest = this.steps.toSorted((a, b) => length(b) - length(a)).slice(0, 3);
    const spacer = ({ reason, verdict }) =>
      el("p", { class: "spacer", "aria-hidden": true }, reason, " ", el("b", {}, verdict));
    [this.reason, this.verdict] = [el("span"), el("b")];
    const caption = el(
      "p",
      { class: "caption", "aria-live": "polite" },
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
    return el(
      "div",
      { class: "readouts", style: `--columns:${Math.ceil(rows.length / 3)}` },
      ...rows,
    );
  }

  bind(stage, links, open) {
    for (const shape of stage.querySelectorAll("[data-k]")) {
      this.watch(Number(shape.dataset.k), (state) => shape.setAttribute("data-s", state));
      if (shape.dataset.k in links) shape.classList.add("link");
    }
    for (const text of stage.querySelectorAll("[data-t]")) {
      this.watch(Number(text.dataset.t), (words) => setText(text, words));
    }
    stage.addEventListener("click", ({ target }) => {
      const step = links[target.dataset.k];
      if (step !== undefined) open(step === this.index ? 0 : step);
    });
  }

  watch(key, action) {
    if (!this.watchers.has(key)) this.watchers.set(key, []);
    this.watchers.get(key).push(action);
  }

  show(index) {
    index = Math.min(index, this.steps.length - 1);
    if (index === this.index) return;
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
    for (const panel of this.panels) panel.light(step.lit, earlier, this.state, index === 0);
    this.side?.show(step.place);
  }
}

function withUndo(steps) {
  const state = [];
  return steps.map(([reason, verdict, changes, lit, isKey, place]) => {
    const undo = [];
    for (let i = 0; i < changes.length; i += 2) {
      undo.push(changes[i], state[changes[i]] ?? "");
      state[changes[i]] = changes[i + 1];
    }
    return { reason, verdict, changes, undo, lit, isKey, place };
  });
}
