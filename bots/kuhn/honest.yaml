# Bets only the king, and calls with anything but the jack.
bot: mixed
game: kuhn
genes:
  opens: [0, 0, 1]
  bets_when_checked_to: [0, 0, 1]
  calls: [0, 1, 1]
  calls_after_checking: [0, 1, 1]
