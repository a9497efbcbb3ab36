"""Finding the topic that `like` names, and the ways in which its problem may be posed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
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


@dataclass(frozen=True, eq=False)
class _FixedTopic(Topic):
    """A topic with some keywords fixed, as in like=partial(gg.knapsack, repeat=False)."""

    fixed: Case = field(default_factory=dict)

    def cases(self) -> Iterator[Case]:
        return (without_fixed(self, case) for case in super().cases())


def _with_fixed(topic: Topic, fixed: Case) -> Topic:
    defaults = {name: replace(topic.inputs[name], default=value) for name, value in fixed.items()}
    parts = {each.name: getattr(topic, each.name) for each in fields(Topic)}
    parts |= {"inputs": {**topic.inputs, **defaults}, "judge": replace(topic.judge, conventions=())}
    return _FixedTopic(**parts, fixed=fixed)


def fixed_keywords(topic: Topic) -> Case:
    """Return the keywords that `like` has fixed. An alternative has other inputs, and so none."""
    return topic.fixed if isinstance(topic, _FixedTopic) and not topic.judge.cases.inputs else {}


def without_fixed(topic: Topic, case: Case) -> Case:
    fixed = fixed_keywords(topic)
    return {name: value for name, value in case.items() if name not in fixed} if fixed else case


@lru_cache(maxsize=64)
def with_alternatives(topic: Topic) -> list[Topic]:
    """List the topic, and then the same problem on other inputs, such as a grid for a graph."""
    student = topic.student._replace(parameters={})
    alternatives = (
        replace(topic, judge=judge, inputs=judge.cases.inputs, student=student)
        for judge in topic.judge.alternatives
    )
    return [topic, *alternatives]


@lru_cache(maxsize=8)
def cases_of(topic: Topic) -> list[Case]:
    """List a topic's usual cases, from the smallest up. They are cached, so do not change them."""
    return list(topic.cases())


@lru_cache(maxsize=8)
def roles_of_cases(topic: Topic) -> tuple[set[str], set[str]]:
    """Return the inputs that a function must take, and all those that the cases have.

    It need not take a start unless there is a goal too, since the first node will do.
    """
    keys = [set(case) for case in cases_of(topic)[:60]]
    needed = set.intersection(*keys)
    return needed if "goal" in needed else needed - {"start"}, set.union(*keys)
