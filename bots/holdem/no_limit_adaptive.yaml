# Reads its opponent in heads-up no-limit, and is close to no-limit-solved until it has. From `arena evolve no-limit-adaptive`.
bot: _no_limit_adaptive.py
game: holdem
bred_for: {betting: {structure: no-limit}, tables: {seats: 2}}
