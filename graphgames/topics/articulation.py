"""Highest labels, articulation points and bridges."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from graphgames.algorithms import Node, articulation, depth_first
from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.animation.story.steps import Part, number_question, yes_no_question
from graphgames.animation.story.story import at
from graphgames.animation.story.table import DASH, Layout
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.animation.story.views import GraphView
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.kinds import Case, Graphs, NodeOf
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.student_code.checking.answers import (
    Canvas,
    each_once,
    is_number,
    items,
    nodes,
    same_labels,
)
from graphgames.student_code.checking.graph_answers import (
    IN_PIECES,
    groups_in,
    nodes_in,
    start_of,
    table_forms,
)
from graphgames.support.text import count, listed, name, natural, sentence, whole_row, with_noun
from graphgames.topics.depth_first import counting, numbering
from graphgames.topics.depth_first.story import DepthFirstWalk
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    edge_list,
    first_node,
    forest_rule,
    graph_of,
    graph_problem,
    members,
    pose_run,
)

Numbers = dict[Node, int]
LONGEST_PATH_LIT = 12  # in a movie, where lighting every whole path would be quadratic


class Highest(DepthFirstWalk):
    """The story of a depth-first search that gives each node its highest label."""

    drops_are_moments = True
    asks_next = False
    verdict = ""  # the heading of the table's last column, if it decides anything

    def __init__(self, graph: Adjacency, start: Node = None) -> None:
        super().__init__(graph, start)
        self.highest: Numbers = {}
        self.climb: dict[Node, tuple[Node, Node]] = {}  # the dashed edge that gives each highest
        self.above: dict[Node, list[str]] = {}  # what each node's dashed edges offer it
        self.below: dict[Node, list[str]] = {}  # and its children

    @at("mark v")
    def mark(self, v: Node, parent: Node, prenum: Numbers, highest: Numbers) -> None:
        reason, light = self.push(v, parent, prenum[v])
        self._relabel(v, highest)
        labels = (
            f"{self.prenum_of(v)}, and {self.terms.highest}[{name(v)}] starts at "
            f"{self.number(highest[v])}."
        )
        self.say(f"{reason} {labels}", light=[*light, self.graph.node(v).right])

    @at("a dashed edge")
    def dashed(self, v: Node, w: Node, prenum: Numbers, highest: Numbers) -> None:
        edge, terms = self.graph.edge(v, w), self.terms
        edge.mark("dashed")
        if prenum[w] < prenum[v]:
            self.above.setdefault(v, []).append(f"{name(w)}: {self.number(prenum[w])}")
            mix_up = (
                f"is {name(w)}'s {terms.highest}; a {terms.dashed} edge gives its {terms.prenum}."
            )
            self._ask_highest(v, w, f"the {terms.dashed} edge to", prenum[w], (highest[w], mix_up))
        leads = "leads up to" if prenum[w] < prenum[v] else "leads down to"
        if v == w:
            leads = "leads round to"
        offer = f"The {terms.dashed} edge {self.graph.edge_name(v, w)} {leads} {self.prenum_of(w)}"
        if self._weigh(offer, v, highest, [edge, self.graph.node(w).left], self.drops_are_moments):
            self.climb[v] = (v, w)

    @at("a child")
    def child(self, v: Node, w: Node, prenum: Numbers, highest: Numbers) -> None:
        terms = self.terms
        mix_up = f"is {name(w)}'s {terms.prenum}; from a child you take its {terms.highest}."
        self.below.setdefault(v, []).append(f"{name(w)}: {self.number(highest[w])}")
        self._ask_highest(v, w, "its child", highest[w], (prenum[w], mix_up))
        offer = f"Back at {with_noun(v)}. Its child {name(w)} reaches {self.highest_of(w)}"
        if self._weigh(offer, v, highest, [self.graph.edge(v, w), self.graph.node(w).right], False):
            self.climb[v] = self.climb[w]

    @at("visit returns")
    def finish(self, v: Node) -> None:
        when = self.pop()
        self.trace.write(
            v,
            node=name(v),
            above=whole_row(self.above.pop(v, []), str) or DASH,
            below=whole_row(self.below.pop(v, []), str) or DASH,
            highest=self.number(self.highest[v]),
            verdict=self._verdict_on_finishing(v),
            **self.time_cells(v),
        )
        reason, light = self.explain(v, LONGEST_PATH_LIT)
        self.say(f"{name(v)} is finished{when}. {reason}", light=light)

    def ending(self, result: object) -> None:
        if self.highest:
            self.say("Every node is finished, so", f"every {self.terms.highest} label is final.")

    def _verdict_on_finishing(self, v: Node) -> str:
        """Return the last cell of v's row, or "" if a later step decides it."""
        return ""

    def table_layout(self) -> Layout:
        terms = self.terms
        headings = {
            "node": "Finished",
            **self.time_headings(),
            "above": f"{sentence(terms.dashed)} edges up (node: {terms.prenum})",
            "below": f"Children (node: {terms.highest})",
            "highest": terms.highest,
        }
        return Layout(
            headings | ({"verdict": self.verdict} if self.verdict else {}),
            "Each node gets a row when it is finished, so children come before their parent.",
        )

    def explain(self, v: Node, most: int | None = None) -> tuple[str, list[Part]]:
        """Describe the path that gives highest[v], and return the parts to light for it."""
        graph, node = self.graph, self.graph.node(v)
        value, light = self.highest_of(v), [node, node.right]
        if v not in self.climb:
            why = f"no {self.terms.dashed} edge from {with_noun(v)} or below leads above it"
            return f"{value}, its own {self.terms.prenum}: {why}.", [*light, node.left]
        low, high = self.climb[v]
        path = []
        for above in islice(graph.ancestors(low), most):
            path.append(above)
            if above == v:
                light += graph.edges_along(path)
                break
        down = "" if low == v else f"down the tree to {with_noun(low)}, then "
        reason = (
            f"{value}: go {down}up the {self.terms.dashed} edge to {with_noun(high)}, "
            f"whose {self.terms.prenum} is {self.number(self.highest[v])}."
        )
        return reason, [*light, graph.edge(low, high), graph.node(high).left]

    def highest_of(self, v: Node) -> str:
        return f"{self.terms.highest}[{name(v)}] = {self.number(self.highest[v])}"

    def compared(self, v: Node, w: Node) -> list[Part]:
        """Return the parts for prenum[v], highest[w] and the edge between them."""
        return [self.graph.node(v).left, self.graph.node(w).right, self.graph.edge(v, w)]

    def _ask_highest(
        self, v: Node, w: Node, link: str, offer: int, mix_up: tuple[int, str]
    ) -> None:
        """Ask what the offer from w does to highest[v]. `mix_up` is a likely mistake, and why."""
        before, offer, wrong = map(self.number, (self.highest[v], offer, mix_up[0]))
        if self.may_ask((link, offer < before)):
            larger, terms = max(before, offer), self.terms
            why = f"is the larger number, and a smaller {terms.prenum} is higher up the tree."
            notes = [(wrong, f"{wrong} {mix_up[1]}"), (larger, f"{larger} {why}")]
            if larger != before:
                notes.reverse()
            label = f"{terms.highest}[{name(v)}]"
            prompt = f"{name(v)} looks at {link} {name(w)}. What is {label} after that?"
            self.ask(number_question(prompt, min(before, offer), [self.graph.edge(v, w)], notes))

    def _weigh(
        self, offer: str, v: Node, highest: Numbers, light: list[Part], moment: bool
    ) -> bool:
        """Say what an offer does to highest[v], and return whether it lowered it."""
        before, label = self.number(self.highest[v]), f"{self.terms.highest}[{name(v)}]"
        self._relabel(v, highest)
        light = [self.graph.node(v).right, *light]
        if self.number(highest[v]) == before:
            reason = f"{offer}, which is not less than {before}, so {label} stays {before}."
            self.say(reason, light=light)
            return False
        reason = f"{offer}, which is less than {before}, so"
        self.say(reason, f"{label} becomes {self.number(highest[v])}.", light, moment)
        return True

    def _relabel(self, v: Node, highest: Numbers) -> None:
        self.highest[v] = highest[v]
        self.graph.node(v).right.write(self.number(highest[v]))


