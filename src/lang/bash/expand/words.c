/* Expanding a word, part by part. */
#include "lang/bash/expand/expand.h"

static const Value *literal_value(Shell *shell, Str text)
{
    Taint taint = shell->script->taint;
    if (taint.kinds && !(taint.kinds & TAINT_DECODED) && text_is_known(text))
        taint = (Taint){taint.kinds & TAINT_ASSUMED};
    return value_text_like(shell->arena, &(Value){.taint = taint}, text);
}

static const Value *literal(Shell *shell, Str text, Quoting quoting)
{
    return encode_literal(shell, literal_value(shell, text), quoting);
}

/* What `~name` stands for. */
static const Value *tilde_value(Shell *shell, Str prefix)
{
    Str name = str_skip(prefix, 1), home = shell->analysis->place.home;
    Str variable = !name.len                                                  ? STR("HOME")
                   : str_is(name, "+")                                        ? STR("PWD")
                   : str_is(name, "-")                                        ? STR("OLDPWD")
                   : is_zsh(shell) && table_get(shell->state.variables, name) ? name
                                                                              : STR("");
    const Value *value = variable.len ? reference_read(shell, (Reference){variable}) : NULL;
    if (value && !value_is(value, ALT_NONE))
        return value_as_text(shell->arena, value);
    return shell_assumed(
        shell, shell_text(shell, value ? home : path_expand_user(shell->arena, home, prefix)));
}

/* Bash treats the tildes of any `name=…` argument as it does those of an assignment. */
static size_t assignment_prefix(Str text)
{
    Str name = str_take_word(&text);
    return is_variable_name(name) && str_at(text, 0) == '=' ? name.len + 1 : 0;
}

static const Value *expand_tildes(Shell *shell, const ShPart *part, bool first, Quoting quoting)
{
    Str text = part->text;
    size_t start =
               first && quoting.form == AS_FIELDS && !is_zsh(shell) ? assignment_prefix(text) : 0,
           done = 0;
    bool in_list = quoting.is_assigned || start > 0;
    Values pieces = {0};
    for (size_t at = start; at < text.len; at++) {
        bool begins = at == start ? first : in_list && text.ptr[at - 1] == ':';
        if (text.ptr[at] != '~' || !begins)
            continue;
        Str rest = str_skip(text, at), prefix = str_take_until(&rest, in_list ? "/:" : "/");
        if (!rest.len && part->next)
            break;
        PUSH(shell->arena, &pieces, literal(shell, str_slice(text, done, at), quoting));
        PUSH(shell->arena, &pieces,
             encode_literal(shell, tilde_value(shell, prefix),
                            (Quoting){quoting.form, .quoted = true}));
        done = at += prefix.len;
    }
    PUSH(shell->arena, &pieces, literal(shell, str_skip(text, done), quoting));
    return values_text(shell->arena, pieces, STR(""));
}

/* zsh's `=ls` */
static bool zsh_names_program(const Shell *shell, const ShPart *text)
{
    return is_zsh(shell) && str_at(text->text, 0) == '=' &&
           (is_word(str_at(text->text, 1)) || (text->text.len == 1 && text->next));
}

Str program_path(Arena *arena, Str name)
{
    return text_has(name, '/') || text_is_unknown(name) ? name
                                                        : str_concat(arena, STR("/usr/bin/"), name);
}

static const Value *expand_part(Shell *shell, const ShPart *part, bool first, Quoting quoting)
{
    quoting.quoted |= part->quoted;
    quoting.splits = part->kind == SH_COMMAND || (shell->state.modes & MODE_WORD_SPLIT);
    quoting.globs = false;
    switch (part->kind) {
    case SH_TEXT:
        if (first && !quoting.quoted && zsh_names_program(shell, part))
            return literal(shell, program_path(shell->arena, str_skip(part->text, 1)), quoting);
        if (!quoting.quoted && text_has(part->text, '~'))
            return expand_tildes(shell, part, first, quoting);
        return literal(shell, part->text, quoting);
    case SH_PARAMETER:
        return (part->parameter->zsh ? expand_zsh_parameter : expand_parameter)(shell, part,
                                                                                quoting);
    case SH_COMMAND:
        return encode_expansion(shell, substitute_command(shell, part->body), quoting, false);
    case SH_ARITH:
        return encode_expansion(shell, expand_arithmetic(shell, part->word), quoting, false);
    case SH_PROCESS_IN:
    case SH_PROCESS_OUT:
        break;
    }
    return encode_literal(shell, substitute_process(shell, part), quoting);
}

const Value *expand_parts(Shell *shell, const ShPart *parts, Quoting quoting)
{
    budget_enter(shell->budget);
    Values pieces = {0};
    const Value *piece = NULL;
    for (const ShPart *part = parts; part; part = part->next) {
        piece = expand_part(shell, part, part == parts, quoting);
        budget_spend(shell->budget, parts->next ? piece->count * piece->count : 0);
        if (parts->next)
            PUSH(shell->arena, &pieces, piece);
    }
    budget_leave(shell->budget);
    piece = parts && !parts->next ? piece : values_text(shell->arena, pieces, STR(""));
    return quoting.form == AS_TEXT ? shell_coarsened(shell, piece) : piece;
}

const Value *with_word_origin(Shell *shell, const Value *value, const ShWord *word)
{
    return value_or_from(shell->arena, value, site_of(shell, word->span));
}

static bool is_one_field(const ShPart *text)
{
    for (size_t i = 0; !text->quoted && i < text->text.len; i++)
        if (!is_word(text->text.ptr[i]) &&
            is_one_of(text->text.ptr[i], i ? PATTERN_SIGNS "~" : PATTERN_SIGNS "~="))
            return false;
    return true;
}

