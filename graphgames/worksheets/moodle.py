"""A worksheet as Moodle XML: a category for each problem, and in it a cloze for each version."""

import base64
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from graphgames.worksheets import blanks
from graphgames.worksheets.keys import QUIZ_MARK
from graphgames.worksheets.problem import Problem


def quiz(title: str, papers: dict[str, list[Problem]]) -> bytes:
    root = Element("quiz")
    root.append(Comment(QUIZ_MARK))
    for number, versions in enumerate(blanks.versions_of(papers), 1):
        name = f"{number}. {versions['A'].title}"
        path = "/".join(part.replace("/", "//") for part in ("$course$", "top", title, name))
        _text(SubElement(root, "question", type="category"), "category", path)
        for letter, problem in versions.items():
            version = f", version {letter}" if len(versions) > 1 else ""
            root.append(_question(name + version, problem))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _question(name: str, problem: Problem) -> Element:
    question, image = Element("question", type="cloze"), blanks.image_of(problem)
    _text(question, "name", name)
    parts = [f"<p>{_plain(problem.task)} <i>{_plain(problem.rule)}</i></p>"]
    if image:
        about = f'width="{image.width}" alt="{_plain(image.description)}"'
        parts.append(f'<p><img src="@@PLUGINFILE@@/figure.png" {about}></p>')
    parts.append(f"<p>{blanks.HOW_TO_TYPE}</p>")
    if problem.rows:
        rows = [_row("", (f"<th>{_plain(column)}</th>" for column in problem.columns))]
        rows += [
            _row(k, (f"<td>{_blank(x, 1)}</td>" for x in row)) for k, row in problem.rows.items()
        ]
        parts.append(f"<table>{''.join(rows)}</table>")
    for prompt, answer in blanks.asks_of(problem).items():
        parts.append(f"<p>{_plain(prompt)} {_blank(answer, len(problem.columns) or 1)}</p>")
    text = _text(question, "questiontext", "\n".join(parts))
    text.set("format", "html")
    if image:
        file = SubElement(text, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(image.png).decode()
    return question


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = re.sub("[\0-\x08\x0b-\x1f]", "", text)
    return element


def _row(label: str, cells: Iterable[str]) -> str:
    return f"<tr><th>{_plain(label)}</th>{''.join(cells)}</tr>"


def _blank(answer: str, weight: int) -> str:
    """To Moodle, a bare star stands for any text."""
    ways = (_plain(way).replace("*", r"\*") for way in blanks.spellings(answer))
    return f"{{{weight}:SHORTANSWER:={'~='.join(ways)}}}"


def _plain(text: str) -> str:
    """Safe in HTML, and from the signs that make a blank."""
    return re.sub(r'[&<>"{}#~\\@$]', lambda sign: f"&#{ord(sign[0])};", text)
