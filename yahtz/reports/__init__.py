"""The commands that tell something and ask nothing."""
