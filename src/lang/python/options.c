/* argparse and click, which decide what a script's options hold. A parser keeps the calls that
 * declared its options, with those of its groups and subcommands. */
#include "lang/python/interpret.h"

typedef struct {
    Items words;
    bool is_exact;   /* every word is known, and every option among them is spelt as declared */
    Values operands; /* those left to assign; none unless it is sure which goes where */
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

static bool is_operand(Machine *m, const Call *option)
{
    const Value *first = ev_argument(option, 0, NULL);
    return !first || str_at(value_summary(m->arena, first), 0) != '-';
}

static bool is_flag(const Call *option)
{
    return keyword_among(option, "action", "store_true store_false") ||
           ev_keyword(option, STR("is_flag"));
}

/* What the words may pass for the option; for a flag, the flag itself. NULL if nothing. */
static const Value *passed(Machine *m, const Call *option, CommandLine *line)
{
    const Items *words = &line->words;
    const Value *any = NULL;
    bool is_named = !is_operand(m, option);
    if (!is_named && line->operands.count) {
        line->operands.count--;
        return *line->operands.items++;
    }
    for (size_t i = 0; i < words->count; i++) {
        const Value *word = words->items[i];
        Str rest = value_summary(m->arena, word), flag = str_cut(&rest, '=');
        if (is_named ? !declares(m, option, flag) : str_at(flag, 0) == '-')
            continue;
        if (is_named && !is_flag(option))
            word = rest.len               ? value_text_like(m->arena, word, rest)
                   : i + 1 < words->count ? words->items[i + 1]
                                          : NULL;
        any = value_join(m->arena, any, word);
    }
    return is_named ? any : ev_assumed(m, any);
}

/* As with `${X:-default}`, an option that nothing is seen to pass has its default. */
static const Value *option_value(Machine *m, const Call *option, CommandLine *line)
{
    const Value *fallback = ev_keyword(option, STR("default")),
                *choices = ev_keyword(option, STR("choices"));
    bool clears = keyword_among(option, "action", "store_false");
    const Value *value = passed(m, option, line);
    if (is_flag(option) && line->is_exact)
        return !value && fallback ? fallback : value_number(m->arena, (value != NULL) != clears);
    if (is_flag(option) || keyword_among(option, "action", "count"))
        return m->number;
    if (choices && (value ? ev_is_hole(value) : !line->is_exact || !fallback))
        value = ev_any_element(m, choices);
    if (value &&
        (keyword_among(option, "nargs", "* +") || keyword_among(option, "action", "append")))
        value = value_list(m->arena, NULL, 0, value);
    value = value ? value : fallback && !value_is(fallback, ALT_NONE) ? fallback : m->input;
    bool is_converted = ev_keyword(option, STR("type")) || ev_keyword(option, STR("action")) ||
                        ev_keyword(option, STR("nargs"));
    return line->is_exact && !is_converted ? value : ev_assumed(m, value);
}

typedef VEC(const Call *) Declarations;

/* `given` is the list to parse, or NULL for the script's own arguments. */
static CommandLine command_line(Machine *m, const Value *given)
{
    bool is_own = !given || value_is(given, ALT_NONE);
    CommandLine line = {ev_elements(m, is_own ? py_arguments(m) : given)};
    if (is_own && line.words.count)
        line.words = (Items){line.words.items + 1, .count = line.words.count - 1, line.words.rest};
    line.is_exact = !line.words.rest;
    for (size_t i = 0; line.is_exact && i < line.words.count; i++) {
        const Value *word = line.words.items[i];
        Str text;
        line.is_exact = value_known_text(word, &text) && !word->plural &&
                        !(word->taint.kinds & TAINT_ASSUMED) && str_at(text, 0) != '@';
    }
    return line;
}

static void find_operands(Machine *m, CommandLine *line, Declarations options)
{
    size_t wanted = 0;
    bool is_plain = true;
    for (size_t k = 0; k < options.count; k++) {
        wanted += !str_is(options.items[k]->name, "set-option-defaults") &&
                  is_operand(m, options.items[k]);
        is_plain &= !ev_keyword(options.items[k], STR("nargs"));
    }
    for (size_t i = 0; line->is_exact && i < line->words.count; i++) {
        Str rest = alt_of(line->words.items[i]).text, flag = str_cut(&rest, '=');
        size_t k = 0;
        while (k < options.count && !declares(m, options.items[k], flag))
            k++;
        if (str_at(flag, 0) != '-')
            PUSH(m->arena, &line->operands, line->words.items[i]);
        else if (k == options.count)
            line->is_exact = false;
        else if (!rest.len && !is_flag(options.items[k]))
            is_plain &= !ev_keyword(options.items[k], STR("action")) && ++i;
    }
    line->operands.count *= line->is_exact && is_plain && line->operands.count == wanted;
}

static const Value *attribute_of(const Value *parser, Str name)
{
    const Alt *alt = value_only_of(parser, ALT_OBJECT);
    return alt ? table_get(alt->object->attributes, name) : NULL;
}

static Items declared_in(const Value *parser)
{
    const Alt *list = value_only_of(attribute_of(parser, STR("declared options")), ALT_LIST);
    return list ? *list->items : (Items){0};
}

static const Value *root_of(const Value *parser)
{
    const Value *root = attribute_of(parser, STR("root parser"));
    return root ? root : parser;
}

static const Value *declare(Machine *m, const Call *call)
{
    const Value *root = root_of(call->args.self);
    if (value_only_of(root, ALT_OBJECT) && !ev_is_muted(m)) {
        const Value *kept = ev_partial(m, m->unknown, *call);
        Items before = declared_in(root);
        Object *parser = alt_of(root).object;
        parser->attributes = table_set(m->arena, parser->attributes, STR("declared options"),
                                       ev_concatenate(m, &before, &(Items){&kept, .count = 1}));
    }
    return call->args.self;
}

static const Value *add_command(Machine *m, const Call *call)
{
    const Value *name = ev_argument(call, 0, "name");
    if (!value_only_of(call->args.self, ALT_OBJECT))
        return NULL;
    const Table *attributes =
        table_set(m->arena, NULL, STR("root parser"), root_of(call->args.self));
    attributes = table_set(m->arena, attributes, STR("command name"),
                           ev_keyword(call, STR("aliases")) ? NULL : name);
    return value_object(m->arena, alt_of(call->args.self).object->type, attributes, (Taint){0});
}

/* False if it belongs to a subcommand that is surely not the one, whose functions are then spared.
 */
static bool applies(Machine *m, const Call *option, const CommandLine *line)
{
    const Value *command = attribute_of(option->args.self, STR("command name"));
    if (!command || !line->is_exact || !key_is_definite(command))
        return true;
    for (size_t i = 0; i < line->words.count; i++)
        if (alt_equal(alt_of(line->words.items[i]), alt_of(command)))
            return true;
    for (size_t k = 0; k < option->args.keywords.count; k++)
        ev_spare(m, option->args.keywords.items[k].value);
    return false;
}

static void add_to(Machine *m, Cell *result, Str name, const Value *value)
{
    if (name.len)
        ev_set(m, result, name, value_join(m->arena, ev_get(m, result, name), value));
}

static const Value *parse(Machine *m, const Call *call)
{
    Items declared = declared_in(root_of(call->args.self));
    CommandLine line = command_line(m, ev_argument(call, 0, "args"));
    line.is_exact &= !declared.rest;
    Declarations options = {0};
    for (size_t i = 0; i < declared.count; i++)
        if (applies(m, ev_cell_of(declared.items[i])->partial, &line))
            PUSH(m->arena, &options, ev_cell_of(declared.items[i])->partial);
    find_operands(m, &line, options);

    Cell *result = ev_new_instance(m, NULL);
    result->is_exposed = ev_argument(call, 1, "namespace") != NULL;
    for (size_t i = 0; i < options.count; i++) {
        const Call *option = options.items[i];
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
            CommandLine line = command_line(m, NULL);
            line.is_exact &= is_flag(&option) &&
                             option.args.keywords.count <= 1U + !!ev_keyword(&option, STR("help"));
            for (size_t k = 0; line.is_exact && k < line.words.count; k++) {
                Str word = alt_of(line.words.items[k]).text; /* a cluster may hold the flag */
                line.is_exact = word.len <= 2 || word.ptr[0] != '-' || word.ptr[1] == '-';
            }
            function->function.defaults[i] = option_value(m, &option, &line);
            function->function.has_options = true;
        }
    }
    return decorated;
}

