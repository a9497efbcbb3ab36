"""The views of a game: its words and its board, its tree, and its graph of states."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from graphgames.algorithms.game_graphs import Move, Moves, State
from graphgames.animation.drawing import game_panels
from graphgames.animation.drawing.geometry import STAGE_WIDTH
from graphgames.animation.drawing.scene import Key, LegendEntry, Panel, Scene
from graphgames.animation.drawing.state_diagram import MAX_FAINT_EDGES, state_diagram
from graphgames.animation.drawing.state_grid import state_name
from graphgames.animation.drawing.tree_panel import Band, Board, TreeNode, whole_tree
from graphgames.animation.story.state_names import StateNames
from graphgames.animation.story.steps import Part, StepLog, keys
from graphgames.games.connect_four import ConnectFour, winning_lines
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import FibonacciNim, Nim
from graphgames.games.referee import Referee
from graphgames.games.sided import Position, Sided
from graphgames.games.solving import axes_of, moves_of
from graphgames.games.tic_tac_toe import TicTacToe, winning_line
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count, name, shorten, signed

LONGEST_STATE = 12  # characters
SIDES = ("red", "blue")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def repeats(nodes: list[tuple[Any, Move, State]], node: int) -> bool:
    """Return whether a node above this one has the same state."""
    above, _, state = nodes[node]
    while above is not None and nodes[above][2] != state:
        above = nodes[above][0]
    return above is not None


class GameView:
    """How a game is named and drawn. This base class suits any game."""

    def __init__(self, game: Any, turn: int = 0) -> None:
        """Pass `turn` for a game whose states do not say whose turn it is."""
        self.game, self._turn = game, turn
        label = getattr(game, "label", None)
        self.names = StateNames(label if callable(label) else None)

    def turn(self, state: State) -> int:
        """Return 0 if red is to move, and 1 for blue."""
        return self._turn

    def sides(self, state: State) -> tuple[str, str]:
        """Return the player to move, and the other."""
        return SIDES[self.turn(state)], SIDES[1 - self.turn(state)]

    def player(self, side: str) -> str:
        return side

    def bands(self, state: State) -> list[Band]:
        return [Band(side, side) for side in self.sides(state)]

    def state_name(self, state: State) -> str:
        """Name a state, or return "" if the moves that led to it name it better."""
        if self.names.label:
            is_short = not self.names.board(state) and len(self.names.text(state)) <= LONGEST_STATE
            return self.names.text(state) if is_short else ""
        is_short = len(state_name(state)) <= LONGEST_STATE and "\n" not in str(state)
        return name(state) if is_short else ""

    def rows(self, state: State) -> list[list[str]]:
        """Lay a state out as a grid: text by its characters, or a tuple of rows by their items."""
        if board := self.names.board(state):
            return [[cell or "·" for cell in row] for row in board]
        if self.names.label:
            state = self.names.text(state)
        if isinstance(state, tuple) and all(isinstance(row, tuple | str) for row in state):
            return [[name(item) for item in row] for row in state]
        text = state if isinstance(state, str) else repr(state)
        return [[*line[i : i + 48]] for line in text.split("\n") for i in range(0, len(line), 48)]

    def move_name(self, move: Move) -> str:
        """Name a move, in words that can follow "tries" or "chooses"."""
        return f"the move {name(move)}"

    def move_to(self, move: Move, later: State) -> str:
        """Name a move, when it is known where the move leads."""
        return self.move_name(move)

    def did(self, move: Move) -> str:
        return f"played {name(move)}"

    def tree_node(self, parent: int | None, move: Move, state: State) -> TreeNode:
        choice = "" if parent is None else shorten(state_name(move), 12)
        is_short = not self.names.label and self.state_name(state)
        label = state_name(state) if is_short else self.names.text(state)
        return TreeNode(parent, label, choice=choice, board=self.names.board(state))

    def board(self, is_small: bool, has_values: bool = False) -> Panel | None:
        """Draw the board, if the game has one."""
        return None

    def spots(self, log: StepLog, state: State, move: Move) -> list[Part]:
        """Return the parts of the board that a move lights."""
        return []

    def marks(self, state: Any) -> list[Key]:
        """Return the keys that show this state on the board."""
        return []

    def put(self, log: StepLog, old: State, new: State) -> None:
        """Change the board from one state to another."""
        wanted = self.marks(new)
        for key in [*self.marks(old), *wanted]:
            log.set(key, "on" if key in wanted else "")

    def unfold(
        self, game: Referee, depth: float, most: int, stops_at_repeats: bool = False
    ) -> list[tuple[Any, Move, State]] | None:
        """List the tree by levels as (parent, move, state). Return None past `most` nodes."""
        nodes: list[tuple[Any, Move, State]] = [(None, None, game.start)]
        levels = [0]
        for i, (_, _, state) in enumerate(nodes):
            is_a_repeat = stops_at_repeats and repeats(nodes, i)
            if levels[i] < depth and game.score(state) is None and not is_a_repeat:
                moves = game.moves(state)
                if len(nodes) + len(moves) > most:
                    return None
                nodes += [(i, move, game.after(state, move)) for move in moves]
                levels += [levels[i] + 1] * len(moves)
        return nodes


class PilesView(GameView):
    def move_name(self, move: Move) -> str:
        return f"taking {self._taken(move)}"

    def did(self, move: Move) -> str:
        return f"took {self._taken(move)}"

    def _taken(self, move: Any) -> str:
        return f"{move[1]} from pile {move[0]}" if isinstance(move, tuple) else name(move)


class TreeView(GameView):
    def turn(self, state: Any) -> int:
        return int(self.game._turn(state))

    def state_name(self, state: State) -> str:
        text = str(self.game._name(state))
        return text.replace("-", "−") if state in self.game._leaves else text

    def move_name(self, move: Move) -> str:
        return f"move {move}"

    def move_to(self, move: Any, later: State) -> str:
        if later in self.game._names:
            return f"the move to {self.game._names[later]}"
        return f"the {_PLACES[move]} move" if move < len(_PLACES) else self.move_name(move)

    def did(self, move: Move) -> str:
        return f"made move {move}"

    def tree_node(self, parent: int | None, move: Move, state: State) -> TreeNode:
        return TreeNode(parent, self.state_name(state))


class BoardGameView(GameView):
    """A game with a board, whose cells are marked X and O."""

    noun = ""

    def player(self, side: str) -> str:
        return f"{side} ({'XO'[SIDES.index(side)]})"

    def turn(self, state: State) -> int:
        return int(self.game._turn(state))

    def state_name(self, state: State) -> str:
        return ""

    def move_name(self, move: Move) -> str:
        return f"{self.noun} {move}"

    def did(self, move: Move) -> str:
        return f"played {self.move_name(move)}"

    def tree_node(self, parent: int | None, move: Move, state: State) -> TreeNode:
        board = self.cells(state)
        label = "/".join(
            "".join(cell or "_" for cell in row) for row in board if any(row) or len(board) == 3
        )
        choice = "" if parent is None else str(move)
        return TreeNode(parent, label or "empty", choice=choice, board=board)

    def cells(self, state: Any) -> Board:
        """Return the rows of the board, from the top."""
        raise NotImplementedError

    def target(self, move: Any) -> Key:
        """Return the key to click to make the move."""
        raise NotImplementedError

    def spots(self, log: StepLog, state: State, move: Move) -> list[Part]:
        return [Part(log, *self.spot(state, move))]

    def spot(self, state: Any, move: Any) -> Key:
        """Return the key to light to show where the move goes."""
        return self.target(move)

    def winning(self, log: StepLog, state: Any) -> list[Part]:
        raise NotImplementedError


class TicTacToeView(BoardGameView):
    noun = "square"

    def cells(self, state: Any) -> Board:
        return tuple(tuple(mark.strip(".") for mark in state[i : i + 3]) for i in (0, 3, 6))

    def board(self, is_small: bool, has_values: bool = False) -> Panel:
        return game_panels.noughts_and_crosses(54 if is_small else 100)

    def marks(self, state: Any) -> list[Key]:
        taken = [(square, mark) for square, mark in enumerate(state) if mark != "."]
        return [(kind, square) for square, mark in taken for kind in (mark, "taken")]

    def target(self, move: Any) -> Key:
        return ("square", move)

    def winning(self, log: StepLog, state: Any) -> list[Part]:
        return [Part(log, "line", line[0], line[2])] if (line := winning_line(state)) else []


class ConnectFourView(BoardGameView):
    noun = "column"

    def cells(self, state: Any) -> Board:
        return tuple(tuple(column[h : h + 1] for column in state) for h in reversed(range(6)))

    def board(self, is_small: bool, has_values: bool = False) -> Panel:
        return game_panels.connect_four(28 if is_small else 54, has_values)

    def marks(self, state: Any) -> list[Key]:
        return [(disc, c, h) for c, column in enumerate(state) for h, disc in enumerate(column)]

    def target(self, move: Any) -> Key:
        return ("column", move - 1)

    def spot(self, state: Any, move: Any) -> Key:
        return ("disc", move - 1, len(state[move - 1]))

    def winning(self, log: StepLog, state: Any) -> list[Part]:
        return [Part(log, "line", *ends) for ends in winning_lines(state)]


_VIEWS = {
    FibonacciNim: PilesView,
    Nim: PilesView,
    GameTree: TreeView,
    TicTacToe: TicTacToeView,
    ConnectFour: ConnectFourView,
}


def view_of(game: object, turn: int = 0) -> GameView:
    """Return the view for a game. A subclass keeps its parent's, unless it changes `after`."""
    for kind, view in _VIEWS.items():
        if getattr(getattr(game, "after", None), "__func__", None) is kind.after:  # type: ignore[attr-defined]
            return view(game, turn)
    return GameView(game, turn)


