"""Minimax and alpha-beta, told step by step, in the lecture's signs and in max/min."""

from collections.abc import Callable
from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import Rated, Window
from graphgames.animation.drawing.tree_panel import Band, Bud
from graphgames.animation.recording.calls import Call, Place
from graphgames.animation.recording.recorder import Recorder
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.views.game import TreeView, view_of
from graphgames.animation.story.views.search_tree import MOST_DRAWN_WHOLE
from graphgames.games.referee import Referee
from graphgames.support.text import count, sentence, signed, whole_row
from graphgames.topics.minimax.look_ahead import LookAhead, how_far
from graphgames.topics.minimax.ratings import Choice, Known, Rating, Visit


class Minimax(LookAhead):
    """`twin` tells the same run with every rating as the first player sees it."""

    value_headings = "Worth of each move", "Rating"
    values_are = "Every number is for the player who moves there"

    def __init__(
        self,
        game: Any,
        depth: float,
        state: State,
        rating: Rating,
        turn: int = 0,
        is_twin: bool = False,
    ) -> None:
        self.game, self.is_twin = Referee(game, state, rating), is_twin
        super().__init__(view_of(game, turn), self.game.start, depth)
        self.twin = None if is_twin else type(self)(game, depth, state, None, turn, is_twin=True)
        self.sides = self.view.sides(self.game.start)
        self.players = ("max", "min") if is_twin else self.sides
        self.stack: list[Visit] = []
        self.levels: list[int] = []  # of the nodes
        self.window: Window = (-inf, inf)  # for the coming call
        self.rated = 0
        self.place: Place | None = None  # of the visit that is on view

    def opening(self) -> None:
        self._draw_ahead(self.view.unfold(self.game, self.depth, MOST_DRAWN_WHOLE) or ())
        signs = "Each rating is for the player who is to move there, so signs alternate."
        if self.is_twin:
            signs = (
                f"Every rating is for {self.sides[0]}, who is max. "
                f"{sentence(self.sides[1])} is min."
            )
        self.say(f"{sentence(self.sides[0])} is to move, and looks {how_far(self.depth)}. {signs}")

    @at("at the limit?")
    def enter(self, state: State, taken: bool) -> None:
        parent, level = self.stack[-1].node if self.stack else None, len(self.stack)
        node = self._node(parent, self.move, state)
        visit = Visit(node, state, self.move, level, self.window, is_leaf=taken)
        self.stack.append(visit)
        if self.is_twin:
            below = self.stack[-2].place if level else None
            visit.place = Place("", 0, self._call(visit), "", below)
        self._arrive(visit)
        self.place = visit.place
        if not visit.is_leaf:
            then = f"{sentence(self.players[level % 2])} must rate each move{self._at(visit)}."
            self.say(
                f"{self._arrival(visit)} {then}{self._about(visit)}".strip(),
                light=self._light(visit),
            )

    def _about(self, visit: Visit) -> str:
        return ""

    def _call(self, visit: Visit) -> str:
        return f"{self.players[visit.level % 2]}{self._at(visit)}".removesuffix(" here")

    @at("minimax returns")
    def leave(self, returned: Rated) -> None:
        visit = self.stack.pop()
        known = visit.rating(returned[1])
        if self.stack:
            self.stack[-1].worths[visit.move] = visit.node, -known
        else:
            self.root = visit
        shown, mover = self._seen(known, visit.level), self.players[visit.level % 2]
        if not (visit.is_leaf and self._is_written(visit.state)):
            self.tree.note(visit.node, shown.bound + signed(shown.value))
        rated = f"{shown}" if self.is_twin else f"{shown} for {mover}"
        if visit.is_leaf:
            self.rated += 1
            self.readout("leaves rated:", f"{self.rated:,}")
            why = "The game is over, so the rating is its score:"
            if isinstance(self.view, TreeView) and not self._is_written(visit.state):
                why = "The game is over. Its leaf has red's score, so the rating is"
            if self.game.score(visit.state) is None:
                self.estimates.append(known.value)
                why = "This is the depth limit, so the rating is an estimate:"
                if not self.game.has_rating:
                    why = "This is the depth limit, and the game has no rating, so assume"
            self.say(
                f"{self._arrival(visit)} {why}".strip(), f"{rated}.", self._light(visit), "leaf"
            )
        else:
            tried = "The other moves were cut off" if visit.skipped else "Every move has been tried"
            if known.bound and not visit.skipped:
                tried += ", but some gave only a bound"
            if not self.is_twin:
                worths = [worth for _, worth in visit.worths.values()]
                alpha, beta = visit.window
                self._write_row(
                    [*self.stack, visit],
                    player=mover,
                    given=f"[{signed(alpha)}, {signed(beta)}]",
                    children=whole_row(worths, lambda worth: worth.bound + signed(worth.value)),
                    window=f"[{signed(max(alpha, known.value))}, {signed(beta)}]",
                    value=known.bound + signed(known.value),
                )
            reason = f"{tried}, so the rating{self._at(visit)} is"
            self.say(reason, f"{rated}.", self._light(visit), "rating")

    @at("better?")
    def weigh(self, move: Move, best: float, taken: bool) -> None:
        visit = self.stack[-1]
        (child, known), level = visit.worths[move], visit.level
        name = sentence(self.view.move_to(move, self.positions[child]))
        mover, other = self.players[level % 2], self.players[1 - level % 2]
        self._ask_rating(visit, known.value > best, child)
        self._go(visit)
        self.place = visit.place
        reason = f"{name} gives {self._seen(known, level)}."
        if not self.is_twin:
            reason = f"{name} leaves {other} {-known}, so it is worth {known} to {mover}."
        better = ("higher", "lower")[level % 2] if self.is_twin else "better"
        to_beat, verdict = max(best, visit.window[0]), ""
        if taken and known.bound != "≤":
            shown = self._seen(Known(known.value, "≥"), level)
            self.tree.note(visit.node, shown.bound + signed(shown.value))
        if known.value > to_beat:
            verdict = f"That is {mover}'s best so far."
            self._raise_alpha(visit, known.value)
        elif to_beat > -inf:
            where = "can get elsewhere" if to_beat > best else "has already"
            has = self._seen(Known(to_beat), level)
            reason += f" That is no {better} than the {has} that {mover} {where}."
        self.say(reason, verdict, [self.tree.node(visit.node), self.tree.node(child)])

    def _ask_rating(self, visit: Visit, is_better: bool, child: int) -> None:
        worths = [worth for _, worth in visit.worths.values()]
        if any(worth.bound for worth in worths) or not self.may_ask(is_better):
            return
        mover, values = self.players[visit.level % 2], [worth.value for worth in worths]
        sign = self._seen(Known(1), visit.level).value
        keeps = f"is not the {'highest' if sign > 0 else 'lowest'} so far, which {mover} keeps."
        flips = (
            "has had its sign changed, and in this view signs never change."
            if self.is_twin
            else "is a rating for the other player. Change its sign on the way up."
        )
        notes = [(sign * v, f"{signed(sign * v)} {keeps}") for v in values]
        notes += [(-sign * v, f"{signed(-sign * v)} {flips}") for v in values]
        prompt = f"This rating comes up. What is {mover}'s best so far{self._at(visit)}?"
        self.ask(a_number(prompt, sign * max(values) or 0, [self.tree.node(child)], notes))

    def _raise_alpha(self, visit: Visit, alpha: float) -> str:
        """Show the new window, and give its text. Minimax has none."""
        return ""

    def ending(self, result: Choice) -> None:
        self.tree.close()
        self.place = None
        leaves = f"It rated {count(result.leaves, 'leaf', 'leaves')}."
        if result.move not in self.root.worths:
            self.say(f"{leaves} There is no move to choose.")
            return
        chosen, _ = self.root.worths[result.move]
        self.tree.rest(chosen, "chosen")
        worths = ", ".join(str(known) for _, known in [*self.root.worths.values()][:9])
        if len(self.root.worths) > 9:
            worths += ", …"
        guess = ", as an estimate" if abs(result.rating) in map(abs, self.estimates) else ""
        self.say(
            f"{leaves} In order, the moves are worth {worths}. {result._doubt}".strip(),
            f"{sentence(self.players[0])} chooses "
            f"{self.view.move_to(result.move, self.positions[chosen])}, "
            f"rated {signed(result.rating)}{guess}.",
            [self.tree.node(chosen), *self.view.spots(self.log, self.root.state, result.move)],
        )

    def _bud(self, parent: int | None, move: Move, state: State) -> Bud:
        level = 0 if parent is None else self.levels[parent] + 1
        self.levels.append(level)
        bud, is_inner = self.view.bud(parent, move, state), self.game.score(state) is None
        has_shape = self.is_twin and is_inner and not bud.squares
        return bud._replace(shape=self.players[level % 2]) if has_shape else bud

    def _bands(self) -> list[Band]:
        return [*map(Band, self.sides, self.players)]

    def _is_written(self, state: State) -> bool:
        """Whether it is a leaf of a GameTree that is rated with the sign that was typed."""
        if not isinstance(self.view, TreeView) or self.game.score(state) is None:
            return False
        return not self.view.turn(self.game.start if self.is_twin else state)

    def _seen(self, known: Known, level: int) -> Known:
        return -known if self.is_twin and level % 2 else known

    def _arrival(self, visit: Visit) -> str:
        mover = sentence(self.players[1 - visit.level % 2])
        return f"{mover} tries {self.view.move_to(visit.move, visit.state)}." if visit.level else ""

    def _light(self, visit: Visit) -> list[Part]:
        light = [self.tree.node(visit.node)]
        if visit.level:
            light += self.view.spots(self.log, self.stack[visit.level - 1].state, visit.move)
        return light

    def tell(self, title: str, recorder: Recorder, start: Callable[[], Any]) -> None:
        twin = self.twin
        assert twin
        twin.recorder, twin.game = _Silent(recorder.function, twin), self.game
        twin.opening()
        super().tell(title, recorder, start)
        twin.scene = twin.conclude(title, self.outcome)
        twin.scene.has_code = False  # the code changes signs, and this telling does not
        self.scene.other = "Max/min", twin.scene

    def _dispatch(self, moment: str, call: Call, **extra: Any) -> None:
        super()._dispatch(moment, call, **extra)
        if self.twin:
            self.twin._dispatch(moment, call, **extra)


class _Silent(Recorder):
    """For a twin, whose steps the other story counts. Its stack is in its own signs."""

    def __init__(self, function: Callable[..., Any], twin: Minimax) -> None:
        super().__init__(function)
        self.twin = twin

    def step(self) -> Place | None:
        return self.twin.place
