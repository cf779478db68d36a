# Solves heads-up no-limit hold'em at 100 big blinds, and at 40 and 15. It makes `no-limit-solved`.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 2}
# Small bets and raises multiply the lines of betting, and leave no room for the board in 5 MB.
# They are worth more: without them an evolved exploiter wins 15 to 30 big blinds per 100 hands.
solving:
  deals: 24_000_000
  buckets: 28
  sees: hand
  opens: [half pot, pot, two pots, all in]
  bets: [least, half pot, pot, all in]
  raises: [half pot, pot, all in]
  reraises: [pot, all in]
  also:
    - {betting: {stack: 80}, deals: 8_000_000}
    - {betting: {stack: 30}, deals: 4_000_000}
