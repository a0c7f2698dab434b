"""The top ten, and who may enter it."""
