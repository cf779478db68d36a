# Breeds the built-in `limit-bred` for heads-up limit, against itself and a growing mix of best replies.
game: holdem
seed: 1
betting: {structure: limit, blinds: [1, 2]}
tables: {seats: 2, hands: 100, per_evening: 24}
pool: [{bot: strategist, name: bred, count: 21, frozen: [log_size]}]
evolution:
  scheme: es
  start: defaults
  sigma: 8
  step: 0.6
  evenings: 1200
  opponents: [pool, exploiters]
  exploiters: {size: 60, every: 30, count: 20, evenings: 15, per_evening: 24, sigma: 10, step: 2, focus: 1}
  leaderboard: champion
