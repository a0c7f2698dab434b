"""Safe writes, locks, places and checked JSON. Nothing here knows of dice."""
