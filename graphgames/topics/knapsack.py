"""The knapsack, told step by step."""

from collections.abc import Sequence
from itertools import accumulate

from graphgames.algorithms.knapsack import Item, Packing, value_for_weight
from graphgames.checked.searches import knapsack, knapsack_with_bounds
from graphgames.drawing import problem_panels
from graphgames.drawing.scene import Key, Meaning, Panel, Question
from graphgames.inputs import numbers
from graphgames.support.text import brief, count, listed, row
from graphgames.topics.questions import yes_or_no
from graphgames.topics.search_tree import TreeSearch
from graphgames.topics.story import at, tells

MOST_CHOICES = 6


def dollars(value: float) -> str:
    return f"${brief(value)}"


def rounded(bound: float, most: float, items: Sequence[Item]) -> str:
    """A bound to the cent, unless a load could exceed that, or it would compare differently."""
    near, are_cents = round(bound, 2), all(value * 100 % 1 == 0 for _, value in items)
    return dollars(near if are_cents and (near <= most) == (bound <= most) else bound)


def greedy_value(items: Sequence[Item], room: float) -> float:
    """From as many as fit of the best value for weight, then of the next best, and so on."""
    total = 0.0
    for weight, value in sorted(items, key=value_for_weight, reverse=True):
        total, room = total + value * (room // weight), room % weight
    return total


def load_keys(which: str, sack: Sequence[Item]) -> list[Key]:
    weights_under = accumulate((weight for weight, _ in sack), initial=0)
    return [("load", which, under, item) for item, under in zip(sack, weights_under, strict=False)]


@tells(knapsack, knapsack_with_bounds)
class Knapsack(TreeSearch):
    smaller = "a smaller capacity or fewer items"

    def __init__(self, items: object, capacity: float, *, repeat: bool = True) -> None:
        super().__init__()
        self.items, self.repeat = numbers.items(items, repeat), repeat
        self.capacity = numbers.exact(numbers.amount(capacity, "The capacity"))
        self.nodes: list[int] = []  # of the calls on the stack
        self.settled = 0  # the last step at which something other than a failed try happened
        self.loads: dict[str, list[Key]] = {"sack": [], "best": []}

    def opening(self) -> None:
        kinds = listed([f"({brief(w)} oz, {dollars(v)})" for w, v in self.items], 4)
        often = "as often as you like" if self.repeat else "at most once"
        objects = (
            f"The objects are {kinds}, each to be used {often}."
            if kinds
            else "There are no objects."
        )
        self.readout("so far:", "0 nodes")
        self.say(f"The sack holds {brief(self.capacity)} oz. {objects}")

    @at("a new node: better?")
    def new_node(
        self, items: list[Item], sack: list[Item], value: float, most: float, taken: bool
    ) -> None:
        if sack:
            self._ask_next(f"{brief(sack[-1][0])} oz", sack[:-1])
        self.settled = len(self.board.steps)
        label = ",".join(brief(weight) for weight, _ in sack[:9])
        if sack and (len(label) > 9 or len(self.items) > 4):  # the path to it tells the rest
            label = f"+{brief(sack[-1][0])}"
        node = self.tree.add(self.nodes[-1] if self.nodes else None, label or "{}", dollars(value))
        self.nodes.append(node)
        self.tree.go(node)
        self._fill("sack", sack)
        self.readout("so far:", f"{count(node + 1, 'node')}, best {dollars(max(value, most))}")
        name = f"[{{{row([weight for weight, _ in sack])}}}, {dollars(value)}]"
        if not sack:
            is_sorted = [float(w) for w, _ in items] != [float(w) for w, _ in self.items]
            self.items = items
            order = listed([f"{brief(weight)} oz" for weight, _ in items], 5)
            how = f" The best value for weight goes first: {order}." * is_sorted
            return self.say(f"The root is the empty sack, {name}.{how}", lit=[("bud", node)])
        reason = f"{brief(sack[-1][0])} oz fits, which makes {name}."
        if not taken:
            return self.say(f"{reason} That does not beat {dollars(most)}.", lit=[("bud", node)])
        self.tree.new_best(node)
        self._fill("best", sack)
        return self.say(
            f"{reason} That beats {dollars(most)}:",
            "it is the best so far.",
            [("bud", node)],
            "new best",
        )

    @at("does it fit?")
    def try_item(self, weight: float, room: float, taken: bool) -> None:
        if not taken:
            reason = (
                f"{brief(weight)} oz does not fit in the {brief(room)} oz of room that is left."
            )
            self.say(reason, lit=[("bud", self.nodes[-1])])

    @at("no hope?")
    def weigh_bound(
        self, value: float, room: float, bound: float, most: float, taken: bool
    ) -> None:
        node, limit = self.nodes[-1], rounded(bound, most, self.items)
        reason = (
            f"With {dollars(value)} in the sack and {brief(room)} oz of room, "
            f"no load from here is worth over {limit}."
        )
        self.settled = len(self.board.steps)
        if node != (self.tree.best or 0) and self.may_ask(("prune", taken)):
            prompt = f"No load from this node is worth over {limit}. Is it pruned?"
            note = (
                "A tie is no improvement." if bound == most else "Compare the bound with the best."
            )
            self.ask(yes_or_no(prompt, taken, [("bud", node)], note))
        if not taken:
            return self.say(f"{reason} That beats {dollars(most)}, so go on.", lit=[("bud", node)])
        if node == (self.tree.best or 0):
            self.tree.rest(node, "best")
            return self.say(
                f"{reason} So nothing can be added to improve on it.", lit=[("bud", node)]
            )
        self.tree.prune(node)
        self.tree.note(node, f"≤{limit}")
        return self.say(
            f"{reason} That does not beat {dollars(most)}:", "prune.", [("bud", node)], "pruning"
        )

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
        elif node == len(self.tree.buds) - 1:
            why = "None of the objects still allowed fits, so this is a dead end."
            self.tree.rest(node, "dead")
        if self.tree.resting[node] not in ("pruned", "best"):
            self._ask_next("backtrack", sack)
        self.settled = len(self.board.steps)
        self.tree.go(self.nodes[-1])
        self._fill("sack", sack[:-1])
        self.say(
            f"{why} Backtrack: take {brief(sack[-1][0])} oz out.",
            lit=[("bud", node)],
            key="backtrack",
        )

    def ending(self, result: Packing) -> None:
        self.tree.close()
        load = f"{{{row([weight for weight, _ in result.items])}}}"
        verdict = f"The best load is {load}, worth {dollars(result.value)}."
        lit = [] if self.tree.best is None else [("bud", self.tree.best)]
        self.say(f"The search made {count(result.nodes, 'node')}.", verdict, lit)

    def _ask_next(self, answer: str, sack: list[Item]) -> None:
        if len(self.items) > MOST_CHOICES or not self.may_ask(answer == "backtrack"):
            return
        room = self.capacity - sum(weight for weight, _ in sack)
        notes = {
            f"{brief(weight)} oz": f"{brief(weight)} oz does not fit in {brief(room)} oz of room."
            if numbers.exact(weight) > room
            else f"{brief(weight)} oz is out of turn: types go in order, and never back."
            for weight, _ in self.items
        }
        notes["backtrack"] = "The search backtracks only when no allowed object is left to try."
        prompt = "Which object goes in next, or does the search backtrack?"
        self.ask(Question(prompt, answer, tuple(notes), notes=notes), self.settled)

    def _fill(self, which: str, sack: list[Item]) -> None:
        keys = load_keys(which, sack)
        kept = set(keys)
        for key in [*self.loads[which], *keys]:
            self.board.set(key, which if key in kept else "")
        self.loads[which] = keys

    def panels(self) -> list[Panel]:
        loads = [key for key in self.board.longest if key[0] == "load"]
        return [problem_panels.sacks(self.capacity, loads), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        return [*super().legend(), Meaning("star", "solution", "an earlier best")]
