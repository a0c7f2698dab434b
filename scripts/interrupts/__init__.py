"""Sends a signal at the nth call of each kind of change, and checks what is left afterwards."""
