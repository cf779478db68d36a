"""`arena league`: hosting a competition, and entering one."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from arena.cli.options import (
    JsonOption,
    SetOption,
    changes_from,
    playing,
    print_json,
    print_parts,
    print_result,
    say,
)
from arena.errors import ArenaError, counted

if TYPE_CHECKING:
    from arena.league.store import League

app = typer.Typer(help="Hosts a competition for a class or a club.", no_args_is_help=True)

Folder = Annotated[Path, Argument(metavar="LEAGUE", help="The league's folder.")]
Name = Annotated[str, Argument(help="An entrant's name.")]
Workers = Annotated[int, Option("--workers", min=1, max=1024, help="Matches to play at once.")]
SheetOption = Annotated[
    Path | None, Option("--out", metavar="FILE", help="A new .csv or .xlsx file. By default CSV is printed.")
]


def _open(folder: Path) -> "League":
    from arena.league.store import League

    return League(folder)


@app.command()
def init(
    folder: Folder,
    game: Annotated[str | None, Option("--game", help="The game. By default hold'em.")] = None,
    config: Annotated[
        str | None, Option("--config", help="A YAML file of rules and limits, or a preset.")
    ] = None,
    assignments: SetOption = None,
) -> None:
    """Starts a league, and fixes its game and limits."""
    from arena.config.document import Document, open_config
    from arena.league.store import CONFIG, create_league

    document = open_config(config) if config else Document({})
    document.update(({"game": game} if game else {}) | changes_from(assignments))
    league = create_league(folder, document)
    for warning in document.warnings:
        say(warning, sys.stderr)
    say(f"Started a league of {league.rules.conditions}. Its rules and limits are in {folder / CONFIG}.")
    say(
        f"In a match each bot plays {league.rules.length_in_words(league.rules.options.hands)}. "
        "It starts each sitting afresh, so raise tables.hands to give bots longer to learn."
    )


@app.command()
def roster(
    folder: Folder,
    file: Annotated[Path, Argument(help="A CSV file with a `name` column.")],
    out: SheetOption = None,
    encoding: Annotated[
        str | None,
        Option(
            "--encoding",
            help="For a file that isn't Unicode or Windows-1252, such as windows-1250 or shift-jis.",
        ),
    ] = None,
) -> None:
    """Enrols a class, and issues a token to each who has none. Tokens are shown only this once."""
    from arena.league.entrants import enrol, issue_token
    from arena.league.garbled_names import correct_names, refuse_twins
    from arena.league.roster import decode_roster, read_roster

    listed, reading = read_roster(file, encoding), decode_roster(file, encoding)
    with _open(folder).writing() as transaction:
        if encoding or reading.is_unicode:
            corrected = correct_names(transaction, listed, reading.encoding)
        else:
            corrected = []
            refuse_twins(transaction, listed, reading.encoding)
        entrants = [(enrol(transaction, name, columns), columns) for name, columns in listed.items()]
        rows = [
            {**columns, "name": each["name"], "token": issue_token(transaction, each)}
            for each, columns in entrants
            if not each["token_hash"]
        ]
        _give_sheet(rows, out)  # inside, so that tokens which couldn't be written aren't issued
    if corrected:
        names = counted(len(corrected), "garbled name")
        say(f"Corrected {names}. The tokens already issued still work.", sys.stderr)


@app.command()
def token(folder: Folder, name: Name) -> None:
    """Reissues one entrant's token. The old one stops working."""
    from arena.league.entrants import entrant_named, issue_token

    with _open(folder).writing() as transaction:
        say(issue_token(transaction, entrant_named(transaction, name)))


@app.command()
def deadline(
    folder: Folder,
    when: Annotated[str, Argument(help="2030-12-31, '2030-12-31 17:00', now or none.")],
    name: Annotated[
        str | None, Option("--for", metavar="NAME", help="Gives one entrant an extension.")
    ] = None,
) -> None:
    """Sets when uploads close."""
    from arena.league.entrants import in_words, set_deadline

    moment = set_deadline(_open(folder), when, name)
    say(
        f"Uploads close at {in_words(moment)}{f' for {name}' if name else ''}."
        if moment
        else "There is no deadline."
    )


