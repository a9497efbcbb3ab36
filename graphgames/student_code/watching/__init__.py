"""Pictures of a student's code, worked out from what it does as it runs.

`story.py` hears of each line from the recorder, and passes it to `finder.py`. The finder makes a
picture for each value that could be a graph, a grid or a tree, and they all follow the run.
At the end, the one with the strongest claim is shown. The tree of calls is the fallback.
"""
