"""An instructor's topic as an exam problem: its questions, and then its result."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from copy import copy
from typing import Any

from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.story.stills import input_scene
from graphgames.inputs.kinds import Case, NodeOf
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.narration.narrated import Asked
from graphgames.student_code.narration.roles import Reader
from graphgames.support.output import held_output
from graphgames.support.text import amount, brief, name, natural, sentence
from graphgames.topics.authoring.graph_kinds import LikeGraphs
from graphgames.topics.authoring.judging import Judging
from graphgames.topics.graph_problems import neighbours_rule
from graphgames.topics.problems import Algorithm, Answers, Members, Problem, Run, commas

MOST_SEPARATE_QUESTIONS = 4
RESULT = "The result"
_REORDERINGS: list[Callable[[list[Any]], list[Any]]] = [
    lambda row: row[::-1],
    lambda row: row[1:] + row[:1],
]


class Poser:
    def __init__(self, judging: Judging, task: str) -> None:
        self.judging, self.reference, self.task = judging, judging.reference, task

    def at_random(self, algorithm: Algorithm, rng: StableRandom) -> Problem | None:
        case: Case = {}
        for label in self.judging.example:
            value = self.reference.kinds[label].random(rng, case)
            case[label] = _without_repeats(value, self.judging.example[label], rng)
        if self.judging.fault(case):
            return None
        with held_output():
            return self.pose(Run(algorithm, **case))

    def pose(self, run: Run) -> Problem:
        given, kinds = run.given, self.reference.kinds
        case = {label: run.case[label] for label in given}
        graph = next((n for n in case if isinstance(kinds[n], LikeGraphs)), None)
        drawn = graph or next(iter(case))
        picture = input_scene(case[graph].original or given[graph] if graph else case[drawn])
        asks, typed = self._asks(run.story, run.case, graph)
        unseen = {n: v for n, v in case.items() if n != drawn or picture is None}
        return Problem(
            sentence(self.reference.inner.__name__.replace("_", " ").strip()),
            self._task_for(self.task, unseen),
            self._rule(run.case, graph, asks) if graph else "",
            picture,
            run,
            asks,
            room=45,
            facts=_taking(self._texts(unseen)),
            typed=typed,
        )

    def _asks(self, story: Any, case: Case, graph: str | None) -> tuple[dict[str, str], Answers]:
        """Return the questions with their answers, as a paper has them and as a quiz does."""
        with held_output():
            answer = self.reference.answer(case)
        reader = Reader(case[graph]) if graph else None
        asks = _questions(getattr(story, "asked", []), reader)
        result, typed = _written(answer, reader), Answers(asks)
        if result not in asks.values() or ", " not in result:  # a lone value may agree by chance
            asks[RESULT] = typed[RESULT] = Members(result) if isinstance(answer, Set) else result
            if isinstance(answer, Mapping) and answer:
                typed[RESULT] = {
                    name(key): _written(answer[key], reader) for key in sorted(answer, key=natural)
                }
        return asks, typed

    def _rule(self, case: Case, graph: str, asks: dict[str, str]) -> str:
        """Give the graph's order as a rule, but only if another order changes an answer."""
        rows = case[graph]
        for reorder in _REORDERINGS:
            other = copy(rows)
            other.update({v: {w: rows[v][w] for w in reorder(list(rows[v]))} for v in rows})
            other.original = None
            changed = {**case, graph: other}
            with held_output():
                story = self.reference.tell(changed, MAX_STEPS, False)
            outcome = story.outcome
            if outcome.error or outcome.stopped or self._asks(story, changed, graph)[0] != asks:
                break
        else:
            return ""
        if "edges" in self.reference.inner.__code__.co_names:
            link = "→" if rows.directed else "–"
            edges = commas(link.join(map(name, edge)) for edge in rows.edges())
            return f"Where the order of the edges matters, it is {edges}."
        return neighbours_rule(rows)

    def _texts(self, unseen: Case) -> dict[str, str]:
        return {
            label: name(value)
            if isinstance(self.reference.kinds[label], NodeOf)
            else _written(value, None, is_input=True)
            for label, value in unseen.items()
            if not callable(value)
        }

    def _task_for(self, task: str, unseen: Case) -> str:
        """A node that it names is the example's, so this problem's takes its place."""
        inner = self.reference.inner
        task = task or (inner.__doc__ or "").strip().partition("\n")[0]
        task = task or f"Work through {inner.__name__} by hand."
        untold: dict[str, str] = {}
        spans: dict[tuple[int, int], str] = {}
        for label, text in self._texts(unseen).items():
            named = list(re.finditer(rf"{{{label}}}", task))
            if not named and isinstance(self.reference.kinds[label], NodeOf):
                word = re.escape(name(self.judging.example[label]))
                named = list(re.finditer(rf"(?<=\w )(?:{word})(?![\w*'])", task))[-1:]
            spans |= {found.span(): text for found in named}
            if not named:
                untold[label] = text
        for (start, end), text in sorted(spans.items(), reverse=True):
            task = task[:start] + text + task[end:]
        return f"{task} {_taking(untold)}".strip()


def _without_repeats(value: Any, example: Any, rng: StableRandom) -> Any:
    """If the example's numbers all differ, a question may rely on that."""
    if not (isinstance(example, list) and all(type(x) is int for x in example)):
        return value
    if len(set(value)) == len(value) or len(set(example)) < len(example):
        return value
    least = min(example)
    return rng.pick(range(least, max(*example, least + len(value)) + 1), len(value))


def _taking(texts: dict[str, str]) -> str:
    values = ", and ".join(f"{label} = {text}" for label, text in texts.items())
    return f"Take {values}." if values else ""


def _questions(asked: list[Asked], reader: Reader | None) -> dict[str, str]:
    """One that comes again in the same words is asked once, for all its answers."""
    by_line: dict[int, list[Asked]] = defaultdict(list)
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


def _written(value: Any, reader: Reader | None, is_input: bool = False, depth: int = 0) -> str:
    """In full, however long. An answer that is a list goes without its brackets."""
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
