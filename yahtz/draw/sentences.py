"""Describes the board and the panel in words, for `--brief` and for the I key.

In each description, what matters most comes first.
"""

from collections.abc import Sequence
from itertools import chain

from yahtz.draw.board import EMPTY, PercentChanges, card_halves, label_with_key, signed
from yahtz.draw.panel import joker_note, score_phrases
from yahtz.game import ROLLS_PER_TURN, Game
from yahtz.language import _
from yahtz.rules.boxes import Box
from yahtz.terminal.text import spaced


def describe_roll(game: Game, effects: PercentChanges) -> str:
    """Describe the position after a roll: what the dice can score, and the rolls left.

    What a reroll cannot change, such as the totals, is included only after a turn's first roll.
    """
    rules, card = game.rules, game.card
    if rules.automatic:
        offer = f"{_('Stop now for:')} {', '.join(score_phrases(rules, game.choices()[0]))}."
    else:
        offer = f"{joker_note(game)} {_scoring_choices_sentence(game, effects)}".lstrip()
    if game.rolls_left < ROLLS_PER_TURN - 1:
        return f"{offer} {_('Rolls left {rolls}.').format(rolls=game.rolls_left)}"
    counts = _("Rolls left {rolls}, turns left {turns}.")
    parts = [offer, counts.format(rolls=game.rolls_left, turns=card.turns_left)]
    if rules.automatic:
        parts.append(open_in_few_words(game))
    return " ".join([*parts, _subtotal_sentence(game), totals(game)])


def describe_position(game: Game) -> str:
    """Describe just the dice, the open boxes and the subtotal of the seat in play."""
    dice = _("Dice: {dice}.").format(dice=spaced(game.dice)) if game.dice else ""
    open_boxes = _open_boxes_sentence(game, game.rules.open_boxes(game.card))
    return " ".join(filter(None, [dice, open_boxes, _subtotal_sentence(game)]))


def card_sentences(game: Game, seat: int) -> list[str]:
    """Return a sentence for a seat's filled boxes and sums and, until the end, its open boxes."""
    rows = chain(*card_halves(game.between_turns(), [seat], {}))
    cells = ((row.label, row.cells[0]) for row in rows)
    filled = ", ".join(f"{label}: {cell.text}" for label, cell in cells if cell != EMPTY)
    card = _("Card of {name}: {boxes}.").format(name=game.seats[seat].label, boxes=filled)
    still_open = [] if game.over else game.rules.open_boxes(game.cards[seat])
    return [card, _open_boxes_sentence(game, still_open)] if still_open else [card]


def totals(game: Game) -> str:
    """Return every seat's total in one sentence, such as "Ann 120, Bob 95"."""
    seats = zip(game.seats, game.cards, strict=True)
    return ", ".join(f"{seat.label} {card.total}" for seat, card in seats) + "."


def _scoring_choices_sentence(game: Game, effects: PercentChanges) -> str:
    """List the boxes that would score, best first. Those worth 0 are listed only if all are."""
    choices = sorted(game.choices(), key=lambda score: -score.gain)
    offers = (
        f"{label_with_key(game.rules, score.box)}: {score.points}"
        + (f" {signed(effects[score.box])}" if effects.get(score.box) else "")
        for score in [score for score in choices if score.points] or choices
        if score.box
    )
    return _("You can score: {boxes}.").format(boxes=", ".join(offers))


def _open_boxes_sentence(game: Game, boxes: Sequence[Box]) -> str:
    """List these boxes as open, with their keys if the player picks. Return "" for none."""
    names = (label_with_key(game.rules, box) for box in boxes)
    return _("Open: {boxes}.").format(boxes=", ".join(names)) if boxes else ""


def open_in_few_words(game: Game) -> str:
    """Say which boxes are open, by listing either them or the filled ones, whichever is shorter."""
    rules, open_boxes = game.rules, game.rules.open_boxes(game.card)
    filled = ", ".join(rules.label(box) for box in rules.boxes if box not in open_boxes)
    if not filled:
        return _("Open: every box.")
    all_but = _("Open: all but {boxes}.").format(boxes=filled)
    return min(_open_boxes_sentence(game, open_boxes), all_but, key=len)


def _subtotal_sentence(game: Game) -> str:
    template = _("Subtotal {points} of {target}.")
    return template.format(points=game.card.upper, target=game.rules.bonus_at)
