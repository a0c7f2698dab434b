"""A player keeps a seat, which `resume` takes over, until they leave the table."""

import signal

import pytest

from tests.helpers.support import COUNT
from tests.helpers.tables import AGAIN, home_of, play_out, records_in, run_as, seat_files

pytestmark = pytest.mark.slow


@pytest.fixture
def finished(table):
    """Ann and Bob are both asked about another game."""
    ann, bob, code = table("--seed", "7")
    play_out(ann, bob)
    for one in (ann, bob):
        one.see(AGAIN)
    return {"Ann": ann, "Bob": bob}, code


def take_over(person, people, name):
    old, people[name] = people[name], person(name, "resume")
    people[name].see("Take it over (y/N)? ")
    people[name].send("y")
    assert old.finish() == 1
    return people[name]


def assert_the_rematch_is_played(people):
    ann, bob = people.values()
    ann.see(COUNT)
    play_out(ann, bob)
    for one in (ann, bob):
        one.see(AGAIN)
        one.send("n")
        assert one.finish() == 0
    assert len(set(records_in(home_of("Ann")))) == 2
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))
    assert seat_files("Ann") == seat_files("Bob") == []


@pytest.mark.parametrize("other_has_agreed", [False, True])
@pytest.mark.parametrize(("name", "other"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_the_question_moves_to_a_new_terminal(finished, person, name, other, other_has_agreed):
    people, _code = finished
    if other_has_agreed:
        people[other].press("y", f"{name} is deciding")
    new = take_over(person, people, name)
    assert "Final score: Bob" in new.see(AGAIN)
    new.send("y")
    if not other_has_agreed:
        new.see(f"{other} is deciding")
        people[other].send("y")
    assert_the_rematch_is_played(people)


def test_a_host_who_has_offered_a_rematch_is_not_asked_again(finished, person):
    people, _code = finished
    people["Ann"].press("y", "Bob is deciding")
    take_over(person, people, "Ann").see("Bob is deciding")
    people["Bob"].send("y")
    assert_the_rematch_is_played(people)


def test_joining_again_points_to_resume(finished):
    _people, code = finished
    assert "To return to it: yahtz resume" in run_as("Bob", "join", code).err


@pytest.mark.parametrize(
    ("name", "other", "told"), [("Ann", "Bob", "closed the table"), ("Bob", "Ann", "Nobody else")]
)
def test_a_closed_window_keeps_nobody_waiting(finished, name, other, told):
    people, _code = finished
    people[other].press("y", f"{name} is deciding")
    people[name].kill(signal.SIGHUP)
    people[other].see(told)
    assert people[other].finish() == 0
    assert "no unfinished game" in run_as(name, "resume").err
    assert seat_files("Ann") == seat_files("Bob") == []


def test_a_host_who_says_no_tells_those_who_have_agreed_at_once(finished):
    people, _code = finished
    people["Bob"].press("y", "Ann is deciding")
    people["Ann"].send("n")
    assert "Ann has left" not in people["Bob"].see("The host has closed the table.")
