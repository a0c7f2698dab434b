"""The picture game's menu, screens and pictures."""
