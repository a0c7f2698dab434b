"""The names of special keys, what terminals send for them, and the mark of pasted text."""

# The names of keys without a character. Answers are lower case, so none can be mistaken for one.
ESC = "<ESC>"
ENTER = "<ENTER>"
BACKSPACE = "<BACKSPACE>"
UP = "<UP>"
DOWN = "<DOWN>"
LEFT, RIGHT, HOME, END, DELETE = "<LEFT>", "<RIGHT>", "<HOME>", "<END>", "<DELETE>"
PAGE_DOWN = "<PGDN>"
OTHER_KEY = "<OTHER>"
CTRL_A, CTRL_D, CTRL_E, CTRL_U, CTRL_W = "\x01", "\x04", "\x05", "\x15", "\x17"
LONGEST_PASTE = 4096

# What terminals send for those keys: one character, or ESC and a sequence.
NAMED_KEYS = {
    "\r": ENTER,
    "\n": ENTER,
    "\x7f": BACKSPACE,
    "\b": BACKSPACE,
    CTRL_A: HOME,
    CTRL_E: END,
}
# A keypad in application mode sends ESC O, then its character moved up by 64.
KEYPAD = {"O" + chr(ord(char) + 64): NAMED_KEYS.get(char, char) for char in "0123456789,-\r"}
CURSOR_KEYS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT, "H": HOME, "F": END}
SEQUENCES = {
    **{opener + letter: key for opener in "[O" for letter, key in CURSOR_KEYS.items()},
    **{"[1~": HOME, "[3~": DELETE, "[4~": END, "[6~": PAGE_DOWN, "[7~": HOME, "[8~": END},
    **KEYPAD,
}


class Pasted(str):
    """Text that the terminal marked as pasted.

    Text longer than `LONGEST_PASTE` is cut just past that length, so it still shows as too long.
    """
