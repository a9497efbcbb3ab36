// Dividing a notebook's blocks into slides: at each heading and picture, and then by what fits.
import { el } from "./dom.js";
import { withPictureText } from "./picture_text.js";
import { countWords, sentences } from "./statements.js";

const MAX_WORDS = 80; // of key statements on one slide
const MAX_SCRAP_WORDS = 25; // in a paragraph that is too short to have a slide to itself
const MAX_NOTE_SHARE = 0.3; // of the slide's height, for a paragraph under a picture
const ENLARGEMENTS = [1.3, 1.15]; // for a slide with little on it
const MAX_FILL = 0.75; // of an enlarged slide's height
const MIN_ROWS = 3; // on either side of a cut in a listing, a list or a table

/**
 * Return the slides for these blocks. Each is built in `area`, so that it can be measured.
 *
 * A slide has its `element`, its `blocks`, the `heading` that it comes under, and its `folds`. It
 * may have a `live` element, which covers all of it but the `noteHeight` at its foot. One that
 * continues a long answer has that `fold`.
 */
export function makeSlides(blocks, area, withText) {
  const slides = [];
  const waiting = withPictureText(blocks, withText).reverse();
  let heading = null;
  let slide = null; // the one that is being filled
  let question = null; // the paragraph that led to the latest picture

  function begin({ source, fold, picture }) {
    const body = el("div", { class: "gg-body" });
    const element = el("section", { class: "gg-slide" }, body);
    const answer = fold?.querySelector("summary")?.textContent; // which this slide continues
    const title = wordsOf(heading) ?? [];
    if (answer) title.push(title.length ? ` · ${answer}` : answer);
    if (title.length && !picture) element.prepend(el("h2", {}, ...title));
    slide = { source, fold, picture, heading, element, body, blocks: [], folds: new Map() };
    if (picture) {
      Object.assign(slide, { live: picture, isUnderPicture: true });
      element.classList.add("gg-under-picture");
    }
    slides.push(slide);
    area.replaceChildren(element);
  }

  function addPicture(block) {
    let { note } = block;
    question = slide?.blocks.find(({ kind }) => kind === "paragraph");
    const isScrap = !withText && slide?.source !== heading?.source && slide?.blocks.length === 1 &&
      question && isShort(question);
    if (isScrap) { // it goes under the picture instead
      slides.pop();
      if (block.picture) waiting.push({ ...question, picture: block.picture });
      else note = question;
    }
    begin(block);
    if (block.picture) return;
    slide.live = block.source;
    slide.element.className = "gg-note";
    slide.element.replaceChildren();
    if (note) {
      slide.blocks.push(note);
      slide.element.append(note.element);
      const isLow = () => slide.element.offsetHeight <= MAX_NOTE_SHARE * area.clientHeight;
      shrinkUntil(isLow, note.element);
    }
    slide.noteHeight = slide.element.offsetHeight;
    slide = null;
  }

  /** Keep a block for the next slide. */
  function putBack(block) {
    waiting.push(block.mayLeave ? { ...block, picture: undefined } : block);
  }

  function add(block) {
    if (!slide || needsNewSlide(block, slide, withText)) begin(block);
    if (block.kind === "summary" && question) { // so that the answer is not alone on its slide
      const element = question.element.cloneNode(true);
      const copy = { ...question, element, picture: block.picture, staysWithNext: true };
      question = null;
      add(copy);
      if (!slide) begin(block);
    }
    question = null;
    const { body, blocks, folds } = slide;
    const fits = () => body.scrollHeight <= body.clientHeight;
    (folds.get(block.fold) ?? body).append(block.element);
    shrinkUntil(() => body.scrollWidth <= body.clientWidth, block.element);
    blocks.push(block);
    if (block.kind === "summary") folds.set(block.source, block.element);
    const isList = !withText && !block.fold && !block.picture && block.element.matches("ul, ol");
    const isRight = () => fits() && !(isList && isWordy(shownRows(block.element)));
    if (isRight()) return;
    if (blocks.length === 2 && blocks[0].isFiller) { // the heading is no longer alone
      blocks.shift().element.remove();
      if (isRight()) return;
    }
    const { top, height } = block.element.getBoundingClientRect();
    const room = body.getBoundingClientRect().bottom - top;
    // What has to be cut anyway begins here. A listing moves on, to keep its first function whole.
    const mustBeCut = block.kind !== "code" && height > body.clientHeight &&
      room > body.clientHeight / 2;
    let staying = mustBeCut ? 0 : blocks.slice(0, -1).findLastIndex((b) => !b.staysWithNext) + 1;
    if (staying > 1 && takesItsCode(block, blocks[staying - 1], body)) staying--;
    for (const moved of staying ? blocks.splice(staying).reverse() : []) {
      moved.element.remove();
      folds.delete(moved.source);
      putBack(moved);
    }
    if (!staying) block.element.classList.add("gg-tight");
    const rest = !staying && !isRight() && cutToFit(block.element, isRight);
    if (rest) {
      block.isCut = true;
      putBack({ ...block, element: rest });
    }
    shrinkUntil(fits, blocks.at(-1).element);
    slide = null;
  }

  while (waiting.length) {
    const block = waiting.pop();
    if (slide?.picture && block.picture !== slide.picture) slide = null;
    if (block.kind === "heading") {
      [heading, question] = [block, null];
      begin(block);
      slide.element.classList.toggle("gg-title", block.source.matches("h1"));
    } else if (block.kind === "break") slide = null;
    else if (block.kind === "live") addPicture(block);
    else add(block);
  }
  for (const { element, body, blocks, live, isUnderPicture } of slides) {
    area.replaceChildren(element);
    if (isUnderPicture) element.style.height = "auto";
    if (!live && blocks.length && !blocks.some((block) => block.isCut)) enlarge(body);
  }
  return slides;
}

