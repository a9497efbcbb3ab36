"""The forms in which a reader's function may take its input. Each is a small recogniser."""
