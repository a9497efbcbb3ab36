"""Print the table of docs/reference/performance.md, or the parts of it that are named."""

import importlib
import sys

PARTS = (
    "algorithms",
    "cheapest",
    "backtracking",
    "problems",
    "engine",
    "reading",
    "recording",
    "checking",
    "marking",
    "browser",
    "course",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
print("| What | Ours | Beside | Its figure | Ratio | Target |\n|:--|--:|:--|--:|--:|:--|")
for part in sys.argv[1:] or PARTS:
    for row in importlib.import_module(f"benchmarks.{part}").rows():
        print(row, flush=True)
