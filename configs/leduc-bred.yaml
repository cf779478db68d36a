# Breeds the built-in `leduc-bred`, from played hands alone, against itself and a growing mix of best replies.
game: leduc
seed: 1
tables: {seats: 2, hands: 100, per_evening: 24}
pool: [{bot: mixed, name: bred, count: 21}]
evolution:
  scheme: es
  start: defaults
  sigma: 15
  step: 1.5
  evenings: 2000
  opponents: [pool, exploiters]
  exploiters: {size: 24, every: 50, count: 20, evenings: 20, per_evening: 24}
  leaderboard: champion
