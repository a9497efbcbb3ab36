"""Telling a worksheet's key from other files, whichever version of the package wrote it."""

import re

SIGN = "graphgames-holds-answers"  # is in every file of ours that students must not see
_IN_A_PDF_TITLE = SIGN.encode("utf-16-be").hex().upper().encode()  # if that is not all ASCII

# Keys that version 0.2.0 saved have no SIGN, but they have one of these.
_IN_A_KEY = re.compile(
    rb"Graphs and games: key(, version [A-Z])?[<})]"
    rb"|</h1>\s*<span>Seed \d+</span>"
    rb"|\\newcommand\{\\ask\}.*\\textbf\{#2\}\\par\}"
    rb"|\\includegraphics.*-answers/[A-Z]\d+\.pdf"
    rb"|% A figure from a graphgames key|A graphgames quiz, which holds its answers"
)


def is_key(content: bytes) -> bool:
    """Return whether a file, or what a cell shows, says that it holds a paper's answers."""
    return SIGN.encode() in content or _IN_A_PDF_TITLE in content or bool(_IN_A_KEY.search(content))
