# For code that should only compute: no subprocess or eval from Python or JavaScript, no network,
# nothing outside the workspace, and no benefit of the doubt.
version: 1
doubt: deny
actions:
  python.subprocess: deny
  python.eval: deny
  python.unpickle: deny
  javascript.subprocess: deny
  javascript.eval: deny
  bash.eval: deny
  net.any: deny
  fs.read-outside: deny
