"""Bots that load what training saved, and bots that draw on PyTorch's global generator."""

import subprocess
import sys

import pytest
from support import recorded_text

import arena
from arena.hosts.sandbox.confinement import what_is_missing

confined = pytest.mark.skipif(bool(what_is_missing()), reason="no sandbox here")
PLAIN_AND_SANDBOXED = [False, pytest.param(True, marks=confined)]
LOADER = """
    import pickle
    from arena import CALL, RAISE, Bot
    {imports}

    class Trained(Bot):
        def begin(self, table):
            with (self.folder / "trained.pkl").open("rb") as file:
                self.policy = {unpickle}(file)

        def act(self, view):
            return RAISE if self.policy.raises else CALL
"""


def train(folder, script):
    subprocess.run([sys.executable, "-B", "-c", script], cwd=folder, check=True)


@pytest.fixture
def trained(write):
    def folder_of(name, raises, module="policy", imports="import policy", unpickle="pickle.load"):
        policy = f"class Policy:\n    raises = {raises}\n"
        folder = write(f"{name}/bot.py", LOADER.format(imports=imports, unpickle=unpickle)).parent
        write(f"{name}/{module.replace('__main__', 'policy').replace('.', '/')}.py", policy)
        define = policy if module == "__main__" else f"from {module} import Policy\n"
        train(folder, f"{define}import pickle\nopen('trained.pkl', 'wb').write(pickle.dumps(Policy()))")
        return folder

    return folder_of


def hands_of(play, first, second, sandbox=False):
    pool = [{"bot": first, "name": "first"}, {"bot": second, "name": "second"}]
    run = play(pool, 8, record="all", tables={"hands": 4}, tournament={"sandbox": sandbox})
    assert run.rows("faults") == [] and run.hands == 8
    return recorded_text(run)


@pytest.mark.parametrize("sandbox", PLAIN_AND_SANDBOXED)
def test_two_bots_unpickle_each_its_own_class_of_one_name(play, trained, tmp_path, sandbox):
    ann, bob = trained("ann", raises=True), trained("bob", raises=False)
    assert hands_of(play, ann, bob / "bot.py", sandbox) == hands_of(play, "raiser", "caller")
    assert "policy" not in sys.modules
    (bob / "policy.py").unlink()
    again = arena.rerun(tmp_path / "run-0", workers=1, progress=False)
    assert again.hands == 8 and again.rows("faults") == []


@pytest.mark.parametrize(
    "how",
    [
        {"imports": ""},
        {"module": "models.deep.policy", "imports": ""},
        {"module": "__main__", "imports": "from policy import Policy"},
        {"unpickle": "pickle._load"},
    ],
    ids=["not imported", "in a package", "saved by a script", "unpickled by a library's code"],
)
def test_a_pickle_loads_as_it_would_in_a_script(play, trained, how):
    main = sys.modules["__main__"]
    assert hands_of(play, trained("ann", True, **how), "caller") == hands_of(play, "raiser", "caller")
    assert sys.modules["__main__"] is main and not {"policy", "models"} & set(sys.modules)


@confined
def test_a_sandboxed_bot_py_gets_no_folder_that_we_work_in_or_that_holds_a_rival(play, trained, monkeypatch):
    folder = trained("ann", raises=True)
    rival = folder / "rival.py"
    rival.write_text((folder / "bot.py").read_text())
    with pytest.raises(arena.ArenaError, match=r"rival\.py lies in the folder of bot"):
        play([folder / "bot.py", rival], 8, tournament={"sandbox": True})
    monkeypatch.chdir(folder)
    assert "In the sandbox a lone file" in str(
        play(["bot.py", "caller"], 8, tournament={"sandbox": True}).notes
    )


@confined
@pytest.mark.parametrize("reference", ["ann", "ann/bot.py"])
def test_a_sandboxed_folder_may_hold_its_own_genome_but_not_a_rivals(play, trained, write, reference):
    trained("ann", raises=True)
    own, rival = write("ann/own.yaml", "bot: bot.py"), write("ann/rival.yaml", "bot: caller")
    with pytest.raises(arena.ArenaError, match=r"rival\.yaml lies in the folder of"):
        play([reference, rival], 8, tournament={"sandbox": True})
    assert play([reference, own], 8, tournament={"sandbox": True}).hands == 8


