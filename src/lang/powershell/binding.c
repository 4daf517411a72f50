/* Matching a command's words to the parameters of a function or a cmdlet. */
#include "lang/powershell/interpret.h"
#include "policy/tables.h"

#define OPTION_TYPE STR("ps.option")

const Value *ps_option(Machine *m, Str written, const Value *value)
{
    const Value *option = ev_object(m, OPTION_TYPE, STR("text"), value_text(m->arena, written));
    ev_set_part(m, option, STR("value"), value);
    return option;
}

/* `-Name` as it was written; empty if the word is not an option. */
static Str option_name(const Value *word)
{
    const Alt *alt = value_only_of(word, ALT_OBJECT);
    bool is_option = alt && str_equal(alt->object->type, OPTION_TYPE);
    return is_option ? alt_of(ev_part(word, STR("text"))).text : (Str){0};
}

static void add_items(Machine *m, const Value *value, Values *words)
{
    Items items = ps_items(m, value);
    ev_spend(m, items.count);
    for (size_t i = 0; i < items.count; i++)
        PUSH(m->arena, words, items.items[i]);
    if (items.rest)
        PUSH(m->arena, words, value_with_plural(m->arena, items.rest, true));
}

static void add_splatted(Machine *m, const Value *value, Values *words)
{
    const Value *tables = value_keep_kind(m->arena, ev_contents(m, value), ALT_DICT);
    if (!tables) {
        add_items(m, value, words);
        return;
    }
    const Items *entries = items_merged(m->arena, tables);
    ev_spend(m, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        Str name = str_concat(m->arena, STR("-"), value_summary(m->arena, entries->keys[i]));
        /* An entry that only some of the tables have must not pass for a sure -WhatIf. */
        const Value *item = entries->items[i];
        PUSH(m->arena, words, ps_option(m, name, tables->count > 1 ? ev_assumed(m, item) : item));
    }
    if (entries->rest)
        PUSH(m->arena, words, entries->rest);
}

Values ps_eval_words(Machine *m, const Ast *command)
{
    Values words = {0};
    for (size_t i = 2; i < command->count; i++) {
        Ast *kid = command->kids[i];
        if (kid->kind == PS_SPLAT) {
            add_splatted(m, ev_eval(m, kid->kids[0]), &words);
            continue;
        }
        const Value *word =
            kid->kind == PS_OPTION
                ? ps_option(m, kid->text, kid->count ? ev_eval(m, kid->kids[0]) : NULL)
                : ev_eval(m, kid);
        PUSH(m->arena, &words, word);
    }
    return words;
}

Values ps_words_of_texts(Machine *m, Values texts)
{
    Values words = {0};
    for (size_t i = 0; i < texts.count; i++) {
        Str text = value_summary(m->arena, texts.items[i]), rest = text, name = str_cut(&rest, ':');
        const Value *value = name.len == text.len ? NULL
                             : str_equal_nocase(rest, STR("$false"))
                                 ? value_number(m->arena, 0)
                                 : value_text_like(m->arena, texts.items[i], rest);
        bool is_option = str_at(text, 0) == '-' && is_alpha(str_at(text, 1));
        PUSH(m->arena, &words, is_option ? ps_option(m, name, value) : texts.items[i]);
    }
    return words;
}

Values ps_program_words(Machine *m, Values words)
{
    Values flat = {0};
    for (size_t i = 0; i < words.count; i++)
        add_items(m, words.items[i], &flat);
    for (size_t i = 0; i < flat.count; i++) {
        const Value *word = flat.items[i], *value = ev_part(word, STR("value"));
        if (value && option_name(word).len)
            flat.items[i] = ev_enclosed(m, str_concat(m->arena, option_name(word), STR(":")),
                                        ps_joined(m, value, STR(",")), STR(""));
        else
            flat.items[i] =
                value_with_plural(m->arena, ev_text(m, word), word->plural && !ev_is_hole(word));
    }
    return flat;
}

typedef struct {
    Str name, aliases;
    bool is_switch, is_positional;
    const Value *value;
} PsParameter;

