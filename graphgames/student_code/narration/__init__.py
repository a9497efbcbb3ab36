"""Runs whose captions and questions come from the `# say:` and `# ask:` comments in their code."""
