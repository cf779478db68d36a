# Breeds the built-in `no-limit-adaptive`, against flawed players who may change, and against sound ones.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 2, hands: 1000, per_evening: 4}
pool:
  # With no weights it plays just as no-limit-solved does.
  - bot: no-limit-adaptive
    name: adaptive
    count: 81
    evolve: true
    genes: {weights: 0, half_life: 300, doubt: 0.4, heed: 0.6, caution: 0.2}
  - {bot: no-limit-solved, count: 3, evolve: false}
  - no-limit-bred
  - no-limit-champion
  - pot-odds
evolution:
  scheme: es
  sigma: 8
  step: 1
  evenings: 350
  opponents: [styles, styles, styles, fixed]
  leaderboard: champion