typedef VEC(PsParameter) PsParameters;

/* As models write them: `name` is positional too, `=name` is not, and `+name` is a switch. Aliases
 * follow a name, after slashes. */
static void declare(Machine *m, PsParameters *parameters, Str word)
{
    bool is_switch = str_take(&word, STR("+")), is_named = str_take(&word, STR("="));
    Str name = str_cut(&word, '/');
    PUSH(m->arena, parameters, (PsParameter){name, word, is_switch, !is_switch && !is_named});
}

static bool is_spelt(const PsParameter *parameter, Str name, bool in_part)
{
    Str rest = parameter->aliases;
    for (Str word = parameter->name; word.len; word = str_cut(&rest, '/'))
        if (str_equal_nocase(in_part ? str_slice(word, 0, name.len) : word, name))
            return true;
    return false;
}

static PsParameter *find_parameter(Machine *m, const PsParameters *parameters, Str name)
{
    ev_spend(m, parameters->count / 8);
    for (int in_part = 0; in_part < 2; in_part++)
        for (size_t i = 0; i < parameters->count; i++)
            if (is_spelt(&parameters->items[i], name, in_part))
                return &parameters->items[i];
    return NULL;
}

/* An option that is not declared takes the next word if `is_foreign` is asked for. Else it is left
 * for `$args`. */
static Call bind(Machine *m, PsParameters parameters, Values words, bool *is_foreign)
{
    const List *common = policy_list(m->analysis->policy, STR("powershell-common-parameters"));
    for (size_t i = 0; common && i < common->patterns.count; i++)
        declare(m, &parameters, common->patterns.items[i].text);
    Call call = {0};
    Values unnamed = {0};
    bool has_ended = false;
    for (size_t i = 0; i < words.count; i++) {
        Str written = has_ended ? (Str){0} : option_name(words.items[i]), text;
        PsParameter *parameter =
            written.len ? find_parameter(m, &parameters, str_skip(written, 1)) : NULL;
        if (!parameter && (!written.len || !is_foreign)) {
            bool ends = !has_ended && value_known_text(words.items[i], &text) && str_is(text, "--");
            has_ended |= ends;
            if (!ends)
                PUSH(m->arena, &unnamed, words.items[i]);
            continue;
        }
        const Value *value = ev_part(words.items[i], STR("value"));
        if (!value && !(parameter && parameter->is_switch) && i + 1 < words.count &&
            !option_name(words.items[i + 1]).len)
            value = words.items[++i];
        value = value ? value : value_number(m->arena, 1);
        if (parameter) {
            parameter->value = value;
        } else {
            *is_foreign = true;
            ev_add_keyword(m, &call, str_lower(m->arena, str_skip(written, 1)), value);
        }
    }
    PsParameter *next = parameters.items, *end = next + parameters.count;
    for (size_t i = 0; i < unnamed.count; i++) {
        while (next < end && (next->value || !next->is_positional))
            next++;
        if (next < end && !option_name(unnamed.items[i]).len)
            next->value = unnamed.items[i];
        else
            PUSH(m->arena, &call.args.positional, unnamed.items[i]);
    }
    for (size_t i = 0; i < parameters.count; i++)
        ev_add_keyword(m, &call, parameters.items[i].name, parameters.items[i].value);
    return call;
}

Call ps_bind_function(Machine *m, const Ast *parameters, Values words)
{
    PsParameters declared = {0};
    for (size_t i = 0; i < parameters->count; i++) {
        const Ast *parameter = parameters->kids[i], *note = parameter->kids[1];
        if (note)
            PUSH(m->arena, &declared,
                 (PsParameter){parameter->text, str_replace_byte(m->arena, note->text, ' ', '/'),
                               note->number, !note->number});
    }
    return bind(m, declared, words, NULL);
}

Call ps_bind_cmdlet(Machine *m, Str params, Values words, bool *is_foreign)
{
    PsParameters declared = {0};
    while (params.len)
        declare(m, &declared, str_cut(&params, ' '));
    return bind(m, declared, words, is_foreign);
}
