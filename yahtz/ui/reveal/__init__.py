"""The picture game's menu and screens."""
