"""Starting a game, the one loop, a person's questions and the narrator."""
