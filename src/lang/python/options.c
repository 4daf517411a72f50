/* argparse and click, which decide what a script's options hold. A parser, its groups, its
 * subparsers and what it parses are all one object here, with an attribute for each option. */
#include "lang/python/interpret.h"

static void store(Machine *m, const Call *call, Str name, const Value *value)
{
    ev_set_attribute(m, call->site, call->args.self, name, value);
}

static Str destination(Machine *m, const Call *call)
{
    const Value *given = ev_keyword(call, STR("dest"));
    Str name = {0};
    if (given && value_known_text(given, &name))
        return name;
    for (size_t i = 0; i < call->args.positional.count && !str_starts(name, STR("--")); i++)
        value_known_text(call->args.positional.items[i], &name);
    while (str_at(name, 0) == '-')
        name = str_skip(name, 1);
    return str_replace_byte(m->arena, name, '-', '_');
}

/* What the script's own arguments pass for the option, where the code that runs it is in sight. */
static const Value *passed(Machine *m, const Call *call, Str first_name)
{
    const Values *words = &m->script->arguments;
    const Value *any = NULL;
    budget_spend(m->budget, words->count * call->args.positional.count);
    for (size_t i = 0; i < words->count; i++) {
        Str word = value_summary(m->arena, words->items[i]), flag = str_cut(&word, '=');
        if (str_at(first_name, 0) != '-' && str_at(flag, 0) != '-')
            any = value_join(m->arena, any, words->items[i]);
        for (size_t k = 0; str_at(flag, 0) == '-' && k < call->args.positional.count; k++) {
            Str name;
            if (!value_known_text(call->args.positional.items[k], &name) || !str_equal(name, flag))
                continue;
            if (word.len)
                any = value_join(m->arena, any, value_text_like(m->arena, words->items[i], word));
            else if (i + 1 < words->count)
                any = value_join(m->arena, any, words->items[i + 1]);
        }
    }
    return any;
}

static bool keyword_among(const Call *call, const char *keyword, const char *texts)
{
    const Value *value = ev_keyword(call, str_of(keyword));
    Str text;
    return value && value_known_text(value, &text) && str_among(text, texts);
}

/* As with `${X:-default}`, an option that nothing is seen to pass has its default. */
static const Value *option_value(Machine *m, const Call *call)
{
    Str first_name = {0};
    if (call->args.positional.count)
        value_known_text(call->args.positional.items[0], &first_name);
    if (keyword_among(call, "action", "store_true store_false count"))
        return m->number;
    const Value *fallback = ev_keyword(call, STR("default"));
    const Value *choices = ev_keyword(call, STR("choices"));
    const Value *value = passed(m, call, first_name);
    if (choices && (!value || ev_is_hole(value)))
        value = ev_any_element(m, call->site, choices);
    if (!value)
        return fallback && !value_is(fallback, ALT_NONE) ? fallback : m->input;
    bool is_list = keyword_among(call, "nargs", "* +") || keyword_among(call, "action", "append");
    return is_list ? value_list(m->arena, NULL, 0, value) : value;
}

static const Value *add_argument(Machine *m, const Call *call)
{
    if (call->args.self)
        store(m, call, destination(m, call), option_value(m, call));
    return m->unknown;
}

/* The option becomes the default of the function's parameter. */
static const Value *apply_option(Machine *m, const Call *call)
{
    Call option = *call;
    Values *args = &option.args.positional;
    Cell *function = args->count ? ev_as_cell(args->items[--args->count], CELL_FUNCTION) : NULL;
    if (!function)
        return args->count < call->args.positional.count ? args->items[args->count] : m->unknown;
    const Ast *parameters = function->function.node->kids[0];
    Str name = destination(m, &option);
    for (size_t i = 0; i < parameters->count; i++)
        if (str_equal(parameters->kids[i]->text, name))
            function->function.defaults[i] = ev_assumed(m, option_value(m, &option));
    return function->value;
}

static const Value *set_defaults(Machine *m, const Call *call)
{
    for (size_t i = 0; call->args.self && i < call->args.keywords.count; i++)
        store(m, call, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
    return m->none;
}

static const Value *make_decorator(Machine *m, const Call *call)
{
    return ev_curry(m, apply_option, *call);
}

const NamedNative py_option_natives[] = {
    {STR_INIT("add-option"), add_argument},
    {STR_INIT("set-option-defaults"), set_defaults},
    {STR_INIT("option-decorator"), make_decorator},
    {{0}},
};
