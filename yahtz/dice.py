"""The types for dice, and the sources of their faces: the system, a seed, a list or people."""

import os

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.names import from_full_width

Dice = tuple[int, ...]
Positions = tuple[int, ...]
# A point in a game: its seat, turn and roll, each counted from 0.
RollId = tuple[int, int, int]

FACES = (1, 2, 3, 4, 5, 6)
ALL_POSITIONS: Positions = (1, 2, 3, 4, 5)
EXAMPLE_DICE: Dice = (6, 6, 6, 1, 2)
# The most faces that one game may take from a list, since its record has to hold them all.
# That is enough for thousands of turns.
MOST_FACES = 100_000
# Deletes the marks that a spreadsheet puts between cells and around them.
CSV_MARKS = str.maketrans("", "", ',;"')
_64_BITS = (1 << 64) - 1


class DiceRanOut(YahtzError):
    def __init__(self) -> None:
        super().__init__(_("The dice given with --dice have run out."))


class DiceSource:
    """Where the faces of a game's dice come from."""

    # Whether the dice to come can be known in advance.
    fixed: bool = False
    # Whether people roll their own dice, and type in the faces.
    typed: bool = False

    def faces(self, positions: Positions, roll: RollId, thrown: int) -> Dice:
        """Return a face for each position in a roll. `thrown` counts the game's earlier dice."""
        raise NotImplementedError

    def for_next_game(self, thrown: int) -> "DiceSource":
        """Return the source for the next game, given that this one threw `thrown` single dice."""
        return self

    def stored(self) -> dict[str, object]:
        """Return the JSON fields that describe this source in the first line of a record."""
        raise NotImplementedError


class SystemDice(DiceSource):
    """Random dice, drawn from the operating system at the moment when they are thrown."""

    # What a record says that these dice are from.
    origin = "system"

    def faces(self, positions: Positions, roll: RollId, thrown: int) -> Dice:
        # With 128 bits, no throw is favoured by as much as one part in 10^34.
        number = int.from_bytes(os.urandom(16), "big")
        return tuple([number // 6**position % 6 + 1 for position in positions])

    def stored(self) -> dict[str, object]:
        return {"from": self.origin}


class RealDice(SystemDice):
    """Dice that people roll by hand and type in. A computer player's come from the system."""

    origin, typed = "players", True


class HostDice(SystemDice):
    """The dice of a shared table, which the host throws for everyone.

    The host's own `source` is left out of every player's record.
    """

    origin = "host"

    def __init__(self, source: DiceSource | None = None) -> None:
        self._source = source or SystemDice()

    def faces(self, positions: Positions, roll: RollId, thrown: int) -> Dice:
        return self._source.faces(positions, roll, thrown)


class SeededDice(DiceSource):
    """Repeatable dice, computed from a seed.

    Each die is a hash of its place in the game, so no choice alters a later die. The hash is our
    own, because `random` does not promise the same dice on every Python.
    """

    fixed = True

    def __init__(self, seed: str, game_number: int = 1) -> None:
        self.seed = seed
        self.game_number = game_number
        self._key = mix(0, *seed.encode("utf-8", "surrogatepass"), 256, game_number)

    def faces(self, positions: Positions, roll: RollId, thrown: int) -> Dice:
        key = mix(self._key, *roll)
        return tuple(mix(key, position) % 6 + 1 for position in positions)

    def for_next_game(self, thrown: int) -> DiceSource:
        return SeededDice(self.seed, self.game_number + 1)

    def stored(self) -> dict[str, object]:
        return {"seed": self.seed, "game": self.game_number}


class ListedDice(DiceSource):
    """Dice whose faces are given in advance as digits, and used from left to right."""

    fixed = True

    def __init__(self, digits: str) -> None:
        self.digits = digits

    def faces(self, positions: Positions, roll: RollId, thrown: int) -> Dice:
        end = thrown + len(positions)
        if end > min(len(self.digits), MOST_FACES):
            raise DiceRanOut
        return tuple(map(int, self.digits[thrown:end]))

    def for_next_game(self, thrown: int) -> DiceSource:
        return ListedDice(self.digits[thrown:])

    def stored(self) -> dict[str, object]:
        return {"faces": self.digits[:MOST_FACES]}


def parse_faces(text: str) -> str:
    """Return the digits in a typed list of faces, without white space and the marks of CSV.

    Raise ValueError if the text holds anything else, or no face at all.
    """
    digits = "".join(from_full_width(text).translate(CSV_MARKS).split())
    if stray := digits.lstrip("123456"):
        raise ValueError(f"{stray[0]!r} is not a face of a die; use the digits 1 to 6")
    if not digits:
        raise ValueError("no faces are given; use the digits 1 to 6")
    return digits


def digits(faces: Dice) -> str:
    """Return faces as they are typed, such as 66612."""
    return "".join(map(str, faces))


def reroll_words(positions: Positions) -> str:
    """Say which dice a reroll picks up."""
    words = _("reroll die {dice}") if len(positions) == 1 else _("reroll dice {dice}")
    return words.format(dice=" ".join(digits(positions)))


def mix(key: int, *numbers: int) -> int:
    """Hash the numbers into a 64-bit key, with the SplitMix64 step after each."""
    for number in numbers:
        key = (key + number + 0x9E3779B97F4A7C15) & _64_BITS
        key = ((key ^ key >> 30) * 0xBF58476D1CE4E5B9) & _64_BITS
        key = ((key ^ key >> 27) * 0x94D049BB133111EB) & _64_BITS
        key ^= key >> 31
    return key
