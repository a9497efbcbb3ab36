"""`problem`, `worksheet` and `read_worksheet`: making a paper, saving it, and opening it again.

Random problems are chosen so that every version of a paper takes about as much work.
"""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, repeat
from itertools import count as count_from
from pathlib import Path
from statistics import median_low
from typing import Any

from graphgames.animation.player.export import save
from graphgames.animation.recording.source import check_arguments
from graphgames.animation.story.search_tree import on_paper
from graphgames.animation.story.terms import LECTURES, current, speaking
from graphgames.animation.story.topic import known_topic, topic_of
from graphgames.inputs.files import expand_home
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError, check_switch, warn, whole
from graphgames.support.output import held_output, unreported
from graphgames.support.text import brief, count, glimpse, listed
from graphgames.teach.papers import printing
from graphgames.teach.papers.paper import (
    MOST_VERSIONS,
    SUFFIX,
    Paper,
    ProblemRecord,
    is_key,
    paper_code,
    read_paper,
    record_of,
)
from graphgames.teach.papers.quizzes import canvas_quiz, moodle_quiz
from graphgames.topics import default_exam
from graphgames.topics.problems import Algorithm, Answers, Problem, Run

SAMPLE, SPREAD = 7, 0.15  # versions stay this near the median work of a sample
# A topic's own `choose` turns most inputs down, and quickly. The default takes nearly all.
MOST_ATTEMPTS, MOST_DEFAULT_ATTEMPTS = 20_000, 150
MOST_MISSES = 100  # in a row, after which the nearest of the others have to do


def random_problems(algorithm: Algorithm, seed: int) -> Iterator[Problem]:
    """Yield problems of about equal work, each with answers of its own."""
    topic = known_topic(algorithm)
    choose, rng = topic.exam.choose or default_exam.choose, StableRandom(f"{topic.name} {seed}")
    attempts = MOST_ATTEMPTS if topic.exam.choose else MOST_DEFAULT_ATTEMPTS
    tries = (choose(algorithm, rng) for _ in range(attempts))
    worthy = ((problem, _work(problem)) for problem in tries if problem)
    if not (sample := list(islice(worthy, SAMPLE))):
        raise InputError(
            f"No random input suits {topic.name}. Set inputs of your own, as in "
            f"gg.worksheet([gg.problem({topic.name}, ...)])."
        )
    usual = median_low(work for _, work in sample)

    seen: set[str] = set()
    too_far, misses = [], 0

    def is_new(problem: Problem) -> bool:
        answers = repr(problem.answers)
        was_seen = answers in seen
        seen.add(answers)
        return not was_seen

    for problem, work in chain(sample, worthy):
        if abs(work - usual) > SPREAD * usual:
            too_far.append((abs(work - usual), problem))
        elif is_new(problem):
            misses = 0
            yield problem
        if (misses := misses + 1) > MOST_MISSES:
            break
    too_far.sort(key=lambda pair: pair[0])
    yield from filter(is_new, (problem for _, problem in too_far))
    raise InputError(
        f"Only {len(seen)} different problems were found for {topic.name}. "
        "Ask for fewer versions, or try another seed."
    )


def _work(problem: Problem) -> int:
    with held_output():
        return problem.run.work()


