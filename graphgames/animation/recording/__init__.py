"""Runs a plain function and reports each call, line and return to a watcher."""
