// The entry for plain HTML.
import { Player } from "./player.js";
import { remember } from "./storage.js";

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

/** Play in place of each still with this id. VS Code runs a script far from where it stands. */
export function replaceStill(id, packed, fill) {
  for (const host of document.querySelectorAll(`[data-gg-id="${id}"]`)) {
    delete host.dataset.ggId; // the same picture may come again, with a script of its own
    const twin = host.closest("[data-gg-record]");
    if (twin) remember(twin.dataset.ggKey, twin.dataset.ggRecord);
    playOnceSeen(host, packed, fill);
  }
}

/** A live widget's twin is never on view. */
function playOnceSeen(host, packed, fill) {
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
