"""Minimax and alpha-beta, told step by step, in the lecture's signs and in max/min."""

from collections.abc import Callable
from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import Rated, Window
from graphgames.drawing.scene import Meaning, Panel
from graphgames.drawing.tree_panel import Band
from graphgames.games.referee import Referee
from graphgames.recording.calls import Call, Place
from graphgames.recording.recorder import Recorder
from graphgames.story.moments import at
from graphgames.story.questions import a_number
from graphgames.story.step_log import Part
from graphgames.story.tree_search import TreeSearch
from graphgames.story.views.game import TreeView, view_of
from graphgames.story.views.search_tree import MOST_DRAWN_WHOLE
from graphgames.support.text import count, sentence, signed
from graphgames.topics.minimax.max_min_story import LEGEND
from graphgames.topics.minimax.ratings import Choice, Known, Rating, Visit


class Minimax(TreeSearch):
    """`twin` tells the same run with every rating as the first player sees it."""

    smaller = "a smaller depth"

    def __init__(
        self,
        game: Any,
        depth: float,
        state: State,
        rating: Rating,
        turn: int = 0,
        is_twin: bool = False,
    ) -> None:
        super().__init__()
        self.game, self.depth = Referee(game, state, rating), depth
        self.view, self.is_twin = view_of(game, turn), is_twin
        self.twin = None if is_twin else type(self)(game, depth, state, None, turn, is_twin=True)
        self.sides = self.view.sides(self.game.start)
        self.players = ("max", "min") if is_twin else self.sides
        self.stack: list[Visit] = []
        self.ahead: dict[tuple[int | None, Move], int] = {}  # nodes drawn before they are reached
        self.move: Move = None  # this and the window are for the coming call
        self.window: Window = (-inf, inf)
        self.shown: State = self.game.start
        self.states: list[State] = []  # of the nodes
        self.rated = 0
        self.estimates: list[float] = []
        self.place: Place | None = None  # of the visit that is on view

    def opening(self) -> None:
        plan = self.view.unfold(self.game, self.depth, MOST_DRAWN_WHOLE) or []
        levels: dict[int | None, int] = {None: -1}
        for parent, move, state in plan:
            node = self.ahead[parent, move] = self._add(parent, move, state, levels[parent] + 1)
            levels[node] = levels[parent] + 1
        self.view.put(self.log, self.shown, self.shown)
        self.readout("leaves rated:", "0")
        far = "to the end" if self.depth == inf else f"{count(int(self.depth), 'move')} ahead"
        signs = "Each rating is for the player who is to move there, so signs alternate."
        if self.is_twin:
            signs = (
                f"Every rating is for {self.sides[0]}, who is max. "
                f"{sentence(self.sides[1])} is min."
            )
        self.say(f"{sentence(self.sides[0])} is to move, and looks {far}. {signs}")

    @at("try a move")
    def try_move(self, move: Move) -> None:
        self.move = move

    @at("game over?")
    def game_over(self, state: State, taken: bool) -> None:
        if taken:
            self.enter(state, taken)

    @at("at the limit?")
    def enter(self, state: State, taken: bool) -> None:
        is_leaf, window = taken, self.window
        parent, level = self.stack[-1].node if self.stack else None, len(self.stack)
        node = self.ahead.pop((parent, self.move), None)
        if node is None:
            node = self._add(parent, self.move, state, level)
        self.stack.append(visit := Visit(node, level, state, self.move, window, is_leaf))
        if self.is_twin:
            below = self.stack[-2].place if level else None
            visit.place = Place("", 0, self._call(visit), "", below)
        self.tree.rest(node, "done")
        self.tree.link(node)
        self._go(visit)
        if not is_leaf:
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
            reason = f"{tried}, so the rating{self._at(visit)} is"
            self.say(reason, f"{rated}.", self._light(visit), "rating")

    @at("better?")
    def weigh(self, move: Move, best: float, taken: bool) -> None:
        visit = self.stack[-1]
        (child, known), level = visit.worths[move], visit.level
        name = sentence(self.view.move_to(move, self.states[child]))
        mover, other = self.players[level % 2], self.players[1 - level % 2]
        self._ask_rating(visit, known.value > best, child)
        self._go(visit)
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
            f"{self.view.move_to(result.move, self.states[chosen])}, "
            f"rated {signed(result.rating)}{guess}.",
            [self.tree.node(chosen), *self.view.spots(self.log, self.root.state, result.move)],
        )

    def _add(self, parent: int | None, move: Move, state: State, level: int) -> int:
        bud = self.view.bud(parent, move, state)
        self.states.append(state)
        is_inner = self.game.score(state) is None
        shape = self.players[level % 2] if self.is_twin and is_inner and not bud.squares else ""
        return self.tree.add(
            parent, bud.label, "", "unseen", choice=bud.choice, squares=bud.squares, shape=shape
        )

    def _is_written(self, state: State) -> bool:
        """Whether it is a leaf of a GameTree that is rated with the sign that was typed."""
        if not isinstance(self.view, TreeView) or self.game.score(state) is None:
            return False
        return not self.view.turn(self.game.start if self.is_twin else state)

    def _seen(self, known: Known, level: int) -> Known:
        return -known if self.is_twin and level % 2 else known

    def _go(self, visit: Visit) -> None:
        self.tree.go(visit.node)
        self.view.put(self.log, self.shown, visit.state)
        self.shown, self.place = visit.state, visit.place

    def _arrival(self, visit: Visit) -> str:
        mover = sentence(self.players[1 - visit.level % 2])
        return f"{mover} tries {self.view.move_to(visit.move, visit.state)}." if visit.level else ""

    def _at(self, visit: Visit) -> str:
        return f" at {name}" if (name := self.view.state_name(visit.state)) else " here"

    def _light(self, visit: Visit) -> list[Part]:
        light = [self.tree.node(visit.node)]
        if visit.level:
            light += self.view.spots(self.log, self.stack[visit.level - 1].state, visit.move)
        return light

    def panels(self) -> list[Panel]:
        inner = {bud.parent for bud in self.tree.buds}
        noted = [n for n, state in enumerate(self.states) if not self._is_written(state)]
        # A smaller box would give a cut-off away.
        self.tree.keep_room(notes=noted, windows=[n for n in noted if n in inner])
        bands = [*map(Band, self.sides, self.players)]
        return self.tree.beside(self.view.board(is_small=True), "Game tree", bands)

    def legend(self) -> list[Meaning]:
        return LEGEND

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
