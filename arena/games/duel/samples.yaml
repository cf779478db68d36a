# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [threshold, counter]
tables:
  - {seats: 2}
  - {seats: 2, rules: {matches: 3}, shuffling: {riffles: 2}}
