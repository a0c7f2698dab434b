"""Marks the messages of play. Fill them in with `format`, after translating."""


def _(message: str) -> str:
    return message


def N_(message: str) -> str:
    """Marks a message that `_` translates later, when the language is known."""
    return message
