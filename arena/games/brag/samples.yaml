# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [sized-threshold, threshold, bluffer, random]
tables:
  - {seats: 4, betting: {structure: traditional, start_blind: true, stack: [12, 20, 30, 100]}, rules: {wild: [2]}}
  - {seats: 4}
  - {seats: 10, betting: {rounds: 100, stack: 9, carry: rebuy}}
  - {seats: 2, betting: {structure: traditional}, rules: {ace_two_three: lowest}}
  - {seats: 5, betting: {structure: traditional, stack: 30, carry: elimination, rise_every: 4}}
  - {seats: 3, shuffling: {riffles: 3}}
