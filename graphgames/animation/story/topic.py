"""A topic: all that is known about one algorithm, in one record."""

import inspect
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import cycle
from types import ModuleType
from typing import Any, NamedTuple

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.judge import Judge
from graphgames.animation.story.moments import check_moments
from graphgames.animation.story.story import Story
from graphgames.animation.story.views.graph import GraphView, Marked
from graphgames.inputs.kinds import Argument, Case, Kind, NodeOf
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.progress import Describe, reported
from graphgames.support.recursion import room_for
from graphgames.support.text import brief, listed

Function = Callable[..., Any]
DECLARED: list["Topic"] = []


class Variant(NamedTuple):
    """Other code for the same algorithm, which is run and told for the inputs that it `suits`."""

    suits: Callable[[Case], bool]
    plain: Function
    story: type[Story]
    run: Function


@dataclass(frozen=True, eq=False)
class Topic:
    plain: Function  # what students read, and what is recorded
    inputs: Mapping[str, Kind]  # the public function's parameters, in order
    story: type[Story]  # it takes the same parameters, coerced, but may leave out keywords
    judge: Judge = field(default_factory=Judge)
    # Given the public function and dice, a Problem, or None if that throw is not worth asking.
    problem: Callable[[Function, StableRandom], Any] | None = None
    pose: Callable[[Any], Any] | None = None  # given a Run on any input, a Problem
    throws: int = 20_000  # the most that are made in search of problems
    tell: Callable[[Case, int, bool], Story] | None = None  # in place of `story`
    about: str = ""  # the public function's docstring, if the plain one's will not do
    # Code for all the arguments of `plain`, for the call that ends `show`. Imports may come first.
    example: str = ""
    run: Function | None = None  # calls `plain`, if that does not take the inputs as they are
    progress: Describe | None = lambda _: "still going"  # None if `run` sees to that
    helpers: Sequence[ModuleType] = ()  # other modules whose functions are recorded too
    variants: Sequence[Variant] = ()
    # For a reader's own version, which `like=` names:
    other_parameters: Mapping[str, Kind] = field(default_factory=dict)  # that it may have
    own_story: Callable[..., Any] | None = None  # a Picture, which takes inputs by name
    hint: str = ""  # a word in a function's names that suggests this picture, with no `like=`
    mark: Callable[[GraphView, Any], Marked | None] | None = None  # its result, on the graph
    still: Callable[[object], Scene | None] | None = None  # for `show`, if that is a result

    @property
    def name(self) -> str:
        return self.plain.__name__

    @cached_property
    def signature(self) -> inspect.Signature:
        ways = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
        return inspect.Signature(
            [
                inspect.Parameter(name, ways[kind.is_keyword], default=kind.default)
                for name, kind in self.inputs.items()
            ]
        )

    @cached_property
    def function(self) -> Function:
        """The public one. It does not wrap `plain`, which would make `animate` look through it."""

        def public(*args: Any, **kwargs: Any) -> Any:
            return self.call(self.coerce(*args, **kwargs))

        public.__name__ = public.__qualname__ = self.name
        public.__doc__ = self.about or self.plain.__doc__
        vars(public).update(__signature__=self.signature, _topic=self)
        return public

    def coerce(self, /, *args: Any, **kwargs: Any) -> Case:
        """The arguments of a call, checked, and in the form that the plain function takes."""
        case = _defaults(self, len(args), *kwargs) | kwargs
        case.update(zip(self.inputs, args, strict=False))
        for name, kind in self._in_turn:
            case[name] = kind.coerce(case[name], Argument(name, self.name, case))
        return case

    @cached_property
    def _in_turn(self) -> list[tuple[str, Kind]]:
        """An instructor's function may take a node before its graph."""
        nodes_last = sorted(self.inputs.items(), key=lambda item: isinstance(item[1], NodeOf))
        return nodes_last if self.tell else list(self.inputs.items())

    def call(self, case: Case) -> Any:
        """On coerced arguments, with room to recurse, and a word of progress if it takes long."""
        depth = sum(kind.depth(case[name]) for name, kind in self.inputs.items())
        _, plain, _, run = self.variant_for(case)
        watch = reported(plain, self.progress) if self.progress else nullcontext()
        with room_for(depth), watch:
            return run(**self.taken_by(run, case))

    def variant_for(self, case: Case) -> Variant:
        usual = Variant(bool, self.plain, self.story, self.run or self.plain)
        return next((variant for variant in self.variants if variant.suits(case)), usual)

    def taken_by(self, taker: Function, case: Mapping[str, Any]) -> Case:
        """Less any keyword that only chooses a variant."""
        names = _parameters(taker) if self.variants else case
        return {n: v for n, v in case.items() if n in names or not self.inputs[n].is_keyword}

    def cases(self) -> Iterator[Case]:
        """Those of the first input. Any other that is required takes its own values in turn."""
        if self.judge.cases:
            yield from self.judge.cases()
            return
        listings = {name: kind.small_cases(name, self.inputs) for name, kind in self.inputs.items()}
        first, *others = listings
        required = {n: cycle(listings[n]) for n in others if self.inputs[n].default is REQUIRED}
        for case in listings[first]:
            for name, values in required.items():
                if name not in case:
                    case |= next(values)
            yield case

    def random_case(self, rng: StableRandom) -> Case:
        """Of the inputs that are required."""
        case: Case = {}
        for name, kind in self.inputs.items():
            if kind.default is REQUIRED:
                case[name] = kind.random(rng, case)
        return case