/** Return a copy of what a heading says, or null if there is no heading. */
export function wordsOf(heading) {
  return heading && [...heading.element.cloneNode(true).childNodes];
}

/** Give a slide larger type if it has room to spare, and if no line of code would then wrap. */
function enlarge(body) {
  const height = (element) => element.getBoundingClientRect().height;
  const listings = [...body.querySelectorAll(".gg-lines")];
  const heights = listings.map(height);
  for (const zoom of ENLARGEMENTS) {
    body.style.zoom = zoom;
    const { top } = body.getBoundingClientRect();
    const isRoomy = body.lastChild.getBoundingClientRect().bottom - top <= MAX_FILL * height(body);
    const wraps = listings.some((listing, i) => height(listing) > zoom * heights[i] + 8);
    if (isRoomy && !wraps && body.scrollWidth <= body.clientWidth) return;
  }
  body.style.zoom = "";
}

/** Return whether a block begins a new thought, or would make the slide a wall of text. */
function needsNewSlide(block, { blocks, fold, isUnderPicture }, withText) {
  const before = blocks.at(-1);
  if (!before || before.staysWithNext || block.fold) return false;
  if (fold) return true; // that slide is passed over unless its fold has been opened
  if (block.kind !== "paragraph" && block.kind !== "text") return false;
  if (before.fold || before.kind === "code" || before.kind === "output") return true;
  if (withText || isUnderPicture) return false;
  const elements = [...blocks, block].map(({ element }) => element);
  return isWordy(elements, isShort(block) ? MAX_WORDS + MAX_SCRAP_WORDS : MAX_WORDS);
}

function isWordy(elements, most = MAX_WORDS) {
  return countWords(elements.map((element) => element.textContent).join(" ")) > most;
}

function isShort({ element }) {
  return !isWordy([element], MAX_SCRAP_WORDS);
}

function shownRows(list) {
  return [...list.children].filter((row) => row.style.display !== "none");
}

/** Return whether an output that moves to a new slide has room there for the code that gave it. */
function takesItsCode(output, before, body) {
  const height = 1.1 * (output.element.offsetHeight + before.element.offsetHeight);
  return output.kind === "output" && before.kind === "code" && height < body.clientHeight;
}

/** Make an element smaller until a test passes. This is the last resort, as for a wide table. */
function shrinkUntil(test, element) {
  for (let zoom = Number(element.style.zoom || 1); !test() && zoom > 0.1;) {
    element.style.zoom = zoom *= 0.92;
  }
}

/** Return the rows of a table, the items of a list, the lines of a listing, or the like. */
function rowsOf(element) {
  const parts = [...element.children].filter((part) => !part.matches("style"));
  if (element.matches("table")) return [...element.tBodies].flatMap((body) => [...body.rows]);
  if (parts.length === 1) return rowsOf(parts[0]);
  const hasWords = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  return hasWords || element.matches("svg, math, mjx-container, mjx-math") ? [] : parts;
}

/** Remove an element's last rows so that it fits, and return a copy that has only those rows. */
function cutToFit(element, fits) {
  if (element.matches("p") && !element.querySelector(".gg-sentence")) {
    element.replaceChildren(...sentences(element).map((nodes) => el("span", {}, ...nodes)));
  }
  const rows = rowsOf(element);
  if (rows.length < 2) return null;
  const rest = element.cloneNode(true);
  const keep = (count) => rows.forEach((row, i) => row.style.display = i < count ? "" : "none");
  let [most, tooMany] = [1, rows.length];
  while (tooMany - most > 1) {
    const middle = Math.floor((most + tooMany) / 2);
    keep(middle);
    if (fits()) most = middle;
    else tooMany = middle;
  }
  const cut = bestCut(rows, most);
  keep(cut);
  for (const row of rows.slice(cut)) row.remove();
  const copies = rowsOf(rest);
  if (copies[0].parentElement.matches("ol")) copies[0].parentElement.start += cut;
  for (const row of copies.slice(0, cut)) row.remove();
  return rest;
}

/** Return how many rows to keep. Code is cut where it is least indented, as between functions. */
function bestCut(rows, most) {
  const last = Math.min(most, Math.max(MIN_ROWS, rows.length - MIN_ROWS));
  const depth = ({ textContent, style }) =>
    textContent.trim() ? parseInt(style.getPropertyValue("--indent") || 0) : Infinity;
  const cost = (cut) => depth(rows[cut]) - (rows[cut - 1].textContent.trim() ? 0 : 2);
  let best = last;
  for (let cut = last - 1; cut >= Math.max(MIN_ROWS, last / 3); cut--) {
    if (cost(cut) < cost(best)) best = cut;
  }
  return best;
}
