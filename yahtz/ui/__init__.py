"""Keys and lines in; prompts, boards and menus out."""
