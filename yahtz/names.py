"""Makes names and other typed text safe and plain, wherever they come from."""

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


def compose_accents(name: str) -> str:
    """An accent may be typed as part of its letter or after it."""
    if name.isascii():
        return name
    from unicodedata import normalize

    return normalize("NFC", name)


def name_key(name: str) -> str:
    """The same for all ways of typing one person's name."""
    return compose_accents(name.casefold())


def from_full_width(text: str) -> str:
    """East Asian keyboards type full-width forms of the ASCII characters."""
    if text.isascii():
        return text
    return "".join(chr(ord(c) - 0xFEE0) if "\uff01" <= c <= "\uff5e" else c for c in text)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """A second Ann is `Ann (2)`."""
    folded = set(map(name_key, taken))
    candidate, number = name, 1
    while name_key(candidate) in folded:
        number += 1
        suffix = f" ({number})"
        candidate = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return candidate
