"""The subset tree, told step by step."""

from graphgames.checked.searches import known_letters, subsets
from graphgames.drawing.scene import Meaning, Panel, Question
from graphgames.support.text import count, row, shorten
from graphgames.topics.search_tree import TreeSearch
from graphgames.topics.story import at, tells


def _shown(subset: str) -> str:
    return shorten(subset.replace(" ", "␣"), 12) or "{}"


def _quoted(subset: str) -> str:
    return f"“{_shown(subset)}”" if subset else "{}"


@tells(subsets)
class Subsets(TreeSearch):
    smaller = "fewer letters"

    def __init__(self, letters: str) -> None:
        super().__init__()
        self.letters = known_letters(letters)
        self.path: list[tuple[int, str]] = []  # the node and the subset of each call on the stack
        self.found: list[str] = []
        self.last_found = 0  # the step

    def opening(self) -> None:
        self.readout("found:", "none yet")
        repeats = len(set(self.letters)) < len(self.letters)
        self.say(
            f'List the subsets of "{shorten(self.letters, 30)}", deciding one letter at each '
            "level. {} is the empty subset."
            + " A letter that comes twice counts as two different ones."
            * repeats
        )

    @at("a new node: all decided?")
    def new_node(self, so_far: str, rest: str, taken: bool) -> None:
        parent, choice, reason = None, "", "At the root, nothing has been decided."
        if self.path:
            parent, before = self.path[-1]
            letter = _shown(self.letters[len(self.path) - 1])
            choice = f"+{letter}" if so_far != before else f"−{letter}"
            reason = f"Exclude “{letter}”: the subset stays {_quoted(so_far)}."
            if so_far != before:
                reason = f"Now include “{letter}” instead, which makes {_quoted(so_far)}."
        node = self.tree.add(parent, _shown(so_far), choice=choice)
        self.path.append((node, so_far))
        self.tree.go(node)
        if parent is None:  # so that the first question has the root to show
            self.last_found = len(self.board.steps)
        if not taken:
            return self.say(
                f"{reason} The next choice is about {_quoted(rest[0])}.", lit=[("bud", node)]
            )
        if self.letters and self.may_ask("next"):
            notes = {found: f"{found} has been found already." for found in self.found}
            prompt = "Which subset is found next? Type its letters, or {} for none."
            why = "Each letter is excluded first, and the last choice is the first to be changed."
            self.ask(
                Question(prompt, _shown(so_far), is_letters=True, notes=notes, why=why),
                self.last_found,
            )
        self.last_found = len(self.board.steps)
        self.found.append(_shown(so_far))
        self.tree.rest(node, "fruitful")
        self.readout("found:", row(self.found))
        verdict = f"{_quoted(so_far)} is subset number {len(self.found):,}."
        return self.say(f"{reason} No letter is left:", verdict, [("bud", node)], "subset")

    @at("choose returns")
    def back_up(self, so_far: str, rest: str) -> None:
        node, _ = self.path.pop()
        if rest and self.path:
            self.tree.go(self.path[-1][0])
            reason = (
                f"From {_quoted(so_far)}, both choices about {_quoted(rest[0])} have been tried."
            )
            self.say(f"{reason} Backtrack.", lit=[("bud", node)])

    def ending(self, result: list[str]) -> None:
        self.tree.close()
        doublings = f"Each letter doubles the leaves, so {count(len(self.letters), 'letter')}"
        self.say(
            f"{doublings} {'gives' if len(self.letters) == 1 else 'give'}",
            f"{count(len(result), 'subset')}.",
        )

    def panels(self) -> list[Panel]:
        return self.tree.panels("Subset tree (− excludes a letter, + includes it)", is_alone=True)

    def legend(self) -> list[Meaning]:
        return [
            m._replace(text="a subset") if m.state == "fruitful" else m for m in super().legend()
        ]
