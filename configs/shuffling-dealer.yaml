# The counters of thorp-counting, against a dealer who shuffles whenever the deck favours them.
game: blackjack
seed: 1962
rules: {decks: 1, shuffle_below: 13, double_after_split: true, split_hands: 2, counting_dealer: true}
tables: {seats: 1, hands: 10_000}
pool: [fives, ten-count, hi-lo, basic]
tournament: {hands: 20_000_000}
