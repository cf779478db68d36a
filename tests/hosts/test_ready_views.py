"""A view whose fields are made ready shows what a plain one would, stays true, and can't be changed."""

import copy
import gc
import pickle
import sys
import traceback
from pathlib import Path
from types import MemberDescriptorType
from typing import ClassVar

import pytest

import arena
import arena.games.kuhn.game as kuhn
from arena import CALL, FOLD, RAISE, Action, Bot, Card
from arena.compiling.record_views import RecordView
from arena.games.registry import find_game, game_names
from arena.hosts.call_loop import _makers_for


def is_ready(view, name):
    return isinstance(getattr(type(view), name), MemberDescriptorType)


def in_full(value):
    """Every field however deep, with its type, so that 1 can't pass for True or for a card."""
    if isinstance(value, RecordView):
        return {name: in_full(getattr(value, name)) for name in {*value._attributes(), *value._slots}}
    return [in_full(each) for each in value] if type(value) is tuple else (type(value), value)


def plain_twin(view):
    return view._plain_class._over(view._data)


def what_its_methods_give(view):
    arrays = *view.observation().values(), view.features(), view.action_mask()
    texts = str(view), repr(view), view.describe_game(), view.feature_names()
    return [array.tolist() for array in arrays], texts, view.key, view.action_schema()


class AnyGame(Bot):
    def act(self, view):
        choices = list(view._choices().values())
        return choices[int(self.random() * len(choices))]


def faults_of(run):
    return [fault["problem"] for fault in run.rows("faults")]


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_field_becomes_ready_and_is_what_the_bytes_say(play, game):
    class Reading(AnyGame):
        seen: ClassVar = []

        def act(self, view):
            self.hand_over(view)
            return super().act(view)

        def hand_over(self, view):
            assert in_full(view) == in_full(plain_twin(view))
            self.seen.append(view)

    rules = find_game(game)
    pool = [{"bot": Reading, "count": rules.default_seats}]
    assert faults_of(play(pool, 800, game, tables={"hands": 50})) == []
    for shown in rules.view_type, rules.result_type:
        last = next(view for view in reversed(Reading.seen) if shown in type(view).__bases__)
        lazy = [name for name in last._attributes() if not is_ready(last, name)]
        choices_of_fields = {"picks", "opponent_picks", "pick", "opponent_pick"}
        always_empty = {"discards", "usual_discards"} if game == "holdem" else set()  # but under house rules
        assert set(lazy) <= choices_of_fields | always_empty
        assert all(is_ready(record, "hands") for record in last.records)
    first, *_, last = (view for view in Reading.seen if rules.view_type in type(view).__bases__)
    for view in first, last:
        assert what_its_methods_give(view) == what_its_methods_give(view._ruleset.view_over(view._data))


class Banded(Bot):
    def act(self, view):
        if view.quality > 70 and view.can_raise:
            return RAISE
        return CALL if view.quality > 30 or not view.to_call else FOLD


@pytest.mark.slow
def test_a_view_that_is_kept_stays_true(play):
    class Keeping(Banded):
        views: ClassVar = []

        def act(self, view):
            self.views.append(view)
            return super().act(view)

        def hand_over(self, result):
            self.views.append(result)

    class Noting(Banded):
        notes: ClassVar = []

        def act(self, view):
            self.notes.append(in_full(view))
            return super().act(view)

        def hand_over(self, result):
            self.notes.append(in_full(result))

    for bot in Keeping, Noting:
        assert faults_of(play([{"bot": bot, "count": 2}], 400)) == []
    assert len(Noting.notes) > 2000 and [in_full(view) for view in Keeping.views] == Noting.notes

    view = next(view for view in reversed(Keeping.views) if hasattr(view, "to_call"))
    assert is_ready(view, "quality") and not is_ready(view, "pot")
    assert in_full(pickle.loads(pickle.dumps(view))) == in_full(copy.deepcopy(view)) == in_full(view)
    assert view.imagine(0).view().cards == view.cards


@pytest.mark.slow
def test_a_view_stays_true_in_the_traceback_of_a_fault(play):
    class Failing(Banded):
        errors: ClassVar = []

        def act(self, view):
            error = ValueError(view.hand, view.pot)
            self.errors.append(error)
            raise error

    play([Failing, "caller"], 600)
    for error in Failing.errors[-100:]:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        view = frame.f_locals["view"]
        assert is_ready(view, "pot") and (plain_twin(view).hand, plain_twin(view).pot) == error.args


@pytest.mark.slow
def test_no_bot_can_change_what_another_sees(play):
    class Meddling(Banded):
        allowed: ClassVar = []

        def act(self, view):
            self.hand_over(view)
            return super().act(view)

        def hand_over(self, view):
            parts = *view.actions[:2], *view.records, *getattr(view, "shown", ())
            for part in view, *parts:
                for name in part._attributes():
                    getattr(part, name)
                    self.try_to(setattr, part, name, 7)
                    self.try_to(delattr, part, name)
                self.try_to(setattr, part, "note", 7)
            for card in view.board:
                self.try_to(setattr, card, "rank", 7)
                self.try_to(setattr, card, "note", 7)
            for sequence in view.actions, view.records, view.board, view.stacks:
                self.try_to(lambda each: each.clear(), sequence)

        def try_to(self, change, *arguments):
            try:
                change(*arguments)
                self.allowed.append(arguments)
            except AttributeError:
                pass

    class Witness(Banded):
        moves: ClassVar = []

        def act(self, view):
            assert in_full(view) == in_full(plain_twin(view))
            self.moves.extend(view.actions)
            return super().act(view)

    assert faults_of(play([Meddling, Witness], 400)) == [] and Meddling.allowed == []
    assert len(set(map(id, Witness.moves[-500:]))) < 250  # so they were shared


