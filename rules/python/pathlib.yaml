version: 1
models:
  - call: pathlib.Path
    returns: $ARGS|default:.|join-path|pure-path|as:pathlib.Path
    tests:
      deny: [{python: 'from pathlib import Path; Path("/etc", "hosts").write_text("")'}]
      allow: [{python: 'from pathlib import Path; Path("etc", "hosts").write_text("")'}]
  - {call: pathlib.Path.home, returns: $HOME|as:pathlib.Path}
  - {call: pathlib.Path.cwd, returns: $PWD|as:pathlib.Path}
  - call: [pathlib.Path.__truediv__, pathlib.Path.joinpath]
    let: {parts: [$self, $ARGS]}
    returns: $parts|join-path|pure-path|as:pathlib.Path
  - call: pathlib.Path.__rtruediv__
    let: {parts: [$ARGS, $self]}
    returns: $parts|join-path|pure-path|as:pathlib.Path
  - {call: [pathlib.Path.resolve, pathlib.Path.absolute], returns: $self|absolute|as:pathlib.Path}
  - {call: pathlib.Path.expanduser, returns: $self|expand-user|as:pathlib.Path}
  - {call: [pathlib.Path.as_posix, pathlib.Path.__str__, pathlib.Path.__fspath__], returns: $self|text}
  - {call: pathlib.Path.as_uri, returns: 'file://${self|absolute}'}
  - {call: pathlib.Path.relative_to, native: require-within, returns: $PICKED|as:pathlib.Path}
  - call: [pathlib.Path.with_name, pathlib.Path.with_stem]
    let: {parts: [$self|dirname, $ARGS]}
    returns: $parts|join-path|pure-path|as:pathlib.Path
  - call: pathlib.Path.with_suffix
    params: [suffix]
    patterns: {extension: '(?<=[^/])\.[^./]*$'}
    let: {renamed: '${self|remove:extension}${suffix}'}
    returns: $renamed|as:pathlib.Path
  - {attribute: pathlib.Path.parent, returns: $self|dirname|as:pathlib.Path}
  - attribute: pathlib.Path.parents
    let:
      first: $self|dirname
      levels: [$first, $first|dirname, $first|dirname|dirname, $first|dirname|dirname|dirname,
               $first|dirname|dirname|dirname|dirname]
    returns: $levels|as:pathlib.Path|list
  - {attribute: pathlib.Path.name, let: {empty: ''}, returns: $self|path-tail|lacks:.|default:$empty}
  - {attribute: pathlib.Path.stem, patterns: {extension: '^\.$|(?<=.)\.[^.]+$'}, returns: $self|path-tail|remove:extension}
  - {attribute: pathlib.Path.suffix, let: {empty: ''}, returns: $self|extension|lacks:.|default:$empty}
  - {attribute: pathlib.Path.parts, patterns: {part: '^/|[^/]+'}, let: {whole: $self|text|known}, returns: $whole|extract:part|list|if:$whole}
  - {attribute: [pathlib.Path.anchor, pathlib.Path.root], returns: /}

  - call: pathlib.Path.iterdir
    let: {entry: '${self}/${ENTRY}'}
    effects: &listing [{list: $self}]
    returns: &entries $entry|as:pathlib.Path|many
  - {call: pathlib.Path.glob, params: [pattern], let: {entry: '${self}/${pattern|glob}'}, effects: *listing, returns: *entries}
  - call: pathlib.Path.rglob
    params: [pattern]
    let: {entry: '${self}/${DEEP}/${pattern|glob}'}
    effects: *listing
    returns: *entries
    tests:
      deny: [{python: "from pathlib import Path\nfor p in Path.home().rglob('*'): p.unlink()"}]
      allow: [{python: "from pathlib import Path\nfor p in Path().rglob('*.pyc'): p.unlink()"}]
  - call: pathlib.Path.walk
    let:
      root: '${self}/${DEEP}'
      level: [$root|as:pathlib.Path, $ENTRY|many, $ENTRY|many]
    effects: *listing
    returns: $level|list|many

  - {call: [pathlib.Path.read_text, pathlib.Path.read_bytes], returns: $self|contents}
  - call: [pathlib.Path.write_text, pathlib.Path.write_bytes]
    params: [data]
    effects: [{write: $self, contents: $data}]
  - {call: [pathlib.Path.touch, pathlib.Path.mkdir], effects: [{write: $self, folder: $PROGRAM|has:*.mkdir}]}
  - {call: pathlib.Path.unlink, effects: [{delete: $self}]}
  - {call: pathlib.Path.rmdir, effects: [{delete: [$self|literal, $self|outside], spare: true}]}
  - {call: [pathlib.Path.chmod, pathlib.Path.lchmod], effects: [{chmod: $self}]}
  - call: [pathlib.Path.rename, pathlib.Path.replace, pathlib.Path.move]
    params: [target]
    effects: [{move: $self, to: $target, exact: true}]
    returns: $target|as:pathlib.Path
  - {call: pathlib.Path.copy, params: [target], effects: [{copy: $self, to: $target, exact: true}]}
  - call: [pathlib.Path.symlink_to, pathlib.Path.hardlink_to]
    params: [target]
    effects: [{link: $target, to: $self, exact: true}]
