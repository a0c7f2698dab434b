"""One vocabulary names the boxes, wherever a box is typed."""

import pytest

from tests.helpers.support import command, play
from yahtz.language import use_language
from yahtz.rules import RULE_SETS
from yahtz.rules.words import SHORT_FORMS, boxes_named

WORDS = {
    "ones": ["a", "ACES", "ace", "1s", "1's", "One", "on"],
    "threes": ["c", "3s", "threes"],
    "fives": ["fi", "five", "5s"],
    "sixes": ["f", "6s", "six", "si", "Sixes!"],
    "three-of-a-kind": ["t", "3k", "3 of a kind", "3-kind", "threeofakind", "three o", "trips"],
    "four-of-a-kind": ["k", "4K", "4 of a Kind", "four_of_a_kind", "4oak"],
    "full-house": ["u", "fh", "F.H.", "full", "fullhouse", "ｆｕｌｌ"],
    "small-straight": ["m", "ss", "sm", "small", "Sm. Straight", "sm str"],
    "large-straight": ["l", "ls", "lg", "large", "lg straight", "long"],
    "yahtzee": ["z", "ya", "yams", "5 of a kind"],
    "chance": ["x", "ch", "chánce"],
}
FRENCH = {
    "yahtzee": ["yams", "Yam's", "yam"],
    "four-of-a-kind": ["carre", "CARRÉ", "ca"],
    "three-of-a-kind": ["brelan", "3k"],
    "threes": ["trois", "tr"],
    "small-straight": ["petite", "ps", "small"],
    "twos": ["deux"],
}


def filled(word, *flags):
    """Return what `advise` expects with a box filled, which differs for every box."""
    return command("advise", "--rules", "standard", "--json", "--filled", word, *flags)


@pytest.mark.parametrize(("words", "language"), [(WORDS, "en"), (FRENCH, "fr")])
def test_a_word_means_the_same_in_a_game_in_a_fix_and_after_filled(words, language):
    rules, flags = RULE_SETS["standard"], ("--rules", "standard", "--lang", language)
    for box, word in ((one, word) for one in words for word in words[one]):
        game = play(f"{word}\n", *flags, "--player", "Ann", "--dice", "12346", "--brief")
        label = rules.label(box)
        assert game.starting("Ann scores", "Ann marque")[0].endswith(f" {label}."), word
        script = f"12346 b\nfix Ann 1 12345 {word}\n"
        fixed = play(script, *flags, "--real-dice", "--player=Ann")
        assert f"5, {label} " in " ".join(fixed.lines), word
        if word not in ("ace", "ca"):
            assert filled(word, "--lang", language).json == filled(box).json, word


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_any_beginning_of_a_label_names_its_box_unless_it_fits_another(rules, language):
    use_language(language)
    labels = {box: rules.label(box).replace(" ", "") for box in rules.boxes}
    for box, label in labels.items():
        assert boxes_named(rules, label) == boxes_named(rules, rules.key(box)) == [box]
        for beginning in (label[:length] for length in range(2, len(label))):
            fitting = [one for one in labels if labels[one].startswith(beginning)]
            assert boxes_named(rules, beginning) == fitting, beginning


@pytest.mark.parametrize(
    ("rules", "word", "boxes"),
    [
        ("standard", "straight", ["small-straight", "large-straight"]),
        *(
            ("standard", word, [])
            for word in ("6", "", "é", "w", "sevens", "sixs and", "ones twos")
        ),
        ("reveal", "lg straight", ["straight"]),
        ("reveal", "yahtzee", ["yaht"]),
        ("reveal", "chance", ["chance-1", "chance-2"]),
        ("reveal", "chance two", ["chance-2"]),
        ("classic", "chance", ["free-turn"]),
    ],
)
def test_a_word_is_read_by_the_card_in_play(rules, word, boxes):
    assert boxes_named(RULE_SETS[rules], word) == boxes


def test_a_doubtful_word_is_refused_with_both_boxes_even_if_one_is_filled():
    result = play("c\nthree\n", "--rules", "standard", "--player", "Ann", "--seed", "7")
    assert "THREES or THREE OF A KIND" in result.starting("Please ")[0]
    assert "threes or three-of-a-kind" in filled("three").err


def test_no_short_form_begins_with_a_key_that_acts_at_once():
    forms = [form.strip() for forms in SHORT_FORMS.values() for form in forms.split(",")]
    assert [form for form in forms if form[0] in "hipq"] == []


@pytest.mark.parametrize(
    ("words", "boxes"),
    [
        (["f u"], "sixes,full-house"),
        (["sm", "a"], "small-straight,ones"),
        (["3", "of", "a", "kind", "4k", "lg", "straight"], "t,k,l"),
        (["3 k,abu"], "t,a,b,u"),
    ],
)
def test_filled_takes_several_words_and_letters(words, boxes):
    assert filled(*words).json == filled(boxes).json


def test_filled_does_not_guess_between_a_name_and_letters_run_together():
    assert "'fu' could be full-house or f,u" in filled("fu").err
