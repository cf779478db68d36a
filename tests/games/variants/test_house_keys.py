"""Hold'em under other keys, against a ranking that is written from the rule book."""

import random
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from league_support import needs_sandbox
from support import arena_command, as_plain_python, dealt, new_table, recorded_text, slow, take_turns

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Card
from arena.authoring.game_check import PROMISES
from arena.cards.masks import mask_of
from arena.cards.notation import parse_cards
from arena.games.actions import ACCEPTED, ILLEGAL
from arena.games.betting.discards import discarding
from arena.games.holdem.quality import holdem_quality
from arena.games.holdem.variant.asking import VALUE, ask, shared_judge
from arena.games.holdem.variant.judge import load_judge
from arena.runs.storage.history_reader import history_file, read_hands

OMAHA, SHORT = {"hole_cards": 4, "must_use": 2}, {"lowest_rank": 6}
PINEAPPLE, CRAZY = ({"hole_cards": 3, "discard": when} for when in ("before-flop", "after-flop"))
SHAPES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), "straight", "flush", (3, 2), (4, 1), "both"]


def naive_five(cards, lowest):
    counts = Counter(card // 4 + 2 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if ranks == [14, *range(lowest + 3, lowest - 1, -1)] and lowest < 10:
        ranks = [*ranks[1:], lowest - 1]
    is_run, is_flush = len(ranks) == 5 and ranks[0] - ranks[4] == 4, len({card % 4 for card in cards}) == 1
    shape = tuple(sorted(counts.values(), reverse=True))
    place = SHAPES.index(
        "both" if is_run and is_flush else "flush" if is_flush else "straight" if is_run else shape
    )
    return place + 1.5 * (lowest > 2 and SHAPES[place] == "flush"), ranks


def naive_best(hole, board, must_use=None, lowest_rank=2, **_):
    hands = combinations([*hole, *board], 5)
    if must_use:
        hands = (a + b for a in combinations(hole, must_use) for b in combinations(board, 5 - must_use))
    return max(naive_five(hand, lowest_rank) for hand in hands)


def pack_for(rules):
    return list(range(4 * (rules.get("lowest_rank", 2) - 2), 52))


@pytest.mark.parametrize(
    ("held", "shared", "rules"),
    [
        (4, 5, OMAHA),
        (5, 5, {"must_use": 2, "lowest_rank": 7}),
        (2, 5, SHORT),
        (5, 5, {"lowest_rank": 10}),
        (3, 5, {"must_use": 1}),
        (5, 5, {"must_use": 3, "lowest_rank": 9}),
        (5, 5, {"must_use": 5}),
        slow(5, 7, {}),
        slow(2, 10, SHORT),
    ],
)
def test_hands_rank_as_the_rule_book_says(held, shared, rules):
    load_judge()
    rng, found = random.Random(1), []
    for _ in range(250):
        pack = [card for card in pack_for(rules) if card % 4 < 3] if rng.random() < 0.5 else pack_for(rules)
        cards = rng.sample(pack, held + shared)
        hole, board = cards[:held], cards[held:]
        keys = rules.get("must_use", 0), rules.get("lowest_rank", 2) - 2
        value = ask(VALUE, (mask_of(hole), 0, mask_of(board), 0, 0, held, 0, 0, *keys, 0))
        found.append((value, naive_best(hole, board, **rules)))
    found.sort()
    for (low, naive_low), (high, naive_high) in pairwise(found):
        assert naive_low == naive_high if low == high else naive_low < naive_high


@pytest.mark.parametrize(
    ("rules", "cards", "winner"),
    [
        (
            OMAHA,
            "As 2d 3d 4c  7c 7d 8h 9h  Ks Qs Js Ts 2h",
            1,
        ),  # one spade makes no flush, nor one ace a straight
        ({"hole_cards": 4}, "As 2d 3d 4c  7c 7d 8h 9h  Ks Qs Js Ts 2h", 0),
        (SHORT, "As 6s  Kh Kd  Ks 9s 9d 7s Jc", 0),  # a flush beats a full house
        (SHORT, "Ah 6s  9c 9h  7s 8d 9d Kc Qc", 0),  # A-6-7-8-9 is a straight, and beats three of a kind
    ],
)
def test_the_pot_goes_by_the_rules_in_play(rules, cards, winner):
    table = take_turns(dealt("holdem", 2, cards, rules=rules), *[CALL] * 8)
    assert table.over and table.won[winner] == 2


def naive_quality(view, rules, samples, rng):
    def kept(hole, flop):
        if "discard" not in rules or len(hole) == 2:
            return hole
        seen = flop if rules["discard"] == "after-flop" else []
        return max(combinations(hole, 2), key=lambda pair: holdem_quality(mask_of(pair), mask_of(seen)))

    unseen = [card for card in pack_for(rules) if card not in (*view.cards, *view.board, *view.discards)]
    count, points = rules.get("hole_cards", 2), 0
    for _ in range(samples):
        drawn = rng.sample(unseen, count + 5 - len(view.board))
        board = [*view.board, *drawn[count:]]
        own, rival = (
            naive_best(kept(each, board[:3]), board, **rules) for each in (view.cards, drawn[:count])
        )
        points += (own > rival) + (own >= rival)
    return 50 * points / samples


def views_of(rules, seed):
    state = arena.deal("holdem", seed, rules=rules)
    while not state.over:
        if state.seat == 0 and state.view().decision == "bet":
            yield state.view()
        state.play(CALL)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [OMAHA, SHORT, PINEAPPLE, CRAZY, {"hole_cards": 3, "must_use": 1}], ids=str)
