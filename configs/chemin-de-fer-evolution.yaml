# Chemin-de-fer genomes evolve from random starts, among optimal players.
game: chemin-de-fer
seed: 1972
rules: {decks: infinite}

# Strategies differ by a few parts in a thousand, so an evening must be long to tell them apart.
tables: {hands: 1000, per_evening: 96}
pool:
  - {bot: threshold, count: 12}
  - {bot: optimal, count: 2}
evolution: {scheme: ten-dyke, start: random, evenings: 1000, sigma: 6}
tournament: {hands: 10_000_000}
