"""The 0/1 knapsack's include-or-exclude tree: running it, and telling it step by step."""

from math import inf
from typing import Any

from graphgames.algorithms.include_or_exclude import Load
from graphgames.algorithms.knapsack import Item, Packing, at_most, value_for_weight
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import yes_or_no
from graphgames.animation.story.tree_search import EARLIER_BEST, TreeSearch
from graphgames.animation.story.views.frontier import FrontierView
from graphgames.inputs.numbers import exact
from graphgames.support.text import brief, count, listed
from graphgames.topics.knapsack.story import best_load, dollars, ounces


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
            f"out{first}: {objects}. The search goes {self.order}-first."
        )

    @at("too heavy?")
    def arrive(self, load: Load, taken: bool) -> None:
        parent = self.nodes.get(load.taken[:-1]) if load.taken else None
        choice = ""
        if parent is not None:
            choice = "in" if load.taken[-1] else "out"
        node = self.nodes[load.taken] = self.tree.add(parent, _label(load), choice=choice)
        self.tree.go(node)
        if taken:
            self.tree.prune(node)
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
        if self.is_better:
            self.tree.new_best(node)
            reason += " That is the best so far."
        if self.has_bounds and not is_last:
            note, beats = self._note(load), "beats" if returned else "does not beat"
            self.tree.note(node, note)
            reason += f" Its bound, {note[1:]}, {beats} {dollars(best.value)}:"
            verdict = "it is promising." if returned else "prune."
            if not returned:
                self.tree.prune(node)
            if load.taken and self.may_ask(returned):
                prompt = (
                    f"The next node is worth {dollars(load.value)}, with the bound "
                    f"{note[1:]}. Is it pruned?"
                )
                self.ask(yes_or_no(prompt, not returned, note="Compare its bound with the best."))
        elif load.taken and self.may_ask(self.is_better):
            prompt = f"The next node is worth {dollars(load.value)}. Is it the best so far?"
            self.ask(yes_or_no(prompt, self.is_better))
        self.say(reason, verdict, light, "new best" if self.is_better else verdict == "prune.")

    @at("it waits")
    def wait(self, load: Load, live: list[Any]) -> None:
        node = self.nodes[load.taken]
        self.tree.rest(node, "live")
        self.tree.go(self.tree.buds[node].parent)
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

    def legend(self) -> list[Meaning]:
        return [*super().legend(), EARLIER_BEST]


class IncludeOrExcludeWithBounds(IncludeOrExclude):
    has_bounds = True


def _label(load: Load) -> str:
    return f"{brief(load.weight)}, {dollars(load.value)}"
