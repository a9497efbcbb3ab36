"""The problem of a topic that sets none of its own."""

from collections.abc import Callable
from typing import Any

from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import Dice
from graphgames.own_code.roles import known_topic
from graphgames.player.animate import told
from graphgames.story.stills import input_scene
from graphgames.support.text import brief, sentence
from graphgames.worksheets.graph_problems import NEIGHBOURS
from graphgames.worksheets.problem import Problem


def default_problem(algorithm: Callable[..., Any], dice: Dice) -> Problem | None:
    """Its story's task, on random inputs. The run has to see all of a graph."""
    topic = known_topic(algorithm)
    case = topic.random_case(dice)
    (first, value), *others = case.items()
    given, run, rule = input_scene(value), told(algorithm, **case).scene, ""
    if isinstance(topic.inputs[first], Graphs):
        reached = {key[1] for key in run.final_state() if key[0] == "node"}
        if reached and not reached >= set(value):
            return None
        rule = NEIGHBOURS
    task = topic.story.task or topic.plain.__doc__ or ""
    if not_drawn := others if given else case.items():
        task += f" Take {', '.join(f'{name} = {brief(v)}' for name, v in not_drawn)}."
    title = sentence(topic.name.removeprefix("is_").replace("_", " "))
    answer = run.steps[-1].verdict or run.steps[-1].caption
    return Problem(title, task, rule, given, run, {"Answer": sentence(answer)})
