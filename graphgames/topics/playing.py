"""A game in progress, as a picture: what to click, the way so far, hints, and the review."""

from graphgames.algorithms.game_graphs import Move
from graphgames.drawing import problem_panels
from graphgames.drawing.scene import Key, Meaning, Scene
from graphgames.errors import InputError
from graphgames.games.contest import Contest
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.topics.game_graphs import LEGEND, StatePicture, fits
from graphgames.topics.story import Board
from graphgames.wording import count, listed, name

MOST_MATCHES = 112


def contest_scene(contest: Contest, hint: bool) -> tuple[Scene, dict[Key, Move]]:
    """The picture, and the move that a click on each key makes. Labels show only at the end."""
    board = Board()
    scene = Scene("play", [], board.steps)
    is_nim = isinstance(contest.game, FibonacciNim)
    moves = _matches(contest, board, scene) if is_nim else _cards(contest, scene)
    scene.actions = list(moves)
    if fits(contest.graph):
        _state_graph(contest, board, scene)
    words = _Words(contest, is_nim)
    if contest.is_over:
        reason, verdict, lit = words.review()
    elif hint:
        reason, verdict, lit = words.hint()
        good = contest.solution.good_moves(contest.state)[:1]
        lit += [
            spot for key, move in moves.items() if move in good for spot in scene.hovers[key][:1]
        ]
    else:
        reason, verdict, lit = words.turn()
    board.add_step(reason, verdict, lit)
    return scene, moves


def _matches(contest: Contest, board: Board, scene: Scene) -> dict[Key, Move]:
    """Matches go from the right, so a click takes that match and those to its right."""
    total = contest.game.start[0]
    if total > MOST_MATCHES:
        raise InputError(
            f"The table has room for {MOST_MATCHES} matches, not {total}. Play with fewer."
        )
    scene.panels.append(problem_panels.matches(total))
    left = total
    for turn in contest.turns:
        assert isinstance(turn.move, int)
        for i in range(left - turn.move, left):
            board.set(("match", i), "gone")
            board.set(
                ("under", "you" if turn.is_yours else "rival", i), "you" if turn.is_yours else "opp"
            )
        left -= turn.move
    moves: dict[Key, Move] = {}
    for taken, later in enumerate(contest.graph[contest.state].values(), 1):
        key = ("match", left - taken)
        board.set(("under", "small", left - taken), str(taken))
        scene.hovers[key] = [("take", left - taken, left - 1), ("edge", contest.state, later)]
        moves[key] = taken
    return moves


def _cards(contest: Contest, scene: Scene) -> dict[Key, Move]:
    exits = contest.graph[contest.state]
    scene.panels.append(problem_panels.cards([name(move) for move in exits]))
    for i, later in enumerate(exits.values()):
        scene.hovers["card", i] = [("card", i), ("edge", contest.state, later)]
    return {("card", i): move for i, move in enumerate(exits)}


def _state_graph(contest: Contest, board: Board, scene: Scene) -> None:
    picture = StatePicture(board, contest.graph)
    for turn in contest.turns:
        board.set(("node", turn.before), "finished")
    board.set(("node", contest.state), "active")
    if contest.is_over:
        picture.reveal(contest.solution)
    for turn in contest.turns:
        board.set(("edge", turn.before, turn.after), "played")
    scene.panels.append(picture.diagram(900).panel("State graph"))
    scene.hovers.update(picture.hovers)
    now = (
        []
        if contest.is_over
        else [Meaning("node", "active", "now"), Meaning("node", "finished", "earlier")]
    )
    scene.legend = board.used([*now, Meaning("edge", "played", "move made"), *LEGEND])


Said = tuple[str, str, list[Key]]


class _Words:
    def __init__(self, contest: Contest, is_nim: bool) -> None:
        self.contest, self.is_nim, self.state = contest, is_nim, contest.state
        self.did, self.doing = ("took", "Taking") if is_nim else ("played", "Playing")

    def turn(self) -> Said:
        last = [
            f"{'You' if t.is_yours else 'Your opponent'} {self.did} {name(t.move)}."
            for t in self.contest.turns[-2:]
        ]
        lit: list[Key] = [("node", self.state), ("exits", self.state)]
        if not self.is_nim:
            return " ".join([*last, f"The state is {name(self.state)}."]), "Click a move.", lit
        most = len(self.contest.graph[self.state])
        limit = "1 match" if most == 1 else f"1 to {most} matches"
        how = "Click a numbered match to take that many."
        return " ".join([*last, f"At {name(self.state)} you may take {limit}."]), how, lit

    def hint(self) -> Said:
        solution, state = self.contest.solution, self.state
        if solution[state] == "lose":
            reason = f"Every move from {name(state)} gives your opponent a winning state:"
            return reason, "you cannot force a win from here.", [("node", state), ("exits", state)]
        move = solution.good_moves(state)[0]
        later = self.contest.graph[state][move]
        leaves = "losing" if solution[state] == "win" else "drawn"
        verdict = (
            f"{self.doing} {name(move)} leaves your opponent the {leaves} state {name(later)}."
        )
        return "Hint:", verdict, [("node", later), ("edge", state, later)]

    def review(self) -> Said:
        contest = self.contest
        moves = count(len(contest.turns), "move")
        if contest.outcome > 0:
            return f"The game is over after {moves}.", "You win!", []
        result = "You lose." if contest.outcome < 0 else "It is a draw."
        if contest.turns and not contest.turns[-1].is_yours:
            result = (
                f"Your opponent {self.did} "
                f"{'the last ' * self.is_nim}{name(contest.turns[-1].move)}. {result}"
            )
        turn = contest.mistake()
        if turn is None:
            why = "You never had a winning move" if contest.outcome < 0 else "You made no mistake"
            return (
                f"{result} {why}.",
                "Try it with the other player starting." * (contest.outcome < 0),
                [],
            )
        had = "win" if contest.solution[turn.before] == "win" else "draw"
        good = contest.solution.good_moves(turn.before)
        reason = (
            f"{result} At {name(turn.before)} you {self.did} {name(turn.move)}, "
            f"which threw the {had} away."
        )
        verdict = f"{self.doing} {listed(good, 3).replace(' and ', ' or ')} would have kept it."
        return (
            reason,
            verdict,
            [("node", turn.before), ("edge", turn.before, contest.graph[turn.before][good[0]])],
        )
