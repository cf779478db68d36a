# Breeds the built-in `leduc-bred`, from played hands alone, against a growing mix of best replies.
game: leduc
seed: 1
tables: {seats: 2, hands: 100, per_evening: 24}
pool: [{bot: strategist, name: bred, count: 21}]
evolution:
  scheme: es
  start: defaults
  sigma: 30
  step: 0.4
  evenings: 6000
  opponents: [exploiters]
  exploiters: {size: 150, every: 40, count: 20, evenings: 600, per_evening: 7, sigma: 35, step: 6, focus: 1.5}
  leaderboard: champion
