"""The manual's examples run, in order, a page to a folder. So does every preset, briefly."""

import re
import shlex
from pathlib import Path

import pytest
from league_support import what_is_missing
from support import ROOT, arena_command, keys_of, slow

import arena
from arena.authoring.starter import write_starter
from arena.config.document import open_config, preset_files
from arena.evolution.studies.config import StudyConfig
from arena.games.registry import find_game, game_names
from arena.league.config import LeagueOptions
from arena.solving.config import Exploit, Solving
from docs.generator.api import UNEXPLAINED
from docs.generator.pages import FOLDER, pages

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
QUICK_PAGES = {"README", "brag", "leduc", "compare-bots", "search-a-hand", "train-a-policy"}
TUTORIAL = ROOT / "docs" / "tutorial.md"
SHORT = ["tables.hands=4", "tournament.hands=4000"]
SHORTENED = {
    "tournament": SHORT,
    "evolve": [*SHORT, "evolution.evenings=2"],
    "exploit": ["tables.hands=4", "tournament.hands=400", "exploit.hands=400"],
    "solve": [
        "tables.hands=4",
        "tournament.hands=400",
        "exploit.hands=400",
        "solving.deals=1",
        "solving.also=[]",
    ],
    "study": [*SHORT, "evolution.evenings=2", "study.replicates=2", "study.hands=4000"],
}


def run_command(line):
    """In this process, with long runs cut short. Blocks marked `console` install or serve, and don't run."""
    program, *arguments = shlex.split(line, comments=True)
    assert program == "arena"
    if arguments[-2:] == ["--method", "evolve"]:
        arguments += [word for change in SHORTENED["evolve"] for word in ("--set", change)]
    elif "--hands" not in arguments:
        arguments += [word for change in SHORTENED.get(arguments[0], ()) for word in ("--set", change)]
        arguments += {"check": ["--hands", "400"]}.get(arguments[0], [])
    arguments += ["--set", "learning.hands=100000"] if arguments[:2] == ["learn", "blackjack"] else []
    arguments += ["--workers", "1"] if arguments[0] in (*SHORTENED, "learn") else []
    done = arena_command(*arguments)
    assert done.returncode == 0, f"{line}\n{done.stderr}"


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def _as_in_a_fresh_folder(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize(
    "page",
    [page if page.stem in QUICK_PAGES else slow(page) for page in PAGES if page != TUTORIAL],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_a_pages_examples_run(page):
    if page.name == "host-a-league.md" and what_is_missing():
        pytest.skip(what_is_missing())
    if page.stem in game_names():
        write_starter("my_bot", page.stem)
    blocks = blocks_of(page)
    for number, (language, text) in enumerate(blocks):
        if named := re.match(r"# (\w+\.\w+)\n", text):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            file = Path(f"example_{number}.py").resolve()
            file.write_text(text, encoding="utf-8")
            exec(compile(text, file, "exec"), space := {"__name__": "__main__"})
            for bot in (
                each for each in space.values() if isinstance(each, type) and each.__module__ == "__main__"
            ):
                if bot.game:
                    run_command(f"arena check {file.name}:{bot.__name__}")
        elif language == "yaml":
            Path("example.yaml").write_text(
                text if "game:" in text else f"game: {page.stem}\n{text}", encoding="utf-8"
            )
            run_command("arena tournament example.yaml")
        elif language == "sh":
            for line in text.splitlines():
                run_command(line)
    assert all(
        language in ("sh", "python", "yaml", "csv", "console", "nginx", "text") for language, _ in blocks
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        assert target.exists() and (
            not anchor
            or anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
        )


@pytest.mark.slow
def test_the_tutorial_runs_at_full_size_and_prints_what_it_shows():
    said, shown = "", 0
    for language, text in blocks_of(TUTORIAL):
        if named := re.match(r"# (\w+\.\w+)\n", text):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif language == "sh":
            results = [arena_command(*shlex.split(line)[1:]) for line in text.splitlines()]
            assert [done.stderr for done in results if done.returncode] == []
            said = " ".join(word for done in results for word in done.stdout.split())
        else:
            assert language == "text"
            lines = [" ".join(line.split()) for line in text.splitlines() if line.strip() != "…"]
            assert [line for line in lines if line not in said] == [], said
            shown += 1
    assert shown >= 5


def test_the_generated_pages_are_up_to_date_and_explain_every_entry():
    for name, text in pages().items():
        assert (FOLDER / name).read_text(encoding="utf-8") == text, "run: make docs"
        assert UNEXPLAINED not in text
        assert name == "built-in.md" or re.findall(r"(?m)^.*\|  \|$", text) == []


def test_the_manual_has_what_a_run_inherits():
    text = (FOLDER / "api.md").read_text(encoding="utf-8")
    assert [name for name in ("champion", "winner", "folder") if f"| `{name}` |" not in text] == []


def test_every_config_key_is_in_the_manual():
    text = (FOLDER / "config-keys.md").read_text(encoding="utf-8").replace(".N.", ".")
    sections = {part.split("\n")[0]: part for part in text.split("\n## ")}
    wanted = [(text, keys_of(StudyConfig)), (text, keys_of(LeagueOptions, "league."))]
    wanted += [(text, keys_of(Exploit, "exploit.")), (text, keys_of(Solving, "solving."))]
    for name in game_names():
        wanted += [(sections.get(name, "") + sections["shuffling"], keys_of(find_game(name).settings_type))]
    assert [key for part, keys in wanted for key in keys if not re.search(rf"`{key}[`.]", part)] == []


@pytest.mark.parametrize("preset", [name if name == "ten-dyke" else slow(name) for name in preset_files()])
def test_a_preset_runs(preset):
    data = open_config(preset).data
    if "learning" in data:
        run_command(f"arena learn {data['game']} {preset}")
    elif "solving" in data:
        briefly = "--set solving.boards=16 --set solving.chances=1" if "boards" in data["solving"] else ""
        run_command(f"arena solve {preset} --set solving.buckets=2 {briefly}")
    elif "study" in data:
        briefly = "--set study.sitting_hands=4"
        if "ablation" in data["study"]:
            briefly += " --set study.ablation.designs=alone --set pool.0.count=5"
        run_command(f"arena study {preset} {briefly}")
    else:
        run_command(f"arena {'evolve' if 'evolution' in data else 'tournament'} {preset} --out run")
        assert arena.open_run("run").rows("faults") == []
