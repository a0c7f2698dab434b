"""Best play: the value tables, and the advice, opponents and reviews that stand on them."""