@dataclass(frozen=True)
class Repeat:
    """The tag of a node whose state also comes above it."""

    state: State


class GameTreeView:
    """A game's tree, drawn whole. All the nodes of one state light up together."""

    def __init__(self, log: StepLog, view: GameView, nodes: list[tuple[Any, Move, State]]) -> None:
        """Take the `nodes` that `view.unfold` gives."""
        self.log, self.view, self.nodes = log, view, nodes

    def node(self, state: State) -> Part:
        return Part(self.log, "bud", state)

    def note(self, state: State) -> Part:
        return Part(self.log, "note", state)

    def panel(self, marks_repeats: bool = False) -> Panel:
        """Draw the tree, with every node plain. Write notes before this, and mark nodes after."""
        tree_nodes = []
        for number, (parent, move, state) in enumerate(self.nodes):
            tree_node = self.view.tree_node(parent, move, state)
            if marks_repeats and repeats(self.nodes, number):
                tree_nodes.append(tree_node._replace(tag=(again := Repeat(state))))
                self.node(again).mark("repeat")
                self.log.hovers["bud", again] = [self.node(again).key, self.node(state).key]
                continue
            tree_nodes.append(tree_node._replace(tag=state, note=self.note(state).state))
            self.node(state).mark("plain")
        bands = self.view.bands(self.nodes[0][2])
        panel = whole_tree("Game tree", tree_nodes, {}, bands)
        light = panel.spotlight  # a state that is lit in the graph lights its copies here too
        panel.spotlight = lambda key: light(("bud", key[1]) if key[0] == "node" else key)
        return panel


