"""Whatever needs Python while it is on the screen: explore, its editors, and play."""
