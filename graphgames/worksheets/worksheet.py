"""worksheet: choosing the problems of each version."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from string import ascii_uppercase
from typing import Any

from graphgames.inputs.random_inputs import Dice
from graphgames.own_code.roles import known_topic
from graphgames.player.saving import save
from graphgames.story.topic import topic_of
from graphgames.support.errors import InputError, whole
from graphgames.support.progress import unreported
from graphgames.support.text import brief, count, listed
from graphgames.worksheets import keys, printing
from graphgames.worksheets.by_default import default_problem
from graphgames.worksheets.problem import Algorithm, Problem

SAMPLE, SPREAD = 7, 0.15  # versions stay this near the median length of a sample
MOST_THROWS = 20_000


def worksheet(algorithms: Iterable[Algorithm], *, seed: int = 0, versions: int = 1) -> "Worksheet":
    """A printable problem for each algorithm, in versions that differ but are equally long.

    The same seed gives the same paper on any machine, and more versions leave the first alone.
    """
    is_list = isinstance(algorithms, Iterable) and not isinstance(algorithms, str)
    wanted: list[Any] = list(algorithms) if is_list else [algorithms]
    if isinstance(algorithms, set | frozenset):  # whose order changes from run to run
        wanted.sort(key=brief)
    for algorithm in wanted or ["an empty list"]:
        if not topic_of(algorithm):
            raise InputError(
                f"A worksheet cannot be made from {brief(algorithm, 1)}. List algorithms of the "
                "course, without quoting or calling them, as in [gg.dfs, gg.alphabeta]."
            )
    seed, versions = whole(seed, "seed", 0), whole(versions, "versions", 1, len(ascii_uppercase))
    keys.report_made()
    streams = {algorithm: _problems(algorithm, seed) for algorithm in wanted}
    with unreported():
        papers = {v: [next(streams[a]) for a in wanted] for v in ascii_uppercase[:versions]}
    return Worksheet(papers, seed)


def _problems(algorithm: Algorithm, seed: int) -> Iterator[Problem]:
    """Of about one length, and each with answers of its own."""
    topic = known_topic(algorithm)
    setter, dice = topic.problem or default_problem, Dice(f"{topic.name} {seed}")
    worthy = filter(None, (setter(algorithm, dice) for _ in range(MOST_THROWS)))
    sample = list(islice(worthy, SAMPLE))
    usual = median_low(len(problem.run.steps) for problem in sample)
    seen: set[str] = set()
    for problem in chain(sample, worthy):
        if abs(len(problem.run.steps) - usual) <= SPREAD * usual and problem.answers not in seen:
            seen.add(problem.answers)
            yield problem
    raise InputError(
        f"Only {len(seen)} different problems of one length were found for {algorithm.__name__}. "
        "Ask for fewer versions, or try another seed."
    )


class Worksheet:
    """It displays the paper of its first version."""

    def __init__(self, papers: dict[str, list[Problem]], seed: int) -> None:
        self._papers, self._seed = papers, seed

    def save(self, path: str | os.PathLike[str], *, answers: bool = False) -> None:
        """Save every version as .html or .tex; with `answers`, the worked key instead.

        LaTeX's figures go in a folder beside it: exam.tex has exam-figures, or exam-answers.
        """
        if not isinstance(answers, bool):  # a truthy "no" would hand out the key
            raise InputError(f"answers must be True or False, not {answers!r}.")
        sheet = printing.Sheet(self._papers, self._seed if answers else None)
        earlier = _content(path)
        formats = {".html": sheet.page, ".tex": lambda: sheet.latex(_file(path))}
        save(path, "a worksheet", formats, "For a PDF, print the page or compile the LaTeX.")
        if answers and self._seed == 0:
            warnings.warn(
                "This key is for seed 0, the default, so any student can make it too. For an exam, "
                "pass worksheet a long seed= of your own, and keep it secret.",
                stacklevel=2,
            )
        if keys.is_paper(earlier) if answers else keys.is_key(earlier):
            was, now = ("paper", "key") if answers else ("key", "paper")
            warnings.warn(
                f'"{path}" held a {was}, and now holds a {now}. Give each a name of its own.',
                stacklevel=2,
            )

    def _repr_html_(self) -> str:
        return printing.Sheet(dict(islice(self._papers.items(), 1)), None).html()

    def __repr__(self) -> str:
        titles = listed([problem.title for problem in self._papers["A"]], 30)
        return f"<worksheet in {count(len(self._papers), 'version')}: {titles}>"


def _file(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(os.fsdecode(path)))


def _content(path: str | os.PathLike[str]) -> bytes:
    """Empty if there is no such file. Saving explains a path that is bad."""
    with suppress(OSError, TypeError, ValueError):
        if _file(path).is_file():
            return _file(path).read_bytes()
    return b""
