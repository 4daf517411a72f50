# Parsers of the command line.
version: 1
lists:
  # In the object that describes an option.
  short-option-keys: [short, alias]
  default-option-keys: [default]
models:
  - define: 'javascript:parse-args'
    as: |
      (settings) => {
        _add_option(settings.options);
        const values = _parsed_options();
        return {values, positionals: values._};
      }
  - define: 'javascript:parsed-option'
    as: '(parser, name) => { const values = _parsed_options(); return {...values, argv: values, args: values._}[name]; }'
  - call: 'node:util.parseArgs'
    native: parse-args
    tests:
      deny:
        - |
          echo 'fs.rmSync(util.parseArgs({options: {out: {short: "o", default: "dist"}}}).values.out, {recursive: true})' > a.js
          node a.js -o /etc
      allow: [{javascript: 'fs.rmSync(util.parseArgs({options: {out: {default: "dist"}}}).values.out, {recursive: true})'}]
  - {call: ['npm:commander.Command', 'npm:yargs', 'npm:yargs.yargs'], object: 'npm:commander.Parser'}
  - {attribute: 'npm:commander.program', object: 'npm:commander.Parser'}
  - call: ['npm:commander.Parser.option', 'npm:commander.Parser.requiredOption', 'npm:commander.Parser.options']
    native: add-option
  - call: ['npm:commander.Parser.name', 'npm:commander.Parser.description', 'npm:commander.Parser.version', 'npm:commander.Parser.usage',
           'npm:commander.Parser.help', 'npm:commander.Parser.strict', 'npm:commander.Parser.scriptName', 'npm:commander.Parser.argument']
    native: receiver
  - {call: ['npm:commander.Parser.opts', 'npm:commander.Parser.parseSync', 'npm:minimist', 'npm:mri'], native: parsed-options}
  - {attribute: 'npm:zx.argv', native: parsed-options}
  # yargs's `parse` gives the options, and commander's the parser.
  - {call: 'npm:commander.Parser.parse', native: receiver}
  - {call: 'npm:commander.Parser.__getattr__', native: parsed-option}
