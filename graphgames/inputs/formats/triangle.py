"""One triangle of a table of distances, as a road atlas prints it, filled out to a square."""

from graphgames.inputs.delimited_text import Sheet, counts_up, is_numeric

_DASHES = {"-", "–", "—", "x", "X"}
_NOTHING = {"", "0", "0.0", *_DASHES}


def square_up(sheet: Sheet) -> None:
    """If the rows grow or shrink by one cell each, give them blanks, and the columns names."""
    rows = sheet.rows
    if len(rows) < 3 or abs(len(rows[-1]) - len(rows[-2])) != 1:
        return
    has_header = not any(map(is_numeric, rows[0])) and len(rows[0]) > 1 and _is_name(rows[0][-1])
    body = rows[has_header:]
    has_names = all(_is_name(row[0]) for row in body)
    cells = [row[has_names:] for row in body]
    ends_in_names = not has_names and all(_is_name(row[-1]) for row in body)
    if ends_in_names:  # an atlas writes them along the diagonal
        cells = [row[:-1] for row in body]
    if not all(cell in _DASHES or is_numeric(cell) for row in cells for cell in row):
        return
    names = [row[0] if has_names else row[-1] for row in body]
    if not (has_names or ends_in_names):
        if counts_up([row[0] for row in body]):
            return  # lists of neighbours
        names = rows[0] if has_header else [str(i) for i in range(len(body))]
    sizes = [len(row) for row in cells]
    is_lower = sizes[0] < sizes[-1]
    rising = sizes if is_lower else sizes[::-1]
    if rising[0] > 1 or rising != list(range(rising[0], rising[0] + len(body))):
        return
    has_diagonal = rising[0] == 1 and all(row[-1 if is_lower else 0] in _NOTHING for row in cells)
    if rising[0] == 1 and not has_diagonal:  # its empty row is left out, so the header must name it
        missing = [head for head in rows[0][-len(body) :] if has_header and head not in names]
        if len(missing) != 1 or not has_names:
            return
        names = [*missing, *names] if is_lower else [*names, *missing]
        cells = [[], *cells] if is_lower else [*cells, []]
    if len(set(names)) != len(cells):
        return
    square = [row if is_lower else [""] * (len(names) - len(row)) + row for row in cells]
    sheet.rows = [["", *names], *([v, *row] for v, row in zip(names, square, strict=True))]
    sheet.lines = sheet.lines[:1] * (len(sheet.rows) - len(sheet.lines)) + sheet.lines


def _is_name(cell: str) -> bool:
    return cell not in _NOTHING and not is_numeric(cell)
