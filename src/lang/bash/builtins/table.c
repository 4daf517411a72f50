/* Finding a builtin, and reading its options. */
#include "lang/bash/builtins/builtins.h"

/* clang-format off */
static const struct {
    Str name;
    ShellBuiltin *run;
    bool not_in_dash;
} builtins[] = {
#define POSIX(name, run) {STR_INIT(name), builtin_##run}
#define EXTRA(name, run) {STR_INIT(name), builtin_##run, true}
    POSIX("[", test), POSIX("test", test), POSIX(":", true), POSIX("true", true),
    POSIX("false", true), POSIX("exit", exit), POSIX("return", return), POSIX("break", break),
    POSIX("continue", break), POSIX("eval", eval), POSIX(".", source), EXTRA("source", source),
    POSIX("exec", exec), POSIX("command", command), EXTRA("builtin", command), POSIX("type", type),
    POSIX("hash", hash), POSIX("alias", alias), POSIX("trap", trap),
    POSIX("local", declare), POSIX("export", declare), POSIX("readonly", declare),
    EXTRA("declare", declare), EXTRA("typeset", declare), POSIX("unset", unset), EXTRA("let", let),
    EXTRA("printf", printf), EXTRA("compgen", compgen),
    POSIX("set", set), EXTRA("shopt", shopt), POSIX("shift", shift), POSIX("getopts", getopts),
    POSIX("cd", cd), EXTRA("pushd", pushd), EXTRA("popd", pushd), POSIX("pwd", pwd),
    POSIX("read", read), EXTRA("mapfile", mapfile), EXTRA("readarray", mapfile),
};
/* clang-format on */

ShellBuiltin *builtin_find(Shell *shell, const ShellCall *call)
{
    Str name = call_text(call, 0);
    ShellBuiltin *of_zsh = is_zsh(shell) ? zsh_builtin(call) : NULL;
    if (of_zsh)
        return of_zsh;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (!str_equal(name, builtins[i].name))
            continue;
        if (builtins[i].run == builtin_printf && !str_starts(call_text(call, 1), STR("-v")))
            return NULL;
        if (builtins[i].not_in_dash && may_be_dash(shell))
            shell->state.modes |= MODE_UNFOLLOWED;
        return builtins[i].run;
    }
    return NULL;
}

Letters letters_parse(Shell *shell, const ShellCall *call, const char *valued)
{
    Letters letters = {.operands = 1};
    for (;;) {
        const Value *word = call_word(call, letters.operands);
        Str text = call_text(call, letters.operands);
        if (text.len < 2 || (text.ptr[0] != '-' && text.ptr[0] != '+') || is_digit(text.ptr[1]))
            return letters;
        letters.operands++;
        if (str_is(text, "--"))
            return letters;
        for (Str rest = str_skip(text, 1); rest.len;) {
            Str letter = str_slice(rest, 0, 1),
                *into = text.ptr[0] == '+' ? &letters.cleared : &letters.set;
            const Value *value = NULL;
            rest = str_skip(rest, 1);
            if (text_has(str_of(valued), letter.ptr[0])) {
                value = rest.len ? value_text_like(shell->arena, word, rest)
                                 : call_word(call, letters.operands);
                letters.operands += value && !rest.len;
                rest.len = 0;
            }
            *into = str_concat(shell->arena, *into, letter);
            if (into == &letters.set)
                PUSH(shell->arena, &letters.values, value);
        }
    }
}

bool letters_have(const Letters *letters, const char *wanted)
{
    while (*wanted && !text_has(letters->set, *wanted))
        wanted++;
    return *wanted != '\0';
}

const Value *letters_value(const Letters *letters, char letter)
{
    size_t at = str_find_last_byte(letters->set, letter);
    return at == NOT_FOUND ? NULL : letters->values.items[at];
}
