"""worksheet and read_worksheet: making a paper, saving it, and opening it again."""

import os
import secrets
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import count as count_from
from itertools import repeat
from pathlib import Path
from typing import Any

from graphgames.animation.player.saving import save
from graphgames.animation.story.search_tree import on_paper
from graphgames.animation.story.terms import speaking
from graphgames.animation.story.topic import topic_of
from graphgames.inputs.files import expand_home
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError, check_switch, whole
from graphgames.support.progress import unreported
from graphgames.support.text import brief, count, listed
from graphgames.teach.papers import printing
from graphgames.teach.papers.choosing import random_problems
from graphgames.teach.papers.keys import is_key
from graphgames.teach.papers.paper import MOST_VERSIONS, SUFFIX, Paper, read_paper
from graphgames.teach.papers.posed import Posed
from graphgames.teach.papers.quizzes import canvas_quiz, moodle_quiz
from graphgames.teach.papers.records import Record, paper_code, record_of
from graphgames.topics.problems import Algorithm

TITLE = "Graphs and games"


def worksheet(
    algorithms: Iterable[Algorithm | Posed],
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
        if not (topic_of(entry) or isinstance(entry, Posed)):
            raise InputError(
                f"A worksheet cannot be made from {brief(entry, 1)}. List algorithms of the "
                "course, without quoting or calling them, as in [gg.dfs, gg.alphabeta]. "
                "Make your own function one with gg.topic, or set your own input with gg.problem."
            )
    if not isinstance(title, str):
        raise InputError(f'title is {brief(title)}. Give it in quotes, as in title="Week 3".')
    number = secrets.randbits(128) if seed is None else whole(seed, "seed", 0)
    versions = whole(versions, "versions", 1, MOST_VERSIONS)

    def problems_for(entry: Any) -> Iterator[Record]:
        if isinstance(entry, Posed):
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
    def problems(self) -> list[list[Posed]]:
        """List the problems of each version."""
        return [[*map(Posed, problems)] for problems in self._paper.versions]

    def save(self, path: str | os.PathLike[str], *, answers: bool = False) -> None:
        """Save every version as .html or .tex, or with `answers` save the worked key instead.

        LaTeX's figures go in a folder beside it: exam.tex has exam-figures, or exam-answers.
        The other formats always hold the answers: .paper is for `read_worksheet`, .xml is a quiz
        for Moodle, and .zip is one for Canvas. A paper with no seed cannot be made again, so its
        .paper file is saved beside any other.
        """
        check_switch(answers, "answers")  # a truthy "no" would hand out the key
        paper, sheet = self._paper, printing.Sheet(self._paper, answers)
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
        return printing.Sheet(first, is_key=False).html()

    def __repr__(self) -> str:
        titles = listed([problem.title for problem in self._paper.versions[0]], 30)
        versions = count(len(self._paper.versions), "version")
        return f"<worksheet {self._paper.code} in {versions}: {titles}>"


def _warn_if_swapped(path: Path, text: str, has_answers: bool) -> str:
    """Pass the text on, with a warning if a key replaces a paper or a paper replaces a key."""
    earlier = path.read_bytes() if path.is_file() else b""
    if printing.is_a_printout(earlier) and is_key(earlier) != has_answers:
        was, now = ("paper", "key") if has_answers else ("key", "paper")
        warnings.warn(
            f'"{path}" held a {was}, and now holds a {now}. Give each a name of its own.',
            stacklevel=5,
        )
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
