# Other ways than `print` for a value to reach the terminal.
version: 1
models:
  - call: [pprint.pprint, pprint.pp, rich.print, rich.print_json, rich.pretty.pprint, click.echo, click.secho, typer.echo,
           typer.secho, IPython.display.display, builtins.display, icecream.ic, logging.debug, logging.info,
           logging.warning, logging.error, logging.critical, logging.exception, '*.debug', '*.info', '*.warning',
           '*.error', '*.critical', '*.exception', '*.print']
    effects: [{print: $ARGS}]
  - {call: pprint.pformat, params: [value], returns: $value|opaque}
