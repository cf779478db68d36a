"""Class lists as course systems and spreadsheets save them, and who is enrolled."""

import csv
import io
from pathlib import Path

import pytest
from league_support import CALLER, needs_sandbox, new_league
from typer.testing import CliRunner

from arena import ArenaError
from arena.cli.main import app
from arena.league.entrants import holder_of, set_deadline
from arena.league.roster import read_roster

PERSIAN, CODER = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f4bb"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
LEGACY = {"windows-1250": "Łukasz Żółć", "windows-1251": "Юлия Щукина", "shift-jis": "佐々木 花子"}


def saved(text, encoding="utf-8"):
    Path("roster.csv").write_bytes(text.encode(encoding))
    return Path("roster.csv")


def command(*arguments):
    return CliRunner().invoke(app, ["league", *map(str, arguments)], catch_exceptions=False)


def names_in(league):
    with league.reading() as transaction:
        return [row["name"] for row in transaction.rows("SELECT name FROM entrants ORDER BY id")]


@pytest.fixture
def league(tmp_path):
    return new_league(tmp_path / "club", game="kuhn")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('name,id\n"Ann,1\nBo,2\nCy,3\n', 2),
        ('name,note\nAnn,"late\nBo,\n', 2),
        ('name,id\nAnn,1\n"Bo,2\n"Cy",3\n', 3),
        ('name,id\nAnn,1\n"Bo,2', 3),
    ],
)
def test_a_quote_left_open_is_pointed_at(text, line):
    with pytest.raises(ArenaError, match=f"line {line} opens a quote"):
        read_roster(saved(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('name,note\nAnn,"two\nlines"\n"Big" Al,', {"Ann": {"note": "two\nlines"}, "Big Al": {"note": ""}}),
        ("name,mark,mark,\nAnn,1,2,3", {"Ann": {"mark": "1", "mark (column 3)": "2", "column 4": "3"}}),
        ("name,id\nAnn,1\nname,id\nBo,2", {"Ann": {"id": "1"}, "Bo": {"id": "2"}}),
        ('Student,Quiz\n,Manual Posting\n    Points Possible,10\n"Lee, Ann",7', {"Lee, Ann": {"Quiz": "7"}}),
        ("Cards, spring, 2031\nname;Group, if any\nLee, Ann;1,5", {"Lee, Ann": {"Group, if any": "1,5"}}),
        ("BMS 101\nname\rAnn; Bo\rCy", {"Ann; Bo": {}, "Cy": {}}),
        ("```csv\nname\nAnn\n```", {"Ann": {}}),
        ('name, id\nAnn, "1, 2"', {"Ann": {"id": "1, 2"}}),
        (
            f"name\n{PERSIAN}\n{CODER}\n{SCOTLAND}\n\u200eAnn",
            {PERSIAN: {}, CODER: {}, SCOTLAND: {}, "Ann": {}},
        ),
    ],
)
def test_everyone_and_every_column_is_kept_and_nothing_else(text, expected, caplog):
    assert read_roster(saved(text)) == expected
    assert not caplog.text


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("Ann\nA\u200cnn", "rows 2 and 3 both name"),
        ("Ann\n\u200d", "row 3: A name needs"),
        ("Ann\u202e", "row 2: A name needs"),
        ("\n".join(map(str, range(1001))), "lists 1,001 entrants"),
        ("Ann\n" * 20_000, "20,000 lines allowed"),
    ],
    ids=["lookalike", "unseen", "reversing", "too many", "too long"],
)
def test_names_that_would_mislead_are_refused(names, message):
    with pytest.raises(ArenaError, match=message):
        read_roster(saved(f"name\n{names}"))


def test_a_roster_that_is_not_unicode_has_its_names_shown(caplog):
    assert list(read_roster(saved("name\nZoë\nJosé", "cp1252"))) == ["Zoë", "José"]
    assert (
        "read as Windows-1252. Its names are:\n  Zoë\n  José\n" in caplog.text and "--encoding" in caplog.text
    )


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "isn't in utf-8"), ("hex", "no encoding called")]
)
def test_a_wrong_encoding_is_refused(encoding, message):
    with pytest.raises(ArenaError, match=message):
        read_roster(saved("name\nZoë A", "cp1252"), encoding)


