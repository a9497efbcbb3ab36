"""A paper as a quiz for Moodle or Canvas.

In both, a problem is a piece of HTML with a picture, and with blanks to type the answers in.
"""

import base64
import io
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from graphgames.animation.player import export
from graphgames.support.errors import needs_library
from graphgames.teach.papers.paper import SIGN, Paper, ProblemRecord, poster_of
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


def versions_by_problem(paper: Paper) -> Iterator[dict[str, ProblemRecord]]:
    """Yield each problem's versions, by letter. One that is the same in all of them comes once."""
    for versions in zip(*paper.versions, strict=True):
        is_fixed = all(problem == versions[0] for problem in versions)
        yield dict(zip(paper.by_letter(), versions[:1] if is_fixed else versions, strict=False))


def image_of(problem: ProblemRecord) -> QuizImage | None:
    if problem.figure is None:
        return None
    picture = poster_of(problem.figure)
    return QuizImage(export.png(picture), picture.width, picture.description)


def question_html(
    problem: ProblemRecord, image: QuizImage | None, url: str, write: Callable[[Blank], str]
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


def _prompt_text(problem: ProblemRecord, prompt: str) -> str:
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


def _cloze_question(name: str, problem: ProblemRecord) -> Element:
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


_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_IN_QTI = {"": _NAMESPACE}


def canvas_quiz(paper: Paper) -> bytes:
    """Write a QTI package, in which each problem is a group that picks one whole version.

    text2qti makes the package. It has no question with several blanks, which is what keeps the
    parts of a problem together, so each of its questions is then turned into one.
    """
    with needs_library("QTI"):
        from text2qti.config import Config
        from text2qti.qti import QTI
        from text2qti.quiz import Quiz

    lines, problems = [f"Quiz title: {xml_safe(paper.title)} ({paper.code})", ""], []
    with tempfile.TemporaryDirectory() as folder:
        for number, versions in enumerate(versions_by_problem(paper), 1):
            lines += ["GROUP", "pick: 1", f"points per question: {len(versions['A'].quiz)}", ""]
            for letter, problem in versions.items():
                name, picture = f"{number}{letter}", ""
                if image := image_of(problem):
                    (file := Path(folder) / f"{paper.code}-{name}.png").write_bytes(image.png)
                    picture = f"![](<{file.as_posix()}>)"
                lines += [f"Title: {name}. {problem.title}", f"1.  Q{name} {picture}", "*   x", ""]
                problems.append((problem, image))
            lines += ["END_GROUP", ""]
        package = QTI(Quiz("\n".join(lines), config=Config()))
    root = ElementTree.fromstring(package.assessment)
    for item, (problem, image) in zip(root.findall(".//item", _IN_QTI), problems, strict=True):
        _add_blanks(item, problem, image)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    root.set("xmlns", _NAMESPACE)
    package.assessment = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    with zipfile.ZipFile(zipped := io.BytesIO(package.zip_bytes()), "a") as archive:
        archive.comment = SIGN.encode()
    return zipped.getvalue()


def _add_blanks(item: Element, problem: ProblemRecord, image: QuizImage | None) -> None:
    """Turn a short answer into a question with several blanks, as Canvas itself exports one."""
    found: list[Blank] = []

    def write(blank: Blank) -> str:
        found.append(blank)
        return f"[answer_{len(found)}]"

    [text], [shown], [scoring] = (
        item.findall(path, _IN_QTI) for path in (".//mattext", "presentation", "resprocessing")
    )
    url = (text.text or "").partition('src="')[2].partition('"')[0]
    text.text = question_html(problem, image, url, write)
    del shown[1:], scoring[1:]  # all but the question's text, and the range of its score
    labels: list[str] = []
    for number, blank in enumerate(found, 1):
        response = SubElement(shown, "response_lid", ident=f"response_answer_{number}")
        _add_material(response, f"answer_{number}")
        choices = SubElement(response, "render_choice")
        for spelling in blank.spellings:
            labels.append(str(len(labels) + 1))
            _add_material(SubElement(choices, "response_label", ident=labels[-1]), spelling)
        condition = SubElement(scoring, "respcondition")
        test = SubElement(condition, "conditionvar")
        first = labels[-len(blank.spellings)]
        SubElement(test, "varequal", respident=f"response_answer_{number}").text = first
        share = SubElement(condition, "setvar", varname="SCORE", action="Add")
        share.text = f"{100 / len(found):.2f}"
    new = {
        "question_type": "fill_in_multiple_blanks_question",
        "original_answer_ids": ",".join(labels),
    }
    for label, entry in item.findall(".//qtimetadatafield", _IN_QTI):
        entry.text = new.get(label.text or "", entry.text)


def _add_material(parent: Element, text: str) -> None:
    material = SubElement(parent, "material")
    SubElement(material, "mattext", texttype="text/plain").text = xml_safe(text)
