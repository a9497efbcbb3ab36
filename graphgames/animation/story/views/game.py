"""How any one game is named and drawn. The course's games have their own words and boards."""

from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing import game_panels
from graphgames.animation.drawing.layered import state_name
from graphgames.animation.drawing.scene import Key, Panel
from graphgames.animation.drawing.tree_panel import Band, Bud
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.games.connect_four import ConnectFour, winning_lines
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.games.referee import Referee
from graphgames.games.tic_tac_toe import TicTacToe, winning_line
from graphgames.support.text import name, shorten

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
        is_short = len(state_name(state)) <= LONGEST_STATE and "\n" not in str(state)
        return name(state) if is_short else ""

    def rows(self, state: State) -> list[list[str]]:
        """Lay a state out as a grid: text by its characters, or a tuple of rows by their items."""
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

    def bud(self, parent: int | None, move: Move, state: State) -> Bud:
        choice = "" if parent is None else shorten(state_name(move), 12)
        if not self.state_name(state):
            return Bud(parent, choice or "now")
        return Bud(parent, state_name(state), choice=choice)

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

    def bud(self, parent: int | None, move: Move, state: State) -> Bud:
        return Bud(parent, self.state_name(state))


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

    def bud(self, parent: int | None, move: Move, state: State) -> Bud:
        return Bud(parent, "now" if parent is None else str(move))

    def target(self, move: Any) -> Key:
        """Return the key to click to make the move."""
        raise NotImplementedError

    def spots(self, log: StepLog, state: State, move: Move) -> list[Part]:
        return [Part(log, *self.spot(state, move))]

    def spot(self, state: Any, move: Any) -> Key:
        """Return the key to light to show where the move goes."""
        raise NotImplementedError

    def winning(self, log: StepLog, state: Any) -> list[Part]:
        raise NotImplementedError


class TicTacToeView(BoardGameView):
    noun = "square"

    def bud(self, parent: int | None, move: Move, state: Any) -> Bud:
        return super().bud(parent, move, state)._replace(squares=state)

    def board(self, is_small: bool, has_values: bool = False) -> Panel:
        return game_panels.noughts_and_crosses(54 if is_small else 100)

    def marks(self, state: Any) -> list[Key]:
        taken = [(square, mark) for square, mark in enumerate(state) if mark != "."]
        return [(kind, square) for square, mark in taken for kind in (mark, "taken")]

    def target(self, move: Any) -> Key:
        return ("square", move)

    def spot(self, state: Any, move: Any) -> Key:
        return ("square", move)

    def winning(self, log: StepLog, state: Any) -> list[Part]:
        return [Part(log, "line", line[0], line[2])] if (line := winning_line(state)) else []


class ConnectFourView(BoardGameView):
    noun = "column"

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
