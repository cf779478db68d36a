# Thorp's gain from drawing: see `arena odds blackjack --config thorp-drawing`. Here his table plays basic.
game: blackjack
seed: 1962
rules: {decks: 1, shuffle: every-round, double_after_split: true, split_hands: 2}
pool: [thorp, basic]
tournament: {hands: 20_000_000}
