"""Minimax, expectimax and alpha-beta in MAX and MIN, told step by step."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.max_min import Valued
from graphgames.animation.drawing.tree_panel import Band, TreeNode
from graphgames.animation.story.game_views import SidedView, chance_text, exactly, player_name
from graphgames.animation.story.search_tree import MAX_DRAWN_WHOLE
from graphgames.animation.story.steps import number_question
from graphgames.animation.story.story import at
from graphgames.animation.story.table import DASH
from graphgames.games.sided import Position, Sided
from graphgames.support.text import count, sentence, whole_row
from graphgames.topics.minimax.look_ahead import Choice, LookAhead, Rating, Visit, how_far

_GOALS = {"max": "the highest", "min": "the lowest", "chance": "the expected value"}
MAX_SUMMED = 6  # terms of a mean that a caption writes out


@dataclass
class MaxMinVisit(Visit):
    """A call on the stack. `ranges` has the least and the most that each move can be worth."""

    at: Position
    ranges: dict[Move, tuple[Any, Any]] = field(default_factory=dict)
    children: dict[Move, int] = field(default_factory=dict)
    is_cut: bool = False
    returns: list[str] = field(default_factory=list)  # what its children gave, as it is written
    windows: dict[str, str] = field(default_factory=dict)  # the first and the latest, by column

    @property
    def who(self) -> str:
        return player_name(self.player)

    def range(self, value: Any) -> tuple[Any, Any]:
        """Return the least and the most that this node can be worth, given what it returned."""
        if self.player not in ("max", "min"):
            return value, value
        pick, unknown = (max, inf) if self.player == "max" else (min, -inf)
        ranges = [*self.ranges.values(), *([(-inf, inf)] if self.is_cut else [])]
        low, high = (pick(ends, default=unknown) for ends in zip(*ranges, strict=True))
        return low, high


def _bounded(value: Any, known: tuple[Any, Any], signs: tuple[str, str] = ("≥", "≤")) -> str:
    """Write a value, after a sign if it is only a bound."""
    low, high = known
    return ("" if low == high else signs[value != low]) + exactly(value)


class MaxMin(LookAhead):
    """The story of a search in which every value is for MAX."""

    stack: list[MaxMinVisit]
    against = "min"
    evaluated = "evaluated"

    def __init__(self, game: Any, depth: float, state: State, rating: Rating) -> None:
        self.game = Sided(game, state, rating, self.against)
        self.sided = SidedView(self.game)
        super().__init__(self.sided.words, self.game.start.state, depth)
        self.values: dict[Position, str] = {}  # what each inner node returned

    def opening(self) -> None:
        self._draw_ahead(lambda depth: self.sided.unfold(depth, MAX_DRAWN_WHOLE))
        levels = (band.text.lower() for band in self._bands())
        players = dict.fromkeys(level for level in levels if level in _GOALS)
        takes = ", and ".join(
            f"{player_name(player)} takes {_GOALS[player]}"
            for player in players or self.game.levels
        )
        self.say(f"The search looks {how_far(self.depth)}. Every value is for MAX: {takes}.")

    @at("at the limit?")
    def enter(self, state: Position, taken: bool) -> None:
        parent = self.stack[-1].node if self.stack else None
        node = self._node(parent, self.move, state)
        player = "" if taken else self.game.turn(state)  # nobody moves at a leaf
        visit = MaxMinVisit(node, state.state, self.move, player, state)
        self._arrive(visit)
        if visit.player:
            wants = f"{sentence(visit.who)} takes {_GOALS[visit.player]}{self._at(visit)}."
            self.say(f"{self._arrival()} {wants}{self._about(visit)}".strip(), light=self._light())

    def _about(self, visit: MaxMinVisit) -> str:
        """Describe a new call's window, if the search has one."""
        return ""

    @at("better?")
    def weigh(self, move: Move, v: Any, best: Any, taken: bool) -> None:
        visit = self.stack[-1]
        is_max, child = visit.player == "max", visit.children[move]
        known, now = visit.ranges[move], v if taken else best
        is_exact = all(low == high for low, high in visit.ranges.values())
        if is_exact and len(visit.ranges) > 1 and _can_be_typed(now) and self.may_ask(taken):
            other = best if taken else v
            note = f"{exactly(other)} is not {_GOALS[visit.player]} so far."
            prompt = f"This value comes up. What is {visit.who}'s best so far{self._at(visit)}?"
            light = [self.tree.node(child)]
            self.ask(number_question(prompt, _plain(now), light, [(_plain(other), note)]))
        self._go(visit)
        name = sentence(self.view.move_to(move, self.positions[child].state))
        reason = f"{name} gives {_bounded(v, known, ('at least ', 'at most '))}."
        verdict = ""
        if taken and v == known[0 if is_max else 1]:
            self.tree.note(visit.node, ("≥" if is_max else "≤") + exactly(v))
            verdict = f"That is {visit.who}'s best so far{self._at(visit)}."
        elif not taken and abs(best) < inf:
            reason += f" That is no {'higher' if is_max else 'lower'} than {exactly(best)}."
        verdict += self._narrow(visit, now)
        self.say(reason, verdict.strip(), [self.tree.node(visit.node), self.tree.node(child)])

    def _narrow(self, visit: MaxMinVisit, best: Any) -> str:
        """Narrow the window, if the search has one, and say how."""
        return ""

    @at("add its share")
    def share(self, move: Move, probability: Fraction, v: Any, expected: Any) -> None:
        visit = self.stack[-1]
        is_last = len(visit.ranges) == len(self.game.moves(visit.at))
        if is_last and _can_be_typed(expected) and self.may_ask("mean"):
            values = [low for low, _ in visit.ranges.values()]
            notes = [
                (_plain(pick(values)), f"Chance does not choose the {word}.")
                for pick, word in ((max, "highest"), (min, "lowest"))
            ]
            prompt = f"What is the expected value{self._at(visit)}?"
            self.ask(number_question(prompt, _plain(expected), [self.tree.node(visit.node)], notes))
        self._go(visit)
        self.say(
            f"That is worth {exactly(v)}, and has the probability {chance_text(probability)}, so "
            f"it adds {exactly(probability * v)}. The sum so far is {exactly(expected)}.",
            light=[self.tree.node(visit.node), self.tree.node(visit.children[move])],
        )

    @at("value returns")
    def leave(self, returned: Valued) -> None:
        visit, value = self.stack[-1], returned[1]
        known = visit.range(value)
        text = _bounded(value, known)
        if not self._is_written(visit.at):
            self.tree.note(visit.node, text)
        if visit.player:
            self.values[visit.at] = exactly(value)
            self._write_row(children=whole_row(visit.returns, str), value=text, **visit.windows)
            said = _bounded(value, known, ("at least ", "at most "))
            self.say(self._why(visit), f"{said}.", self._light(), "value")
        else:
            self._say_a_leaf(self._why_a_leaf(visit, value), text)
        self.root = self.stack.pop()
        if self.stack:
            above = self.stack[-1]
            above.returns.append(text)
            above.ranges[visit.move], above.children[visit.move] = known, visit.node

    def _why(self, visit: MaxMinVisit) -> str:
        if visit.player == "chance":
            chances = self.game.chances(visit.at)
            terms = (
                f"{chance_text(chances[m])} × {exactly(v)}" for m, (v, _) in visit.ranges.items()
            )
            total = f", {' + '.join(terms)}," if len(chances) <= MAX_SUMMED else ""
            return f"The expected value{self._at(visit)}{total} is"
        if visit.is_cut:
            return f"The other moves were pruned, so the value{self._at(visit)} is"
        return f"Every move has been tried, so the value{self._at(visit)} is"

    def _why_a_leaf(self, visit: MaxMinVisit, value: Any) -> str:
        if self.game.rules.game.score(visit.state) is not None:
            return "The game is over, and its utility is"
        self.estimates.append(value)
        if self.game.rules.has_rating:
            return "This is the depth limit, and the evaluation is"
        return "This is the depth limit, and the game has no evaluation function, so assume"

    def ending(self, result: Choice) -> None:
        self.tree.close()
        leaves = f"It evaluated {count(result.leaves, 'leaf', 'leaves')}. {result._doubt}".strip()
        worth = self.values.get(self.root.at) or exactly(result.rating)
        if result.move not in self.root.children:
            self.say(f"{leaves} There is no move to choose.", f"The value is {worth}.")
            return
        chosen = self.root.children[result.move]
        self.tree.rest(chosen, "chosen")
        self.tree.close(open_to=chosen)
        move = self.view.move_to(result.move, self.positions[chosen].state)
        guess = ", which rests on estimates" if self.estimates else ""
        verdict = f"{sentence(self.root.who)} chooses {move}, worth {worth}{guess}."
        self.say(leaves, verdict, [self.tree.node(chosen)])

    def _tree_node(self, parent: int | None, move: Move, position: Position) -> TreeNode:
        above = None if parent is None else self.positions[parent]
        return self.sided.tree_node(parent, above, move, position)

    def _bands(self) -> list[Band]:
        return self.sided.bands()

    def _is_written(self, position: Position) -> bool:
        return self.game.tree is not None and position.state in self.game.tree._leaves


