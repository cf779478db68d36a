# Settings that the contract tests play under. The first is also the playthrough's.
playthrough: [counter, threshold]
tables:
  - {seats: 2, rules: {decks: 3, penetration: 1}, betting: {min_bet: 2, max_bet: 20}}
  - {seats: 2, rules: {decks: infinite}}
  - {seats: 2, rules: {decks: 8, shuffle: every-round}, shuffling: {riffles: 2}}
  - {seats: 2, rules: {decks: 3, penetration: 0.3}, shuffling: {riffles: 1}}
