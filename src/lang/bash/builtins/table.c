/* Finding a builtin, and reading its options. */
#include "lang/bash/builtins/builtins.h"

static const Builtin builtins[] = {
    {"cd", "", builtin_cd},
    {"[ test", NULL, builtin_test},
    {": true false", NULL, builtin_true},
    {"exit", NULL, builtin_exit},
    {"return", NULL, builtin_return},
    {"break continue", NULL, builtin_break},
    {"eval", NULL, builtin_eval},
    {". source", "p", builtin_source},
    {"exec", "a", builtin_exec},
    {"command builtin", "", builtin_command},
    {"trap", "", builtin_trap},
    {"let", NULL, builtin_let},
    {"set", NULL, builtin_set},
    {"shift", NULL, builtin_shift},
    {"getopts", NULL, builtin_getopts},
    {"pushd popd", "", builtin_pushd},
    {"pwd", NULL, builtin_pwd},
    {"read", "adinNptu", builtin_read},
    {"type", "", .act = builtin_type},
    {"hash", "p", .act = builtin_hash},
    {"alias", NULL, .act = builtin_alias},
    {"local export readonly declare typeset", "", .act = builtin_declare},
    {"unset", "", .act = builtin_unset},
    {"printf", "v", .act = builtin_printf},
    {"compgen", "ACFGPSWXo", .act = builtin_compgen},
    {"shopt", "", .act = builtin_shopt},
    {"mapfile readarray", "dnOsuCc", .act = builtin_mapfile},
    {0},
};

const Builtin *builtin_among(const Builtin *rows, Str name)
{
    while (rows->names && !str_among(name, rows->names))
        rows++;
    return rows->names ? rows : NULL;
}

const Builtin *builtin_find(Shell *shell, const ShellCall *call)
{
    Str name = call_text(call, 0);
    const Builtin *builtin = is_zsh(shell) ? zsh_builtin(call) : NULL;
    if (builtin || (str_is(name, "printf") && !str_starts(call_text(call, 1), STR("-v"))))
        return builtin;
    if (may_be_dash(shell) && str_among(name, "source builtin declare typeset let printf compgen "
                                              "shopt pushd popd mapfile readarray"))
        shell->state.modes |= MODE_UNFOLLOWED; /* dash lacks them */
    return builtin_among(builtins, name);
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
