"""Learns a table for each of a config's variants, and says what was found."""

from collections.abc import Iterator

from arena.games.blackjack.charts.chart import plain_rows
from arena.learning.blackjack.config import LearnConfig, read_config
from arena.learning.blackjack.drawing import legend
from arena.learning.blackjack.learner import learn_table
from arena.learning.blackjack.saving import file_stems, save_table, summary
from arena.learning.learners import Learner, Outcome
from arena.parallel.task_pool import Where
from arena.report.summary import short_path
from arena.report.tables import TextTable, plain_table
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder


class BlackjackLearner(Learner):
    """It finds `tables`, a list, which has one unless it `has_variants`."""

    read_config = staticmethod(read_config)

    def learn(self, config: LearnConfig, folder: RunFolder, where: Where) -> Outcome:
        variants, rounds = config.learning.variants or {"table": config.rules}, config.learning.hands
        tables, cells = [], []
        for (name, rules), stem in zip(variants.items(), file_stems(variants), strict=True):
            settings = config.model_copy(update={"rules": rules})
            learned = learn_table(settings, rounds, config.seed, where, folder, stem)
            table = {"name": name, "files": save_table(learned, folder.path, stem), "rules": str(rules)}
            tables.append(table | {"edge": learned.edge, "chart": learned.chart, "values": learned.values})
            cells += [{"variant": name, **row} for row in learned.values]
        conclusion = summary(learned)
        if config.learning.variants:
            conclusion = f"Each table was learned from {rounds:,} rounds."
        found = {"tables": tables, "has_variants": bool(config.learning.variants)}
        return Outcome(len(variants) * rounds, conclusion, found, cells)

    def facts(self, run: StoredRun, found: Row) -> Row:
        tables = [
            {
                "name": table["name"],
                "files": {kind: str(run.folder / name) for kind, name in table["files"].items()},
                **table["edge"],
                "chart": plain_rows(table["chart"]),
                "values": table["values"],
            }
            for table in found["tables"]
        ]
        return {"variants": tables} if found["has_variants"] else tables[0]

    def table(self, found: Row) -> TextTable:
        if not found["has_variants"]:
            (table,) = found["tables"]
            title = f"{table['rules']}. {'; '.join(legend(table['chart']))}"
            return plain_table(title, plain_rows(table["chart"]))
        rows = [{"variant": table["name"], **table["edge"]} for table in found["tables"]]
        return plain_table(
            "The player's edge with each learned table, in percent, with its 95% interval", rows
        )

    def lines(self, run: StoredRun, found: Row) -> Iterator[str]:
        if found["has_variants"]:
            yield f"Each table is saved in {short_path(run)}, and plays as a bot."
        else:
            yield str(run.conclusion)
            yield f"Saved in {short_path(run)}, where table.xlsx and table.csv each play as a bot."


LEARNER = BlackjackLearner()
