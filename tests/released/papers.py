"""A worksheet's problems as plain data, for comparing with those of the release."""

import graphgames as gg


def problems(algorithm, seed, versions=3):
    """For each version: the words, the given picture as a screen reader has it, and the answers."""
    sheet = gg.worksheet([getattr(gg, algorithm)], seed=seed, versions=versions)
    return [
        {
            "words": [problem.title, problem.task, problem.rule],
            "given": [panel.about for panel in problem.given.panels] if problem.given else [],
            "asks": dict(problem.asks),
            "table": [list(problem.columns), *([k, *row] for k, row in problem.rows.items())],
        }
        for (problem,) in sheet._papers.values()
    ]
