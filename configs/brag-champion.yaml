# Breeds the built-in `brag-champion`, for brag by Bell's rules at four seats.
game: brag
seed: 1
betting: {structure: bell}
tables: {seats: 4, hands: 1000, per_evening: 11}
pool:
  - bot: factors
    name: champion
    count: 25
    settings: {histories: true, player_counts: true, bluffing: true, combinations: true}
    frozen: [wealth, rival_wealth, strongest]
  - {bot: position, evolve: false}
  - {bot: rounds, evolve: false}
  - {bot: bluffer, evolve: false}
  - {bot: threshold, evolve: false}
  - {bot: sized-threshold, evolve: false}
  - {bot: habitual-bluffer, evolve: false}
  - {bot: partner, evolve: false}
  - {bot: caller, evolve: false}
  - {bot: random, evolve: false}
  - {bot: features, evolve: false}
  # What plain thresholds evolve to against the bots above.
  - {bot: threshold, name: best-threshold, evolve: false, genes: {thresholds: [56.4, 81.5, 68.8, 92.6]}}
  # Set aside before training: selection never meets these.
  - {bot: pot-odds, field: true}
  - {bot: reader, field: true}
  - {bot: raiser, field: true}
  - {bot: folder, field: true}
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
