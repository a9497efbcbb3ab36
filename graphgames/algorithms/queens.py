"""Queens on a board, none attacking another. columns[row] is where that row's queen stands."""

Columns = tuple[int, ...]


def queens(n: int) -> Columns | None:
    """The first solution, if there is one."""

    def extend(columns: Columns) -> Columns | None:
        if len(columns) == n:  # a new node: full?
            return columns
        for column in range(n):
            if is_safe(columns, column):  # try a square
                solution = extend((*columns, column))
                if solution:
                    return solution
        return None

    return extend(())


def all_queens(n: int) -> list[Columns]:
    """Every solution."""
    solutions: list[Columns] = []

    def extend(columns: Columns) -> None:
        if len(columns) == n:  # a new node: full?
            solutions.append(columns)
            return
        for column in range(n):
            if is_safe(columns, column):  # try a square
                extend((*columns, column))

    extend(())
    return solutions


def is_safe(columns: Columns, column: int) -> bool:
    """Whether a queen may stand in this column of the next row. Only she needs checking."""
    rows_apart = len(columns)
    for other in columns:
        if abs(column - other) in (0, rows_apart):
            return False
        rows_apart -= 1
    return True
