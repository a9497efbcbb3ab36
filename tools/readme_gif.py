"""Make the README's picture."""

from pathlib import Path

import graphgames as gg

network = gg.graph("A-B A-C A-D B-C B-E B-F C-F E-F D-G D-H G-H")
gg.animate(gg.articulation_points, network)[22:].save(Path(__file__).parents[1] / "docs/player.gif")
