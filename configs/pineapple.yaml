# No-limit pineapple: three hole cards, of which each player throws one away before the flop.
game: holdem
rules: {hole_cards: 3, discard: before-flop}   # after-flop makes it crazy pineapple
betting: {structure: no-limit}
