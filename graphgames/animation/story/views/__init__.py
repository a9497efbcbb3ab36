"""Views: the things in a picture by their own names, so that a story writes no key.

A view notes each change in a step log, and draws its panel once the run is over.
"""
