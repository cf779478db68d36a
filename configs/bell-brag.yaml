# Bell's master program: the features genome evolves among his hand-written brag players.
game: brag
seed: 1972

# Everyone antes 1, then pays 1 a round or drops. Two left must show, and everyone after ten rounds.
betting: {structure: bell, ante: 1, rounds: 10}
tables: {seats: 4, hands: 100, per_evening: 32}

# Only bots with genes evolve. The others keep their places, and are the field to beat.
pool:
  - {bot: features, count: 16}
  - {bot: position, count: 4}
  - {bot: pot-odds, count: 4}
  - {bot: rounds, count: 4}
  - {bot: bluffer, count: 4}

evolution: {scheme: ten-dyke, start: random, evenings: 1000, sigma: 5}

# For choosing the champion, and as many again for the leaderboard.
tournament: {hands: 1_000_000}
