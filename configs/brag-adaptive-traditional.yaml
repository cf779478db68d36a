# Breeds the traditional_weights of the built-in `brag-adaptive`, which are for traditional brag.
game: brag
seed: 1
betting: {structure: traditional}
tables: {seats: 4, hands: 1000, per_evening: 4}
pool:
  # With no weights it plays just as brag-solved does.
  - bot: brag-adaptive
    name: adaptive
    count: 61
    evolve: true
    genes: {traditional_weights: 0}
    frozen: [bell_weights, half_life, doubt, heed, caution]
  - brag-solved
evolution:
  scheme: es
  sigma: 8
  step: 1
  evenings: 150
  # Wild players lose so much that the mean would be all about them.
  fitness: {use: diminishing, scale: 20}
  opponents: [styles, styles, styles, fixed]
  leaderboard: champion
