"""The exam problem of a topic that sets none of its own.

It gives the task, draws the input, asks the questions in any `# ask:` comments, and then asks for
the result.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from copy import copy
from typing import Any

from graphgames.animation.story.stills import graph_scene, input_scene
from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.graph_forms import EdgeList, plain_graph
from graphgames.inputs.kinds import Case, Graphs, Kind, NodeOf
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.narration.story import AskedQuestion, NarratedStory
from graphgames.student_code.watching.graph_forms import GraphValues
from graphgames.support.output import held_output
from graphgames.support.text import amount, brief, name, natural, sentence
from graphgames.topics.problems import (
    Algorithm,
    Answers,
    Members,
    Problem,
    Run,
    commas,
    neighbours_rule,
)

MOST_SEPARATE_QUESTIONS = 4
RESULT = "The result"
# A node may be called a. This tells "from a to b" from "draw a tree".
_NO_ARTICLE_COMES_BEFORE = r"(?=[.,;:?)]|$| (?:and|as|by|in|on|to|until|using|with)\b(?!-))"
_REORDERINGS: list[Callable[[list[Any]], list[Any]]] = [
    lambda row: row[::-1],
    lambda row: row[1:] + row[:1],
]


def choose(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem on a random input, or return None if that input does not suit the topic."""
    topic = known_topic(algorithm)
    case = topic.random_case(rng)
    if topic.judge.cases.admits and not topic.judge.cases.admits(topic.as_a_case(**case)):
        return None
    with held_output():
        return (topic.exam.pose or pose)(Run(algorithm, **case))


def pose(run: Run) -> Problem:
    """Word a problem on this run."""
    topic = run.topic
    main, kind = topic.main_input
    is_a_graph = isinstance(kind, Graphs)
    picture = graph_scene(run.case[main]) if is_a_graph else input_scene(run.given.get(main))
    undrawn = {
        label: name(value)
        if isinstance(topic.inputs[label], NodeOf)
        else _written(value, None, True)
        for label, value in run.given.items()
        if not callable(value) and (label != main or picture is None)
    }
    asks, typed = _asks(topic, run.story, run.case)
    return Problem(
        topic.exam.title or sentence(topic.name.strip("_").replace("_", " ")),
        _task(topic, undrawn),
        f"{_arrow_rule(main, kind)} {_order_rule(topic, run.case, asks)}".strip()
        if is_a_graph
        else "",
        picture,
        run,
        asks,
        room=45,
        tells_every_step=isinstance(run.story, NarratedStory),
        facts=_taking(undrawn),
        typed=typed,
    )


def _task(topic: Topic, undrawn: dict[str, str]) -> str:
    """Return the task, with this problem's inputs in it.

    `{start}` stands for that argument, and so does the name of the example's node. Any input that
    the task does not mention is added at the end.
    """
    task = topic.exam.task or (topic.plain.__doc__ or "").strip().partition("\n")[0]
    task = task or f"Work through {topic.name} by hand."
    unmentioned: dict[str, str] = {}
    spans: dict[tuple[int, int], str] = {}
    for label, text in undrawn.items():
        mentions, kind = list(re.finditer(rf"{{{label}}}", task)), topic.inputs[label]
        if not mentions and isinstance(kind, NodeOf) and kind.in_exams is not None:
            word = re.escape(name(kind.in_exams))
            after = _NO_ARTICLE_COMES_BEFORE if word == "a" else r"(?![\w*'])"
            mentions = list(re.finditer(rf"(?<=\w ){word}{after}", task))
        spans |= {found.span(): text for found in mentions}
        if not mentions:
            unmentioned[label] = text
    for (start, end), text in sorted(spans.items(), reverse=True):
        task = task[:start] + text + task[end:]
    return f"{task} {_taking(unmentioned)}".strip()


def _taking(texts: dict[str, str]) -> str:
    values = ", and ".join(f"{label} = {text}" for label, text in texts.items())
    return f"Take {values}." if values else ""


def _asks(topic: Topic, story: Any, case: Case) -> tuple[dict[str, str], Answers]:
    """Return the questions with their answers, as a paper has them and as a quiz does."""
    with held_output():
        reference = topic.judge.answer.reference
        answer = reference(case) if reference else story.outcome.result
    graph = case[topic.main_input[0]]
    reader = GraphValues(graph) if isinstance(graph, Adjacency) else None
    asks = _questions(getattr(story, "asked", []), reader)
    result, typed = _written(answer, reader), Answers(asks)
    if result not in asks.values() or ", " not in result:  # a lone value may agree by chance
        asks[RESULT] = typed[RESULT] = Members(result) if isinstance(answer, Set) else result
        if isinstance(answer, Mapping) and answer:
            typed[RESULT] = {
                name(key): _written(answer[key], reader) for key in sorted(answer, key=natural)
            }
    return asks, typed


