# No-limit short-deck hold'em: 36 cards, in which a flush beats a full house and A-6-7-8-9 is a straight.
game: holdem
rules: {lowest_rank: 6}
betting: {structure: no-limit}
