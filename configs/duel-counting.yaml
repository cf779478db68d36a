# What counting is worth in the duel: one (p1, p2) bot, counting and not, over 100,000 matches.
game: duel
seed: 224
pool:
  - {bot: threshold, name: counting, genes: {p1: 0.45, p2: 0.45}, settings: {counting: true}}
  - {bot: threshold, name: not-counting, genes: {p1: 0.45, p2: 0.45}, settings: {counting: false}}

# A sitting is one match, and takes 112 hands of the budget: the most games that 224 cards could last.
tournament: {hands: 11_200_000}
