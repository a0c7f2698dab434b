"""Choices within the menus: numbered lists, and options with a marked letter."""

from collections.abc import Sequence

from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import wrap


def show_numbered(screen: Screen, lines: Sequence[str]) -> None:
    for number, line in enumerate(lines, start=1):
        if screen.brief:
            screen.say(f"{number}. {line}")
        else:
            first, *rest = wrap(line, screen.columns - 5)
            screen.draw([f"{screen.paint(f'{number:2}', ACCENT)}  {first}"])
            screen.draw(f"    {more}" for more in rest)


def numbered_index(answer: str, count: int) -> int | None:
    return next((index for index in range(count) if answer == str(index + 1)), None)


def goes_back(answer: str) -> bool:
    return answer.lower() in ("", "q", "esc")


def marked_letter(option: str) -> str:
    """An option such as `[L]oad` carries its own key, which so changes with the language."""
    return option.partition("[")[2][0].lower()
