# Settings that the contract tests play under. The first is also the playthrough's.
playthrough: [threshold, counter]
tables:
  - {seats: 2}
  - {seats: 2, rules: {matches: 3}, shuffling: {riffles: 2}}
