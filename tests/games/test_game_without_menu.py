"""A user's game needn't name its actions, unless something has to choose among them."""

from pathlib import Path

import pytest
from support import arena_command

import arena
import arena.games.kuhn.game as kuhn

BOT = """
    from arena import CALL, RAISE, Bot, Gene

    class Mine(Bot):
        boldness = Gene(0, 1)

        def act(self, view):
            return RAISE if self.random() < self.boldness else CALL
"""
pytestmark = pytest.mark.slow  # the game has to be compiled


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Kuhn poker, without the parts that a game may leave out."""
    source = Path(kuhn.__file__).read_text(encoding="utf-8").replace('"kuhn"', '"bare"')
    for start, end in [
        ("    _MENU =", "    @property\n    def can_raise"),
        ("    def _menu_action", "    def __str__"),
        ("    def tell_action", "    def scene"),
        ("    model_bots", "    settings_type"),
    ]:
        before, _, rest = source.partition(start)
        source = before + rest[rest.index(end) :]
    file = tmp_path_factory.mktemp("game") / "bare.py"
    file.write_text(source, encoding="utf-8")
    return str(file)


@pytest.mark.page
def test_it_is_played_reported_replayed_checked_compared_and_evolved(game, write):
    write("mine.py", BOT)
    write("other.py", BOT.replace("self.boldness", "0"))
    write("bare.yaml", f"game: {game}\npool: [{{bot: mine.py, count: 4}}]\nevolution: {{evenings: 2}}")
    few = "--hands 400 --workers 1 --seed 1"
    for command in (
        f"tournament --game {game} mine.py other.py {few} --out run --set record=all",
        "report run",
        "leaks run --bot mine --workers 1",
        "replay run --hand 3 --debug mine.py",
        "replay run/hands.jsonl --verify",
        "resume run --hands 200 --workers 1",
        "rerun run --workers 1",
        f"check mine.py --game {game} --hands 400",
        f"compare mine.py other.py --against other.py --game {game} {few}",
        "evolve bare.yaml --workers 1 --set tournament.hands=400",
    ):
        done = arena_command(*command.split())
        assert done.returncode == 0, (command, done.stderr)
    assert "mine raises" in Path("run/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    ["play GAME --against mine.py", "exploit mine.py --game GAME --out run", "solve bare.yaml --out run"],
)
def test_a_command_that_chooses_among_actions_says_what_to_add(game, write, command):
    write("mine.py", BOT)
    write("bare.yaml", f"game: {game}")
    done = arena_command(*command.replace("GAME", game).split())
    assert done.returncode == 2 and "Give it `_MENU`" in done.stderr


def test_a_state_can_be_played_but_not_asked_for_its_actions(game):
    state = arena.deal(game, seed=1)
    for asks in (
        lambda: state.legal_actions,
        state.view().action_mask,
        lambda: state.view().action_from("call"),
        lambda: arena.pettingzoo_env(game),
    ):
        with pytest.raises(arena.ArenaError, match="Give it `_MENU`"):
            asks()
    state.play(arena.RAISE)
    state.play(arena.FOLD)
    assert sorted(state.winnings) == [-1, 1]
