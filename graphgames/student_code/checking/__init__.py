"""Checking a reader's function against an algorithm of the course."""
