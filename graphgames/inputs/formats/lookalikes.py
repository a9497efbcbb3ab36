"""Text that would pass for an edge list, and is something else."""

import re

from graphgames.inputs.delimited_text import END_WORDS

_MARKER = re.compile(r"^[ \t]*(?:\d+[.)]|[-*•])[ \t]+(?=\S)", re.MULTILINE)
_END_LINE = re.compile(r"\n[ \t]*-1[ \t,;]+-1(?:[ \t,;]+-1)?\s*\Z")
_FACT = re.compile(r"^[ \t]*[a-z]\w*\(([^()\n]*+)\)[ \t]*\.[ \t]*$", re.MULTILINE)  # of Prolog
_SENTENCE = re.compile(r"^(\w[\w ]{0,60}) to (\w[\w ]{0,60}) = ([0-9.]+)[ \t]*$", re.MULTILINE)


def without_markers(text: str, notes: list[str]) -> str:
    """Less bullets, an end mark, and the wording of "arc(a, b, 4)." or "A to B = 4"."""
    if (end := _END_LINE.search(text[-40:])) and "-1" not in text[: -len(end[0])]:
        text = text[: -len(end[0])]
        notes.append("The last line, of -1s, was taken for an end mark.")
    if end := END_WORDS.search(text[-40:]):
        text = text[: -len(end[0])]
        notes.append(f'The last line, "{end[1]}", was skipped.')
    if _FACT.search(text[:2_000]):
        text = _FACT.sub(r"\1", text)
    if _SENTENCE.match(text):
        text = _SENTENCE.sub(r"\1,\2,\3", text)
    if not _MARKER.match(text.lstrip("\n")):
        return text
    lines = [line for line in text.split("\n") if line.strip()]
    marks = [match[0].strip() for match in map(_MARKER.match, lines) if match]
    is_counted = [mark[:-1] for mark in marks] == [str(i + 1) for i in range(len(lines))]
    is_bulleted = marks == [marks[0]] * len(lines) and len(marks[0]) == 1
    if is_counted or is_bulleted:
        notes.append(f"The list's {'numbers' if is_counted else 'bullets'} were skipped.")
        return _MARKER.sub("", text)
    return text


def is_tgf(text: str) -> bool:
    """Lines of "id label", a lone #, and then edges between those ids."""
    nodes, _, edges = text.partition("\n#\n")
    if not edges.strip() or nodes.lstrip().startswith("#"):
        return False
    rows = [line.split() for line in nodes.split("\n") if line.strip()]
    ids, labels = {row[0] for row in rows}, {row[1] for row in rows if row[1:]}
    ends = {end for line in edges.split("\n") for end in line.split()[:2]}
    return len(ids) == len(rows) and ends <= ids and not labels & ids
