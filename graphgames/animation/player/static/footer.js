// The legend, and beside it the buttons that every picture has: Present and Save.
import { button, el, icon, picture } from "./dom.js";
import { download, pageFile, pngFile, svgFile } from "./saving.js";

export class Footer {
  constructor(player) {
    this.player = player;
    this.legend = el("div", { class: "legend" });
    this.present = button("", () => player.presenter.toggle());
    this.inputs = button(
      "Show or hide the inputs (I)",
      () => player.presenter.toggleInputs(),
      "Inputs",
    );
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
    this.showPresenting(player.presenter);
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

  showPresenting({ isOn, hasInputs, showsInputs }) {
    this.inputs.hidden = !(isOn && hasInputs);
    this.inputs.setAttribute("aria-pressed", showsInputs);
    this.present.replaceChildren(icon("present"), isOn ? "Exit" : "Present");
    this.present.title = this.present.ariaLabel = isOn ? "Exit (Esc)" : "Present (P)";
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

  /** Whether it was open. */
  closeMenu() {
    if (this.menu.hidden) return false;
    this.showMenu(false);
    this.save.focus({ preventScroll: true });
    return true;
  }
}