class Expectimax(MaxMin):
    against = "chance"


class MaxMinWithCuts(MaxMin):
    """What alpha-beta adds to the story of MAX and MIN: the windows and the pruning."""

    prunes = True

    def __init__(self, game: Any, depth: float, state: State, rating: Rating, strict: bool) -> None:
        super().__init__(game, depth, state, rating)
        self.is_strict = strict
        self.windows: list[tuple[Any, Any]] = []  # of the calls on the stack

    @at("value called")
    def hand_down(self, alpha: Any, beta: Any) -> None:
        self.windows[len(self.stack) :] = [(alpha, beta)]

    @at("prune?")
    def cut_off(self, alpha: Any, beta: Any, taken: bool) -> None:
        visit = self.stack[-1]
        left = [move for move in self.game.moves(visit.at) if move not in visit.ranges]
        if left and -inf < alpha and beta < inf and self.may_ask(("cut", taken)):
            tie = f"A tie is {'not ' if self.is_strict else ''}enough to prune."
            self._ask_cut_off(visit, taken, self._window(visit), tie if alpha == beta else "")
        if not (left and taken):
            return
        visit.is_cut = True
        other, gets, sure = ("MIN", alpha, beta) if visit.player == "max" else ("MAX", beta, alpha)
        reason = (
            f"α = {exactly(alpha)} {'>' if self.is_strict else '≥'} β = {exactly(beta)}: "
            f"{visit.who} can force {exactly(gets)}{self._at(visit)}, but {other} is already "
            f"sure of {exactly(sure)} elsewhere, and so need never come here."
        )
        if abs(sure) == inf:
            reason = f"Nothing can be better for {visit.who} than {exactly(gets)}."
        later = {move: self.game.after(visit.at, move) for move in left}
        self._cut_off(visit, later, reason, f"{'β' if other == 'MIN' else 'α'}={exactly(sure)}")

    def _about(self, visit: MaxMinVisit) -> str:
        if visit.player == "chance":
            visit.windows = {"given": DASH, "window": DASH}
            return " That needs exact values, so each child gets a fresh window."
        return f" The window [α, β] is {self._window(visit)}."

    def _narrow(self, visit: MaxMinVisit, best: Any) -> str:
        before = alpha, beta = self.windows[level := len(self.stack) - 1]
        now = (max(alpha, best), beta) if visit.player == "max" else (alpha, min(beta, best))
        self.windows[level] = now
        self._window(visit)
        sign = "α" if visit.player == "max" else "β"
        return "" if now == before else f" So {sign} becomes {exactly(best)}."

    def _window(self, visit: MaxMinVisit) -> str:
        text = f"[{', '.join(map(exactly, self.windows[len(self.stack) - 1]))}]"
        self.tree.window(visit.node, text)
        visit.windows = {"given": text} | visit.windows | {"window": text}
        return text


def _can_be_typed(value: Any) -> bool:
    return bool(abs(value) < inf and value * 100 % 1 == 0)


def _plain(value: Any) -> Any:
    return float(value) if isinstance(value, Fraction) else value
