"""Which of a game's built-in bots can evolve."""

from arena.locations import BUILT_IN_BOTS
from arena.players.bot import declared
from arena.players.declarations import Gene
from arena.players.finding import built_in_files, find_bot
from arena.players.trees.declaration import Tree


def built_in_genomes(game: str) -> list[str]:
    """Those that have genes, from the fewest values to the most. Not every scheme can breed a tree."""

    def length(name: str) -> int:
        bot = find_bot(name, game, BUILT_IN_BOTS).bot
        return 0 if declared(bot, Tree) else sum(gene.size or 1 for gene in declared(bot, Gene).values())

    return sorted(
        (name for name, file in built_in_files(game).items() if file.suffix == ".py" and length(name)),
        key=length,
    )
