"""The problem of a topic that sets none of its own."""

from graphgames.animation.story.stills import input_scene
from graphgames.animation.story.topic import known_topic
from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import brief, sentence
from graphgames.topics.graph_problems import neighbours_rule
from graphgames.topics.problems import Algorithm, Answers, Problem, Run


def default_problem(algorithm: Algorithm, rng: StableRandom) -> Problem:
    return default_pose(Run(algorithm, **known_topic(algorithm).random_case(rng)))


def default_pose(run: Run) -> Problem:
    """Set the story's task. The key gives its last verdict, and a quiz asks for the result."""
    topic = run.topic
    (first, value), *others = run.given.items()
    given, facts = input_scene(value), ""
    rule = neighbours_rule(run.case[first]) if isinstance(topic.inputs[first], Graphs) else ""
    if not_drawn := others if given else run.given.items():
        facts = f"Take {', '.join(f'{name} = {brief(v)}' for name, v in not_drawn)}."
    task = f"{topic.story.task or topic.plain.__doc__ or ''} {facts}".strip()
    title = sentence(topic.name.removeprefix("is_").replace("_", " "))
    answer = sentence(run.scene.steps[-1].verdict or run.scene.steps[-1].caption)
    typed: Answers = {"The result": brief(run.result)}
    return Problem(title, task, rule, given, run, {"Answer": answer}, facts=facts, typed=typed)
