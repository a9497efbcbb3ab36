"""Text, files and Python values, turned into what the algorithms take."""
