/* Expanding a word, part by part. */
#include "lang/bash/expand.h"
#include "value/path.h"

static const Value *literal_value(Shell *shell, Str text)
{
    Taint taint = shell->script->taint;
    bool carries = taint.kinds && ((taint.kinds & TAINT_DECODED) || !text_is_known(text));
    return value_text_like(shell->arena, &(Value){.taint = carries ? taint : (Taint){0}}, text);
}

static const Value *literal(Shell *shell, Str text, Setting setting)
{
    return encode_literal(shell, literal_value(shell, text), setting);
}

/* What `~name` stands for. */
static const Value *tilde_value(Shell *shell, Str prefix)
{
    Str variable = str_is(prefix, "~")    ? STR("HOME")
                   : str_is(prefix, "~+") ? STR("PWD")
                   : str_is(prefix, "~-") ? STR("OLDPWD")
                                          : STR("");
    Str home = shell->analysis->place.home;
    if (!variable.len)
        return shell_text(shell, path_expand_user(shell->arena, home, prefix));
    const Value *value = reference_read(shell, (Reference){variable});
    bool unset = value->count == 1 && value->alts[0].kind == ALT_NONE;
    return unset ? shell_text(shell, home) : value_as_text(shell->arena, value);
}

/* Bash treats the tildes of any `name=…` argument as it does those of an assignment. */
static size_t assignment_prefix(Str text)
{
    size_t equals = str_find_byte(text, '=');
    return equals != NOT_FOUND && is_variable_name(str_slice(text, 0, equals)) ? equals + 1 : 0;
}

static const Value *expand_tildes(Shell *shell, const ShPart *part, bool first, Setting setting)
{
    Str text = part->text;
    size_t start = first && setting.form == FORM_FIELDS ? assignment_prefix(text) : 0, done = 0;
    bool in_list = setting.is_assigned || start > 0;
    Values pieces = {0};
    for (size_t at = start; at < text.len; at++) {
        bool begins = at == start ? first : in_list && text.ptr[at - 1] == ':';
        if (text.ptr[at] != '~' || !begins)
            continue;
        size_t end = at;
        while (end < text.len && text.ptr[end] != '/' && !(in_list && text.ptr[end] == ':'))
            end++;
        if (end == text.len && part->next)
            break;
        PUSH(shell->arena, &pieces, literal(shell, str_slice(text, done, at), setting));
        PUSH(shell->arena, &pieces,
             encode_literal(shell, tilde_value(shell, str_slice(text, at, end)),
                            (Setting){setting.form, .quoted = true}));
        at = done = end;
    }
    PUSH(shell->arena, &pieces, literal(shell, str_skip(text, done), setting));
    return value_join_texts(shell->arena, pieces.items, pieces.count, STR(""));
}

static const Value *expand_part(Shell *shell, const ShPart *part, bool first, Setting setting)
{
    setting.quoted |= part->quoted;
    switch (part->kind) {
    case SH_TEXT:
        if (!setting.quoted && text_has(part->text, '~'))
            return expand_tildes(shell, part, first, setting);
        return literal(shell, part->text, setting);
    case SH_PARAMETER:
        return expand_parameter(shell, part, setting);
    case SH_COMMAND:
        return encode_expansion(shell, substitute_command(shell, part->body), setting, false);
    case SH_ARITH:
        return encode_expansion(shell, arithmetic_expand(shell, part->word), setting, false);
    case SH_PROCESS_IN:
    case SH_PROCESS_OUT:
        break;
    }
    return encode_literal(shell, substitute_process(shell, part), setting);
}

const Value *expand_parts(Shell *shell, const ShPart *parts, Setting setting)
{
    budget_enter(shell->budget);
    const Value *result;
    if (parts && !parts->next) {
        result = expand_part(shell, parts, true, setting);
    } else {
        Values pieces = {0};
        for (const ShPart *part = parts; part; part = part->next) {
            const Value *piece = expand_part(shell, part, part == parts, setting);
            budget_spend(shell->budget, piece->count * piece->count);
            PUSH(shell->arena, &pieces, piece);
        }
        result = value_join_texts(shell->arena, pieces.items, pieces.count, STR(""));
    }
    budget_leave(shell->budget);
    return result;
}

static const Value *with_origin(Shell *shell, const Value *value, const ShWord *word)
{
    return value->origin.source ? value
                                : value_from(shell->arena, value, site_of(shell, word->span));
}

/* Keeps the items of a lone "$@" apart, each with its own alternatives, taint and origin. */
static Readings list_readings(Shell *shell, const Value *lists)
{
    Readings readings = {0};
    for (size_t i = 0; i < lists->count; i++) {
        const Items *items = lists->alts[i].items;
        PUSH(shell->arena, &readings, (Fields){array_words(shell, items), items->rest});
    }
    return readings;
}

static Readings expand_fields(Shell *shell, const ShPart *parts, const ShWord *word)
{
    if (parts && !parts->next && parts->quoted && parts->kind == SH_PARAMETER) {
        const Value *lists = parameter_lists(shell, parts);
        if (lists)
            return list_readings(shell, lists);
    }
    const Value *encoded = expand_parts(shell, parts, (Setting){FORM_FIELDS});
    return fields_decode(shell, with_origin(shell, encoded, word));
}

Readings expand_word(Shell *shell, const ShWord *word)
{
    PartLists words = braces_expand(shell, word->parts);
    if (words.count == 0)
        return expand_fields(shell, word->parts, word);
    Readings readings = {0};
    for (size_t i = 0; i < words.count; i++)
        readings_extend(shell, &readings, expand_fields(shell, words.items[i], word));
    return readings;
}

const Value *expand_text(Shell *shell, const ShWord *word)
{
    return with_origin(shell, expand_parts(shell, word->parts, (Setting){FORM_TEXT}), word);
}

const Value *expand_assigned(Shell *shell, const ShWord *word)
{
    const ShPart *parts = word->parts;
    const Value *value = expand_parts(shell, parts, (Setting){FORM_TEXT, .is_assigned = true});
    bool is_copy = parts && !parts->next && parts->kind == SH_PARAMETER;
    return is_copy ? with_origin(shell, value, word)
                   : value_from(shell->arena, value, site_of(shell, word->span));
}

const Value *expand_quoted(Shell *shell, const ShWord *word)
{
    return expand_parts(shell, word->parts, (Setting){FORM_TEXT, .quoted = true});
}

const Value *expand_pattern(Shell *shell, const ShWord *word)
{
    return expand_parts(shell, word ? word->parts : NULL, (Setting){FORM_PATTERN});
}

static const Value *expand_own_text(Shell *shell, const Value *one, Str text, const void *site)
{
    if (!text_has(text, '$') && !text_has(text, '`'))
        return one;
    const Script *outer = shell->script;
    shell->script = script_derived(shell, *(const Site *)site, text, one);
    ShProgram program = bash_parse_expansions(shell->arena, shell->budget, text);
    report_gaps(shell, &program);
    const Value *result = program.root->arguments.count
                              ? expand_quoted(shell, &program.root->arguments.items[0].word)
                              : one;
    shell->script = outer;
    return value_tainted(shell->arena, result, one->taint);
}

const Value *expand_again(Shell *shell, Site site, const Value *value)
{
    return shell_map(shell, value, expand_own_text, &site);
}
