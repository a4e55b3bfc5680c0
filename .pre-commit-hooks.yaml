# pre-commit passes no deleted files, and splits the rest into batches. So these hooks take no file names and always
# run, once: --changed asks git, and lints the whole bundles that the commit touches.
# The stages have their old names, since pre-commit before 3.2 refuses the new ones.
- id: hooklint
  name: hooklint
  description: Check the wiring of Kubernetes webhooks. Builds itself on first use.
  entry: scripts/pre-commit-hook
  language: script
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [commit, merge-commit, push, manual]

- id: hooklint-system
  name: hooklint
  description: Check the wiring of Kubernetes webhooks, with the hooklint on PATH.
  entry: hooklint --changed
  language: system
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [commit, merge-commit, push, manual]
