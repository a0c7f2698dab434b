"""Seeded positions from games of fair play, with mistakes to explain in them."""

from yahtz.coach.grader import Grader
from yahtz.dice import digits
from yahtz.game import Fill, Game, Roll, Seat, advance, new_game
from yahtz.rules.boxes import UPPER
from yahtz.terminal.text import wrap


def mistakes(rules, chance, count):
    """Yield positions, each with a graded move that costs 2 points or more."""
    grader = Grader()
    while count:
        game = new_game(rules, [Seat("Ann")])
        for _turn in range(chance.randrange(13)):
            roll = Roll(tuple(chance.choices(chance.choices(range(1, 7), k=3), k=5)))
            rolled = advance(game, roll).after
            best = max(rolled.choices(), key=lambda one: one.gain + 9 * (one.box in UPPER))
            game = advance(rolled, Fill(best.box)).after
        dice, left = tuple(chance.choices(range(1, 7), k=5)), chance.randint(rules.automatic, 2)
        game = Game(rules, game.seats, game.cards, 0, dice, left, ())
        options = grader.measure.options(game)
        stops = [option for option in options if option.score]
        graded = grader.grade(game, chance.choice(options[:8] + stops[:3]).move)
        if graded.lost >= 2:
            count -= 1
            yield game, graded


def describe(game):
    """Return lines that give the dice and all of the card that matters to the turns to come."""
    rules, card = game.rules, game.card
    position = f"{rules.name}: dice {digits(game.dice)}, rolls left {game.rolls_left}, "
    position += f"turns left {card.turns_left}, subtotal {card.upper} of 63"
    return [position, *wrap("Open: " + ", ".join(map(rules.label, rules.open_boxes(card))), 79)]
