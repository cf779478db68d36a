site_name: Arena
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
plugins:
  - search: {separator: '[\s\-.,()]+'}  # so that part of a dotted key is found
extra_css: [site.css]
use_directory_urls: false
exclude_docs: generator/
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}
validation: {omitted_files: warn, unrecognized_links: warn, anchors: warn}
nav:
  - Contents: README.md
  - tutorial.md
  - How to:
      - how-to/write-a-bot.md
      - how-to/use-ranges.md
      - how-to/search-a-hand.md
      - how-to/play-other-engines-bots.md
      - how-to/compare-bots.md
      - how-to/find-leaks.md
      - how-to/measure-exploitability.md
      - how-to/rate-a-language-model.md
      - how-to/see-which-bots-spread.md
      - how-to/evolve-a-bot.md
      - how-to/read-your-opponents.md
      - how-to/evolve-networks-and-rules.md
      - how-to/run-a-study.md
      - how-to/use-your-own-search.md
      - how-to/train-a-policy.md
      - how-to/solve-a-game.md
      - how-to/host-a-league.md
      - how-to/use-a-cluster.md
      - how-to/check-hand-histories.md
      - how-to/change-the-rules.md
      - how-to/add-a-game.md
  - Reference:
      - reference/glossary.md
      - reference/commands.md
      - reference/configs.md
      - reference/config-keys.md
      - reference/runs.md
      - reference/api.md
      - reference/views.md
      - reference/toolkit.md
      - reference/built-in.md
      - reference/strength.md
      - reference/statistics.md
      - reference/evolution.md
      - reference/sandbox.md
      - reference/performance.md
      - architecture.md
  - Games:
      - games/README.md
      - games/holdem.md
      - games/brag.md
      - games/draw.md
      - games/blackjack.md
      - games/pontoon.md
      - games/duel.md
      - games/chemin-de-fer.md
      - games/pennies.md
      - games/leduc.md
      - games/kuhn.md
      - games/shuffles.md
  - Experiments:
      - experiments/ten-dyke.md
      - experiments/reading-opponents.md
      - experiments/bell-brag.md
      - experiments/bell-other-games.md
      - experiments/thorp.md
      - experiments/burke.md
      - experiments/statjack.md
