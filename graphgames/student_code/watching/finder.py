"""Finding the values that can be drawn, and choosing among their pictures by how they are used."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from types import CodeType
from typing import Any

from graphgames.animation.drawing.maze_panel import plan_of
from graphgames.animation.recording.reads import Read
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import visible_variables
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs
from graphgames.student_code.watching.graph_forms import HeldGraph, WatchedGraph, graphs_in, rows_of
from graphgames.student_code.watching.grid import GridPicture
from graphgames.student_code.watching.maze import MazePicture
from graphgames.student_code.watching.picture import Claim, Hints, RunPicture, name_of
from graphgames.student_code.watching.search import SearchPicture
from graphgames.student_code.watching.tree import TreePicture, linked_from
from graphgames.support.errors import InputError
from graphgames.support.student_objects import CONTAINERS, fields_of
from graphgames.support.text import brief, listed

MAX_GRAPHS, MAX_TRIES = 5, 6
_SIMPLE = (int, float, bool, type(None))
DRAWN_AS = ("graph", "grid")


def checked_on(on: object) -> dict[str, str]:
    if on is None:
        return {}
    if not isinstance(on, Mapping) or not all(isinstance(n, str) and on[n] in DRAWN_AS for n in on):
        raise InputError(
            f'on is {brief(on)}. Name a variable, and say if it is a "graph" or a "grid", '
            'as in on={"adj": "graph"}.'
        )
    return {name.removeprefix("self."): drawn_as for name, drawn_as in on.items()}


class PictureFinder:
    """The pictures that may fit a run.

    It looks at an argument when it is passed, and at any other value when it is first read.
    """

    def __init__(self, hints: Hints, like_picture: RunPicture | None, is_depth_first: bool) -> None:
        """`like_picture` is the picture that `like=` gives, if any."""
        self.hints, self.like_picture, self.is_depth_first = hints, like_picture, is_depth_first
        self.like, self.on = hints.like, hints.on
        kinds = self.like.inputs.values() if self.like else ()
        # Whether the algorithm in `like=` needs a directed graph, or None if either sort will do.
        self._is_directed = next((k.directed for k in kinds if isinstance(k, Graphs)), None)
        self._topics_graph: Any = None  # the argument that `hints.graph` describes, if no matrix
        self.grids = GridPicture()
        self.pictures: list[RunPicture] = [self.grids, *([like_picture] if like_picture else [])]
        self.searches: dict[int, list[SearchPicture]] = {}  # by the id of what is looked up in
        self.remark = ""  # for the first caption
        self._drawn: dict[int, Any] = {}
        self._tries: Counter[object] = Counter()
        self._is_settled = self._has_given_up = False
        self._seen: set[CodeType] = set()

    def notify(self, event: str, *details: Any) -> None:
        """Call a method of every picture. One that cannot follow the student's data is dropped."""
        for picture in self.pictures:
            try:
                getattr(picture, event)(*details)
            except Exception:
                self.pictures = [other for other in self.pictures if other is not picture]
                self._has_given_up = True

    def attempt(self, action: Callable[..., None], *details: Any) -> None:
        """Do something that all the pictures depend on. If it fails, only the calls are shown."""
        try:
            action(*details)
        except InputError:  # the graph is too big to draw
            raise
        except Exception:
            self.pictures, self._is_settled, self._has_given_up = [], True, True

    def is_drawn(self, value: Any) -> bool:
        """Return whether the value is drawn as a graph, and so is not shown as a variable."""
        return id(value) in self._drawn

    def settle(self, keeps_none: bool) -> None:
        """Drop all but the best picture if its claim is strong, to speed up a long run."""
        if keeps_none:
            self.pictures, self._is_settled = [], True
        elif (best := self.best()) and best.claim()[0] >= Claim.MODEL:
            self.pictures, self._is_settled = [best], True

    def needs_only_changes(self) -> bool:
        return self._is_settled and all(picture.ignores_reads() for picture in self.pictures)

    def called(self, call: Call) -> None:
        if call.code in self._seen:
            given = zip(call.code.co_varnames, call.arguments, strict=False)
            for name, value in given if self.grids.grids else ():
                if not isinstance(value, _SIMPLE):
                    self._offer_grid(value, name)
            return
        is_first = not self._seen
        self._seen.add(call.code)
        if self._is_settled:
            return
        variables = visible_variables(call)
        if is_first and (known := self.hints.graph) and known.name in variables:
            self._add_topics_graph(known, variables[known.name])
        if is_first:  # what its arguments hold may be used only by a helper
            for name, value in list(variables.items()):
                fields = fields_of(value) if self._may_hold_a_problem(value) else {}
                variables |= {f"{name}.{field}": inner for field, inner in fields.items()}
        for name, value in variables.items():
            if not isinstance(value, _SIMPLE):
                self._offer_grid(value, name)
                is_given = is_first or name not in call.code.co_varnames
                is_argument = is_first and name in call.variables
                self._offer_graph(value, name, is_given, is_argument)
                if is_given and not any(isinstance(p, TreePicture) for p in self.pictures):
                    self._offer_linked(value)

    def assigned(self, call: Call, statement: Statement) -> None:
        for name in statement.targets:
            if not isinstance(value := call.variables.get(name), _SIMPLE):
                self._offer_grid(value, name)
        if not statement.targets and statement.text.startswith("self."):
            name = statement.text.partition(" =")[0]
            if name in (variables := visible_variables(call)):
                self._offer_grid(variables[name], name)

    def read(self, call: Call, reads: Iterable[Any]) -> None:
        for read in map(Read._make, reads):
            container, value = read.container, read.value
            if isinstance(value, _SIMPLE) or isinstance(container, str):
                self.grids.read(read)
                for picture in self.pictures:
                    if isinstance(picture, SearchPicture):
                        picture.use.entry_read(read)
                continue
            rows = rows_of(container)
            if not self.grids.holds(container) and self._may_try(container, "grid"):
                self._offer_grid(container, name_of(container, visible_variables(call)))
            self.grids.read(read)
            searches = self.searches.get(id(rows), ())
            if not self._is_settled and any(search.use.has_grown() for search in searches):
                self._forget(rows)  # it was still being built
            is_new = id(rows) not in self.searches and isinstance(value, (*CONTAINERS, Mapping))
            if is_new and not self._is_settled and self._may_try(rows, "graph"):
                self._offer_graph(container, name_of(container, visible_variables(call)), False)
            for search in self.searches.get(id(rows), ()):
                search.use.row_read(read)

    def best(self) -> RunPicture | None:
        """Return the picture with the strongest claim. Of equals, it is the first found."""
        is_like_shown = self.like_picture is not None and self.like_picture.claim()[0]
        rivals = [p for p in self.pictures if not (is_like_shown and isinstance(p, SearchPicture))]
        if any(self.hints.show.values()) and self.searches:
            rivals = [p for p in rivals if isinstance(p, SearchPicture)]
        else:
            rivals = [p for p in rivals if not self._only_fills_a_table(p)]
        if self.on:
            rivals = [p for p in self.pictures if p.claim()[0] == Claim.ASKED_FOR]
        for picture in sorted(rivals, key=lambda picture: picture.claim(), reverse=True):
            is_true = not isinstance(picture, TreePicture) or picture.is_still_true()
            if picture.claim()[0] and is_true:
                return picture
        return None

    def _only_fills_a_table(self, picture: RunPicture) -> bool:
        """Return whether it is a graph that is only read to fill a table, as by Floyd-Warshall."""
        if not isinstance(picture, SearchPicture):
            return False
        if not picture.use.is_given and self.grids.is_keyed(picture.use.held.rows):
            return True  # it is the table itself, which looks like a complete graph
        has_a_tree = ("edge", "tree") in picture.log.shown
        return not has_a_tree and self.grids.has_table_for(len(picture.graph))

    def explanation(self, shown: RunPicture | None) -> str:
        """Say why there are only the calls to show, if more might have been expected."""
        calls = "so this shows its calls and variables."
        if shown:
            return self.remark
        if self._has_given_up:
            return f"Its data could not be followed in a picture, {calls}"
        if self.on:
            asked = [f"{drawn_as} called {name}" for name, drawn_as in self.on.items()]
            return f"No {listed(asked, last='or')} was found that can be drawn, {calls}"
        if any(isinstance(picture, TreePicture) for picture in self.pictures):
            return f"It changes its tree, {calls}"
        if self.like:
            return f"Nothing was found to follow as in {self.like.name}, {calls}"
        if unclear := [grid.name for grid in self.grids.grids if grid.fixed_reads]:
            fix = f'To draw it, pass on={{"{unclear[0]}": "grid"}}.'
            return f"It is not clear what {unclear[0]} is, {calls} {fix}"
        return self.remark

    def _may_hold_a_problem(self, value: Any) -> bool:
        return type(value).__module__.split(".")[0] not in ("networkx", "graphgames", "numpy")

    def _may_try(self, container: Any, drawn_as: str) -> bool:
        self._tries[id(container), drawn_as] += 1
        return self._tries[id(container), drawn_as] <= MAX_TRIES

    def _asked(self, name: str) -> str | None:
        return self.on.get(name) or self.on.get(name.rpartition(".")[2])

    def _offer_grid(self, value: Any, name: str) -> None:
        if value is self._topics_graph:
            return
        if self._asked(name) == "grid":
            if grid := self.grids.offer(value, name):
                grid.is_asked_for = True
        elif not self.on and name:
            self.grids.offer(value, name)

    def _offer_graph(
        self, value: Any, name: str, is_given: bool, is_argument: bool = False
    ) -> None:
        is_asked_for = self._asked(name) == "graph"
        if (self.on and not is_asked_for) or len(self.searches) >= MAX_GRAPHS:
            return
        found = graphs_in(value, "edges" if is_asked_for else name, self._is_directed is False)
        if not found or id(found[0].rows) in self.searches:
            return
        for held in found:
            try:
                search = self._add_search(held._replace(name=name), value, is_given)
            except InputError:  # it is too big to draw
                if is_argument and held.form in ("dict", "networkx"):
                    raise
                continue
            search.use.is_asked_for = is_asked_for

    def _add_topics_graph(self, known: HeldGraph, value: Any) -> None:
        """Draw a topic's graph as its kind has read it, with its direction and its lone nodes."""
        if known.form == "matrix":  # which may be changed in place, as a table
            self._offer_grid(value, known.name)
        else:
            self._topics_graph = value
        held = known._replace(graph=WatchedGraph(known.graph), rows=rows_of(value))
        self._add_search(held, value, is_given=True).use.is_known = True

    def _add_search(self, held: HeldGraph, value: Any, is_given: bool) -> SearchPicture:
        known = self.hints.graph
        if known and _arcs(known.graph) == _arcs(held.graph):  # the code has made its own copy
            held = held._replace(graph=WatchedGraph(known.graph))
        elif self._is_directed and held.form != "networkx":
            held.graph.directed = True
        search = (MazePicture if plan_of(held.graph) else SearchPicture)(held, is_given, self.hints)
        search.claims_depth_first = self.is_depth_first
        self.searches.setdefault(id(held.rows), []).append(search)
        self.pictures.append(search)
        if held.form in ("dict", "networkx", "lists") and not self.grids.holds(value):
            self._drawn[id(value)] = value
        return search

    def _forget(self, rows: Any) -> None:
        for search in self.searches.pop(id(rows)):
            self.pictures = [picture for picture in self.pictures if picture is not search]
        self._drawn.pop(id(rows), None)
        if self._tries["regrown"] < 200:
            self._tries[id(rows), "graph"] -= 1
        self._tries["regrown"] += 1

    def _offer_linked(self, value: Any) -> None:
        with suppress(Exception):
            roots = list(dict.values(value)) if isinstance(value, dict) else value
            root = roots[0] if isinstance(roots, list) and roots else value
            is_ours = self._may_hold_a_problem(root) or "left" in fields_of(root)
            if not self.on and is_ours and (linked := linked_from(root)):
                self.pictures.append(TreePicture(linked))


def _arcs(graph: Adjacency) -> set[tuple[Any, Any]]:
    return {(v, w) for v in graph for w in graph[v]}