def test_quality_is_that_of_a_naive_twin_within_their_errors(rules):
    rng = random.Random(2)
    views = [view for seed in range(4) for view in views_of(rules, seed)]
    gaps = np.array([view.quality - naive_quality(view, rules, 600, rng) for view in views])
    assert abs(gaps.mean()) < 1.8 and abs(gaps).max() < 8  # each has a standard error of up to 2.5


def test_quality_is_exact_on_a_short_decks_river():
    *_, view = views_of(SHORT, 3)
    own = naive_best(view.cards, view.board, **SHORT)
    unseen = [card for card in pack_for(SHORT) if card not in (*view.cards, *view.board)]
    rivals = [naive_best(pair, view.board, **SHORT) for pair in combinations(unseen, 2)]
    assert view.quality == pytest.approx(
        50 * np.mean([(own > each) + (own >= each) for each in rivals]), abs=1e-4
    )


def test_the_same_cards_have_the_same_quality_whatever_was_asked_before():
    def figures(cards, **keys):
        view = arena.spot("holdem", cards, "call; check", board="Ks 9d 4c", rules=OMAHA, **keys)
        return view.quality, view.percentile

    first = figures("As Ah 7d 2c")
    shared_judge.array["qualities"] = shared_judge.array["scale_keys"] = 0
    assert figures("2c 7d Ah As", betting={"structure": "no-limit"}) == first != figures("As Ah 7d 3c")


def test_percentiles_are_spread_evenly():
    places = [next(views_of(OMAHA, seed)).percentile for seed in range(400)]
    assert np.histogram(places, 4, (0, 100))[0] == pytest.approx([100] * 4, abs=35)


def test_quality_is_worked_out_only_for_a_bot_that_reads_it(play):
    class Watcher(Bot):
        def act(self, view):
            return CALL

        def hand_over(self, result):
            assert all(len(each.cards) == 4 for each in result.shown)

    load_judge()
    shared_judge.array["qualities"] = 0
    assert play([Watcher, "raiser"], 200, rules=OMAHA).rows("faults") == []
    assert not shared_judge.array["qualities"].any()
    play(["pot-odds", "raiser"], 200, rules=OMAHA)
    assert shared_judge.array["qualities"].any()


@pytest.mark.parametrize(
    ("rules", "cards", "board", "seen"),
    [
        (OMAHA, "As 2d 3d 8c", "Ks Qs Js", ("high card", False, 0)),
        (OMAHA, "As 2s 9d Th", "Ks Qs 3h", ("high card", True, 1)),
        (OMAHA, "9s 8d 6c 5h", "Th 7s 2c", ("high card", False, 4)),
        (SHORT, "As 6d", "7c 8h Ks", ("high card", False, 1)),
        (SHORT, "Ks Kd", "Kc 8h 8s", ("full house", False, 0)),
    ],
)
def test_classes_and_draws_go_by_the_rules_in_play(rules, cards, board, seen):
    view = arena.spot("holdem", cards, "call; check", board=board, rules=rules)
    assert (view.hand_class, view.flush_draw, view.straight_draws) == seen