_SIDES = {"max": "red", "min": "blue", "chance": "luck"}


def exactly(value: Any) -> str:
    """Write a number as a short decimal or fraction, or else to about three figures."""
    if not isinstance(value, Fraction):
        return signed(value)
    if 10_000 % value.denominator == 0:
        return signed(float(value))
    if value.denominator < 100:
        return f"{value.numerator}/{value.denominator}".replace("-", "−")
    return f"≈{float(value):.3g}".replace("-", "−")


def chance_text(chance: Fraction) -> str:
    return exactly(chance) if chance.denominator in (1, 5, 10, 20, 25, 50, 100) else str(chance)


def player_name(player: str) -> str:
    """Write MAX and MIN in capitals, as the textbooks do."""
    return player.upper() if player in ("max", "min") else player


class SidedView:
    """A game in MAX and MIN, drawn with the usual triangles, and a circle for chance."""

    def __init__(self, game: Sided) -> None:
        self.game, self.words = game, view_of(game.rules.game)

    def bands(self) -> list[Band]:
        """Return a band for each level's player. Nobody moves at the last level of a GameTree."""
        if self.game.says_whose_turn:  # a level may have several players
            return []
        start, levels, tree = self.game.start, self.game.levels, self.game.tree
        here: Any = start.state
        below = (len(p) - len(here) for p in tree._leaves if p[: len(here)] == here) if tree else ()
        depth = max(below, default=len(levels))
        players = [levels[(start.level + i) % len(levels)] for i in range(depth)]
        bands = [Band(_SIDES[player], player_name(player)) for player in players]
        return [*bands, Band("luck", "leaves")] if tree else bands

    def tree_node(
        self, parent: int | None, above: Position | None, move: Move, at: Position
    ) -> TreeNode:
        tree_node, game = self.words.tree_node(parent, move, at.state), self.game
        if above and (game.tree or game.says_whose_turn) and game.turn(above) == "chance":
            tree_node = tree_node._replace(choice=chance_text(game.chances(above)[move]))
        is_over = game.rules.game.score(at.state) is not None
        is_boxed = is_over or tree_node.board or len(tree_node.label) > 2 * LONGEST_STATE
        return tree_node if is_boxed else tree_node._replace(shape=game.turn(at))

    def unfold(self, depth: float, most: int) -> list[tuple[Any, Move, Position]] | None:
        """List the tree as `GameView.unfold` does, but with a Position for each state."""
        nodes = self.words.unfold(self.game.rules, depth, most)
        found: list[tuple[Any, Move, Position]] = []
        for parent, move, _ in nodes or ():
            at = self.game.start if parent is None else self.game.after(found[parent][2], move)
            found.append((parent, move, at))
        return found or None

    def still(self, depth: float, most: int) -> Scene | None:
        """Draw the tree to this depth, or return None if it has over `most` nodes."""
        if not (nodes := self.unfold(depth, most)):
            return None
        log, tree_nodes = StepLog(), []
        for number, (parent, move, at) in enumerate(nodes):
            tree_nodes.append(
                self.tree_node(parent, None if parent is None else nodes[parent][2], move, at)
            )
            log.set(("bud", number), "plain")
        log.add_step(f"The tree has {brief(len(nodes))} nodes. Each leaf is its utility for MAX.")
        return log.scene("game", [whole_tree("Game tree", tree_nodes, {}, self.bands())])


