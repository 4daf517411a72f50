/* What dash's own `echo` and `printf` print, where that is not what bash's do. */
#include "lang/bash/run/run.h"

/* dash takes these escapes for plain text. */
static Str without_bash_escapes(Arena *arena, Str text)
{
    Buf out = {arena};
    for (size_t i = 0; i < text.len; i++) {
        buf_byte(&out, text.ptr[i]);
        if (text.ptr[i] != '\\' || i + 1 == text.len)
            continue;
        buf_text(&out, text_has(STR("xuUE'\"?"), text.ptr[++i]) ? "\\" : "");
        buf_byte(&out, text.ptr[i]);
    }
    return buf_str(&out);
}

const Value *dash_output(Shell *shell, const ShellCall *call)
{
    bool differs = str_among(call_text(call, 1), "-e -E -ne -en");
    for (size_t i = 1; i < call_count(call); i++)
        differs |= value_has_mark(call_word(call, i), '\\');
    if (!differs || !str_among(call_text(call, 0), "echo printf"))
        return NULL;
    ShellCall printing = call_shifted(shell, call, 0, shell_text(shell, STR("printf")));
    Values *argv = &printing.fields.words;
    if (str_is(call_text(call, 0), "echo")) { /* which has only `-n`, and always decodes */
        size_t first = 1 + str_is(call_text(call, 1), "-n");
        Values words = values_slice(call->fields.words, first, SIZE_MAX);
        argv->count = 1;
        PUSH(shell->arena, argv, shell_text(shell, first == 2 ? STR("%b") : STR("%b\n")));
        PUSH(shell->arena, argv, values_text(shell->arena, words, STR(" ")));
    }
    size_t decoded = str_contains(call_text(&printing, 1), STR("%b")) ? argv->count : 2;
    for (size_t i = 1; i < decoded; i++)
        argv->items[i] = value_edit(shell->arena, argv->items[i], without_bash_escapes);
    /* The script does not make this call, so it leaves no effect. */
    size_t effects = shell->analysis->effects.count;
    const Value *output = call_program(shell, &printing);
    shell->analysis->effects.count = effects;
    return output;
}