def test_each_player_discards_once_the_streets_betting_is_over():
    table = take_turns(dealt("holdem", 2, "As 7d Ah  2c Kd Ks  3h 8c 9d Jh 4s", rules=PINEAPPLE), CALL, CALL)
    view = table.view()
    assert (view.decision, view.seat, view.board, view.usual_discards) == ("discard", 0, (), (Card("7d"),))
    assert [table.act(discarding(places).code) for places in (0, 0b11, 0b1000)] == [ILLEGAL] * 3
    assert table.act(view.discard([Card("Ah")]).code) == ACCEPTED
    assert table.act(FOLD.code) > 0  # it is adjusted to the usual discard
    view = table.view()
    assert (view.decision, view.cards, view.discards) == ("bet", (Card("As"), Card("7d")), (Card("Ah"),))
    take_turns(table, *[CALL] * 6)
    assert table.won == [-2, 2] and list(table.result(0).shown[1].cards) == parse_cards("Kd Ks")
    assert "a discards Ah, b discards 2c" in table.game.narrate(table.record, "ab")[2]


def test_the_public_record_of_bluffs_tells_nothing_of_a_discard():
    near_fifty = "8h 3d", "8h Ad", "9h 3d", "9h Ad", "Jd 3d", "Jd Ad"

    def bluffs(kept, thrown):
        table = dealt("holdem", 2, f"{kept} {thrown}  Kd Ks 2c  Kh 8c 9d Jh 4s", rules=PINEAPPLE)
        take_turns(table, CALL, CALL, discarding(0b100), *[CALL] * 5, RAISE, CALL)
        return table.result(1).records[0].bluffs

    counts = [{bluffs(kept, f"{rank}{suit}") for rank in "567" for suit in "cdhs"} for kept in near_fifty]
    assert all(len(each) == 1 for each in counts) and set().union(*counts) == {0, 1}


def test_players_who_are_all_in_still_discard():
    betting = {"structure": "no-limit", "stack": 4}
    table = take_turns(
        dealt("holdem", 2, "As 7d Ah  2c Kd Ks  7h 7c 9d", rules=CRAZY, betting=betting), RAISE, CALL
    )
    assert table.view().usual_discards != (Card("7d"),)
    assert take_turns(table, CALL, CALL).over


@pytest.mark.parametrize("promise", PROMISES)
@pytest.mark.parametrize(
    "table",
    [
        {"seats": 3, "rules": CRAZY | SHORT, "betting": {"structure": "no-limit", "stack": [9, 40, 200]}},
        slow({"seats": 9, "rules": {"hole_cards": 5, "must_use": 2}, "betting": {"structure": "pot-limit"}}),
        slow(
            {
                "seats": 5,
                "rules": PINEAPPLE,
                "betting": {"structure": "doubling"},
                "shuffling": {"riffles": 2},
            }
        ),
        slow(
            {
                "seats": 4,
                "rules": OMAHA | {"discard": "after-flop"},
                "betting": {"stack": 9, "carry": "elimination"},
            }
        ),
    ],
)
def test_variants_keep_the_contract(table, promise):
    PROMISES[promise](new_table("holdem", **table)._ruleset, 60)


@pytest.mark.slow
def test_built_in_bots_play_a_variant_alike_compiled_and_plain(play):
    bots = [arena.built_in(name) for name in ("tight-aggressive", "tactician", "network", "random")]
    names = [bot.__name__ for bot in bots]
    runs = [
        play(
            [{"bot": convert(bot), "name": name} for bot, name in zip(bots, names, strict=True)],
            600,
            rules=CRAZY,
            record="all",
        )
        for convert in (lambda bot: bot, as_plain_python)
    ]
    assert recorded_text(runs[0]) == recorded_text(runs[1]) and runs[0].rows("faults") == []
    assert {hand.check().status for hand in read_hands(history_file(runs[0].folder))} == {"matched"}


