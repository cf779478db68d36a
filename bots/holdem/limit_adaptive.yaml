# Reads its opponent in heads-up limit, and is close to limit-solved until it has. From `arena evolve limit-adaptive`.
bot: _limit_adaptive.py
game: holdem
bred_for: {betting: {structure: limit}, tables: {seats: 2}}
