"""Minimax and alpha-beta as the lecture has them, with each rating for the player to move."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import Rated, Window
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.drawing.tree_panel import Band, TreeNode
from graphgames.animation.recording.recorder import Outcome, Recorder, StackEntry
from graphgames.animation.story.game_views import TreeView, view_of
from graphgames.animation.story.search_tree import MAX_DRAWN_WHOLE
from graphgames.animation.story.steps import number_question
from graphgames.animation.story.story import at
from graphgames.games.referee import Referee
from graphgames.games.sided import Position
from graphgames.support.text import count, sentence, signed, whole_row
from graphgames.topics.minimax.look_ahead import Choice, LookAhead, Rating, Visit, how_far
from graphgames.topics.minimax.max_min_story import MaxMin, MaxMinWithCuts

_OPPOSITES = {"": "", "≥": "≤", "≤": "≥"}
_IN_WORDS = {"": "", "≥": "at least ", "≤": "at most "}


class BoundedValue(NamedTuple):
    """A rating, or with "≥" or "≤" only a bound on it."""

    value: float
    bound: str = ""

    def __neg__(self) -> "BoundedValue":
        return BoundedValue(-self.value, _OPPOSITES[self.bound])

    def __str__(self) -> str:
        return _IN_WORDS[self.bound] + signed(self.value)

    def in_signs(self) -> str:
        return self.bound + signed(self.value)


@dataclass
class NegamaxVisit(Visit):
    """A call on the stack, with the node and the worth of each move that it has tried."""

    opponent: str
    window: Window
    is_leaf: bool
    worths: dict[Move, tuple[int, BoundedValue]] = field(default_factory=dict)
    is_cut: bool = False

    def rating(self, value: float) -> BoundedValue:
        """Work out whether the value that this call returns is exact, or only a bound."""
        worths = [worth for _, worth in self.worths.values()]
        none_is_higher = not self.is_cut and all(worth.bound != "≥" for worth in worths)
        if self.is_leaf or (none_is_higher and BoundedValue(value) in worths):
            return BoundedValue(value)
        return BoundedValue(value, "≥" if value >= self.window[1] else "≤")


def _window_text(alpha: float, beta: float) -> str:
    return f"[{signed(alpha)}, {signed(beta)}]"


class Minimax(LookAhead):
    """The story of negamax. It passes each moment on to the player's Max/min switch."""

    stack: list[NegamaxVisit]
    value_headings = "Worth of each move", "Rating"
    values_are = "Every number is for the player who moves there"

    def __init__(
        self, game: Any, depth: float, state: State, rating: Rating, turn: int = 0
    ) -> None:
        self.game = Referee(game, state, rating)
        super().__init__(view_of(game, turn), self.game.start, depth)
        self.sides = self.view.sides(self.game.start)
        self.window: Window = (-inf, inf)  # for the coming call
        if self.prunes:
            self.max_min: MaxMin = MaxMinWithCuts(game, depth, state, rating, strict=False)
        else:
            self.max_min = MaxMin(game, depth, state, rating)

    def opening(self) -> None:
        self._draw_ahead(lambda depth: self.view.unfold(self.game, depth, MAX_DRAWN_WHOLE))
        self.say(
            f"{sentence(self.sides[0])} is to move, and looks {how_far(self.depth)}. "
            "Each rating is for the player who is to move there, so signs alternate."
        )
        min_starts = bool(self.view.turn(self.game.start))
        self.switch = MaxMinSwitch(self.recorder.function, self.max_min, min_starts)

    @at("at the limit?")
    def enter(self, state: State, taken: bool) -> None:
        node = self._node(self.stack[-1].node if self.stack else None, self.move, state)
        player, opponent = self.sides[::-1] if len(self.stack) % 2 else self.sides
        visit = NegamaxVisit(node, state, self.move, player, opponent, self.window, is_leaf=taken)
        self._arrive(visit)
        if not visit.is_leaf:
            task = f"{sentence(player)} must rate each move{self._at(visit)}."
            self.say(f"{self._arrival()} {task}{self._about(visit)}".strip(), light=self._light())
        self.switch.enter(visit)

    def _about(self, visit: NegamaxVisit) -> str:
        """Describe a new call's window, if the search has one."""
        return ""

    @at("better?")
    def weigh(self, move: Move, best: float, taken: bool) -> None:
        visit = self.stack[-1]
        child, worth = visit.worths[move]
        self._ask_rating(visit, taken, child)
        self._go(visit)
        name, player = sentence(self.view.move_to(move, self.positions[child])), visit.player
        reason = f"{name} leaves {visit.opponent} {-worth}, so it is worth {worth} to {player}."
        verdict, to_beat = "", max(best, visit.window[0])
        if taken and worth.bound != "≤":
            self.tree.note(visit.node, f"≥{signed(worth.value)}")
        if worth.value > to_beat:
            verdict = f"That is {player}'s best so far."
            if self.prunes:
                self._show_window(visit, worth.value)
        elif to_beat > best:
            sure = signed(to_beat)
            reason += f" That is no better than the {sure} that {player} can get elsewhere."
        elif best > -inf:
            reason += f" That is no better than the {signed(best)} that {player} has already."
        self.say(reason, verdict, [self.tree.node(visit.node), self.tree.node(child)])
        self.switch.weigh(move, worth.value, best, taken)

    def _ask_rating(self, visit: NegamaxVisit, is_better: bool, child: int) -> None:
        worths = [worth for _, worth in visit.worths.values()]
        if any(worth.bound for worth in worths) or not self.may_ask(is_better):
            return
        values = [worth.value for worth in worths]
        not_the_best = f"is not the highest so far, which {visit.player} keeps."
        wrong_sign = "is a rating for the other player. Change its sign on the way up."
        notes = [(v, f"{signed(v)} {not_the_best}") for v in values]
        notes += [(-v, f"{signed(-v)} {wrong_sign}") for v in values]
        prompt = f"This rating comes up. What is {visit.player}'s best so far{self._at(visit)}?"
        self.ask(number_question(prompt, max(values) or 0, [self.tree.node(child)], notes))

    def _show_window(self, visit: NegamaxVisit, alpha: float) -> str:
        """Write the window in the node, and return its text."""
        self.tree.window(visit.node, text := _window_text(alpha, visit.window[1]))
        return text

    @at("minimax returns")
    def leave(self, returned: Rated) -> None:
        visit = self.stack[-1]
        rating = visit.rating(returned[1])
        if not self._is_written(visit.state):
            self.tree.note(visit.node, rating.in_signs())
        if visit.is_leaf:
            self._say_a_leaf(self._why_a_leaf(visit, rating), f"{rating} for {visit.player}")
        else:
            alpha, beta = visit.window
            self._write_row(
                given=_window_text(alpha, beta),
                children=whole_row(
                    [worth for _, worth in visit.worths.values()], BoundedValue.in_signs
                ),
                window=_window_text(max(alpha, rating.value), beta),
                value=rating.in_signs(),
            )
            verdict = f"{rating} for {visit.player}."
            self.say(self._why(visit, rating), verdict, self._light(), "rating")
        self.root = self.stack.pop()
        if self.stack:
            self.stack[-1].worths[visit.move] = visit.node, -rating
        self.switch.leave(*returned)

    def _why(self, visit: NegamaxVisit, rating: BoundedValue) -> str:
        here = self._at(visit)
        if visit.is_cut:
            return f"The other moves were pruned, so the rating{here} is"
        if rating.bound:
            return f"Every move has been tried, but some gave only a bound, so the rating{here} is"
        return f"Every move has been tried, so the rating{here} is"

    def _why_a_leaf(self, visit: NegamaxVisit, rating: BoundedValue) -> str:
        if self.game.score(visit.state) is None:
            self.estimates.append(rating.value)
            if self.game.has_rating:
                return "This is the depth limit, so the rating is an estimate:"
            return "This is the depth limit, and the game has no rating, so assume"
        if self.is_written_out and not self._is_written(visit.state):
            return "The game is over. Its leaf has red's score, so the rating is"
        return "The game is over, so the rating is its score:"

    def ending(self, result: Choice) -> None:
        self.tree.close()
        leaves = f"It rated {count(result.leaves, 'leaf', 'leaves')}."
        if result.move not in self.root.worths:
            self.say(f"{leaves} There is no move to choose.")
            return
        chosen, _ = self.root.worths[result.move]
        self.tree.rest(chosen, "chosen")
        self.tree.close(open_to=chosen)
        worths = ", ".join(str(worth) for _, worth in [*self.root.worths.values()][:9])
        if len(self.root.worths) > 9:
            worths += ", …"
        move = self.view.move_to(result.move, self.positions[chosen])
        guess = ", as an estimate" if abs(result.rating) in map(abs, self.estimates) else ""
        self.say(
            f"{leaves} In order, the moves are worth {worths}. {result._doubt}".strip(),
            f"{sentence(self.sides[0])} chooses {move}, worth {signed(result.rating)}{guess}.",
            [self.tree.node(chosen), *self.view.spots(self.log, self.root.state, result.move)],
        )

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        scene = super().conclude(title, outcome)
        scene.other = "Max/min", self.switch.conclude(title, outcome)
        return scene

    def _tree_node(self, parent: int | None, move: Move, state: State) -> TreeNode:
        return self.view.tree_node(parent, move, state)

    def _bands(self) -> list[Band]:
        return self.view.bands(self.game.start)

    def _is_written(self, state: State) -> bool:
        is_a_leaf = isinstance(self.view, TreeView) and self.game.score(state) is not None
        return is_a_leaf and not self.view.turn(state)  # its label is red's score


