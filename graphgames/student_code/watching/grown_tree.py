"""The picture of a search over successors: the tree that it grows, and the path that it returns."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from graphgames.animation.drawing.scene import LegendEntry, Panel, Question
from graphgames.animation.story.search_tree import SearchTreeView
from graphgames.animation.story.state_names import StateNames
from graphgames.animation.story.steps import Part
from graphgames.student_code.watching.expansions import Event, GrownTree, Reached
from graphgames.student_code.watching.picture import RunPicture
from graphgames.support.student_objects import fields_of
from graphgames.support.text import WholeName, brief, count, listed, shorten

MOST_NAMED, MOST_CHOICES = 3, 4


class GrownTreePicture(RunPicture):
    """The tree that a search grew. It is made after the run.

    A state that is reached again gets another node only if the search goes on from that one.
    """

    replaces_line_captions = stands_alone = True

    def __init__(self, grown: GrownTree, result: Any) -> None:
        super().__init__()
        self.grown, self.result = grown, result
        self.tree = SearchTreeView(self.log, most=None)
        self.numbers: dict[Reached, int] = {}
        self.waiting: dict[Reached, None] = {}  # those that are drawn, and not yet expanded
        self.expanded: set[str] = set()
        self.expansions = 0
        self.goals: list[Reached] = []
        self._labelled = self._own_labels()
        self.end = self._end_of(result)
        self.on_the_path = set(_line_to(self.end))
        self._draw(grown.root)
        self.add_step(0)
        for time, events in groupby(_merged(grown.events), lambda event: event.time):
            if time is not None:
                for event in events:
                    self._tell(event, time)
                self.news = self.news[-2:]
                self.add_step(time)

    def _own_labels(self) -> dict[str, tuple[str, Any]]:
        """Return each state's name and board by the problem's `label`, if it has one that works."""
        with suppress(Exception):
            names = StateNames(self.grown.problem.label)
            states = {text: nodes[0].state for text, nodes in self.grown.copies.items()}
            return {text: (names.text(s), names.board(s)) for text, s in states.items()}
        return {}

    def _name(self, node: Reached) -> str:
        return self._labelled.get(node.name, (node.name,))[0]

    def _end_of(self, result: Any) -> Reached | None:
        """Return the node at which the returned path ends, if a path was returned."""
        parts = [result, *(result if type(result) in (tuple, list) and len(result) < 5 else ())]
        parts += [fields_of(result).get(name) for name in ("path", "moves", "actions")]
        with suppress(Exception):
            return next(filter(None, (self.grown.end_of(part, True) for part in parts)), None)
        return None

    def _draw(self, node: Reached) -> Part:
        for each in _line_to(node) if node not in self.numbers else ():
            if each not in self.numbers:
                text, board = self._labelled.get(each.name, (each.name, each.board))
                parent = self.numbers[each.parent] if each.parent else None
                self.numbers[each] = self.tree.add(
                    parent, text, resting="live", choice=_move(each), board=board
                )
                self.waiting[each] = None
        return self.tree.node(self.numbers[node])

    def _tell(self, event: Event, time: int) -> None:
        node, here = event.node, self._name(event.node)
        if event.sort == "expand" and not self.news and node in self.waiting:
            self._ask(node, time)
        self.light, self.verdict = [self._draw(node)], ""
        self.tree.go(self.numbers[node])
        if event.sort == "goal":
            self.tree.solution(self.numbers[node])
            self.goals.append(node)
            self.news.append(f"It tests whether {here} is a goal.")
            self.verdict, self.moment = "It is.", "goal"
            return
        self.news.append(f"It goes on with {here}.")
        if event.sort == "expand":
            self.news[-1] = f"It expands {here}{' again' if node.name in self.expanded else ''}."
            if node.name in self.expanded:
                self.moment = "expanded again"
            self.expansions += 1
            self.expanded.add(node.name)
            self.waiting.pop(node, None)
            if self.tree.resting[self.numbers[node]] == "live":
                self.tree.rest(self.numbers[node], "done" if node.children else "dead")
        new = [child for child in event.children if child.is_first and child not in self.numbers]
        used = (c for c in event.children if c.is_expanded or c.is_goal or c in self.on_the_path)
        drawn = {*new, *used}
        self.light += [self._draw(child) for child in event.children if child in drawn]
        if event.children or not node.children:
            self.verdict = self._successors(new, len(event.children) - len(new))

    def _successors(self, new: list[Reached], old: int) -> str:
        named = [self._name(child) + (f" by {child.move}" if _move(child) else "") for child in new]
        if len(named) > MOST_NAMED or sum(map(len, named)) > 80:
            named = [count(len(new), "new state")]
        named += [f"{count(old, 'state')} seen before"] if old else []
        if not named:
            return "That gives no successors."
        return f"That gives {listed([*map(WholeName, named)])}."

    def _ask(self, node: Reached, time: int) -> None:
        """Ask which node is next, with the oldest and the newest among the choices."""
        if len(self.waiting) < 2 or not self.may_ask("next"):
            return
        waiting = [n for n in self.waiting if n is node or n.name not in self.expanded]
        likely = {n.name: n for n in [node, waiting[0], waiting[-1], *waiting[1:3], node]}
        offered = sorted([*likely.values()][:MOST_CHOICES], key=self.numbers.__getitem__)
        if len(offered) > 1:
            clicks = {self._draw(each).key: self._name(each) for each in offered}
            self.questions[time] = Question(
                "Which of these states will it expand next?",
                self._name(node),
                tuple(clicks.values()),
                clicks=clicks,
                otherwise="is not next. Go by the order in which this code takes its states.",
            )

    def play(self, time_of: Callable[[str, str], int]) -> None:
        """Add the steps that play the path. `time_of` gives the story a step for each caption."""

        def say(reason: str, verdict: str, light: Iterable[Part] = (), moment: Any = False) -> None:
            self.news, self.verdict, self.moment = [reason], verdict, moment
            self.light = list(light)
            self.add_step(time_of(reason, verdict))

        if (end := self._solution()) is not None:
            self._draw(end)
            self.tree.solution(self.numbers[end])
            self.tree.best = self.numbers[end]
            self.tree.play(self.numbers[end], say)

    def _solution(self) -> Reached | None:
        """Return the end of the returned path, unless a goal test has not passed it."""
        if self.end is None:
            return self.goals[0] if len(self.goals) == 1 else None
        is_goal = any(goal.name == self.end.name for goal in self.goals)
        return self.end if is_goal or not self.grown.problem else None

    def ending(self, result: Any) -> None:
        states = count(len(self.grown.copies), "state")
        self.news = [f"It has made {count(self.expansions, 'expansion')}, and has seen {states}."]
        self.verdict = f"Its result is {shorten(brief(result), 120)}."
        if self.end:
            moves = count(len(self.on_the_path) - 1, "move")
            self.verdict = f"It returns a path of {moves}, to {self._name(self.end)}."
            self.light = [self._draw(self.end)]
            if not self._solution():
                self.verdict += " No goal test has passed that state."
        self.tree.close()

    def setting(self) -> str:
        return f" from {self._name(self.grown.root)}"

    def panels(self) -> list[Panel]:
        return self.tree.panels("Search tree", is_alone=True)

    def legend(self) -> list[LegendEntry]:
        fruitful = "leads to a goal" if self.grown.problem else "on the path"
        return [
            LegendEntry("bud", "path", "current path"),
            LegendEntry("bud", "live", "not expanded"),
            LegendEntry("bud", "done", "expanded"),
            LegendEntry("bud", "dead", "no successors"),
            LegendEntry("bud", "fruitful", fruitful),
            LegendEntry("fold", "folded", "folded"),
            LegendEntry("star", "solution", "goal" if self.grown.problem else "end of the result"),
        ]


def _move(node: Reached) -> str:
    """Return the move that led to a node, unless that only names the node's state."""
    return "" if node.move == node.name else node.move


def _line_to(node: Reached | None) -> list[Reached]:
    line = []
    while node:
        line.append(node)
        node = node.parent
    return line[::-1]


def _merged(events: list[Event]) -> Iterator[Event]:
    """Join each expansion with the moves that follow it at once, at the time of the last."""
    held: Event | None = None
    for event in events:
        if held and event.sort == "move" and event.node is held.node and held.sort != "goal":
            held.children += [child for child in event.children if child not in held.children]
            held.time = event.time or held.time
            continue
        if held:
            yield held
        held = Event(event.sort, event.node, list(event.children), event.time)
    if held:
        yield held
