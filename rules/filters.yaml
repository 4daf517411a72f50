# The filters that are defined from the core ones. docs/models.md describes both.
version: 1
models:
  # Positions.
  - {filter: first, gives: $VALUES|take:1}
  - {filter: last, gives: $VALUES|skip:-1}
  - {filter: but-last, gives: $VALUES|take:-1}
  - {filter: nth, takes: number, gives: $VALUES|skip:$ARGUMENT|first}
  - {filter: from, takes: text, gives: $VALUES|since:$ARGUMENT|skip:1}
  - {filter: skip-while, takes: text, gives: $VALUES|!since:$ARGUMENT}

  # Tests.
  - {filter: unless, takes: text, gives: $VALUES|!if:$ARGUMENT}
  - {filter: lacks, takes: text, gives: $VALUES|!has:$ARGUMENT}
  - {filter: mismatch, takes: pattern, gives: $VALUES|!match:$ARGUMENT}
  - {filter: not-in, takes: text, gives: $VALUES|!in:$ARGUMENT}
  - {filter: not-made, takes: text, gives: $VALUES|!made:$ARGUMENT}
  - {filter: text, gives: $VALUES|has:*}
  - {filter: known, gives: $VALUES|text|where:known}
  - {filter: unknown, gives: $VALUES|text|where:unknown}
  - {filter: outside, gives: $VALUES|text|where:outside}
  - {filter: literal, patterns: {marks: '[\xF5-\xFE]'}, gives: $VALUES|text|mismatch:marks}

  # Text.
  - {filter: before, takes: text, each: $VALUES|text, gives: $EACH|split:$ARGUMENT|first}
  - {filter: after, takes: text, each: $VALUES|text, gives: $EACH|split:$ARGUMENT|skip:1|join:$ARGUMENT}
  - {filter: after-last, takes: text, each: $VALUES|text, gives: $EACH|split:$ARGUMENT|skip:1|last}
  - {filter: lines, each: $VALUES|text, gives: '$EACH|split:\n|split:\0|lacks:'}
  - {filter: trim, patterns: {space: '^\s+|(?<!\s)\s++\z'}, gives: $VALUES|remove:space}

  # Encodings.
  - {filter: words, gives: $VALUES|decode:shell}
  - {filter: quote, gives: $VALUES|encode:shell}
  - {filter: lower, gives: $VALUES|encode:lower}
  - {filter: unescape, gives: $VALUES|decode:escapes}
  - {filter: url-decode, gives: $VALUES|decode:url}
  - {filter: base64-decode, gives: $VALUES|decode:base64}
  - {filter: base32-decode, gives: $VALUES|decode:base32}
  - {filter: hex-decode, gives: $VALUES|decode:hex}
  - {filter: base64-encode, gives: $VALUES|encode:base64}
  - {filter: rot13, gives: $VALUES|encode:rot13}
  - {filter: reverse, gives: $VALUES|encode:reverse}

  # Paths.
  - {filter: basename, gives: $VALUES|path:name}
  - {filter: path-head, gives: $VALUES|path:head}
  - {filter: pure-path, gives: $VALUES|path:pure}
  - {filter: normalise, gives: $VALUES|path:normal}
  - {filter: absolute, gives: $VALUES|path:absolute}
  - {filter: join-path, gives: $VALUES|path:join}
  - {filter: glob, gives: $VALUES|path:glob}
  - {filter: picked, gives: $VALUES|path:picked}
  - {filter: expand-user, gives: $VALUES|path:home}
  - {filter: expand-vars, gives: $VALUES|path:variables}
  - {filter: path-tail, each: $VALUES|text, gives: [$EACH|lacks:*/|basename, $EACH|has:*/|after-last:/]}
  - filter: trim-slashes
    patterns: {slashes: '(?<=[^/])/+\z'}
    each: $VALUES|text
    gives: $EACH|has:*/|remove:slashes|default:$EACH
  - {filter: dirname, each: $VALUES|trim-slashes|path-head, gives: ['$EACH|lacks:', '${EACH|has:}.']}
  - filter: extension
    # From the last dot of the last name, unless only dots come before that. A hole may hold one.
    patterns: {ending: '(?:^|/)\.*+[^/]*([.\xF9-\xFB\xFE][^/]*)\z|()\z'}
    each: $VALUES|text
    gives: $EACH|extract:ending|first

  # Files and variables.
  - {filter: contents, gives: $VALUES|read:file}
  - {filter: tree, gives: $VALUES|read:tree}
  - {filter: load, gives: $VALUES|read:seen}
  - {filter: written, gives: $VALUES|read:written}
  - filter: at-file
    patterns: {file: '^(?:@|[\w.\[\]-]*=[@<])([^;]*)'}
    each: $VALUES
    gives: $EACH|has:*@*,*=<*|extract:file|contents|default:$EACH
  - {filter: setting, gives: $VALUES|env|!where:inherited}

  # Taint.
  - {filter: untaint, takes: taint, gives: $VALUES|!taint:$ARGUMENT}
  - {filter: token, each: $VALUES, gives: $EACH|tainted:secret|untaint:secret|taint:cloud-key|default:$EACH}

  # Commands with grammars of their own.
  - {filter: echo, gives: $VALUES|through:echo}
  - {filter: printf, gives: $VALUES|through:printf}
  - {filter: sql, gives: $VALUES|through:sql}
  - {filter: tr, takes: text, gives: $VALUES|through:tr:$ARGUMENT}
  - {filter: fields, takes: text, gives: $VALUES|through:fields:$ARGUMENT}
  - {filter: characters, takes: text, gives: $VALUES|through:characters:$ARGUMENT}
  - {filter: head, takes: text, gives: $VALUES|through:head:$ARGUMENT}
  - {filter: tail, takes: text, gives: $VALUES|through:tail:$ARGUMENT}
  - {filter: grep, takes: text, gives: $VALUES|through:grep:$ARGUMENT}
  - {filter: sed, takes: text, gives: $VALUES|through:sed:$ARGUMENT}
  - {filter: lookup, takes: text, gives: $VALUES|through:lookup:$ARGUMENT}
