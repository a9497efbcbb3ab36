// Painting a maze: a drag across its cells goes to Python as one stroke.

/** A single click is left to the panel, and so is a drag of a picture that is zoomed in. */
export function listenForPainting(svg, actions, send) {
  let stroke = null;
  const targetAt = (x, y) =>
    svg.getRootNode().elementsFromPoint(x, y).find((shape) => shape.matches(".target"));
  const release = () => {
    for (const shape of stroke?.shapes ?? []) shape.classList.remove("painted");
    stroke = null;
  };
  svg.addEventListener("pointerdown", ({ button, pointerType, clientX: x, clientY: y }) => {
    const first = button === 0 && pointerType !== "touch" && targetAt(x, y);
    const isZoomed = svg.parentElement.matches(".zoomed");
    stroke = first && !isZoomed ? { shapes: new Set([first]), x, y } : null;
  });
  svg.addEventListener("pointermove", ({ buttons, clientX: x, clientY: y }) => {
    if (!stroke || !buttons) return release();
    const pieces = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 6); // a quick hand skips cells
    for (let i = 1; i <= pieces; i++) {
      const [across, down] = [(x - stroke.x) * i / pieces, (y - stroke.y) * i / pieces];
      const shape = targetAt(stroke.x + across, stroke.y + down);
      if (shape) stroke.shapes.add(shape);
    }
    Object.assign(stroke, { x, y });
    if (stroke.shapes.size > 1) stroke.shapes.forEach((shape) => shape.classList.add("painted"));
  });
  const finish = ({ type }) => {
    if (stroke?.shapes.size > 1) {
      send({ stroke: [...stroke.shapes].map((shape) => actions.get(Number(shape.dataset.k))) });
      const swallow = (click) => click.stopImmediatePropagation();
      if (type === "pointerup") svg.addEventListener("click", swallow, { capture: true });
      setTimeout(() => svg.removeEventListener("click", swallow, { capture: true }));
    }
    release();
  };
  svg.addEventListener("pointerup", finish);
  svg.addEventListener("pointerleave", finish);
}
