/* argparse and click, which decide what a script's options hold. A parser keeps the calls that
 * declared its options, with those of its groups and subcommands. */
#include "lang/python/interpret.h"

#define DECLARED STR("declared options")
#define ROOT STR("root parser")
#define COMMAND STR("command name")

/* The parameters of a declaration, after its names. */
enum {
    KEY_TARGET = 1,
    KEY_DEFAULT,
    KEY_CHOICES,
    KEY_ACTION,
    KEY_COUNT,
    KEY_TYPE,
    KEY_FLAG,
    KEY_HELP
};

typedef struct {
    const Call *call;
    Str target; /* the attribute or parameter that it sets */
    bool is_operand, is_flag;
    const Value *passed; /* what the words may pass for it; for a flag, itself. NULL if nothing */
} PyOption;

typedef VEC(PyOption) PyOptions;

typedef struct {
    Values words;
    bool is_exact; /* every word is known, and every option among them is spelt as declared */
} CommandLine;

static bool is_in_list(Machine *m, const Call *call, size_t key, Str list)
{
    Str text;
    return value_known_text(ev_named(call, key), &text) && ev_in_list(m, list, text);
}

static PyOption option_of(Machine *m, const Call *call)
{
    const Value *first = ev_argument(call, 0);
    PyOption option = {call,
                       .is_operand = !first || str_at(value_summary(m->arena, first), 0) != '-'};
    option.is_flag =
        ev_named(call, KEY_FLAG) || is_in_list(m, call, KEY_ACTION, STR("flag-actions"));
    Str name = {0};
    for (size_t i = 0; i < call->args.positional.count && !str_starts(name, STR("--")); i++)
        value_known_text(call->args.positional.items[i], &name);
    str_take_any(&name, "-");
    if (!value_known_text(ev_named(call, KEY_TARGET), &option.target))
        option.target = str_replace_byte(m->arena, name, '-', '_');
    return option;
}

static bool has_word(Machine *m, Values words, Str wanted)
{
    Str word;
    budget_spend(m->budget, words.count);
    for (size_t i = 0; i < words.count; i++)
        if (value_known_text(words.items[i], &word) && str_equal(word, wanted))
            return true;
    return false;
}

/* `given` is the list to parse, or NULL for the script's own arguments. */
static CommandLine command_line(Machine *m, const Value *given)
{
    bool is_own = !given || value_is(given, ALT_NONE);
    const Call *all = ev_args_of(m, is_own ? ev_library_name(m, ev_role(m, "argv")) : given);
    CommandLine line = {ev_call_after(all, is_own).args.positional, !all->more};
    for (size_t i = 0; line.is_exact && i < line.words.count; i++) {
        const Value *word = line.words.items[i];
        Str text;
        line.is_exact = value_known_text(word, &text) && !word->plural && ev_is_sure(word) &&
                        str_at(text, 0) != '@';
    }
    return line;
}

/* Finds what is passed for each option. Unless it is sure which operand is which, each may be any
 * word that is not an option. */
static void read_words(Machine *m, CommandLine *line, PyOptions options)
{
    Values operands = {0};
    const Value *any = NULL;
    bool is_plain = true, is_taken = false;
    for (size_t i = 0; i < line->words.count; i++) {
        const Value *word = line->words.items[i],
                    *next = i + 1 < line->words.count ? line->words.items[i + 1] : NULL;
        Str rest = value_summary(m->arena, word), flag = str_cut(&rest, '=');
        bool is_operand = str_at(flag, 0) != '-', is_declared = is_operand || is_taken;
        any = is_operand ? value_join(m->arena, any, word) : any;
        if (is_operand && !is_taken)
            PUSH(m->arena, &operands, word);
        is_taken = false;
        for (size_t k = 0; !is_operand && k < options.count; k++) {
            PyOption *o = &options.items[k];
            if (!has_word(m, o->call->args.positional, flag))
                continue;
            is_declared = true;
            bool takes_next = !o->is_flag && !rest.len;
            is_taken = takes_next && !ev_named(o->call, KEY_ACTION); /* some actions take nothing */
            is_plain &= is_taken == takes_next;
            o->passed = value_join(m->arena, o->passed,
                                   takes_next   ? next
                                   : o->is_flag ? word
                                                : value_text_like(m->arena, word, rest));
        }
        line->is_exact &= is_declared;
    }
    size_t wanted = 0;
    for (size_t i = 0; i < options.count; i++) {
        wanted += options.items[i].is_operand;
        is_plain &= !ev_named(options.items[i].call, KEY_COUNT);
    }
    is_plain &= line->is_exact && operands.count == wanted;
    for (size_t i = options.count; i-- > 0;)
        if (options.items[i].is_operand)
            options.items[i].passed = is_plain ? operands.items[--wanted] : ev_assumed(m, any);
}

/* As with `${X:-default}`, an option that nothing is seen to pass has its default. */
static const Value *option_value(Machine *m, const PyOption *option, bool is_exact)
{
    const Call *call = option->call;
    const Value *value = option->passed, *fallback = ev_named(call, KEY_DEFAULT);
    if (option->is_flag && is_exact) {
        bool clears = is_in_list(m, call, KEY_ACTION, STR("clearing-actions"));
        return !value && fallback ? fallback : value_number(m->arena, (value != NULL) != clears);
    }
    if (option->is_flag || is_in_list(m, call, KEY_ACTION, STR("counting-actions")))
        return m->number;
    if (ev_named(call, KEY_CHOICES) && (value ? ev_is_hole(value) : !is_exact || !fallback))
        value = ev_any_element(m, ev_named(call, KEY_CHOICES));
    if (value && (is_in_list(m, call, KEY_COUNT, STR("repeating-options")) ||
                  is_in_list(m, call, KEY_ACTION, STR("repeating-options"))))
        value = value_list(m->arena, NULL, 0, value);
    value = value ? value : fallback && !value_is(fallback, ALT_NONE) ? fallback : m->input;
    bool is_converted =
        ev_named(call, KEY_TYPE) || ev_named(call, KEY_ACTION) || ev_named(call, KEY_COUNT);
    return is_exact && !is_converted ? value : ev_assumed(m, value);
}