MAX_STATES, MAX_MOVES = 200, 2_000
VERDICT_WORDS = {"win": "winning", "lose": "losing", "draw": "a draw"}
STATE_LEGEND = [
    LegendEntry("node", "win", "winning"),
    LegendEntry("square", "*", "losing"),
    LegendEntry("node", "draw", "draw"),
    LegendEntry("edge", "win", "winning move"),
]


def fits(graph: Moves) -> bool:
    return len(graph) <= MAX_STATES and sum(map(len, graph.values())) <= MAX_MOVES


def start_verdict(solution: Mapping[State, str]) -> str:
    start = next(iter(solution))
    return f"The start, {name(start)}, is {VERDICT_WORDS[solution[start]]} for the first player."


class StateGraphView:
    """The states of a game, and the moves between them."""

    def __init__(self, log: StepLog, graph: Moves, axes: tuple[str, ...] = ()) -> None:
        """`axes` say what each part of a state means."""
        self.log, self.graph, self.axes = log, graph, axes
        self.edges = tuple(dict.fromkeys((s, later) for s in graph for later in graph[s].values()))
        if not fits(graph):
            raise InputError(
                f"This game has {count(len(graph), 'state')} and {count(len(self.edges), 'edge')}, "
                f"but a picture holds at most {MAX_STATES} and {MAX_MOVES:,}. Try a smaller "
                "game, or look states up with gg.solve(game)[state]."
            )

    @staticmethod
    def of_game(log: StepLog, game: Any) -> "StateGraphView":
        return StateGraphView(log, moves_of(game), axes_of(game))

    def follow_the_pointer(self) -> "StateGraphView":
        """Make pointing at a state, here or in a game tree, light it and its moves."""
        for state in self.graph:
            for kind in ("node", "square", "bud"):
                self.log.hovers[kind, state] = [*keys([self.node(state), self.exits(state)])]
        return self

    def node(self, state: State) -> Part:
        return Part(self.log, "node", state)

    def square(self, state: State) -> Part:
        """Return the shape that stands in for a losing state."""
        return Part(self.log, "square", state)

    def value(self, state: State) -> Part:
        """Return the line inside a state, under its name."""
        return Part(self.log, "value", state)

    def edge(self, state: State, later: State) -> Part:
        return Part(self.log, "edge", state, later)

    def exits(self, state: State) -> Part:
        """Return all of a state's moves as one part, to light."""
        return Part(self.log, "exits", state)

    def draw_move(self, state: State, later: State) -> None:
        """Show a move that has no special meaning, faintly if there are many."""
        self.edge(state, later).mark("faint" if len(self.edges) > MAX_FAINT_EDGES else "plain")

    def label(self, state: State, verdict: str) -> None:
        (self.square(state) if verdict == "lose" else self.node(state)).mark(verdict)

    def reveal(self, solution: Mapping[State, str]) -> None:
        """Label every state, and pick out every winning move."""
        for state, verdict in solution.items():
            self.label(state, verdict)
        for state, later in self.edges:
            if solution[later] == "lose":
                self.edge(state, later).mark("win")

    def panel(self, share: float = 1, grows: bool = False, title: str = "State graph") -> Panel:
        """Draw it for this share of the stage. If it `grows`, whatever is unmarked is hidden."""
        value = max(
            (self.log.longest.get(("value", s), "") for s in self.graph), key=len, default=""
        )
        width = share * STAGE_WIDTH
        diagram = state_diagram(tuple(self.graph), self.edges, width, value, self.axes)
        return (replace(diagram, grows=True) if grows else diagram).panel(title)
