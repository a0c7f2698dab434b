"""Makes names safe to print, wherever they come from."""

from collections.abc import Iterable

LONGEST_NAME = 40
# Format characters can reorder or hide text, but scripts and emoji need these two.
JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """Drops whatever a terminal would act on instead of showing."""
    if text.isprintable():
        return text
    from unicodedata import category

    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(c for c in text if c in JOINERS or category(c) not in unsafe)


def clean_name(text: str) -> str:
    """The name as it is shown and stored; empty if nothing visible is left."""
    name = printable(text).strip()[:LONGEST_NAME].rstrip()
    return name if name.strip(JOINERS + " ") else ""


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """A second Ann is `Ann (2)`."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        suffix = f" ({number})"
        candidate = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return candidate