def _arrow_rule(label: str, kind: Kind) -> str:
    """Say how the arrows in the picture are written, if the algorithm takes a list of them."""
    if not (isinstance(kind, Graphs) and isinstance(kind.form, EdgeList) and kind.directed):
        return ""
    ends = "(b, a)" if kind.form.is_backwards else "(a, b)"
    return f"An arrow from a to b is the edge {ends} in {label}."


def _order_rule(topic: Topic, case: Case, asks: dict[str, str]) -> str:
    """State the order of the graph's edges, but only if another order would change an answer."""
    main, kind = topic.main_input
    graph: Adjacency = case[main]
    listed = _listed_edges(kind, graph)

    def changes_an_answer(reorder: Callable[[list[Any]], list[Any]]) -> bool:
        changed = case | {main: _reordered(graph, listed, reorder)}
        with held_output():
            story = topic.record(changed)
        has_failed = story.outcome.error or story.outcome.stopped
        return bool(has_failed) or _asks(topic, story, changed)[0] != asks

    if not any(map(changes_an_answer, _REORDERINGS)):
        return ""
    if listed or "edges" in topic.plain.__code__.co_names:
        link = "→" if graph.directed else "–"
        ends = [edge[:2] for edge in kind.form.edges(listed)] if listed else graph.edges()  # type: ignore[attr-defined]
        edges = commas(link.join(map(name, edge)) for edge in ends)
        return f"Where the order of the edges matters, it is {edges}."
    return neighbours_rule(graph)


def _listed_edges(kind: Kind, graph: Adjacency) -> Any:
    """Return the list of edges that the algorithm is given, or None if it takes another form."""
    if not (isinstance(kind, Graphs) and isinstance(kind.form, EdgeList)):
        return None
    if graph.given is not None:
        return graph.given
    return kind.written(plain_graph(graph, kind.has_weights))


def _reordered(graph: Any, listed: Any, reorder: Callable[[list[Any]], list[Any]]) -> Any:
    other = copy(graph)
    other.update({v: {w: graph[v][w] for w in reorder(list(graph[v]))} for v in graph})
    other.original = other.given = None
    if isinstance(listed, list | tuple | dict):
        edges = list(listed.items() if isinstance(listed, dict) else listed)
        other.given = type(listed)(reorder(edges))
    return other


def _questions(asked: list[AskedQuestion], reader: GraphValues | None) -> dict[str, str]:
    """Return each prompt with its answer. One that recurs is asked once, for all its answers."""
    by_line: dict[int, list[AskedQuestion]] = defaultdict(list)
    for each in asked:
        is_an_edge = reader and each.pair and reader.edge_in(each.pair)
        answer = _written(each.pair, reader, depth=1) if is_an_edge else each.answer
        by_line[each.line].append(each._replace(answer=answer))
    asks = {}
    for group in by_line.values():
        prompts = [each.prompt.rstrip(":") for each in group]
        if len(set(prompts)) == 1:
            each_time = " Each time, in order" if len(group) > 1 else ""
            asks[f"{prompts[0]}{each_time}"] = commas(each.answer for each in group)
            continue
        once = [(p, each) for p, each in zip(prompts, group, strict=True) if prompts.count(p) == 1]
        stride = max(1, len(once) // MOST_SEPARATE_QUESTIONS)
        asks |= {p: each.answer for p, each in once[stride - 1 :: stride][:MOST_SEPARATE_QUESTIONS]}
    return asks


def _written(value: Any, reader: GraphValues | None, is_input: bool = False, depth: int = 0) -> str:
    """Write a value in full, however long. An answer that is a list goes without its brackets."""
    if reader and depth and isinstance(value, tuple) and len(value) == 2 and reader.edge_in(value):
        return ("→" if reader.graph.directed else "–").join(map(name, value))
    if isinstance(value, Mapping):
        items = [f"{name(k)}: {_written(v, reader, is_input, depth + 1)}" for k, v in value.items()]
    elif isinstance(value, list | tuple | Set):
        in_order = sorted(value, key=natural) if isinstance(value, Set) else value
        items = [_written(item, reader, is_input, depth + 1) for item in in_order]
    elif isinstance(value, str):
        return f"“{value}”" if is_input or not value else value
    else:
        return amount(value) if isinstance(value, float) else brief(value)
    ends = "()" if isinstance(value, tuple) else "[]" if isinstance(value, list) else "{}"
    return f"{ends[0]}{', '.join(items)}{ends[1]}" if depth or is_input else commas(items)
