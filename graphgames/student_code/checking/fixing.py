"""Finding the topic that `like` names, and the ways in which its problem may be posed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.default_judge import with_default_judge
from graphgames.support.errors import InputError
from graphgames.support.text import listed


def topic_to_check(like: object) -> Topic:
    """Return the topic with a complete judge. `like` may fix keywords, with functools.partial."""
    if not isinstance(like, partial):
        return with_default_judge(known_topic(like))
    topic = known_topic(like.func)
    allowed = [name for name, kind in topic.inputs.items() if kind.is_keyword]
    if like.args or not like.keywords.keys() <= {*allowed}:
        raise InputError(
            f"like fixes an input of {topic.name}. It may fix only keywords: "
            f"{listed(allowed) or 'there are none'}. Pass inputs of your own in cases."
        )
    return _with_fixed(with_default_judge(topic), like.keywords)


def _with_fixed(topic: Topic, fixed: Case) -> Topic:
    def cases() -> Iterator[Case]:
        return ({n: v for n, v in case.items() if n not in fixed} for case in topic.cases())

    judge = replace(topic.judge, cases=cases, fixed=fixed, conventions=())
    defaults = {name: replace(topic.inputs[name], default=value) for name, value in fixed.items()}
    return replace(topic, inputs={**topic.inputs, **defaults}, judge=judge)


@lru_cache(maxsize=64)
def posings(topic: Topic) -> list[Topic]:
    """List the topic, and then the same problem on other inputs, such as a grid for a graph."""
    others = topic.judge.alternatives
    return [
        topic,
        *(
            replace(topic, judge=j, inputs=j.inputs, student=topic.student._replace(parameters={}))
            for j in others
        ),
    ]


@lru_cache(maxsize=8)
def cases_of(topic: Topic) -> list[Case]:
    """List a topic's usual cases, from the smallest up. Nothing may change them."""
    return list(topic.cases())


@lru_cache(maxsize=8)
def roles_of_cases(topic: Topic) -> tuple[set[str], set[str]]:
    """Name the inputs that a function must take, and all those that the cases have.

    It need not take a start unless there is a goal too, since the first node will do.
    """
    keys = [set(case) for case in cases_of(topic)[:60]]
    needed = set.intersection(*keys)
    return needed if "goal" in needed else needed - {"start"}, set.union(*keys)
