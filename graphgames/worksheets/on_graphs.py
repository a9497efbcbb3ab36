"""Problems on trees and graphs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from graphgames.checked import graphs, trees
from graphgames.drawing.scene import Scene
from graphgames.inputs.trees import nodes, walk
from graphgames.player.animate import recording
from graphgames.support.text import sentence
from graphgames.topics import STORIES
from graphgames.topics.stills import graph_scene, tree_scene
from graphgames.worksheets.dice import Dice
from graphgames.worksheets.problem import Problem, commas, sets

Algorithm = Callable[..., Any]
NEIGHBOURS = "Try each node's neighbours in alphabetical order."
RESTARTS = f"{NEIGHBOURS} When the search from A runs out, go on from the first unmarked node."
LEFT_FIRST = "The left subtree comes before the right."


def _edges(pairs: Iterable[Iterable[str]]) -> str:
    return commas(sorted("–".join(sorted(pair)) for pair in pairs))


def _dashed(graph: Any, parent: Mapping[Any, Any]) -> list[tuple[str, str]]:
    return [(v, w) for v, w in graph.edges if v != parent[w] and w != parent[v]]


def _table(names: Iterable[Any], **rows: Mapping[Any, Any]) -> dict[str, Any]:
    columns = sorted(names)
    return {"columns": columns, "rows": {k: [str(r[v]) for v in columns] for k, r in rows.items()}}


def _compared(label: str, number: Mapping[Any, int], v: Any, w: Any) -> str:
    sign = "<" if number[v] < number[w] else ">"
    return f"{label}[{v}] = {number[v]} {sign} {label}[{w}] = {number[w]}"


def _pictures(algorithm: Algorithm, graph: Any, *more: str) -> tuple[Scene, Scene]:
    return graph_scene(graph), recording(algorithm, graph, *more)


@sets(trees.preorder, trees.inorder, trees.postorder, trees.ancestor_test)
def _traversal(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Its tree is not too tall, and has an only child on each side."""
    tree = dice.tree(9)
    shapes = {(bool(node.left), bool(node.right)) for node in nodes(tree)}
    if len(shapes) < 4 or not (tree.left and tree.right) or max(d for *_, d in walk(tree)) > 3:
        return None
    pictures, order = (tree_scene(tree), recording(algorithm, tree)), algorithm.__name__
    if algorithm is not trees.ancestor_test:
        asks = {sentence(order): commas(algorithm(tree))}
        return Problem(
            sentence(order),
            f"List this tree's nodes in {order}.",
            LEFT_FIRST,
            *pictures,
            asks,
            room=0,
        )
    pre, post = (
        {v: i for i, v in enumerate(f(tree), 1)} for f in (trees.preorder, trees.postorder)
    )
    v, w = dice.pick([*pre][1:], 2)
    task = "Number the nodes from 1, in preorder and in postorder. Answer from those numbers alone."
    answer = (
        f"{'yes' if algorithm(tree)(v, w) else 'no'}: {_compared('pre', pre, v, w)}, "
        f"and {_compared('post', post, v, w)}"
    )
    asks = {f"Is {v} an ancestor of {w}? Give both comparisons": answer}
    table = _table(pre, pre=pre, post=post)
    return Problem("The ancestor test", task, LEFT_FIRST, *pictures, asks, **table, room=0)