class Articulation(Highest):
    """The story of highest labels, with the test for an articulation point."""

    drops_are_moments = False  # they would hide the verdicts
    verdict = "Articulation point?"

    def __init__(self, graph: Adjacency, start: Node) -> None:
        super().__init__(graph, start)
        self.found: list[Node] = []

    def opening(self) -> None:
        self.readout("articulation points:", "none so far")
        super().opening()

    @at("cut off by v?")
    def compare(
        self, v: Node, w: Node, root: Node, prenum: Numbers, highest: Numbers, taken: bool
    ) -> None:
        if v == root:
            return
        if self.may_ask(("point", taken)):
            prompt = f"Does the child {name(w)} show that {name(v)} is an articulation point?"
            tie = f"Climbing back to {with_noun(v)} itself does not bypass it."
            note = tie if highest[w] == prenum[v] else ""
            self.ask(yes_no_question(prompt, taken, [self.graph.edge(v, w)], note))
        sign = "≥" if taken else "<"
        test = f"{self.highest_of(w)} {sign} {self.prenum_of(v)}"
        if taken:
            reason = f"{test}, so nothing from {with_noun(w)} down climbs above {with_noun(v)}:"
            self._found(v, reason, self.compared(v, w))
        else:
            dashed = f"the {self.terms.dashed} edge {self.graph.edge_name(*self.climb[w])}"
            light = [*self.compared(v, w), self.graph.edge(*self.climb[w])]
            self.say(
                f"{test}, so {with_noun(w)} can bypass {with_noun(v)}, by {dashed}.", light=light
            )

    @at("the root's rule")
    def root_rule(self, root: Node, children: int, taken: bool) -> None:
        self.trace.write(root, verdict="yes" if taken else "no")
        graph = self.graph
        below = [graph.edge(root, w) for w in self.neighbours[root] if graph.parent[w] == root]
        light = [graph.node(root), *below]
        if children and self.may_ask("root"):
            prompt = f"Is the root, {name(root)}, an articulation point?"
            note = (
                f"The test on {self.terms.highest} is not for the root, which goes by its number "
                "of children."
            )
            self.ask(yes_no_question(prompt, taken, [graph.node(root)], note))
        has = f"The root {name(root)} has {count(children, 'child', 'children')}"
        if taken:
            self._found(root, f"{has}, and no edge joins their branches:", light)
            return
        reason = f"{has}, whose branch holds together without it:"
        if not children:
            reason = f"{has}, so it has nothing to disconnect:"
        verdict = f"{name(root)} is not an articulation point."
        self.say(reason, verdict, light, moment=True)

    def ending(self, result: object) -> None:
        points = sorted(self.found, key=natural)
        self.readout("articulation points:", listed(points, 40) or "none")
        if not points:
            self.say("No single node disconnects its component:", "there is no articulation point.")
        elif len(points) == 1:
            self.say("Every node is finished.", f"The articulation point is {listed(points)}.")
        else:
            verdict = f"The articulation points are {listed(points, 40)}."
            self.say("Every node is finished.", verdict)

    def _verdict_on_finishing(self, v: Node) -> str:
        if self.graph.node(v).is_diamond:
            return "yes"
        return "no" if self.stack else ""

    def _found(self, v: Node, reason: str, light: list[Part]) -> None:
        node = self.graph.node(v)
        again = ", again" if node.is_diamond else ""
        if not again:
            self.found.append(v)
        node.make_diamond()
        self.readout("articulation points:", listed(self.found))
        self.say(reason, f"{name(v)} is an articulation point{again}.", light, moment=True)


