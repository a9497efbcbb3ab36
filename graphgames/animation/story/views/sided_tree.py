"""How a game is drawn in max and min: the usual triangles, and a circle for chance."""

from fractions import Fraction
from typing import Any

from graphgames.algorithms.game_graphs import Move
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.drawing.tree_panel import Band, Bud, whole
from graphgames.animation.story.step_log import StepLog
from graphgames.animation.story.views.game import view_of
from graphgames.games.sided import Position, Sided
from graphgames.support.text import brief, signed

_SIDES = {"max": "red", "min": "blue", "chance": "luck"}


def exactly(value: Any) -> str:
    """Write a number as a short decimal or fraction, or else to about three figures."""
    if not isinstance(value, Fraction):
        return signed(value)
    if 10_000 % value.denominator == 0:
        return signed(float(value))
    if value.denominator < 100:
        return f"{value.numerator}/{value.denominator}".replace("-", "−")
    return f"≈{float(value):.3g}".replace("-", "−")


def chance_text(chance: Fraction) -> str:
    return exactly(chance) if chance.denominator in (1, 5, 10, 20, 25, 50, 100) else str(chance)


class SidedView:
    """A game in max and min, drawn with the usual triangles, and a circle for chance."""

    def __init__(self, game: Sided) -> None:
        self.game, self.words = game, view_of(game.rules.game)

    def bands(self) -> list[Band]:
        """Return a band for each level's player. Nobody moves at the last level of a GameTree."""
        if self.game.says_whose_turn:  # a level may have several players
            return []
        start, levels, tree = self.game.start, self.game.levels, self.game.tree
        here: Any = start.state
        below = (len(p) - len(here) for p in tree._leaves if p[: len(here)] == here) if tree else ()
        depth = max(below, default=len(levels))
        players = [levels[(start.level + i) % len(levels)] for i in range(depth)]
        bands = [Band(_SIDES[player], player) for player in players]
        return [*bands, Band("luck", "leaves")] if tree else bands

    def bud(self, parent: int | None, above: Position | None, move: Move, at: Position) -> Bud:
        bud, game = self.words.bud(parent, move, at.state), self.game
        if above and (game.tree or game.says_whose_turn) and game.turn(above) == "chance":
            bud = bud._replace(choice=chance_text(game.chances(above)[move]))
        is_over = game.rules.game.score(at.state) is not None
        return bud if is_over or bud.squares else bud._replace(shape=game.turn(at))

    def unfold(self, depth: float, most: int) -> list[tuple[Any, Move, Position]] | None:
        """List the tree as `GameView.unfold` does, but with a Position for each state."""
        nodes = self.words.unfold(self.game.rules, depth, most)
        found: list[tuple[Any, Move, Position]] = []
        for parent, move, _ in nodes or ():
            at = self.game.start if parent is None else self.game.after(found[parent][2], move)
            found.append((parent, move, at))
        return found or None

    def still(self, depth: float, most: int) -> Scene | None:
        """Draw the tree to this depth, or return None if it has over `most` nodes."""
        if not (nodes := self.unfold(depth, most)):
            return None
        log, buds = StepLog(), []
        for number, (parent, move, at) in enumerate(nodes):
            buds.append(self.bud(parent, None if parent is None else nodes[parent][2], move, at))
            log.set(("bud", number), "plain")
        log.add_step(f"The tree has {brief(len(nodes))} nodes. Each leaf is its value to max.")
        return log.scene("game", [whole("Game tree", buds, {}, self.bands())])
