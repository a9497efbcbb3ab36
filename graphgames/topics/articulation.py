"""Highest labels, articulation points and bridges, told step by step."""

from itertools import islice, pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.checked.graphs import articulation_points, bridges, highest_labels, is_repeated
from graphgames.drawing.scene import Key
from graphgames.inputs.adjacency import undirected
from graphgames.support.text import count, listed, name, natural
from graphgames.topics.depth_first import DepthFirstWalk
from graphgames.topics.questions import a_number, yes_or_no
from graphgames.topics.story import at, tells

Labels = dict[Node, int]
LONGEST_PATH_LIT = 12  # in a movie, where lighting every whole path would be quadratic


@tells(highest_labels)
class Highest(DepthFirstWalk):
    function = "highest_labels"
    drops_are_key = True
    asks_next = False

    def __init__(self, graph: object, start: Node = None) -> None:
        super().__init__(undirected(graph, self.function), start, self.function)
        self.highest: Labels = {}
        self.climb: dict[Node, tuple[Node, Node]] = {}  # the dashed edge that gives each highest

    @at("mark v")
    def mark(self, v: Node, parent: Node, prenum: Labels, highest: Labels) -> None:
        reason, lit = self.push(v, parent, prenum[v])
        self._relabel(v, highest)
        labels = f"prenum[{name(v)}] = {prenum[v]}, and highest[{name(v)}] starts at {highest[v]}."
        self.say(f"{reason} {labels}", lit=[*lit, ("right", v)])

    @at("a dashed edge")
    def dashed(self, v: Node, w: Node, prenum: Labels, highest: Labels) -> None:
        self.picture.set_edge(v, w, "dashed")
        if prenum[w] < prenum[v]:
            mix_up = f"{highest[w]} is {name(w)}'s highest; a dashed edge gives its prenum."
            self._ask_highest(v, w, "the dashed edge to", prenum[w], (highest[w], mix_up))
        way = "up to" if prenum[w] < prenum[v] else "down to" if v != w else "round to"
        offer = (
            f"The dashed edge {self.picture.edge_name(v, w)} leads {way} prenum[{name(w)}] = "
            f"{prenum[w]}"
        )
        if self._weigh(
            offer, v, highest, [self.picture.edge(v, w), ("left", w)], self.drops_are_key
        ):
            self.climb[v] = (v, w)

    @at("a child")
    def child(self, v: Node, w: Node, prenum: Labels, highest: Labels) -> None:
        mix_up = f"{prenum[w]} is {name(w)}'s prenum; from a child you take its highest."
        self._ask_highest(v, w, "its child", highest[w], (prenum[w], mix_up))
        offer = f"Back at {name(v)}. Its child {name(w)} reaches highest[{name(w)}] = {highest[w]}"
        if self._weigh(offer, v, highest, [self.picture.edge(v, w), ("right", w)], key=False):
            self.climb[v] = self.climb[w]

    def _ask_highest(self, v: Node, w: Node, way: str, offer: int, mix_up: tuple[int, str]) -> None:
        before = self.highest[v]
        if self.may_ask((way, offer < before)):
            lower = max(before, offer)
            larger = f"{lower} is the larger number, and a smaller prenum is higher up the tree."
            prompt = f"{name(v)} looks at {way} {name(w)}. What is highest[{name(v)}] after that?"
            notes = [mix_up, (lower, larger)] if lower == before else [(lower, larger), mix_up]
            self.ask(a_number(prompt, min(before, offer), [self.picture.edge(v, w)], notes))

    def _weigh(self, offer: str, v: Node, highest: Labels, lit: list[Key], key: bool) -> bool:
        """Say whether the offer lowered highest[v]."""
        before = self.highest[v]
        self._relabel(v, highest)
        lit = [("right", v), *lit]
        if highest[v] == before:
            self.say(
                f"{offer}, which is not less than {before}, so highest[{name(v)}] stays {before}.",
                lit=lit,
            )
            return False
        self.say(
            f"{offer}, which is less than {before}, so",
            f"highest[{name(v)}] becomes {highest[v]}.",
            lit,
            key,
        )
        return True

    def _relabel(self, v: Node, highest: Labels) -> None:
        self.highest[v] = highest[v]
        self.board.set(("right", v), str(highest[v]))

    @at("visit returns")
    def finish(self, v: Node) -> None:
        self.pop()
        reason, lit = self.explain(v, LONGEST_PATH_LIT)
        self.say(f"{name(v)} is finished. {reason}", lit=lit)

    def explain(self, v: Node, most: int | None = None) -> tuple[str, list[Key]]:
        """The path that gives highest[v], in words and as the things to light."""
        value = f"highest[{name(v)}] = {self.highest[v]}"
        lit: list[Key] = [("node", v), ("right", v)]
        if v not in self.climb:
            return (
                f"{value}, its own prenum: no dashed edge from {name(v)} or below leads above it.",
                [*lit, ("left", v)],
            )
        low, high = self.climb[v]
        path = []
        for x in islice(self.picture.ancestors(low), most):
            path.append(x)
            if x == v:
                break
        if v in path:
            lit += [self.picture.edge(x, y) for x, y in pairwise(path)]
        down = f"down the tree to {name(low)}, then " * (low != v)
        reason = (
            f"{value}: go {down}up the dashed edge to {name(high)}, "
            f"whose prenum is {self.highest[v]}."
        )
        return reason, [*lit, self.picture.edge(low, high), ("left", high)]

    def ending(self, result: object) -> None:
        if self.highest:
            self.say("Every node is finished, so", "every highest label is final.")


