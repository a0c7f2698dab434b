"""Translates the kitty keyboard protocol, which another program may have left switched on.

The protocol is described at https://sw.kovidgoyal.net/kitty/keyboard-protocol/.
"""

import re
import sys

EVENT = re.compile(
    r"\[(?P<code>\d{0,7})(?::(?P<shifted>\d{0,7})(?::(?P<base>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<kind>\d?))?(?:;(?P<text>\d{1,7}(?::\d{1,7})*)?)?)?"
    r"(?P<final>[u~A-HPQS])",
    re.ASCII,
)
RELEASE = "3"
SHIFT, CTRL, CAPS_LOCK, NUM_LOCK = 1, 4, 64, 128
# This stands for every key that the game has no use for. It is what Insert sends.
UNUSED_KEY = "\x1b[2~"
# The protocol numbers the keys that have no character from Unicode's Private Use Area.
FUNCTION_KEYS = range(57344, 63744)
LOCK_AND_MODIFIER_KEYS = (*range(57358, 57361), *range(57441, 57455))
# These keys mean the same whatever is held down with them.
FIXED_KEYS = {
    **{ord(char): char for char in "\x1b\r\t\x7f"},
    **dict(enumerate("0123456789./*-+\r=,", start=57399)),
    **{57419: "\x1b[A", 57420: "\x1b[B", 57422: "\x1b[6~"},
    **dict.fromkeys(LOCK_AND_MODIFIER_KEYS, ""),
}
# The terminal need not say what Shift makes of a key. These two are right on most keyboards.
USUAL_SHIFTED = {" ": " ", "/": "?"}


def ordinary_form(sequence: str) -> str | None:
    """Return what an ordinary terminal sends for the key that this sequence reports.

    `sequence` is what followed the ESC. Return "" for a release or a modifier key on its own, and
    None if the sequence is not a key event.
    """
    if not (event := EVENT.fullmatch(sequence)):
        return None
    if event["kind"] == RELEASE:
        return ""
    modifiers = max(int(event["modifiers"] or 1) - 1, 0)
    held = modifiers & ~(CAPS_LOCK | NUM_LOCK)
    if event["final"] != "u":
        number = event["code"] if event["final"] == "~" else ""
        return UNUSED_KEY if held else f"\x1b[{number}{event['final']}"
    if not event["code"]:
        return None
    if int(event["code"]) in FIXED_KEYS:
        return FIXED_KEYS[int(event["code"])]
    key = _character(event["code"])
    if held & ~SHIFT == CTRL:
        # On a Cyrillic keyboard, for example, Ctrl-C is known by the key's place.
        return _with_ctrl(key if key.isascii() else _character(event["base"]))
    if event["text"]:
        return "".join(map(_character, event["text"].split(":")))
    if held & ~SHIFT or not key:
        return UNUSED_KEY
    if key.isalpha():
        return key.upper() if bool(held) != bool(modifiers & CAPS_LOCK) else key
    return (_character(event["shifted"]) or USUAL_SHIFTED.get(key, UNUSED_KEY)) if held else key


def _character(number: str | None) -> str:
    """Return the character that has this number, or "" if no key could type it."""
    code = int(number or 0)
    is_control, is_surrogate = code < 0x20 or 0x7F <= code < 0xA0, 0xD800 <= code < 0xE000
    if is_control or is_surrogate or code in FUNCTION_KEYS or code > sys.maxunicode:
        return ""
    return chr(code)


def _with_ctrl(key: str) -> str:
    """Return the control character that Ctrl makes of a key."""
    return chr(ord(key) & 0x1F) if "@" <= key <= "z" else UNUSED_KEY
