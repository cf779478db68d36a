# Evolves a blackjack player's standing totals, doubles, splits and bets from random starts.
game: blackjack
seed: 21
rules: {decks: 1, shuffle_below: 13}

# A round's luck is far more than any gene is worth, so evenings are long.
tables: {seats: 1, hands: 2000, per_evening: 16}
pool:
  - {bot: genome, count: 16}
evolution: {scheme: ten-dyke, start: random, evenings: 1500, sigma: 8}
tournament: {hands: 8_000_000}
