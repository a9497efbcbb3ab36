"""The stories of the knapsack's two trees, its sack, and the picture of a student's version."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import inf
from typing import Any

from graphgames.algorithms.include_or_exclude import Load
from graphgames.algorithms.knapsack import Item, Packing, at_most, value_for_weight
from graphgames.animation.drawing.geometry import Box, text_width
from graphgames.animation.drawing.scene import Key, LegendEntry, Outline, Panel, Shape, Text
from graphgames.animation.story.search_tree import EARLIER_BEST, TreeSearch
from graphgames.animation.story.steps import Part, StepLog, choice_question, yes_no_question
from graphgames.animation.story.story import at
from graphgames.animation.story.views import FrontierView
from graphgames.inputs import numbers
from graphgames.inputs.numbers import exact
from graphgames.student_code.watching.backtracking import Partial, PartialSolutionPicture
from graphgames.support.student_objects import is_plain
from graphgames.support.text import brief, count, listed, row, whole_row

SACK = Box(0, 0, 58, 220)


class SackView:
    """A sack drawn to scale with its load, and perhaps beside the best load so far.

    The two are "sack" and "best". A key is ("load", which, the weight under the item, the item).
    """

    def __init__(self, log: StepLog, capacity: float, has_best: bool = False) -> None:
        self.log, self.capacity, self.has_best = log, capacity, has_best
        self.lefts = {"sack": 0, "best": SACK.width + 14} if has_best else {"sack": 0}
        self.held: dict[str, list[Part]] = {"sack": [], "best": []}

    def objects(self, load: Sequence[Item], which: str = "sack") -> list[Part]:
        weights_under = accumulate((weight for weight, _ in load), initial=0)
        stacked = zip(load, weights_under, strict=False)
        return [Part(self.log, "load", which, under, item) for item, under in stacked]

    def fill(self, load: Sequence[Item], which: str = "sack") -> None:
        objects = self.objects(load, which)
        self.log.replace(self.held[which], [(part, which) for part in objects])
        self.held[which] = objects

    def panel(self) -> Panel:
        loads: list[Any] = [key for key in self.log.longest if key[0] == "load"]
        capacity = self.capacity
        full = max([capacity, *(under + weight for _, _, under, (weight, _) in loads)]) or 1
        rim = SACK.height * (1 - float(capacity / full)) if capacity or loads else 0
        front = list(self._frames(rim - 6))  # a student's load may stick out
        back: list[Shape] = []
        for key in loads:
            _, which, under, (weight, _) = key
            top, bottom = (SACK.height * (1 - float(w / full)) for w in (under + weight, under))
            box = Box(self.lefts[which] + 3, top, self.lefts[which] + SACK.width - 3, bottom - 1)
            back.append(Outline("load", box.outline(), key, True))
            front += _item_labels(key, key[3], box)
        box = Box(-12, -30, max(self.lefts.values()) + SACK.width + 12, SACK.height + 26)
        parts = {key: f"{ounces(key[3][0])} worth {dollars(key[3][1])}" for key in loads}
        about = f"It holds {ounces(capacity)}."
        return Panel("Sack", box, back, front, about=about, parts=parts)

    def _frames(self, rim: float) -> Iterator[Shape]:
        holds = ounces(self.capacity)
        titles = ("now", "best") if self.has_best else (f"holds {holds}",)
        for left, title in zip(self.lefts.values(), titles, strict=True):
            middle = left + SACK.width / 2
            yield Outline("frame", f"M{left} {rim:g}V{SACK.height}h{SACK.width}V{rim:g}")
            yield Text("axis", complex(middle, SACK.height + 14), title)
            yield Text("axis", complex(middle, -16), holds if self.has_best else "")


def _item_labels(key: Key, item: Item, box: Box) -> Iterator[Shape]:
    """Yield an item's weight and its value, as far as they fit in its box."""
    lines = [ounces(item[0]), dollars(item[1])][: int(box.height // 15)]
    for i, text in enumerate(lines):
        if text_width(text, 14) < box.width:
            at = box.middle + (i - (len(lines) - 1) / 2) * 15j
            yield Text("aside", at, text, key, True)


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
        parent = self.nodes[-1] if self.nodes else None
        label = ",".join(_weights(sack)).replace(" ", "") or "{}"
        choice = f"+{brief(sack[-1][0])}" if sack else ""
        node = self.tree.add(parent, label, dollars(value), choice=choice)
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
        self.ask(choice_question(prompt, answer, notes), self.last_change)

    def panels(self) -> list[Panel]:
        return [self.sack.panel(), *self.tree.panels("Search tree")]

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), EARLIER_BEST]


