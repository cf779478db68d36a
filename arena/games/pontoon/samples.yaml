# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [bell, stacker, threshold]
tables:
  - {seats: 3, rules: {stacking: true}, betting: {min_bet: 2, max_bet: 10}, shuffling: {riffles: 1}}
  - {seats: 4}
  - {seats: 2, rules: {deal: stays, split_hands: 1}, shuffling: {riffles: 0, cut: false}}
  - {seats: 7, rules: {deal: rotates, split_hands: 4}}