@needs_sandbox
@pytest.mark.parametrize(("encoding", "name"), LEGACY.items())
def test_naming_the_encoding_corrects_garbled_names_and_keeps_their_tokens(league, encoding, name, caplog):
    file = saved(f"name\n{name}\nBo\n", encoding)
    garbled, _ = csv.DictReader(io.StringIO(command("roster", league.folder, file).stdout))
    assert garbled["name"] != name and garbled["name"] in caplog.text
    assert "Corrected 1 garbled name" in command("roster", league.folder, file, "--encoding", encoding).stderr
    assert names_in(league) == [name, "Bo"] and holder_of(league, garbled["token"])["name"] == name


@needs_sandbox
def test_a_name_with_a_joiner_is_printed_as_it_is_and_found_without_it(league):
    assert f"{PERSIAN},arena_" in command("roster", league.folder, saved(f"name\n{PERSIAN}")).stdout
    token = command("token", league.folder, PERSIAN.replace("\u200c", "")).stdout
    assert holder_of(league, token)["name"] == PERSIAN


@needs_sandbox
def test_a_refused_submission_enrols_nobody(league):
    Path("ann.py").write_bytes(CALLER)
    Path("bo.zip").write_bytes(b"PK\x03\x04 cut short")
    command("submit", league.folder, "ann.py")
    with pytest.raises(ArenaError, match="zip"):
        command("submit", league.folder, "bo.zip")
    set_deadline(league, "2001-01-01", None)
    with pytest.raises(ArenaError, match="deadline passed"):
        command("submit", league.folder, "ann.py", "--name", "cy")
    assert names_in(league) == ["ann"] and len(list(league.folder.glob("entries/*"))) == 1


@pytest.mark.parametrize(
    "text",
    [
        'name\nAnn\n"Bob\nCy\nDee"\nEd',
        'name,group\rAnn,a\r"Bob,b\rCy,c\rDee",d',
        'first name,last name\nAnn,A\nBob,"B\nCy,C\nDee,D"',
    ],
)
def test_a_name_that_spans_lines_is_refused(text):
    with pytest.raises(ArenaError, match=r"spans lines 3 to 5.*stray quote"):
        read_roster(saved(text))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('name,note\nAnn,"late\nBob,b\nCy,5 ft 6"\nDee,d', "2 to 4"),
        ('name;note;id\nAl;"two\nlines";1\nAnn;"late;2\nCy;5 ft 6";3', "4 to 5"),
        ('name,"note\nCy,5 ft 6"\nDee,d', "1 to 2"),
    ],
)
def test_a_cell_that_has_swallowed_rows_is_named_with_its_lines(text, lines, caplog):
    read_roster(saved(text))
    (warning,) = caplog.messages
    assert f"column 2 of lines {lines}" in warning and "5 ft 6" in warning


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Student,ID\n"Doe, Jane",1\n"Student, Test",9', ["Doe, Jane"]),
        ("LastName,FirstName,SIS Login ID\nDoe,Jane,jd\nStudent,Test,ab", ["Jane Doe"]),
        ("name\nJane Doe\nTest Student", ["Jane Doe", "Test Student"]),
    ],
)
def test_only_canvas_own_test_student_is_passed_over_with_a_note(text, names, caplog):
    assert list(read_roster(saved(text))) == names
    assert ("row 3, which is Canvas's test student" in caplog.text) == (len(names) == 1)


@needs_sandbox
@pytest.mark.parametrize(("encoding", "name"), [*LEGACY.items(), ("cp852", "Jiří Šťastný")])
def test_forgetting_the_encoding_enrols_no_twins(league, encoding, name):
    file = saved(f"name\n{name}\nBo\n", encoding)
    command("roster", league.folder, file, "--encoding", encoding)
    with pytest.raises(ArenaError, match=f"is {name}, who is in the league.*--encoding {encoding}"):
        command("roster", league.folder, file)
    assert names_in(league) == [name, "Bo"]
    command("roster", league.folder, saved("name\nZoë\nJosé", "cp1252"))
    assert names_in(league) == [name, "Bo", "Zoë", "José"]


@needs_sandbox
@pytest.mark.parametrize(
    ("encoding", "flags"), [("windows-1250", ["--encoding", "windows-1250"]), ("utf-8", [])]
)
def test_names_enrolled_under_a_wrong_flag_are_corrected(league, encoding, flags):
    file = saved("name\nJiří Dvořák\nBo\n", encoding)
    command("roster", league.folder, file, "--encoding", "cp866")
    assert "Corrected 1 garbled name" in command("roster", league.folder, file, *flags).stderr
    assert names_in(league) == ["Jiří Dvořák", "Bo"]
