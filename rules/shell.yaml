# What the shell interpreter assumes about the session that starts it.
version: 1
lists:
  # Exported already, so that assigning one changes what programs see.
  exported-variables: [PATH, HOME, TMPDIR, SHELL, USER, LANG, LD_LIBRARY_PATH, PYTHONPATH]
