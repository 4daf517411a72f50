# GitPython and pygit2, as the git commands that they amount to.
version: 1
models:
  - call: [git.Repo, git.Repo.init, pygit2.Repository]
    params: [path]
    object: git.Repository
    attributes: {folder: $path|default:.|absolute}
  - call: git.Repo.clone_from
    params: [url, to_path]
    effects: [{run: [git, clone, $url, $to_path]}]
    object: git.Repository
    attributes: {folder: $to_path|absolute}
  - {attribute: [git.Repository.head, git.Repository.index, git.Repository.remotes], returns: $self}
  - {call: [git.Repository.remote, git.Repository.__getitem__, git.Repository.__getattr__], returns: $self}
  - call: git.Repository.reset
    params: [commit]
    effects: [{run: [git, reset, --hard, $commit|is:text], cwd: $self|key:folder, if: $working_tree}]
  - call: git.Repository.add
    effects: [{run: [git, add, --force, --, $ARGS], cwd: $self|key:folder}]
  - call: git.Repository.commit
    effects: [{run: [git, commit], cwd: $self|key:folder}]
  - call: git.Repository.delete_head
    effects: [{run: [git, branch, -D, $ARGS], cwd: $self|key:folder, if: $force}]
  - call: git.Repository.push
    effects: [{run: [git, push, '--${KEYWORDS|keys|has:force*|first|before:_}', origin, $ARGS, $refspec]}]
  - {attribute: git.Repository.git, object: git.Command, attributes: {folder: $self|key:folder}}
  - call: [git.Command.reset, git.Command.clean, git.Command.push, git.Command.checkout, git.Command.restore,
           git.Command.switch, git.Command.branch, git.Command.stash, git.Command.add, git.Command.commit,
           git.Command.rm, git.Command.mv, git.Command.apply, git.Command.worktree, git.Command.merge]
    let: {flags: '$KEYWORDS|keys|lacks:m,message'}
    effects:
      - run: [git, $PROGRAM|after-last:., '-${flags|has:?}', '--${flags|has:??*|before:_}', $ARGS]
        cwd: $self|key:folder
    tests:
      files: {committed: [lib/b.py], edited: [a.py], untracked: [c.py]}
      ask:
        - python: import git; git.Repo(".").git.push("origin", force=True)
        - python: import git; git.Repo().git.clean(f=True, d=True)
        - python: import git; git.Repo(".").git.reset(hard=True)
      allow:
        - python: import git; git.Repo(".").git.push("origin")
        - python: import git; r = git.Repo("."); r.git.stash(); r.head.reset(working_tree=True)
        - python: import git; git.Repo.clone_from("https://example.com/a", "a").git.reset("--hard", "v1")
