# Breeds the built-in `leduc-bred`, from played hands alone, against a growing mix of best replies.
game: leduc
seed: 1
tables: {seats: 2, hands: 100, per_evening: 24}
pool: [{bot: strategist, name: bred, count: 21}]
evolution:
  scheme: es
  start: defaults
  sigma: 30
  step: 1
  evenings: 3000
  opponents: [exploiters]
  exploiters: {size: 100, every: 10, count: 20, evenings: 30, per_evening: 24, sigma: 50, step: 25, focus: 1}
  leaderboard: champion
