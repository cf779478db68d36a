# The house edges that StatJack quotes by number of decks, for `arena learn blackjack`.
game: blackjack
seed: 21
rules: {shuffle_below: 25, hit_soft_17: true, double_after_split: true}
learning:
  hands: 40_000_000   # for each variant
  variants:
    1 deck: {decks: 1}
    2 decks: {decks: 2}
    4 decks: {decks: 4}
    6 decks: {decks: 6}
    8 decks: {decks: 8}
