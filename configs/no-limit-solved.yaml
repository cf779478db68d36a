# Solves heads-up no-limit hold'em at 100 big blinds, and at 40 and 15. It makes `no-limit-solved`.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 2}
solving:
  deals: 30_000_000
  buckets: 16
  sees: board
  bets: [half pot, pot, all in]
  raises: [pot, all in]
  also:
    - {betting: {stack: 80}, deals: 10_000_000}
    - {betting: {stack: 30}, deals: 6_000_000}
