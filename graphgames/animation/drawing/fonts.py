"""The fonts for PDF, PNG and GIF: those that a browser would use, if this machine has them."""

import warnings
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

_LIKE_ARIAL = ("Arial", "Liberation Sans", "Helvetica", "Arimo")
_BUNDLED, _BUNDLED_SHRINK = "DejaVu Sans", 0.88  # it is wider than the layouts allow for


def font(text: str, size: float, bold: bool, italic: bool) -> FontProperties:
    """Return the font that a browser would use for this text, if this machine has it.

    A fallback family is added for each character that the usual ones lack.
    """
    families = _usual_families()
    size *= _BUNDLED_SHRINK if families[0] == _BUNDLED else 1
    more = fallback_families(text)
    if "" in more:
        warnings.warn(
            f'No font on this machine has every character of "{text}", so boxes stand for some. '
            "Install a font that has them, such as Noto Sans, or save as .svg.",
            stacklevel=2,
        )
    return FontProperties(
        family=[*families, *filter(None, more)],
        size=size,
        weight="bold" if bold else "normal",
        style="italic" if italic else "normal",
    )


def fallback_families(text: str) -> list[str]:
    """Return the extra families that the text needs. One is "" if no font has some character."""
    needed = dict.fromkeys(_family_with(c) for c in text if not c.isascii())
    return [name for name in needed if name not in _usual_families()]


@cache
def _usual_families() -> list[str]:
    present = fontManager.get_font_names()
    return [*[name for name in _LIKE_ARIAL if name in present][:1], _BUNDLED]


@cache
def _family_with(character: str) -> str:
    """Return the name of a family that has this character, or "" if there is none."""
    names = sorted(fontManager.get_font_names(), key=lambda name: ("Sans" not in name, name))
    for name in [*_usual_families(), *names]:
        if name.startswith("Last Resort"):
            continue
        try:
            if get_font(findfont(FontProperties(family=[name]))).get_char_index(ord(character)):
                return name
        except (OSError, RuntimeError):  # removed since matplotlib listed it, or only a bitmap
            continue
    return ""