def test_an_imagined_hand_fits_the_view():
    view = arena.spot("holdem", "As Ah", "call; check; discard 1; call", seats=2, rules=PINEAPPLE)
    for seed in range(40):
        state = view.imagine(seed)
        assert state.view()._data == view._data
        while not state.over:
            state.play(CALL)
        result = state.result(view.seat)
        cards = [*view.discards, *result.board, *(card for each in result.shown for card in each.cards)]
        assert len(set(cards)) == len(cards) == 10


@pytest.mark.parametrize(("preset", "code"), [("omaha", "PO"), ("short-deck", "NS")])
def test_phh_is_written_and_read_back(preset, code):
    changes = {
        "pool": ["random", "raiser", "caller"],
        "tables.seats": 3,
        "tournament.hands": 90,
        "record": "all",
    }
    run = arena.tournament(preset, set=changes, seed=1, workers=1, progress=False)
    assert recorded_text(run).count(f'variant = "{code}"') == run.hands
    assert {hand.check().status for hand in read_hands(history_file(run.folder))} == {"matched"}


def test_a_short_deck_record_with_a_low_card_is_refused(write):
    actions = ["d dh p1 As2s", "d dh p2 KdKh", "p2 f"]
    text = (
        f"variant='NS'\nantes=[0,0]\nblinds_or_straddles=[1,2]\nmin_bet=2\nstarting_stacks=[9,9]\n{actions=}"
    )
    (hand,) = read_hands(write("low.phh", text))
    assert hand.check().problem == "the deck of 36 cards has no 2s"


@pytest.mark.parametrize(
    ("seats", "rules", "problem"),
    [
        (10, {"hole_cards": 5}, "need 55 cards. The deck has 52, which is enough for 9 seats"),
        (8, OMAHA | SHORT, "need 37 cards. The deck has 36, which is enough for 7 seats"),
        (2, {"discard": "after-flop"}, "needs hole_cards of 3 or more"),
        (2, PINEAPPLE | {"must_use": 3}, "a player keeps only 2 cards"),
    ],
)
def test_rules_that_cannot_be_dealt_are_refused(seats, rules, problem):
    with pytest.raises(ArenaError, match=problem):
        arena.deal("holdem", seats=seats, rules=rules)


@pytest.mark.parametrize(
    ("preset", "bot", "rules"),
    [("omaha", "no-limit-solved", "4 hole cards"), ("teen-patti", "brag-solved", "teen patti's order")],
)
def test_a_solved_bot_is_refused_with_the_reason(preset, bot, rules):
    done = arena_command("tournament", "--rules", preset, bot, "caller")
    assert (
        done.returncode == 2
        and f"was made for the ordinary rules, and can't play with {rules}" in done.stderr
    )


@needs_sandbox
@pytest.mark.slow
def test_a_solved_bot_is_refused_in_the_sandbox_too(play, write):
    bot = write("mine.py", "import arena\nclass Mine(arena.built_in('limit-solved')):\n    pass")
    with pytest.raises(ArenaError, match="was made for the ordinary rules"):
        play([str(bot), "caller"], rules=SHORT, tournament={"sandbox": True})


@pytest.mark.slow
def test_a_reply_is_learned_and_then_plays_only_those_rules(play):
    changes = {"exploit.hands": 20_000, "tournament.hands": 4000}
    run = arena.exploit("caller", rules="short-deck", set=changes, seed=1, workers=1, progress=False)
    reply = str(run.folder / "champion.yaml")
    match = play([reply, "caller"], 2000, rules=SHORT, betting={"structure": "no-limit"})
    assert match.rows("leaderboard")[0]["name"] != "caller" and match.rows("leaderboard")[0]["low"] > 0
    with pytest.raises(
        ArenaError, match="made for a deck of 36 cards, and can't play with the ordinary rules"
    ):
        play([reply, "caller"])


def test_the_starter_for_a_preset_makes_its_discard(play):
    assert "--rules pineapple" in arena_command("new", "mine", "--game", "pineapple").stdout
    assert 'view.decision == "discard"' in Path("mine.py").read_text()
    run = play(["mine.py", "caller"], 80, rules=PINEAPPLE)
    assert run.rows("faults") == [] and [row["adjusted"] for row in run.rows("styles")] == [0, 0]
