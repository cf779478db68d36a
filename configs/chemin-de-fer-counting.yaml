# A banker who counts against the fixed strategies, in three decks dealt to the end.
game: chemin-de-fer
seed: 1972
rules: {decks: 3, penetration: 1}
betting: {min_bet: 1, max_bet: 10}
pool: [counter, optimal, always-draw, never-draw]
tournament: {hands: 12_000_000}
