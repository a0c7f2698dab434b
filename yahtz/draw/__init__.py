"""Turns boards, dice, pictures and lists into lines of text."""
