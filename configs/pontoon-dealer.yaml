# The dealer's edge at pontoon, with everyone following Bell's advice, and how the passing deal shares it.
game: pontoon
seed: 1972
rules: {deal: passes}
tables: {seats: 4}

# The leaderboard is level, since each gets its turns to deal. Read the table "By role".
pool:
  - {bot: bell, count: 4}

# Copies of one bot would only repeat each other's rounds on duplicate deals.
tournament: {hands: 10_000_000, duplicate: false}
