"""The terminal, the page and the JSON render one list of findings."""

import shutil
import sys
from html import unescape

import pytest

import arena
from arena import kinds
from arena.config.document import Document
from arena.kinds.kind import kind_named
from arena.kinds.reporting import as_json, save_figures, summarise, write_report
from arena.kinds.tournament import Tournament
from arena.report import charts, page
from arena.report.drawing import print_parts
from arena.report.findings import Section
from arena.report.tables import TextTable
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import RunState
from tests.support import TESTS

KINDS = ("tournament", "evolution", "study", "exploit", "evolved-exploit", "solution")
CENSUS = """
from arena.kinds.kind import RunKind
from arena.ranking.config import TournamentConfig
from arena.report.findings import Section
from arena.report.tables import plain_table
from arena.runs.plan import make_plan
from arena.runs.session import running_in
from arena.runs.storage.run import StoredRun

class Census(RunKind):
    name = command = "census"
    config = TournamentConfig
    tables = ("letters",)

    def play(self, document, out, where):
        plan = make_plan(document, self.config)
        with running_in(plan, self.name, out) as folder, folder.database() as database:
            database.replace("letters", [{"name": name, "letters": len(name)} for name in plan.names])
            self.state(database).finished = True
        return StoredRun(folder.path)

    def findings(self, run, brief):
        yield Section("Letters", parts=[plain_table("", run.rows("letters"))], json_tables=self.tables)

KIND = Census()
"""


@pytest.fixture
def run_of(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "static_text", lambda name: "")
    return lambda kind: StoredRun(shutil.copytree(TESTS / "fixtures/format-2" / kind, tmp_path / kind))


def test_one_new_finding_reaches_the_terminal_the_page_and_the_json(run_of, monkeypatch):
    usual, table = Tournament.findings, TextTable("Tells", ["bot", "blinks"], [["nervous", "417"]])

    def findings(kind, run, brief):
        yield Section(
            "Tells", parts=["It blinks a lot.", table], facts={"blinks": 417}, verdict="It has a tell."
        )
        yield from usual(kind, run, brief)

    monkeypatch.setattr(Tournament, "findings", findings)
    run = run_of("tournament")
    assert list(summarise(run, brief=True))[:2] == ["It blinks a lot.", table]
    assert as_json(run)["blinks"] == 417
    html = write_report(run).read_text(encoding="utf-8")
    for piece in (
        '"conclusion">It has a tell.<',
        "<h2>Tells</h2>",
        "<li>It blinks a lot.</li>",
        "<td>417</td>",
    ):
        assert piece in html


@pytest.mark.page
def test_a_kind_in_one_new_file_is_opened_resumed_repeated_and_reported(
    write, tmp_path, monkeypatch, request
):
    monkeypatch.setattr(page, "static_text", lambda name: "")
    monkeypatch.setattr(kinds, "__path__", [*kinds.__path__, str(write("kinds/census.py", CENSUS).parent)])
    request.addfinalizer(lambda: sys.modules.pop("arena.kinds.census"))
    config = Document({"game": "kuhn", "pool": ["mixed", "honest"]})
    folder = kind_named("census").play(config, tmp_path / "first", 1).folder
    letters = [{"name": "mixed", "letters": 5}, {"name": "honest", "letters": 6}]
    with RunFolder(folder).database() as database:  # as if it had been stopped
        database.replace("letters", letters[:1])
        RunState(database).finished = False

    run = arena.resume(folder, progress=False)
    assert run.kind == "census" and run.rows("letters") == as_json(run)["letters"] == letters
    assert [table.rows for table in summarise(run, brief=True)] == [[["mixed", "5"], ["honest", "6"]]]
    assert "<h2>Letters</h2>" in (folder / "report.html").read_text(encoding="utf-8")
    assert run.differences(arena.rerun(folder, out=tmp_path / "again", progress=False)) == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_printed_table_is_on_the_page_and_every_link_there_leads_somewhere(run_of, kind):
    run = run_of(kind)
    html = unescape(write_report(run).read_text(encoding="utf-8"))
    for table in (part for part in summarise(run, brief=False) if isinstance(part, TextTable)):
        assert all(cell.removesuffix(" *") in html for row in table.rows for cell in row)
    assert 'href="#bot-' not in html or 'id="each-bot"' in html


def test_control_characters_in_a_table_or_a_sentence_are_not_printed(capsys):
    print_parts(["a\x1b[2J", TextTable("b\x1b[2J", ["c\x1b[2J"], [["d\x1b[2J"]])])
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and printed.count(r"\x1b[2J") == 4


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_page_builds_charts(run_of, monkeypatch, kind):
    def refuse(*arguments, **options):
        raise AssertionError("a chart was built")

    monkeypatch.setattr(charts, "_chart", refuse)
    run = run_of(kind)
    assert list(summarise(run, brief=True)) and list(summarise(run, brief=False)) and as_json(run)
    with pytest.raises(AssertionError, match="a chart was built"):
        write_report(run)
        save_figures(run, "svg")  # an exploit's one chart is only for this


@pytest.mark.parametrize("kind", ["exploit", "evolved-exploit", "solution"])
def test_every_exploit_has_one_verdict_which_gives_the_figure_in_its_json(run_of, kind):
    run = run_of(kind)
    (verdict,) = (part for part in summarise(run, brief=True) if " reply wins " in str(part))
    figure = float(verdict.split(" wins ")[1].split()[0])
    assert figure == pytest.approx(as_json(run)["exploitability"]["value"], abs=0.05)
    assert f'"conclusion">{verdict}<' in write_report(run).read_text(encoding="utf-8")
