- id: stile-scan
  name: stile scan
  description: Lints the code in agents' transcripts and in notebooks. Needs stile on the PATH.
  entry: stile scan --only-transcripts
  language: system
  files: '(\.(jsonl|traj|traj\.json|ipynb|eval)(\.gz|\.zst)?|\.aider\.chat\.history\.md)$'
  require_serial: true # stile uses every core itself
