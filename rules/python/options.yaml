# Parsers of the command line: argparse and click.
version: 1
lists:
  # What an option's `action` or `nargs` makes of it.
  flag-actions: [store_true, store_false]
  clearing-actions: [store_false]
  counting-actions: [count]
  repeating-options: [append, '[*]', '+']
models:
  - call: argparse.ArgumentParser
    object: argparse.ArgumentParser
    tests:
      deny:
        - python: |
            import argparse, shutil
            parser = argparse.ArgumentParser()
            parser.add_argument("--cache-dir", default="/var/cache")
            shutil.rmtree(parser.parse_args().cache_dir)
      allow:
        - python: |
            import argparse, shutil
            parser = argparse.ArgumentParser()
            parser.add_argument("-o", "--out", default="build")
            shutil.rmtree(parser.parse_args().out)
  - call: [argparse.ArgumentParser.add_argument_group, argparse.ArgumentParser.add_mutually_exclusive_group]
    returns: $self
  - call: [argparse.ArgumentParser.add_argument, argparse.ArgumentParser.add_subparsers]
    native: add-option
    params: &option [names*, dest, default, choices, action, nargs, type, is_flag, help]
  - {call: [click.option, click.argument], native: option-decorator, params: *option}
  - {call: argparse.ArgumentParser.set_defaults, native: set-option-defaults}
  - {call: argparse.ArgumentParser.add_parser, native: add-command, params: [name, aliases]}
  - {call: argparse.ArgumentParser.parse_args, native: parse-options, params: [args, namespace]}
  - {call: argparse.ArgumentParser.parse_known_args, native: parse-known-options, params: [args, namespace]}
