// In a heavy picture, leaving out the text and nodes that are far from the view.
// A browser lays all of them out again whenever the view moves.

const REACH = 220; // from a shape's first point to any other part of it, in the picture's units

/** Gives a function to call with the view: its left, top, width and height. */
export function culler(svg) {
  const shapes = [...svg.querySelectorAll("text, path.node")].flatMap((shape) => {
    const start = shape.getAttribute("d")?.match(/-?[\d.]+/g);
    const [x, y, length = 0] = start ?? [shape.getAttribute("x"), shape.getAttribute("y")];
    return length < REACH / 2 ? [{ shape, x: Number(x), y: Number(y), isFar: false }] : [];
  });
  return ([left, top, width, height]) => {
    for (const each of shapes) {
      const isFar = Math.abs(each.x - left - width / 2) > width / 2 + REACH ||
        Math.abs(each.y - top - height / 2) > height / 2 + REACH;
      if (isFar !== each.isFar) each.shape.classList.toggle("far", each.isFar = isFar);
    }
  };
}
