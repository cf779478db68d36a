# The duel's (p1, p2) genome evolves from random starts.
game: duel
seed: 224
tables: {per_evening: 256}  # matches
pool:
  - {bot: threshold, count: 24}
evolution: {scheme: ten-dyke, start: random, evenings: 600, sigma: 5}
tournament: {hands: 5_000_000}
