# StatJack's table, for `arena learn blackjack`: six decks, reshuffled below 25 cards.
game: blackjack
seed: 21
rules: {decks: 6, shuffle_below: 25, hit_soft_17: true, double_after_split: true}
betting: {min_bet: 10, bankroll: 1_000_000}
learning: {hands: 40_000_000}
