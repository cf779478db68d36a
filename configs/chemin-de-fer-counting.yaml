# A banker who counts against the optimal fixed strategy, in three decks dealt to the end.
game: chemin-de-fer
seed: 1972
rules: {decks: 3, penetration: 1}
betting: {min_bet: 1, max_bet: 10}
pool: [counter, optimal]

# Counting is worth so little in this game that far more coups than these are needed to show it.
tournament: {hands: 2_000_000}
