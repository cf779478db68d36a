# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [basic, random, hi-lo]
tables:
  - {seats: 3, rules: {decks: 1, surrender: true, resplit_aces: true}}
  - {seats: 1, rules: {shuffle: every-round}}
  - seats: 7
    rules: {decks: 1, penetration: 1, peek: false, hit_soft_17: true, split_hands: 8, hit_split_aces: true}
  - seats: 4
    rules: {decks: 2, natural_pays: "6:5", even_money: true, double: 10-11, counting_dealer: true}
    betting: {min_bet: 5, max_bet: 25, bankroll: 60}
  - {seats: 7, rules: {decks: 1, shoe: {2: 0, 3: 0, 4: 0, 5: 0, 10: 8}, shuffle_below: 5}}
  - {seats: 2, rules: {decks: 1, penetration: 100%}, shuffling: {riffles: 2}}
