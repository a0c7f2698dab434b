"""The coach: the one grader of moves, hints, reasons, habits and stats."""
