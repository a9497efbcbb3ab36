"""`explore`, which puts controls over a picture and draws it again when they change."""

import inspect
import sys
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import takewhile
from operator import eq
from typing import Any

import ipywidgets as widgets
import networkx as nx

from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.scene import Key
from graphgames.animation.player.movie import Movie, Picture
from graphgames.animation.player.show import show
from graphgames.animation.recording.source import check_arguments, names_in, with_helpers
from graphgames.animation.story.terms import speaking
from graphgames.animation.story.topic import topic_of
from graphgames.animation.widgets.choosing import split_fixed_and_controls
from graphgames.animation.widgets.controls import CodeWriter, Control, TreeEditor
from graphgames.animation.widgets.editors import MazeEditor
from graphgames.animation.widgets.graph_editor import GraphEditor
from graphgames.animation.widgets.live import Keeper, LiveWidget
from graphgames.games.referee import is_game
from graphgames.games.solving import Solution
from graphgames.inputs.mazes import Maze
from graphgames.student_code.animate import animate
from graphgames.support.errors import InputError
from graphgames.support.limits import stack_guarded
from graphgames.support.student_objects import is_student_file
from graphgames.support.text import brief

_MAKE_PICTURES = {"animate", "show", "compare", "course", "check", "display", "draw", "plot"}


def explore(function: Callable[..., Any], /, *args: Any, **controls: Any) -> "Explorer":
    """Show controls over a picture, which follows them.

    An algorithm is animated, whether it is the course's or your own on a graph, tree or maze. Any
    other function is called, and what it returns is shown.
    Graphs, trees, mazes, items and costs get editors, `start` offers the nodes, and the
    rest are written as for ipywidgets.interact: n=(4, 8) is a slider.
    """
    if not callable(function):
        raise InputError(
            f"explore takes a function first, but got {brief(function, 1)}. "
            "Write gg.explore(gg.dfs, graph), not gg.explore(gg.dfs(graph))."
        )
    return Explorer(function, args, controls, CodeWriter(sys._getframe(1).f_globals))


def _is_an_algorithm(function: Callable[..., Any]) -> bool:
    """Return whether it is a student's function that makes no picture itself."""
    if not (inspect.isfunction(function) and is_student_file(function.__code__.co_filename)):
        return False
    names = {name for helper in with_helpers(function) for name in names_in(helper.__code__)}
    return names.isdisjoint(_MAKE_PICTURES)


def _is_typed_over(change: Any) -> bool:
    """Return whether much of a box's text has gone at once, as when it is selected and replaced."""
    if not isinstance(change.owner, widgets.Text | widgets.Textarea):
        return False
    old, new = change.old, change.new
    same_start = sum(takewhile(bool, map(eq, old, new)))
    same_end = sum(takewhile(bool, map(eq, old[::-1], new[::-1])))
    return bool(len(old) - same_start - same_end > max(1, len(old) / 3))


