# Evolves a blackjack player's standing totals, doubles and splits from a random start.
game: blackjack
seed: 21

# A round's luck is far more than any gene is worth. With a shuffle before every round, all the genomes
# get the same cards whatever they drew before, so only the rounds that they play differently tell.
rules: {decks: 1, shuffle: every-round}
tables: {seats: 1, hands: 1000, per_evening: 16}
pool:
  - {bot: genome, count: 33, frozen: [units]}   # there is nothing to count, so it bets the minimum
  - {bot: basic, field: true}                   # it sits out, and is on the leaderboard for comparison
evolution: {scheme: cma-es, start: random, evenings: 600, sigma: 30, leaderboard: champion}
tournament: {hands: 8_000_000}
