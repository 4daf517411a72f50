/* Finding a builtin, and reading its options. */
#include "lang/bash/builtins/builtins.h"

static const Builtin builtins[] = {
    {"cd", "", builtin_cd},
    {"[", NULL, builtin_test},
    {"test", NULL, builtin_test},
    {":", NULL, builtin_true},
    {"true", NULL, builtin_true},
    {"false", NULL, builtin_true},
    {"exit", NULL, builtin_exit},
    {"return", NULL, builtin_return},
    {"break", NULL, builtin_break},
    {"continue", NULL, builtin_break},
    {"eval", NULL, builtin_eval},
    {".", "p", builtin_source},
    {"source", "p", builtin_source, .not_in_dash = true},
    {"exec", "a", builtin_exec},
    {"command", "", builtin_command},
    {"builtin", "", builtin_command, .not_in_dash = true},
    {"trap", "", builtin_trap},
    {"let", NULL, builtin_let, .not_in_dash = true},
    {"set", NULL, builtin_set},
    {"shift", NULL, builtin_shift},
    {"getopts", NULL, builtin_getopts},
    {"pushd", "", builtin_pushd, .not_in_dash = true},
    {"popd", "", builtin_pushd, .not_in_dash = true},
    {"pwd", NULL, builtin_pwd},
    {"read", "adinNptu", builtin_read},
    {"type", "", .act = builtin_type},
    {"hash", "p", .act = builtin_hash},
    {"alias", NULL, .act = builtin_alias},
    {"local", "", .act = builtin_declare},
    {"export", "", .act = builtin_declare},
    {"readonly", "", .act = builtin_declare},
    {"declare", "", .act = builtin_declare, .not_in_dash = true},
    {"typeset", "", .act = builtin_declare, .not_in_dash = true},
    {"unset", "", .act = builtin_unset},
    {"printf", "v", .act = builtin_printf, .not_in_dash = true},
    {"compgen", "ACFGPSWXo", .act = builtin_compgen, .not_in_dash = true},
    {"shopt", "", .act = builtin_shopt, .not_in_dash = true},
    {"mapfile", "dnOsuCc", .act = builtin_mapfile, .not_in_dash = true},
    {"readarray", "dnOsuCc", .act = builtin_mapfile, .not_in_dash = true},
    {0},
};

const Builtin *builtin_among(const Builtin *rows, Str name)
{
    while (rows->name && (rows->name[0] != str_at(name, 0) || !str_is(name, rows->name)))
        rows++;
    return rows->name ? rows : NULL;
}

const Builtin *builtin_find(Shell *shell, const ShellCall *call)
{
    const Builtin *builtin = is_zsh(shell) ? zsh_builtin(call) : NULL;
    builtin = builtin ? builtin : builtin_among(builtins, call_text(call, 0));
    if (!builtin || (builtin->act == builtin_printf && !str_starts(call_text(call, 1), STR("-v"))))
        return NULL;
    if (builtin->not_in_dash && may_be_dash(shell))
        shell->state.modes |= MODE_UNFOLLOWED;
    return builtin;
}

static ShellCall without_options(Shell *shell, const ShellCall *call, const char *valued)
{
    Letters letters = {0};
    size_t at = 1;
    for (Str text; text = call_text(call, at),
                   text.len > 1 && text_has(STR("-+"), text.ptr[0]) && !is_digit(text.ptr[1]);) {
        const Value *word = call_word(call, at++);
        if ((letters.ended = str_is(text, "--")))
            break;
        Str *into = text.ptr[0] == '+' ? &letters.cleared : &letters.set;
        for (Str rest = str_skip(text, 1); rest.len;) {
            Str letter = str_slice(rest, 0, 1);
            rest = str_skip(rest, 1);
            *into = str_concat(shell->arena, *into, letter);
            if (!text_has(str_of(valued), letter.ptr[0]))
                continue;
            const Value *value =
                rest.len ? value_text_like(shell->arena, word, rest) : call_word(call, at);
            at += value && !rest.len;
            letters.values = table_set(shell->arena, letters.values, letter, value);
            break;
        }
    }
    ShellCall plain = call_shifted(shell, call, at - 1, call_word(call, 0));
    plain.options = letters;
    return plain;
}

ShellOutcome builtin_run(Shell *shell, const Builtin *builtin, const ShellCall *call)
{
    ShellCall given = builtin->valued ? without_options(shell, call, builtin->valued) : *call;
    if (builtin->run)
        return builtin->run(shell, &given);
    builtin->act(shell, &given);
    return outcome_of(shell, TRUTH_MAYBE);
}
