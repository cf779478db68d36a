"""Which of a game's built-in bots can evolve."""

from arena.locations import BUILT_IN_BOTS
from arena.players.bot import declared
from arena.players.declarations import Gene
from arena.players.finding import built_in_files, find_bot


def built_in_genomes(game: str) -> list[str]:
    """Those that have genes, from the fewest values to the most."""

    def length(name: str) -> int:
        return sum(
            gene.size or 1 for gene in declared(find_bot(name, game, BUILT_IN_BOTS).bot, Gene).values()
        )

    return sorted(
        (name for name, file in built_in_files(game).items() if file.suffix == ".py" and length(name)),
        key=length,
    )
