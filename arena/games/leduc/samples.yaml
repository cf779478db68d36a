# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [threshold, random]
tables:
  - {seats: 2}
