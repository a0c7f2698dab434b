from itertools import combinations

import numpy as np
import pytest

from scripts.pictures.gallery import SCENES, picture
from yahtz.reveal.library import PICTURES, Library, Picture
from yahtz.reveal.mosaic import mosaic

LEVELS = range(PICTURES)
DOTS_AT_80X24 = 75, 42


@pytest.fixture(scope="module")
def shipped() -> list[Picture]:
    return list(map(Library().picture, LEVELS))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_picture_has_its_own_words(shipped: list[Picture], language: str) -> None:
    titles = {each.title[language] for each in shipped}
    descriptions = {each.description[language] for each in shipped}
    assert len(titles) == len(descriptions) == len(SCENES) == 11
    assert all(0 < len(title) <= 30 and not title.endswith(".") for title in titles)
    assert all(text.endswith(".") and text.count(".") == 1 for text in descriptions)


def test_the_english_is_plain_ascii(shipped: list[Picture]) -> None:
    assert all((each.title["en"] + each.description["en"]).isascii() for each in shipped)


def test_the_pictures_differ_clearly(shipped: list[Picture]) -> None:
    grids = [np.array(mosaic(each, *DOTS_AT_80X24, 100)) for each in shipped]
    for one, other in combinations(LEVELS, 2):
        assert np.abs(grids[one] - grids[other]).mean() > 50, (one, other)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_redrawing_gives_the_shipped_picture(shipped: list[Picture], level: int) -> None:
    """After changing a scene, run `python -m scripts.pictures`."""
    drawn, stored = picture(SCENES[level]), shipped[level]
    assert drawn._replace(pixels=b"") == stored._replace(pixels=b"")
    # Versions of Pillow may disagree about the pixels on an outline.
    error = np.abs(np.array(list(drawn.pixels)) - list(stored.pixels))
    assert error.mean() < 1
    assert (error > 100).mean() < 0.0005
