/* argparse and click, which decide what a script's options hold. A parser, its groups and its
 * subparsers are all one object here, which keeps the calls that declared its options. */
#include "lang/python/interpret.h"

typedef struct {
    Items words;
    bool is_exact; /* every word is known, and every option among them is spelt as declared */
} CommandLine;

static bool keyword_among(const Call *call, const char *keyword, const char *texts)
{
    const Value *value = ev_keyword(call, str_of(keyword));
    Str text;
    return value && value_known_text(value, &text) && str_among(text, texts);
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

static bool declares(Machine *m, const Call *option, Str flag)
{
    budget_spend(m->budget, option->args.positional.count);
    for (size_t i = 0; i < option->args.positional.count; i++) {
        Str name;
        if (value_known_text(option->args.positional.items[i], &name) && str_equal(name, flag))
            return true;
    }
    return false;
}

/* What the words may pass for the option; for a flag, the flag itself. NULL if nothing. */
static const Value *passed(Machine *m, const Call *option, const Items *words, bool is_flag)
{
    const Value *first = ev_argument(option, 0, NULL), *any = NULL;
    bool is_operand = !first || str_at(value_summary(m->arena, first), 0) != '-';
    for (size_t i = 0; i < words->count; i++) {
        const Value *word = words->items[i];
        Str rest = value_summary(m->arena, word), flag = str_cut(&rest, '=');
        if (is_operand ? str_at(flag, 0) == '-' : !declares(m, option, flag))
            continue;
        if (!is_operand && !is_flag)
            word = rest.len ? value_text_like(m->arena, word, rest) : i + 1 < words->count ? words->items[i + 1] : NULL;
        any = value_join(m->arena, any, word);
    }
    return is_operand ? ev_assumed(m, any) : any;
}

/* As with `${X:-default}`, an option that nothing is seen to pass has its default. */
static const Value *option_value(Machine *m, const Call *option, const CommandLine *line)
{
    const Value *fallback = ev_keyword(option, STR("default")), *choices = ev_keyword(option, STR("choices"));
    bool clears = keyword_among(option, "action", "store_false");
    bool is_flag = clears || keyword_among(option, "action", "store_true") || ev_keyword(option, STR("is_flag"));
    const Value *value = passed(m, option, &line->words, is_flag);
    if (is_flag && line->is_exact)
        return !value && fallback ? fallback : value_number(m->arena, (value != NULL) != clears);
    if (is_flag || keyword_among(option, "action", "count"))
        return m->number;
    if (choices && (value ? ev_is_hole(value) : !line->is_exact || !fallback))
        value = ev_any_element(m, option->site, choices);
    if (value && (keyword_among(option, "nargs", "* +") || keyword_among(option, "action", "append")))
        value = value_list(m->arena, NULL, 0, value);
    value = value ? value : fallback && !value_is(fallback, ALT_NONE) ? fallback : m->input;
    bool is_converted = ev_keyword(option, STR("type")) || ev_keyword(option, STR("action")) || ev_keyword(option, STR("nargs")) ;
    return line->is_exact && !is_converted ? value : ev_assumed(m, value);
}

static const Call *declaration(const Value *value)
{
    return ev_cell_of(value)->partial;
}

/* `given` is the list to parse, or NULL for the script's own arguments. */
static CommandLine command_line(Machine *m, Site site, const Value *given, const Items *options)
{
    bool is_own = !given || value_is(given, ALT_NONE);
    CommandLine line = {ev_elements(m, site, is_own ? py_arguments(m, site) : given)};
    if (is_own && line.words.count)
        line.words = (Items){line.words.items + 1, .count = line.words.count - 1, line.words.rest};
    line.is_exact = !line.words.rest && !options->rest;
    for (size_t i = 0; line.is_exact && i < line.words.count; i++) {
        const Value *word = line.words.items[i];
        Str text;
        line.is_exact = value_known_text(word, &text) && !word->plural && !(word->taint.kinds & TAINT_ASSUMED) && str_at(text, 0) != '@';
        bool is_declared = !line.is_exact || str_at(text, 0) != '-';
        for (size_t k = 0; !is_declared && k < options->count; k++)
            is_declared = declares(m, declaration(options->items[k]), str_slice(text, 0, str_find_byte(text, '=')));
        line.is_exact &= is_declared;
    }
    return line;
}

static Items declared_in(const Object *parser)
{
    const Alt *list = value_only_of(table_get(parser->attributes, STR("declared options")), ALT_LIST);
    return list ? *list->items : (Items){0};
}

static const Value *declare(Machine *m, const Call *call)
{
    const Alt *parser = value_only_of(call->args.self, ALT_OBJECT);
    if (parser && !ev_is_muted(m)) {
        const Value *kept = ev_partial(m, m->unknown, *call);
        Items before = declared_in(parser->object);
        parser->object->attributes = table_set(m->arena, parser->object->attributes, STR("declared options"),
                                               ev_concatenate(m, &before, &(Items){&kept, .count = 1}));
    }
    return m->unknown;
}

static void add_to(Machine *m, Cell *result, Str name, const Value *value)
{
    if (name.len)
        ev_set(m, result, name, value_join(m->arena, ev_get(m, result, name), value));
}

static const Value *parse(Machine *m, const Call *call)
{
    const Alt *parser = value_only_of(call->args.self, ALT_OBJECT);
    if (!parser)
        return NULL;
    Items options = declared_in(parser->object);
    CommandLine line = command_line(m, call->site, ev_argument(call, 0, "args"), &options);
    Cell *result = ev_new_instance(m, NULL);
    result->is_exposed = ev_argument(call, 1, "namespace") != NULL;
    for (size_t i = 0; i < options.count; i++) {
        const Call *option = declaration(options.items[i]);
        const Keyword *keywords = option->args.keywords.items;
        bool sets_defaults = str_is(option->name, "set-option-defaults");
        for (size_t k = 0; sets_defaults && k < option->args.keywords.count; k++)
            add_to(m, result, keywords[k].name, ev_assumed(m, keywords[k].value));
        if (!sets_defaults)
            add_to(m, result, destination(m, option), option_value(m, option, &line));
    }
    const Value *pair[] = {result->value, ev_list(m, (Values){0}, m->input)};
    return str_is(call->name, "parse-options") ? pair[0] : value_list(m->arena, pair, 2, NULL);
}

/* The option becomes the default of the function's parameter. */
static const Value *apply_option(Machine *m, const Call *call)
{
    Call option = *call;
    Values *args = &option.args.positional;
    const Value *decorated = args->count ? args->items[--args->count] : m->unknown;
    Cell *function = ev_as_cell(decorated, CELL_FUNCTION);
    const Ast *parameters = function ? function->function.node->kids[0] : &(Ast){0};
    Str name = destination(m, &option);
    for (size_t i = 0; i < parameters->count; i++) {
        if (str_equal(parameters->kids[i]->text, name)) {
            CommandLine line = command_line(m, call->site, NULL, &(Items){.rest = m->unknown});
            function->function.defaults[i] = option_value(m, &option, &line);
        }
    }
    return decorated;
}

static const Value *make_decorator(Machine *m, const Call *call)
{
    return ev_curry(m, apply_option, *call);
}

const NamedNative py_option_natives[] = {
    {STR_INIT("add-option"), declare},
    {STR_INIT("set-option-defaults"), declare},
    {STR_INIT("parse-options"), parse, NATIVE_IS_EXACT},
    {STR_INIT("parse-known-options"), parse, NATIVE_IS_EXACT},
    {STR_INIT("option-decorator"), make_decorator},
    {{0}},
};
