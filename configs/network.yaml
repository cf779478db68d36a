# Evolves a neural network of 256 weights for heads-up limit hold'em, from random weights.
game: holdem
betting: {structure: limit}
tables: {seats: 2, hands: 100, per_evening: 6}
pool:
  - {bot: network, count: 41}
  - {bot: tight-aggressive, evolve: false}
  - {bot: loose-aggressive, evolve: false}
  - {bot: tactician, evolve: false}
  # Selection never meets these.
  - {bot: pot-odds, field: true}
  - {bot: loose-passive, field: true}
evolution: {scheme: es, sigma: 6, step: 1.5, evenings: 200, opponents: [fixed], leaderboard: champion}
