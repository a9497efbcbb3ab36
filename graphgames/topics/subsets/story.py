"""The subset tree, told step by step."""

from graphgames.animation.drawing.scene import Meaning, Panel, Question
from graphgames.animation.story.moments import at
from graphgames.animation.story.tree_search import TreeSearch
from graphgames.support.text import MOST_LISTED, count, row, shorten, whole_row


def _shown(subset: str) -> str:
    return shorten(subset.replace(" ", "␣"), 12) or "{}"


def _quoted(subset: str) -> str:
    return f"“{_shown(subset)}”" if subset else "{}"


class Subsets(TreeSearch):
    smaller = "fewer letters"

    def __init__(self, letters: str) -> None:
        super().__init__()
        self.letters = letters
        self.path: list[tuple[int, str]] = []  # the node and the subset of each call on the stack
        self.found: list[str] = []
        self.last_found = 0  # the step

    def opening(self) -> None:
        self.readout("found:", "none yet")
        reason = (
            f'List the subsets of "{shorten(self.letters, 30)}", deciding one letter at each '
            "level. {} is the empty subset."
        )
        if len(set(self.letters)) < len(self.letters):
            reason += " A letter that comes twice counts as two different ones."
        self.say(reason)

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
            self.last_found = self.coming_step
        if taken:
            self._found(node, so_far, reason)
        else:
            reason += f" The next choice is about {_quoted(rest[0])}."
            self.say(reason, light=[self.tree.node(node)])

    @at("choose returns")
    def back_up(self, so_far: str, rest: str) -> None:
        node, _ = self.path.pop()
        if rest and self.path:
            self.tree.go(self.path[-1][0])
            tried = f"both choices about {_quoted(rest[0])} have been tried"
            self.say(f"From {_quoted(so_far)}, {tried}. Backtrack.", light=[self.tree.node(node)])

    def ending(self, result: list[str]) -> None:
        self.tree.close(open_to=len(self.tree) - 1)
        if len(result) > MOST_LISTED:  # the caption has them
            self.readout("found:", f"all {len(result):,}")
        letters = count(len(self.letters), "letter gives", "letters give")
        self.say(
            f"Each letter doubles the leaves, so {letters}",
            f"{count(len(result), 'subset')}: {whole_row(self.found)}.",
        )

    def _found(self, node: int, subset: str, reason: str) -> None:
        if self.letters and self.may_ask("next"):
            notes = {found: f"{found} has been found already." for found in self.found}
            prompt = "Which subset is found next? Type its letters, or {} for none."
            why = "Each letter is excluded first, and the last choice is the first to be changed."
            question = Question(prompt, _shown(subset), is_letters=True, notes=notes, why=why)
            self.ask(question, self.last_found)
        self.last_found = self.coming_step
        self.found.append(_shown(subset))
        self.tree.rest(node, "fruitful")
        self.readout("found:", row(self.found))
        verdict = f"{_quoted(subset)} is subset number {len(self.found):,}."
        self.say(f"{reason} No letter is left:", verdict, [self.tree.node(node)], moment="subset")

    def panels(self) -> list[Panel]:
        return self.tree.panels("Subset tree (− excludes a letter, + includes it)", is_alone=True)

    def legend(self) -> list[Meaning]:
        return [
            m._replace(text="a subset") if m.state == "fruitful" else m for m in super().legend()
        ]