static const Value *make_decorator(Machine *m, const Call *call)
{
    return ev_curry(m, apply_option, *call);
}

/* The library will call the function if the command line has its name. */
static const Value *apply_command(Machine *m, const Call *call)
{
    Call command = *call;
    Values *args = &command.args.positional;
    Cell *function = args->count ? ev_as_cell(args->items[--args->count], CELL_FUNCTION) : NULL;
    const Value *given = ev_argument(&command, 0, "name");
    Str name, word;
    if (!function)
        return m->unknown;
    if (!given || !value_known_text(given, &name))
        name = str_replace_byte(m->arena, function->name, '_', '-');
    CommandLine line = command_line(m, NULL);
    bool is_named = false;
    for (size_t i = 0; i < line.words.count; i++)
        is_named |= value_known_text(line.words.items[i], &word) && str_equal(word, name);
    function->function.is_chosen |= is_named;
    function->function.is_passed_over = !function->function.is_chosen && line.is_exact &&
                                        (!given || value_known_text(given, &word));
    m->has_subcommand |= is_named;
    return m->unknown;
}

/* Declines unless it is given a name or nothing, as other libraries have such a method too. */
static const Value *make_command_decorator(Machine *m, const Call *call)
{
    const Value *first = ev_argument(call, 0, NULL);
    Str name;
    if (first && ev_as_cell(first, CELL_FUNCTION))
        return apply_command(m, call);
    if (first && (!value_known_text(first, &name) || text_has(name, ' ')))
        return NULL;
    py_arguments(m); /* made under only one of the alternatives, it would be unsure */
    return value_join(m->arena, m->unknown, ev_curry(m, apply_command, *call));
}

const NamedNative py_option_natives[] = {
    {STR_INIT("add-option"), declare},
    {STR_INIT("set-option-defaults"), declare},
    {STR_INIT("add-command"), add_command},
    {STR_INIT("parse-options"), parse, NATIVE_IS_EXACT},
    {STR_INIT("parse-known-options"), parse, NATIVE_IS_EXACT},
    {STR_INIT("option-decorator"), make_decorator},
    {STR_INIT("command-decorator"), make_command_decorator},
    {{0}},
};
