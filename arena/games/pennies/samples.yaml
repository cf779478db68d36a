# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [recogniser, win-stay-lose-shift]
tables:
  - {seats: 2}
