# What counts as unsaved work, and as a secret in a folder. Unless a list says otherwise, its entries are
# names, not paths.
version: 1
lists:
  # Worth keeping even where git ignores them, or there is no repository.
  precious-files:
    [.env, '.env.*', '*.env', .envrc, .dev.vars, '*.db', '*.sqlite', '*.sqlite3', '*.db3', '*.duckdb', '*.mdb',
     '*.accdb', '*.realm', '*.tfstate', PG_VERSION, ibdata1, WiredTiger.wt, dump.rdb, '*.aof', '*.mv.db', '*.kdbx',
     '*.keystore', '*.jks', '!debug.keystore', master.key, '!*.example', '!*.sample', '!*.template', '!*.dist', '!Thumbs.db',
     '!test*.db', '!test*.sqlite*', '!test*.duckdb', '!*[-_.]test[-_.s]*', '!tmp[-_.]*', '!temp[-_.]*', '!*cache*']

  # What people call the files that they mean to throw away. Any number may be removed by name.
  throwaway-files:
    ['tmp*', 'temp*', 'test*', '*[-_.]test*', 'debug*', 'scratch*', 'repro*', 'try*', 'check*', 'verify*', 'probe*',
     'fix_*', 'demo*', 'example*', 'sample*', 'out*', 'result*', '*.bak', '*.old', '*.new', '*.patch', '*.diff']

  # Files and folders that a tool makes again. They are never work unless git tracks them.
  generated-files:
    [node_modules, bower_components, __pycache__, .pytest_cache, .mypy_cache, .ruff_cache, .hypothesis, .tox, .nox,
     .venv, site-packages, '*.egg-info', .eggs, .ipynb_checkpoints, htmlcov, .coverage, '.coverage.*', .nyc_output,
     .next, .nuxt, .svelte-kit, .angular, .turbo, .parcel-cache, .vite, .cache, .eslintcache, .sass-cache, .gradle,
     .dart_tool, .terraform, .stack-work, .zig-cache, zig-cache, CMakeFiles, DerivedData, '*.dSYM', '*.pyc', '*.pyo',
     '*.o', '*.a', '*.so', '*.dylib', '*.class', '*.gcda', '*.gcno', '*.profraw', '*.tsbuildinfo', '*.aux', '*.log',
     '*.pid', '*.tmp', '*.swp', '*~', '*.orig', '*.rej', .DS_Store, Thumbs.db, nohup.out, a.out]

  # Where git ignores one of these, any dotenv or database file in it is a copy, and it is not searched.
  output-folders:
    [build, _build, 'build-*', 'cmake-build-*', dist, out, target, bin, obj, coverage, vendor, Pods, deps, .output,
     .serverless, tmp]

  # What may be swept away on another machine, where nothing else tells output from work.
  remote-output:
    ['**/*cache*', '**/*tmp*', '**/temp', '**/build', '**/dist', '**/out', '**/target', '**/logs', '**/node_modules',
     '**/vendor', '**/*venv', '**/.next', '**/*.egg-info', '*.pyc', '*.log', '*.o', '*.lock', '*.pid']

  # A folder that holds one of these files is a tool's.
  output-marks: [CACHEDIR.TAG, CMakeCache.txt, pyvenv.cfg]

  # These hold a secret only if their text matches one of the marks.
  sometimes-secret-files: ['*.pem', '*.key', .npmrc, .envrc, .pypirc, .mcp.json, mcp.json]
  secret-marks:
    tightens: true
    entries:
      ['*PRIVATE KEY*', '*_authToken=[!$]*', '*_password=[!$]*', '*password = [!$]*', '*_KEY=[!$]*', '*TOKEN=[!$]*',
       '*SECRET=[!$]*', '*PASSWORD=[!$]*', '*_KEY": "[!$<"]*', '*TOKEN": "[!$<"]*', '*SECRET": "[!$<"]*',
       '*"Bearer [!$<]*']

  # Paths in .git that hold nothing to lose.
  git-scratch:
    ['**/.git/*.lock', '**/.git/refs/*/*.lock', '**/.git/worktrees/*/*.lock', '**/.git/modules/*/*.lock',
     '**/.git/info', '**/.git/*_EDITMSG', '**/.git/MERGE_MSG', '**/.git/description', '**/.git/gc.log',
     '**/.git/hooks/*.sample', '**/.git/*.swp', '**/.git/.*.swp']

  # Paths that programs read or run unbidden, so that even a new file there changes what they do.
  consulted-files:
    tightens: true
    entries:
      ['~/.*rc', '~/.*rc.*', ~/.gitconfig, '~/.*.conf', '~/.*.json', '~/.*.toml', '~/.*.y*ml', ~/.env, ~/.emacs,
       ~/.emacs.d, ~/.vim, ~/.gdbinit, ~/.lldbinit, ~/.Rprofile, ~/.forward, ~/bin, ~/.local/bin,
       ~/.cargo, ~/go/bin, ~/.pyenv, ~/.nvm, ~/.rbenv, ~/.asdf, ~/.bun, ~/.deno, ~/.local/share/applications,
       ~/.local/share/bash-completion, ~/.zsh, ~/.oh-my-zsh, ~/.ipython, ~/.jupyter, ~/.pip, ~/.gradle, ~/.m2,
       ~/.docker, ~/.kube, ~/.gnupg, ~/.ssh, ~/.aws, ~/.vscode, ~/.vscode-server, ~/Library, /Applications, /Library,
       /System, $home-credentials, $hook-folders, ~/.config/git, ~/.config/fish, ~/.config/nvim, ~/.config/pip,
       ~/.config/uv, ~/.config/direnv, ~/.config/Code, ~/.config/zsh, ~/.config/powershell, '**/site-packages',
       '**/node_modules', '**/.git', sitecustomize.py, usercustomize.py, CLAUDE.md, AGENTS.md, GEMINI.md]

  # Paths under the home that their tools fill again.
  caches:
    [~/.cache, ~/Library/Caches, ~/Library/Developer/Xcode/DerivedData, ~/.npm/_cacache, ~/.npm/_npx, ~/.npm/_logs,
     ~/.yarn/cache, ~/.yarn/berry/cache, ~/.pnpm-store, ~/.local/share/pnpm/store, ~/.bun/install/cache, ~/.node-gyp,
     ~/.gradle/caches, ~/.m2/repository, ~/.ivy2/cache, ~/.cargo/registry, ~/.cargo/git, ~/go/pkg/mod,
     ~/.nuget/packages, ~/.pub-cache/hosted, ~/.composer/cache, ~/.ccache, ~/.conda/pkgs, ~/.triton/cache,
     ~/.nv/ComputeCache]
