"""What the release, commit b2f588e, gave its users. Add to these files, but change nothing."""
