"""`arena learn GAME`: a module for each game, with a function `learn`."""

from pathlib import Path
from typing import TYPE_CHECKING

from arena.cli.options import playing

if TYPE_CHECKING:
    from arena.config.document import Document
    from arena.runs.storage.run import StoredRun


def learned_run(
    game: str, document: "Document", out: Path | None, workers: int | None, as_json: bool
) -> "StoredRun":
    from arena.kinds.learning import KIND
    from arena.kinds.reporting import write_report
    from arena.parallel.task_pool import where_from

    with playing(as_json):
        run = KIND.learn(game, document, out, where_from(workers, None))
        write_report(run)
    return run
