# Near an equilibrium of Bell's rules for two to five, by `arena solve brag-solved`.
bot: _brag_solution
game: brag
bred_for: {betting: {structure: bell}, tables: {seats: 4}}
