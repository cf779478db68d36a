# Thorp's Ten Count, which bets and plays by the ratio of other cards to tens left.
bot: table
game: blackjack
settings:
  count: ratio   # a lower ratio is better, so each figure holds from there down, and 1.9999 is "below 2"
  ramp: {2: 2, 1.7499: 4, 1.6499: 5}
  indices:
    - insure at 1.9999
    # The plays are learned: benchmarks/blackjack_ten_count.py prints these lines.
    - stand 16 v 10 at 2.28
    - stand 15 v 10 at 2.03
    - stand 12 v 4 at 2.30
    - stand 13 v 2 at 2.37
    - stand 12 v 6 at 2.35
    - split 10 v 5 at 1.82
    - stand 12 v 3 at 2.12
    - split 10 v 6 at 1.76
    - double 11 v 10 at 2.65
    - stand 12 v 5 at 2.51
    - stand 13 v 3 at 2.59
    - stand 12 v 2 at 2.05
    - split 10 v 4 at 1.66
    - double 11 v A at 2.20
    - stand 13 v 4 at 2.79
    - stand 14 v 2 at 2.81
    - stand 13 v 6 at 2.93
    - split 10 v 3 at 1.50
    - stand 14 v 10 at 1.60
    - stand 13 v 5 at 3.13
    - double 9 v 2 at 2.26
    - stand 14 v 3 at 3.21
    - split 10 v 2 at 1.43
    - double 11 v 9 at 2.53
    - double 10 v 9 at 2.25
    - double 9 v 3 at 2.38
    - stand 15 v 2 at 3.45
    - double 8 v 6 at 2.17
    - double 10 v 10 at 1.84
    - double 8 v 5 at 2.12
