# Near an equilibrium of heads-up no-limit, by `arena solve no-limit-solved`.
bot: _no_limit_solution
game: holdem
bred_for: {betting: {structure: no-limit, blinds: [1, 2], stack: 200}, tables: {seats: 2}}
