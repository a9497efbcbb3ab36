"""What a game is played on, with a place to click for each move."""

from collections.abc import Sequence
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing import game_panels
from graphgames.animation.drawing.scene import Key, Panel
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.game import BoardGameView, GameView, PilesView
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.match import Turn
from graphgames.support.errors import InputError
from graphgames.support.text import count, name

MAX_ROWS, MAX_ROWS_ABOVE, MAX_CARDS = 8, 2, 400


class Table:
    """Where a game is played. This base class has a card for each move, so suits any game."""

    how = "Click a move."

    def __init__(self, view: GameView, log: StepLog) -> None:
        self.view, self.log = view, log
        self.targets: dict[Move, Key] = {}

    def lay(self, turns: Sequence[Turn], state: State, moves: Sequence[Move]) -> None:
        """Show the state after these turns, and put the key of each move in `targets`."""
        if len(moves) > MAX_CARDS:
            raise InputError(
                f"{name(state)} has {len(moves):,} moves, but there is room for {MAX_CARDS} "
                "buttons. Play a smaller game."
            )
        self.targets = {move: ("card", i) for i, move in enumerate(moves)}

    def panel(self, has_values: bool, is_alone: bool) -> Panel:
        is_long = sum(len(name(move)) + 5 for move in self.targets) > 160
        place = "row" if is_alone or is_long else "above"
        return game_panels.cards([name(move) for move in self.targets], has_values, place)

    def spot(self, state: State, move: Move) -> list[Part]:
        """Return the parts to light for a move from this state."""
        return [Part(self.log, *self.targets[move])] if move in self.targets else []

    def trace(self, turn: Turn) -> list[Part]:
        """Return the parts to light for a move that has been made."""
        return []

    def ending(self, state: State) -> list[Part]:
        return []

    def show_worth(self, move: Move, worth: str, outlook: str, detail: str) -> None:
        for line, text in (("worth", worth), ("outlook", outlook), ("detail", detail)):
            self.log.set((line, self.targets[move]), text)


class Grid(Table):
    """The board of tic-tac-toe or Connect Four."""

    view: BoardGameView

    def lay(self, turns: Sequence[Turn], state: State, moves: Sequence[Move]) -> None:
        self.how = f"Click a {self.view.noun}, or type its number."
        self.view.put(self.log, state, state)
        self.targets = {move: self.view.target(move) for move in moves}

    def panel(self, has_values: bool, is_alone: bool) -> Panel:
        panel = self.view.board(is_small=False, has_values=has_values)
        assert panel
        return panel

    def spot(self, state: State, move: Move) -> list[Part]:
        return self.view.spots(self.log, state, move)

    def trace(self, turn: Turn) -> list[Part]:
        return self.spot(turn.before, turn.move)

    def ending(self, state: State) -> list[Part]:
        return self.view.winning(self.log, state)


class Piles(Table):
    """Piles of coins or matches. A click takes that piece and those to its right."""

    def __init__(self, view: GameView, log: StepLog) -> None:
        super().__init__(view, log)
        self.are_matches = isinstance(view.game, FibonacciNim)
        self.noun = ("match", "matches") if self.are_matches else ("coin", "coins")
        self.how = f"Click a numbered {self.noun[0]} to take that many."
        self.sizes = self._sizes(view.game.start)
        self.rows = sum(max(1, -(-size // game_panels.IN_A_ROW)) for size in self.sizes)
        if self.rows > MAX_ROWS:
            raise InputError(
                f"The table has room for {MAX_ROWS} rows of {game_panels.IN_A_ROW} {self.noun[1]},"
                f" but {count(sum(self.sizes), *self.noun)} need {self.rows:,}. Play with fewer."
            )

    def lay(self, turns: Sequence[Turn], state: State, moves: Sequence[Move]) -> None:
        for number, turn in enumerate(turns):
            side = self.view.sides(self.view.game.start)[number % 2]
            for pile, i in self._pieces(turn.before, turn.move):
                self.log.set(("piece", pile, i), "gone")
                self.log.set(("under", "small", pile, i), "")
                self.log.set(("under", side, pile, i), side)
        for move in moves:
            pieces = self._pieces(state, move)
            self.targets[move] = ("piece", *pieces[0])
            self.log.set(("under", "small", *pieces[0]), str(len(pieces)))

    def panel(self, has_values: bool, is_alone: bool) -> Panel:
        place = "row" if is_alone or self.rows > MAX_ROWS_ABOVE else "above"
        return game_panels.piles(self.sizes, self.are_matches, has_values, place)

    def spot(self, state: State, move: Move) -> list[Part]:
        pieces = self._pieces(state, move)
        return [Part(self.log, "take", *pieces[0], pieces[-1][1])]

    def trace(self, turn: Turn) -> list[Part]:
        return self.spot(turn.before, turn.move)

    def _sizes(self, state: Any) -> Sequence[int]:
        if isinstance(state, int):
            return [state]
        return tuple(state[:1] if self.are_matches else state)

    def _pieces(self, state: State, move: Any) -> list[tuple[int, int]]:
        pile, taken = move if isinstance(move, tuple) else (0, move)
        left = self._sizes(state)[pile]
        return [(pile, i) for i in range(left - taken, left)]


def table_for(view: GameView, log: StepLog) -> Table:
    if isinstance(view, BoardGameView):
        return Grid(view, log)
    return Piles(view, log) if isinstance(view, PilesView) else Table(view, log)
