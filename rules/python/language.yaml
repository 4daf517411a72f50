# The builtins and standard functions that the evaluator carries out itself, as natives.
version: 1
lists:
  # Those that have no model.
  other-builtins: [float, sum, round, abs, delattr, hex, oct, bin, dir, object, id, hash, divmod, pow,
                   slice, ascii, memoryview, complex, aiter, anext, breakpoint, help, input, raw_input,
                   open, compile]
  # Where only one arm rebinds one of these, the other arm still has the real one.
  powerful-builtins: [exec, eval, open, compile, getattr, __import__]
  # Too many libraries have these for the name to say which one an unknown module is.
  common-names: [run, call, open, copy, load]
  collection-types: [builtins.list, builtins.tuple, builtins.dict, builtins.set]
  enumerations: ['enum.*']
  # Base classes that add nothing to an instance.
  empty-bases: [builtins.object, abc.ABC]
  # Every entry of a listing passes these, so they choose none.
  existence-tests: ['*.exists', '*.lexists', '*.existsSync', '*.pathExists*']
  # Files by which code recognises the root of its project.
  project-markers: [.git, .hg, pyproject.toml, setup.py, setup.cfg, requirements.txt, package.json,
                    Cargo.toml, go.mod, Makefile, 'README*']
  # What these give is never only likely, so a test of it may rule an arm out.
  exact-models: [pathlib.Path, pathlib.Path.__truediv__, pathlib.Path.joinpath, pathlib.Path.resolve,
                 pathlib.Path.absolute, pathlib.Path.expanduser, pathlib.Path.cwd, pathlib.Path.home,
                 pathlib.Path.parent, pathlib.Path.parents, pathlib.Path.name, os.getcwd, os.sep,
                 os.path.join, os.path.abspath, os.path.realpath, os.path.normpath,
                 os.path.expanduser, os.path.dirname, os.path.basename]
  test-functions: ['test*']
  # Attributes that give the function within a wrapper.
  wrapped-functions: [func, __func__, __wrapped__]
  # A mock calls these attributes of its own, and gives those.
  mock-callees: [side_effect, wraps]
  mock-results: [return_value]
