/* The table of languages. Each layer expands only its own column, so that one row can name a
 * grammar and an interpreter without `base` depending on either.
 *
 *   X(constant, (a LanguageFacts, see base/language.h), its tree-sitter grammar or NULL,
 *     (a FrontEnd, see lang/lang.h)) */
#pragma once

/* clang-format off */
#define LANGUAGE_TABLE(X) \
    X(UNKNOWN, (.name = "unknown", .extensions = "txt"), NULL, (0)) \
    X(BASH, (.name = "bash", .tags = "mswea_bash_command", .extensions = "sh", \
             .programs = "bash ksh mksh rbash", .family = LANG_BASH, .runs_as = LANG_BASH, \
             .is_shell = true), \
      tree_sitter_bash, (.interpret = bash_interpret, .parses = bash_is_valid)) \
    /* Read both as bash and as dash. */ \
    X(SH, (.name = "sh", .extensions = "sh", .programs = "sh dash ash", \
           .tags = "shell posix shellscript shell-script console terminal shell-session " \
                   "shellsession sh-session", \
           .family = LANG_BASH, .runs_as = LANG_BASH, .is_shell = true), \
      tree_sitter_bash, (.interpret = bash_interpret, .parses = bash_is_valid)) \
    X(ZSH, (.name = "zsh", .extensions = "zsh", .programs = "zsh rzsh", .tags = "zsh-session", \
            .family = LANG_BASH, .runs_as = LANG_BASH, .runs_otherwise = true, .is_shell = true), \
      tree_sitter_bash, (.interpret = bash_interpret, .parses = zsh_is_valid)) \
    X(PYTHON, (.name = "python", .tags = "py3 pycon", .extensions = "py", \
               .programs = "python pypy uv", .family = LANG_PYTHON, .runs_as = LANG_PYTHON), \
      tree_sitter_python, (.interpret = python_interpret, .parses = python_is_valid)) \
    X(JAVASCRIPT, (.name = "javascript", .tags = "ecmascript", .extensions = "js mjs cjs jsx", \
                   .programs = "node nodejs zx", .family = LANG_JAVASCRIPT, .runs_as = LANG_JAVASCRIPT, \
                   .marks = "require(\nconsole.log(\nprocess.env\nconst \n) => \n from '\n from \"\n" \
                            "import(\nDeno.\nBun."), \
      tree_sitter_javascript, (.interpret = javascript_interpret, .parses = javascript_is_valid)) \
    X(TYPESCRIPT, (.name = "typescript", .extensions = "ts mts cts tsx", \
                   .programs = "ts-node deno bun", .family = LANG_JAVASCRIPT, .runs_as = LANG_TYPESCRIPT), \
      tree_sitter_typescript, (.interpret = javascript_interpret, .parses = typescript_is_valid)) \
    X(POWERSHELL, (.name = "powershell", .tags = "ps posh", .extensions = "ps1 psm1", \
                   .programs = "pwsh", .family = LANG_POWERSHELL), \
      tree_sitter_powershell, (.interpret = powershell_interpret, .parses = powershell_is_valid)) \
    X(CMD, (.name = "cmd", .tags = "batch batchfile dos dosbatch winbatch", .extensions = "bat", \
            .family = LANG_CMD), \
      NULL, (.interpret = cmd_interpret, .parses = cmd_is_valid)) \
    /* A notebook's cell and a model's reply hold blocks in other languages. */ \
    X(IPYTHON, (.name = "ipython", .extensions = "ipy", .programs = "ipython"), NULL, (0)) \
    X(MARKDOWN, (.name = "markdown", .extensions = "md"), NULL, (0)) \
    /* What executors run and we do not analyse. */ \
    X(OTHER, (.name = "other", .extensions = "rb r applescript", \
              .programs = "ruby perl php lua fish csh tcsh rscript osascript"), \
      NULL, (0))
/* clang-format on */

/* Turns a column in parentheses into an initialiser's contents. */
#define LANGUAGE_COLUMN(...) __VA_ARGS__
