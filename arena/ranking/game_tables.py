"""The tables that a game adds to a leaderboard."""

from contextlib import suppress

from arena.games.scenes import Finding
from arena.hosts.python import BOT_ERRORS
from arena.hosts.sandbox.proxy import SandboxedBotProxy
from arena.ranking.competition import Competition
from arena.ranking.standings import Standings

_CHARTED_BOTS = 4
_SLOWEST_CHARTED_MICROSECONDS = 1000


def game_tables_of(competition: Competition, standings: Standings) -> list[Finding]:
    game, settings = competition.plan.game, competition.plan.setup.settings
    if not standings.stages:
        return []
    findings = game.findings(settings, standings.tallies)
    if game.chart_legend:
        title = f"What the leaders do first: {game.chart_legend}"
        findings.append(Finding("charts", title, _charts(competition, standings), False, ("grid",)))
    return findings


def _charts(competition: Competition, standings: Standings) -> list[dict[str, str]]:
    """A bot is asked some hundreds of questions here, so not one that is sandboxed or slow."""
    plan, rows = competition.plan, []
    for style in standings.styles[:_CHARTED_BOTS]:
        player = competition.players[standings.names.index(style["name"])]
        spec = plan.setup.specs[player.spec]
        if (
            not issubclass(spec.bot, SandboxedBotProxy)
            and (style["microseconds"] or 0) < _SLOWEST_CHARTED_MICROSECONDS
        ):
            with suppress(*BOT_ERRORS):
                bot = spec.instance(player.genes, 0)
                spec.bot.__init__(bot)
                rows += [
                    {"name": style["name"], **row} for row in plan.game.chart_of(plan.setup.settings, bot)
                ]
    return rows
