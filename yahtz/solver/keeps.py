"""The 462 handfuls of up to five dice, and which of them are one die apart."""

from itertools import combinations_with_replacement

from yahtz.dice import FACES, Dice

# KEEPS[n] lists the handfuls of n dice, each sorted. Those with the most different faces come
# first, so that the table builder can work on whole slices.
KEEPS: list[list[Dice]] = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(6)
]
ROLLS = KEEPS[5]
PLACE = {keep: place for level in KEEPS for place, keep in enumerate(level)}


def _links() -> tuple[list[list[list[int]]], list[list[list[int]]]]:
    grown = [
        [[PLACE[tuple(sorted((*keep, face)))] for face in FACES] for keep in level]
        for level in KEEPS[:5]
    ]
    shrunk: list[list[list[int]]] = [[[] for _keep in level] for level in KEEPS]
    for size, level in enumerate(grown):
        for place, larger in enumerate(level):
            for other in larger:
                shrunk[size + 1][other].append(place)
    return grown, shrunk


# By size and place: the places of the handfuls with one die more, and with one die fewer.
GROWN, SHRUNK = _links()
