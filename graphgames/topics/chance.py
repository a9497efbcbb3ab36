"""Chance in the game and in the search: expectimax, and Monte Carlo tree search."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice
from math import isclose
from typing import Any

from graphgames.algorithms import max_min
from graphgames.algorithms import monte_carlo as by_playouts
from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.monte_carlo import Node, Sampled, ucb
from graphgames.animation.drawing.scene import LegendEntry, Panel, Step
from graphgames.animation.story.game_views import SidedView, view_of
from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Method, Requirement
from graphgames.animation.story.search_tree import FOLDED, TreeSearch
from graphgames.animation.story.steps import Part, choice_question, number_question
from graphgames.animation.story.story import at
from graphgames.animation.story.topic import Exam, declare
from graphgames.games.engine import sampled
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.nim import Nim
from graphgames.games.referee import Referee
from graphgames.games.sided import Sided
from graphgames.inputs.kinds import Case, Games, Number, StateOf
from graphgames.inputs.kinds.games import nested_lists
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.answers import Canvas, a_number, require
from graphgames.student_code.checking.board_fillers import tree_fillers
from graphgames.student_code.checking.forms import Filler, FillersOf
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count, sentence
from graphgames.topics.minimax import LOOK_AHEAD_INPUTS, minimax, pose_look_ahead, run_look_ahead
from graphgames.topics.minimax.judge import MOVE, draw_move, move_worths, require_a_best_move
from graphgames.topics.minimax.look_ahead import Choice
from graphgames.topics.minimax.max_min_story import Expectimax
from graphgames.topics.problems import Algorithm, Problem, Run

TOLD_IN_FULL = 20  # playouts; each later one is a single step


class MonteCarlo(TreeSearch):
    """The story of Monte Carlo tree search: phase by phase at first, then by playouts."""

    smaller = "fewer playouts"

    def __init__(self, game: Any, state: State, playouts: int, seed: int) -> None:
        super().__init__()
        self.game, self.view, self.playouts = Referee(game, state), view_of(game), playouts
        self.sides = self.view.sides(self.game.start)
        self.states: list[State] = []  # of the nodes
        self.moves: list[Move] = []  # that lead to them
        self.nodes: dict[Node, int] = {}
        self.shown = self.playing = self.game.start
        self.random_moves = self.done = 0
        self.outcome_words = ""

    def opening(self) -> None:
        self.tree.go(self._add(None, None, self.game.start))
        self._put(self.game.start)
        self.readout("playouts:", "0")
        self.say(
            f"{sentence(self.view.player(self.sides[0]))} is to move, and has "
            f"{count(self.playouts, 'playout')}. A node shows wins/visits, for whoever moved "
            "into it."
        )

    @property
    def is_told_in_full(self) -> bool:
        return self.done < TOLD_IN_FULL

    @at("select")
    def select(self, path: list[Node]) -> None:
        parent, child = path[-2:]
        node = self.nodes[child]
        self.playing = self.states[node]
        if not self.is_told_in_full:
            return
        most = ucb(child, parent)
        scores = {self.move_name(self.nodes[c]): ucb(c, parent) for c in parent.children.values()}
        if len(scores) > 1 and self.may_ask("select"):
            notes = {
                name: f"Its UCB score is {score:.2f}, and the first of the highest is {most:.2f}."
                for name, score in scores.items()
            }
            light = [self.tree.node(self.nodes[parent])]
            prompt = "Which move has the highest UCB score here?"
            self.ask(choice_question(prompt, self.move_name(node), notes, light))
        self._go(node)
        share = child.wins / child.visits
        self.say(
            f"Select: {self.move_name(node)} has won {brief(child.wins)} of {child.visits}, and "
            f"its bonus is {most - share:.2f}, so its UCB score is {most:.2f}.",
            "No move here scores higher.",
            [self.tree.node(node)],
        )

    @at("expand")
    def expand(self, path: list[Node], move: Move) -> None:
        parent = self.nodes.setdefault(path[-2], 0)
        self.playing = self.game.after(self.states[parent], move)
        node = self.nodes[path[-1]] = self._add(parent, move, self.playing)
        if self.is_told_in_full:
            self._go(node)
            light = [self.tree.node(node), *self.view.spots(self.log, self.states[parent], move)]
            reason = f"Expand: {self.move_name(node)} has not been tried here, so it gets a node."
            self.say(reason, light=light)

    @at("a random move")
    def random_move(self, move: Move) -> None:
        self.playing, self.random_moves = self.game.after(self.playing, move), self.random_moves + 1

    @at("simulate")
    def simulate(self, path: list[Node], result: float) -> None:
        node = self.nodes.setdefault(path[-1], 0)
        winner = self.sides[(len(path) - 1 + (result == 0)) % 2]
        self.outcome_words = "a draw" if result == 0.5 else f"a win for {winner}"
        self.tree.go(node)
        self._put(self.playing)
        if self.is_told_in_full:
            reason = "Simulate: the game is over already, as"
            if self.random_moves:
                reason = f"Simulate: after {count(self.random_moves, 'random move')}, it is"
            self.say(reason, f"{self.outcome_words}.", [self.tree.node(node)])

    @at("back up")
    def back_up(self, path: list[Node], node: Node, result: float) -> None:
        if node is path[-1] and path[1:] and self.is_told_in_full and self.may_ask("wins"):
            mover = self.sides[len(path) % 2]
            note = f"A node counts the wins of whoever moved into it, which is {mover}."
            light = [self.tree.node(self.nodes[node])]
            prompt = "How many wins does this node gain?"
            self.ask(number_question(prompt, result, light, [(1 - result, note)]))
        self.root = path[0]
        self.tree.note(self.nodes[node], f"{brief(node.wins)}/{node.visits}")
        if node is not path[0]:
            return
        lit: list[Part] = [self.tree.node(self.nodes[each]) for each in reversed(path)]
        first = f" begins with {self.move_name(self.nodes[path[1]])}, and" if path[1:] else ""
        reason = f"Playout {self.done + 1}{first} ends in {self.outcome_words}."
        if self.is_told_in_full:
            gain = "half a win" if result == 0.5 else "a win if the winner moved into it"
            reason = f"Back up: each node on the path gains a visit, and {gain}."
        self.readout("playouts:", f"{self.done + 1:,}")
        self.say(reason, light=lit, moment="playout" if self.is_told_in_full else False)
        self.done, self.random_moves, self.playing = self.done + 1, 0, self.game.start
        self._go(0)

    def ending(self, result: Sampled) -> None:
        self.tree.close()
        if not result.visits:
            self.say("The game is over, so there is no move to choose.")
            return
        node = self.nodes[self.root.children[result.move]]
        self.tree.rest(node, "chosen")
        self.tree.close(open_to=node)
        visits = f"{result.visits[result.move]:,} of {count(self.playouts, 'playout')}"
        self.say(
            f"No move was visited more than {self.move_name(node)}, with {visits}. "
            "That is evidence, but not proof.",
            f"{sentence(self.sides[0])} chooses it.",
            [self.tree.node(node), *self.view.spots(self.log, self.game.start, result.move)],
        )

    def move_name(self, node: int) -> str:
        return self.view.move_to(self.moves[node], self.states[node])

    def _add(self, parent: int | None, move: Move, state: State) -> int:
        tree_node = self.view.tree_node(parent, move, state)
        self.states.append(state)
        self.moves.append(move)
        return self.tree.add_drawn(tree_node, "0/0")

    def _go(self, node: int) -> None:
        self.tree.go(node)
        self._put(self.states[node])

    def _put(self, state: State) -> None:
        self.view.put(self.log, self.shown, state)
        self.shown = state

    def panels(self) -> list[Panel]:
        board, bands = self.view.board(is_small=True), self.view.bands(self.game.start)
        return self.tree.beside(board, "Search tree", bands)

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("bud", "path", "current path"),
            LegendEntry("bud", "done", "in the tree"),
            FOLDED,
            LegendEntry("bud", "chosen", "the choice"),
        ]


PLAYOUTS, GAMES = 120, 50


class ChanceTree(GameTree):
    """A GameTree that also has the members which `expectimax` uses."""

    def __init__(self, tree: Any, *, levels: Any = "max chance") -> None:
        super().__init__(tree, levels=levels)

    def turn(self, state: Path) -> str:
        return self._player(state)

    def score(self, state: Path) -> Any:
        """Return a leaf's value for max, as any game that has `turn` does."""
        return self._leaves.get(state)

    utility = score

    def chances(self, state: Path) -> dict[int, Fraction]:
        even = Fraction(1, len(self.moves(state)))
        return {move: self._chances.get((*state, move), even) for move in self.moves(state)}


