"""Pictures of functions that we have never seen."""
