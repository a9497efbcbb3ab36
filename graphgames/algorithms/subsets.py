"""Every subset of some letters."""


def subsets(letters: str) -> list[str]:
    """Each level of the recursion decides one letter: first exclude it, then include it."""
    found: list[str] = []

    def choose(so_far: str, rest: str) -> None:
        if rest == "":  # a new node: all decided?
            found.append(so_far)
        else:
            choose(so_far, rest[1:])
            choose(so_far + rest[0], rest[1:])

    choose("", letters)
    return found