def chance_trees() -> Iterator[Case]:
    return ({"game": ChanceTree(nested)} for nested in nested_lists((2, -1, 3), True))


def _rare_trees(_examples: Sequence[Case]) -> Iterator[Case]:
    """Yield trees with unequal chances, and trees in which min has turns too."""
    rng = random.Random(0)
    for _ in range(20):
        a, b, c, d, e, f, g, h = rng.sample(range(-9, 10), 8)
        yield {"game": ChanceTree(f"A(B(0.9:{a}, 0.1:{b}), C(0.25:{c}, 0.75:{d}))")}
        yield {"game": ChanceTree([[[a, b], [c, d]], [[e, f], [g, h]]], levels="max chance min")}


def _fillers() -> Iterator[Filler]:
    def read(game: GameTree, _case: Case) -> ChanceTree:
        return ChanceTree(game._text(), levels=game._levels or "max chance")

    more: Any = {"read": read, "is_exact": False, "standing": "shown"}
    yield FillersOf("game").form("a game", lambda game: game, "game", -0.1, **more)
    yield from tree_fillers("game", ChanceTree)


def _value(game: ChanceTree, state: Path) -> Any:
    if state in game._leaves:
        return game._leaves[state]
    below = {move: _value(game, (*state, move)) for move in game.moves(state)}
    if game.turn(state) == "chance":
        return sum(chance * below[move] for move, chance in game.chances(state).items())
    return (max if game.turn(state) == "max" else min)(below.values())