@app.command()
def submit(
    league: Annotated[str, Argument(metavar="LEAGUE", help="The league's folder, or its server's address.")],
    bot: Annotated[Path, Argument(help="A .py file, a folder, a zip or a genome.")],
    name: Annotated[
        str | None,
        Option("--name", help="The entrant, when submitting to a folder. By default the bot's name."),
    ] = None,
    token: Annotated[
        str | None, Option("--token", envvar="ARENA_TOKEN", help="Your token, when submitting to a server.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Enters a bot, and prints its receipt."""
    from arena.league import remote, submitting
    from arena.league.uploads import pack_upload

    upload = pack_upload(bot)
    if remote.is_address(league):
        if not token:
            raise ArenaError("A server needs your token: give --token, or set ARENA_TOKEN.")
        receipt = remote.send(league, token, *upload)
    else:
        receipt = submitting.submit_for(_open(Path(league)), name or bot.resolve().stem, *upload)
    lines = (f"  {key.replace('_', ' ')}: {value}" for key, value in receipt.items())
    print_result(as_json, receipt, ["Accepted, and waiting for its check.", *lines])


@app.command()
def run(folder: Folder, workers: Workers = 1, as_json: JsonOption = False) -> None:
    """Checks new entries, plays the matches that are missing, and shows the standings."""
    from arena.league.running import play_league

    league = _open(folder)
    with playing(as_json):
        played = play_league(league, workers=workers)
    _show_standings(league, played, as_json)


@app.command()
def final(
    folder: Folder,
    now: Annotated[bool, Option("--now", help="Closes uploads that are still open.")] = False,
    workers: Workers = 1,
    as_json: JsonOption = False,
) -> None:
    """Closes uploads, and plays everyone's last good version again, on fresh deals."""
    from arena.league.running import play_final

    league = _open(folder)
    with playing(as_json):
        played = play_final(league, now, workers)
    _show_standings(league, played, as_json)


@app.command()
def serve(
    folder: Folder,
    host: Annotated[
        str, Option("--host", help="The address to listen on. Only this machine can reach the default.")
    ] = "127.0.0.1",
    port: Annotated[int, Option("--port", help="The port to listen on.")] = 8000,
    workers: Workers = 1,
) -> None:
    """Starts the web app, and plays new entries in the background."""
    from arena.league.serving import serve

    serve(_open(folder), host, port, workers)


@app.command()
def export(folder: Folder, out: SheetOption = None) -> None:
    """Gives every entrant's status, version, score and interval."""
    from arena.league.grading import grade_rows

    _give_sheet(grade_rows(_open(folder)), out)


@app.command()
def evidence(
    folder: Folder,
    name: Annotated[str | None, Argument(help="One entrant. By default everyone.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Shows what is stored about each fault and disqualification."""
    from arena.league.grading import evidence_rows

    with _open(folder).reading() as transaction:
        rows = evidence_rows(transaction, name)
    if as_json:
        print_json({"evidence": rows})
        return
    for row in rows:
        heading = "{name}, version {version}, in {during} at {noted}: {kind}".format(**row)
        say("\n  ".join([heading, *f"{row['summary']}\n{row['details']}".strip().splitlines()]))
    if not rows:
        print("There is none.")


@app.command()
def lift(folder: Folder, name: Name) -> None:
    """Puts a disqualified or failed version back in play."""
    from arena.league.reinstate import reinstate

    say(f"Version {reinstate(_open(folder), name)} is back in play. A new breach would disqualify it again.")


def _give_sheet(rows: list[dict[str, object]], out: Path | None) -> None:
    from arena.league.grading import write_sheet
    from arena.runs.storage.files import as_csv

    if out is None:
        say(as_csv(rows).removesuffix("\n"))
    else:
        write_sheet(rows, out)
        say(f"Wrote {counted(len(rows), 'row')} to {out}.")


def _show_standings(league: "League", played: int, as_json: bool) -> None:
    from arena.league.grading import grade_rows
    from arena.league.standings import LeagueTable
    from arena.report.tables import leaderboard_table

    with league.reading() as transaction:
        table = LeagueTable(league, transaction)
        rows = table.standings()
    if as_json:
        print_json({"from": table.purpose, "played": played, "unit": league.rules.unit, "leaderboard": rows})
        return
    print_parts([leaderboard_table(rows, league.rules.unit)] if rows else [])
    for row in grade_rows(league):
        if row["note"]:
            say(f"{row['name']}: {row['note']}")
    print(f"{counted(played, 'match')} played. These standings are from the {table.purpose}.")
