"""What the stories of backtracking searches have in common."""

from graphgames.animation.drawing.scene import Meaning
from graphgames.animation.story.story import Story
from graphgames.animation.story.views.search_tree import SearchTreeView
from graphgames.support.text import count

EARLIER_BEST = Meaning("star", "solution", "an earlier best")


class TreeSearch(Story):
    """The base of the stories that grow a search tree, such as those of backtracking."""

    smaller = ""  # what to shrink if the tree is too big

    def __init__(self) -> None:
        super().__init__()
        self.tree = SearchTreeView(self.log)

    def advice(self) -> str:
        return (
            f"The tree has {count(len(self.tree), 'node')} and is still growing: "
            f"try {self.smaller}, or call the function directly."
        )

    def legend(self) -> list[Meaning]:
        return [
            Meaning("bud", "path", "current path"),
            Meaning("bud", "live", "live"),
            Meaning("bud", "done", "searched"),
            Meaning("bud", "fruitful", "holds a solution"),
            Meaning("bud", "dead", "dead end"),
            Meaning("bud", "pruned", "pruned"),
            Meaning("bud", "chosen", "way to the best"),
            Meaning("fold", "folded", "folded"),
            Meaning("star", "best", "best so far"),
        ]