def _answer(case: Case) -> Choice:
    game = case["game"]
    move = max(game.moves(()), key=lambda move: _value(game, (move,)))
    value = _value(game, (move,))
    return Choice(move, int(value) if value % 1 == 0 else float(value), len(game._leaves))


def _test_a_mean(_case: Case, expected: Any, value: Any) -> None:
    require(
        isclose(value, expected.rating, abs_tol=1e-9),
        f"It gives {brief(value)}, but should give {brief(expected.rating)}. MAX takes the "
        "highest of its children, and chance takes their expected value.",
    )


def _test_a_move(case: Case, _expected: Any, move: Any) -> None:
    game = case["game"]
    require_a_best_move({each: _value(game, (each,)) for each in game.moves(())}, move)


def draw_chance_tree(canvas: Canvas) -> None:
    if scene := SidedView(Sided(canvas.case["game"], None, None, "chance")).still(9, 200):
        canvas.add_last_step(scene)


@cache
def plain_games() -> list[Case]:
    """List games that have a winning move and a losing one, which our search soon tells apart."""
    games = (GameTree(nested) for nested in nested_lists((1, -1), False))

    def is_plain(game: GameTree) -> bool:
        worths = move_worths({"game": game})
        if len(set(worths.values())) < 2 or len(game._leaves) > 7:
            return False
        found = (sampled(game, None, PLAYOUTS // 2, seed) for seed in range(3))
        return all(
            worths[each.move] > 0 and each.visits[each.move] > PLAYOUTS / 3 for each in found
        )

    return [{"game": game, "playouts": PLAYOUTS} for game in islice(filter(is_plain, games), GAMES)]


def _with_more_playouts() -> Iterator[list[Case]]:
    case = plain_games()[-1]
    yield [case, case | {"playouts": 3 * PLAYOUTS}]


EXPECTIMAX = Judge(
    [
        Requirement("Takes the highest at MAX's nodes, and the expected value at chance nodes"),
        Requirement(
            "Handles values below zero",
            0.15,
            lambda case, _: min(case["game"]._leaves.values()) < 0,
        ),
    ],
    Answer(
        [
            AnswerForm("rating", "the value", lambda _, best: best.rating, _test_a_mean, a_number),
            replace(MOVE, test=_test_a_move),
        ],
        draw_chance_tree,
        is_unique=False,
        reference=_answer,
    ),
    Cases(usual=chance_trees, rare=_rare_trees, fillers=_fillers),
)
_PLAYS_OUT = Method(
    _with_more_playouts,
    lambda few, many: many.lines - few.lines > PLAYOUTS,
    "Its moves are right, but it does no more work for more playouts, so it does not sample.",
)
MONTE_CARLO = Judge(
    [
        Requirement("Finds a plainly winning move"),
        Requirement("Plays games out", 0.4, method=_PLAYS_OUT),
    ],
    Answer([MOVE], draw_move, is_unique=False),
    Cases(usual=plain_games),
)


_CHANCES = [("1/2", "1/2"), ("1/4", "3/4"), ("0.8", "0.2"), ("0.1", "0.9")]


def choose_gamble(expectimax: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a tree whose best move has neither the highest leaf nor the best worst case."""
    leaves = rng.pick(range(20), 6)
    rows = [leaves[i : i + 2] for i in (0, 2, 4)]
    moves = (
        f"({p}:{a},{q}:{b})" for (p, q), (a, b) in zip(rng.pick(_CHANCES, 3), rows, strict=True)
    )
    game = GameTree(f"({','.join(moves)})", levels="max chance")
    if expectimax(game).move in (minimax(GameTree(rows)).move, rows.index(max(rows, key=max))):
        return None
    return pose_look_ahead(Run(expectimax, game))


def choose_next_playout(monte_carlo: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a tree whose next playout does not go to the best win rate."""
    game, playouts, seed = Nim(rng.number(6, 11)), rng.number(9, 11), rng.number(0, 999)
    run = Run(monte_carlo, game, playouts=playouts, seed=seed)
    root = run.story.root
    first, second, *_ = sorted(root.children.values(), key=lambda c: -ucb(c, root))
    is_clear = ucb(first, root) - ucb(second, root) > 0.03
    has_less = first.wins / first.visits < max(c.wins / c.visits for c in root.children.values())
    return pose_next_playout(run) if is_clear and has_less else None


def pose_next_playout(run: Run) -> Problem:
    """Show the tree as the run leaves it, and ask where the next playout goes."""
    story: MonteCarlo = run.story
    root = story.root
    if root.untried or not root.children:
        raise InputError("Some move has not been tried yet. Give more playouts, or another game.")
    names = {child: story.move_name(story.nodes[child]) for child in root.children.values()}
    scores = {child: ucb(child, root) for child in names}
    last = run.scene.still(len(run.scene.steps) - 1)
    bare = {
        key: "done" if state == "chosen" else state for key, state in last.steps[0].changes.items()
    }
    given = replace(last, steps=[Step("The tree so far.", "", bare)])
    chosen, played = max(scores, key=scores.__getitem__), root.children[run.result.move]
    working = []
    for child, name in names.items():
        share = f"{sentence(name)} has the win rate {brief(child.wins)}/{child.visits} ="
        bonus = f"With the bonus √(2 ln {root.visits} / {child.visits}), that is"
        working.append(Step(share, f"{child.wins / child.visits:.2f}.", {}))
        working.append(Step(bonus, f"{scores[child]:.2f}.", {}))
    ending = Step("The next playout selects", f"{names[chosen]}.", {})
    key = replace(last, steps=[*last.steps, *working, ending])
    places = {child: str(place) for place, child in enumerate(names, 1)}
    asks = {
        "The child that the next playout selects": places[chosen],
        "The child that is played if the search stops now": places[played],
    }
    facts = (
        f"This tree has had {count(root.visits, 'playout')}. A node shows w/n: its wins, for "
        "whoever moved into it, and its visits. Number the root's children from 1, from the left."
    )
    return Problem(
        "Monte Carlo tree search",
        f"{facts} Work out the UCB score of each, to two decimals.",
        "The UCB score is w/n + √(2 ln N / n), where N is the parent's visits. The move that is "
        "played is the one with the most visits. A tie goes to the first.",
        given,
        run,
        asks,
        list(places.values()),
        {"UCB score": [f"{score:.2f}" for score in scores.values()]},
        room=20,
        solved=key,
        facts=facts,
        typed={"UCB score": {places[child]: f"≈{scores[child]:.2f}" for child in names}, **asks},
    )


MAX_PLAYOUTS = 1_000_000  # each keeps a node


@declare(
    max_min.expectimax,
    inputs=LOOK_AHEAD_INPUTS,
    story=Expectimax,
    judge=EXPECTIMAX,
    exam=Exam(choose_gamble, pose_look_ahead),
    example="from graphgames.games.sided import Position, Sided\n"
    'Sided(gg.Nim(3), None, None, against="chance"), Position(3, level=0), 3',
    progress=None,
)
def expectimax(game: Any, depth: float, state: Any, rating: Any) -> Any:
    """Return the move with the best expected value, looking `depth` levels ahead, or to the end.

    A tree's levels, or a game's `turn(state)`, say where chance moves. In any other game, the
    opponent moves at random.

    >>> from graphgames import GameTree
    >>> expectimax(GameTree("A(B(0.5:0, 0.5:10), 4)", levels="max chance"))
    Choice(move=0, rating=5, leaves=3)
    """
    sided = Sided(game, state, rating, against="chance")
    return run_look_ahead(max_min.expectimax, sided.rules, depth, sided, sided.start, depth)


@declare(
    by_playouts.monte_carlo,
    inputs={
        "game": Games(),
        "state": StateOf("game", default=None, is_keyword=True),
        "playouts": Number(1, MAX_PLAYOUTS, is_deep=False, default=1000, is_keyword=True),
        "seed": Number(0, 2**64, is_deep=False, default=0, is_keyword=True),
    },
    story=MonteCarlo,
    judge=MONTE_CARLO,
    exam=Exam(choose_next_playout, pose_next_playout),
    example="gg.Nim(7), 7, 1000, 0",
    progress=lambda v: f"{v['root'].visits:,} of {v['playouts']:,} playouts",
)
def monte_carlo(game: Any, state: Any, playouts: int, seed: int) -> Any:
    """Choose a move by Monte Carlo tree search. The same seed gives the same result.

    >>> from graphgames import Nim
    >>> monte_carlo(Nim(7)).move
    2
    """
    return sampled(game, state, playouts, seed)