class Bridges(Highest):
    """The story of highest labels, with the test for a bridge."""

    drops_are_moments = False
    verdict = "Bridge to its parent?"

    def _verdict_on_finishing(self, v: Node) -> str:
        return "" if self.stack else DASH

    @at("a bridge?")
    def compare(self, v: Node, w: Node, prenum: Numbers, highest: Numbers, taken: bool) -> None:
        edge, named, light = self.graph.edge(v, w), self.graph.edge_name(v, w), self.compared(v, w)
        is_repeated = self.neighbours.is_repeated(v, w)
        self.trace.write(w, verdict="yes" if taken and not is_repeated else "no")
        if self.may_ask(("bridge", taken)) and not is_repeated:
            tie = f"Climbing back to {with_noun(v)} puts the edge on a cycle."
            note = tie if highest[w] == prenum[v] else ""
            self.ask(yes_no_question(f"Is {named} a bridge?", taken, [edge], note))
        sign = ">" if taken else "≤"
        test = f"{self.highest_of(w)} {sign} {self.prenum_of(v)}"
        if not taken:
            dashed = f"the {self.terms.dashed} edge {self.graph.edge_name(*self.climb[w])}"
            light.append(self.graph.edge(*self.climb[w]))
            self.say(f"{test}, so {named} lies on a cycle with {dashed}.", light=light)
        elif is_repeated:
            reason = f"{test}, but the graph has {named} more than once, so it is left out."
            self.say(reason, light=light)
        else:
            edge.mark("bridge")
            reason = f"{test}, so nothing from {with_noun(w)} down climbs even to {with_noun(v)}:"
            self.say(reason, f"{named} is a bridge.", light, moment=True)

    def ending(self, result: Any) -> None:
        edges = listed([self.graph.edge_name(*edge) for edge in result], 30)
        verdict = f"The bridge is {edges}." if result else "There is no bridge."
        if len(result) > 1:
            verdict = f"The bridges are {edges}."
        self.say("Every node is finished.", verdict)


