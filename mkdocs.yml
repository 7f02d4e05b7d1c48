# Kept plain, without hooks or generated pages, so that Zensical builds it too.
site_name: tabletop-rules
site_description: Exact, fast rules for Qwixx, Quixo and their variants, in Python.
# Set this, and the install commands show it in place of their placeholder.
# repo_url: https://...
# The workflow that publishes the manual sets this, for the 404 page and the sitemap.
site_url: !ENV [SITE_URL, null]
copyright: MIT licensed. Not affiliated with the designers or publishers of these games.

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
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
  - pymdownx.highlight:
      pygments_lang_class: true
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
            filters: ["!^_", "!^(bot|moves|code|message|options_for_records)$", "^__call__$"]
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
  - Start: index.md
  - Play: play.md
  - Depend on it:
      - The protocol: protocol.md
      - Host a game: how-to/host.md
      - Keep score: how-to/score-pad.md
      - Write a bot: how-to/bot.md
      - Experts and reviews: how-to/experts.md
      - Train an agent: how-to/train.md
      - Simulate and solve: how-to/simulate.md
  - Write a variant:
      - Your first variant: how-to/variant.md
      - Take part in the turn: how-to/turn-rules.md
      - Change Quixo: how-to/quixo-rules.md
      - Write a new game: how-to/new-game.md
      - Test and playtest it: how-to/playtest.md
  - Look it up:
      - Games:
          - Qwixx: games/qwixx.md
          - Qwixx 15: games/qwixx-15.md
          - Qwixx Big Points: games/qwixx-big-points.md
          - Qwixx Bonus: games/qwixx-bonus.md
          - Qwixx, the card game: games/qwixx-cards.md
          - Qwixx Challenge: games/qwixx-challenge.md
          - Qwixx Characters: games/qwixx-characters.md
          - Qwixx, combined: games/qwixx-combined.md
          - Qwixx Connected: games/qwixx-connected.md
          - Qwixx Double: games/qwixx-double.md
          - Qwixx Duel: games/qwixx-duel.md
          - Qwixx Longo: games/qwixx-longo.md
          - Qwixx Mixx: games/qwixx-mixx.md
          - Qwixx X-Change: games/qwixx-x-change.md
          - Quixo: games/quixo.md
          - Quixo's variants: games/quixo-variants.md
      - Reference:
          - Command line: cli.md
          - Errors: errors.md
          - Events and views: events.md
          - Record format: record.md
          - Action ids and observations: encoding.md
          - Performance: performance.md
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
      - The project:
          - Compatibility: compatibility.md
          - Contributing: contributing.md
          - Changelog: changelog.md
