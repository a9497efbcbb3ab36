// Search trees: a whole one, which may be too small for its text, and a folded one, whose subtrees
// open and close. Each is a part of a Panel.
import { button, clamp, icon, svgElement } from "./dom.js";

const [BUD, NOTE, WINDOW, STAR, FOLD] = [0, 1, 2, 3, 4]; // a node's keys, as its pieces number them
const TREE_MARGIN = 6;
// These do not change with their node's state, so a board costs no more than a label.
const BOARD_PARTS = '[class^="small-"], [class^="tiny-"], [class^="tile-"], .fine-grid';
const ON_TOP = ["path", "chosen", "fruitful"]; // the states of edges that cover their siblings'

let ruler;

/** Return the width of a tag, for each pixel of its size. */
function tagWidth(words) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = 'bold 100px Arial, "Liberation Sans", Helvetica, sans-serif';
  return ruler.measureText(words).width / 100;
}

/** A tree's nodes. When the picture is too small to read, it labels just the current path. */
export class Tree {
  constructor(panel, data) {
    Object.assign(this, { panel, data, state: [], lit: [] });
    this.nodes = data.nodes.map(([parent, x, y, label, choice, hasBoard, ...more], i) => {
      const [span, height, pieces] = more;
      const keys = data.keys.map((numbers) => numbers[i]);
      return { parent, x, y, label, choice, hasBoard, span, height, pieces, keys, children: [] };
    });
    for (const node of this.nodes) {
      node.parent = this.nodes[node.parent];
      node.parent?.children.push(node);
      node.level = node.parent ? node.parent.level + 1 : 0;
    }
    this.byKey = new Map(this.nodes.map((node) => [node.keys[BUD], node]));
    this.tags = svgElement("g", { class: "tags" });
    panel.svg.append(this.tags);
    panel.svg.classList.add("tree");
    const point = (node) => {
      this.pointed = node;
      this.showTags();
    };
    panel.svg.addEventListener("pointerover", ({ target }) => point(this.nodeOf(target)));
    panel.svg.addEventListener("pointerleave", () => point(undefined));
  }

  nodeOf(shape) {
    return this.byKey.get(Number(shape.dataset.k));
  }

  /** Return what one of a node's keys holds just now. */
  read(node, part) {
    return this.state[node.keys[part]] ?? "";
  }

  /** The nodes from the current one up to the root. */
  get path() {
    const path = [];
    let node = this.nodes[Number(this.state[this.data.focus] || 0)];
    for (; node; node = node.parent) path.push(node);
    return path;
  }

  isInView(node) {
    return Boolean(node && this.read(node, BUD));
  }

  words(node, withBoard) {
    const label = node.hasBoard && !withBoard ? "" : node.label;
    const about = [label, this.read(node, NOTE), this.read(node, WINDOW)].filter(Boolean);
    return [node.choice, about.join(" · ")].filter(Boolean).join(": ");
  }

  showStep(keys, state) {
    [this.state, this.lit] = [state, keys];
  }

  /** Write over the nodes that matter most, leaving out any text that would touch another. */
  showTags() {
    const camera = this.panel.camera;
    const scale = camera.size ? camera.scale ?? camera.whole : Infinity;
    const isSmall = scale < camera.minScale - 1e-3;
    this.panel.svg.classList.toggle("small-tree", isSmall);
    if (!isSmall) return void (this.tags.firstChild && this.tags.replaceChildren());
    const size = camera.minTextSize / scale;
    this.panel.svg.style.setProperty("--tag", `${size}px`);
    const [left, top, width] = this.panel.svg.getAttribute("viewBox").split(" ").map(Number);
    const wanted = [this.pointed, this.byKey.get(this.lit[0]), ...this.path];
    const tags = [];
    for (const node of new Set(wanted.filter((node) => this.isInView(node)))) {
      const words = this.words(node, node === this.pointed && this.data.hasLetteredBoards);
      const half = size * (tagWidth(words) + 0.3) / 2;
      const x = clamp(node.x, left + half, left + width - half);
      const y = Math.max(node.y - 0.85 * size, top + 0.6 * size);
      const touches = (tag) =>
        Math.abs(tag.x - x) < tag.half + half && Math.abs(tag.y - y) < 1.1 * size;
      if (2 * half < width && !tags.some(touches)) tags.push({ x, y, half, words });
    }
    this.tags.replaceChildren(
      ...tags.map(({ x, y, words }) => svgElement("text", { class: "tag", x, y }, words)),
    );
  }
}

/**
 * A big tree, of which only the open nodes' children are drawn, so that a step costs the same
 * whatever its size. The current path is open, and so is whatever the user has opened.
 */
