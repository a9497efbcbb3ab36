"""A reader's version of a search of a game or of the subsets, in the picture of the course's."""

from numbers import Real
from typing import Any

from graphgames.algorithms.game_graphs import State
from graphgames.checked.games import moves_of
from graphgames.drawing.scene import Meaning, Panel
from graphgames.drawing.tree_panel import Bud
from graphgames.games.referee import Referee
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change
from graphgames.support.text import brief, is_hashable, shorten, signed
from graphgames.topics.game_graphs import LEGEND, StatePicture
from graphgames.topics.game_view import view_of
from graphgames.topics.own.code import OwnCode, has_result
from graphgames.topics.search_tree import SearchTree


class OwnDescent(OwnCode):
    """A call gets a node if its arguments show that it has gone one level further down."""

    def __init__(self, function: str) -> None:
        super().__init__(function)
        self.tree = SearchTree(self.board, self.links)
        self.at: dict[Call, tuple[int, Any]] = {}  # each call's node, and what that stands for
        self.owners: dict[int, Call] = {}

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        raise NotImplementedError

    def called(self, call: Call) -> None:
        parent, above = self.at.get(call.caller, (None, None))  # type: ignore[arg-type]
        found = (
            self.descend(call, parent, above) if parent is not None or not self.tree.buds else None
        )
        if found:
            bud, meaning = found
            node = self.tree.add(parent, bud.label, choice=bud.choice, squares=bud.squares)
            self.at[call], self.owners[node], self.is_key = (node, meaning), call, "new node"
        elif parent is not None:
            self.at[call] = parent, above
        super().called(call)

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        if call in self.at:
            self.tree.go(self.at[call][0])
            self.lit.append(("bud", self.at[call][0]))

    def returned(self, call: Call, value: Any) -> None:
        self.noticed(call, [], None)
        if call in self.at and self.owners[self.at[call][0]] is call and has_result(call, value):
            self.tree.note(self.at[call][0], self.note(value))
        super().returned(call, value)

    def note(self, value: Any) -> str:
        return shorten(brief(value), 10)

    def ending(self, result: Any) -> None:
        self.tree.close()
        super().ending(result)

    def legend(self) -> list[Meaning]:
        words = {"path": "on the stack", "done": "returned"}
        return [
            *(Meaning("bud", *pair) for pair in words.items()),
            Meaning("fold", "folded", "folded"),
        ]


class OwnLookAhead(OwnDescent):
    def __init__(self, function: str, game: Any, state: State = None) -> None:
        super().__init__(function)
        self.game, self.view = Referee(game, state), view_of(game)

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        if parent is None:
            return self.view.bud(None, None, self.game.start), self.game.start
        names, rules = call.code.co_varnames[: call.code.co_argcount], self.game
        given = [call.variables["state"]] if "state" in names else call.arguments
        given = [v for v in given if type(v) is type(above)][:1]
        for move in rules.moves(above) if given and rules.score(above) is None else ():
            if rules.after(above, move) == given[0]:
                return self.view.bud(parent, move, given[0]), given[0]
        return None

    def note(self, value: Any) -> str:
        is_rating = isinstance(value, Real) and not isinstance(value, bool)
        if isinstance(value, tuple):
            return shorten(", ".join(map(self.note, value)).replace("None", "–"), 12)
        return signed(value) if is_rating else super().note(value)

    def panels(self) -> list[Panel]:
        bands = self.view.bands(self.game.start)
        is_tree = len(self.tree.buds) > 1
        return self.tree.panels("States, and what each call returned", True, bands) * is_tree


class OwnSubsets(OwnDescent):
    """The subset so far is the argument that was empty in the call at the root."""

    def __init__(self, function: str, letters: str) -> None:
        super().__init__(function)
        self.parameter = ""

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        if parent is None:
            given = zip(call.code.co_varnames, call.arguments, strict=False)
            empty = (
                name for name, value in given if isinstance(value, str | list | tuple) and not value
            )
            self.parameter = next(empty, "")
        value = call.variables.get(self.parameter)
        if self.parameter not in call.code.co_varnames or not isinstance(value, str | list | tuple):
            return None
        subset = "".join(map(str, value))
        added = subset.removeprefix(above or "")
        choice = (
            "" if parent is None or not subset.startswith(above) else f"+{added}" if added else "−"
        )
        return Bud(parent, shorten(subset, 12) or "{}", choice=shorten(choice, 6)), subset

    def panels(self) -> list[Panel]:
        return self.tree.panels(f"Values of {self.parameter}", True) * (len(self.tree.buds) > 1)


class OwnLabels(OwnCode):
    """The state graph, coloured by any dict from states to "win" and "lose", or True and False."""

    def __init__(self, function: str, game: Any) -> None:
        super().__init__(function)
        self.picture = StatePicture(self.board, moves_of(game))
        self.hovers = self.picture.hovers

    def _is_state(self, value: Any) -> bool:
        return is_hashable(value) and not isinstance(value, bool) and value in self.picture.graph

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        for change in changes:
            for state, value in change.added if isinstance(change.container, dict) else ():
                if self._is_state(state):
                    self._entry(state, value)
        if self._is_state(state := call.variables.get("state")):
            self.lit.append(("node", state))

    def _entry(self, state: State, value: Any) -> None:
        verdict = ("lose", "win")[value] if isinstance(value, bool) else value
        if isinstance(verdict, str) and verdict in ("win", "lose", "draw"):
            self.board.set(("square", state), "")
            self.picture.label(state, verdict)
            self.is_key = "label"
        elif isinstance(value, dict | list | set):
            for later in filter(
                self._is_state, value.values() if isinstance(value, dict) else value
            ):
                self.board.set(("edge", state, later), "plain")

    def panels(self) -> list[Panel]:
        return [self.picture.diagram(540).panel("State graph")]

    def legend(self) -> list[Meaning]:
        return [m._replace(text=f"labelled {m.text}") for m in LEGEND if m.kind != "edge"]
