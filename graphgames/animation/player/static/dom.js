// Small helpers for building the player's elements.

/** Create an element. Children that are strings become text, never markup. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function svgElement(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Create an SVG picture from markup, which Python has escaped. */
export function picture(markup, viewBox) {
  return Object.assign(svgElement("svg", { viewBox }), { innerHTML: markup });
}

// Drawn rather than typed, since fonts lack some of these signs.
const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z",
  next: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  key: "M1 4.5 2.2 3.3 6.9 8l-4.7 4.7L1 11.5 4.5 8zM11.8 3.8 16 8l-4.2 4.2L7.6 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  present: "M1 2h14v9H8.8v2H12v1.5H4V13h3.2v-2H1zM2.5 3.5v6h11v-6z",
  save: "M7.2 2h1.6v6L11 5.8 12.1 7 8 11 3.9 7 5 5.8 7.2 8zM3 12.5h10V14H3z",
  in: "M7.2 3h1.6v4.2H13v1.6H8.8V13H7.2V8.8H3V7.2h4.2z",
  out: "M3 7.2h10v1.6H3z",
  tree: "M6 1h4v4H8.7v2.3h5V11H15v4h-4v-4h1.3V8.7H3.7V11H5v4H1v-4h1.3V7.3h5V5H6z",
  fit: "M2 2h4v1.5H3.5V6H2zM10 2h4v4h-1.5V3.5H10zM2 10h1.5v2.5H6V14H2zM12.5 10H14v4h-4v-1.5h2.5z",
};

export function icon(name) {
  const svg = picture(`<path d="${ICONS[name]}"/>`, "0 0 16 16");
  svg.classList.add("icon");
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

export function button(label, onClick, ...content) {
  const element = el("button", { type: "button", "aria-label": label, title: label }, ...content);
  element.addEventListener("click", onClick);
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
