"""Choosing a topic's random problems, so that every version takes about as much work."""

from collections.abc import Iterator
from itertools import chain, islice
from statistics import median_low

from graphgames.animation.story.topic import known_topic
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.output import held_output
from graphgames.topics import default_exam
from graphgames.topics.problems import Algorithm, Problem

SAMPLE, SPREAD = 7, 0.15  # versions stay this near the median work of a sample
# A topic's own `choose` turns most inputs down, and quickly. The default takes nearly all.
MOST_ATTEMPTS, MOST_DEFAULT_ATTEMPTS = 20_000, 150
MOST_MISSES = 100  # in a row, after which the nearest of the others have to do


def random_problems(algorithm: Algorithm, seed: int) -> Iterator[Problem]:
    """Yield problems of about equal work, each with answers of its own."""
    topic = known_topic(algorithm)
    choose, rng = topic.exam.choose or default_exam.choose, StableRandom(f"{topic.name} {seed}")
    attempts = MOST_ATTEMPTS if topic.exam.choose else MOST_DEFAULT_ATTEMPTS
    tries = (choose(algorithm, rng) for _ in range(attempts))
    worthy = ((problem, _work(problem)) for problem in tries if problem)
    if not (sample := list(islice(worthy, SAMPLE))):
        raise InputError(
            f"No random input suits {topic.name}. Set inputs of your own, as in "
            f"gg.worksheet([gg.problem({topic.name}, ...)])."
        )
    usual = median_low(work for _, work in sample)

    seen: set[str] = set()
    too_far, misses = [], 0

    def is_new(problem: Problem) -> bool:
        answers = repr(problem.answers)
        was_seen = answers in seen
        seen.add(answers)
        return not was_seen

    for problem, work in chain(sample, worthy):
        if abs(work - usual) > SPREAD * usual:
            too_far.append((abs(work - usual), problem))
        elif is_new(problem):
            misses = 0
            yield problem
        if (misses := misses + 1) > MOST_MISSES:
            break
    too_far.sort(key=lambda pair: pair[0])
    yield from filter(is_new, (problem for _, problem in too_far))
    raise InputError(
        f"Only {len(seen)} different problems were found for {topic.name}. "
        "Ask for fewer versions, or try another seed."
    )


def _work(problem: Problem) -> int:
    with held_output():
        return problem.run.work()
