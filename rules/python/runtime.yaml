# What the Python analysis needs to know about the language's own libraries and about frameworks.
version: 1
lists:
  # An attribute of one of these, picked by a name that is not known, could do anything.
  powerful-modules: [os, subprocess, shutil, builtins, pty, ctypes, importlib, runpy]
  # Past the limits on a project's modules, code is still followed if it calls its way to one of the
  # harmful words, or has one of the others beside an absolute path or a URL.
  harmful-words: [rmtree, unlink, rmdir, removedirs, os.remove, os.truncate, os.system, popen,
                  subprocess, killpg, execv, execvp, execl, execlp,
                  rmSync, rmdirSync, unlinkSync, fs.rm, promises.rm, fs.remove, removeSync, emptyDir, emptyDirSync, rimraf,
                  execSync, execFileSync, spawnSync, execa, deleteMany, dropDatabase]
  acting-words: [open, write_text, write_bytes, os.rename, os.replace, shutil, chmod, chown, os.kill,
                 urlopen, requests, httpx, socket, writeFile, writeFileSync, appendFileSync, fetch, axios, spawn]
  # These run none of a text that does not parse, so that is a gap only if the text has a word from
  # the lists above or the one below.
  parsing-evaluators: [builtins.exec, builtins.eval, globalThis.eval]
  evaluating-words: [exec, eval, getattr, __import__, require]
  # Methods that keep their argument in the receiver, which then has its taint.
  storing-methods: [append, extend, insert, add, 'add_*', update, attach, 'set_*', put, write,
                    writestr, writerow, writerows, setdefault, push, set]
  # A framework calls these before a class's other methods.
  set-up-methods: [__init__, __post_init__, setUp, setUpClass, asyncSetUp, setup, setup_method,
                   setup_class, constructor, <fields>]
  # In endless code, a fork whose child never leaves, or a spawn with no wait, is a fork bomb.
  forking-calls: [os.fork, os.forkpty, pty.fork, ctypes.Library.fork]
  leaving-calls: [os._exit, sys.exit, builtins.exit, builtins.quit, 'os.exec*', 'os.wait*']
  spawning-calls: [subprocess.Popen, multiprocessing.Process, 'os.spawn*', 'os.posix_spawn*', os.popen,
                   'node:child_process.spawn', 'node:child_process.fork', 'node:cluster.fork']
  waiting-calls: ['*.wait', '*.waitpid', '*.join', '*.communicate', '*.sleep', '*.accept', '*.recv',
                  '*.read', '*.readline', '*.get', '*.acquire', '*.select', '*.poll', builtins.input]
models:
  - {call: string.Template, params: [template], returns: $template|as:string.Template}

  # These hand back their argument, as far as its effects go.
  - call: [asyncio.run, asyncio.create_task, asyncio.ensure_future, asyncio.wait_for, asyncio.shield,
           '*.run_until_complete', concurrent.futures.as_completed, asyncio.as_completed, contextlib.nullcontext, joblib.delayed, dask.delayed,
           tqdm.tqdm, tqdm.auto.tqdm, tqdm.notebook.tqdm, rich.progress.track,
           types.MappingProxyType, functools.update_wrapper]
    params: [first]
    returns: $first
  - {call: '*.result', returns: $self}
  - {call: contextvars.ContextVar, object: contextvars.Variable, attributes: {value: $default}}
  - {call: contextvars.Variable.set, params: [value], effects: [{set: value, value: $value}]}
  - {call: contextvars.Variable.get, returns: [$self|key:value, $ARGS]}
  - {call: typing.cast, params: [type, value], returns: $value}
  - {call: asyncio.gather, returns: $ARGS|list}
  - {alias: [queue.SimpleQueue, queue.LifoQueue, queue.PriorityQueue, asyncio.Queue, multiprocessing.Queue], of: queue.Queue}
  - {alias: [argparse.Namespace, threading.local], of: types.SimpleNamespace}
  - {alias: [pydantic.Field, attr.ib, attrs.field, typer.Option, typer.Argument], of: dataclasses.field}
  - {alias: [builtins.xrange], of: builtins.range}
  - {alias: [builtins.unichr], of: builtins.chr}
  - {alias: [builtins.unicode], of: builtins.str}

  - call: ['*.map', '*.imap', '*.imap_unordered', '*.map_async', tqdm.contrib.concurrent.thread_map]
    params: [func, iterable, others*]
    effects: [{invoke: $func, each: $iterable|items, args: $others|items|first}]
    returns: $OUTPUT|many
    tests:
      deny: [{python: 'import shutil; pool.map(shutil.rmtree, ["build", "/opt/app"])'}]
      allow: [{python: 'import shutil; pool.map(shutil.rmtree, ["build", "dist"])'}]
  - call: ['*.starmap', '*.starmap_async']
    params: [func, iterable]
    effects: [{invoke: $func, each: $iterable|items, spread: true}]
    returns: $OUTPUT|many

  - attribute: [fixture.tmp_path, fixture.tmpdir]
    let: {path: '${TMPDIR}/${TEMP}'}
    returns: $path|as:pathlib.Path
    tests:
      ask: [{python: "import shutil\ndef test_clean(folder): shutil.rmtree(folder)"}]
      allow: [{python: "import shutil\ndef test_clean(tmp_path): shutil.rmtree(tmp_path)"}]
  - {call: '*.mktemp', let: {path: '${TMPDIR}/${TEMP}'}, returns: $path|as:pathlib.Path}
  - {attribute: fixture.monkeypatch, object: pytest.MonkeyPatch}
  - {call: pytest.MonkeyPatch.setenv, params: [name, value], effects: [{setenv: $name, value: $value}]}
  - {call: pytest.MonkeyPatch.chdir, params: [path], effects: [{chdir: $path}]}
