# Ten Dyke's experiment: 32 threshold players evolve over 504,000 hands of hold'em.
game: holdem
seed: 2006

# One blind of 1 is the stake. A bet doubles it: seven times a hand at most, once before the flop.
# His players have no bankroll, and the default stack outlasts the last doubling.
betting: {structure: doubling, blinds: [1], doublings: 7, before_flop: 1}

# Each evening, 16 tables each seat a random seven of the pool for 21 hands.
tables: {seats: 7, hands: 21, per_evening: 16}

pool:
  - {bot: threshold, count: 32, settings: {check_when_free: false}}

# Then a copy of the biggest winner replaces the biggest loser, with noise of 5% of each gene's range.
evolution: {scheme: ten-dyke, start: random, evenings: 1500, sigma: 5, race_hands: 2_000_000}

# The last pool's best are close, so the race for champion and the leaderboard need many more hands.
tournament: {hands: 600_000}
