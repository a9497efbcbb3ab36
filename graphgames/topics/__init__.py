"""One file a topic: the captions and panels for each algorithm of the course."""

from collections.abc import Callable
from typing import Any

from graphgames import checked
from graphgames.topics.articulation import Articulation, Highest
from graphgames.topics.depth_first import DepthFirst
from graphgames.topics.story import Story

STORIES: dict[Callable[..., Any], Callable[..., Story]] = {
    checked.dfs: DepthFirst,
    checked.highest_labels: Highest,
    checked.articulation_points: Articulation,
}
