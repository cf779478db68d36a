# Breeds the built-in `limit-champion`, for heads-up limit hold'em.
game: holdem
seed: 1
betting: {structure: limit, blinds: [1, 2]}
tables: {seats: 2, hands: 500, per_evening: 22}
pool:
  - {bot: tactician, name: champion, count: 25}
  - {bot: tight-aggressive, evolve: false}
  - {bot: loose-aggressive, evolve: false}
  - {bot: tight-passive, evolve: false}
  - {bot: push-or-fold, evolve: false}
  - {bot: threshold, evolve: false}
  - {bot: sized-threshold, evolve: false}
  - {bot: tactician, evolve: false}
  - {bot: caller, evolve: false}
  - {bot: raiser, evolve: false}
  - {bot: random, evolve: false}
  # What plain thresholds evolve to against the bots above.
  - {bot: threshold, name: best-threshold, evolve: false, genes: {thresholds: [14, 56.1, 0, 60.2]}}
  # Set aside before training: selection never meets these.
  - {bot: loose-passive, field: true}
  - {bot: pot-odds, field: true}
  - {bot: folder, field: true}
# Its fitness is its result against whichever opponent it does worst against.
evolution:
  scheme: cma-es
  start: defaults
  sigma: 8
  evenings: 120
  fitness: worst
  opponents: [fixed]
  leaderboard: champion
tournament: {schedule: gauntlet, hands: 4_000_000}
