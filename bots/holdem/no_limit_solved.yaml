# Sound in heads-up no-limit, but far from an equilibrium. From `arena solve no-limit-solved`.
bot: _no_limit_solution
game: holdem
bred_for: {betting: {structure: no-limit, blinds: [1, 2], stack: 200}, tables: {seats: 2}}
