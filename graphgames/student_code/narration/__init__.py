"""Runs that are told by the `# say:` and `# ask:` comments in their code."""
