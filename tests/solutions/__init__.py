"""Solutions such as students write, for testing `check`."""
