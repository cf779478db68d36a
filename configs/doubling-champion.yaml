# Breeds the built-in `doubling-champion`, for Ten Dyke's doubling stakes at seven seats.
game: holdem
seed: 1
betting: {structure: doubling}
tables: {seats: 7, hands: 280, per_evening: 14}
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
  # More styles, so that it can't count on an opponent being one of a few.
  - {bot: tight-passive, name: quiet, evolve: false, settings: {plays: 0.9, raises: 0.05}}
  - {bot: tight-passive, name: sticky, evolve: false, settings: {plays: 1.8, raises: 0.15}}
  - {bot: tight-aggressive, name: solid, evolve: false, settings: {plays: 1.0, raises: 0.22, bluffs: 0.05}}
  # What plain thresholds evolve to against the bots above.
  - {bot: threshold, name: best-threshold, evolve: false, genes: {thresholds: [79.7, 90, 85.1, 62]}}
  # Set aside before training: selection never meets these.
  - {bot: loose-passive, field: true}
  - {bot: pot-odds, field: true}
  - {bot: folder, field: true}
  - {bot: pot-odds, name: wary, field: true, settings: {discount: 2.5}}
  - {bot: loose-aggressive, name: steady, field: true, settings: {plays: 1.2, raises: 0.3, bluffs: 0.15}}
# Its fitness is its result against whichever opponent it does worst against.
evolution:
  scheme: cma-es
  start: defaults
  sigma: 8
  evenings: 100
  fitness: worst
  opponents: [fixed]
  leaderboard: champion
tournament: {schedule: gauntlet, hands: 4_000_000}
