"""`arena odds duel`."""

import re
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from arena.cli.options import (
    JsonOption,
    SeedOption,
    SetOption,
    TrustOption,
    WorkersOption,
    changes_from,
    playing,
    print_result,
    seed_from,
)
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.config.document import Document

_BOT_HELP = "Given twice, for the matches: 0.4,0.6 or 0.4,0.6,counting; or any bot's name or file."


def odds(
    total: Annotated[
        int | None,
        Option("--sum", metavar="S", help="The chance that one more card keeps this sum to 21 or less."),
    ] = None,
    showing: Annotated[
        int | None,
        Option(
            "--showing", metavar="V", help="The mean hidden card of an opponent who stood showing this sum."
        ),
    ] = None,
    matches: Annotated[int | None, Option("--matches", metavar="M", help="Plays this many matches.")] = None,
    bots: Annotated[list[str] | None, Option("--bot", metavar="P1,P2", help=_BOT_HELP)] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="A folder for the matches' table.")
    ] = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """The odds of the next or the hidden card, or matches between two bots."""
    from arena.report.tables import plain_table

    answers: dict[str, Any] = {}
    parts: list[Any] = []
    questions = ("chance_to_fit", total, _chance), ("expected_hidden", showing, _expectation)
    for key, asked, answer in questions:
        if asked is not None:
            question, exact = answer(asked)
            answers |= {key: float(exact), f"{key}_fraction": str(exact)}
            decimal = f" = {float(exact):.6g}" if exact.denominator > 1 else ""
            parts.append(f"{question} = {exact}{decimal}")
    if matches is not None or bots:
        document = _match_config(matches, bots or [], seed_from(seed), changes_from(assignments))
        with playing(as_json):
            played, shown = _play(document, matches or 0, workers, out)
        answers, parts = answers | played, [*parts, *shown]
    elif seed or workers or out or assignments:
        raise ArenaError(
            "--seed, --workers, --out and --set are for matches: add --matches, or leave them out."
        )
    elif not answers:
        rows = [
            {"total": each, "chance_to_fit": float(_chance(each)[1])}
            | {"expected_hidden": float(_expectation(each)[1]) if each < 20 else None}
            for each in range(21)
        ]
        title = "For a card X from the full 224: P(X + total <= 21), and E[X | X + total < 21]"
        answers, parts = {"odds": rows}, [plain_table(title, rows)]
    print_result(as_json, answers, parts)


def _chance(total: int) -> tuple[str, Fraction]:
    from arena.games.duel.pack import FULL_COUNTS, fitting

    if total < 0:
        raise ArenaError(f"--sum is a total of cards, so it can't be {total}.")
    return f"P(X + {total} <= 21)", Fraction(*fitting(FULL_COUNTS, total))


def _expectation(showing: int) -> tuple[str, Fraction]:
    from arena.games.duel.pack import FULL_COUNTS, hidden_under

    if showing < 0:
        raise ArenaError(f"--showing is a total of cards, so it can't be {showing}.")
    question = f"E[X | X + {showing} < 21]"
    points, cards = hidden_under(FULL_COUNTS, showing)
    if not cards:
        raise ArenaError(f"{question} has no answer: every card makes 21 or more. V can be 0 to 19.")
    return question, Fraction(points, cards)


def _match_config(matches: int | None, bots: list[str], seed: Any, changes: dict[str, Any]) -> "Document":
    from arena.config.document import Document

    if matches is None or len(bots) != 2:
        raise ArenaError(
            "Give --matches and two bots, as in: --matches 1000 --bot 0.4,0.6,counting --bot 0.4,0.6"
        )
    if matches < 1:
        raise ArenaError(f"--matches should be 1 or more, not {matches}.")
    return Document({"game": "duel", "seed": seed, "pool": list(map(_pool_entry, bots))}).update(changes)


def _pool_entry(text: str) -> Any:
    from arena.config.chances import read_chance

    words = re.split(r"\s*[,;]\s*|\s+", text.strip("() ").lower())
    if not re.fullmatch(r"[-\d./%]+", words[0]):
        return text
    if len(words) < 2 or words[2:] not in ([], ["counting"], ["count"]):
        raise ArenaError(f"--bot takes p1,p2 or p1,p2,counting, as in 0.4,0.6, not {text!r}.")
    try:
        p1, p2 = (float(read_chance(word)) for word in words[:2])
    except ValueError as error:
        raise ArenaError(f"--bot {text}: each of p1 and p2 {error}.") from None
    counting = len(words) == 3
    name = f"({p1:.4g}, {p2:.4g}){' counting' if counting else ''}"
    return {
        "bot": "threshold",
        "name": name,
        "genes": {"p1": p1, "p2": p2},
        "settings": {"counting": counting},
    }


def _play(
    document: "Document", matches: int, workers: int | None, out: Path | None
) -> tuple[dict[str, Any], list[Any]]:
    """The results as data, and as they are printed."""
    from arena.report.tables import plain_table
    from arena.runs.config import PlayConfig
    from arena.runs.plan import make_plan
    from arena.runs.series import play_series
    from arena.runs.storage.files import as_csv, write_whole
    from arena.runs.storage.run_folder import claim_folder

    plan = make_plan(document, PlayConfig)
    if plan.game.name != "duel" or len(plan.players) != 2:
        raise ArenaError("Matches are between two bots at the duel. For anything else, use arena tournament.")
    sittings, left_over = divmod(matches, plan.setup.settings.rules.matches)  # type: ignore[attr-defined]
    if left_over:
        raise ArenaError(f"--matches {matches} isn't a whole number of sittings of rules.matches.")
    folder = out and claim_folder(out, "duel")
    series = play_series(plan, sittings, workers)
    (finding,) = plan.game.findings(plan.setup.settings, dict(zip(plan.names, series.tallies, strict=True)))
    rows = [row | {"faults": faults} for row, faults in zip(finding.rows, series.faults, strict=True)]
    if folder:
        write_whole(folder / f"{finding.name}.csv", as_csv(rows))
    parts = [plain_table(finding.title, rows), *series.first_faults]
    if sittings == 1:
        parts.append("One sitting gives no interval.")
    return {"seed": plan.setup.seed, finding.name: rows}, [*parts, f"Seed: {plan.setup.seed}"]
