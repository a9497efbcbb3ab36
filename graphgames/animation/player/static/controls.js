// The row of buttons and the scrub bar.
import { button, el, icon, setText } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const MOST_MARKS = 45; // more would merge into a band

export class Controls {
  constructor(player, hasCode) {
    this.player = player;
    this.last = player.last;
    this.play = button("Play (Space)", () => player.togglePlay(), icon("play"), "Play");
    this.play.classList.add("play");
    this.counter = el("span", { class: "counter" });
    this.counter.style.minWidth = `${2 * String(this.last).length + 2}ch`;
    const nextKey = button("Next key moment (↓)", () => player.jump(1), icon("key"));
    nextKey.classList.add("to-key");
    const transport = el(
      "div",
      { class: "group" },
      button("First step (Home)", () => player.seek(0), icon("first")),
      button("Step back (←)", () => player.seek(player.index - 1), icon("back")),
      this.play,
      button("Step forward (→)", () => player.seek(player.index + 1), icon("next")),
      ...(player.keyMoments.length ? [nextKey, ...this.momentChoice()] : []),
      button("Last step (End)", () => player.seek(this.last), icon("last")),
    );
    const toggles = hasCode ? [this.toggle("code", "Code"), this.toggle("stack", "Stack")] : [];
    for (const name of player.otherLabels.toReversed()) {
      const label = `Switch the ${name} view on or off`;
      toggles.unshift(button(label, () => player.switchTelling(name), name));
      toggles[0].setAttribute("aria-pressed", player.settings.other === name);
    }
    if (player.quiz.questions.length) {
      const predict = button("Predict: stop before key steps, and ask", () => {
        player.togglePredict();
        predict.setAttribute("aria-pressed", player.settings.predict);
      }, "Predict");
      predict.setAttribute("aria-pressed", player.settings.predict);
      toggles.unshift(predict);
    }
    const options = el("div", { class: "group" }, this.speed(), ...toggles);
    this.element = el(
      "div",
      { class: "controls" },
      transport,
      this.scrubBar(),
      this.counter,
      options,
    );
  }

  scrubBar() {
    this.range = el("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: 0,
      "aria-label": "Step",
    });
    this.range.addEventListener("input", () => this.player.seek(this.range.valueAsNumber));
    this.marks = el("div", { class: "marks" });
    this.showMarks();
    return el("div", { class: "scrub" }, this.marks, this.range);
  }

  showMarks() {
    const slot = (step) => Math.round(step / this.last * MOST_MARKS);
    const shown = this.player.keyMoments.filter((step, i, all) =>
      !i || slot(step) !== slot(all[i - 1])
    );
    this.marks.replaceChildren(...shown.map((step) => {
      const title = `Step ${step}: ${this.player.settings.moment}`;
      const mark = el("span", { class: "mark", style: `left:${100 * step / this.last}%`, title });
      mark.addEventListener("click", () => this.player.seek(step));
      return mark;
    }));
  }

  /** A choice of what counts as a key moment, if there is more than one kind. */
  momentChoice() {
    const kinds = [...this.player.moments.keys()];
    if (kinds.length < 2) return [];
    const label = "Kind of key moment";
    const select = el(
      "select",
      { class: "moment-kind", "aria-label": label, title: label },
      ...kinds.map((kind) => el("option", {}, kind)),
    );
    select.value = this.player.settings.moment;
    select.addEventListener("change", () => {
      this.player.settings.moment = select.value;
      this.showMarks();
    });
    return [select];
  }

  speed() {
    const choices = SPEEDS.map((speed) => el("option", { value: speed }, `${speed}×`));
    const select = el("select", { "aria-label": "Speed", title: "Speed" }, ...choices);
    select.value = this.player.settings.speed;
    select.addEventListener("change", () => this.player.setSpeed(Number(select.value)));
    return select;
  }

  toggle(setting, label) {
    const settings = this.player.settings;
    const toggle = button(`Show or hide the ${setting}`, () => {
      settings[setting] = !settings[setting];
      toggle.setAttribute("aria-pressed", settings[setting]);
      this.player.applySettings();
    }, label);
    toggle.setAttribute("aria-pressed", settings[setting]);
    return toggle;
  }

  showStep(index) {
    this.range.value = index;
    this.range.ariaValueText = `${index} of ${this.last}`;
    this.range.style.setProperty("--done", `${100 * index / this.last}%`);
    setText(this.counter, `${index} / ${this.last}`);
  }

  showPlaying(playing) {
    const label = playing ? "Pause" : "Play";
    this.play.replaceChildren(icon(label.toLowerCase()), label);
    this.play.title = this.play.ariaLabel = `${label} (Space)`;
  }
}
