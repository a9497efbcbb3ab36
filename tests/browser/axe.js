// What axe-core finds of its two worst grades, as a list of sentences. axe must have been loaded.
// Its test of contrast is slow, so that gets one element of each look.
(async ({ within, onlyContrast }) => {
  const under = (root) =>
    [...root.querySelectorAll("*")].flatMap((e) => [e, ...e.shadowRoot ? under(e.shadowRoot) : []]);
  const backdrop = (element) => {
    if (!element) return "";
    const { backgroundColor, opacity } = getComputedStyle(element);
    const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1";
    const behind = backdrop(element.parentElement ?? element.getRootNode().host);
    return isClear ? behind : [backgroundColor, opacity, behind].join();
  };
  const hasText = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  const looks = new Map();
  for (const element of [...document.querySelectorAll(within)].flatMap(under)) {
    if (!hasText(element) || !element.checkVisibility()) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const look = [
      element.tagName,
      element.disabled,
      color,
      fontSize,
      fontWeight,
      backdrop(element),
    ];
    if (!looks.has(look.join())) looks.set(look.join(), element);
  }

  const run = async (context, options) =>
    (await axe.run(context, { resultTypes: ["violations"], ...options })).violations;
  const found = await run([...looks.values()], { runOnly: ["color-contrast"] });
  if (!onlyContrast) {
    found.push(...await run(within, { rules: { "color-contrast": { enabled: false } } }));
  }
  return found.filter((rule) => ["serious", "critical"].includes(rule.impact))
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 140)}`));
});
