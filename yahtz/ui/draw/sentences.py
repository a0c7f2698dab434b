"""The board and the panel in words, for `--brief` and for I. What matters most comes first."""

from collections.abc import Sequence

from yahtz.game import ROLLS, Game
from yahtz.language import _
from yahtz.rules.boxes import Box
from yahtz.ui.draw.board import Effects, card_halves, lettered, signed
from yahtz.ui.draw.panel import joker_note, worth
from yahtz.ui.terminal.text import spaced


def situation(game: Game, effects: Effects) -> str:
    """After a roll. What a reroll cannot change is told with the turn's first roll alone."""
    rules, card = game.rules, game.card
    if rules.automatic:
        offer = f"{_('Stop now for:')} {', '.join(worth(rules, game.choices()[0]))}."
    else:
        offer = f"{joker_note(game)} {_offers(game, effects)}".lstrip()
    if game.rolls_left < ROLLS - 1:
        return f"{offer} {_('Rolls left {rolls}.').format(rolls=game.rolls_left)}"
    counts = _("Rolls left {rolls}, turns left {turns}.")
    parts = [offer, counts.format(rolls=game.rolls_left, turns=card.turns_left)]
    if rules.automatic:
        parts.append(open_in_few_words(game))
    return " ".join([*parts, _subtotal(game), totals(game)])


def own_position(game: Game) -> str:
    """Just the dice, the open boxes and the subtotal of the seat in play."""
    dice = _("Dice: {dice}.").format(dice=spaced(game.dice)) if game.dice else ""
    open_boxes = _open(game, game.rules.open_boxes(game.card))
    return " ".join(filter(None, [dice, open_boxes, _subtotal(game)]))


def card_sentences(game: Game, seat: int) -> list[str]:
    upper, lower = card_halves(game.between_turns(), [seat], {})
    rows = [row for row in upper + lower if row.figures[0] is not None]
    filled = ", ".join(f"{row.label} {row.cell(0)}" for row in rows)
    card = _("Card of {name}: {boxes}.").format(name=game.seats[seat].name, boxes=filled)
    still_open = [] if game.over else game.rules.open_boxes(game.cards[seat])
    return [card, _open(game, still_open)] if still_open else [card]


def totals(game: Game) -> str:
    seats = zip(game.seats, game.cards, strict=True)
    return ", ".join(f"{seat.name} {card.total}" for seat, card in seats) + "."


def _offers(game: Game, effects: Effects) -> str:
    """The boxes that would score, best first. Those worth 0 are read only if all are."""
    choices = sorted(game.choices(), key=lambda score: -score.gain)
    offers = (
        f"{lettered(game.rules, score.box)} {score.points}"
        + (f" {signed(effects[score.box])}" if effects.get(score.box) else "")
        for score in [score for score in choices if score.points] or choices
        if score.box
    )
    return _("You can score: {boxes}.").format(boxes=", ".join(offers))


def _open(game: Game, boxes: Sequence[Box]) -> str:
    names = (lettered(game.rules, box) for box in boxes)
    if game.rules.automatic:
        names = (game.rules.label(box) for box in boxes)
    return _("Open: {boxes}.").format(boxes=", ".join(names)) if boxes else ""


def open_in_few_words(game: Game) -> str:
    rules, open_boxes = game.rules, game.rules.open_boxes(game.card)
    filled = ", ".join(rules.label(box) for box in rules.boxes if box not in open_boxes)
    if not filled:
        return _("Open: every box.")
    all_but = _("Open: all but {boxes}.").format(boxes=filled)
    return min(_open(game, open_boxes), all_but, key=len)


def _subtotal(game: Game) -> str:
    told = _("Subtotal {points} of {target}.")
    return told.format(points=game.card.upper, target=game.rules.bonus_at)
