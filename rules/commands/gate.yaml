# stile itself: the files that its options write, and what it grants to the code that it runs.
version: 1
models:
  - command: [stile, stile-gate]
    options:
      out: [--write-baseline, --out]
      log: [--log]
      writable: [--write]
      readable: [--read]
      other: [-c, --code]
    effects: [{action: stile.waive, if: $ARGS|first|unknown}]
    subcommands:
      log, why: {}
      allow:
        flags: {listing: [--list, -h, --help]}
        effects: [{action: stile.waive, unless: $listing}]
      '*':
        effects:
          - {write: $out}
          - {write: $log, append: true}
          - {write: $writable, recursive: true}
          - {read: $readable, recursive: true}
    tests:
      deny:
        - stile scan runs --write-baseline stile.yaml
        - stile check --log ~/.bashrc a.sh
        - stile run --read ~/.ssh a.sh
      ask: [stile run --write ~/Documents a.sh]
      allow:
        - stile run --write . --out results a.sh
        - stile check -c 'rm -rf /'
        - stile log show --log ~/.local/state/stile/audit.jsonl
