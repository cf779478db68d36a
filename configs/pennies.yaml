# Matching pennies: the pattern recogniser against habits, a pattern and a fair coin.
game: pennies
seed: 1972
tables: {hands: 200}  # every bot starts each sitting knowing nothing of its opponent
pool: [recogniser, habits, win-stay-lose-shift, repeater, coin]
tournament: {schedule: round-robin, hands: 2_000_000}
