# Thorp's edge with 36 other cards and 0 to 36 tens, for `arena learn blackjack`.
game: blackjack
seed: 1962
rules: {decks: 1, shuffle: every-round, double_after_split: true, split_hands: 2}
learning:
  hands: 8_000_000   # for each variant
  variants:
    0 tens: {shoe: {10: 0}}
    4 tens: {shoe: {10: 4}}
    8 tens: {shoe: {10: 8}}
    12 tens: {shoe: {10: 12}}
    16 tens: {shoe: {10: 16}}
    20 tens: {shoe: {10: 20}}
    24 tens: {shoe: {10: 24}}
    28 tens: {shoe: {10: 28}}
    32 tens: {shoe: {10: 32}}
    36 tens: {shoe: {10: 36}}
