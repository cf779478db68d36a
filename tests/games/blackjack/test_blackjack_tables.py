"""Blackjack's exact odds, and its decision tables: learned, saved, edited and played."""

import csv
import json
import re
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import openpyxl
import pytest
from support import ROOT, recorded_text
from typer.testing import CliRunner

import arena
from arena import ArenaError
from arena.cli.main import app
from arena.config.document import open_config
from arena.games.blackjack.charts.chart import COLUMNS, plain_rows
from arena.games.blackjack.charts.parsing import read_chart_file
from arena.games.blackjack.game import GAME
from arena.games.blackjack.odds import Odds
from arena.games.blackjack.settings import BlackjackRules, BlackjackSettings
from arena.learning.blackjack.config import read_config
from arena.learning.blackjack.learner import learn_table
from arena.learning.blackjack.saving import save_table
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import find_bot
from arena.runs.storage.run_folder import scratch_folder

RULES = BlackjackRules(shuffle="every-round", surrender=True)


def file_chart(file):
    return plain_rows(read_chart_file(file))


def bot_chart(bot, rules):
    return GAME.chart_of(BlackjackSettings(rules=rules), bot)


def basic_chart(rules):
    return bot_chart(find_bot("basic", "blackjack", BUILT_IN_BOTS).bot(), rules)


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


@pytest.fixture(scope="module")
def learned():
    with scratch_folder() as folder:
        return learn_table(BlackjackSettings(rules=RULES), 4_000_000, 1, 1, folder)


@cache
def basic_grid():
    return [["hand", *COLUMNS], *(list(row.values()) for row in basic_chart(RULES))]


def write_grid(grid, name="mine.csv", encoding="utf-8", **dialect):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(grid)
    return Path(name)


def odds_against(hand, up, *options):
    (row,) = json.loads(command("odds", "blackjack", hand, "--against", up, *options, "--json"))["against"]
    return row


def test_sixteen_against_an_ace_has_its_exact_values():
    found = odds_against("10,6", "a", "--decks", 1)
    assert (round(found["stand"], 6), round(found["hit"], 6)) == (-0.652909, -0.508750)


@pytest.mark.parametrize(
    ("hand", "doubling", "best"),
    [("6 5", "any", "double"), ("2 4 5", "any", "hit"), ("6 5", "none", "hit"), ("A 7", "9-11", "stand")],
)
def test_the_best_play_is_one_that_the_rules_allow(hand, doubling, best):
    found = odds_against(hand, 6, "--set", f"rules.double={doubling}")
    assert found["best"] == best and found["double"] > max(found["hit"], found["stand"])


def naive_odds(shoe, hand, up, peek, hit_soft_17):
    """Deals the hole card first, and then every card that could follow."""

    def total(cards):
        hard = sum(cards) - 10 * cards.count(11)
        return (hard + 10, True) if 11 in cards and hard <= 11 else (hard, False)

    def draws(*out):
        left = {value: count - out.count(value) for value, count in shoe.items()}
        return [(value, count / sum(left.values())) for value, count in left.items() if count]

    def dealer(own, cards):
        house, soft = total(cards)
        if house < 17 or (house == 17 and soft and hit_soft_17):
            return sum(chance * dealer(own, (*cards, card)) for card, chance in draws(*own, *cards))
        lead = total(own)[0] - house
        return 1 if house > 21 else -1 if (house, len(cards)) == (21, 2) else (lead > 0) - (lead < 0)

    def holes(own):
        allowed = [(card, chance) for card, chance in draws(*own, up) if not (peek and card + up == 21)]
        return [(card, chance / sum(each for _, each in allowed)) for card, chance in allowed]

    def stand(own):
        return (
            -1 if total(own)[0] > 21 else sum(chance * dealer(own, (up, hole)) for hole, chance in holes(own))
        )

    def draw(own, then):
        chances = [
            (card, first * second) for hole, first in holes(own) for card, second in draws(*own, up, hole)
        ]
        return sum(chance * then(tuple(sorted((*own, card)))) for card, chance in chances)

    @cache
    def best(own):
        return stand(own) if total(own)[0] >= 21 else max(stand(own), draw(own, best))

    return {"stand": stand(hand), "hit": draw(hand, best), "double": 2 * draw(hand, cache(stand))}


