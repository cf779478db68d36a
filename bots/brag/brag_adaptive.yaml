# Reads its opponents at four seats. Each set of weights is from one of the `brag-adaptive` presets.
bot: _brag_adaptive.py
game: brag
bred_for: {betting: {structure: bell}, tables: {seats: 4}}
