/* argparse and click, which decide what a script's options hold. A parser keeps the calls that
 * declared its options, with those of its groups and subcommands. */
#include "lang/python/interpret.h"

typedef struct {
    Items words;
    bool is_exact;   /* every word is known, and every option among them is spelt as declared */
    Values operands; /* those left to assign; none unless it is sure which goes where */
} CommandLine;

/* A declaration's parameters, after its names. */
enum {
    OPTION_TARGET = 1,
    OPTION_DEFAULT,
    OPTION_CHOICES,
    OPTION_ACTION,
    OPTION_COUNT,
    OPTION_TYPE,
    OPTION_IS_FLAG,
    OPTION_HELP
};

static bool is_in_list(Machine *m, const Call *option, size_t parameter, Str list)
{
    const Value *value = ev_named(option, parameter);
    Str text;
    return value && value_known_text(value, &text) && ev_in_list(m, list, text);
}

static Str destination(Machine *m, const Call *call)
{
    const Value *given = ev_named(call, OPTION_TARGET);
    Str name = {0};
    if (given && value_known_text(given, &name))
        return name;
    for (size_t i = 0; i < call->args.positional.count && !str_starts(name, STR("--")); i++)
        value_known_text(call->args.positional.items[i], &name);
    str_take_any(&name, "-");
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
    const Value *first = ev_argument(option, 0);
    return !first || str_at(value_summary(m->arena, first), 0) != '-';
}

static bool is_flag(Machine *m, const Call *option)
{
    return is_in_list(m, option, OPTION_ACTION, STR("flag-actions")) ||
           ev_named(option, OPTION_IS_FLAG);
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
        if (is_named && !is_flag(m, option))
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
    const Value *fallback = ev_named(option, OPTION_DEFAULT), *value = passed(m, option, line);
    const Value *choices = ev_named(option, OPTION_CHOICES);
    if (is_flag(m, option) && line->is_exact) {
        bool clears = is_in_list(m, option, OPTION_ACTION, STR("clearing-actions"));
        return !value && fallback ? fallback : value_number(m->arena, (value != NULL) != clears);
    }
    if (is_flag(m, option) || is_in_list(m, option, OPTION_ACTION, STR("counting-actions")))
        return m->number;
    if (choices && (value ? ev_is_hole(value) : !line->is_exact || !fallback))
        value = ev_any_element(m, choices);
    if (value && (is_in_list(m, option, OPTION_COUNT, STR("repeating-options")) ||
                  is_in_list(m, option, OPTION_ACTION, STR("repeating-options"))))
        value = value_list(m->arena, NULL, 0, value);
    value = value ? value : fallback && !value_is(fallback, ALT_NONE) ? fallback : m->input;
    bool is_converted = ev_named(option, OPTION_TYPE) || ev_named(option, OPTION_ACTION) ||
                        ev_named(option, OPTION_COUNT);
    return line->is_exact && !is_converted ? value : ev_assumed(m, value);
}

typedef VEC(const Call *) Declarations;

/* `given` is the list to parse, or NULL for the script's own arguments. */
static CommandLine command_line(Machine *m, const Value *given)
{
    bool is_own = !given || value_is(given, ALT_NONE);
    CommandLine line = {ev_elements(m, is_own ? ev_library_name(m, ev_role(m, "argv")) : given)};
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
        wanted += !ev_variant(options.items[k]) && is_operand(m, options.items[k]);
        is_plain &= !ev_named(options.items[k], OPTION_COUNT);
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
        else if (!rest.len && !is_flag(m, options.items[k]))
            is_plain &= !ev_named(options.items[k], OPTION_ACTION) && ++i;
    }
    line->operands.count *= line->is_exact && is_plain && line->operands.count == wanted;
}

static Items declared_in(const Value *parser)
{
    const Alt *list = value_only_of(ev_part(parser, STR("declared options")), ALT_LIST);
    return list ? *list->items : (Items){0};
}

static const Value *root_of(const Value *parser)
{
    const Value *root = ev_part(parser, STR("root parser"));
    return root ? root : parser;
}

/* The variant only sets defaults. */
static const Value *declare(Machine *m, const Call *call)
{
    const Value *root = root_of(call->args.self), *kept = ev_partial(m, m->unknown, *call);
    Items before = declared_in(root);
    if (!ev_is_muted(m))
        ev_set_part(m, root, STR("declared options"),
                    ev_concatenate(m, &before, &(Items){&kept, .count = 1}));
    return call->args.self;
}

/* One that has aliases, its second parameter, may be chosen by any word. */
static const Value *add_command(Machine *m, const Call *call)
{
    const Alt *parser = value_only_of(call->args.self, ALT_OBJECT);
    if (!parser)
        return NULL;
    const Value *command =
        ev_object(m, parser->object->type, STR("root parser"), root_of(call->args.self));
    ev_set_part(m, command, STR("command name"), ev_named(call, 1) ? NULL : ev_argument(call, 0));
    return command;
}

/* False if it belongs to a subcommand that is surely not the one, whose functions are then spared.
 */
static bool applies(Machine *m, const Call *option, const CommandLine *line)
{
    const Value *command = ev_part(option->args.self, STR("command name"));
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
    CommandLine line = command_line(m, ev_argument(call, 0));
    line.is_exact &= !declared.rest;
    Declarations options = {0};
    for (size_t i = 0; i < declared.count; i++)
        if (applies(m, ev_cell_of(declared.items[i])->partial, &line))
            PUSH(m->arena, &options, ev_cell_of(declared.items[i])->partial);
    find_operands(m, &line, options);

    Cell *result = ev_new_instance(m, NULL);
    result->is_exposed = ev_argument(call, 1) != NULL;
    for (size_t i = 0; i < options.count; i++) {
        const Call *option = options.items[i];
        const Keyword *keywords = option->args.keywords.items;
        for (size_t k = 0; ev_variant(option) && k < option->args.keywords.count; k++)
            add_to(m, result, keywords[k].name, ev_assumed(m, keywords[k].value));
        if (!ev_variant(option))
            add_to(m, result, destination(m, option), option_value(m, option, &line));
    }
    return ev_variant(call) ? ev_pair(m, result->value, ev_many(m, m->input)) : result->value;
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
            line.is_exact &= is_flag(m, &option) &&
                             option.args.keywords.count <= 1U + !!ev_named(&option, OPTION_HELP);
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
    const Value *given = args->count ? args->items[0] : ev_named(call, 1);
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
    const Value *first = ev_argument(call, 0);
    Str name;
    if (ev_as_cell(first, CELL_FUNCTION))
        return apply_command(m, call);
    if (first && (!value_known_text(first, &name) || text_has(name, ' ')))
        return NULL;
    return value_join(m->arena, m->unknown, ev_curry(m, apply_command, *call));
}

const NamedNative py_option_natives[] = {
    {STR_INIT("add-option"), declare},
    {STR_INIT("set-option-defaults"), declare, .variant = true},
    {STR_INIT("add-command"), add_command},
    {STR_INIT("parse-options"), parse, NATIVE_IS_EXACT},
    {STR_INIT("parse-known-options"), parse, NATIVE_IS_EXACT, true},
    {STR_INIT("option-decorator"), make_decorator},
    {STR_INIT("command-decorator"), make_command_decorator},
    {{0}},
};
