"""Cleans and compares players' names and other untrusted text, wherever it comes from."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from unicodedata import category, normalize

LONGEST_NAME = 40
# Format characters can reorder or hide text, but scripts and emoji need these two.
JOINERS = "\u200c\u200d"
# Phones curl the apostrophe as it is typed.
STRAIGHT_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")
# Matches what a loose spelling of a name may leave out: accents, and the marks between its words.
# The vowel signs of other scripts are letters, and so are kept.
LOOSE_DETAIL = r"[\u0300-\u036f]|(?<=.)[\s.'()_\u2010-\u2015-]+(?=\w)|(?<=\d)\)$"


def printable(text: str) -> str:
    """Return the text without the characters that a terminal would act on instead of showing."""
    if text.isprintable():
        return text
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(c for c in text if c in JOINERS or category(c) not in unsafe)


def clean_name(text: str) -> str:
    """Return the name as it is shown and stored, or "" if nothing visible is left."""
    name = printable(text).strip()[:LONGEST_NAME].rstrip()
    return name if name.strip(JOINERS + " ") else ""


def compose_accents(name: str) -> str:
    """Join each accent to its letter (Unicode NFC), since keyboards may type the two apart."""
    return normalize("NFC", name)


def name_key(name: str) -> str:
    """Return a key for comparing names that ignores case, and forms of accent or apostrophe."""
    return compose_accents(name.casefold()).translate(STRAIGHT_APOSTROPHES)


def from_full_width(text: str) -> str:
    """Convert the full-width characters that East Asian keyboards type to their ASCII forms."""
    if text.isascii():
        return text
    return "".join(chr(ord(c) - 0xFEE0) if "\uff01" <= c <= "\uff5e" else c for c in text)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, numbered if it is already taken: a second Ann is `Ann (2)`."""
    folded = set(map(name_key, taken))
    candidates = (_numbered(name, number) for number in count(1))
    return next(candidate for candidate in candidates if name_key(candidate) not in folded)


def is_same_person(seated_name: str, name: str) -> bool:
    """Return whether a seat's name is this name, perhaps numbered, as `Ann (2)` is Ann's."""
    return name_key(seated_name) in (name_key(_numbered(name, number)) for number in range(1, 10))


def seats_named(typed: str, names: Sequence[str]) -> tuple[list[int], bool]:
    """Return the indexes of the names that a typed one fits, and whether it fits them exactly.

    Case never matters. Without an exact fit, accents and marks do not, and a first name will do.
    """
    wanted, keys = _exact_key(typed), list(map(_exact_key, names))
    if wanted in keys:
        return [seat for seat, key in enumerate(keys) if key == wanted], True
    spellings = [(_loose_key(key), _loose_key(key.split(" ")[0])) for key in keys]
    return [seat for seat, both in enumerate(spellings) if _loose_key(wanted) in both], False


@lru_cache
def _exact_key(name: str) -> str:
    return " ".join(name_key(normalize("NFKC", name)).split())


@lru_cache
def _loose_key(name: str) -> str:
    return re.sub(LOOSE_DETAIL, "", normalize("NFD", name))


def _numbered(name: str, number: int) -> str:
    """Return the name for the Nth person who has it, cut short if the number would not fit."""
    suffix = f" ({number})"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix if number > 1 else name