static const Value *root_of(const Value *parser)
{
    return ev_part(parser, ROOT) ? ev_part(parser, ROOT) : parser;
}

static Items declared_in(const Value *parser)
{
    const Alt *list = value_only_of(ev_part(root_of(parser), DECLARED), ALT_LIST);
    return list ? *list->items : (Items){0};
}

/* The variant only sets defaults. */
static const Value *declare(Machine *m, const Call *call)
{
    const Value *parser = call->args.self, *kept = ev_partial(m, m->unknown, *call);
    Items before = declared_in(parser);
    if (!ev_is_muted(m))
        ev_set_part(m, root_of(parser), DECLARED,
                    ev_concatenate(m, &before, &(Items){&kept, .count = 1}));
    return parser;
}

/* One that has aliases, its second parameter, may be chosen by any word. */
static const Value *add_command(Machine *m, const Call *call)
{
    const Alt *parser = value_only_of(call->args.self, ALT_OBJECT);
    const Value *command =
        parser ? ev_object(m, parser->object->type, ROOT, root_of(call->args.self)) : NULL;
    ev_set_part(m, command, COMMAND, ev_named(call, 1) ? NULL : ev_argument(call, 0));
    return command;
}

static void add_to(Machine *m, Cell *result, Str name, const Value *value)
{
    if (name.len)
        ev_set(m, result, name, value_join(m->arena, ev_get(m, result, name), value));
}

static const Value *parse(Machine *m, const Call *call)
{
    Items declared = declared_in(call->args.self);
    CommandLine line = command_line(m, ev_argument(call, 0));
    line.is_exact &= !declared.rest;
    Cell *result = ev_new_instance(m, NULL);
    result->is_exposed = ev_argument(call, 1) != NULL;
    PyOptions options = {0};
    for (size_t i = 0; i < declared.count; i++) {
        const Call *option = ev_cell_of(declared.items[i])->partial;
        const Keyword *keywords = option->args.keywords.items;
        Str command;
        /* The functions of a subcommand that is surely not the one are spared. */
        bool applies = !line.is_exact ||
                       !value_known_text(ev_part(option->args.self, COMMAND), &command) ||
                       has_word(m, line.words, command);
        for (size_t k = 0; k < option->args.keywords.count; k++) {
            if (!applies)
                ev_spare(m, keywords[k].value);
            else if (ev_variant(option))
                add_to(m, result, keywords[k].name, ev_assumed(m, keywords[k].value));
        }
        if (applies && !ev_variant(option))
            PUSH(m->arena, &options, option_of(m, option));
    }
    read_words(m, &line, options);
    for (size_t i = 0; i < options.count; i++)
        add_to(m, result, options.items[i].target,
               option_value(m, &options.items[i], line.is_exact));
    return ev_variant(call) ? ev_pair(m, result->value, ev_many(m, m->input)) : result->value;
}

/* A decorator is given what it decorates after the arguments that made it. */
static const Value *take_decorated(Machine *m, Call *call)
{
    Values *args = &call->args.positional;
    return args->count ? args->items[--args->count] : m->unknown;
}

/* The option becomes the default of the function's parameter. */
static const Value *apply_option(Machine *m, const Call *whole)
{
    Call call = *whole;
    const Value *decorated = take_decorated(m, &call);
    Cell *function = ev_as_cell(decorated, CELL_FUNCTION);
    const Ast *parameters = function ? function->function.node->kids[0] : &(Ast){0};
    PyOption option = option_of(m, &call);
    CommandLine line = command_line(m, NULL);
    bool is_exact = line.is_exact && option.is_flag &&
                    call.args.keywords.count <= 1U + !!ev_named(&call, KEY_HELP);
    for (size_t i = 0; is_exact && i < line.words.count; i++) {
        Str word = alt_of(line.words.items[i]).text; /* a cluster may hold the flag */
        is_exact = word.len <= 2 || word.ptr[0] != '-' || word.ptr[1] == '-';
    }
    line.is_exact = false; /* the other options are not in sight */
    read_words(m, &line, (PyOptions){&option, 1});
    for (size_t i = 0; i < parameters->count; i++) {
        if (str_equal(parameters->kids[i]->text, option.target)) {
            function->function.defaults[i] = option_value(m, &option, is_exact);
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
static const Value *apply_command(Machine *m, const Call *whole)
{
    Call call = *whole;
    Cell *function = ev_as_cell(take_decorated(m, &call), CELL_FUNCTION);
    const Value *given = call.args.positional.count ? ev_argument(&call, 0) : ev_named(&call, 1);
    if (!function)
        return m->unknown;
    Str name = str_replace_byte(m->arena, function->name, '_', '-');
    bool is_known = !given || value_known_text(given, &name);
    CommandLine line = command_line(m, NULL);
    function->function.is_chosen |= has_word(m, line.words, name);
    function->function.is_passed_over = !function->function.is_chosen && line.is_exact && is_known;
    m->has_subcommand |= function->function.is_chosen;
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