@tells(articulation_points)
class Articulation(Highest):
    function = "articulation_points"
    drops_are_key = False  # they would hide the verdicts

    def __init__(self, graph: object, start: Node = None) -> None:
        super().__init__(graph, start)
        self.found: list[Node] = []

    def opening(self) -> None:
        self.readout("articulation points:", "none so far")
        super().opening()

    @at("no way round v?")
    def compare(
        self, v: Node, w: Node, root: Node, prenum: Labels, highest: Labels, taken: bool
    ) -> None:
        if v == root:
            return
        lit = [("left", v), ("right", w), self.picture.edge(v, w)]
        if self.may_ask(("point", taken)):
            prompt = f"Does the child {name(w)} show that {name(v)} is an articulation point?"
            note = f"Climbing back to {name(v)} itself is no way round it." * (
                highest[w] == prenum[v]
            )
            self.ask(yes_or_no(prompt, taken, [self.picture.edge(v, w)], note))
        test = (
            f"highest[{name(w)}] = {highest[w]} {'≥' if taken else '<'} prenum[{name(v)}] = "
            f"{prenum[v]}"
        )
        if taken:
            self._found(v, f"{test}, so nothing from {name(w)} down climbs above {name(v)}:", lit)
        else:
            low, high = self.climb[w]
            reason = (
                f"{test}, so {name(w)} has a way round {name(v)}: "
                f"the dashed edge {self.picture.edge_name(low, high)}."
            )
            self.say(reason, lit=[*lit, self.picture.edge(low, high)])

    @at("the root's rule")
    def root_rule(self, root: Node, children: int, taken: bool) -> None:
        picture = self.picture
        below = [w for w in picture.graph[root] if picture.parent[w] == root]
        lit = [("node", root), *(picture.edge(root, w) for w in below)]
        if children and self.may_ask("root"):
            note = "The test on highest is not for the root, which goes by its number of children."
            self.ask(
                yes_or_no(
                    f"Is the root, {name(root)}, an articulation point?", taken, lit[:1], note
                )
            )
        has = f"The root {name(root)} has {count(children, 'child', 'children')}"
        if taken:
            self._found(root, f"{has}, and no edge joins their branches:", lit)
        else:
            why = (
                "whose branch holds together without it"
                if children
                else "so it has nothing to disconnect"
            )
            self.say(f"{has}, {why}:", f"{name(root)} is not an articulation point.", lit, key=True)

    def _found(self, v: Node, reason: str, lit: list[Key]) -> None:
        again = ("diamond", v) in self.board.state
        if not again:
            self.found.append(v)
        self.picture.set_diamond(v)
        self.readout("articulation points:", listed(self.found))
        self.say(reason, f"{name(v)} is an articulation point{', again' * again}.", lit, key=True)

    def ending(self, result: object) -> None:
        points = sorted(self.found, key=natural)
        self.readout("articulation points:", listed(points) or "none")
        if not points:
            self.say("No single node disconnects its component:", "there is no articulation point.")
        else:
            are = "point is" if len(points) == 1 else "points are"
            self.say("Every node is finished.", f"The articulation {are} {listed(points, 12)}.")


@tells(bridges)
class Bridges(Highest):
    function = "bridges"
    drops_are_key = False

    def __init__(self, graph: object) -> None:
        super().__init__(graph)
        self.given = graph

    @at("no way round the edge?")
    def compare(self, v: Node, w: Node, prenum: Labels, highest: Labels, taken: bool) -> None:
        lit = [("left", v), ("right", w), self.picture.edge(v, w)]
        edge = self.picture.edge_name(v, w)
        if self.may_ask(("bridge", taken)) and not is_repeated(self.given, v, w):
            note = f"Climbing back to {name(v)} is a way round the edge." * (
                highest[w] == prenum[v]
            )
            self.ask(yes_or_no(f"Is {edge} a bridge?", taken, lit[-1:], note))
        test = (
            f"highest[{name(w)}] = {highest[w]} {'>' if taken else '≤'} prenum[{name(v)}] = "
            f"{prenum[v]}"
        )
        if not taken:
            low, high = self.climb[w]
            way = f"the dashed edge {self.picture.edge_name(low, high)}"
            self.say(
                f"{test}, so {edge} lies on a cycle with {way}.",
                lit=[*lit, self.picture.edge(low, high)],
            )
        elif is_repeated(self.given, v, w):
            self.say(
                f"{test}, but the graph has {edge} more than once, so it is left out.", lit=lit
            )
        else:
            self.picture.set_edge(v, w, "bridge")
            reason = f"{test}, so nothing from {name(w)} down climbs even to {name(v)}:"
            self.say(reason, f"{edge} is a bridge.", lit, key=True)

    def ending(self, result: Any) -> None:
        edges = listed([self.picture.edge_name(*edge) for edge in result])
        are = "bridge is" if len(result) == 1 else "bridges are"
        self.say(
            "Every node is finished.", f"The {are} {edges}." if result else "There is no bridge."
        )
