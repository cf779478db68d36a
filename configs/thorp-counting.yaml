# Thorp's fives count and Ten Count, with Hi-Lo, in a deeply dealt single deck.
game: blackjack
seed: 1962
rules: {decks: 1, shuffle_below: 13, double_after_split: true, split_hands: 2}
tables: {seats: 1, hands: 10_000}
pool: [fives, ten-count, hi-lo, basic]
tournament: {hands: 20_000_000}
