// What the player shows just now, less its buttons, as one SVG picture with its text as text.

const LEFT_OUT = ".controls, .quiz, .announcer, .tools, .follow, .bar, .footer .group";
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "fill-opacity"];
const PATH_STYLES = ["stroke-opacity", "stroke-linecap", "vector-effect"];
const FONT = ["font-family", "font-size", "font-weight", "font-style"];

function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function styles(style, names) {
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

function isSeen(style) {
  return style.display !== "none" && style.visibility !== "hidden";
}

/** A drawing's shapes, each carrying the look that the style sheet gives it. */
function copies(parent) {
  return [...parent.children].flatMap((original) => {
    const style = getComputedStyle(original);
    if (!isSeen(style)) return [];
    const kept = ["d", "x", "y", "transform"].filter((name) => original.hasAttribute(name));
    const place = Object.fromEntries(kept.map((name) => [name, original.getAttribute(name)]));
    if (original.tagName === "g") return [shape("g", place, ...copies(original))];
    if (original.tagName === "path") {
      return [shape("path", { ...place, ...styles(style, [...PAINT, ...PATH_STYLES]) })];
    }
    if (style.dominantBaseline === "central") { // which not every program understands
      place.y = Number(place.y) + 0.35 * parseFloat(style.fontSize);
    }
    const look = styles(style, [...PAINT, ...FONT, "text-anchor", "paint-order"]);
    return original.textContent ? [shape("text", { ...place, ...look }, original.textContent)] : [];
  });
}

/** A text node as the browser has broken it: each line's words, and where they lie. */
function brokenLines(node, boxOf) {
  const [lines, range] = [[], new Range()];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = boxOf([...range.getClientRects()].at(-1) ?? new DOMRect());
    if (lines.length && Math.abs(lines.at(-1).box.y - box.y) < 5) lines.at(-1).words += letter;
    else if (letter.trim()) lines.push({ box, words: letter });
  }
  return lines;
}

export function snapshot(root) {
  const outer = root.getBoundingClientRect();
  const top = root.querySelector(".timelines").getBoundingClientRect().y;
  const boxOf = ({ x, y, width, height }) => ({ x: x - outer.x, y: y - top, width, height });

  function drawn(node) {
    const style = getComputedStyle(node instanceof Text ? node.parentElement : node);
    if (node instanceof Text) {
      return brokenLines(node, boxOf).map(({ box, words }) => {
        const look = { fill: style.color, ...styles(style, FONT) };
        return shape("text", { x: box.x, y: box.y + 0.79 * box.height, ...look }, words);
      });
    }
    if (!isSeen(style) || node.matches(LEFT_OUT)) return [];
    const box = boxOf(node.getBoundingClientRect());
    if (node instanceof SVGElement) {
      const preserveAspectRatio = node.getAttribute("preserveAspectRatio") ?? "xMidYMid";
      const view = { viewBox: node.getAttribute("viewBox"), preserveAspectRatio };
      return [shape("svg", { ...box, ...view }, ...copies(node))];
    }
    const inside = [...node.childNodes].flatMap(drawn);
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)") {
      inside.unshift(shape("rect", { ...box, fill: style.backgroundColor }));
    }
    if (style.overflowY === "visible" || node === root) return inside;
    return [shape("svg", { ...box, viewBox: Object.values(box).join(" ") }, ...inside)]; // it clips
  }

  const [width, height] = [outer.width, outer.bottom - top].map(Math.round);
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, "stroke-linejoin": "round" };
  return shape("svg", size, ...drawn(root));
}
