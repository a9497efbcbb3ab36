// Editing a picture: each click or drag goes to Python, in the picture's own coordinates.

/** Dragging a space is left to the camera. Dragging a node pulls a ghost of it along. */
export function listenForDrawing(svg, send) {
  let press = null;
  const inPicture = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  const release = () => {
    press?.ghost?.remove();
    press = null;
  };
  svg.classList.add("editable");
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || svg.closest(".asking")) return;
    const node = event.target.closest(".node, .diamond");
    press = {
      from: inPicture(event),
      x: event.clientX,
      y: event.clientY,
      ghost: node?.cloneNode(),
    };
    if (!node) return;
    event.stopImmediatePropagation();
    svg.setPointerCapture(event.pointerId);
    press.ghost.classList.add("ghost");
  }, true);
  svg.addEventListener("pointermove", (event) => {
    if (!press?.ghost) return;
    const [x, y] = inPicture(event);
    press.ghost.setAttribute("transform", `translate(${x - press.from[0]} ${y - press.from[1]})`);
    svg.append(press.ghost);
  });
  svg.addEventListener("pointerup", (event) => {
    if (!press) return;
    const hasMoved = Math.hypot(event.clientX - press.x, event.clientY - press.y) > 4;
    if (press.ghost || !hasMoved) {
      send({ from: press.from, to: hasMoved ? inPicture(event) : press.from });
    }
    release();
  });
  svg.addEventListener("pointercancel", release);
}
