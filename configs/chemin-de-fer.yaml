# The optimal pair at chemin-de-fer, dealt with replacement: the player's edge is -1.2799%.
game: chemin-de-fer
seed: 1972
rules: {decks: infinite}

# The bank changes seats after each coup, so the leaderboard is level. Read the table "By role".
pool:
  - {bot: optimal, count: 2}

# Two copies of one bot would only repeat each other's coups on duplicate deals.
tournament: {hands: 50_000_000, duplicate: false}
