import datetime
import struct

import pytest

from tests.helpers.support import SAMPLES, command
from yahtz.store.entries import NotATopTen, merge, new_entry, pack, unpack

DAY = datetime.date(1996, 3, 17)


def test_the_layout_is_ten_records_of_name_score_and_fat_date():
    data = pack([new_entry("Zoé", 215, DAY)])
    assert data == b"Zo\xc3\xa9" + bytes(16) + struct.pack("<HH", 215, 0x2071) + bytes(216)


def test_a_later_tie_ranks_lower():
    table = merge([new_entry("First", 200, DAY)], [new_entry("Second", 200, DAY)])
    assert [entry.name for entry in table] == ["First", "Second"]


def test_a_tie_with_tenth_place_stays_out():
    table = [new_entry(f"P{rank}", 200, DAY) for rank in range(10)]
    assert merge(table, [new_entry("Late", 200, DAY)]) == table


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("x" * 21, "x" * 20),
        ("x" * 19 + "é", "x" * 19),
        ("李" * 7, "李" * 6),
        ("x" * 19 + " y", "x" * 19),
    ],
)
def test_a_long_name_is_cut_at_a_character(name, stored):
    entry = new_entry(name, 1, DAY)
    assert entry.name == stored
    assert unpack(pack([entry])) == [entry]


def test_a_score_or_date_past_its_field_still_fits():
    entry = new_entry("Ann", 70_000, datetime.date(1970, 1, 1))
    assert unpack(pack([entry])) == [("Ann", 65_535, datetime.date(1980, 1, 1))]


def test_escape_codes_in_a_stored_name_never_reach_the_terminal(tmp_path):
    record = struct.pack("<20sHH", "\x1b]0;x\x07\x9b2JEve".encode(), 300, 0x2071)
    (tmp_path / "t").write_bytes(record.ljust(240, b"\0"))
    assert command("scores", "--scores", tmp_path / "t").lines[1].split()[1] == "]0;x2JEve"


def test_the_released_format_still_opens():
    assert command("scores", "--scores", SAMPLES / "TOPSCORE.DAT", "--json").json == [
        {"rank": 1, "name": "Zoé", "score": 301, "date": "2026-12-25"},
        {"rank": 2, "name": "李雷", "score": 215, "date": "1996-03-17"},
        {"rank": 3, "name": "AC/DC", "score": 215, "date": "2026-12-25"},
    ]


def test_a_date_just_past_the_last_that_fits_is_stored():
    entry = new_entry("Ann", 1, datetime.date(2108, 1, 1))
    assert unpack(pack([entry])) == [entry]


def test_a_stored_name_with_nothing_to_show_is_a_question_mark():
    row = struct.pack("<20sHH", b"\x07", 300, 0x2071)
    assert unpack(row.ljust(240, b"\0"))[0].name == "?"


@pytest.mark.parametrize("year", [1980, 2107])
def test_the_first_and_last_years_that_fit_are_kept(year):
    assert unpack(pack([new_entry("Ann", 1, DAY.replace(year))]))[0].date == DAY.replace(year)


@pytest.mark.parametrize(
    "data",
    [b"Ann\tBob\tCy\tDora\tEve\t!!!!" * 10, struct.pack("<20sHH", b"A\0B", 1, 0x2071) + bytes(216)],
    ids=["text with tabs", "a zero inside a name"],
)
def test_bytes_that_only_look_like_a_top_ten_are_refused(data):
    with pytest.raises(NotATopTen):
        unpack(data)
