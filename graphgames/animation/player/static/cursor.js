// Choosing among a picture's actions by keyboard: the arrows move, and Enter or Space acts.
// In a still with no actions, the arrows do what pointing does.

export const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function least(items, cost) {
  return items.reduce((a, b) => (cost(b) < cost(a) ? b : a), items[0]);
}

export class Cursor {
  constructor(player) {
    this.player = player;
    this.at = null; // where it is, once a key has been used
  }

  /** Take a new picture, and stay as near as possible to the same place. */
  load(timeline) {
    this.timeline = timeline;
    const canAct = this.player.send && timeline?.actions.length;
    const pointable = timeline?.panels.at(-1)?.data.parts.filter(([key, kind]) =>
      kind === "node" && key in timeline.hovers
    );
    const targets = canAct
      ? timeline.actions
      : (pointable ?? []).map(([key, , name]) => [key, name]);
    this.spots = targets.map(([key, name, hotkey], i) => {
      const action = canAct ? i : null;
      const shape = [...timeline.element.querySelectorAll(`path[data-k="${key}"]`)].at(-1);
      return { key, name, hotkey, action, shape };
    }).filter(({ shape }) => shape);
    this.spot = null;
    if (this.at && this.spots.length) {
      this.moveTo(least(this.spots, (spot) => Math.hypot(...this.offset(spot))));
    }
  }

  offset({ shape }) {
    const { x, y, width, height } = shape.getBBox();
    return [x + width / 2 - (this.at?.[0] ?? 0), y + height / 2 - (this.at?.[1] ?? 0)];
  }

  moveTo(spot) {
    this.spot?.shape.classList.remove("cursor");
    this.at = null;
    [this.spot, this.at] = [spot, this.offset(spot)];
    spot.shape.classList.add("cursor");
    this.player.announce(spot.name);
    if (spot.action === null) this.timeline.point(spot.key);
  }

  /** Whether the key meant something here. */
  press(key) {
    if (!this.spots?.length) return false;
    const typed = this.spots.find((spot) => spot.hotkey === key);
    const acts = (key === "Enter" || key === " ") && this.spots[0].action !== null;
    if (!typed && !acts && !WAYS[key]) return false;
    if (typed || (acts && this.spot)) this.player.send({ action: (typed ?? this.spot).action });
    else this.moveTo(this.spot ? this.towards(WAYS[key]) : this.spots[0]);
    return true;
  }

  towards([across, down]) {
    const onward = ([x, y]) => x * across + y * down;
    const ahead = this.spots.filter((spot) => onward(this.offset(spot)) > 1);
    const cost = ([x, y]) => onward([x, y]) + 3 * Math.abs(x * down + y * across);
    return least(ahead, (spot) => cost(this.offset(spot))) ?? this.spot;
  }
}
