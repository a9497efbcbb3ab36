"""The rules of each game, and what is known about a solved one."""
