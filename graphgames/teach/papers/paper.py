"""A paper as plain data, the `.paper` file that holds it, and the sign that marks a key.

Printing needs only this data, so a saved paper prints the same after any upgrade.
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from graphgames.animation.drawing import theme
from graphgames.animation.drawing.poster import Layer, Poster, figure
from graphgames.animation.drawing.scene import Outline, Scene, Shape, Text
from graphgames.support.atomic_write import digest
from graphgames.support.errors import InputError
from graphgames.topics.problems import Answers, Members, Problem, by_column

SIGN = "graphgames-holds-answers"  # is in every file of ours that students must not see
_IN_A_PDF_TITLE = SIGN.encode("utf-16-be").hex().upper().encode()  # if that is not all ASCII

# Keys that version 0.2.0 saved have no SIGN, but they have one of these.
_IN_A_KEY = re.compile(
    rb"Graphs and games: key(, version [A-Z])?[<})]"
    rb"|</h1>\s*<span>Seed \d+</span>"
    rb"|\\newcommand\{\\ask\}.*\\textbf\{#2\}\\par\}"
    rb"|\\includegraphics.*-answers/[A-Z]\d+\.pdf"
    rb"|% A figure from a graphgames key|A graphgames quiz, which holds its answers"
)


def is_key(content: bytes) -> bool:
    """Return whether a file, or what a cell shows, says that it holds a paper's answers."""
    return SIGN.encode() in content or _IN_A_PDF_TITLE in content or bool(_IN_A_KEY.search(content))


Figure = dict[str, Any]  # a poster as JSON
_CODE_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # with none that is easily misread
_CODE_LENGTH = 4


@dataclass(frozen=True)
class ProblemRecord:
    """One problem as a saved paper holds it. A change to these fields needs a new format."""

    title: str
    task: str
    rule: str
    columns: list[str]  # of the table to fill in
    rows: dict[str, list[str]]
    asks: dict[str, str]
    trace: list[list[str]]  # the headings of a trace table and then its rows, if one is asked for
    trace_note: str  # how to fill that in
    room: int  # millimetres, for the working
    figure: Figure | None
    key_figure: Figure | None
    working: list[list[str]]  # each step's reason and verdict
    quiz: Answers
    sets: list[str]  # the quiz's prompts whose answers may come in any order

    @property
    def answers(self) -> Answers:
        headings, *steps = self.trace or [[]]
        trace = {f"Row {number}": step for number, step in enumerate(steps, 1)}
        return {**by_column(headings, trace), **by_column(self.columns, self.rows), **self.asks}


def record_of(problem: Problem) -> ProblemRecord:
    quiz = problem.answers if problem.typed is None else problem.typed
    trace, note = [], ""
    if problem.trace:
        headings, note = problem.trace.columns, problem.trace.note
        trace = [headings, *([row[each] for each in headings] for row in problem.trace.rows)]
    return ProblemRecord(
        problem.title,
        problem.task,
        problem.rule,
        list(problem.columns),
        {label: list(row) for label, row in problem.rows.items()},
        dict(problem.asks),
        trace,
        note,
        problem.room,
        _figure_data(problem.given, with_legend=False),
        _figure_data(problem.solved or problem.run.scene, with_legend=True),
        [list(step) for step in problem.working],
        quiz,
        [prompt for prompt, answer in quiz.items() if isinstance(answer, Members)],
    )


def paper_code(versions: list[list[ProblemRecord]]) -> str:
    """Make the short code that a paper shares with its key. It ignores how they are drawn."""
    problems = [
        [each.task, each.rule, each.figure and each.figure["description"], each.answers]
        for version in versions
        for each in version
    ]
    hashed = hashlib.sha256(json.dumps(problems).encode()).digest()
    return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in hashed[:_CODE_LENGTH])


