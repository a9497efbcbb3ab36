"""The figures of the lecture on games."""

import math
import random
from statistics import mean
from typing import Any

from graphgames.animation.drawing.chart import Chart
from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.glyphs import line
from graphgames.animation.drawing.scene import Outline, Panel, Scene, Shape, Step, Text
from graphgames.animation.player.movie import Figure, Still
from graphgames.games.game_tree import GameTree
from graphgames.support.errors import InputError, whole
from graphgames.support.text import count, sentence
from graphgames.topics.minimax import alphabeta

PER_SECOND = 10**9
YEAR = 365.25 * 86_400
_UNITS = {"years": YEAR, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
_SPANS = {"a second": 1, "a year": YEAR, "a million years": 1e6 * YEAR}
_SPANS["the age of the universe"] = 13.8e9 * YEAR
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
ORDERS = ("best", "random", "worst")
MAX_LEAVES = 50_000


def _about(number: float) -> str:
    if 0.01 <= number < 1e7:
        return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"
    digits, power = f"{number:.1e}".split("e")
    return f"{digits} × 10{str(int(power)).translate(_RAISED)}"


def search_time(*, branching: int = 35, depth: int = 10) -> Still:
    """Chart how long it takes to try every line of play, beside other spans of time."""
    leaves = whole(branching, "branching", 1, 400) ** whole(depth, "depth", 1, 100)
    seconds = leaves / PER_SECOND
    unit = next((unit for unit, size in _UNITS.items() if seconds >= 2 * size), "seconds")
    rows = {"this search": leaves, **{span: s * PER_SECOND for span, s in _SPANS.items()}}
    top = max(60, 10 * math.ceil(math.log10(leaves) / 10))
    shapes: list[Shape] = []
    for power in range(0, top + 1, top // 60 * 10):
        x = 560 * power / top
        shapes.append(Outline("small-grid", line(complex(x, -6), complex(x, 176))))
        shapes.append(Text("aside", complex(x, 190), f"10{str(power).translate(_RAISED)}"))
    for i, (label, positions) in enumerate(rows.items()):
        bar = Box(0, i * 36, max(560 * math.log10(positions) / top, 2), i * 36 + 26)
        shapes.append(Outline("bud" if i else "load", bar.outline()))
        shapes.append(Text("left", complex(-10, i * 36 + 13), label))
    reason = (
        f"With {count(branching, 'move')} at each turn, looking {count(depth, 'move')} ahead gives "
        f"{_about(leaves)} positions. At a billion a second, that takes"
    )
    step = Step(reason, f"{_about(seconds / _UNITS[unit])} {unit}.", {})
    title = "Positions, at a billion a second (a logarithmic scale)"
    panel = Panel(title, Box(-210, -14, 590, 204), shapes, [])
    panel.about = " ".join(f"{sentence(label)}: {_about(n)}." for label, n in rows.items())
    return Still([Scene("search_time", [panel], [step])])


def ordered_tree(
    *, branching: int = 3, depth: int = 3, order: str = "random", seed: int = 0
) -> GameTree:
    """Make a tree of random leaves, with its moves in the best, worst or a random order."""
    size = whole(branching, "branching", 1) ** whole(depth, "depth", 0, 50)
    if size > MAX_LEAVES:
        raise InputError(f"That is over {MAX_LEAVES:,} leaves. Choose less branching or depth.")
    if order not in ORDERS:
        raise InputError(f'order is {order!r}. Choose "best", "random" or "worst".')
    rng = random.Random(whole(seed, "seed", 0))
    leaves = iter(sorted(range(1, size + 1), key=lambda _: rng.random()))

    def grow(level: int) -> tuple[int, Any]:
        """Return a subtree's score for the first player, and the subtree."""
        if level == depth:
            return (leaf := next(leaves)), leaf
        children = [grow(level + 1) for _ in range(branching)]
        best_first = sorted(children, reverse=level % 2 == 0)
        children = {"best": best_first, "worst": best_first[::-1]}.get(order, children)
        return best_first[0][0], [subtree for _, subtree in children]

    return GameTree(grow(0)[1])


def alphabeta_cost(*, branching: int = 3) -> Figure:
    """Chart the leaves that alpha-beta rates in each order, beside minimax and the least."""
    b = whole(branching, "branching", 2, 8)
    depths = range(1, int(math.log(5_000, b)) + 1)

    def leaves(order: str, seeds: int = 1) -> list[int]:
        trees = (
            [ordered_tree(branching=b, depth=d, order=order, seed=seed) for seed in range(seeds)]
            for d in depths
        )
        return [round(mean(alphabeta(tree).leaves for tree in some)) for some in trees]

    series = {
        "best order": leaves("best"),
        "Knuth and Moore": [b ** -(-d // 2) + b ** (d // 2) - 1 for d in depths],
        "random order": leaves("random", 3),
        "worst order": leaves("worst"),
        "minimax": [b**d for d in depths],
    }
    title = f"Alpha-beta with {b} moves at each turn"
    return Figure(Chart(title, "depth, d", "leaves rated", depths, series, log=True))
