// The entry for plain HTML. PLAYER_CSS is defined by html.py, which joins these modules.
import { Player } from "./player.js";

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return await new Response(stream).json();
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
    if (fill && globalThis.self === globalThis.top) player.root.focus();
  });
  sizes.observe(host);
}