@confined
@pytest.mark.slow
def test_a_sandboxed_folder_may_not_hold_a_rivals_chart(play, write):
    write("ann/bot.py", "from arena import *\nclass Ann(Bot):\n def act(self, view): return STAND")
    hands = [
        *range(5, 22),
        *(f"A{card}" for card in range(2, 10)),
        *(f"{card}-{card}" for card in "23456789TA"),
    ]
    rows = "".join(f"{hand}{',S' * 10}\n" for hand in hands)
    chart = write("ann/rival.csv", f"hand,2,3,4,5,6,7,8,9,10,A\n{rows}")
    with pytest.raises(arena.ArenaError, match=r"rival\.csv lies in the folder of ann"):
        play(["ann", chart], 8, "blackjack", {"sandbox": True})


@confined
def test_the_host_is_told_when_a_sandboxed_bot_py_is_given_its_folder(play, trained, caplog):
    folder = trained("ann", raises=True)
    play([folder, "caller"], 8, tournament={"sandbox": True})
    assert "can read" not in caplog.text
    play([folder / "bot.py", "caller"], 8, tournament={"sandbox": True})
    assert f"can read all of {folder}" in caplog.text


@confined
def test_a_bot_py_that_names_only_itself_stays_a_lone_file(play, write):
    code = 'from arena import *\nclass Lone(Bot):\n def act(self, view): return CALL  # "bot.py"'
    pool = [write(f"class/{name}.py", code) for name in ("bot", "rival")]
    assert play(pool, 8, tournament={"sandbox": True}).hands == 8


STAND_IN_FOR_TORCH = """
    import random
    _generator = random.Random()
    manual_seed, rand = _generator.seed, _generator.random
    get_rng_state, set_rng_state = _generator.getstate, _generator.setstate
"""
DRAWER = """
    from arena import CALL, RAISE, Bot

    class Drawer(Bot):
        def act(self, view):
            import torch
            return RAISE if torch.rand({shape}) < 0.5 else CALL
"""


def test_pytorch_is_seeded_whenever_it_is_imported_and_only_a_bot_imports_it(play, write, monkeypatch):
    monkeypatch.syspath_prepend(write("library/torch.py", STAND_IN_FOR_TORCH).parent)
    monkeypatch.setitem(sys.modules, "torch", None)  # so that it is put back as it was
    del sys.modules["torch"]
    idle = write("idle.py", DRAWER.format(shape="").replace("import torch", "return CALL"))
    hands_of(play, idle, "caller")
    assert "torch" not in sys.modules
    drawer = write("drawer.py", DRAWER.format(shape=""))
    imported_in_play = hands_of(play, drawer, "caller")
    state = sys.modules["torch"].get_rng_state()
    assert hands_of(play, drawer, "caller") == imported_in_play
    assert sys.modules["torch"].get_rng_state() == state


NET = """
    import torch

    class Net(torch.nn.Linear):
        raises = property(lambda self: self(torch.rand(1)).item() < 0.5)
"""


@pytest.mark.parametrize(
    "sandbox", [False, pytest.param({"memory_mb": 4000, "load_seconds": 200}, marks=confined)]
)
def test_a_whole_pytorch_model_loads_and_repeats_under_a_seed(play, write, sandbox):
    torch = pytest.importorskip("torch")
    write("ann/net.py", NET)
    load = "(lambda file: torch.load(file, weights_only=False))"
    folder = write("ann/bot.py", LOADER.format(imports="import torch", unpickle=load)).parent
    identity = "net = Net(1, 1, bias=False); torch.nn.init.ones_(net.weight)"
    train(folder, f"from net import Net, torch; {identity}; torch.save(net, 'trained.pkl')")
    first = hands_of(play, folder, "caller", sandbox)
    torch.rand(5)
    assert hands_of(play, folder, "caller", sandbox) == first and "cbr" in first
