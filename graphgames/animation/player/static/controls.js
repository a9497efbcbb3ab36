// The player's buttons: the row above the pictures, and the footer below them.
import { NOTEBOOK } from "./blocks.js";
import { button, el, icon, picture, setText } from "./dom.js";
import { canPresent, toggleLecture } from "./lecture.js";
import { download, pageFile, pngFile, svgFile } from "./saving.js";

const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const MAX_MARKS = 45; // more would merge into a band

/** The row of buttons and the scrub bar. */
export class Controls {
  constructor(player) {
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
    this.toggles = {};
    const toggles = Object.entries({ code: "Code", stack: "Stack" })
      .filter(([part]) => player.timelines.some(({ side }) => side?.has(part)))
      .map(([part, label]) => this.toggle(part, label));
    for (const name of player.otherLabels.toReversed()) {
      const label = `Switch the ${name} view on or off`;
      toggles.unshift(button(label, () => player.switchVersion(name), name));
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
    const options = el(
      "div",
      { class: "group" },
      this.menu("Speed", "speed", SPEEDS, "×"),
      ...toggles,
    );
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
    const slot = (step) => Math.round(step / this.last * MAX_MARKS);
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

  /** Return a menu of the kinds of key moment, if there is more than one kind. */
  momentChoice() {
    const kinds = [...this.player.moments.keys()];
    if (kinds.length < 2) return [];
    const select = this.menu("Kind of key moment", "moment", kinds);
    select.className = "moment-kind";
    select.addEventListener("change", () => this.showMarks());
    return [select];
  }

  /** Return a menu that gives one of the player's settings one of these values. */
  menu(label, setting, values, unit = "") {
    const { settings } = this.player;
    const choices = values.map((value) => el("option", { value }, `${value}${unit}`));
    const select = el("select", { "aria-label": label, title: label }, ...choices);
    select.value = settings[setting];
    select.addEventListener("change", () => settings[setting] = values[select.selectedIndex]);
    return select;
  }

  toggle(part, label) {
    this.toggles[part] = button(`Show or hide the ${part}`, () => this.player.toggle(part), label);
    return this.toggles[part];
  }

  showToggles() {
    for (const [part, toggle] of Object.entries(this.toggles)) {
      toggle.setAttribute("aria-pressed", this.player.shows(part));
    }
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

/** The legend, and beside it the buttons that every picture has: Present and Save. */
export class Footer {
  constructor(player) {
    this.player = player;
    this.legend = el("div", { class: "legend" });
    this.present = button("", () => toggleLecture(player.host));
    this.inputs = button("Show or hide the inputs (I)", () => this.toggleInputs(), "Inputs");
    this.save = button("Save", () => this.closeMenu() || this.openMenu(), icon("save"), "Save");
    this.menu = el(
      "div",
      { class: "menu", hidden: "" },
      this.choice("This picture as SVG", "svg", svgFile),
      this.choice("This picture as PNG", "png", pngFile),
      this.choice("The whole page as HTML", "html", pageFile),
    );
    const buttons = el("div", { class: "group" }, this.inputs, this.present, this.save, this.menu);
    buttons.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !buttons.contains(relatedTarget)) this.showMenu(false);
    });
    this.element = el("div", { class: "footer" }, this.legend, buttons);
    this.showPresenting();
    this.showMenu(false);
  }

  load({ legend, swatchBox }) {
    this.legend.replaceChildren(...legend.map(([swatch, text, from]) => {
      const sample = picture(swatch, swatchBox);
      sample.ariaHidden = true;
      return el("span", { "data-from": from }, sample, text);
    }));
  }

  showStep(index) {
    for (const entry of this.legend.children) {
      const from = Number(entry.dataset.from);
      entry.classList.toggle("unmet", from < 0 || from > index);
    }
  }

  /** Show the buttons that suit the place. A notebook's lecture has an Exit of its own. */
  showPresenting() {
    const { host, isPresenting } = this.player;
    const widget = host.closest(".gg-live.gg-presenting");
    this.inputs.hidden = !widget;
    this.inputs.setAttribute("aria-pressed", !widget?.matches(".gg-no-inputs"));
    this.present.hidden = isPresenting ? Boolean(host.closest(NOTEBOOK)) : !canPresent(host);
    this.present.replaceChildren(icon("present"), isPresenting ? "Exit" : "Present");
    this.present.title = this.present.ariaLabel = isPresenting ? "Exit (Esc)" : "Present (P)";
  }

  /** In Present, bring out a widget's editors or put them away. With none, do so for its sliders. */
  toggleInputs() {
    const widget = this.player.host.closest(".gg-live.gg-presenting");
    widget?.classList.toggle("gg-no-inputs");
    this.showPresenting();
    const text = widget?.querySelector(".gg-editor textarea");
    if (!text?.checkVisibility()) return;
    text.focus();
    text.select();
  }

  choice(text, ending, make) {
    return button(text, async () => {
      this.closeMenu();
      const { data, index, last } = this.player;
      const title = data.timelines.map((timeline) => timeline.title).join("-").replace(
        /[^\p{L}\d_-]/gu,
        "",
      );
      const step = last && ending !== "html" ? `-${index}` : "";
      download(await make(this.player), `${title}${step}.${ending}`);
    }, text);
  }

  showMenu(isOpen) {
    this.menu.hidden = !isOpen;
    this.save.ariaExpanded = isOpen;
  }

  openMenu() {
    this.showMenu(true);
    this.menu.firstChild.focus({ preventScroll: true });
  }

  /** Close the Save menu, and return whether it was open. */
  closeMenu() {
    if (this.menu.hidden) return false;
    this.showMenu(false);
    this.save.focus({ preventScroll: true });
    return true;
  }
}
