"""The way from a running function to a picture: recording, story, drawing, player and widgets."""
