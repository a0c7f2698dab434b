"""Reads a typed line in three steps, and makes the moves that it means."""
