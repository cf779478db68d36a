# Limit five-card draw among the built-in bots.
game: draw

# Bets are 2 before the exchange and 4 after it, with four bets a round.
betting: {structure: limit, blinds: [1, 2], max_bets_per_street: 4}
rules: {jokers: 0, deuces_wild: false}
tables: {seats: 4}
pool: [bell, threshold, features, caller, raiser, random]
tournament: {hands: 2_000_000}
