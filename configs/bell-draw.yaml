# Bell's draw poker, with a joker and one round of betting: the features genome evolves among his players.
game: draw
seed: 1972

# Everyone antes and draws before any betting. The joker can't be a card that is already held.
betting: {structure: limit, blinds: [], ante: 1, bets: 2}
rules: {jokers: 1, five_of_a_kind: false, first_round: false}
tables: {seats: 4, hands: 100, per_evening: 32}
pool:
  - {bot: features, count: 20}
  - {bot: bell, count: 8}
  - {bot: threshold, count: 4, evolve: false}
evolution: {scheme: ten-dyke, start: random, evenings: 1000, sigma: 5}

# For choosing the champion, and as many again for the leaderboard.
tournament: {hands: 1_000_000}
