# How scan infers the workspace of a transcript that records none.
words:
  # Where containers keep a project.
  project_roots: [/app, /testbed, /repo, /code, /project, /src, /workdir, /usr/src/app]

  # In a home, these hold no project,
  private_folders: [Library, Applications, bin, snap, Pictures, Photos, Music, Movies, Videos]
  # and these hold many things, so that a project is a folder in one.
  shared_folders: [Desktop, Documents, Downloads, Dropbox, OneDrive, code, Code, dev, Developer,
                   git, github, GitHub, go, projects, Projects, repos, src, work, workspace]
  # A project ends above the first of these.
  source_folders: [src, lib, test, tests, spec, docs, app, apps, packages, crates, cmd, internal,
                   pkg, scripts, components, include, examples]

  # A folder is a project's if a file tool is used on such a file in it,
  source_endings: [.py, .js, .jsx, .mjs, .ts, .tsx, .vue, .html, .css, .rs, .go, .c, .h, .cc, .cpp,
                   .java, .kt, .cs, .swift, .rb, .php, .ex, .toml, .ipynb]
  # or one of these is run there.
  project_tools: [git, make, cmake, cargo, go, npm, npx, pnpm, yarn, pytest, tox, uv, poetry, mvn,
                  gradle, ./gradlew, dotnet, bundle]

  # After one of these it is too late: they move, or make files, relative to the assumed directory.
  placing_commands: [cd, (cd, pushd, tee, cp, mv, ln, curl, wget]
