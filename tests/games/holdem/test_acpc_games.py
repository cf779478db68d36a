"""ACPC game definitions, taken as a config's rules."""

import tomllib

import pytest
from support import recorded_text

import arena
from arena import ArenaError
from arena.config.document import open_config
from arena.players.adapters.acpc import program as acpc

CARDS = "numRounds = 4\nnumSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\n"
HEADS_UP = "numPlayers = 2\nblind = 100 50\nfirstPlayer = 2 1 1 1\nstack = 20000 20000\n"
NO_LIMIT = f"GAMEDEF\nnolimit\n{HEADS_UP}{CARDS}END GAMEDEF\n"
THREE = "numPlayers = 3\nblind = 5 10 0\nfirstPlayer = 3\nraiseSize = 10 10 20 20\nmaxRaises = 3 4 2 1\n"
LIMIT = f"# three-handed\nGAMEDEF\nlimit\n{THREE}{CARDS}END GAMEDEF\n"


class CallingProgram:
    """Stands where the connection would."""

    broken = last_sent = ""

    def __init__(self):
        self.heard = []
        self.send = self.heard.append

    def next_hand(self):
        return 0

    def answer_to(self, state):
        return "c"

    def release(self):
        pass


def test_a_limit_game_allows_the_raises_that_its_file_does(play, write):
    write("three.game", LIMIT)
    run = play([{"bot": "raiser", "count": 3}], 3, game="three.game", record="all", tables={"hands": 1})
    hand = tomllib.loads(recorded_text(run))["1"]
    raises = [action for action in hand["actions"] if "cbr" in action]
    assert hand["blinds_or_straddles"] == [5, 10, 0] and raises[0].startswith("p3")
    assert [int(each.split()[-1]) for each in raises] == [20, 30, 40, 10, 20, 30, 40, 20, 40, 20]


@pytest.mark.parametrize(
    ("stock", "seats", "blinds", "first", "button"),
    [
        (NO_LIMIT, 2, ("100 50", "50 100"), ("2 1 1 1", "1 2 2 2"), 1),
        (LIMIT, 3, ("5 10 0", "0 5 10"), ("Player = 3", "Player = 1 2 2 2"), 1),
        (LIMIT, 3, ("5 10 0", "10 0 5"), ("Player = 3", "Player = 2 3 3 3"), 2),
    ],
)
def test_renumbered_seats_play_the_same_game_and_a_program_hears_their_numbers(
    play, write, monkeypatch, stock, seats, blinds, first, button
):
    write("stock.game", stock)
    write("renumbered.game", stock.replace(*blinds).replace(*first))
    pool = [{"bot": "random", "count": seats}]
    one, other = (play(pool, 12, game=name, record="all") for name in ("stock.game", "renumbered.game"))
    assert recorded_text(one) == recorded_text(other)

    program = CallingProgram()
    monkeypatch.setattr(acpc, "start_program", lambda *_: program)
    tables, rules = {"hands": 6}, {"duplicate": False}
    pool = ["acpc:it", {"bot": "caller", "count": seats - 1}]
    run = play(pool, 6 * seats, game="renumbered.game", record="all", tables=tables, tournament=rules)
    assert run.rows("faults") == []
    openings = [line.split(":") for line in program.heard if not line.split(":")[3]]
    for hand, (_, position, _, _, cards) in zip(
        tomllib.loads(recorded_text(run)).values(), openings, strict=True
    ):
        place = hand["players"].index("it")  # from the seat after the button
        assert int(position) == (button + place) % seats
        assert cards.split("|")[int(position)] == hand["actions"][place].split()[-1]


def test_a_run_stands_without_the_file(play, write):
    file = write("deep.game", NO_LIMIT)
    run = play(["random", "caller"], 20, game="deep.game")
    file.unlink()
    assert arena.rerun(run.folder, workers=1, progress=False).leaderboard.equals(run.leaderboard)


def test_the_file_is_a_config_or_a_configs_game_however_it_was_saved(write, tmp_path):
    config = write("rules/match.yaml", "game: deep.GAME")
    file = tmp_path / "rules" / "deep.GAME"
    file.write_text(NO_LIMIT.upper().replace(" = ", "\t") + "notes", encoding="utf-8-sig", newline="\r\n")
    changed = open_config({})
    changed.set("game", str(file))
    betting = {"structure": "no-limit", "blinds": [50, 100], "stack": 20_000}
    for document in open_config(file), open_config(config), changed:
        assert document.data == {"game": "holdem", "betting": betting, "tables": {"seats": 2}}


def test_a_config_that_contradicts_its_game_file_is_refused(write):
    write("deep.game", NO_LIMIT)
    with pytest.raises(ArenaError, match=r"line 2: betting\.stack: is 200, but deep\.game makes it 20000"):
        open_config(write("match.yaml", "game: deep.game\nbetting: {stack: 200}"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("20000 20000", "20000 500", "stack is 20000 500, .* per-seat stacks"),
        ("20000 20000", "20000", "stack is 20000, and needs 2 numbers"),
        ("20000 20000", "20,000 20,000", "line 6 should give stack whole numbers"),
        ("100 50", "50 100", "blind is 50 100, but .* blind = 100 50"),
        ("2 1 1 1", "1 2 2 2", "blind is 100 50, but .* seat 2 open the flop, .* blind = 50 100"),
        ("2 1 1 1", "1 1 1 1", "firstPlayer is 1 1 1 1, but .* firstPlayer = 2 1 1 1"),
        ("2 1 1 1", "2 1 2 1", "firstPlayer is 2 1 2 1, but .* firstPlayer = 2 1 1 1"),
        ("2 1 1 1", "2 3 3 3", "firstPlayer is 2 3 3 3, but the seats are 1 to 2"),
        ("numRanks = 13", "numRanks = 3", "numRanks is 3, but .* only Texas hold'em"),
        ("numHoleCards = 2\n", "", "numHoleCards is missing"),
        ("numPlayers = 2", "numPlayers = 11", "numPlayers is 11"),
        ("nolimit", "limit", "raiseSize is missing"),
        ("nolimit", "potlimit", "line 2, 'potlimit', doesn't belong"),
        ("nolimit", "nolimit\nante = 5 5", "line 3, 'ante = 5 5', doesn't belong"),
        ("nolimit", "nolimit\nmaxRaises = 1 0", "maxRaises is 0"),
        ("nolimit", "nolimit\nblind = 2 1", "gives blind a second time"),
    ],
)
def test_what_cannot_be_dealt_is_refused_by_name(write, old, new, message):
    with pytest.raises(ArenaError, match=rf"odd\.game: .*{message}"):
        open_config(write("odd.game", NO_LIMIT.replace(old, new)))
