"""`topic`: the record that a built-in algorithm has, made from a function and one example."""