class Explorer(LiveWidget):
    """The widget that `explore` returns.

    `inputs` and `result` are the arguments and the result behind the picture on the screen.
    """

    takes_late_clicks = follows_on = True

    def __init__(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        given: dict[str, Any],
        speller: CodeWriter,
    ) -> None:
        self._function, self._speller = function, speller
        self._signature = inspect.signature(function)
        own = self._signature.parameters
        self._terms = None if "terms" in own else given.pop("terms", None)
        self._is_own_algorithm = _is_an_algorithm(function)
        may_predict = self._is_own_algorithm or topic_of(function)
        for_animate = ["like", "predict"] if may_predict else ["like"]
        self._options = {n: given.pop(n) for n in for_animate if n in given and n not in own}
        self._fixed, self._controls = split_fixed_and_controls(function, args, given)
        self._by_place = list(self._signature.bind_partial(*args).arguments)
        self._is_busy = False
        has_a_picture = any(
            isinstance(c, GraphEditor | MazeEditor | TreeEditor) for c in self._controls.values()
        )
        self._is_watched = any(self._options.values()) or (has_a_picture and self._is_own_algorithm)
        super().__init__([control.widget for control in self._controls.values()])
        self._redraw()
        title = getattr(function, "__name__", "")
        self._keeper = Keeper(self._screen, title, self._snapshot(), self._restore)
        self._footer.children = [self._keeper.button, self._keeper.menu, self._code]
        for control in self._controls.values():
            control.source.observe(self._changed, "value")
            control.act, control.set_aside = self._edit, self._keeper.set_aside

    def _changed(self, change: Any) -> None:
        if not self._is_busy and _is_typed_over(change):
            self._keeper.set_aside()
        self._edit(lambda: None)

    def _edit(self, action: Callable[[], None]) -> None:
        """Do an action, and then draw the picture once, however many controls it moved."""

        def edit() -> None:
            action()
            try:
                with warnings.catch_warnings(record=True) as caught:  # or they would go to a log
                    warnings.simplefilter("always", UserWarning)
                    self._redraw()
            except Exception:
                self._screen.is_stale = True
                raise
            self._screen.is_stale = False
            if doubts := [str(w.message) for w in caught if issubclass(w.category, UserWarning)]:
                self._tell(doubts[0])

        if self._is_busy:
            return
        self._is_busy = True
        try:
            self._attempt(edit)
        finally:
            self._is_busy = False
            self._keeper.note(self._snapshot() if self._is_edited() else None)

    def _is_edited(self) -> bool:
        return any(control.is_edited for control in self._controls.values())

    def _snapshot(self) -> dict[str, Any]:
        return {label: control.snapshot() for label, control in self._controls.items()}

    def _restore(self, snapshot: dict[str, Any]) -> None:
        self._edit_each(lambda label, control: control.restore(snapshot[label]))

    def _recalled(self, record: str) -> None:
        if self._keeper.recall(record) and not self._screen.is_stale:
            self._tell(
                "Your earlier input is back. To undo that, use the button under the picture."
            )

    def _clicked(self, key: Key) -> None:
        self._edit_each(lambda _, control: control.clicked(key))

    def _stroked(self, keys: list[Key]) -> None:
        self._edit_each(lambda _, control: control.stroked(keys))

    def _dragged(self, start: complex, end: complex) -> None:
        self._edit_each(lambda _, control: control.dragged(start, end))

    def _typed(self, cell: tuple[int, int] | None, text: str) -> None:
        self._edit_each(lambda _, control: control.typed(cell, text))

    def _edit_each(self, action: Callable[[str, Control], None]) -> None:
        def each() -> None:
            for label, control in self._controls.items():
                action(label, control)

        self._edit(each)

    def _redraw(self) -> None:
        with speaking(self._terms):
            self._draw()

    def _draw(self) -> None:
        inputs = dict(self._fixed)
        for label, control in self._controls.items():
            inputs[label] = control.read(inputs)
        call = self._signature.bind_partial()
        call.arguments.update({k: v for k, v in inputs.items() if k in call.signature.parameters})
        args = call.args
        kwargs = call.kwargs | {k: v for k, v in inputs.items() if k not in call.arguments}
        check_arguments(self._function, args, kwargs)
        shown: Any
        movie: Movie | None
        watch = partial(animate, self._function, *args, **kwargs, **self._options)
        if topic_of(self._function):
            movie = watch()
            result, shown = movie.result, movie
        else:
            movie = watch() if self._is_watched else None
            with stack_guarded() if self._is_own_algorithm else nullcontext():
                result = movie.result if movie else self._function(*args, **kwargs)
            is_drawn = isinstance(result, nx.Graph | Tree | Maze | Solution) or is_game(result)
            shows_itself = not movie or hasattr(result, "_repr_html_")
            shown = result if shows_itself else movie
            if is_drawn:
                shown = show(result)
        if isinstance(shown, Picture):
            for control in self._controls.values():
                control.decorate(shown._scenes[0])
        self._show(shown)
        self.inputs, self.result = inputs, result
        for control in self._controls.values():
            control.settle(inputs)
        self._tell(" ".join(control.note() for control in self._controls.values()).strip())
        self._keep(self._as_code(inputs) if self._is_edited() else "")

    def _as_code(self, inputs: dict[str, Any]) -> str:
        """Return the call of `explore` that would start with these inputs."""
        spell, parameters = self._speller.value, self._signature.parameters
        arguments = [spell(self._function)]
        for label in dict.fromkeys([*self._by_place, *inputs]):
            control, value = self._controls.get(label), inputs[label]
            is_left_out = value is None and control is None and label not in self._by_place
            if is_left_out and topic_of(self._function):
                continue
            code = control.code(value, spell) if control else spell(value)
            if label not in self._by_place:
                arguments.append(f"{label}={code if control else f'ipywidgets.fixed({code})'}")
            elif parameters[label].kind is inspect.Parameter.VAR_POSITIONAL:
                arguments += map(spell, value)
            else:
                arguments.append(code)
        arguments += [f"{name}={spell(value)}" for name, value in self._options.items()]
        if self._terms:
            arguments.append(f"terms={self._terms!r}")
        return self._speller.call("gg.explore", arguments)
