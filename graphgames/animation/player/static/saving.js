// The files behind the Save button. They are made in the browser, so they need no kernel.
import { el } from "./dom.js";
import { snapshot } from "./snapshot.js";

const PNG_WIDTH = 1920;

export function download(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function svgFile(player) {
  const markup = new XMLSerializer().serializeToString(snapshot(player.root));
  return new Blob([markup], { type: "image/svg+xml" });
}

export async function pngFile(player) {
  const image = el("img", { src: URL.createObjectURL(svgFile(player)) });
  await image.decode();
  const height = Math.round(PNG_WIDTH * image.naturalHeight / image.naturalWidth);
  const canvas = new OffscreenCanvas(PNG_WIDTH, height);
  canvas.getContext("2d").drawImage(image, 0, 0, PNG_WIDTH, height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** `graphgames` is the function in which html.py wraps these modules, with BLANK_PAGE. */
export async function pageFile({ data }) {
  const zipped = new Blob([JSON.stringify(data)]).stream()
    .pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const page = new DOMParser().parseFromString(BLANK_PAGE, "text/html");
  page.title = `${data.timelines.map((timeline) => timeline.title).join(" and ")} ${page.title}`;
  const script = page.createElement("script");
  script.textContent = `(${graphgames})().replaceStill("page", "${packed}", true);`;
  const host = el(
    "div",
    { class: "gg-player", "data-gg-id": "page" },
    "Turn JavaScript on to see this picture.",
  );
  page.querySelector("main").append(host, script);
  return new Blob(["<!DOCTYPE html>\n", page.documentElement.outerHTML], { type: "text/html" });
}
