"""A worksheet as a QTI quiz, written by text2qti. Each answer is a group that picks one version."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from graphgames.support.imports import needed
from graphgames.worksheets import blanks
from graphgames.worksheets.keys import QUIZ_MARK
from graphgames.worksheets.problem import Problem


def quiz(title: str, papers: dict[str, list[Problem]]) -> bytes:
    with needed("QTI"):
        from text2qti.config import Config
        from text2qti.qti import QTI
        from text2qti.quiz import Quiz

    with tempfile.TemporaryDirectory() as folder:
        lines = [f"Quiz title: {title}", ""]
        for number, versions in enumerate(blanks.versions_of(papers), 1):
            questions = [_questions(p, f"{number}{v}", Path(folder)) for v, p in versions.items()]
            for alternatives in zip_longest(*questions):
                lines += ["GROUP", "pick: 1", "", *filter(None, alternatives), "END_GROUP", ""]
        file = io.BytesIO(QTI(Quiz("\n".join(lines), config=Config())).zip_bytes())
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = QUIZ_MARK.encode()
    return file.getvalue()


def _questions(problem: Problem, name: str, folder: Path) -> Iterator[str]:
    """A question has only one blank, so each repeats the task and the picture."""
    paragraphs = [f"**{name}.** {_plain(problem.task)} {_plain(problem.rule)}"]
    if image := blanks.image_of(problem):
        (file := folder / f"{name}.png").write_bytes(image.png)
        about = re.sub(r"[^\w ,.:;–→-]", " ", image.description)
        paragraphs.append(f"![{about}](<{file.as_posix()}>){{width={image.width}}}")
    for prompt, answer in (blanks.rows_as_asks(problem) | blanks.asks_of(problem)).items():
        text = "\n\n    ".join([*paragraphs, blanks.HOW_TO_TYPE, f"**{_plain(prompt)}**"])
        right = "\n".join(f"*   {way}" for way in blanks.spellings(answer))
        yield f"Title: {name}. {problem.title}\n1.  {text}\n{right}\n"


def _plain(text: str) -> str:
    """Neither Markdown nor LaTeX finds anything in it."""
    return re.sub(r"[^\w ,.:;?]|_", lambda sign: f"&#{ord(sign[0])};", text)
