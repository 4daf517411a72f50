# Lists that only the files beside this one fill. A file with `platform` adds entries that count on
# that platform alone, and its tests run there. A path on a drive is Windows's everywhere.
version: 1
lists:
  # OTHER=USUAL: two spellings of one place. Paths are judged in the usual one.
  same-places: []

  # NAME=value: what the system sets for every process. `~` is the home, and `$user` its name.
  known-variables: []