def problem(
    algorithm: Algorithm,
    /,
    *args: Any,
    task: str | None = None,
    terms: str | None = None,
    **kwargs: Any,
) -> "PosedProblem":
    """Set a problem on this very input, for `worksheet`'s list. `task` replaces its wording.

    >>> import graphgames as gg
    >>> problem(gg.bfs, gg.graph("A-C C-B"), "B").answers["distance"]
    {'A': '2', 'B': '0', 'C': '1'}
    """
    if not (topic := topic_of(algorithm)):
        raise InputError(
            f"problem takes an algorithm first, but got {brief(algorithm, 1)}. Name one without "
            "calling it, as in gg.problem(gg.dfs, graph). Make your own function one with gg.topic."
        )
    if not isinstance(task, str | None):
        raise InputError(f"task is {glimpse(task)}. Give a sentence, in quotes.")
    if terms is not None and "terms" in topic.inputs:
        kwargs, terms = kwargs | {"terms": terms}, None
    check_arguments(algorithm, args, kwargs)

    def make() -> ProblemRecord:
        with unreported(), held_output(), speaking(terms), on_paper():
            made: Problem = (topic.exam.pose or default_exam.pose)(Run(algorithm, *args, **kwargs))
        if task:
            made = replace(made, task=task, rule=f"{made.facts} {made.rule}".strip())
        elif made.unsaid:
            raise InputError(f'The paper has to state {made.unsaid}. Do that with task="...".')
        return record_of(made)

    return PosedProblem(make(), make)


class PosedProblem:
    """One problem, which displays as it would on a paper."""

    def __init__(
        self, problem: ProblemRecord, make: Callable[[], ProblemRecord] | None = None
    ) -> None:
        self._problem, self._make = problem, make

    def _in_the_current_terms(self) -> ProblemRecord:
        return self._make() if self._make and current() != LECTURES else self._problem

    @property
    def title(self) -> str:
        return self._problem.title

    @property
    def task(self) -> str:
        return self._problem.task

    @property
    def answers(self) -> Answers:
        """Return the key's answers by their prompts. A row of a table is a dict by its columns."""
        return self._problem.answers

    def _repr_html_(self) -> str:
        return printing.Printout(Paper("", "", [[self._problem]]), is_key=False).html()

    def __repr__(self) -> str:
        return f"<problem: {self.title}. {self.task}>"


TITLE = "Graphs and games"


def worksheet(
    algorithms: Iterable[Algorithm | PosedProblem],
    *,
    seed: int | None = None,
    versions: int = 1,
    title: str = "",
    terms: str | None = None,
) -> "Worksheet":
    """Make a paper with a problem for each algorithm, in versions that take equal work.

    The list may also hold problems of your own, made with `problem`. With no seed, the paper is a
    fresh one that nobody else can make. A seed gives the same paper on any machine until
    graphgames is upgraded, and more versions leave the first alone.
    """
    is_list = isinstance(algorithms, Iterable) and not isinstance(algorithms, str)
    wanted: list[Any] = list(algorithms) if is_list else [algorithms]
    if isinstance(algorithms, set | frozenset):  # whose order changes from run to run
        wanted.sort(key=brief)
    for entry in wanted or ["an empty list"]:
        if not (topic_of(entry) or isinstance(entry, PosedProblem)):
            raise InputError(
                f"A worksheet cannot be made from {brief(entry, 1)}. List algorithms of the "
                "course, without quoting or calling them, as in [gg.dfs, gg.alphabeta]. "
                "Make your own function one with gg.topic, or set your own input with gg.problem."
            )
    if not isinstance(title, str):
        raise InputError(f'title is {brief(title)}. Give it in quotes, as in title="Week 3".')
    number = secrets.randbits(128) if seed is None else whole(seed, "seed", 0)
    versions = whole(versions, "versions", 1, MOST_VERSIONS)

    def problems_for(entry: Any) -> Iterator[ProblemRecord]:
        if isinstance(entry, PosedProblem):
            return repeat(entry._in_the_current_terms())
        return map(record_of, random_problems(entry, number))

    with unreported(), speaking(terms), on_paper():
        streams = {entry: problems_for(entry) for entry in wanted}
        made = [[next(streams[entry]) for entry in wanted] for _ in range(versions)]
    paper = Paper(" ".join(title.split()) or TITLE, paper_code(made), made)
    return Worksheet(paper, is_the_only_copy=seed is None)


