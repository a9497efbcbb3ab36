"""The theme as style sheets, for the player and for SVG files."""

from collections.abc import Callable, Collection, Iterator, Mapping

from graphgames.animation.drawing.theme import COLOURS, FONT, LOOKS, MONO, Look

Paint = Callable[[str], str]  # writes a colour, given its name
Used = Collection[tuple[str, str]] | None  # kinds of shape, each with a state


def css(paint: Paint, used: Used = None, looks: Mapping[str, Look] = LOOKS) -> str:
    """Return the looks as a style sheet. `paint` writes each colour, and `used` picks the looks."""
    wanted = _rules(used, looks)
    rules = (
        f"{rule}{{{_colour_properties(look, paint)};{_other_properties(look)}}}"
        for rule, look in wanted
    )
    return "".join(rules) + (
        "svg path{stroke-linecap:round;stroke-linejoin:round}"
        f"svg text{{font-family:{FONT};paint-order:stroke;stroke-linejoin:round;white-space:pre}}"
        "svg .head.head.head{fill:currentColor;stroke-dasharray:none;stroke-width:1}"
        'svg .grows[data-s=""]{display:none}'
    )


def variables() -> str:
    """Return the colours and fonts as CSS variables, which follow the page's theme."""
    colours = "".join(f"--{name}:light-dark({a},{b});" for name, (a, b) in COLOURS.items())
    return f"{colours}--font:{FONT};--mono:{MONO}"


def player_css() -> str:
    """Return the player's style sheet, which lets it enlarge the type of a shrunken picture."""
    grown = (
        f".view {rule}{{font-size:max({look.size}px,var(--least,0px))}}"
        for rule, look in _rules(None)
        if look.size
    )
    return f":host{{{variables()}}}" + css(lambda name: f"var(--{name})") + "".join(grown)


def recolouring_css(paint: Paint, used: Used) -> str:
    """Return the rules that change the colours of a sheet from `css` to another theme's."""
    return "".join(f"{rule}{{{_colour_properties(look, paint)}}}" for rule, look in _rules(used))


def _rules(used: Used, looks: Mapping[str, Look] = LOOKS) -> Iterator[tuple[str, Look]]:
    kinds = {kind for kind, _ in used or ()}
    for name, look in looks.items():
        kind, _, state = name.partition(" ")
        if used is None or ((kind, state) in used if state else kind in kinds):
            yield f'svg .{kind}[data-s="{state}"]' if state else f"svg .{kind}", look


def _colour_properties(look: Look, paint: Paint) -> str:
    fill, stroke = (paint(colour) if colour else "none" for colour in (look.fill, look.stroke))
    colours = f"fill:{fill};stroke:{stroke}"
    return f"{colours};color:{stroke}" if look.stroke and not look.size else colours


def _other_properties(look: Look) -> str:
    text = f"stroke-width:{look.width}"
    if look.size:
        style = f"font-style:{'italic' if look.italic else 'normal'}"
        weight = f"font-weight:{700 if look.bold else 400}"
        return f"{text};font-size:{look.size}px;{style};{weight};text-anchor:{look.anchor}"
    text += f";stroke-dasharray:{look.dash or 'none'}"
    return f"{text};stroke-opacity:{look.opacity};fill-opacity:{look.opacity}"
