# The Hi-Lo count, with a spread of 1 to 8 and the usual index plays.
bot: table
game: blackjack
settings:
  values: [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]   # for 2, 3, ... 10 and the ace
  count: true
  rounding: floor
  ramp: {2: 2, 3: 4, 4: 6, 5: 8}             # minimum bets from each true count up
  indices:
    - insure at 3
    - stand 16 v 10 at 0
    - stand 15 v 10 at 4
    - stand 16 v 9 at 5
    - stand 13 v 2 at -1
    - stand 13 v 3 at -2
    - stand 12 v 2 at 4
    - stand 12 v 3 at 2
    - stand 12 v 4 at 0
    - stand 12 v 5 at -1
    - stand 12 v 6 at -1
    - double 11 v A at 1
    - double 9 v 2 at 1
    - double 10 v 10 at 4
    - double 10 v A at 4
    - double 9 v 7 at 4
    - split 10 v 5 at 5
    - split 10 v 6 at 5
