"""An algorithm with a keyword fixed, as in like=partial(gg.knapsack, repeat=False)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from graphgames.inputs.kinds import Case
from graphgames.own_code.roles import known_topic
from graphgames.story.topic import Topic
from graphgames.support.errors import InputError
from graphgames.support.text import listed


def topic_to_check(like: object) -> Topic:
    if not isinstance(like, partial):
        return known_topic(like)
    topic, fixed = known_topic(like.func), like.keywords
    allowed = [name for name, kind in topic.inputs.items() if kind.is_keyword]
    if like.args or not fixed.keys() <= {*allowed}:
        raise InputError(
            f"like fixes an input of {topic.name}. It may fix only keywords: "
            f"{listed(allowed) or 'there are none'}. Pass inputs of your own in cases."
        )

    def cases() -> Iterator[Case]:
        return ({n: v for n, v in case.items() if n not in fixed} for case in topic.cases())

    def test(case: Case, expected: Any, got: Any) -> None:
        assert topic.judge.test
        topic.judge.test(case | fixed, expected, got)

    judge = replace(topic.judge, test=topic.judge.test and test, cases=cases, conventions=())
    defaults = {name: replace(topic.inputs[name], default=value) for name, value in fixed.items()}
    return replace(topic, inputs={**topic.inputs, **defaults}, judge=judge)
