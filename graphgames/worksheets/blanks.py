"""A problem as a quiz has it: answers that are typed, and a picture in pixels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphgames.drawing.poster import figure
from graphgames.player import export
from graphgames.worksheets.problem import Problem, commas

HOW_TO_TYPE = (
    "Put commas between the items of a list or a path, and write an edge as X-Y. Where no order is "
    "asked for, go by the alphabet. Type none for an empty list, and - for no value."
)
_ON_A_KEYBOARD = str.maketrans({"–": "-", "−": "-", "→": "-", "∞": "inf", "“": "", "”": ""})
_BEFORE_A_MOVE = re.compile(r"\b(taking|square|column) (?=\d)")


class Image(NamedTuple):
    png: bytes
    width: int
    description: str


def versions_of(papers: dict[str, list[Problem]]) -> Iterator[dict[str, Problem]]:
    """Of each problem, by their letters. One that is the same on every paper comes once."""
    for versions in zip(*papers.values(), strict=True):
        is_fixed = all(problem is versions[0] for problem in versions)
        yield dict(zip(papers, versions[:1] if is_fixed else versions, strict=False))


def image_of(problem: Problem) -> Image | None:
    if problem.given is None:
        return None
    picture = figure(problem.given)
    return Image(export.png(picture), picture.width, picture.description)


def asks_of(problem: Problem) -> dict[str, str]:
    return dict(problem.asks if problem.typed is None else problem.typed)


def rows_as_asks(problem: Problem) -> dict[str, str]:
    return {
        f"{label}, for each of {commas(problem.columns)} in turn": commas(row)
        for label, row in problem.rows.items()
    }


def spellings(answer: str) -> list[str]:
    """Those that count as right, the plainest first.

    >>> spellings("A → B")[:4]
    ['A, B', 'A,B', 'A B', 'AB']
    """
    plain = _BEFORE_A_MOVE.sub("", answer).replace(" → ", ", ").translate(_ON_A_KEYBOARD)
    items = plain.split(", ")
    ways = [plain, ",".join(items)]
    if not re.search(r"[ ({\[]", "".join(items)):
        ways.append(" ".join(items))
        if all(len(item) == 1 and item.isalpha() for item in items):
            ways.append("".join(items))
    ways.append(re.sub(r"[()]", "", plain) if re.fullmatch(r"\([^()]*\)", plain) else plain)
    if plain == "-":
        ways += ["inf", "∞", "none"]
    if "→" in answer:
        ways += [answer.replace("→", "->"), answer.replace(" → ", "->"), answer.replace(" → ", "-")]
    tidy = (" ".join(way.split()) for way in [*ways, answer])
    return [way for way in dict.fromkeys(tidy) if way] or ["none"]