_NEEDLESS = ", without which nothing comes apart"
THE_ROOT = Requirement("Judges the root by its own rule", 0.2)
EACH_ONCE = Requirement("Lists no point twice", 0.05)


def _test_points(case: Case, expected: Any, got: list[Any]) -> None:
    is_only_the_root = set(got) ^ expected == {start_of(case)}
    about = THE_ROOT if is_only_the_root else None
    each_once(dict.fromkeys(got), sorted(expected), _NEEDLESS, about)
    each_once(got, expected, about=EACH_ONCE)


def _flagged(flags: Mapping[Any, Any], _case: Case) -> Any:
    return {v: True for v in flags if flags[v]}


def _point_forms() -> Iterator[AnswerForm]:
    points = AnswerForm(
        "points",
        "the articulation points",
        test=_test_points,
        read=lambda got, case: nodes(got, case["graph"]),
        write=lambda found, _: sorted(found, key=natural),
    )
    yield points
    yield replace(
        points,
        words="the articulation points, or [-1] for none",
        read=lambda got, case: [] if got == [-1] else points.read(got[:] or None, case),
        write=lambda found, case: points.write(found, case) or [-1],
        standing="usual",
    )
    flags = replace(points, words="a flag for each node", read=_flagged, standing="usual")
    for form in table_forms(flags, lambda flag, _: isinstance(flag, bool)):
        yield replace(form, write=_with_flags(form))


def _with_flags(form: AnswerForm) -> Any:
    def write(found: Any, case: Case) -> Any:
        flags = {v: v in found for v in case["graph"]}
        return form.write(flags, case) if form.words.startswith("a list") else flags

    return write


def _read_pairs(got: Any, case: Case) -> list[Any]:
    return [(v, w) for v, w in (nodes(edge, case["graph"]) for edge in items(got))]


def _test_bridges(_case: Case, expected: Any, got: list[Any]) -> None:
    def named(edges: Any) -> dict[str, None]:
        return dict.fromkeys("–".join(sorted(map(str, pair))) for pair in edges)

    each_once(named(got), named(expected), _NEEDLESS)


def _draw_highest(canvas: Canvas) -> None:
    view = canvas.graph_view()
    if canvas.has_answer:
        canvas.label({view.node(v): value for v, value in canvas.answer.items()}, "highest")
    canvas.add_graph(view)


def mark_points(view: GraphView, result: Any) -> None:
    for v in nodes_in(view, [*result] if isinstance(result, dict) else result):
        view.node(v).make_diamond()


def mark_bridges(view: GraphView, result: Any) -> None:
    for pair in groups_in(view, result):
        if len(pair) == 2 and pair[1] in view.graph[pair[0]]:
            view.edge(*pair).mark("bridge")


