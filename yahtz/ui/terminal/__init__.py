"""Keys and lines in, text out. Nothing here knows of dice."""
