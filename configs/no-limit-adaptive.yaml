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
    genes: {weights: 0, half_life: 300, doubt: 0.4, heed: 0.6, caution: 5}
    # These guard it against traps. Few of its opponents here set one, so evolution would drop its guard.
    frozen: [doubt, caution]
  - {bot: no-limit-solved, count: 2, evolve: false}
  # These two are nearly sound: one calls too little, and the other too much.
  - {bot: no-limit-adaptive, name: sharp, settings: {reading: nothing}, genes: {weights: 2, caution: 0}}
  - {bot: no-limit-adaptive, name: sticky, settings: {reading: nothing}, genes: {weights: -2, caution: 0}}
  - no-limit-bred
  - no-limit-champion
evolution:
  scheme: es
  sigma: 8
  step: 1
  evenings: 320
  # Wild players lose so much that the mean would be all about them.
  fitness: diminishing
  opponents: [styles, styles, styles, fixed]
  leaderboard: champion
