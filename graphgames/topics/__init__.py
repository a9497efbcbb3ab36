"""One module or package for each topic: its declaration, story, judge and exam problem."""
