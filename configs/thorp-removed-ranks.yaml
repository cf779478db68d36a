# Thorp's edge with one rank taken out of the deck, for `arena learn blackjack`.
game: blackjack
seed: 1962
rules: {decks: 1, shuffle: every-round, double_after_split: true, split_hands: 2}
learning:
  hands: 8_000_000   # for each variant
  variants:
    no aces: {shoe: {A: 0}}
    no 2s: {shoe: {2: 0}}
    no 3s: {shoe: {3: 0}}
    no 4s: {shoe: {4: 0}}
    no 5s: {shoe: {5: 0}}
    no 6s: {shoe: {6: 0}}
    no 7s: {shoe: {7: 0}}
    no 8s: {shoe: {8: 0}}
    no 9s: {shoe: {9: 0}}
