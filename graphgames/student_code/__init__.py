"""Watching, narrating and checking code that we did not write."""