@sets(graphs.dfs, graphs.bfs)
def _search(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """The two searches differ, and the depth-first one has to back up and go on."""
    graph = dice.graph(12)
    deep, wide = graphs.dfs(graph), graphs.bfs(graph)
    if len(set(deep.parent.values())) > 7 or max(wide.distance.values()) < 3:
        return None
    if deep.order == wide.order:
        return None
    is_deep = algorithm is graphs.dfs
    kind, found = ("depth", deep) if is_deep else ("breadth", wide)
    table = _table(graph, **{"prenum": deep.prenum} if is_deep else {"distance": wide.distance})
    asks = {} if is_deep else {"The order in which the nodes are marked": commas(wide.order)}
    asks["The dashed edges, which are not in the tree"] = _edges(_dashed(graph, found.parent))
    task = f"Search this graph {kind}-first from A, and draw the tree."
    rule = NEIGHBOURS + " Count prenum from 1." * is_deep
    title = f"{sentence(kind)}-first search"
    return Problem(title, task, rule, *_pictures(algorithm, graph), asks, **table, room=75)


@sets(graphs.shortest_path)
def _shortest_path(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """The path has three edges or more, and is not the one that depth-first search finds."""
    graph = dice.graph(12)
    start, goal = dice.pick([*graph], 2)
    path = algorithm(graph, start, goal)
    if len(path) < 4 or graphs.dfs(graph, start).parent[goal] == path[-2]:
        return None
    task = f"Search breadth-first from {start}, and stop as soon as {goal} is marked."
    asks = {
        "The order in which the nodes are marked": commas(
            graphs.bfs(graph, start, goal=goal).order
        ),
        f"The path in the tree from {start} to {goal}": " → ".join(path),
    }
    return Problem(
        "A shortest path", task, NEIGHBOURS, *_pictures(algorithm, graph, start, goal), asks
    )


@sets(graphs.highest_labels, graphs.articulation_points, graphs.bridges)
def _labels(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """A node other than the root cuts off a whole cycle, and the graph has a bridge too."""
    graph = dice.graph(11)
    search, highest = graphs.dfs(graph), graphs.highest_labels(graph)
    ties = [
        x
        for x, v in search.parent.items()
        if v not in (None, "A") and highest[x] == search.prenum[v]
    ]
    if not ties or not graphs.bridges(graph):
        return None
    title, asks = "Highest labels", {}
    if algorithm is graphs.articulation_points:
        title, asks = (
            "Articulation points",
            {"The articulation points": commas(sorted(algorithm(graph)))},
        )
    elif algorithm is graphs.bridges:
        title, asks = "Bridges", {"The bridges": _edges(algorithm(graph))}
    task = (
        "Search depth-first from A, draw the tree with its dashed edges, and fill in the table. "
        "A node's highest is the least prenum that it reaches by going down the tree, and then up "
        "at most one dashed edge."
    )
    table = _table(graph, prenum=search.prenum, highest=highest)
    rule = f"{NEIGHBOURS} Count prenum from 1."
    return Problem(title, task, rule, *_pictures(algorithm, graph), asks, **table, room=75)


@sets(graphs.topological_sort)
def _sorting(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """A is not first, so the search must start again, and it goes three deep."""
    graph = dice.graph(11, "acyclic")
    order, parent = algorithm(graph), graphs.dfs(graph).parent
    if [*parent.values()].count(None) not in (2, 3) or not any(map(parent.get, parent.values())):
        return None
    task = "Sort this graph topologically, by depth-first search from A."
    asks = {
        "The order in which the nodes finish": commas(order[::-1]),
        "The topological order": commas(order),
    }
    return Problem("Topological sort", task, RESTARTS, *_pictures(algorithm, graph), asks)


@sets(graphs.strong_components)
def _components(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Two components have cycles, and one has none."""
    graph = dice.graph(13, "any")
    parts = algorithm(graph)
    if sum(len(part) > 1 for part in parts) < 2 or len(parts) < 3:
        return None
    given, run = _pictures(algorithm, graph)
    task = (
        "Find the strong components. First search the whole graph depth-first, from A. Then search "
        "against the arrows, each time from the last finished node that has no component yet."
    )
    asks = {
        "The order in which the nodes finish": run.final_state()["readout", "postorder:"],
        "The strong components, as they are found": commas(
            f"{{{commas(sorted(p))}}}" for p in parts
        ),
    }
    return Problem("Strong components", task, RESTARTS, given, run, asks)


def by_default(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """The task that the topic sets, on a graph that the run has to see all of."""
    graph = dice.graph(10, "any" * (algorithm.__name__ in graphs.FOR_DIRECTED_GRAPHS))
    given, run = _pictures(algorithm, graph)
    if not {("node", v) for v in graph} <= run.final_state().keys():
        return None
    task = getattr(STORIES[algorithm], "task", "") or algorithm.__doc__ or ""
    title = sentence(algorithm.__name__.removeprefix("is_").replace("_", " "))
    return Problem(title, task, NEIGHBOURS, given, run, {"Answer": sentence(run.steps[-1].verdict)})