def _figure_data(scene: Scene | None, with_legend: bool) -> Figure | None:
    """Draw the last step. The figure keeps its own colours and sizes, so it outlasts the theme."""
    if not scene or all(panel.place == "below" for panel in scene.panels):
        return None
    poster = figure(scene, with_legend)
    kinds = poster.kinds_and_states()
    used = {name for kind, state in kinds for name in (kind, f"{kind} {state}")}
    return {
        "width": poster.width,
        "height": poster.height,
        "description": poster.description,
        "looks": {name: _look_data(look) for name, look in theme.LOOKS.items() if name in used},
        "layers": [
            {
                "shift": _point_data(shift),
                "scale": round(scale, 5),
                "shapes": [_shape_data(*s) for s in each],
            }
            for each, shift, scale in poster.layers
        ],
    }


def _look_data(look: theme.Look) -> dict[str, Any]:
    fill, stroke = (colour and theme.light(colour) for colour in (look.fill, look.stroke))
    return look._replace(fill=fill, stroke=stroke)._asdict()


def _shape_data(shape: Shape, state: str) -> dict[str, Any]:
    data = {"kind": shape.kind, "state": state}
    if isinstance(shape, Text):
        return data | {"at": _point_data(shape.at), "text": shape.text, "stress": shape.stress}
    return data | {"path": shape.path}


def _point_data(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]


def poster_of(data: Figure) -> Poster:
    """Turn a record's figure back into something that can be drawn."""

    def shape(each: dict[str, Any]) -> Shape:
        if "path" in each:
            return Outline(each["kind"], each["path"])
        return Text(each["kind"], complex(*each["at"]), each["text"], stress=each["stress"])

    layers = [
        Layer(
            [(shape(s), s["state"]) for s in each["shapes"]], complex(*each["shift"]), each["scale"]
        )
        for each in data["layers"]
    ]
    looks = {name: theme.Look(**look) for name, look in data["looks"].items()}
    return Poster(data["width"], data["height"], layers, data["description"], looks)


FORMAT = 1
SUFFIX = ".paper"
MOST_VERSIONS = len(ascii_uppercase)
MOST_BYTES = 200_000_000


class Paper(NamedTuple):
    """An exam or a worksheet. Each of its versions is a list of problems."""

    title: str
    code: str  # it is printed on the paper and on its key, so that a mismatch shows
    versions: list[list[ProblemRecord]]

    def by_letter(self) -> dict[str, list[ProblemRecord]]:
        return dict(zip(ascii_uppercase, self.versions, strict=False))

    def as_json(self) -> str:
        versions = [[asdict(problem) for problem in version] for version in self.versions]
        content = {"title": self.title, "code": self.code, "versions": versions}
        return _compact_json(
            {"sign": SIGN, "format": FORMAT, "digest": _digest(content), "paper": content}
        )


def read_paper(path: Path) -> Paper:
    """Read a `.paper` file. Its digest shows whether it is just as it was saved."""

    def refusal(reason: str) -> InputError:
        return InputError(f'Cannot open "{path}": {reason}')

    try:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            cause = "it is not a saved paper" if path.exists() else "there is no such file"
            raise refusal(f'{cause}. Name a {SUFFIX} file, as made by exam.save("exam{SUFFIX}").')
        raw = path.read_bytes()
    except OSError as error:
        raise refusal(f"{error.strerror}.") from None
    try:
        data = json.loads(raw)
        if data["format"] > FORMAT and data["sign"] == SIGN:
            raise refusal(
                f"a newer graphgames saved it, in format {data['format']}, and this one reads "
                f"up to format {FORMAT}. Upgrade graphgames."
            )
        if data["digest"] == _digest(content := data["paper"]):
            versions = [
                [ProblemRecord(**each) for each in version] for version in content["versions"]
            ]
            return Paper(content["title"], content["code"], versions)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        pass  # both causes are explained below
    if path.suffix.lower() != SUFFIX and b'"digest"' not in raw:
        raise refusal(f"it is not a saved paper. Name the {SUFFIX} file, not the page or the quiz.")
    raise refusal(
        "it is damaged, or was changed after it was saved, so its key cannot be trusted. Open "
        "another copy. If the paper had no seed, there is one with its code in the name."
    )


def _compact_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(content: Any) -> str:
    return digest(_compact_json(content))
