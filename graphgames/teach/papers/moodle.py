"""A paper as Moodle XML: a category for each problem, and in it a cloze for each version."""

import base64
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from graphgames.teach.papers.blanks import (
    Blank,
    escape_text,
    image_of,
    question_html,
    versions_by_problem,
    xml_safe,
)
from graphgames.teach.papers.keys import SIGN
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record


def moodle_quiz(paper: Paper) -> bytes:
    """Write Moodle XML, with a category for each problem and in it a cloze for each version."""
    root = Element("quiz")
    root.append(Comment(SIGN))
    for number, versions in enumerate(versions_by_problem(paper), 1):
        name = f"{number}. {versions['A'].title}"
        parts = "$course$", "top", f"{paper.title} ({paper.code})", name
        path = "/".join(part.replace("/", "//") for part in parts)
        _add_text(SubElement(root, "question", type="category"), "category", path)
        for letter, problem in versions.items():
            version = f", version {letter}" if len(versions) > 1 else ""
            root.append(_cloze_question(name + version, problem))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _cloze_question(name: str, problem: Record) -> Element:
    question, image = Element("question", type="cloze"), image_of(problem)
    _add_text(question, "name", name)
    html = question_html(problem, image, "@@PLUGINFILE@@/figure.png", _cloze_blank)
    text = _add_text(question, "questiontext", html)
    text.set("format", "html")
    if image:
        file = SubElement(text, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(image.png).decode()
    return question


def _add_text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = xml_safe(text)
    return element


def _cloze_blank(blank: Blank) -> str:
    """Write a blank of a cloze. In a short answer, a bare star would stand for any text."""
    if blank.number:
        value, tolerance = (f"{float(part):.15g}" for part in blank.number)
        return f"{{{blank.weight}:NUMERICAL:={value}:{tolerance}}}"
    accepted = (escape_text(text).replace("*", r"\*") for text in blank.spellings)
    return f"{{{blank.weight}:SHORTANSWER:={'~='.join(accepted)}}}"
