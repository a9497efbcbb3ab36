// The source with its current line, and the call stack.
import { el } from "./dom.js";

const MOST_CALLS = 40;
const STACK_LETTERS = 26;
const INDENT = 0.5; // of a letter, for each space

export class Side {
  constructor({ code, places }) {
    this.places = places;
    this.lines = (code ?? []).map(([indent, html]) => {
      const line = el("div", { class: "line", style: `--indent:${INDENT * indent}ch` });
      // Pygments has escaped it. A long line breaks after a bracket, rather than inside a name.
      line.innerHTML = html.replace(/[([]<\/span>/g, "$&<wbr>");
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

  /** How wide it would like to be, which is nothing if it is hidden. */
  letters({ code, stack }) {
    if (!code || this.element.matches(".stack-only")) return stack ? STACK_LETTERS : 0;
    return Math.max(STACK_LETTERS, this.longestLine);
  }

  /** Show a place, which is [line, call, loop variables, the place beneath], or none for -1. */
  show(index) {
    this.current?.classList.remove("current");
    this.current = this.lines[this.places[index]?.[0]];
    this.current?.classList.add("current");
    const rows = [];
    let depth = 0;
    for (let place = this.places[index]; place; place = this.places[place[3]]) {
      if (depth++ >= MOST_CALLS) continue;
      const title = `${place[1]} ${place[2]}`;
      rows.push(el("div", { class: "call", title }, place[1], " ", el("span", {}, place[2])));
    }
    if (depth > MOST_CALLS) {
      rows.push(el("div", { class: "empty" }, `and ${depth - MOST_CALLS} more`));
    }
    this.stack.replaceChildren(...(depth ? rows : [el("div", { class: "empty" }, "no calls")]));
    this.depth.textContent = depth > 1 ? `${depth} deep` : "";
    this.reveal();
  }

  /** Scroll the listing alone; scrollIntoView would move the notebook too. */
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
