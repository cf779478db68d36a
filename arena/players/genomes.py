"""Which of a game's built-in bots can evolve."""

from arena.locations import BUILT_IN_BOTS
from arena.players.bot import declared
from arena.players.declarations import Gene
from arena.players.finding import built_in_files, find_bot
from arena.players.trees.declaration import Tree


def built_in_genomes(game: str) -> list[str]:
    """Those whose genes are plain numbers, from the fewest values to the most.

    Other genes need a scheme or a budget of their own, so their bots are never a default.
    """

    def length(name: str) -> int:
        genes = declared(find_bot(name, game, BUILT_IN_BOTS).bot, Gene).values()
        if any(gene.shape or isinstance(gene, Tree) for gene in genes):
            return 0
        return sum(gene.size or 1 for gene in genes)

    return sorted(
        (name for name, file in built_in_files(game).items() if file.suffix == ".py" and length(name)),
        key=length,
    )
