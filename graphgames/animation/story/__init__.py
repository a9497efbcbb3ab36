"""What a topic is made from: its record, its story, its questions, and views to tell it on."""
