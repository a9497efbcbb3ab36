"""A paper as Moodle XML: a category for each problem, and in it a cloze for each version."""

import base64
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from graphgames.teach.papers import blanks
from graphgames.teach.papers.keys import SIGN
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record


def quiz(paper: Paper) -> bytes:
    root = Element("quiz")
    root.append(Comment(SIGN))
    for number, versions in enumerate(blanks.versions_of(paper), 1):
        name = f"{number}. {versions['A'].title}"
        parts = "$course$", "top", f"{paper.title} ({paper.code})", name
        path = "/".join(part.replace("/", "//") for part in parts)
        _text(SubElement(root, "question", type="category"), "category", path)
        for letter, problem in versions.items():
            version = f", version {letter}" if len(versions) > 1 else ""
            root.append(_question(name + version, problem))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _question(name: str, problem: Record) -> Element:
    question, image = Element("question", type="cloze"), blanks.image_of(problem)
    _text(question, "name", name)
    html = blanks.question(problem, image, "@@PLUGINFILE@@/figure.png", _blank)
    text = _text(question, "questiontext", html)
    text.set("format", "html")
    if image:
        file = SubElement(text, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(image.png).decode()
    return question


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = blanks.printable(text)
    return element


def _blank(blank: blanks.Blank) -> str:
    """Write a blank of a cloze. In a short answer, a bare star would stand for any text."""
    if blank.number:
        value, tolerance = (f"{float(part):.15g}" for part in blank.number)
        return f"{{{blank.weight}:NUMERICAL:={value}:{tolerance}}}"
    ways = (blanks.escaped(way).replace("*", r"\*") for way in blank.spellings)
    return f"{{{blank.weight}:SHORTANSWER:={'~='.join(ways)}}}"
