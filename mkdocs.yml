# Kept plain, without hooks or generated pages, so that Zensical builds it too.
site_name: tabletop-rules
site_description: Exact, fast rules for Qwixx, Quixo and their variants, in Python.
# Set this, and the install commands show it in place of their placeholder.
# repo_url: https://...
copyright: MIT licensed. Not affiliated with the designers or publishers of these games.

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css:
  - style.css
  - playground/style.css

extra_javascript:
  - {path: manual.js, type: module}
  - {path: playground/client.js, type: module}

exclude_docs: |
  __pycache__/
  playground/missing.txt

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search:
      separator: '[\s\-.,:()]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [src, variants]
          options:
            extensions: [tools/attrs_signatures.py, tools/docstring_links.py]
            docstring_section_style: list
            filters: ["!^_", "!^(bot|moves|code|message)$", "^__call__$"]
            group_by_category: false
            heading_level: 1
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_overloads: false
            show_root_heading: true
            show_root_members_full_path: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - Getting started: index.md
  - Play: play.md
  - The protocol: protocol.md
  - How-to:
      - Host a game: how-to/host.md
      - Keep score: how-to/score-pad.md
      - Write a variant: how-to/variant.md
      - Take part in the turn: how-to/turn-rules.md
      - Change Quixo: how-to/quixo-rules.md
      - Write a new game: how-to/new-game.md
      - Playtest a game: how-to/playtest.md
      - Write a bot: how-to/bot.md
      - Use the Qwixx expert: how-to/qwixx-expert.md
      - Use the Quixo expert: how-to/quixo-expert.md
      - Review a game: how-to/review.md
      - Train an agent: how-to/train.md
      - Simulate and solve: how-to/simulate.md
  - Games:
      - Reading the pictures: marks.md
      - Qwixx: games/qwixx.md
      - Qwixx Mixx, colors: games/qwixx-mixx-colors.md
      - Qwixx Mixx, numbers: games/qwixx-mixx-numbers.md
      - Qwixx Longo: games/qwixx-longo.md
      - Qwixx Big Points: games/qwixx-big-points.md
      - Qwixx X-Change: games/qwixx-x-change.md
      - Qwixx Connected, chains: games/qwixx-connected-chain.md
      - Qwixx Connected, steps: games/qwixx-connected-steps.md
      - Qwixx Bonus A: games/qwixx-bonus-a.md
      - Qwixx Bonus B: games/qwixx-bonus-b.md
      - Qwixx Double A: games/qwixx-double-a.md
      - Qwixx Double B: games/qwixx-double-b.md
      - Qwixx Lucky 15: games/qwixx-lucky-15.md
      - Qwixx Connect 15: games/qwixx-connect-15.md
      - Qwixx Characters: games/qwixx-characters.md
      - Qwixx Duel: games/qwixx-duel.md
      - Qwixx, combined: games/qwixx-combined.md
      - Qwixx Challenge: games/qwixx-challenge.md
      - Qwixx, the card game: games/qwixx-cards.md
      - Quixo: games/quixo.md
      - Quixo in teams: games/quixo-teams.md
      - Quixo with the pie rule: games/quixo-pie.md
  - API:
      - tabletop_rules: api/core.md
      - qwixx: api/qwixx.md
      - quixo: api/quixo.md
      - variants: api/variants.md
      - authoring: api/authoring.md
      - types: api/types.md
      - testing: api/testing.md
      - bots: api/bots.md
      - adapters: api/adapters.md
      - fast: api/fast.md
  - Reference:
      - Command line: cli.md
      - Errors: errors.md
      - Events and views: events.md
      - Record format: record.md
      - Action ids and observations: encoding.md
      - Performance: performance.md
      - Compatibility: compatibility.md
      - Contributing: contributing.md
      - Changelog: changelog.md