@pytest.mark.parametrize(
    ("hand", "up", "peek", "hit_soft_17"),
    [
        ((7, 11), 10, True, False),
        ((4, 7), 10, False, False),
        ((4, 10), 11, True, True),
        ((6, 6), 6, True, True),
    ],
)
def test_the_odds_are_those_of_a_naive_enumeration(hand, up, peek, hit_soft_17):
    rules = BlackjackRules(decks=1, shoe={2: 0, 3: 1, 5: 0, 10: 7}, peek=peek, hit_soft_17=hit_soft_17)
    assert Odds(rules, up).values(hand) == pytest.approx(
        naive_odds(rules.composition, hand, up, peek, hit_soft_17)
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("T T 5", "bust"),
        ("T", "two or more cards"),
        ("T X", "Can't read 'T X'"),
        ("5 5 5 --decks 1 --up 5 --without 5", "has 4 of the card 5, not 5"),
        ("T 6 --up 5,5", "one up-card"),
    ],
)
def test_a_question_with_no_answer_is_refused(arguments, message):
    with pytest.raises(ArenaError, match=message):
        command("odds", "blackjack", *arguments.split())


def test_the_gain_from_drawing_is_half_a_double_less_standing():
    (row,) = json.loads(command("odds", "blackjack", "--config", "thorp-drawing", "--up", 7, "--json"))[
        "gains"
    ][5:]
    ten_seven, nine_eight = (Odds(BlackjackRules(decks=1), 7).values(hand) for hand in ((10, 7), (9, 8)))
    gains = [plays["double"] / 2 - plays["stand"] for plays in (ten_seven, nine_eight)]
    assert row == {"hand": "hard 17", "7": pytest.approx(100 * (48 * gains[0] + 16 * gains[1]) / 64)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{"decks": 1}, {"decks": 2, "hit_soft_17": True}, {"decks": 6, "peek": False}], ids=str
)
def test_basic_strategy_makes_the_best_play_of_its_soft_hands_and_its_doubles(rules):
    rules = BlackjackRules(**rules)
    chart = {row["hand"]: row for row in basic_chart(rules)}
    hands = {f"soft {11 + card}": [(11, card)] for card in range(2, 10)} | {
        f"hard {total}": [
            each for each in combinations_with_replacement(range(2, 10), 2) if sum(each) == total
        ]
        for total in (9, 10, 11)
    }
    for up in (2, 6, 11):
        odds = Odds(rules, up)
        for hand, holdings in hands.items():
            values = [odds.values(each) for each in holdings]
            best = max(values[0], key=lambda play: sum(each[play] for each in values))
            assert chart[hand][COLUMNS[up - 2]][0] == best[0].upper(), (hand, up)


@pytest.mark.slow
def test_every_clear_cell_of_the_learned_table_is_basic_strategy(learned):
    cells = [
        (row["hand"], up, code, row[up])
        for row in basic_chart(RULES)
        for up, code in zip(COLUMNS, learned.chart[row["hand"]].split(), strict=True)
    ]
    clear = [cell for cell in cells if "?" not in cell[2]]
    assert 240 < len(clear) < len(cells)
    assert [cell for cell in clear if cell[2][0] != cell[3][0]] == []


def test_the_learned_values_are_the_exact_ones(learned):
    rows = [
        row for row in learned.values if row["hand"] in ("pair 10", "pair 8") and row["action"] != "split"
    ]
    exact = {
        (f"pair {card}", up): Odds(RULES, value).values((card, card))
        for card in (8, 10)
        for value, up in enumerate(COLUMNS, 2)
    }
    assert len(rows) == 80
    for row in rows:
        assert abs(row["value"] - exact[row["hand"], row["up"]][row["action"]]) <= 4 * row["error"] + 1e-12
        if row["action"] == "stand":
            assert row["value"] == pytest.approx((row["wins"] - row["losses"]) / 100)


def test_the_command_learns_the_same_table_with_any_number_of_workers():
    arguments = "learn", "blackjack", "statjack", "--hands", "1e5", "--set", "rules.shoe.5=0"
    one, four = (json.loads(command(*arguments, "--json", "--workers", count)) for count in (1, 4))
    assert one["values"] == four["values"] and one["edge"] == four["edge"]
    assert {row["5"] for row in one["chart"]} == {"-"}
    assert file_chart(Path(one["files"]["csv"])) == file_chart(Path(one["files"]["xlsx"]))
    assert re.search(r"pair 10 +(S\?? +){3}- +S", command(*arguments))
    with pytest.raises(ArenaError, match="never overwrites"):
        command(*arguments, "--out", one["run"])


