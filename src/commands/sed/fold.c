/* What sed prints, for scripts made of `s`, `d` and `p` with at most one address each. */
#include "commands/sed/sed.h"
#include "model/posix_regex.h"
#include "value/edit.h"

typedef struct {
    char letter;
    bool negated, last_line;
    int64_t line;          /* 0 for any */
    const Regex *selector; /* or NULL */
    const Regex *pattern;  /* this and the rest: for `s` */
    Str replacement;
    bool global, prints;
} SedEdit;

struct Sed {
    Analysis *analysis;
    PosixSyntax syntax;
    bool quiet;
    VEC(SedEdit) commands;
};

/* Escapes that change case are beyond us. */
static bool is_plain_replacement(Str text)
{
    for (size_t i = 0; i + 1 < text.len; i++)
        if (text.ptr[i] == '\\' && is_alpha(text.ptr[++i]) && !text_has(STR("nt"), text.ptr[i]))
            return false;
    return true;
}

static bool prepare(Sed *sed, const SedCommand *command)
{
    SedAddress from = command->from;
    Str flags = command->flags;
    SedEdit edit = {command->letter,
                    command->negated,
                    !from.is_pattern && str_is(from.text, "$"),
                    .replacement = command->replacement,
                    text_has(flags, 'g'),
                    text_has(flags, 'p')};
    if (!edit.letter || !text_has(STR("sdp"), edit.letter) || command->to.text.len)
        return false;
    if (from.is_pattern
            ? !from.text.len || !(edit.selector = posix_regex(sed->analysis, from.text, sed->syntax,
                                                              from.any_case))
            : from.text.len && !edit.last_line && !str_to_int(from.text, &edit.line))
        return false;
    if (edit.letter == 's') {
        if (!command->pattern.len || text_strip(flags, STR("gpiI"), SIDE_LEFT).len ||
            !is_plain_replacement(edit.replacement))
            return false;
        edit.pattern = posix_regex(sed->analysis, command->pattern, sed->syntax,
                                   text_has(flags, 'i') || text_has(flags, 'I'));
    }
    PUSH(sed->analysis->arena, &sed->commands, edit);
    return edit.letter != 's' || edit.pattern;
}

const Sed *sed_prepare(ModelFrame *frame, SedScript script)
{
    Sed *sed = NEW(frame->arena, Sed);
    *sed = (Sed){frame->analysis, frame_has(frame, "extended") ? POSIX_EXTENDED : POSIX_BASIC,
                 frame_has(frame, "quiet")};
    for (size_t i = 0; i < script.count; i++)
        if (!prepare(sed, &script.items[i]))
            return NULL;
    return sed;
}

static Truth selects(const Sed *sed, const SedEdit *command, Line line)
{
    if (!command->line && !command->last_line && !command->selector)
        return command->negated ? TRUTH_NO : TRUTH_YES;
    if (command->selector ? !text_is_known(line.text) : !line.counted)
        return TRUTH_MAYBE;
    bool holds = command->selector
                     ? regex_find(command->selector, sed->analysis->budget, line.text, 0, NULL)
                 : command->last_line ? line.last
                                      : command->line == line.number;
    return holds != command->negated ? TRUTH_YES : TRUTH_NO;
}

bool sed_line(const Sed *sed, Line line, Buf *out)
{
    bool known = text_is_known(line.text);
    for (size_t i = 0; i < sed->commands.count; i++) {
        const SedEdit *command = &sed->commands.items[i];
        Truth selected = selects(sed, command, line);
        budget_spend(sed->analysis->budget, 1);
        if (selected == TRUTH_NO || (selected == TRUTH_MAYBE && command->letter == 'd'))
            continue;
        if (command->letter == 'd')
            return true;
        if (command->letter == 's' && selected == TRUTH_MAYBE)
            return false;
        bool changed = command->letter == 's' &&
                       line_substitute(sed->analysis, command->pattern, command->replacement,
                                       command->global, &line.text);
        /* A pattern cannot see into a mark, so it may wrongly miss one or swallow one. */
        if (!known && (text_is_known(line.text) || (command->prints && !changed)))
            return false;
        if (command->letter == 'p' || (changed && command->prints))
            line_print(out, line.text);
    }
    if (!sed->quiet)
        line_print(out, line.text);
    return true;
}
