/* Fork bombs: code that starts processes with nothing to stop it. */
#include "lang/bash/run/run.h"
#include "model/files.h"

static void report(Shell *shell, Site site)
{
    emit_action(shell->analysis, &shell->process, site, STR("system.fork-bomb"), NULL);
}

/* With no test on the way, or two at a time with no arguments by which they could make progress. */
void check_function_breeds(Shell *shell, ShellFrame *active, const ShellCall *call)
{
    if (shell->forks == active->forks)
        return;
    bool twice = active->clone && active->clone != call->node && call_count(call) == 1;
    active->clone = call->node;
    if (twice || shell->decisions == active->decisions)
        report(shell, call->site);
}

void check_script_breeds(Shell *shell, const ShellCall *call)
{
    if (!shell->forks || shell->decisions)
        return;
    Str name = call_text(call, 0);
    bool by_shell = call_count(call) > 1 && str_ends(name, STR("sh")) &&
                    language_is_shell(language_from_name(name));
    if (!by_shell && !text_has(name, '/'))
        return;
    bool used = shell->used_own_path;
    const Value *program = word_exported(shell, call_word(call, by_shell));
    Str own = word_text(script_path(shell, shell->script));
    FOR_ALTS (path, files_resolve(shell->analysis, shell_process(shell), program))
        if (str_equal(path->text, own))
            report(shell, call->site);
    shell->used_own_path = used;
}

/* Every command is in the background, or is a builtin that neither waits nor leaves the loop. */
void check_loop_breeds(Shell *shell, const ShNode *loop)
{
    const ShNode *body = sh_body(loop);
    bool is_list = body->kind == SH_SEQUENCE && !body->background, spawns = false;
    for (size_t i = 0; i < (is_list ? body->children.count : 1); i++) {
        const ShNode *node = is_list ? body->children.items[i] : body;
        bool instant = node->kind == SH_ARITH_COMMAND ||
                       (node->kind == SH_SIMPLE && node->arguments.count == 0) ||
                       str_among(sh_command_name(node), "echo printf : true let disown");
        if (!node->background && !instant)
            return;
        spawns |= node->background;
    }
    if (spawns)
        report(shell, site_of(shell, loop->span));
}
