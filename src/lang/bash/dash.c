/* What dash's own `echo` and `printf` print, where that is not what bash's do. */
#include "lang/bash/command.h"

/* dash takes these escapes for plain text. */
static const Value *without_bash_escapes(Shell *shell, const Value *one, Str text,
                                         const void *context)
{
    (void)context;
    Buf out = {shell->arena};
    for (size_t i = 0; i < text.len; i++) {
        buf_byte(&out, text.ptr[i]);
        if (text.ptr[i] != '\\' || i + 1 == text.len)
            continue;
        buf_text(&out, text_has(STR("xuUE'\"?"), text.ptr[++i]) ? "\\" : "");
        buf_byte(&out, text.ptr[i]);
    }
    return value_text_like(shell->arena, one, buf_str(&out));
}

static bool has_backslash(Values words)
{
    for (size_t i = 0; i < words.count; i++)
        for (size_t j = 0; j < words.items[i]->count; j++)
            if (text_has(words.items[i]->alts[j].text, '\\'))
                return true;
    return false;
}

/* dash's `echo` has no option but one `-n`, and always decodes escapes. */
static Values echo_as_printf(Shell *shell, const Call *call)
{
    Str first;
    bool no_newline = value_known_text(call->argv.items[1], &first) && str_is(first, "-n");
    Values words = call_shifted(call, 1 + no_newline).argv, argv = {0};
    PUSH(shell->arena, &argv, shell_text(shell, STR("printf")));
    PUSH(shell->arena, &argv, shell_text(shell, no_newline ? STR("%b") : STR("%b\n")));
    PUSH(shell->arena, &argv, value_join_texts(shell->arena, words.items, words.count, STR(" ")));
    return argv;
}

const Value *dash_output(Shell *shell, const Call *call)
{
    Str name = call->argv.items[0]->alts[0].text;
    if (!str_among(name, "echo printf") || !has_backslash(call->argv))
        return NULL;
    Values argv = str_is(name, "echo") ? echo_as_printf(shell, call) : call->argv;
    bool decodes_all = str_contains(argv.items[1]->alts[0].text, STR("%b"));
    Call printf_call = {call->node, call->site};
    for (size_t i = 0; i < argv.count; i++)
        PUSH(shell->arena, &printf_call.argv,
             i == 1 || decodes_all ? shell_map(shell, argv.items[i], without_bash_escapes, NULL)
                                   : argv.items[i]);
    /* The script does not make this call, so it leaves no effect. */
    size_t effects = shell->analysis->effects.count;
    const Value *output = call_program(shell, &printf_call);
    shell->analysis->effects.count = effects;
    return output;
}
