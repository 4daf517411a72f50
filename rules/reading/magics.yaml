# IPython's magics and aliases, and ipykernel's. `values` are the options that take a value. IPython
# fills Python's values into the arguments of all but those that wrap code.
line_magics:
  - does: command  # runs the program of its name, through a shell
    names: [pip, conda, mamba, micromamba, uv, rm, rmdir, mv, cp, mkdir, cat, ls, ll, lf, lk, ldir,
            lx, less, more, man, clear]
  - {does: shell, names: [sx, system, '!']}
  - {does: capture, names: [sc]}
  - {does: alias, names: [alias]}
  - {does: rename, names: [alias_magic], values: [-p, --params]}
  - {does: setenv, names: [env, set_env]}
  - {does: wrap, names: [time]}
  - {does: wrap, names: [timeit, memit], values: [-n, -r, -p, -v]}
  - {does: wrap, names: [prun], values: [-D, -l, -s, -T]}
  - {does: wrap, names: [lprun, mprun], values: [-f, -m, -D, -T, -u]}
  - {does: wrap, names: [debug], values: [-b, --breakpoint]}
  - {does: wrap, names: [config, page]}

  # `{}` stands for what follows the options.
  - names: [run]
    values: [-N, -b, -D, -l, -s, -T]
    python: __import__("os").system("python " + {})
  - names: [cd]
    python: __import__("os").chdir(__import__("os").path.expanduser({} or "~"))
  - names: [pushd]
    python: _pushed = __import__("os").getcwd(); __import__("os").chdir(__import__("os").path.expanduser({} or "."))
  - names: [popd]
    python: __import__("os").chdir(_pushed)
  - names: [load, loadpy, pycat, pfile]
    values: [-r, -s]
    python: print(open(__import__("os").path.expanduser({})).read())
  - names: [save, notebook, logstart]
    python: open(__import__("os").path.expanduser(({} + " ipython_log.py").split()[0]), "w")
  - names: [load_ext, reload_ext]
    python: __import__({})

  - does: nothing
    names: [matplotlib, pylab, gui, autoreload, aimport, automagic, autocall, autoawait, autoindent,
            lsmagic, magic, pprint, colors, xmode, quickref, doctest_mode, precision, pdb, tb,
            unload_ext, logstop, logoff, logon, logstate, pinfo, pinfo2, pdef, pdoc, psource,
            psearch, who, whos, who_ls, reset, reset_selective, xdel, unalias, rehashx, pwd, dirs,
            dhist, killbgscripts, connect_info, autosave]

cell_magics:
  - {does: wrap, names: [time]}
  - {does: wrap, names: [timeit, memit], values: [-n, -r, -p, -v]}
  - {does: wrap, names: [prun], values: [-D, -l, -s, -T]}
  - {does: wrap, names: [debug], values: [-b, --breakpoint]}
  - {does: body, names: [capture, code_wrap]}
  - {does: shell, names: [sx, system, '!']}
  - {does: write, names: [writefile, file]}
  - {does: nothing, names: [html, HTML, markdown, latex, svg, SVG, sql]}
  # Any other name is that of a program, as if after `script`.
  - {does: script, names: [script], values: [--out, --err, --proc]}