@pytest.mark.parametrize(
    ("preset", "count"), [("thorp-tens", 10), ("thorp-removed-ranks", 9), ("statjack-decks", 5)]
)
def test_a_preset_varies_the_rules_that_it_shares(preset, count):
    config = read_config(open_config(preset))
    variants = config.learning.variants.values()
    assert len({str(rules) for rules in variants}) == count
    assert {rules.shuffle for rules in variants} == {config.rules.shuffle}


def test_an_edited_workbook_plays_as_edited_and_its_run_stands_alone(learned, tmp_path, play):
    file = tmp_path / save_table(learned, tmp_path)["xlsx"]
    book = openpyxl.load_workbook(file)
    sheet = book["Chart"]
    sheet["J13"] = " stand "
    sheet.insert_rows(1, 2)
    sheet["A1"] = "My table"
    book.save(file)

    expected = [
        {key: code.rstrip("?") for key, code in row.items()} for row in file_chart(tmp_path / "table.csv")
    ]
    assert expected[11]["hand"] == "hard 16" and expected[11]["10"] != "S"
    expected[11]["10"] = "S"
    found = find_bot(file, "blackjack", ROOT)
    assert bot_chart(found.bot(**found.settings), RULES) == expected

    run = play([file], 2000, "blackjack")
    file.unlink()
    assert arena.resume(run.folder, hands=2000, workers=1, progress=False).hands == 4000


def test_basic_strategy_from_a_file_plays_the_same_hands_as_the_bot(play):
    rules = RULES.model_dump()
    from_file, built_in = (
        recorded_text(play([{"bot": bot, "name": "one"}], 5000, "blackjack", rules=rules, record="all"))
        for bot in (write_grid(basic_grid()), "basic")
    )
    assert from_file == built_in


def as_printed_on_a_card():
    head, *rows = basic_grid()
    ups = ["", "Ace", *head[1:-2], "T"]
    lines = {row[0]: [row[-1].lower(), *(code.replace("Dh", "D") for code in row[1:-1])] for row in rows}
    return [
        *(["Hard and soft totals, and pairs"], ["Hard", *ups[1:]], ["5-8", *lines["hard 5"]]),
        *([total, *lines[f"hard {total}"]] for total in range(9, 17)),
        *(["17+", *lines["hard 17"]], [], ups),
        *([f"A,{card}", *lines[f"soft {11 + card}"]] for card in range(2, 10)),
        ["Pairs"],
        *([card, *lines[f"pair {card}"], "", "a note"] for card in COLUMNS),
        ["H is hit"],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda: write_grid(basic_grid(), encoding="utf-8-sig", delimiter=";", lineterminator="\r\n"),
        lambda: write_grid(basic_grid(), encoding="utf-16", delimiter="\t", quoting=csv.QUOTE_ALL),
        lambda: write_grid([["", *row] for row in [["Stratégie"], [], *basic_grid()]], encoding="cp1252"),
        lambda: write_grid([basic_grid()[0], *sorted(basic_grid()[1:])]),
        lambda: write_grid(as_printed_on_a_card()),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert file_chart(saved()) == basic_chart(RULES)


@pytest.mark.parametrize(
    ("row", "column", "text", "message"),
    [
        (12, 9, "X", "row 13, hard 16 against 10: 'X' is no play"),
        (12, 9, "", "row 13, hard 16 against 10: it is empty"),
        (12, 9, "P", "only a pair can"),
        (12, 0, "hard 15", "row 13 gives hard 15 a second time"),
        (12, 0, "hrad 16", "'hrad 16' isn't a hand"),
        (12, 0, "hard 21", "no plays for hard 16"),
        (0, 3, "x", "no row heads the columns"),
    ],
)
def test_a_mistake_in_a_table_is_pointed_at(row, column, text, message):
    grid = [list(cells) for cells in basic_grid()]
    grid[row][column] = text
    with pytest.raises(ArenaError, match=re.escape(message)):
        file_chart(write_grid(grid))