@lru_cache(maxsize=256)  # binding takes longer than a short search does
def _defaults(topic: Topic, placed: int, *keywords: str) -> Case:
    """If a call with this many arguments by place, and these keywords, fits the topic."""
    try:
        topic.signature.bind(*range(placed), **dict.fromkeys(keywords))
    except TypeError as error:
        named = [f"{name}=" for name, kind in topic.inputs.items() if kind.is_keyword]
        hint = f". Give {listed(named)} by name." if named and "too many" in str(error) else ""
        raise TypeError(f"{topic.name}(): {error}{hint}") from None
    return {name: kind.default for name, kind in topic.inputs.items()}


@cache
def _parameters(taker: Function) -> Collection[str]:
    return inspect.signature(taker).parameters


def declare(plain: Function, **parts: Any) -> Function:
    """Make a topic of these parts, which are the fields of Topic, and give its public function."""
    topic = Topic(plain, **parts)
    others = (taker for variant in topic.variants for taker in (variant.run, variant.story))
    for taker in (topic.run or plain, topic.story, *others):
        try:
            inspect.signature(taker).bind(**topic.taken_by(taker, topic.inputs))
        except TypeError as error:
            raise InputError(
                f"The inputs of {topic.name} are {listed(topic.inputs)}, which do not fit "
                f"{getattr(taker, '__name__', 'its run')}: {error}. Give both the same names."
            ) from None
    check_moments(topic.story, plain, topic.helpers)
    for variant in topic.variants:
        check_moments(variant.story, variant.plain, topic.helpers)
    topic.function.__module__ = sys._getframe(1).f_globals["__name__"]  # for pickle and doctest
    DECLARED.append(topic)
    return topic.function


def known_topic(like: object) -> Topic:
    if topic := topic_of(like):
        return topic
    raise InputError(
        f"like is {repr(like) if isinstance(like, str) else brief(like, 1)}, "
        "which is not an algorithm of the course. "
        "Name one, with no quotes and no brackets, as in like=gg.dfs."
    )


def topic_of(function: object) -> Topic | None:
    """A decorator may have copied the attribute to a function that is the reader's own."""
    topic = getattr(function, "_topic", None)
    return topic if isinstance(topic, Topic) and topic.function is function else None