def test_records_are_equal_by_value_whether_or_not_they_are_one_object():
    state = arena.deal("holdem", 1)
    state.play(RAISE)
    state.play(RAISE)
    first, second = state.view().actions
    assert state.view().actions == (first, second) and first != second
    assert len({first, second, *state.view().actions}) == 2


def test_a_field_that_is_seldom_read_is_left_in_the_bytes(play):
    class Glancing(Banded):
        views: ClassVar = []

        def act(self, view):
            if self.random() < 0.01 and view.percentile >= 0:
                self.views.append(view)
            return super().act(view)

    play([{"bot": Glancing, "count": 2}], 10_000)
    assert len(Glancing.views) > 400
    assert is_ready(Glancing.views[-1], "to_call") and not is_ready(Glancing.views[-1], "percentile")


@pytest.mark.parametrize(("answer", "as_code"), [(None, False), ((2,), False), (2.0, True), (2**70, True)])
def test_an_answer_that_is_no_action_is_a_fault_of_its_own_seat(play, answer, as_code):
    class Stray(Bot):
        def act(self, view):
            return Action(answer) if as_code else answer

    run = play([Stray, Banded], 400)
    styles = {row["name"].lower(): row for row in run.rows("styles")}
    assert styles["stray"]["faults"] == styles["stray"]["decisions"] > 0 == styles["banded"]["faults"]
    assert all("is not an action" in problem for problem in faults_of(run))


@pytest.mark.slow
def test_references_are_neither_lost_nor_left_over(play):
    stray = ["no action"]

    class Busy(Banded):
        def act(self, view):
            self.last = view if view.street == 1 else None
            assert view.cards and view.hand_class and view.stacks and view.folded
            assert all(move.action for move in view.actions) and view.records[0].raise_rate >= 0
            if view.hand % 50 == 7:
                raise ValueError(view.bets)
            return stray if view.hand % 50 == 9 else super().act(view)

        def hand_over(self, result):
            return [hand.cards for hand in result.shown]

    def counts():
        play([{"bot": Busy, "count": 2}], 20_000)
        _makers_for.cache_clear()
        gc.collect()
        return sys.getallocatedblocks(), *map(sys.getrefcount, (CALL, stray, Action, Card._from_stored(0)))

    counts()
    (blocks, *before), (later_blocks, *after) = counts(), counts()
    assert abs(later_blocks - blocks) < 2000 and after == before


PROPERTIES = """
    @property
    def doubled(self) -> int:
        return 2 * self.to_call

    @property
    def in_words(self) -> str:
        return "{} to call".format(self.to_call)  # which numba doesn't compile

    @property
    def huge(self) -> int:
        return (self.seat + 2) ** 70

    @property
    def odds(self) -> float:
        return 3 / self.to_call

    def _menu_action("""


@pytest.mark.slow
@pytest.mark.parametrize("as_built_in", [False, True])
def test_a_property_that_machine_code_might_not_follow_is_left_to_python(
    play, tmp_path, monkeypatch, as_built_in
):
    if as_built_in:
        monkeypatch.setattr("arena.hosts.ready_views.properties.is_built_in", lambda _: True)
    source = Path(kuhn.__file__).read_text(encoding="utf-8").replace('"kuhn"', '"odd-kuhn"')
    source = source.replace("__slots__ = ()", "")  # which a user may leave out
    (tmp_path / "odd.py").write_text(source.replace("\n    def _menu_action(", PROPERTIES), encoding="utf-8")

    class Reading(AnyGame):
        views: ClassVar = []

        def act(self, view):
            assert (view.doubled, view.in_words) == (2 * view.to_call, f"{view.to_call} to call")
            assert view.huge == (view.seat + 2) ** 70 and (not view.to_call or view.odds == 3)
            self.views.append(view)
            return super().act(view)

    assert faults_of(play([{"bot": Reading, "count": 2}], 2000, str(tmp_path / "odd.py"))) == []
    facing, unopposed = (
        next(view for view in reversed(Reading.views) if view.to_call == to_call) for to_call in (1, 0)
    )
    ready = [name for name in ("doubled", "in_words", "huge", "odds") if is_ready(facing, name)]
    assert ready == (["doubled", "odds"] if as_built_in else [])
    with pytest.raises(ZeroDivisionError):
        _ = unopposed.odds


def test_a_bot_that_overwrites_its_act_with_none_makes_faults(play):
    class Forgetful(AnyGame):
        def begin(self, view):
            self.act = None

    run = play([Forgetful, "honest"], 200, "kuhn")
    assert "'NoneType' object is not callable" in faults_of(run)[0]
