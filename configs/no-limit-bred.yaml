# Breeds the built-in `no-limit-bred` for heads-up no-limit, against a growing mix of best replies.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 2, hands: 100, per_evening: 12}
pool:
  - {bot: strategist, name: bred, count: 41}
  - {bot: tight-aggressive, field: true}
  - {bot: loose-aggressive, field: true}
  - {bot: pot-odds, field: true}
evolution:
  scheme: es
  start: defaults
  sigma: 6
  step: 0.35
  evenings: 3000
  opponents: [exploiters]
  exploiters: {size: 120, every: 5, count: 40, evenings: 6, per_evening: 10, sigma: 10, step: 3, focus: 1, start: strongest}
  leaderboard: champion