export class FoldedTree extends Tree {
  constructor(panel, data) {
    super(panel, data);
    for (const node of this.nodes) node.home = node.x;
    [this.opened, this.closed, this.drawn] = [new Set(), new Set(), new Set()];
    [this.bands, this.edges] = [svgElement("g"), svgElement("g")];
    panel.svg.firstChild.append(this.bands, this.edges);
    this.front = this.tags.previousSibling;
    this.ring = svgElement("g", { class: "ring" });
    panel.svg.append(this.ring);
    this.walker = button(
      "Walk the tree: the arrows move, Space opens or closes a node, and Enter goes to its step",
      () => this.walker.focus({ preventScroll: true }),
      icon("tree"),
    );
    this.walker.addEventListener(
      "focus",
      () => this.moveTo(this.path.find((n) => this.drawn.has(n))),
    );
    this.walker.addEventListener("blur", () => this.moveTo(undefined));
    panel.tools.prepend(this.walker);
  }

  isInView(node) {
    return this.drawn.has(node) && super.isInView(node);
  }

  hasChildren(node) {
    return node.children.some((child) => this.read(child, BUD));
  }

  showStep(keys, state) {
    super.showStep(keys, state);
    this.closed.clear(); // so that the step can be seen
    this.chosen = undefined;
    this.draw();
  }

  /** Draw the children of each open node, and touch only what has changed. */
  draw() {
    const path = new Set(this.path);
    const nodes = [this.nodes[0]];
    let isBranched = false;
    for (const node of nodes) {
      const isWanted = path.has(node) || (this.opened.has(node) && this.hasChildren(node));
      node.isOpen = isWanted && !this.closed.has(node);
      isBranched ||= node.isOpen && !path.has(node);
      if (node.isOpen) node.children.forEach((child) => nodes.push(child));
    }
    if (isBranched) spreadOut(nodes);
    else for (const node of nodes) node.x = node.home;
    this.frame(isBranched ? nodes : []);
    const made = new Set(nodes.filter((node) => this.read(node, BUD)));
    for (const node of this.drawn) {
      if (made.has(node)) continue;
      node.group.remove();
      node.edge.remove();
      node.group =
        node.edge =
        node.look =
        node.place =
          undefined;
    }
    this.drawn = made;
    for (const node of made) this.drawNode(node);
    for (const node of made) {
      const isOnTop = ON_TOP.includes(this.read(node, BUD)) && node.parent?.children.length > 1;
      if (isOnTop && path.has(node) && this.edges.lastChild !== node.edge && this.hasNewEdges) {
        this.edges.append(node.edge);
      }
    }
    this.hasNewEdges = false;
    this.drawBands(nodes.findLast((node) => made.has(node))?.level ?? -1);
    if (this.cursor) this.ringRound(made.has(this.cursor) ? this.cursor : this.path[0]);
  }

  drawNode(node) {
    if (!node.group) {
      node.group = svgElement("g");
      node.group.innerHTML = node.pieces.slice(1).map((i) => this.data.pieces[i]).join("");
      node.edge = svgElement("path", { class: "stem link", "data-k": 0 });
      node.shapes = [...node.group.children, node.edge].map((shape) => {
        const [part, says] = [Number(shape.dataset.k), shape.dataset.t];
        shape.dataset.k = node.keys[BUD];
        shape.classList.add("link");
        shape.dataset.s = "on";
        return { shape, part, says };
      }).filter(({ shape }) => !shape.matches(BOARD_PARTS));
      this.front.append(node.group);
      if (node.parent) this.edges.prepend(node.edge);
    }
    const values = [BUD, NOTE, WINDOW, STAR].map((part) => this.read(node, part));
    values[FOLD] = !node.isOpen && this.hasChildren(node) ? "folded" : "";
    if (node.look !== (node.look = values.join("\n"))) {
      for (const { shape, part, says } of node.shapes) {
        if (shape.dataset.s !== values[part]) shape.dataset.s = values[part];
        if (says && shape.textContent !== values[says]) shape.textContent = values[says];
      }
      this.hasNewEdges ||= ON_TOP.includes(values[BUD]);
    }
    if (node.place === (node.place = `${node.x} ${node.parent?.x}`)) return;
    node.group.setAttribute("transform", `translate(${node.x} ${node.y})`);
    if (!node.parent) return;
    const { x, y, height } = node.parent;
    node.edge.setAttribute(
      "d",
      `M${x} ${y + height}V${node.y - this.data.drop}H${node.x}V${node.y}`,
    );
  }

