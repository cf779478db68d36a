"""Class lists as GitHub Classroom and Google Forms export them."""

import pytest

from arena import ArenaError
from arena.league.roster import read_roster

CLASSROOM = """\
"identifier","github_username","github_id","name"
"s1001@school.example","ada-q","7001","Ada Quill"
"s1002@school.example","","",""
"s1003@school.example","bo-tern","7003",""
"""
FORMS = """\
Timestamp,Email Address,Which section are you in?
2/3/2027 9:14:02,ada@school.example,Morning
2/3/2027 9:20:45,bo@school.example,Evening"""


def test_a_student_with_no_name_goes_by_the_identifier_and_the_host_is_told(write, caplog):
    roster = read_roster(write("roster.csv", CLASSROOM))
    assert list(roster) == ["Ada Quill", "s1002@school.example", "s1003@school.example"]
    assert roster["s1003@school.example"]["github_username"] == "bo-tern"
    assert "row 3 has nothing under 'name', so its name is 's1002@school.example'" in caplog.text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (FORMS, ["ada@school.example", "bo@school.example"]),
        (
            "Timestamp,Email Address,What is your name?\n1,a@x.example,Ada\n2,b@x.example,",
            ["Ada", "b@x.example"],
        ),
        ("identifier,github_username\ns1,ada-q", ["s1"]),
    ],
)
def test_a_list_with_no_column_called_name_is_read(write, text, names):
    assert list(read_roster(write("roster.csv", text))) == names


def test_a_row_with_nothing_to_call_it_by_is_refused(write):
    with pytest.raises(ArenaError, match="row 3 has nothing under 'name'"):
        read_roster(write("roster.csv", "name,email,section\nAda,,1\n,,2"))
