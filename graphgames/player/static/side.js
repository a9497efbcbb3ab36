// The source with its current line, and the call stack.
import { el } from "./dom.js";

const MOST_CALLS = 40;

export class Side {
  constructor({ code, places }) {
    this.places = places;
    this.lines = (code ?? []).map(([indent, html]) => {
      const line = el("div", { class: "line", style: `--indent:${indent}` });
      line.innerHTML = html; // escaped by Pygments
      return line;
    });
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
      rows.push(el("div", { class: "call", title }, place[1], el("span", {}, place[2])));
    }
    if (depth > MOST_CALLS) {
      rows.push(el("div", { class: "empty" }, `and ${depth - MOST_CALLS} more`));
    }
    this.stack.replaceChildren(...(depth ? rows : [el("div", { class: "empty" }, "empty")]));
    this.depth.textContent = depth > 1 ? `${depth} deep` : "";
    this.reveal();
  }

  /** Scroll the listing alone; scrollIntoView would move the notebook too. */
  reveal() {
    if (!this.current) return;
    const { offsetTop, offsetHeight } = this.current;
    const { scrollTop, clientHeight } = this.code;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.code.scrollTop = offsetTop - clientHeight / 2;
    }
  }
}
