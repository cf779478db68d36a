# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [counter, threshold]
tables:
  - {seats: 2, rules: {decks: 3, penetration: 1}, betting: {min_bet: 2, max_bet: 20}}
  - {seats: 2, rules: {decks: infinite}}
  - {seats: 2, rules: {decks: 8, shuffle: every-round}, shuffling: {riffles: 2}}
  - {seats: 2, rules: {decks: 3, penetration: 0.3}, shuffling: {riffles: 1}}
