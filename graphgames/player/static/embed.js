// The entry for plain HTML.
import { Player } from "./player.js";

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return await new Response(stream).json();
}

/** A page opens at its #step=12, and keeps that up to date, so that the address can be copied. */
function followAddress(player) {
  const open = () => {
    const step = /[#&]step=(\d+)/.exec(location.hash)?.[1];
    if (step === undefined) return;
    player.quiz.passOver(Number(step));
    player.seek(Number(step));
  };
  open();
  globalThis.addEventListener("hashchange", open);
  if (globalThis.self !== globalThis.top) return;
  let waiting;
  player.onStep = (step) => {
    clearTimeout(waiting);
    waiting = setTimeout(() => history.replaceState(null, "", `#step=${step}`), 400);
  };
}

/** Play in place of the still, once it is on view: a live widget's twin never is. */
export function replaceStill(host, packed, fill) {
  const sizes = new ResizeObserver(async () => {
    if (!host.clientWidth) return;
    sizes.disconnect();
    const data = await unpack(packed);
    if (host.shadowRoot) return;
    const player = new Player(host, PLAYER_CSS, fill ? "fill" : "snug");
    player.load(data);
    host.replaceChildren();
    if (fill) followAddress(player);
    if (fill && globalThis.self === globalThis.top) player.root.focus();
  });
  sizes.observe(host);
}
