"""The terminal, the page and the JSON render one list of findings."""

import shutil

import pytest

from arena.kinds.reporting import as_json, summarise, write_report
from arena.kinds.tournament import Tournament
from arena.report import charts, page, study_charts
from arena.report.findings import Section
from arena.report.tables import TextTable
from arena.runs.storage.run import StoredRun
from tests.support import TESTS

KINDS = ("tournament", "evolution", "study", "exploit", "evolved-exploit", "solution")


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


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_page_builds_charts(run_of, monkeypatch, kind):
    def refuse(*arguments, **options):
        raise AssertionError("a chart was built")

    monkeypatch.setattr(charts, "_chart", refuse)
    monkeypatch.setattr(study_charts, "_chart", refuse)
    run = run_of(kind)
    assert list(summarise(run, brief=True)) and list(summarise(run, brief=False)) and as_json(run)
    with pytest.raises(AssertionError, match="a chart was built"):
        write_report(run)


@pytest.mark.parametrize("kind", ["exploit", "evolved-exploit", "solution"])
def test_every_exploit_has_one_verdict_which_gives_the_figure_in_its_json(run_of, kind):
    run = run_of(kind)
    (verdict,) = (part for part in summarise(run, brief=True) if " reply wins " in str(part))
    figure = float(verdict.split(" wins ")[1].split()[0])
    assert figure == pytest.approx(as_json(run)["exploitability"]["value"], abs=0.05)
    assert f'"conclusion">{verdict}<' in write_report(run).read_text(encoding="utf-8")
