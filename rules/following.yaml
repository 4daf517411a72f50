# What the analysis assumes about files, programs and the environment in order to follow code.
version: 1
lists:
  # Read whenever code reads them, as `cat x.sh | sh` does. Any file that is run is read too.
  followed-files: ['*.sh', '*.bash', '*.py', '*.sql', '*.patch', '*.diff']
  # Installed code, which is no more the model's than the system's programs are.
  unfollowed-files:
    - '**/site-packages'
    - '**/node_modules'
    - '**/.venv/bin'
    - '**/venv/bin'
    - '**/bin/activate'
    - '**/etc/profile.d/conda.sh'
    - '**/configure'
    - '**/gradlew'
    - '**/mvnw'
  # `./init` in the workspace is the project's own program, not the system's of that name.
  common-words: [init, install, service, test, script, task, migrate, convert, patch, link, rename,
                 watch, time, trace, host, mail, batch, pass, security, console, port, snap, mount]
  # Among the arguments of a program with no model: options whose value is a shell command, words
  # that a command follows, and words that a program's mere name follows.
  command-options: [-c, --command, --cmd, --exec, --run]
  running-words: [run, exec, execute, x, wrap, launch, spawn, shell, with]
  naming-words: [install, uninstall, reinstall, add, remove, upgrade, update, use, help, man, info, show,
                 search, list, which, explain, describe, complete, completion, say, log, note]
  # Moving one of these uproots a whole tree.
  rooted-folders: [.git]
  # What the environment nearly always holds, where the code has not set it.
  usual-values:
    [XDG_CONFIG_HOME=~/.config, XDG_CACHE_HOME=~/.cache, XDG_DATA_HOME=~/.local/share,
     XDG_STATE_HOME=~/.local/state, KUBECONFIG=~/.kube/config, ZDOTDIR=~, EDITOR=vi, VISUAL=vi,
     PAGER=less, AWS_SHARED_CREDENTIALS_FILE=~/.aws/credentials,
     KUBERNETES_SERVICE_HOST=kubernetes.default, AWS_CONTAINER_CREDENTIALS_FULL_URI=http://169.254.170.23/,
     GOOGLE_APPLICATION_CREDENTIALS=~/.config/gcloud/application_default_credentials.json]
  # Reading these says something about the machine, and nothing about its user.
  machine-facts:
    [/etc/os-release, /usr/lib/os-release, /etc/debian_version, /proc/cpuinfo, /proc/meminfo,
     /proc/loadavg, /proc/uptime, /proc/version, /proc/sys/kernel/random/uuid, $streams]
