# The natives that are defined from those in C. docs/models.md says how they are written.
version: 1
models:
  # Iterators.
  - {define: 'python:chain', as: 'lambda *parts: _flatten(parts)'}
  - define: 'python:flatten'
    as: |
      def flatten(parts):
          items = []
          _extend(items, *parts)
          return items
    tests:
      deny: [{python: 'import itertools, os; [os.remove(p) for p in itertools.chain(["a"], ("/etc/hosts",))]'}]
      allow: [{python: 'import itertools, os; [os.remove(p) for p in itertools.chain.from_iterable([["a"], ["b"]])]'}]
  - {define: 'python:group', as: 'lambda items, key=None: [(_unknown(items), _take_some(items))] * _number()'}
  - {define: 'python:count-up', as: 'lambda *bounds: _repeat(_number())'}
  - {define: 'python:cycle', as: 'lambda items: _repeat(_list(items)[_number()])'}

  # Sets and dictionaries.
  - {define: 'python:union', as: 'lambda a, *others: _chain(a, *others)'}
  - {define: 'python:difference', as: 'lambda a, b=(): a - b'}
  - {define: 'python:intersection', as: 'lambda a, b=(): a & b'}
  - {define: 'python:any-entry', as: 'lambda table: _items(table)[_number()]'}
  - {define: 'python:chain-map', as: 'lambda *tables: _dict(*_reversed(tables))'}
  - {define: 'python:fields', as: 'lambda instance: _dict(_variables(instance))'}

  # Operators as functions.
  - {define: 'python:+', as: 'lambda a, b: a + b'}
  - {define: 'python:/', as: 'lambda a, b: a / b'}
  - {define: 'python:item-getter', as: 'lambda key: lambda subject: subject[key]'}
  - {define: 'python:attribute-getter', as: 'lambda name: lambda subject: _get_attribute(subject, name)'}
  - define: 'python:method-caller'
    as: 'lambda name, *args, **named: lambda subject: _get_attribute(subject, name)(*args, **named)'
    tests:
      deny: [{python: 'import operator, shutil; operator.methodcaller("rmtree", "/etc")(shutil)'}]
      allow: [{python: 'import operator, shutil; operator.methodcaller("rmtree", "build")(shutil)'}]
