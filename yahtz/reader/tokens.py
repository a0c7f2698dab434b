"""Step 1 of reading a typed line: splits it into tokens, and keeps every one."""

import re
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import category

from yahtz.rules.words import FILLER_WORDS, LINKING_WORDS, ZERO_WORDS, is_one_of

# Matches a short form such as 3k or 6's, the faces in 666120, a number, a word or any other mark.
TOKEN = re.compile(r"[1-6]['’]?[ks](?![^\W\d_])|[1-6]{5}(?=0)|[0-9]+|[^\W\d_]+|\S")
SEPARATORS = ",;:=|/._'\"‘’“”«»()[]"
MINUS_SIGN = "\u2212"


class Kind(Enum):
    """What a token can do on a line, unless it is part of a name."""

    NUMBER = auto()
    # A word for no points.
    ZERO = auto()
    # It means no points, or it stands between two parts.
    DASH = auto()
    # A plus, or a dash that touches only the number after it. It may stand only between faces.
    SIGN = auto()
    # It stands between two parts, so that without one of them something is missing.
    SEPARATOR = auto()
    # It adds nothing.
    FILLER = auto()
    # Any other word or mark.
    OTHER = auto()


class Token(NamedTuple):
    text: str
    kind: Kind
    # Its place in the line.
    start: int
    end: int


def split_line(line: str) -> list[Token]:
    """Return all the tokens of a line, in order."""
    return [Token(found[0], _kind_of(found), *found.span()) for found in TOKEN.finditer(line)]


def _kind_of(found: re.Match[str]) -> Kind:
    text, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    # A dot by itself is how the card shows an empty box.
    ends_a_sentence = text in ".。" and not (after or before.endswith(" "))
    if text == "!" or ends_a_sentence or is_one_of(FILLER_WORDS, text):
        return Kind.FILLER
    if text in SEPARATORS or is_one_of(LINKING_WORDS, text):
        return Kind.SEPARATOR
    if text == "+":
        return Kind.SIGN
    if text == MINUS_SIGN or category(text[0]) == "Pd":
        return Kind.SIGN if after[:1].isdigit() and not before[-1:].isalnum() else Kind.DASH
    if is_one_of(ZERO_WORDS, text):
        return Kind.ZERO
    return Kind.NUMBER if text.isascii() and text.isdigit() else Kind.OTHER