def read_worksheet(path: str | os.PathLike[str]) -> "Worksheet":
    """Open a paper that was saved as `.paper`, with the same problems, pictures and key."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'path is {brief(path, 1)}. Give a name in quotes, as in "exam{SUFFIX}".')
    return Worksheet(read_paper(expand_home(path)), is_the_only_copy=False)


class Worksheet:
    """A paper in one or more versions. It displays the first, without its answers."""

    def __init__(self, paper: Paper, is_the_only_copy: bool) -> None:
        self._paper, self._is_the_only_copy = paper, is_the_only_copy

    @property
    def problems(self) -> list[list[PosedProblem]]:
        """List the problems of each version."""
        return [[*map(PosedProblem, problems)] for problems in self._paper.versions]

    def save(self, path: str | os.PathLike[str], *, answers: bool = False) -> None:
        """Save every version as .html or .tex, or with `answers` save the worked key instead.

        LaTeX's figures go in a folder beside it: exam.tex has exam-figures, or exam-answers.
        The other formats always hold the answers: .paper is for `read_worksheet`, .xml is a quiz
        for Moodle, and .zip is one for Canvas. A paper with no seed cannot be made again, so its
        .paper file is saved beside any other.
        """
        check_switch(answers, "answers")  # a truthy "no" would hand out the key
        paper, sheet = self._paper, printing.Printout(self._paper, answers)
        formats: dict[str, Callable[[], str | bytes]] = {
            ".html": lambda: _warn_if_swapped(expand_home(path), sheet.page(), answers),
            ".tex": lambda: _warn_if_swapped(
                expand_home(path), sheet.latex(expand_home(path)), answers
            ),
            SUFFIX: lambda: _back_up_other_paper(expand_home(path), paper.as_json()),
            ".xml": lambda: moodle_quiz(paper),
            ".zip": lambda: canvas_quiz(paper),
        }
        save(path, "a worksheet", formats, "For a PDF, print the page or compile the LaTeX.")
        kept = self._is_the_only_copy and _save_copy(expand_home(path), paper.as_json(), paper.code)
        if kept:
            print(f'This paper and its key are kept in "{kept}". Do not hand that file out.')

    def _repr_html_(self) -> str:
        first = self._paper._replace(versions=self._paper.versions[:1])
        return printing.Printout(first, is_key=False).html()

    def __repr__(self) -> str:
        titles = listed([problem.title for problem in self._paper.versions[0]], 30)
        versions = count(len(self._paper.versions), "version")
        return f"<worksheet {self._paper.code} in {versions}: {titles}>"


def _warn_if_swapped(path: Path, text: str, has_answers: bool) -> str:
    """Pass the text on, with a warning if a key replaces a paper or a paper replaces a key."""
    earlier = path.read_bytes() if path.is_file() else b""
    if printing.is_a_printout(earlier) and is_key(earlier) != has_answers:
        was, now = ("paper", "key") if has_answers else ("key", "paper")
        warn(f'"{path}" held a {was}, and now holds a {now}. Give each a name of its own.')
    return text


def _back_up_other_paper(path: Path, text: str) -> str:
    """Pass the text on, once any other paper that is saved at that path has a copy."""
    if path.is_file() and (earlier := path.read_bytes()) != text.encode():
        try:
            code = read_paper(path).code
        except InputError:  # a newer release may be able to open it
            code = "old"
        if kept := _save_copy(path, earlier, code):
            print(f'"{path}" held another paper, which is now in "{kept}".')
    return text


def _save_copy(beside: Path, content: str | bytes, code: str) -> Path | None:
    """Save a paper's data under a new name with its code, unless its folder has such a copy."""
    data = content.encode() if isinstance(content, str) else content
    copies = (each for each in beside.parent.glob(f"*-{code}*{SUFFIX}") if each.is_file())
    if any(each.read_bytes() == data for each in copies):
        return None
    endings = ("" if number == 1 else f"-{number}" for number in count_from(1))
    names = (beside.with_name(f"{beside.stem}-{code}{ending}{SUFFIX}") for ending in endings)
    path = next(each for each in names if not each.exists())
    write_whole(path, data)
    path.chmod(0o600)  # it may lie beside a page that a web server shows
    return path
