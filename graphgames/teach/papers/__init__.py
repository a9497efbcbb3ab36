"""Printable problems for each topic, and their worked keys."""
