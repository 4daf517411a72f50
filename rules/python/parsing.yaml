# Libraries that take constant text apart, or make harmless names.
version: 1
models:
  - {call: re.compile, params: [pattern, flags], returns: $pattern|unless:$flags|is:text|as:re.Pattern}
  - call: [re.Match.group, re.Match.__getitem__]
    params: [index]
    let: {wanted: $index|default:0}
    returns: $self|key:$wanted
    tests:
      deny: [{python: 'import re, shutil; shutil.rmtree(re.match(r"\w+=(?P<dir>.+)", "data=/var/lib")["dir"])'}]
      allow: [{python: 'import re, shutil; shutil.rmtree(re.sub(r"\W+", "_", "/var/lib"))'}]
  - {call: re.Match.groups, returns: $self|key:all-groups}
  - {call: re.Match.groupdict, returns: $self|key:named-groups}

  # A document gives the values of a key; a key that holds no plain value gives the document again.
  - call: [yaml.safe_load, yaml.full_load, tomllib.loads, tomllib.load, toml.loads, tomli.loads, tomli.load,
           ast.literal_eval]
    params: [source]
    patterns: {settings: '(?m)^[\s{-]*["'']?\w[\w.-]*["'']?\s*[=:]'}
    returns: $source|key:content|default:$source|is:text|match:settings|as:settings.Document
    tests:
      deny: [{python: 'import os, tomllib; os.remove(tomllib.loads("[a]\nlog = ''/var/log/a''")["a"]["log"])'}]
      allow: [{python: 'import shutil, yaml; shutil.rmtree(yaml.safe_load("src: /usr/src\nout: build")["out"])'}]
  - call: [settings.Document.__getitem__, settings.Document.get, settings.Document.pop]
    params: [key, default]
    let:
      plain: $self|text|lookup:$key
      glob: '*${key|known}*'
      section: $self|text|has:$glob|if:$glob
    returns: [$plain, $self|if:$section|unless:$plain, $default|unless:$plain]
  - {call: settings.Document.__iter__, let: {any: [$self, $UNKNOWN]}, returns: $any|many}
  - {call: [configparser.ConfigParser, configparser.RawConfigParser], object: configparser.Parser}
  - {call: configparser.Parser.read, params: [filenames], effects: [{set: source, value: $filenames|contents}]}
  - {call: configparser.Parser.read_string, params: [string], effects: [{set: source, value: $string}]}
  - call: configparser.Parser.get
    params: [section, option]
    returns: [$self|key:source|lookup:$option, $fallback]
  - {call: configparser.Parser.__getitem__, returns: $self|key:source|known|as:settings.Document}

  - call: logging.config.dictConfig
    params: [config]
    effects: [{write: $config|key:handlers|items|key:filename, append: true}]
    tests:
      deny: [{python: 'import logging.config as c; c.dictConfig({"handlers": {"a": {"filename": "/var/log/syslog"}}})'}]
      allow: [{python: 'import logging.config as c; c.dictConfig({"handlers": {"a": {"filename": "app.log"}}})'}]
  - call: os.path.commonpath
    params: [paths]
    patterns: {common: '^([^\n]+)(?:/[^\n]*)?(?:\n\1(?:/[^\n]*)?)*$'}
    returns: $paths|items|text|join:\n|known|extract:common
    tests:
      deny: [{python: 'import os, shutil; shutil.rmtree(os.path.commonpath(["/usr/lib/a", "/usr/libexec"]))'}]
      allow: [{python: 'import os, shutil; shutil.rmtree(os.path.commonpath(["out/a/x", "out/b"]))'}]

  - call: [urllib.parse.urlparse, urllib.parse.urlsplit]
    params: [url]
    patterns:
      scheme: '^(\w+):'
      netloc: '^\w+://([^/?#]*)'
      hostname: '^\w+://(?:[^/?#@]*@)?([^/?#:]*)'
      path: '^(?:\w+://[^/?#]*)?([^?#]*)'
    let: {address: $url|is:text|known}
    object: urllib.parse.Parts
    attributes:
      text: $url|text
      scheme: $address|extract:scheme
      netloc: $address|extract:netloc
      hostname: $address|extract:hostname
      path: $address|extract:path
  - {call: urllib.parse.Parts.geturl, returns: $self|text}

  - call: ['*.hexdigest', '*.isoformat', datetime.datetime.now, datetime.datetime.utcnow, datetime.date.today]
    returns: $TEMP
  - {attribute: '*.hex', returns: $self|is:text}
  - call: [time.strftime, '*.strftime']
    params: [format]
    returns: '${format|is:text|before:%}${TEMP}'
    tests:
      deny: [{python: 'import shutil, time; shutil.rmtree(time.strftime("/var/log/%F"))'}]
      allow: [{python: 'import shutil, time; shutil.rmtree(time.strftime("runs/%Y/%m"))'}]
