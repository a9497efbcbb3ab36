"""What a topic is made from: its declaration, its story, and the views that a story changes.

A view lets a story speak of things by their own names, such as `graph.node(v)`. It notes each
change in a step log, and draws its panel once the run is over.
"""
