"""Boards, dice, pictures and lists: data in, lines out."""
