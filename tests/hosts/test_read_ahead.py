"""Fields that are read for a whole batch are those that a view would read by itself."""

import copy
import pickle
from typing import ClassVar

import pytest

from arena import CALL, FOLD, RAISE, Bot


class Keeping(Bot):
    views: ClassVar = []

    def act(self, view):
        self.views.append(view)
        if view.quality > 70 and view.can_raise and view.pot < 20:
            return RAISE
        return CALL if view.quality > 30 or not view.to_call else FOLD


@pytest.mark.parametrize("game", ["holdem", "brag", "draw", "leduc"])
def test_a_view_that_was_read_ahead_equals_a_fresh_one_over_the_same_bytes(play, game):
    Keeping.views.clear()
    assert play([{"bot": Keeping, "count": 2}], 2000, game).rows("faults") == []
    read_ahead = [view for view in Keeping.views if view._first is not None]
    assert len(read_ahead) > len(Keeping.views) / 2
    for view in read_ahead[::7]:
        fresh = view._ruleset.view_over(view._data)
        assert repr(view) == repr(fresh) and isinstance(view, type(fresh))
    assert repr(pickle.loads(pickle.dumps(view))) == repr(copy.deepcopy(view)) == repr(view)


def test_a_field_stays_read_only(play):
    class Assigning(Bot):
        def act(self, view):
            view.pot = view.pot + 1
            return CALL

    run = play([Assigning, "caller"], 2000)
    style = next(row for row in run.rows("styles") if row["name"] != "caller")
    assert style["faults"] == style["decisions"] and "AttributeError" in run.rows("faults")[0]["problem"]
