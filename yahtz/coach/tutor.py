"""The tutor, who says at once when a person's move has given away points."""

from yahtz.coach.grader import Grader
from yahtz.coach.moves import points_words
from yahtz.game import Fill, Reroll, Step
from yahtz.language import _
from yahtz.record import Header
from yahtz.terminal.screen import Screen
from yahtz.terminal.text import spaced, width

LEAST_COST = 2
MOST_LINES, COLUMNS = 3, 79


class Tutor:
    """Grades the moves of the people in a game."""

    def __init__(self, screen: Screen, header: Header) -> None:
        self._header = header
        self._grader = Grader()
        # Without colour the board and dice have frames, and the picture game then fills 22 rows.
        is_tall = header.rules.has_levels and screen.is_terminal and not screen.color
        self._rows = MOST_LINES - (is_tall and not screen.brief)

    def comment(self, step: Step) -> list[str]:
        """Return the lines to say about a step. There are none unless it was a costly choice."""
        game = step.before
        if game.computer or not (game.has_choice and isinstance(step.move, Reroll | Fill)):
            return []
        if (move := self._grader.grade_step(self._header, step)).given_away < LEAST_COST:
            return []
        label, lead_in = _("Tutor:"), _("With {dice} you gave away {points}. Better:")
        lead_in = lead_in.format(dice=spaced(game.dice), points=points_words(move.lost))
        lines = move.reason().with_lead_in(lead_in).fitted(COLUMNS - width(label) - 1, self._rows)
        return [f"{label} {line}" for line in lines]
