# Thorp's Ten Count, which bets and plays by the ratio of other cards to tens left.
bot: table
game: blackjack
settings:
  count: ratio   # a lower ratio is better, so each figure holds from there down
  ramp: {2: 2, 1.7499: 4, 1.6499: 5}
  indices:
    - insure at 1.9999
