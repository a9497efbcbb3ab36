// Sharing the room between a timeline's pictures and its code, by what each needs to be read.
import { clamp } from "./dom.js";

// The smallest sizes of type, in pixels. On a slide they grow with the screen.
const PHONE = { label: 9, code: 13, caption: 16 };
const PAGE = { label: 13, code: 13, caption: 17 };
const WIDE_PAGE = { label: 15, code: 15, caption: 22 };
const SLIDE = { label: 18, code: 20, caption: 24 };
const SLIDE_SCREEN = { width: 1024, height: 740 };
const PHONE_WIDTH = 520;

const LETTER_WIDTH = 0.61; // the width of a letter of code, for each pixel of its size
const LINE_HEIGHT = 1.3;
const MIN_LINES = 3;
const MAX_LINES = 10;
const MIN_CODE_LETTERS = 36; // letters
const HOPELESS_FIT = 0.45; // a picture that fits worse needs panning, however the room is shared

/** Return the smallest sizes of labels, code and captions for this screen. */
export function typeSizes(root, isPresenting, chosenFactor) {
  let [sizes, factor] = [PAGE, chosenFactor];
  if (root.clientWidth < PHONE_WIDTH) sizes = PHONE;
  else if (isPresenting) {
    sizes = SLIDE;
    factor *= Math.max(
      0.75,
      Math.min(innerWidth / SLIDE_SCREEN.width, innerHeight / SLIDE_SCREEN.height),
    );
  } else if (root.matches(".fill") && root.clientWidth >= 1300 && innerHeight >= 700) {
    sizes = WIDE_PAGE;
  }
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, size * factor]));
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * Divide some room between panels. If there is enough, each gets what it needs, and the rest goes
 * to those that want more. If not, the biggest go short.
 */
function shareOut(room, needs, wants) {
  if (sum(needs) <= room) {
    const more = wants.map((want, i) => Math.max(want - needs[i], 1));
    const part = Math.min(1, (room - sum(needs)) / sum(more));
    const rest = (room - sum(needs) - part * sum(more)) / needs.length;
    return needs.map((need, i) => need + part * more[i] + rest);
  }
  let [left, waiting] = [room, needs.length];
  const given = [];
  for (const i of [...needs.keys()].sort((a, b) => needs[a] - needs[b])) {
    const fair = left / waiting--;
    given[i] = waiting && needs[i] <= 1.25 * fair ? needs[i] : fair;
    left -= given[i];
  }
  return given;
}

/**
 * Return the arrangements of the panels: side by side, and one over another. An arrangement's `fit`
 * is 1 if all its panels are just large enough to read.
 */
function arrangements(panels, width, height) {
  const needs = panels.map((panel) => panel.needs());
  const across = shareOut(
    width,
    needs.map((n) => Math.max(n.width + n.edge, n.title)),
    needs.map((n) => n.width * Math.min(2, (height - n.top) / n.height) + n.edge),
  );
  const down = shareOut(
    height,
    needs.map((n) => n.height + n.top),
    needs.map((n) => n.height * Math.min(2, (width - n.edge) / n.width) + n.top),
  );
  const arrangement = (direction, shares, roomOf) => {
    const ratios = needs.map((n, i) => {
      const [w, h] = roomOf(shares[i]);
      return [(w - n.edge) / n.width, (h - n.top) / n.height];
    });
    const fits = ratios.map((pair) => Math.min(...pair));
    const seen = sum(ratios.map(([w, h]) => clamp(w, 0, 1) * clamp(h, 0, 1))) / needs.length;
    const tallest = Math.max(...needs.map((n, i) => n.height * Math.min(fits[i], 1.4) + n.top));
    const spare = direction === "row" ? height - tallest : 0;
    const whole = fits.filter((fit) => fit >= 1).length;
    return { direction, shares, spare, seen, whole, fit: Math.min(...fits) };
  };
  const row = arrangement("row", across, (w) => [w, height]);
  return panels.length > 1 ? [row, arrangement("column", down, (h) => [width, h])] : [row];
}

/**
 * Return the first arrangement in which every picture is whole, or else the one that shows most.
 */
export function arrange({ panels, width, height, type, code }) {
  const under = (lines) => Math.ceil(lines * LINE_HEIGHT * type.code) + 7;
  const beside = (letters) =>
    Math.min(Math.ceil(letters * LETTER_WIDTH * type.code) + 24, 0.5 * width);
  if (panels[0].data.isEditable) { // whatever else an edit changes, its nodes must stay put
    const part = clamp((panels[0].needs().width + 10) / width, 0.42, 0.6);
    const shares = panels.map((_, i) =>
      i ? (1 - part) * width / (panels.length - 1) : part * width
    );
    return { place: "under", size: under(MIN_LINES), direction: "row", shares };
  }
  const places = code ? [] : [{ place: "beside", size: 0 }];
  if (code?.mayBeBeside && MIN_CODE_LETTERS * LETTER_WIDTH * type.code <= 0.46 * width) {
    const letters = [code.letters, Math.min(code.letters, MIN_CODE_LETTERS)];
    places.push(...letters.map((number) => ({ place: "beside", size: beside(number) })));
  }
  if (code) places.push({ place: "under", size: under(MIN_LINES) });
  const options = places.flatMap(({ place, size }) => {
    const room = place === "under" ? [width, height - size] : [width - size, height];
    return arrangements(panels, ...room).map((arrangement) => ({ ...arrangement, place, size }));
  });
  const merit = (option) =>
    option.seen + 0.1 * option.whole + (option.direction === "row" ? 0.03 : 0);
  let best = options.find((option) => option.fit >= 1.1 && option.direction === "row") ??
    options.find((option) => option.fit >= 1) ?? options.toSorted((a, b) => merit(b) - merit(a))[0];
  if (best.fit < HOPELESS_FIT && !best.whole) {
    best = options.findLast((option) =>
      option.place === options[0].place && option.direction === "row"
    );
  }
  if (best.place === "under") {
    const more = Math.floor(best.spare / (LINE_HEIGHT * type.code));
    best.size = under(clamp(MIN_LINES + more, MIN_LINES, MAX_LINES));
  }
  return best;
}