static Splits expand_fields(Shell *shell, const ShPart *parts, const ShWord *word)
{
    bool alone = parts && !parts->next;
    budget_spend(shell->budget, 1);
    if (alone && parts->kind == SH_TEXT && is_one_field(parts))
        return splits_of_word(shell,
                              with_word_origin(shell, literal_value(shell, parts->text), word));
    Splits splits = {0};
    if (alone && parts->kind == SH_PARAMETER && parts->quoted && !parts->parameter->zsh)
        splits = parameter_words(shell, word, parts);
    if (splits.count)
        return splits;
    return fields_decode(shell, expand_as(shell, &(ShWord){word->span, parts}, AS_FIELDS));
}

Splits expand_word(Shell *shell, const ShWord *word)
{
    PartLists words = braces_expand(shell, word->parts);
    if (words.count == 0)
        return expand_fields(shell, word->parts, word);
    Splits splits = {0};
    for (size_t i = 0; i < words.count; i++)
        splits_extend(shell, &splits, expand_fields(shell, words.items[i], word));
    return splits;
}

Splits expand_words(Shell *shell, const ShWords *words)
{
    Splits splits = {0};
    for (size_t i = 0; i < words->count; i++)
        splits_extend(shell, &splits, expand_word(shell, &words->items[i]));
    return splits;
}

const Value *expand_as(Shell *shell, const ShWord *word, WordForm form)
{
    if (!word)
        return shell_text(shell, STR(""));
    return with_word_origin(shell, expand_parts(shell, word->parts, (Quoting){form}), word);
}

const Value *expand_quoted(Shell *shell, const ShWord *word)
{
    return expand_parts(shell, word->parts, (Quoting){AS_TEXT, .quoted = true});
}

const Value *expand_arithmetic(Shell *shell, const ShWord *word)
{
    return arithmetic_evaluate(shell, site_of(shell, word->span), expand_quoted(shell, word));
}

static const Value *expand_assigned(Shell *shell, const ShWord *word)
{
    const ShPart *parts = word->parts;
    const Value *value = expand_parts(shell, parts, (Quoting){AS_TEXT, .is_assigned = true});
    bool is_copy = parts && !parts->next && parts->kind == SH_PARAMETER;
    return is_copy ? with_word_origin(shell, value, word)
                   : value_from(shell->arena, value, site_of(shell, word->span));
}

static const Value *expand_elements(Shell *shell, const ShAssignment *syntax)
{
    Splits splits = {0};
    Values keys = {0}, items = {0};
    bool keyed = false;
    for (size_t i = 0; i < syntax->elements.count; i++)
        keyed |= syntax->elements.items[i].key != NULL;
    for (size_t i = 0; i < syntax->elements.count; i++) {
        const ShElement *element = &syntax->elements.items[i];
        const Value *key = element->key ? expand_as(shell, element->key, AS_TEXT) : NULL;
        Splits more = key ? splits_of_word(shell, expand_assigned(shell, &element->value))
                          : expand_word(shell, &element->value);
        Values words = keyed ? splits_flattened(shell, more).words : (Values){0};
        for (size_t j = 0; j < words.count; j++) {
            PUSH(shell->arena, &keys, key ? key : value_none(shell->arena));
            PUSH(shell->arena, &items, words.items[j]);
        }
        if (!keyed)
            splits_extend(shell, &splits, more);
    }
    return keyed ? value_dict(shell->arena, keys.items, items.items, items.count, NULL)
                 : splits_as_lists(shell, splits);
}

Assignment expand_assignment(Shell *shell, const ShAssignment *syntax)
{
    size_t listed_uses = shell->listed_uses;
    Assignment assignment = {.target = {syntax->name, NULL, site_of(shell, syntax->span)},
                             .append = syntax->append,
                             .is_array = syntax->is_array};
    if (syntax->subscript)
        assignment.target.subscript = expand_as(shell, syntax->subscript, AS_TEXT);
    assignment.value =
        syntax->is_array ? expand_elements(shell, syntax) : expand_assigned(shell, &syntax->value);
    assignment.from_listing = shell->listed_uses != listed_uses;
    return assignment;
}

void report_syntax_gaps(Shell *shell, const ShProgram *program)
{
    for (size_t i = 0; i < program->gaps.count; i++) {
        const ShGap *gap = &program->gaps.items[i];
        /* A hole may hold the quote or the keyword that is missing, and anything after it. */
        if (!text_is_known(shell->script->source->text))
            nested_record(shell->analysis, &shell->process, site_of(shell, gap->span), STR("bash"),
                          shell_hole(shell, HOLE_LOST));
        else
            shell_gap(shell, site_of(shell, gap->span), "syntax", gap->cause);
    }
}

static const Value *expand_own_text(Shell *shell, const Value *one, Str text, const void *site)
{
    if (!text_has_any(text, "$`"))
        return one;
    const Script *outer = shell->script;
    Source *source = NEW(shell->arena, Source);
    *source = (Source){text, .parent = *(const Site *)site, .origin = one->origin};
    shell->script =
        arena_copy(shell->arena, &(Script){outer->language, source, one->taint}, sizeof *outer);
    ShWord word;
    ShProgram program =
        bash_parse_expansions(shell->arena, shell->budget, text, shell->dialect, &word);
    report_syntax_gaps(shell, &program);
    const Value *result = expand_quoted(shell, &word);
    shell->script = outer;
    return value_tainted(shell->arena, result, one->taint);
}

const Value *expand_again(Shell *shell, Site site, const Value *value)
{
    return shell_map(shell, value, expand_own_text, &site);
}
