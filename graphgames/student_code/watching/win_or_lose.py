"""The picture of a win/lose recursion: the states that it visits, labelled as its calls return.

The code may be faulty, so a caption says how a state *is labelled*, and never that the label is
right.
"""

from collections.abc import Sequence

from graphgames.algorithms.game_graphs import Moves, State
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.game_views import StateGraphView, fits
from graphgames.animation.story.steps import Part, choice_question
from graphgames.animation.story.topic import Outcomes
from graphgames.student_code.watching.game_calls import GameCalls, Visit, is_at_odds
from graphgames.student_code.watching.picture import RunPicture
from graphgames.support.text import count, listed, name, with_noun


def graph_of(visits: Sequence[Visit]) -> Moves:
    """Return the states and moves that were tried. A move is named by where it leads."""
    graph: Moves = {visit.state: {} for visit in visits}
    for visit in visits:
        graph[visit.state].update({move.state: move.state for move in visit.moves})
    return graph


class WinOrLosePicture(RunPicture):
    """The states that a recursion visits. It is made after the run, when all of them are known."""

    replaces_line_captions = stands_alone = True

    def __init__(self, visits: list[Visit], axes: tuple[str, ...], words: Outcomes) -> None:
        super().__init__()
        self.visits, self.words = visits, words
        self.adjectives = {"win": words.win, "lose": words.lose, "draw": "drawn"}
        self.states = StateGraphView(self.log, graph_of(visits), axes).follow_the_pointer()
        self.labels: dict[State, str] = {}
        self._searched: set[State] = set()
        self._path: list[Visit] = []
        self._winning_moves: set[tuple[State, State]] = set()

    @classmethod
    def of_run(
        cls, calls: GameCalls, words: Outcomes, last: int, is_finished: bool
    ) -> "WinOrLosePicture | None":
        """Draw a run whose last step is `last`, or return None if it has no picture that fits."""
        visits = calls.visits()
        if not visits or not fits(graph_of(visits)):
            return None
        picture = cls(visits, calls.axes, words)
        events = {visit.start: (picture._arrive, visit) for visit in visits}
        events |= {v.end: (picture._decide, v) for v in visits if v.end is not None}
        for time in sorted(time for time in events if time < last):
            tell, visit = events[time]
            tell(visit)
            picture.add_step(time)
        if is_finished:
            picture._sum_up()
        picture.add_step(last)
        return picture

    def setting(self) -> str:
        words = self.words
        return f", to label {words.noun}s {words.win} or {words.lose} for the player to move"

    def _named(self, visit: Visit) -> str:
        return with_noun(visit.state, self.words.noun)

    def _arrive(self, visit: Visit) -> None:
        self._back_up_to(visit.caller)
        self._path.append(visit)
        here, node = self._named(visit), self.states.node(visit.state)
        self.light = [node]
        if visit.caller:
            self.states.edge(visit.caller.state, visit.state).mark("played")
            self.news = [f"From {self._named(visit.caller)}, it tries the move to {here}."]
        else:
            self.news = [f"{visit.text} starts at {here}."]
        if visit.state not in self.labels:
            node.mark("active")
        elif visit.moves:
            known = self.adjectives[self.labels[visit.state]]
            self.verdict = f"That is labelled {known} already, but is worked out again."
            self.moment = "repeated call"

    def _back_up_to(self, caller: Visit | None) -> None:
        """Take the calls below this one off the path, whether they returned or raised."""
        while self._path and self._path[-1] is not caller:
            visit = self._path.pop()
            if visit.state not in self.labels:
                self.states.node(visit.state).clear()
            if visit.caller:
                move = visit.caller.state, visit.state
                self.states.edge(*move).mark("win" if move in self._winning_moves else "")

    def _decide(self, visit: Visit) -> None:
        self._back_up_to(visit)
        states, state, label = self.states, visit.state, visit.label
        losing = [move for move in visit.moves if move.label == "lose"][-1:]
        reason, before = self._reason(visit, losing), self.labels.get(state)
        if visit.moves:
            self._searched.add(state)
        if label != before and label != "draw" and self.may_ask(label):
            self._ask(visit)
        self.labels[state] = label
        states.square(state).clear()
        states.node(state).clear()
        states.label(state, label)
        if losing and label == "win":
            self._winning_moves.add((state, losing[0].state))
            states.edge(state, losing[0].state).mark("win")
        how = "is" if before is None else "is still" if before == label else "is now"
        self.news, self.light = [reason], self._parts(visit, losing or visit.moves)
        self.verdict = f"{self._named(visit)} {how} labelled {self.adjectives[label]}."
        if is_at_odds(visit):
            self.moment = "surprising label"

    def _parts(self, visit: Visit, moves: list[Visit]) -> list[Part]:
        edges = (self.states.edge(visit.state, later) for later in _states(moves))
        return [self.states.node(visit.state), *edges]

    def _reason(self, visit: Visit, losing: list[Visit]) -> str:
        """Say what the call found, and what it then returned."""
        words, returns = self.words, f"{visit.text} returns {visit.result_text}"
        leaves = f"leaves the opponent in a {words.noun} labelled"
        if not visit.moves:
            is_known = visit.state in self._searched
            return f"{returns}, with {'no search this time' if is_known else 'no further call'}:"
        if losing:
            found = f"The move to {name(losing[0].state)} {leaves} {words.lose}"
        elif visit.is_decorated:
            found = f"No new call gives a {words.lose} {words.noun}, but cached ones are not seen"
        elif all(move.label == "win" for move in visit.moves):
            tried = "The one move tried" if len(visit.moves) == 1 else "Every move tried"
            found = f"{tried}, to {listed(_states(visit.moves), 3)}, {leaves} {words.win}"
        else:
            found = f"No move that was tried {leaves} {words.lose}"
        return f"{found}, {'yet' if is_at_odds(visit) else 'and'} {returns}:"

    def _ask(self, visit: Visit) -> None:
        words = self.words
        notes = {
            words.win: f"A {words.win} {words.noun} needs a move to a {words.lose} one.",
            words.lose: f"One move to a {words.lose} {words.noun} is enough to win.",
        }
        if not visit.moves or visit.is_decorated or is_at_odds(visit):
            notes = dict.fromkeys(notes, "Go by what the code does here.")
        either = f"{words.win} or {words.lose}"
        prompt = f"{visit.text} is about to return. Will it label {self._named(visit)} {either}?"
        light = self._parts(visit, visit.moves)
        assert visit.end is not None
        self.questions[visit.end] = choice_question(
            prompt, self.adjectives[visit.label], notes, light
        )

    def _sum_up(self) -> None:
        self._back_up_to(None)
        first, size = self.visits[0], count(len(self.labels), self.words.noun)
        self.news = [f"It has labelled {size} in {count(len(self.visits), 'visit')}."]
        if first.label:
            label = f"{self._named(first)} is labelled {self.adjectives[first.label]}"
            self.verdict = f"{first.text} returned {first.result_text}, so {label}."
            self.light = [self.states.node(first.state)]

    def panels(self) -> list[Panel]:
        return [self.states.panel(title=f"The {self.words.noun}s that it visits")]

    def legend(self) -> list[LegendEntry]:
        words = self.words
        return [
            LegendEntry("node", "active", "being decided"),
            LegendEntry("node", "win", words.win),
            LegendEntry("square", "*", words.lose),
            LegendEntry("node", "draw", "drawn"),
            LegendEntry("edge", "played", "move being tried"),
            LegendEntry("edge", "win", f"{words.win} move"),
        ]


def _states(visits: list[Visit]) -> list[State]:
    return list(dict.fromkeys(visit.state for visit in visits))
