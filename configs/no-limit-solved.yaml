# Solves heads-up no-limit hold'em at 100 big blinds, and at 40 and 15. It makes `no-limit-solved`.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 2}
# Small bets and raises multiply the lines of betting, but a solution that can't answer them is easy to beat.
solving:
  boards: 195_000
  chances: 14_000_000
  buckets: 28
  opens: [half pot, pot, two pots, all in]
  bets: [least, half pot, pot, all in]
  raises: [half pot, pot, all in]
  reraises: [pot, all in]
  # The shorter stacks are solved on deals, with buckets that don't see the board.
  sees: hand
  also:
    - {betting: {stack: 80}, deals: 8_000_000}
    - {betting: {stack: 30}, deals: 4_000_000}
