"""A paper as a QTI quiz for Canvas: each problem is a group that picks one whole version.

text2qti makes the package. It has no question with several blanks, which is what keeps the parts of
a problem together, so each of its questions is then turned into one.
"""

import io
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from graphgames.support.imports import needed
from graphgames.teach.papers.blanks import (
    Blank,
    QuizImage,
    image_of,
    question_html,
    versions_by_problem,
    xml_safe,
)
from graphgames.teach.papers.keys import SIGN
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record

_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_IN_QTI = {"": _NAMESPACE}


def canvas_quiz(paper: Paper) -> bytes:
    """Write a QTI package, in which each problem is a group that picks one whole version.

    text2qti makes the package. It has no question with several blanks, which is what keeps the
    parts of a problem together, so each of its questions is then turned into one.
    """
    with needed("QTI"):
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


def _add_blanks(item: Element, problem: Record, image: QuizImage | None) -> None:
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
