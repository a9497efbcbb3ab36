"""Judging and drawing a student's labels, articulation points and bridges."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.kinds import Case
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
from graphgames.support.text import natural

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
