# Pot-limit Omaha: four hole cards, of which a hand uses exactly two.
game: holdem
rules: {hole_cards: 4, must_use: 2}
betting: {structure: pot-limit}
