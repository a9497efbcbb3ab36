"""What people read: each student's page, the class page, and the results for Gradescope."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from graphgames.student_code.checking import requirements
from graphgames.student_code.checking.report import Report
from graphgames.teach import render
from graphgames.teach.marking.marks import DOES_NOTHING, NO_FUNCTION, SYNTAX_ERROR, Mark
from graphgames.teach.marking.records import Gradebook, StudentResult
from graphgames.teach.marking.running import WorkerOutcome
from graphgames.teach.marking.tables import requirement_names

_NOTHING_TO_SHOW = (DOES_NOTHING, SYNTAX_ERROR, NO_FUNCTION)


class _FailureGroup(NamedTuple):
    """The students who missed one requirement, and a typical one's failure."""

    heading: str
    members: list[StudentResult]
    example: Mark | None = None
    picture: str = ""


def student_page(result: StudentResult, function: str, gradebook: Gradebook) -> str:
    mark = result.record.mark
    report = gradebook.drawings_of(result.record).get("report")
    return render(
        "marks_student.html",
        result=result,
        mark=mark,
        override=result.record.override,
        function=function,
        report=report or (_text_report(mark)._html(is_open=True) if mark else ""),
    )


def _text_report(mark: Mark) -> Report:
    report = Report(mark.verdict, mark.message, list(mark.details.items()), notes=mark.notes)
    report.requirements = [requirements.Result(**each) for each in mark.requirements]
    return report


def class_page(results: list[StudentResult], function: str, gradebook: Gradebook) -> str:
    marked = [(result, mark) for result in results if (mark := result.record.mark)]
    members, waiting = defaultdict(list), defaultdict(list)
    for result, mark in marked:
        if mark.group:
            members[mark.group].append((result, mark))
    for result in results:
        for reason in result.review if result.final_score is None else ():
            waiting[reason].append(result)
    groups = [_failure_group(heading, each, gradebook) for heading, each in members.items()]
    met = Counter(each["name"] for _, mark in marked for each in mark.requirements if each["met"])
    shares = {each["name"]: each["share"] for _, mark in marked for each in mark.requirements}
    return render(
        "marks_class.html",
        function=function,
        results=results,
        marked=len(marked),
        verdicts=Counter(result.verdict for result in results).most_common(),
        requirements=[(name, shares[name], met[name]) for name in requirement_names(results)],
        groups=sorted(groups, key=lambda group: (not group.example, -len(group.members))),
        waiting=waiting,
        overridden=[result for result in results if result.record.override is not None],
        noted=[result for result, mark in marked if mark.verdict == "passed" and mark.notes],
    )


def _failure_group(
    heading: str, members: list[tuple[StudentResult, Mark]], gradebook: Gradebook
) -> _FailureGroup:
    """Choose as the example the commonest wrong answer, which shows more than a crash does."""
    results = [result for result, _ in members]
    if heading in _NOTHING_TO_SHOW:
        return _FailureGroup(heading, results)
    messages = Counter(mark.message for _, mark in members)
    typical = sorted(
        members, key=lambda pair: ("Yours" not in pair[1].details, -messages[pair[1].message])
    )
    for result, mark in typical:
        if picture := gradebook.drawings_of(result.record).get("picture"):
            return _FailureGroup(heading, results, mark, picture)
    return _FailureGroup(heading, results, typical[0][1])


def gradescope_results(outcome: WorkerOutcome, function: str, points: float) -> str:
    """Make results.json. Gradescope needs a score, so one in doubt is called provisional."""
    mark = outcome.mark
    review = mark.review if mark else [f"Not marked yet. {outcome.trouble}"]
    warning = f"This mark is provisional until a person has looked at it. {' '.join(review)}"
    lines = [warning] if review else []
    lines += [repr(_text_report(mark))] if mark else []
    score = round(points * mark.score, 2) if mark else 0
    test = {"name": function, "score": score, "max_score": points, "output": "\n".join(lines)}
    results = {"score": score, "tests": [test | {"output_format": "text"}]}
    return json.dumps(results | ({"output": warning} if review else {}), indent=1)
