"""The knapsack, told step by step."""

from collections.abc import Sequence
from itertools import groupby

from graphgames.algorithms.knapsack import Item, Packing
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_choice, yes_or_no
from graphgames.animation.story.tree_search import EARLIER_BEST, TreeSearch
from graphgames.inputs.numbers import exact
from graphgames.support.text import brief, count, listed, row, whole_row
from graphgames.topics.knapsack.sack import SackView

MAX_CHOICES = 6


def dollars(value: float) -> str:
    return f"${brief(value)}"


def ounces(weight: float) -> str:
    return f"{brief(weight)} oz"


def best_load(load: Sequence[Item], value: float) -> str:
    weights = whole_row([brief(weight) for weight, _ in load], str)
    return f"The best load is {{{weights}}}, worth {dollars(value)}."


def _weights(load: list[Item]) -> list[str]:
    """Write each item's weight. A long run of one weight is written once, with its count."""
    words = []
    for weight, run in groupby(brief(weight) for weight, _ in load):
        times = len(list(run))
        words += [f"{times:,} × {weight}"] if times > 4 else [weight] * times
    return words


class Knapsack(TreeSearch):
    """The story of backtracking over loads, which adds one object at each level."""

    smaller = "a smaller capacity or fewer items"

    def __init__(self, items: list[Item], capacity: float, repeat: bool) -> None:
        super().__init__()
        self.items, self.capacity, self.repeat = items, exact(capacity), repeat
        self.sack = SackView(self.log, self.capacity, has_best=True)
        self.nodes: list[int] = []  # of the calls on the stack
        self.last_change = 0  # the last step at which something other than a failed try happened

    def opening(self) -> None:
        objects = "There are no objects."
        if types := listed([f"({ounces(w)}, {dollars(v)})" for w, v in self.items], 4):
            often = "as often as you like" if self.repeat else "at most once"
            objects = f"The objects are {types}, each to be used {often}."
        self.readout("so far:", "0 nodes")
        self.say(f"The sack holds {ounces(self.capacity)}. {objects}")

    @at("a new node: better?")
    def new_node(
        self, items: list[Item], sack: list[Item], value: float, most: float, taken: bool
    ) -> None:
        if sack:
            self._ask_next(ounces(sack[-1][0]), sack[:-1])
        node = self._enter(sack, value)
        self.readout("so far:", f"{count(node + 1, 'node')}, best {dollars(max(value, most))}")
        name = f"[{{{row([weight for weight, _ in sack])}}}, {dollars(value)}]"
        light = [self.tree.node(node)]
        if not sack:
            self.say(f"The root is the empty sack, {name}.{self._new_order(items)}", light=light)
            return
        reason = f"{ounces(sack[-1][0])} fits, which makes {name}."
        if taken:
            self.tree.new_best(node)
            self.sack.fill(sack, "best")
            reason += f" That beats {dollars(most)}:"
            self.say(reason, "it is the best so far.", light, moment="new best")
        else:
            self.say(f"{reason} That does not beat {dollars(most)}.", light=light)

    @at("does it fit?")
    def try_item(self, weight: float, room: float, taken: bool) -> None:
        if not taken:
            reason = f"{ounces(weight)} does not fit in the {ounces(room)} of room that is left."
            self.say(reason, light=[self.tree.node(self.nodes[-1])])

    @at("extend returns")
    def back_up(self, sack: list[Item]) -> None:
        node = self.nodes.pop()
        if not sack:
            return
        why = "Everything from here has been tried."
        if self.tree.resting[node] == "pruned":
            why = "This node is pruned."
        elif self.tree.resting[node] == "best":
            why = "Nothing below this node need be tried."
        else:
            if node == len(self.tree) - 1:
                why = "None of the objects still allowed fits, so this is a dead end."
                self.tree.rest(node, "dead")
            self._ask_next("backtrack", sack)
        self.last_change = self.coming_step
        self.tree.go(self.nodes[-1])
        self.sack.fill(sack[:-1])
        reason = f"{why} Backtrack: take {ounces(sack[-1][0])} out."
        self.say(reason, light=[self.tree.node(node)], moment="backtrack")

    def ending(self, result: Packing) -> None:
        self.tree.close()
        self.tree.mark_the_path_to_the_best()
        load = f"{{{whole_row(_weights(result.items))}}}"
        verdict = f"The best load is {load}, worth {dollars(result.value)}."
        self.say(f"The search made {count(result.nodes, 'node')}.", verdict, self.tree.best_node())

    def _enter(self, sack: list[Item], value: float) -> int:
        self.last_change = self.coming_step
        label = ",".join(brief(weight) for weight, _ in sack[:9])
        if sack and (len(label) > 9 or len(self.items) > 4):  # the path to it tells the rest
            label = f"+{brief(sack[-1][0])}"
        node = self.tree.add(self.nodes[-1] if self.nodes else None, label or "{}", dollars(value))
        self.nodes.append(node)
        self.tree.go(node)
        self.sack.fill(sack)
        return node

    def _new_order(self, items: list[Item]) -> str:
        """Take the items in the search's order, and say what that is if it differs."""
        before, self.items = self.items, items
        if [float(w) for w, _ in items] == [float(w) for w, _ in before]:
            return ""
        order = listed([ounces(weight) for weight, _ in items], 5)
        return f" The best value for weight goes first: {order}."

    def _ask_next(self, answer: str, sack: list[Item]) -> None:
        if len(self.items) > MAX_CHOICES or not self.may_ask(answer == "backtrack"):
            return
        room, notes = self.capacity - sum(weight for weight, _ in sack), {}
        for weight, _ in self.items:
            why = "is out of turn: types go in order, and never back"
            if exact(weight) > room:
                why = f"does not fit in {ounces(room)} of room"
            notes[ounces(weight)] = f"{ounces(weight)} {why}."
        notes["backtrack"] = "The search backtracks only when no allowed object is left to try."
        prompt = "Which object goes in next, or does the search backtrack?"
        self.ask(a_choice(prompt, answer, notes), self.last_change)

    def panels(self) -> list[Panel]:
        return [self.sack.panel(), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        return [*super().legend(), EARLIER_BEST]


class KnapsackWithBounds(Knapsack):
    @at("no hope?")
    def weigh_bound(
        self, value: float, room: float, bound: float, most: float, taken: bool
    ) -> None:
        node, limit = self.nodes[-1], self._rounded(bound, most)
        light, is_best = [self.tree.node(node)], node == (self.tree.best or 0)
        reason = (
            f"With {dollars(value)} in the sack and {ounces(room)} of room, "
            f"no load from here is worth over {limit}."
        )
        self.last_change = self.coming_step
        if not is_best and self.may_ask(("prune", taken)):
            prompt = f"No load from this node is worth over {limit}. Is it pruned?"
            note = (
                "A tie is no improvement." if bound == most else "Compare the bound with the best."
            )
            self.ask(yes_or_no(prompt, taken, light, note))
        if not taken:
            self.say(f"{reason} That beats {dollars(most)}, so go on.", light=light)
        elif is_best:
            self.tree.rest(node, "best")
            self.say(f"{reason} So nothing can be added to improve on it.", light=light)
        else:
            self.tree.prune(node)
            self.tree.note(node, f"≤{limit}")
            reason += f" That does not beat {dollars(most)}:"
            self.say(reason, "prune.", light, moment="pruning")

    def _rounded(self, bound: float, most: float) -> str:
        """Round a bound to the cent, unless that would make the caption untrue."""
        near, are_cents = round(bound, 2), all(value * 100 % 1 == 0 for _, value in self.items)
        return dollars(near if are_cents and (near <= most) == (bound <= most) else bound)
