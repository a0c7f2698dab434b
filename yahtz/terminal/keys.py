"""The names of special keys, and the mark of pasted text."""

# The names of keys without a character. Answers are lower case, so none can be mistaken for one.
ESC = "<ESC>"
ENTER = "<ENTER>"
BACKSPACE = "<BACKSPACE>"
UP = "<UP>"
DOWN = "<DOWN>"
LEFT, RIGHT, HOME, END, DELETE = "<LEFT>", "<RIGHT>", "<HOME>", "<END>", "<DELETE>"
PAGE_DOWN = "<PGDN>"
OTHER_KEY = "<OTHER>"
CTRL_D, CTRL_U, CTRL_W = "\x04", "\x15", "\x17"
LONGEST_PASTE = 4096


class Pasted(str):
    """Text that the terminal marked as pasted.

    Text longer than `LONGEST_PASTE` is cut just past that length, so it still shows as too long.
    """