class AlphaBeta(Minimax):
    """What alpha-beta adds to the story of minimax: the windows and the pruning."""

    prunes = True

    @at("alphabeta called")
    def hand_down(self, window: Window) -> None:
        self.window = window

    @at("alphabeta returns")
    def leave(self, returned: Rated) -> None:
        super().leave(returned)

    @at("prune?")
    def cut_off(self, alpha: float, beta: float, taken: bool) -> None:
        visit = self.stack[-1]
        left = [move for move in self.game.moves(visit.state) if move not in visit.worths]
        if left and beta < inf and self.may_ask(("cut", taken)):
            note = "A tie is enough to prune." if alpha == beta else ""
            self._ask_cut_off(visit, taken, self._show_window(visit, alpha), note)
        if left and taken:
            visit.is_cut = True
            player, gets, limit = visit.player, signed(alpha), signed(beta)
            reason = (
                f"α = {gets} ≥ β = {limit}: {player} can get {gets}{self._at(visit)}, but "
                f"{visit.opponent} can hold {player} to {limit} elsewhere, "
                "and so need never come here."
            )
            if len(self.stack) == 1:
                reason = f"Nothing can be better than {gets}."
            later = {move: self.game.after(visit.state, move) for move in left}
            self._cut_off(visit, later, reason, f"β={limit}")
        self.switch.cut_off((alpha, beta), taken)

    def _about(self, visit: NegamaxVisit) -> str:
        window = self._show_window(visit, visit.window[0])
        if len(self.stack) == 1:
            return f" Nobody is sure of anything yet, so the window is {window}."
        return f" The window above, swapped and negated, is {window}."


