"""How code uses something that could be a graph, which tells whether it is one."""

from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.recording.reads import Read
from graphgames.student_code.watching.graph_forms import Held
from graphgames.student_code.watching.picture import Claim


class GraphUse:
    """A matrix's rows are scanned from end to end, and a grid's cells are picked out."""

    def __init__(self, held: Held, is_given: bool) -> None:
        self.held, self.is_given, self.is_asked_for = held, is_given, False
        self.is_known = False  # whether it is a topic's own graph, whatever the code does with it
        self.indexed: set[int] = set()  # the lists in which a node has been looked up
        self.visited: set[Node] = set()
        self.has_followed_an_edge = self._has_changed = False
        self._reads: list[Read] = []
        self._scans = self._picks = self._sweeps = 0
        is_in_a_list = held.form in ("matrix", "lists") and isinstance(held.rows, list | tuple)
        self._rows = {id(row) for row in held.rows} if is_in_a_list else set()
        self._dict_rows = {*map(id, dict.values(held.rows) if isinstance(held.rows, dict) else ())}
        self._is_ragged = is_in_a_list and len(set(map(len, held.rows))) > 1
        self._first = (
            [row[:] for row in held.rows] if is_in_a_list and held.form == "matrix" else None
        )
        self._size = self._measured()

    def is_a_row(self, container: Any) -> bool:
        """Return whether it is the graph's own container of some node's neighbours."""
        return id(container) in self._rows or id(container) in self._dict_rows

    def row_read(self, read: Read) -> None:
        key = read.key
        if isinstance(key, tuple) and self.held.form == "matrix":  # as numpy takes it
            self._reads.append(read._replace(key=key[0], how=""))
        elif self.held.form != "edges":
            self._reads.append(read)

    def entry_read(self, read: Read) -> None:
        """Of a number, from any container."""
        if read.container is self.held.rows:
            self.row_read(read)
        elif id(read.container) not in self._rows:
            if isinstance(read.container, list) and read.how != "constant":
                self.indexed.add(id(read.container))
            return
        if read.how == "sweep":
            self._scans += 1
        else:
            self._picks += 1

    def take_reads(self) -> tuple[list[Node], list[Node]]:
        """The nodes visited since the last time, and those only passed in a loop over them all."""
        if not self._reads:
            return [], []
        reads = [r for r in self._reads if self.held.graph.has(r.key)]
        self._reads = []
        swept = list(dict.fromkeys(read.key for read in reads if read.how == "sweep"))
        nodes = list(dict.fromkeys(read.key for read in reads if read.how != "sweep"))
        self._sweeps += len(swept)
        for v in nodes:
            if v not in self.visited and not self.has_followed_an_edge:
                self.has_followed_an_edge = any(v in self.held.graph[u] for u in self.visited)
            self.visited.add(v)
        return nodes, swept

    def neighbours(self, v: Node) -> list[Node]:
        """As they are now, for the code may take edges away."""
        graph = self.held.graph
        row = dict.get(self.held.rows, v) if isinstance(self.held.rows, dict) else None
        return list(row) if row is not None and all(map(graph.has, row)) else list(graph[v])

    def has_grown(self) -> bool:
        """Asked only until a search of it is under way."""
        return not self.has_followed_an_edge and self._measured() > self._size

    def check_unchanged(self) -> None:
        if self._first is not None and not self._has_changed:
            self._has_changed = list(self.held.rows) != self._first

    @property
    def is_refuted(self) -> bool:
        """Whether it is used as a grid is."""
        is_certain = self.is_asked_for or self.is_known or self._is_ragged
        if is_certain or self.held.form not in ("matrix", "lists"):
            return False
        if self.held.form == "lists":
            return self._picks > 0 or (self._scans > 0 and not self.has_followed_an_edge)
        return self._has_changed or (self._picks > 8 and 4 * self._picks > self._scans)

    def claim(self) -> tuple[Claim, int]:
        used, form = len(self.visited), self.held.form
        if self.is_asked_for:
            if form == "matrix" and not self._scans:
                return Claim.ASKED_FOR, used - 0.5  # type: ignore[return-value]
            return Claim.ASKED_FOR, used - 1 if form == "edges" else used
        if self.is_known:
            return Claim.SEARCHED if self.has_followed_an_edge else Claim.MODEL, used
        if self.is_refuted or (form == "matrix" and 4 * self._picks > self._scans):
            return Claim.NONE, 0
        if self.has_followed_an_edge and (self.is_given or self._measured() <= self._size):
            return Claim.SEARCHED, used
        is_plain = form in ("dict", "networkx", "edges") or (
            self._is_ragged and used + self._sweeps
        )
        return Claim.GIVEN if self.is_given and is_plain else Claim.NONE, used + self._sweeps

    def _measured(self) -> int:
        rows: Any = self.held.rows
        if self.held.form not in ("dict", "lists", "networkx"):
            return 0
        rows = rows.values() if hasattr(rows, "values") else rows
        return sum(len(row) for row in rows if hasattr(row, "__len__"))
