/* Option parsers: Node's `parseArgs`, minimist, commander and yargs. An option holds what the
 * command line gives it, where that is known, and else its default. */
#include "lang/javascript/interpret.h"

#define DECLARED STR("declared-options")

/* `dry-run` is also `dryRun`. */
static Str camel_case(Arena *arena, Str name)
{
    Buf out = {arena};
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != '-')
            buf_byte(&out, i && name.ptr[i - 1] == '-' ? to_upper(name.ptr[i]) : name.ptr[i]);
    return buf_str(&out);
}

/* A dictionary: defaults by name, and under `-x` the name that a short option stands for. */
static const Value *declared(Machine *m)
{
    if (!ev_get(m, m->own, DECLARED))
        ev_set(m, m->own, DECLARED, ev_dict(m, &(Entries){0}));
    return ev_get(m, m->own, DECLARED);
}

static void declare(Machine *m, Str name, Str letter, const Value *fallback)
{
    if (letter.len)
        ev_set_item(m, declared(m), value_text(m->arena, str_concat(m->arena, STR("-"), letter)),
                    value_text(m->arena, name));
    if (!value_is(fallback, ALT_NONE))
        ev_set_item(m, declared(m), value_text(m->arena, name), fallback);
}

/* What an object of settings has under one of the listed keys; else None. */
static const Value *setting(Machine *m, const Value *settings, Str keys)
{
    Call named = {0};
    if (ev_holds(m, settings, ALT_DICT))
        ev_spread_keywords(m, &named, settings);
    for (size_t i = 0; i < named.args.keywords.count; i++)
        if (ev_in_list(m, keys, named.args.keywords.items[i].name))
            return named.args.keywords.items[i].value;
    return m->none;
}

static void declare_by_object(Machine *m, const Value *name, const Value *settings)
{
    Str text, letter = {0};
    value_known_text(setting(m, settings, STR("short-option-keys")), &letter);
    if (value_known_text(name, &text))
        declare(m, text, letter, setting(m, settings, STR("default-option-keys")));
}

static void declare_each(Machine *m, const Value *options)
{
    Entries all = {0};
    ev_add_entries(m, &all, options);
    for (size_t i = 0; i < all.keys.count; i++)
        declare_by_object(m, all.keys.items[i], all.items.items[i]);
}

/* `option('-o, --out <dir>', help, default)`, `option('out', {…})` or `options({out: {…}})` */
static const Value *add_option(Machine *m, const Call *call)
{
    const Value *first = js_argument(m, call, 0);
    size_t count = call->args.positional.count;
    Str flags, name = {0}, letter = {0};
    if (!value_known_text(first, &flags)) {
        declare_each(m, first);
    } else if (str_at(flags, 0) != '-') {
        declare_by_object(m, first, js_argument(m, call, 1));
    } else {
        for (flags = str_replace_byte(m->arena, flags, ',', ' '); flags.len;) {
            Str word = str_cut(&flags, ' ');
            if (str_take(&word, STR("--")))
                name = word;
            else if (str_take(&word, STR("-")))
                letter = word;
        }
        const Value *last = js_argument(m, call, count > 2 ? count - 1 : count);
        declare(m, name.len ? name : letter, letter, ev_may_be_callable(last) ? m->none : last);
    }
    return call->args.self;
}

static void add_setting(Machine *m, Entries *settings, const Value *key, const Value *value)
{
    ev_add_entry(m, settings, key, value);
    ev_add_entry(m, settings,
                 value_text(m->arena, camel_case(m->arena, value_summary(m->arena, key))), value);
}

/* Any word may be an operand, since which options take a value is not followed. */
static const Value *read_command_line(Machine *m)
{
    const Values *words = &m->script->arguments;
    Entries defaults = {0}, settings = {.rest = m->input};
    Values operands = {0};
    ev_add_entries(m, &defaults, declared(m));
    for (size_t i = 0; i < defaults.keys.count; i++)
        add_setting(m, &settings, defaults.keys.items[i], defaults.items.items[i]);
    for (size_t i = 0; i < words->count; i++) {
        Str word = value_summary(m->arena, words->items[i]), rest = word,
            name = str_cut(&rest, '=');
        if (str_at(word, 0) != '-') {
            PUSH(m->arena, &operands, words->items[i]);
            continue;
        }
        const Value *value = name.len < word.len ? value_text_like(m->arena, words->items[i], rest)
                             : i + 1 < words->count ? words->items[i + 1]
                                                    : m->number;
        const Value *key = ev_item(m, declared(m), value_text(m->arena, str_slice(name, 0, 2)));
        if (name.len > 2 && !value_is(key, ALT_NONE))
            value = value_text_like(m->arena, words->items[i], str_skip(word, 2));
        if (value_is(key, ALT_NONE))
            key = value_text(m->arena, str_skip(name, str_at(name, 1) == '-' ? 2 : 1));
        add_setting(m, &settings, key, value);
    }
    const Value *any = value_join_all(m->arena, operands.items, operands.count);
    bool is_exact = m->script->arguments_known && operands.count == words->count;
    ev_add_entry(m, &settings, value_text(m->arena, STR("_")),
                 is_exact ? ev_list(m, operands, NULL) : ev_many(m, any ? any : m->input));
    return ev_dict(m, &settings);
}

static const Value *parsed_options(Machine *m, const Call *call)
{
    Entries defaults = {0}; /* minimist's */
    ev_add_entries(m, &defaults, setting(m, js_argument(m, call, 1), STR("default-option-keys")));
    ev_set_entries(m, declared(m), defaults);
    return read_command_line(m);
}

const NamedNative js_option_natives[] = {
    {STR_INIT("add-option"), add_option},
    {STR_INIT("parsed-options"), parsed_options},
    {{0}},
};
