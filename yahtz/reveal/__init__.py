"""The picture game of 1994: its menu, screens, saves, libraries and photos."""
