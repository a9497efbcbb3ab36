"""One step as a complete SVG file, with its caption and legend."""

import re
from html import escape

from graphgames.drawing import svg, theme
from graphgames.drawing.geometry import text_width
from graphgames.drawing.scene import Key, Meaning, Panel, Scene, Step, joint_legend

WIDTH, MARGIN = 860, 16
TALLEST_PANEL = 400


def poster(scenes: list[Scene], index: int, themed: bool = False) -> str:
    """The scenes, one under another, at a step. If `themed`, it turns dark with its page."""
    page = _Page()
    for scene in scenes:
        at = min(index, len(scene.steps) - 1)
        step, state = scene.steps[at], scene.state(at)
        page.caption(step, f"{scene.title}: " if len(scenes) > 1 else "")
        for place in ("above", "row", "overview"):
            page.panels([panel for panel in scene.panels if panel.place == place], step, state)
        page.readouts(
            [f"{label} {state[key]}" for key, label in scene.readouts.items() if state.get(key)]
        )
    page.legend(joint_legend(scenes))
    body, height = "".join(page.parts), round(page.y + MARGIN / 2)
    kinds = set(re.findall(r'class="([\w-]+)', body))
    style = _style(theme.light, kinds)
    if themed:
        style += f"@media (prefers-color-scheme:dark){{{_style(theme.dark, kinds)}}}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}"><style>{style}</style>'
        f'<rect class="paper" width="{WIDTH}" height="{height}"/>{body}</svg>'
    )


def _style(paint: theme.Paint, kinds: set[str]) -> str:
    return theme.css(paint, kinds) + (
        f".paper{{fill:{paint('paper')}}}.caption{{fill:{paint('ink')};font-size:17px}}"
        f".note{{fill:{paint('muted')};font-size:14px}}"
    )


class _Page:
    """Stacks the parts of a poster from the top down."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y: float = MARGIN / 2

    def caption(self, step: Step, prefix: str) -> None:
        words = [(word, False) for word in (prefix + step.reason).split()]
        words += [(word, True) for word in step.verdict.split()]
        for line in _wrapped([text_width(word + " ", 16.5) for word, _ in words]):
            plain, bold = (
                " ".join(words[i][0] for i in line if words[i][1] == b) for b in (False, True)
            )
            self.y += 23
            strong = f'{" " * bool(plain)}<tspan font-weight="700">{escape(bold)}</tspan>' * bool(
                bold
            )
            self._text("caption", MARGIN, escape(plain) + strong)
        self.y += 8

    def panels(self, panels: list[Panel], step: Step, state: dict[Key, str]) -> None:
        if not panels:
            return
        width = (WIDTH - 2 * MARGIN) / len(panels)
        scales = [min(1.1, width / p.box.width, TALLEST_PANEL / p.box.height) for p in panels]
        height = max(panel.box.height * scale for panel, scale in zip(panels, scales, strict=True))
        self.y += 20
        for i, (panel, scale) in enumerate(zip(panels, scales, strict=True)):
            box, left = panel.box, MARGIN + i * width
            self._text("note", left, escape(panel.title))
            x = left + (width - box.width * scale) / 2 - box.left * scale
            y = self.y + 6 + (height - box.height * scale) / 2 - box.top * scale
            lit = [shape for key in step.lit for shape in panel.spotlight(key)]
            shapes = svg.frozen([*panel.back, *lit, *panel.front], state)
            self.parts.append(
                f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.4f})">{shapes}</g>'
            )
        self.y += height + 10

    def readouts(self, texts: list[str]) -> None:
        self._flow([("", text) for text in texts])

    def legend(self, meanings: list[Meaning]) -> None:
        self._flow([(svg.swatch(meaning), meaning.text) for meaning in meanings])

    def _flow(self, entries: list[tuple[str, str]]) -> None:
        widths = [32 * bool(swatch) + text_width(text, 13) + 16 for swatch, text in entries]
        for line in _wrapped(widths):
            self.y += 24
            x: float = MARGIN
            for i in line:
                swatch, text = entries[i]
                if swatch:
                    place = f"translate({x + 14:.1f} {self.y - 5:.1f}) scale(.39)"
                    self.parts.append(f'<g transform="{place}">{swatch}</g>')
                self._text("note", x + 32 * bool(swatch), escape(text))
                x += widths[i]

    def _text(self, kind: str, x: float, markup: str) -> None:
        self.parts.append(f'<text class="{kind}" x="{x:.1f}" y="{self.y:.1f}">{markup}</text>')


def _wrapped(widths: list[float]) -> list[list[int]]:
    """Which items go on each line."""
    lines: list[list[int]] = []
    used = float("inf")
    for i, width in enumerate(widths):
        if used + width > WIDTH - 2 * MARGIN:
            lines.append([])
            used = 0
        lines[-1].append(i)
        used += width
    return lines