class MaxMinSwitch(Recorder):
    """The player's Max/min switch, which replays a negamax run through the max/min story.

    It stands in for that story's recorder, and hands it the run's own numbers, with their signs
    changed at min's nodes. So nothing is rated twice, and the two tellings cannot disagree.
    """

    def __init__(self, function: Callable[..., Any], story: MaxMin, min_starts: bool) -> None:
        super().__init__(function)
        self.story = story
        self.calls: list[StackEntry] = []  # the stack that the player shows
        start = story.game.start
        if (story.game.turn(start) == "min") != min_starts:  # the state does not say whose turn
            story.game.start = replace(start, level=start.level + 1)
        story.recorder = self
        story.has_code = False  # the code changes signs, and this telling does not
        story.opening()

    def step(self) -> StackEntry | None:
        return self.calls[-1] if self.calls else None

    def enter(self, visit: NegamaxVisit) -> None:
        story = self.story
        position = Position(visit.state, story.game.start.level + len(self.calls))
        call = f"{story.game.turn(position).upper()}{story._at(visit)}".removesuffix(" here")
        if isinstance(story, MaxMinWithCuts):
            story.hand_down(*(window := self._window(position, visit.window)))
            call += f", given {_window_text(*window)}"
        self.calls.append(StackEntry("", 0, call, "", self.step()))
        story.try_move(visit.move)
        story.enter(position, visit.is_leaf)

    def weigh(self, move: Move, worth: float, best: float, is_better: bool) -> None:
        here = self.story.stack[-1].at
        self.story.weigh(move, self._for_max(here, worth), self._for_max(here, best), is_better)

    def cut_off(self, window: Window, is_cut: bool) -> None:
        assert isinstance(self.story, MaxMinWithCuts)
        self.story.cut_off(*self._window(self.story.stack[-1].at, window), is_cut)

    def leave(self, move: Move, rating: float) -> None:
        self.story.leave((move, self._for_max(self.story.stack[-1].at, rating)))
        self.calls.pop()

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        if choice := outcome.result:
            rating = self._for_max(self.story.game.start, choice.rating)
            outcome = outcome._replace(result=replace(choice, rating=rating))
        return self.story.conclude(title, outcome)

    def _for_max(self, position: Position, rating: float) -> float:
        return (rating if self.story.game.turn(position) == "max" else -rating) or 0

    def _window(self, position: Position, window: Window) -> Window:
        alpha, beta = (self._for_max(position, end) for end in window)
        return (alpha, beta) if self.story.game.turn(position) == "max" else (beta, alpha)
