# The squeeze in brag: two partners keep bidding until Bell's rounds bot, whose bound rises, drops out.
game: brag
seed: 1972

# A hand goes on while three are in, for up to ten rounds. See squeeze-capped and squeeze-bankrolls.
betting: {structure: bell, ante: 1, rounds: 10}
tables: {seats: 3}

# A team's winnings are shared. Put position, which never backs down, in place of rounds to see them lose.
pool:
  - {bot: partner, count: 2, team: partners}
  - rounds
tournament: {hands: 600_000}
