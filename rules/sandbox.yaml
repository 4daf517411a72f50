# What the sandbox keeps as it is in a granted folder, beside the list `protected` and git's hooks
# and settings.
version: 1
lists:
  # Installed packages bring their authors' files of these names along, where nothing reads them.
  sandbox-kept:
    tightens: true
    entries: [$stile-files, $hook-settings, '!./**/node_modules', '!./**/site-packages']

  # All that a repository which code creates may have in its `config`. None of them names a program
  # or another file. A subsection is left out of the name.
  git-plain-settings:
    [core.repositoryformatversion, core.filemode, core.bare, core.logallrefupdates, core.symlinks,
     core.ignorecase, core.precomposeunicode, core.autocrlf, core.eol, core.safecrlf,
     core.quotepath, core.longpaths, core.sparsecheckout, core.sparsecheckoutcone,
     extensions.objectformat, extensions.refstorage, extensions.worktreeconfig, init.defaultbranch,
     user.name, user.email, commit.gpgsign, tag.gpgsign, gc.auto, maintenance.auto, 'advice.*',
     color.ui, pull.rebase, pull.ff, push.default, push.autosetupremote, fetch.prune,
     branch.remote, branch.merge, branch.rebase, remote.url, remote.fetch, remote.tagopt,
     remote.mirror, remote.promisor, remote.partialclonefilter, submodule.active, submodule.url]

  # Rules that guard files, and so have nothing to guard in the sandbox's throw-away home and
  # workspace. One whose action a policy has set applies there all the same.
  throw-away-rules:
    ['fs.delete-*', 'fs.write-outside', 'fs.create-outside', 'fs.chmod-outside',
     'fs.change-repository', 'fs.overwrite-unsaved', 'persist.*', 'stile.*', secret.read,
     git.discard, git.hook]
