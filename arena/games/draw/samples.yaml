# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [bell, features, random]
tables:
  - {seats: 3, betting: {structure: no-limit, stack: [20, 60, 200]}, rules: {jokers: 1, five_of_a_kind: false}}
  - {seats: 6}
  - {seats: 2, betting: {structure: doubling}, rules: {first_round: false}}
  - {seats: 4, betting: {blinds: [], ante: 1, stack: 7, carry: rebuy}, rules: {first_round: false}, shuffling: {riffles: 3}}
  - {seats: 5, betting: {structure: pot-limit, big_blind_ante: 2, stack: 40, carry: elimination, rise_every: 4}}
