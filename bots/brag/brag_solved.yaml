# Near an equilibrium of Bell's rules for two to five. It plays traditional brag too, for two to six.
bot: _brag_solution
game: brag
bred_for: {betting: {structure: bell}, tables: {seats: 4}}
