"""Movies and widgets: scenes on their way to a browser or a file."""