_HIGHEST = AnswerForm(
    "highest", "each node's highest", test=lambda _, right, got: same_labels(got, right, "highest")
)
HIGHEST_LABELS = Judge(
    [Requirement("Labels each node of a connected graph"), IN_PIECES],
    Answer(list(table_forms(_HIGHEST, lambda label, _: is_number(label))), _draw_highest),
)
POINTS = Judge(
    [Requirement("Finds the articulation points below the root"), THE_ROOT, IN_PIECES, EACH_ONCE],
    Answer(list(_point_forms())),
    ready_made=r"articulation_points|_?biconnected\w*",
)
BRIDGES = Judge(
    [Requirement("Finds the bridges of a connected graph"), IN_PIECES],
    Answer(
        [AnswerForm("bridges", "the bridges, each as a pair", test=_test_bridges, read=_read_pairs)]
    ),
    ready_made=r"bridges|chain_decomposition",
)


def choose_graph(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph with a bridge, in which a node other than the root cuts off a cycle."""
    graph = grid_graph(rng, edges=11)
    neighbours = adjacency(graph)
    search = depth_first.dfs(neighbours, "A")
    highest = articulation.highest_labels(neighbours, "A")
    has_a_tie = any(
        v not in (None, "A") and highest[child] == search.prenum[v]
        for child, v in search.parent.items()
    )
    if not has_a_tie or not articulation.bridges(neighbours):
        return None
    return pose_run(Run(algorithm, graph))


def pose_labels(run: Run) -> Problem:
    return _highest_problem("Highest labels", run, {})


def pose_points(run: Run) -> Problem:
    return _highest_problem(
        "Articulation points", run, {"The articulation points": members(run.result)}
    )


def pose_bridges(run: Run) -> Problem:
    return _highest_problem("Bridges", run, {"The bridges": edge_list(run.result)})


def _highest_problem(title: str, run: Run, asks: dict[str, str]) -> Problem:
    story, terms = run.story, run.story.terms
    highest = {v: story.number(prenum) for v, prenum in story.highest.items()}
    return graph_problem(
        run,
        title.replace("Highest", sentence(terms.highest)),
        f"Search depth-first from {name(first_node(run))}, draw the tree with its {terms.dashed} "
        f"edges, and fill in the table. A node's {terms.highest} is the least {terms.prenum} that "
        f"it reaches by going down the tree, and then up at most one {terms.dashed} edge.",
        f"{forest_rule(graph_of(run), story.graph.parent)} {counting(terms)}",
        asks,
        rows={**numbering(run), terms.highest: highest},
        room=75,
    )


_SEARCH = {"graph": Graphs(directed=False), "start": NodeOf("graph", is_start=True, default=None)}


@declare(
    articulation.highest_labels,
    inputs=_SEARCH,
    story=Highest,
    judge=HIGHEST_LABELS,
    exam=Exam(choose_graph, pose_labels),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
)
def highest_labels(graph: Adjacency, start: Node) -> dict[Node, int]:
    """Return each node's highest: the least prenum down the tree and up at most one dashed edge.

    >>> highest_labels({"A": ["B"], "B": ["A"]})
    {'A': 1, 'B': 2}
    """
    return articulation.highest_labels(graph, start) if graph else {}


@declare(
    articulation.articulation_points,
    inputs=_SEARCH,
    story=Articulation,
    judge=POINTS,
    exam=Exam(choose_graph, pose_points),
    student=StudentVersion(mark_result=mark_points),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
)
def articulation_points(graph: Adjacency, start: Node) -> set[Node]:
    """Return the nodes whose removal disconnects their component.

    >>> articulation_points({"A": ["B"], "B": ["A", "C"], "C": ["B"]})
    {'B'}
    """
    return articulation.articulation_points(graph, start) if graph else set()


@declare(
    articulation.bridges,
    inputs={"graph": Graphs(directed=False)},
    story=Bridges,
    judge=BRIDGES,
    exam=Exam(choose_graph, pose_bridges),
    student=StudentVersion(mark_result=mark_bridges),
    example='gg.graph("A-B A-C B-C C-D")',
)
def bridges(graph: Adjacency) -> list[tuple[Node, Node]]:
    """Return the edges whose removal disconnects their component, each as (parent, child).

    >>> bridges({"A": ["B"], "B": ["A"]})
    [('A', 'B')]
    """
    # The search sees a MultiGraph's repeated edge just once, so it takes that for a bridge.
    return [edge for edge in articulation.bridges(graph) if not graph.is_repeated(*edge)]
