"""A game in progress, as a picture: what to click, the way so far, hints, and the review."""

from math import inf

from graphgames.algorithms.game_graphs import Move
from graphgames.drawing import game_panels
from graphgames.drawing.scene import Key, Meaning, Scene
from graphgames.games.analyst import Value
from graphgames.games.match import Match, Mistake
from graphgames.support.text import count, sentence, signed
from graphgames.topics.board import Board
from graphgames.topics.game_graphs import LEGEND, StatePicture, fits
from graphgames.topics.game_stills import tree_panel
from graphgames.topics.game_table import Table, table_for
from graphgames.topics.game_view import GridView, TreeView, view_of

THINKING_SECONDS = 1
MOST_STATES_SHOWN = 45
_NOUNS = {"win": "win", "draw": "draw", "lose": "loss"}

Said = tuple[str, str, list[Key]]


class MatchPicture:
    """`moves` gives the move that a click on each key makes. Labels show only when asked for."""

    def __init__(self, match: Match, hint: bool = False, values: bool = False) -> None:
        self.match, self.analyst, self.state = match, match.analyst, match.state
        self.board, self.view = Board(), view_of(match.analyst.game)
        self.scene = Scene("play", [], self.board.steps)
        self.table = table_for(self.view, self.board)
        self.exits = {} if match.awaits_reply else match.exits
        self.is_over = not match.exits
        self.mistake = match.mistake() if self.is_over else None
        self.table.lay(match.turns, self.state, list(self.exits))
        self.moves = {key: move for move, key in self.table.targets.items()}
        graph = self.analyst.graph
        has_graph = 0 < len(graph) <= MOST_STATES_SHOWN and fits(graph)
        has_graph = has_graph and not isinstance(self.view, GridView)
        has_text = type(self.table) is Table and not self.view.state_name(self.state)
        self.scene.panels.append(self.table.panel(values, is_alone=not (has_graph or has_text)))
        if has_text:
            self.scene.panels.append(game_panels.written(self.view.rows(self.state)))
        elif has_graph and isinstance(self.view, TreeView):
            self._game_tree()
        elif has_graph:
            self._state_graph(values or self.is_over)
        self._offer_moves()
        said = self._review() if self.is_over else self._hint() if hint else self._turn()
        self.board.add_step(*said)
        if values and self.exits:
            self._show_values()

    def _offer_moves(self) -> None:
        self.scene.actions = list(self.moves)
        for key, move in self.moves.items():
            self.scene.hovers[key] = self._spot(move)
            hotkey = str(move) if all(m in range(10) for m in self.exits) else ""
            self.scene.keys[key] = self.view.move_name(move), hotkey

    def _spot(self, move: Move) -> list[Key]:
        later = self.exits[move]
        return [*self.table.spot(self.state, move), ("edge", self.state, later), ("bud", later)]

    def _show_values(self) -> None:
        values, step = self.analyst.survey(self.state, THINKING_SECONDS).values, self.board.steps[0]
        for move, value in values.items():
            key, word = self.table.targets[move], value.outlook
            if self.analyst.has_points or not value.exact:
                word = signed(value.score, "+")
            step.changes["worth", key], step.changes["outlook", key] = word, value.outlook
            step.changes["detail", key] = (
                f"in {value.moves}" if value.moves else "guess" * (not value.exact)
            )
        if any(value.moves for value in values.values()):
            self._footnote("counts:", "“win in 3” means three more moves, yours and theirs")
        if not all(value.exact for value in values.values()):
            self._footnote("guess:", "only an estimate, since the search ran out of time")

    def _footnote(self, label: str, text: str) -> None:
        self.scene.readouts["note", label] = label
        self.board.steps[0].changes["note", label] = text

    def _game_tree(self) -> None:
        nodes = self.view.unfold(self.analyst.rules, inf, MOST_STATES_SHOWN) or []
        self.scene.panels.append(tree_panel(self.view, nodes, self.board))
        for state in [self.state, *(turn.before for turn in self.match.turns)]:
            self.board.set(("bud", state), "path")

    def _state_graph(self, is_labelled: bool) -> None:
        board, picture = self.board, StatePicture(self.board, self.analyst.graph)
        for turn in self.match.turns:
            board.set(("node", turn.before), "finished")
        board.set(("node", self.state), "active")
        if is_labelled:
            picture.reveal(self.analyst.labels())
        for turn in self.match.turns:
            board.set(("edge", turn.before, turn.after), "played")
        self.scene.panels.append(picture.diagram(900).panel("State graph"))
        self.scene.hovers.update(picture.hovers)
        now = [Meaning("node", "active", "now"), Meaning("node", "finished", "earlier")]
        legend = [*now * (not is_labelled), Meaning("edge", "played", "move made"), *LEGEND]
        self.scene.legend = board.used(legend)

    def _who(self, number: int) -> str:
        if self.match.opponent:
            return "you" if self.match.is_yours(number) else "your opponent"
        return self._side(number)

    def _side(self, number: int) -> str:
        return self.view.player(self.view.sides(self.analyst.rules.start)[number % 2])

    def _turn(self) -> Said:
        match, turns = self.match, self.match.turns
        recent = range(len(turns))[-2:] if match.opponent else range(len(turns))[-1:]
        words = [f"{sentence(self._who(n))} {self.view.did(turns[n].move)}." for n in recent]
        lit = [*(self.table.trace(turns[-1]) if turns else []), ("node", self.state)]
        if match.awaits_reply:
            return " ".join(words[-1:]), "Your opponent is thinking…", lit
        if turns and (grounds := turns[-1].grounds):
            words.append(grounds.doubt)
        side = self._side(len(turns))
        words.append(f"You are {side}." if match.opponent else f"{sentence(side)} is to move.")
        if name := self.view.state_name(self.state):
            words.append(f"The state is {name}.")
        self.scene.invitation = self.table.how
        return " ".join(filter(None, words)), "", [*lit, ("exits", self.state)]

    def _hint(self) -> Said:
        advice, values = self.analyst.survey(self.state, THINKING_SECONDS)
        move, value = advice.move, values[advice.move]
        name, lit = self.view.move_name(move), self._spot(move)
        if not value.exact or not (advice.exact or advice._rounds[-1].is_forced):
            verdict = f"{name} looks best, rated {signed(value.score, '+')}."
            return "Hint, which is only an estimate:", verdict, lit
        if value.score < 0 and not self.analyst.has_points:
            verdict = f"{sentence(name)} {'holds out longest' if advice.exact else 'looks best'}."
            return "Every move from here loses against perfect play.", verdict, lit
        is_last = self.analyst.rules.score(self.exits[move]) is not None
        if is_last and value.score > 0 and not self.analyst.has_points:
            return "Hint:", f"{name} wins at once.", lit
        return "Hint:", f"{name} keeps {self._told(value)}.", lit

    def _told(self, value: Value) -> str:
        if not value.exact:
            return f"rated {signed(value.score, '+')}"
        if self.analyst.has_points:
            return f"a score of {signed(value.score)}"
        return f"the {_NOUNS[value.outlook]}"

    def _review(self) -> Said:
        turns, score = self.match.turns, self.analyst.rules.score(self.state)
        winner = self._who(len(turns) + (score < 0))
        results = {"you": "You win!", "your opponent": "You lose."}
        result = results.get(winner, f"{sentence(winner)} wins!") if score else "It is a draw."
        if score and self.analyst.has_points:
            result = f"{result[:-1]} by {signed(abs(score))}."
        last = (
            f"{sentence(self._who(len(turns) - 1))} {self.view.did(turns[-1].move)}. "
            if turns
            else ""
        )
        lit = self.table.ending(self.state)
        if self.mistake:
            reason, verdict = self._mistake(self.mistake)
            turn = turns[self.mistake.number]
            better = self.analyst.exits(turn.before)[self.mistake.better]
            reason += " The orange outline marks it." * bool(self.table.trace(turn))
            lit += [*self.table.trace(turn), ("node", turn.before), ("edge", turn.before, better)]
            return f"{last}{result} {reason}", verdict, lit
        if not turns:
            why = "If play should go on, make score give None, not a number, until the end."
            return f"The game is over before it starts: its score is {signed(score)}.", why, lit
        if not self.match.is_review_exact(len(turns)):
            why = "The review's short search found no sure mistake, but it may have missed one."
        elif winner == "your opponent" and score:
            why = "You never had a winning move: try it with the other player starting."
        else:
            why = "You made no mistake." if self.match.opponent else "Nobody made a mistake."
        return f"{last}The game is over after {count(len(turns), 'move')}. {why}", result, lit

    def _mistake(self, mistake: Mistake) -> tuple[str, str]:
        turn, had = self.match.turns[mistake.number], mistake.had
        name, better = self.view.state_name(turn.before), self.view.move_name(mistake.better)
        where = f"move {mistake.number + 1}" + f", from {name}" * bool(name)
        did = f"{self._who(mistake.number)} {self.view.did(turn.move)}"
        is_sure = had.exact and self.match.is_review_exact(mistake.number)
        first = "The first mistake" if is_sure else "The first mistake that a short search finds"
        if not had.exact:
            reason = f"{first} was at {where}: {did}, which loses by force."
            return reason, f"{sentence(better)} looked better, but that is only an estimate."
        reason = f"{first} was at {where}: {did}, which threw {self._told(had)} away."
        return reason, f"{sentence(better)} would have kept it."