class KnapsackWithBounds(Knapsack):
    @at("prune it?")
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
            is_a_tie = bound == most
            note = "A tie is no improvement." if is_a_tie else "Compare the bound with the best."
            self.ask(yes_no_question(prompt, taken, light, note))
        if not taken:
            self.say(f"{reason} That beats {dollars(most)}, so go on.", light=light)
        elif is_best:
            self.tree.rest(node, "best")
            self.say(f"{reason} So nothing can be added to improve on it.", light=light)
        else:
            self.tree.prune(node, f"≤{limit}")
            reason += f" That does not beat {dollars(most)}:"
            self.say(reason, "prune.", light, moment="pruning")

    def _rounded(self, bound: float, most: float) -> str:
        """Round a bound to the cent, unless that would make the caption untrue."""
        near, are_cents = round(bound, 2), all(value * 100 % 1 == 0 for _, value in self.items)
        return dollars(near if are_cents and (near <= most) == (bound <= most) else bound)


def in_turn(items: list[Item], has_bounds: bool) -> list[Item]:
    """Put the items in the order in which the include-or-exclude tree decides them."""
    return sorted(items, key=value_for_weight, reverse=True) if has_bounds else items


class IncludeOrExclude(TreeSearch):
    """The story of the 0/1 knapsack's tree, which puts each item in or leaves it out."""

    smaller = "fewer items"
    has_bounds = False

    def __init__(self, items: list[Item], capacity: float, order: str) -> None:
        super().__init__()
        self.items = in_turn([(exact(w), exact(v)) for w, v in items], self.has_bounds)
        self.capacity, self.order = exact(capacity), order
        self.nodes: dict[tuple[bool, ...], int] = {}
        self.live = FrontierView(
            self.log, "Live", lambda e: _label(e[-1]), lambda e: self._note(e[-1])
        )
        self.is_better = False

    def opening(self) -> None:
        objects = listed([f"({ounces(w)}, {dollars(v)})" for w, v in self.items], 5) or "nothing"
        first = ", the best value for weight first" if self.has_bounds else ""
        self.readout("so far:", "0 nodes")
        self.say(
            f"The sack holds {ounces(self.capacity)}. Each level puts one object in or leaves it "
            f"out{first}: {objects}. The search goes {self.order}-first. A node has 1 for in, "
            "and 0 for out."
        )

    @at("too heavy?")
    def arrive(self, load: Load, taken: bool) -> None:
        parent, choice = None, ""
        if load.taken:
            parent, choice = self.nodes[load.taken[:-1]], "in" if load.taken[-1] else "out"
        decisions = "".join(str(int(is_in)) for is_in in load.taken).ljust(len(self.items), "?")
        node = self.tree.add(parent, decisions, _label(load), choice=choice)
        self.nodes[load.taken] = node
        self.tree.go(node)
        if taken:
            self.tree.prune(node)
            self.tree.window(node, f">{ounces(self.capacity)}")
            reason = f"{self._arrival(load)} That is over {ounces(self.capacity)}:"
            self.say(reason, "prune.", [self.tree.node(node)], "pruning")

    @at("better?")
    def weigh(self, taken: bool) -> None:
        self.is_better = taken

    @at("is_promising returns")
    def judge(self, load: Load, best: Load, nodes: int, returned: bool) -> None:
        self.readout("so far:", f"{count(nodes, 'node')}, best {dollars(best.value)}")
        if load.weight > self.capacity:
            return
        node, reason, verdict = self.nodes[load.taken], self._arrival(load), ""
        light, is_last = [self.tree.node(node)], len(load.taken) == len(self.items)
        its_worth = f"The next node is worth {dollars(load.value)}"
        if self.is_better:
            self.tree.new_best(node)
            reason += " That is the best so far."
        if self.has_bounds and not is_last:
            note, beats = self._note(load), "beats" if returned else "does not beat"
            self.tree.window(node, note)
            reason += f" Its bound, {note[1:]}, {beats} {dollars(best.value)}:"
            verdict = "it is promising." if returned else "prune."
            if not returned:
                self.tree.prune(node)
            if load.taken and self.may_ask(returned):
                prompt = f"{its_worth}, with the bound {note[1:]}. Is it pruned?"
                hint = "Compare its bound with the best."
                self.ask(yes_no_question(prompt, not returned, note=hint))
        elif load.taken and self.may_ask(self.is_better):
            self.ask(yes_no_question(f"{its_worth}. Is it the best so far?", self.is_better))
        self.say(reason, verdict, light, "new best" if self.is_better else verdict == "prune.")

    @at("it waits")
    def wait(self, load: Load, live: list[Any]) -> None:
        node = self.nodes[load.taken]
        self.tree.rest(node, "live")
        self.tree.go(self.tree.tree_nodes[node].parent)
        self.live.show_heap(live)
        self.say("It joins the live nodes.", light=[self.tree.node(node)])

    @at("overtaken?")
    def take(self, load: Load, live: list[Any], best: Load, taken: bool) -> None:
        node, light = self.nodes[load.taken], [self.tree.node(self.nodes[load.taken])]
        self.live.show_heap(live)
        why = "has the highest bound" if self.order == "best" else "has waited longest"
        if taken:
            self.tree.prune(node)
            reason = f"[{_label(load)}] {why}, but that no longer beats {dollars(best.value)}:"
            self.say(reason, "prune.", light, "pruning")
        else:
            self.tree.rest(node, "done")
            self.tree.go(node)
            self.say(f"[{_label(load)}] {why}, so its children are made.", light=light)

    def ending(self, result: Packing) -> None:
        self.tree.close()
        self.tree.mark_the_path_to_the_best()
        verdict = best_load(result.items, result.value)
        self.say(f"The search made {count(result.nodes, 'node')}.", verdict, self.tree.best_node())

    def _arrival(self, load: Load) -> str:
        if not load.taken:
            return "The root is the empty sack."
        weight, how = self.items[len(load.taken) - 1][0], "With" if load.taken[-1] else "Without"
        return (
            f"{how} the {ounces(weight)} object, the load is {ounces(load.weight)}, worth "
            f"{dollars(load.value)}."
        )

    def _note(self, load: Load) -> str:
        if not self.has_bounds:
            return ""
        more = at_most(self.items[len(load.taken) :], self.capacity - load.weight, False)
        return f"≤{dollars(round(load.value + more, 2) if more < inf else more)}"

    def panels(self) -> list[Panel]:
        live = [] if self.order == "depth" else [self.live.panel()]
        return [*self.tree.panels("Search tree", is_alone=True), *live]

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), EARLIER_BEST]


class IncludeOrExcludeWithBounds(IncludeOrExclude):
    has_bounds = True


def _label(load: Load) -> str:
    return f"{brief(load.weight)}, {dollars(load.value)}"


class StudentKnapsack(PartialSolutionPicture):
    """A picture of a student's version, in the course's sack."""

    names = ("sack",)

    def __init__(self, items: Any, capacity: float) -> None:
        super().__init__()
        self.given, self.items = items, numbers.items(items, repeat=False)
        self.sack = SackView(self.log, numbers.amount(capacity, "The capacity"))

    def partial(self, value: Sequence[Any]) -> Partial | None:
        load = tuple(tuple(item) if isinstance(item, list | tuple) else None for item in value)
        is_a_load = is_plain(load) and all(item in self.items for item in load)
        return load if is_a_load and value is not self.given else None

    def label(self, partial: Partial) -> str:
        return f"+{brief(partial[-1][0])}"

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        return [(part, "sack") for part in self.sack.objects(partial)]

    def problem(self) -> Panel:
        return self.sack.panel()