models:
  # The names that the evaluator needs, by the part that they play.
  - {alias: 'python:globals', of: builtins}
  - {alias: 'python:text-type', of: builtins.str}
  - {alias: 'python:list-type', of: builtins.list}
  - {alias: 'python:dict-type', of: builtins.dict}
  - {alias: 'python:any-type', of: '*'}
  - {alias: 'python:root-type', of: builtins.object}
  - {alias: 'python:class-type', of: builtins.type}
  - {alias: 'python:path-type', of: pathlib.Path}
  - {alias: 'python:match-type', of: re.Match}
  - {alias: 'python:patch-type', of: unittest.mock.Patch}
  - {alias: 'python:getenv', of: os.getenv}
  - {alias: 'python:argv', of: sys.argv}
  - {alias: 'python:import-path', of: sys.path}
  - {alias: 'python:import-variable', of: PYTHONPATH}
  - {alias: 'python:replacing-method', of: _replace}
  - {alias: 'python:member-value', of: value}
  - {alias: 'python:member-name', of: name}
  - {alias: 'python:powerful-modules', of: powerful-modules}

  - call: builtins.print
    native: print
    params: [objects*, sep, end, file]
    tests:
      deny: ['python3 -c ''print("rm", "-r", "/etc")'' | sh']
      allow: [{python: 'print("rm -r /etc")'}]
  - {call: builtins.len, native: length}
  - {call: builtins.str, native: text, params: [object]}
  - {call: builtins.repr, native: repr}
  - {call: builtins.format, native: format-value}
  - {call: builtins.int, native: integer, params: [x, base]}
  - {call: builtins.bool, native: truth}
  - {call: builtins.isinstance, native: is-instance}
  - call: [builtins.issubclass, builtins.hasattr, builtins.callable, builtins.any, builtins.all]
    native: number
  - {call: builtins.chr, native: character}
  - {call: builtins.ord, native: code}
  - {call: [builtins.bytes, builtins.bytearray], native: bytes}
  - {call: [builtins.exit, builtins.quit, sys.exit, os._exit], native: exit}
  - {call: [sys.stdout.write, sys.stdout.buffer.write], native: output}
  - {call: [sys.stderr.write, sys.stderr.buffer.write], effects: [{print: $ARGS}]}
  - {call: [builtins.bytes.fromhex, builtins.bytearray.fromhex], params: [s], returns: $s|hex-decode}

  # Text.
  - {call: builtins.str.format, native: format}
  - {call: builtins.str.format_map, native: format-mapping}
  - {call: builtins.str.join, native: join}
  - {call: builtins.str.replace, native: replace, params: [old, new, count]}
  - {call: builtins.str.split, native: split, params: [sep, maxsplit]}
  - {call: builtins.str.rsplit, native: split-right, params: [sep, maxsplit]}
  - {call: builtins.str.splitlines, native: lines}
  - {call: builtins.str.partition, native: partition}
  - {call: builtins.str.rpartition, native: partition-right}
  - {call: builtins.str.strip, native: strip}
  - {call: builtins.str.lstrip, native: strip-left}
  - {call: builtins.str.rstrip, native: strip-right}
  - {call: builtins.str.removeprefix, native: remove-prefix}
  - {call: builtins.str.removesuffix, native: remove-suffix}
  - {call: [builtins.str.lower, builtins.str.casefold], native: lower}
  - {call: builtins.str.upper, native: upper}
  - {call: builtins.str.swapcase, native: swap-case}
  - {call: builtins.str.title, native: title}
  - {call: builtins.str.capitalize, native: capitalise}
  - {call: builtins.str.ljust, native: pad-right}
  - {call: builtins.str.rjust, native: pad-left}
  - {call: builtins.str.center, native: centre}
  - {call: builtins.str.zfill, native: zero-fill}
  - {call: builtins.str.startswith, native: starts-with}
  - {call: builtins.str.endswith, native: ends-with}
  - {call: [textwrap.dedent, textwrap.indent], native: shift-lines, params: [prefix, predicate]}
  - {call: [string.Template.substitute, string.Template.safe_substitute], native: substitute}
  - {call: pathlib.Path.is_relative_to, native: is-within}
  # Anything unknown passes for text.
  - {call: builtins.str.get, native: look-up-unknown, params: [key, default]}
  - {call: builtins.str.expandtabs, returns: $self}
  - {call: builtins.str.encode, native: recode, params: [encoding], returns: $self|opaque}
  - call: builtins.str.decode
    native: recode
    params: [encoding]
    let: {escapes: $encoding|has:*escape}
    returns: $self|unescape|if:$escapes
    tests:
      deny: [{python: 'import os; os.system(b"\\x72m -r /etc".decode("unicode_escape"))'}]
      warn: [{python: 'import os; os.system(b"\\x6cs /etc".decode("unicode_escape"))'}]
  - {call: [json.loads, json.load], native: parse-json, params: [s]}
  - {call: json.dumps, native: write-json, params: [obj], returns: $ARGS|first|opaque}
  - {call: [re.match, re.Pattern.match], native: regex-start}
  - {call: [re.search, re.Pattern.search], native: regex-search}
  - {call: [re.fullmatch, re.Pattern.fullmatch], native: regex-whole}
  - {call: [re.findall, re.Pattern.findall], native: regex-texts}
  - {call: [re.finditer, re.Pattern.finditer], native: regex-matches}
  - {call: [re.sub, re.Pattern.sub], native: regex-replace}
  - {call: [re.split, re.Pattern.split], native: regex-split}
  - call: [os.path.exists, os.path.isfile, os.path.isdir, pathlib.Path.exists, pathlib.Path.is_file,
           pathlib.Path.is_dir]
    native: exists
    effects: [{probe: $self|default:$ARGS}]

  # Sets, queues and iterators are lists too.
  - call: [builtins.list.append, builtins.list.add, builtins.list.put, builtins.list.put_nowait,
           heapq.heappush]
    native: append
  - {call: [builtins.list.extend, builtins.list.update, builtins.list.extendleft], native: extend}
  - {call: [builtins.list.insert, builtins.list.appendleft], native: insert}
  - {call: [builtins.list.remove, builtins.list.discard], native: remove}
  - {call: builtins.list.reverse, native: reverse}
  - {call: builtins.list.sort, native: sort}
  - {call: builtins.list.clear, native: clear}
  - {call: builtins.list.pop, native: pop}
  - {call: [builtins.list.popleft, builtins.list.get_nowait], native: shift}
  - {call: builtins.list.get, native: receive}
  - {call: builtins.list.send, native: send}
  - {call: builtins.list.union, native: union}
  - {call: builtins.list.difference, native: difference}
  - {call: builtins.list.intersection, native: intersection}
  - {call: [builtins.list.index, builtins.list.count], native: number}
  - call: [builtins.list.copy, builtins.dict.copy, '*.copy', copy.copy, copy.deepcopy]
    native: copy
  - {call: builtins.range, native: range}
  - {call: [builtins.list, builtins.tuple, collections.deque], native: list, params: [iterable]}
  - {call: builtins.iter, native: iterate}
  - {call: [builtins.set, builtins.frozenset], native: set}
  - {call: builtins.sorted, native: sorted, params: [iterable, key]}
  - {call: builtins.reversed, native: reversed}
  - {call: builtins.enumerate, native: enumerate, params: [iterable, start]}
  - {call: builtins.zip, native: zip}
  - {call: builtins.map, native: map}
  - {call: builtins.filter, native: filter}
  - {call: builtins.next, native: next}
  - {call: [builtins.min, builtins.max, random.choice, heapq.heappop], native: take-one, params: [items*, key, default]}
  - {call: [itertools.islice, random.sample], native: take-some}
  - {call: queue.Queue, native: empty-list}
  - {call: itertools.chain, native: chain}
  - {call: itertools.chain.from_iterable, native: flatten}
  - {call: itertools.starmap, native: star-map}
  - call: itertools.product
    native: product
    tests:
      deny: [{python: 'import itertools, shutil; [shutil.rmtree(a + b) for a, b in itertools.product(["/", "x"], ["etc"])]'}]
      allow: [{python: 'import itertools, shutil; [shutil.rmtree(a + b) for a, b in itertools.product(["x"], ["/etc"])]'}]
  - {call: itertools.groupby, native: group}
  - {call: itertools.count, native: count-up}
  - {call: itertools.cycle, native: cycle}
  - {call: itertools.repeat, native: repeat, params: [object, times]}
  - {call: [builtins.reduce, functools.reduce], native: reduce}

  # Dictionaries.
  - {call: builtins.dict.keys, native: keys}
  - {call: builtins.dict.values, native: values}
  - {call: builtins.dict.items, native: items}
  - {call: builtins.dict.popitem, native: any-entry}
  - {call: builtins.dict.get, native: look-up, params: [key, default]}
  - {call: builtins.dict.pop, native: take-entry}
  - {call: builtins.dict.setdefault, native: set-default}
  - {call: builtins.dict.update, native: update}
  - {call: [builtins.dict, collections.OrderedDict], native: dict}
  - {call: collections.defaultdict, native: default-dict}
  - {call: collections.ChainMap, native: chain-map}

  # Functions and classes.
  - {call: functools.partial, native: partial}
  - {call: operator.add, native: '+'}
  - {call: operator.truediv, native: '/'}
  - {call: operator.attrgetter, native: attribute-getter}
  - {call: operator.itemgetter, native: item-getter}
  - {call: operator.methodcaller, native: method-caller}
  - {call: builtins.super, native: super}
  - {call: [builtins.property, functools.cached_property], native: property, params: [fget, fset]}
  - {call: builtins.staticmethod, native: static-method}
  - {call: builtins.classmethod, native: class-method}
  - {call: collections.namedtuple, native: named-tuple, params: [typename, field_names]}
  - {call: types.SimpleNamespace, native: namespace}
  - {call: dataclasses.field, native: field, params: [default, default_factory, factory]}
  - {call: dataclasses.replace, native: replace-fields}
  - {call: dataclasses.asdict, native: fields}
  - {call: ['*.enter_context', '*.enter_async_context', '*.enterContext'], native: enter}
  - {call: [contextlib.suppress, pytest.raises, '*.assertRaises', '*.assertRaisesRegex'], object: contextlib.Suppressor}
  - {call: [contextlib.ExitStack, contextlib.AsyncExitStack], object: contextlib.Stack}
  - {call: [contextlib.Stack.__exit__, contextlib.Stack.close], native: leave-all}
  - {attribute: contextlib.Suppressor.__swallows__, returns: true}

  # Reflection.
  - {call: builtins.getattr, native: get-attribute}
  - {call: builtins.setattr, native: set-attribute}
  - {call: builtins.globals, native: globals}
  - {call: [builtins.locals, builtins.vars], native: variables}
  - {call: builtins.type, native: type}
  - {call: [builtins.__import__, importlib.__import__], native: import-top, params: [name, globals, locals, fromlist]}
  - {call: importlib.import_module, native: import, params: [name]}
  - {call: importlib.reload, native: reload}
  - {call: [pydoc.locate, pkgutil.resolve_name], native: locate}
  - {attribute: sys.argv, native: arguments}
  - {attribute: sys.path, native: search-path}
  - {attribute: sys.modules, native: modules}

  # Mocks.
  - {alias: [mock], of: unittest.mock}
  - call: [unittest.mock.patch, unittest.mock.patch.object]
    native: patch
    params: [target, attribute, new]
    tests:
      deny: [{python: "import shutil\nfrom unittest import mock\nwith mock.patch('shutil.rmtree'): pass\nshutil.rmtree('/opt')"}]
      allow: [{python: "import shutil\nfrom unittest import mock\nwith mock.patch('shutil.rmtree'): shutil.rmtree('/opt')"}]
  - call: [unittest.mock.Mock, unittest.mock.MagicMock, unittest.mock.AsyncMock,
           unittest.mock.create_autospec, unittest.mock.mock_open]
    native: mock
  - {attribute: unittest.mock.DEFAULT, native: mock}
  - {call: unittest.mock.patch.multiple, native: patch-several, params: [target]}
  - {call: pytest.fixture, native: fixture, params: [function*, autouse]}
  - {call: unittest.mock.patch.dict, native: patch-entries, params: [in_dict]}
  - {call: [unittest.mock.Patch.start, unittest.mock.Patch.__enter__], native: start-patch}
  - {call: unittest.mock.Patch.stop, native: stop-patch}
  - {call: unittest.mock.Patch.__exit__, native: leave-patch}
  - {call: unittest.mock.Patch.__call__, native: patch-decorator}
  - {call: [pytest.MonkeyPatch.setattr, pytest.Mocker.patch, pytest.Patcher.object], native: patch-now, params: [target, attribute, new]}
  - {attribute: pytest.Mocker.patch, object: pytest.Patcher}
  - {attribute: fixture.mocker, object: pytest.Mocker}
