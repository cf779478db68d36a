# Breeds the bell_weights of the built-in `brag-adaptive`, which are for Bell's rules.
game: brag
seed: 1
betting: {structure: bell}
tables: {seats: 4, hands: 1000, per_evening: 4}
pool:
  # With no weights it plays just as brag-solved does.
  - bot: brag-adaptive
    name: adaptive
    count: 61
    evolve: true
    genes: {bell_weights: 0}
    frozen: [traditional_weights, half_life, doubt, heed, caution]
  - brag-solved
evolution:
  scheme: es
  sigma: 8
  step: 1
  evenings: 100
  opponents: [styles, styles, styles, fixed]
  leaderboard: champion
