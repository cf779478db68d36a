# Hard to beat in heads-up limit, though short of an equilibrium. From `arena solve limit-solved`.
bot: _limit_solution
game: holdem
bred_for: {betting: {structure: limit}, tables: {seats: 2}}
