"""Blackjack's decision tables, as other people spell them and lay them out."""

import csv
import re
from pathlib import Path

import pytest
from support import ROOT, shared_files

from arena import ArenaError, check_blackjack_chart
from arena.games.blackjack.charts.chart import COLUMNS, ROWS, plain_rows, read_code, rows_named
from arena.games.blackjack.charts.parsing import read_chart_file
from arena.games.blackjack.game import GAME
from arena.games.blackjack.settings import BlackjackRules, BlackjackSettings
from arena.players.finding import find_bot

CHART = {
    **dict.fromkeys(ROWS, "H H H H H H H H H H"),
    **{f"{kind} {total}": "S S S S S S S S S S" for kind in ("hard", "soft") for total in range(17, 21)},
    "hard 10": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "hard 12": "H H S S S H H H H H",
    "hard 16": "S S S S S H H Rh Rh H",
    "soft 18": "S Ds Ds Ds Ds S S H H H",
    "pair 8": "P P P P P P P P P Rp",
}


def grid(**changed):
    rows = CHART | {row.replace("_", " "): plays for row, plays in changed.items()}
    return [["hand", *COLUMNS], *([row, *plays.split()] for row, plays in rows.items() if plays)]


def read(rows, **dialect):
    with Path("mine.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return read_chart_file(Path("mine.csv"))


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("hard 16", "16|H16|hard_16|16 hard|Hard total 16|**16**|16.0"),
        ("hard 5", "05|5h"),
        ("soft 18", "A7|7,A|A-7|Ace, Seven|[A, 7]|S18|18S|soft A7|A & 7|A\u20137"),
        ("pair 8", "88|8,8|P8|P8,8|8s|8's|Eights|pair of 8s|(8, 8)|8 8"),
        ("pair 6", "Sixes|six-six"),
        ("pair 10", "TT|1010|10-10|KK|J,Q|10s|Tens"),
        ("pair A", "AA|1111|11,11|Aces|ace, ace|PA|pair of aces"),
        ("hard 5|hard 6|hard 7", "5-7|<8|\u22647|7 or lower|7 and under|up to 7|4 to 7|7-"),
        ("hard 19|hard 20", "19+|>=19|>18|19 and up|19 or higher|19-21"),
        ("hard 10|hard 11", "10-11"),
        ("soft 13|soft 14", "A2-A3|A,2-A,3|soft 13-14|A,2 / A,3"),
        ("soft 19|soft 20", "A,8+|A8-A10|soft 19+"),
        ("pair 2|pair 3", "2,2-3,3|22-33|pairs 2 to 3|2s-3s"),
    ],
)
def test_a_hand_is_known_by_any_of_its_names(rows, labels):
    assert {label: rows_named(label) for label in labels.split("|")} == dict.fromkeys(
        labels.split("|"), rows.split("|")
    )


@pytest.mark.parametrize("label", ["10,6", "8,9", "20D", "hard A7", "soft 8", "23", "pair 16", "16 S", ""])
def test_a_label_that_could_be_misread_is_no_hand(label):
    assert rows_named(label) is None


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("S", "s|Stay|STAND|stick|S?"),
        ("Dh", "D|DD|Dbl|Double Down|D/H|H/D|double down/hit|Double if allowed, otherwise hit"),
        ("Ds", "DS|D/S|Dbs|double or stand|Double (else stand)|Double Down -> Stand|double_stand"),
        ("P", "SP|Split|Y|split if allowed, otherwise hit"),
        ("Ph", "P/H|H/P|split/hit|Split if double after split is allowed, otherwise hit"),
        ("Pd", "split with DAS, or else double"),
        ("Rh", "Sr|SUR|Uh|R/H|surrender or hit"),
        ("Rs", "Us|Sr/S|S/R|Surrender if possible, otherwise stand"),
        ("Rp", "Usp|surrender/split"),
    ],
)
def test_a_play_is_known_by_any_of_its_names(code, spellings):
    assert {read_code(text, "pair 8") for text in spellings.split("|")} == {code}


@pytest.mark.parametrize("text", ["H/S", "hit or double", "not split", "don't split", "D/S/H", "X", "1"])
def test_a_play_that_could_be_misread_is_refused(text):
    with pytest.raises(ValueError, match="is no play"):
        read_code(text, "pair 8")


def with_courts(rows):
    return [[*row[:10], *(["J", "Q", "K"] if row[0] == "hand" else [row[9]] * 3), row[10]] for row in rows]


def in_numbers():
    numbers = {code: number for number, code in enumerate(["S", "H", "Dh", "Ds", "P", "Rh", "Rp"])}
    return [[numbers.get(cell, cell) for cell in row] for row in grid()]


def as_a_list():
    plays = [[*row[0].split(), up, 0.5, play] for row in grid()[1:] for up, play in enumerate(row[1:], 2)]
    return [["Type", "PlayerTotal", "DealerCard", "EV", "Best move"], *plays]


