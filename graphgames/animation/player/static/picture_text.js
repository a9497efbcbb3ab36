// Choosing the text that shares a slide with a picture, before any slide is measured.

/**
 * Return the blocks, with a mark on the text that goes with each picture. There are three cases.
 *
 * - A still that is followed by working stays above that text. The still and each block of the
 *   text get its source as their `picture`.
 * - If the slides are `withText`, any other picture takes the next paragraph as its `note`.
 * - Such a picture is then shown again above a question that has a short answer. Those blocks get
 *   the `picture` too, but they `mayLeave` it if they do not fit.
 */
export function withPictureText(blocks, withText) {
  const [marked, rest] = [[], [...blocks]];
  while (rest.length) {
    const block = rest.shift();
    const picture = block.source;
    const take = (count, mayLeave) =>
      rest.splice(0, count).map((text) => ({ ...text, picture, mayLeave }));
    if (block.kind !== "live") marked.push(block);
    else if (isStill(picture) && hasWorking(rest)) {
      marked.push({ ...block, picture }, ...take(countUntil(rest, endsTheWorking), false));
    } else {
      const isRemark = rest[0]?.kind === "paragraph" && rest[1]?.kind !== "summary";
      marked.push({ ...block, note: withText && isRemark ? rest.shift() : null });
      if (isShortQuestion(rest)) marked.push(...take(3, true));
    }
  }
  return marked;
}

/** Return whether a live element is a picture with no steps and no controls. */
function isStill(live) {
  return live.matches("[data-gg-still]:not(.gg-twin *)");
}

/** Return whether a block is prose, part of a folded answer, or a trace table. */
function goesUnderPicture({ kind, element, fold }) {
  return ["paragraph", "text", "summary"].includes(kind) || fold || element?.matches(".gg-trace");
}

/** Return whether the first blocks have numbered steps or a table, which need the picture. */
function hasWorking(blocks) {
  const text = blocks.slice(0, countUntil(blocks, (block) => !goesUnderPicture(block)));
  return text.some(({ element, fold }) => !fold && element.matches("ol, table"));
}

/** Return whether a block is not text, or is the paragraph that leads to code or to a picture. */
function endsTheWorking(block, i, blocks) {
  const leadsOn = block.kind === "paragraph" && ["code", "live"].includes(blocks[i + 1]?.kind);
  return leadsOn || !goesUnderPicture(block);
}

/** Return whether the first blocks are a question, and a single fold that holds one paragraph. */
function isShortQuestion([asked, summary, answer, next]) {
  const isShortAnswer = answer?.kind === "text" && !next?.fold && next?.kind !== "summary";
  return asked?.kind === "paragraph" && summary?.kind === "summary" && isShortAnswer;
}

function countUntil(blocks, test) {
  const index = blocks.findIndex(test);
  return index < 0 ? blocks.length : index;
}
