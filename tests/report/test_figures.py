"""Charts as SVG and PDF, and tables as LaTeX."""

import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import arena_command

import arena
from arena.report.latex import as_latex
from arena.report.tables import TextTable

AWKWARD = r"[a] 5% & $x_1^2$ #{~} \bad <b>|--, in a name too long for an axis of the page"


def saved(run, form):
    done = arena_command("report", run.folder, "--format", form)
    assert done.returncode == 0, done.stderr
    return {Path(line).name: Path(line) for line in done.stdout.splitlines()}


def test_a_tournaments_charts_are_saved_with_their_marks_and_whole_names(play):
    run = play([{"bot": "mixed", "name": AWKWARD}, "honest", "equilibrium"], 3000, "kuhn")
    files = saved(arena.dynamics(run, generations=20, population=9, progress=False), "svg")
    for name, mark, count in (
        ("leaderboard", "symbol", 3),
        ("head-to-head", "rect", 6),
        ("winnings-over-time", "line", 3),
        ("replicator-dynamics", "area", 3),
        ("moran-process", "area", 3),
    ):
        svg = ElementTree.parse(files[f"{name}.svg"]).getroot()
        groups = [each for each in svg.iter() if f"mark-{mark} role-mark" in each.get("class", "")]
        assert sum(map(len, groups)) == count and AWKWARD in svg.itertext()
    assert saved(run, "pdf")["leaderboard.pdf"].read_bytes().startswith(b"%PDF")


def test_a_study_has_a_band_for_each_variant_and_a_latex_column_for_each_swept_key():
    section = {
        "replicates": 2,
        "hands": 600,
        "sweep": {"evolution.sigma": [1, 9], "tables.per_evening": [1, 2]},
    }
    run = arena.study(
        {"game": "kuhn", "evolution": {"scheme": "ten-dyke", "evenings": 3}, "study": section},
        seed=1,
        workers=1,
    )
    assert (
        saved(run, "svg")["learning-curves.svg"].read_text(encoding="utf-8").count("mark-area role-mark") == 4
    )
    table = saved(run, "latex")["gains-by-variant.tex"].read_text(encoding="utf-8")
    assert r"rank & evolution.sigma & tables.per\_evening & mean & 95\% &" in table
    printed = arena_command("leaderboard", run.folder, "--format", "latex").stdout
    assert table[table.index(r"\begin") :] in printed and printed.count(r"\begin{tabular}") == 4
    curves = arena_command("leaderboard", run.folder, "--table", "curves", "--format", "latex").stdout
    assert curves.count("\\\\\n") == 1 + len(run.rows("curves"))


def test_signs_in_latex_are_escaped():
    text = as_latex(["one\ntwo", TextTable("a\nb", ["x", "y"], [[r"[\a_b & 5%", "-1.5 ±0.2"]])])
    assert text.startswith("% one\n% two\n\n% a\n% b\n\\begin{tabular}{lr}")
    assert r"{[}\textbackslash{}a\_b \& 5\% & $-$1.5 $\pm$0.2 \\" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex isn't on the PATH")
def test_latex_compiles(play):
    run = play([{"bot": "mixed", "name": AWKWARD}, "honest", "equilibrium"], 3000, "kuhn")
    tables = arena_command("leaderboard", run.folder, "--format", "latex").stdout
    assert tables.count(r"\begin{tabular}") == 3
    head = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    Path("paper.tex").write_text(f"{head}\n{tables}\\end{{document}}", encoding="utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper.tex"], capture_output=True)
    assert done.returncode == 0, done.stdout
