"""A game's record: the save, the replay and the review in one."""