  /** Make the picture wide enough for these nodes. */
  frame(nodes) {
    const camera = this.panel.camera;
    let [left, , width] = this.data.box;
    let right = left + width;
    for (const { x, span } of nodes) {
      left = Math.min(left, x - span / 2 - this.data.margin - TREE_MARGIN);
      right = Math.max(right, x + span / 2 + TREE_MARGIN);
    }
    Object.assign(camera, { left, width: right - left });
  }

  drawBands(deepest) {
    const { left, width } = this.panel.camera;
    if (this.banded === (this.banded = `${left} ${width} ${deepest}`)) return;
    this.bands.replaceChildren(
      ...this.data.bands.slice(0, deepest + 1).flatMap(([[side, text], top, height]) => {
        const d = `M${left + 2} ${top}h${width - 4}v${height}h${4 - width}z`;
        const place = { x: left + 2 + this.data.margin / 2, y: top + height / 2 };
        return [
          svgElement("path", { class: `band-${side}`, d }),
          svgElement("text", { class: side, ...place }, text),
        ];
      }),
    );
  }

  /** Return the markup of a ring round a node, if it is in view. */
  halo(node) {
    if (!this.drawn.has(node)) return "";
    const ring = this.data.pieces[node.pieces[0]].replace(/ data-.="\d*"| grows/g, "");
    return `<g><g transform="translate(${node.x} ${node.y})">${ring}</g></g>`;
  }

  /** Open or close a node's subtree, and return whether it has one. */
  toggle(node) {
    if (!node || !this.hasChildren(node)) return false;
    const [to, from] = node.isOpen ? [this.closed, this.opened] : [this.opened, this.closed];
    to.add(node);
    from.delete(node);
    const camera = this.panel.camera;
    const before = node.x;
    this.draw();
    camera.centre = { ...camera.centre, x: camera.centre.x + node.x - before };
    this.chosen = node;
    this.panel.light(this.lit, this.state);
    camera.follow();
    const row = node.isOpen ? node.children : [];
    const [left, right] = [row[0] ?? node, row.at(-1) ?? node];
    camera.reveal([left.x - left.span, node.y, right.x + right.span, left.y + left.height + 20]);
    camera.reveal([node.x - node.span, node.y - 20, node.x + node.span, node.y + node.height]);
    return true;
  }

  /** Take a click on a node that has a subtree. One on an edge, or with Shift, goes to a step. */
  clicked({ target, shiftKey }) {
    return !shiftKey && !target.matches(".stem, text") && this.toggle(this.nodeOf(target));
  }

  ringRound(node) {
    this.cursor = node;
    this.ring.innerHTML = this.halo(node);
  }

  moveTo(node) {
    this.ringRound(node);
    if (!node) return;
    const { x, y, span, height } = node;
    this.panel.camera.reveal([x - span, y - 20, x + span, y + height + 20]);
    const fold = this.hasChildren(node) ? node.isOpen ? ", open" : ", closed" : "";
    this.onWalk?.(`${this.words(node, true)}, level ${node.level}${fold}`);
  }

  /** Handle a key while the walking button has the focus, and return whether it meant something. */
  press(key) {
    const node = this.cursor;
    if (!node) return false;
    const row = [...this.drawn].filter(({ level }) => level === node.level);
    if (key === "ArrowDown" && !node.isOpen) this.toggle(node);
    const to = {
      ArrowLeft: row[row.indexOf(node) - 1],
      ArrowRight: row[row.indexOf(node) + 1],
      ArrowUp: node.parent,
      ArrowDown: node.children.find((child) => this.drawn.has(child)),
    };
    if (key === " ") this.toggle(node);
    else if (key === "Enter") this.onChoose?.(node.keys[BUD]);
    else if (!(key in to)) return false;
    this.moveTo(to[key] ?? this.cursor);
    return true;
  }
}

/**
 * Place the nodes, which are given level by level, with each parent over its children and with
 * subtrees as close as they fit. A contour is a subtree's left and right edge at each level.
 */
function spreadOut(nodes) {
  const contours = new Map();
  for (const node of nodes.toReversed()) {
    const joint = [];
    const children = node.isOpen ? node.children : [];
    let shift = 0;
    for (const child of children) {
      const contour = contours.get(child);
      contours.delete(child);
      const needs = contour.slice(0, joint.length).map(([left], level) => joint[level][1] - left);
      child.offset = shift = joint.length ? Math.max(...needs) : 0;
      contour.forEach(([left, right], level) => {
        joint[level] = [joint[level]?.[0] ?? left + shift, right + shift];
      });
    }
    for (const child of children) child.offset -= shift / 2;
    const below = joint.map((edges) => edges.map((edge) => edge - shift / 2));
    contours.set(node, [[-node.span / 2, node.span / 2], ...below]);
  }
  for (const node of nodes) node.x = node.parent ? node.parent.x + node.offset : 0;
}
