# Near an equilibrium of heads-up limit, by `arena solve limit-solved`.
bot: _limit_solution
game: holdem
bred_for: {betting: {structure: limit}, tables: {seats: 2}}