def with_kinds_once():
    kinds = {"hard 5": "Hard", "soft 13": "Soft", "pair 2": "Pairs"}
    return [[kinds.get(row[0], ""), row[0].split()[-1], *row[1:]] for row in grid()]


WORDS = ["", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "10/J/Q/K", "Ace"]
KEY = "Key: 0 = stand, 1 = hit, 2 = double, 3 = double, otherwise stand, 4: split"
LAYOUTS = {
    "court columns": with_courts(grid()),
    "up-cards in words": [WORDS, *grid()[1:]],
    "up-cards with a prefix": [["Hand, or total", *(f"Dealer {up}" for up in COLUMNS)], *grid()[1:]],
    "8 to 17": grid(hard_5="", hard_6="", hard_7="", hard_18="", hard_19="", hard_20="", soft_20=""),
    "a pair of kings too": [*grid(), ["KK", *CHART["pair 10"].split()]],
    "hands across": list(zip(*grid(), strict=True)),
    "a list": as_a_list(),
    "merged cells": with_kinds_once(),
    "numbers with a key": [*in_numbers(), KEY.split(","), [5, "surrender"], [6, "surrender/split"]],
    "a legend beside it": [grid()[0], [*grid()[1], "H", "hit"], [*grid()[2], "Ds = double"], *grid()[3:]],
    "a comma left unquoted": [["A", "7", *row[1:]] if row[0] == "soft 18" else row for row in grid()],
}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_reads_the_same_in_any_layout(layout, delimiter):
    assert read([["Six decks, S17"], *LAYOUTS[layout]], delimiter=delimiter) == CHART


def test_a_files_own_key_overrides_the_usual_letters():
    rows = [[{"S": "T", "P": "S"}.get(cell, cell) for cell in row] for row in grid()]
    assert read([*rows, ["T = stand"], ["S = split"]]) == CHART


def test_a_pair_that_is_not_split_plays_as_its_total():
    chart = read(grid(pair_5="N " * 9 + "Y", pair_6="Y/N Y Y/N Y Y N N N N N"))
    assert (chart["pair 5"], chart["pair 6"]) == ("Dh " * 8 + "H P", "Ph P Ps P P H H H H H")
    with pytest.raises(ValueError, match="needs the plays of hard 10"):
        check_blackjack_chart({"pair 5": "N " * 10})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (grid(hard_16="S " + CHART["hard 16"]), "row 13 has more plays than there are up-cards"),
        (grid(hard_16="S " * 9), "hard 16 against A: it is empty"),
        (in_numbers(), "row 2, hard 5 against 2: nothing says which play 1 stands for. Write H, S"),
        (in_numbers()[1:], "Its plays seem to be numbers. Write H, S"),
        (grid(hard_17="", hard_18="", hard_19="", hard_20=""), "no plays for hard 17"),
        (grid(hard_7=""), "no plays for hard 7"),
        ([*with_courts(grid(hard_5="")), ["hard 5", *"HHHHHHHHHHSHH"]], "one column has H and another S"),
        ([*grid(hard_20=""), ["hrad 20", *"HHHHHHHHH"]], "'hrad 20' isn't a hand"),
        ([*as_a_list(), ["hard", 5, 2, 0, "S"]], "row 342 gives 'hard 5' against 2 a second play"),
        ([*grid(), ["x" * 99] * 3000], "200,000 characters allowed"),
    ],
)
def test_what_would_be_misplayed_is_refused(rows, message):
    with pytest.raises(ArenaError, match=re.escape(message)):
        read(rows)


def test_the_cases_play_as_their_control(shared):
    control, courts, card, sr = (
        read_chart_file(shared / f"cases/files/chart-{name}.csv")
        for name in ("control", "court-columns", "8-to-17", "sr")
    )
    assert control == courts == card and sr == control | {"hard 16": "S S S S S H H H Rh H"}


REFUSED = {
    "acjones4": "seem to be numbers",
    "ajevans99": "no plays for soft 13",
    "jmadden12": "no row heads the columns",
    "mathsvlog": "'12DS' isn't a hand",
    "uchicago-scientific": "no plays for pair 2",
    "wbwakeman": "such as: X = surrender",
}


@pytest.mark.parametrize("file", shared_files("charts/*.csv"))
def test_a_public_table_plays_as_it_reads_or_is_told_what_it_lacks(file):
    if file.stem in REFUSED:
        with pytest.raises(ArenaError, match=REFUSED[file.stem]):
            read_chart_file(file)
        return
    found = find_bot(file, "blackjack", ROOT)
    settings = BlackjackSettings(rules=BlackjackRules(surrender=True))
    played = GAME.chart_of(settings, found.bot(**found.settings))
    assert played == plain_rows(read_chart_file(file))
    # Each is someone's basic strategy, so a shifted row or column would show.
    basic = GAME.chart_of(settings, find_bot("basic", "blackjack", ROOT).bot())
    cells = [(own[up][0], usual[up][0]) for own, usual in zip(played, basic, strict=True) for up in COLUMNS]
    assert sum(own != usual for own, usual in cells) <= 15
