"""The problem of a topic that sets none of its own."""

from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import Dice
from graphgames.own_code.roles import known_topic
from graphgames.story.stills import input_scene
from graphgames.support.text import brief, sentence
from graphgames.worksheets.graph_problems import neighbours_rule
from graphgames.worksheets.problem import Algorithm, Problem, Run


def default_problem(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """On random inputs. The run has to see all of a graph."""
    topic = known_topic(algorithm)
    run = Run(algorithm, **topic.random_case(dice))
    first, value = next(iter(run.given.items()))
    if isinstance(topic.inputs[first], Graphs):
        reached = {key[1] for key in run.scene.final_state() if key[0] == "node"}
        if reached and not reached >= set(value):
            return None
    return default_pose(run)


def default_pose(run: Run) -> Problem:
    """Its story's task. The last verdict is the answer."""
    topic = run.topic
    (first, value), *others = run.given.items()
    given, facts = input_scene(value), ""
    rule = neighbours_rule(run.case[first]) if isinstance(topic.inputs[first], Graphs) else ""
    if not_drawn := others if given else run.given.items():
        facts = f"Take {', '.join(f'{name} = {brief(v)}' for name, v in not_drawn)}."
    task = f"{topic.story.task or topic.plain.__doc__ or ''} {facts}".strip()
    title = sentence(topic.name.removeprefix("is_").replace("_", " "))
    answer = sentence(run.scene.steps[-1].verdict or run.scene.steps[-1].caption)
    is_plain = isinstance(run.result, bool | int)
    typed = ("no", "yes")[run.result] if isinstance(run.result, bool) else brief(run.result)
    return Problem(
        title,
        task,
        rule,
        given,
        run.scene,
        {"Answer": answer},
        facts=facts,
        typed={"Answer": typed} if is_plain else None,
    )
