"""A problem as a quiz has it: a page of HTML with blanks to type in, and a picture in pixels."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from graphgames.animation.player import export
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record, poster_of
from graphgames.teach.papers.spellings import NumericAnswer, parse_numeric, spellings

HOW_TO_TYPE = (
    "Work on paper. Only the answers below are marked. Put commas between the items of a list or "
    "a path, and type none if it is empty. Write an edge with its ends sorted, as in A-B, or as "
    "B->A if it has a direction. Type - for a cell with no value. Type a number as a decimal, to "
    "two places if it never ends."
)


class Blank(NamedTuple):
    """A box in a quiz, and the answers that it accepts."""

    spellings: list[str]
    number: NumericAnswer | None  # if the answer is one
    weight: int  # a prompt counts for as much as a whole row of a table


class QuizImage(NamedTuple):
    png: bytes
    width: int
    description: str


def versions_by_problem(paper: Paper) -> Iterator[dict[str, Record]]:
    """Yield each problem's versions, by letter. One that is the same in all of them comes once."""
    for versions in zip(*paper.versions, strict=True):
        is_fixed = all(problem == versions[0] for problem in versions)
        yield dict(zip(paper.by_letter(), versions[:1] if is_fixed else versions, strict=False))


def image_of(problem: Record) -> QuizImage | None:
    if problem.figure is None:
        return None
    picture = poster_of(problem.figure)
    return QuizImage(export.png(picture), picture.width, picture.description)


def question_html(
    problem: Record, image: QuizImage | None, url: str, write: Callable[[Blank], str]
) -> str:
    """Write a problem as HTML. `write` gives the quiz's own notation for a blank."""
    parts = [f"<p>{escape_text(problem.task)} <i>{escape_text(problem.rule)}</i></p>"]
    if image:
        about = f'width="{image.width}" alt="{escape_text(image.description)}"'
        parts.append(f'<p><img src="{url}" {about}></p>')
    parts.append(f"<p>{escape_text(HOW_TO_TYPE)}</p>")

    def blank(prompt: str, answer: str, weight: int) -> str:
        accepted = spellings(answer, prompt in problem.sets, prompt)
        return write(Blank(accepted, parse_numeric(answer), weight))

    rows = {label: row for label, row in problem.quiz.items() if isinstance(row, dict)}
    for columns, labels in groupby(rows, lambda label: list(rows[label])):
        lines = [_table_row("", [f"<th>{escape_text(column)}</th>" for column in columns])]
        for label in labels:
            cells = [f"<td>{blank(label, answer, 1)}</td>" for answer in rows[label].values()]
            lines.append(_table_row(label, cells))
        parts.append(f"<table>{''.join(lines)}</table>")
    weight = max(map(len, rows.values()), default=1)
    for prompt, answer in problem.quiz.items():
        if isinstance(answer, str):
            asked = escape_text(_prompt_text(problem, prompt))
            parts.append(f"<p>{asked} {blank(prompt, answer, weight)}</p>")
    return "\n".join(parts)


def _prompt_text(problem: Record, prompt: str) -> str:
    """Word a prompt. A big set has too many orders to list, so every set asks for one order."""
    if prompt in problem.sets:
        like = " as in A-B, A-C, B-C" if re.search(r"\b(edges|bridges)\b", prompt) else ""
        prompt = f"{prompt} (if there are several, sorted{like})"
    return prompt if prompt.endswith("?") else f"{prompt}:"


def _table_row(label: str, cells: list[str]) -> str:
    return f"<tr><th>{escape_text(label)}</th>{''.join(cells)}</tr>"


def escape_text(text: str) -> str:
    """Make text safe in HTML and XML, and from the signs that make a blank or a formula."""
    return re.sub(r'[&<>"{}#~\\@$[\]]', lambda sign: f"&#{ord(sign[0])};", xml_safe(text))


def xml_safe(text: str) -> str:
    """Drop the characters that XML cannot hold."""
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "", text)
