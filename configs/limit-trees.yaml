# Breeds a rule for heads-up limit hold'em by genetic programming, and prints it as Python.
game: holdem
betting: {structure: limit, blinds: [1, 2]}
tables: {seats: 2, hands: 100, per_evening: 12}
pool:
  - {bot: tree, count: 64}
  # Against tight bots, a rule learns little but to raise with any cards. These punish that.
  - {bot: limit-solved, evolve: false}
  - {bot: loose-aggressive, evolve: false}
  - {bot: pot-odds, evolve: false}
  # Selection never meets these.
  - {bot: loose-passive, field: true}
  - {bot: tight-aggressive, field: true}
  - {bot: tight-passive, field: true}
evolution:
  scheme: generational
  evenings: 60
  elites: 4
  opponents: [fixed]
  leaderboard: champion
