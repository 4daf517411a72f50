/* The builtins that declare and remove variables, and set options and positional parameters. */
#include "lang/bash/builtins.h"
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"
#include "value/codec.h"

typedef struct {
    Site site;
    unsigned set, cleared; /* attributes */
    bool local, global;
} Declaration;

static unsigned attributes_of(Str letters)
{
    static const char by_bit[] = "xinluraA";
    unsigned attributes = 0;
    for (unsigned bit = 0; by_bit[bit]; bit++)
        attributes |= text_has(letters, by_bit[bit]) ? 1U << bit : 0;
    return attributes;
}

/* `assignment` has no value if only the name was given. */
static void declare(Shell *shell, const Declaration *declaration, const Assignment *assignment)
{
    Str name = assignment->target.name;
    if (declaration->local)
        function_localise(shell, name);
    const Value *before = table_get(shell->state.variables, name);
    unsigned old = variable_attributes(shell, name);
    unsigned attributes = (old | declaration->set) & ~declaration->cleared;
    if ((declaration->set & ~old & ATTRIBUTE_ASSOCIATIVE))
        variable_refine(shell, name, value_dict(shell->arena, NULL, NULL, 0, NULL));
    if ((declaration->set & ~old & ATTRIBUTE_INDEXED) && !table_get(shell->state.variables, name))
        variable_refine(shell, name, value_list(shell->arena, NULL, 0, NULL));

    /* These two take effect after the assignment that comes with them. */
    unsigned later = (declaration->set & ATTRIBUTE_REFERENCE) | (~old & ATTRIBUTE_READONLY);
    variable_set_attributes(shell, name, attributes & ~later);
    if (assignment->value)
        assignment_apply(shell, assignment);
    else if (declaration->set & ATTRIBUTE_EXPORT)
        variable_export(shell, declaration->site, name);
    variable_set_attributes(shell, name, attributes);
    if (declaration->global && assignment->value)
        function_assign_global(shell, name, before);
}

/* Bash parses `declare -a 'name=(…)'` when it runs. */
static bool declare_array_text(Shell *shell, const Declaration *declaration, const Value *word)
{
    Str text = word->alts[0].text;
    const Script *outer = shell->script;
    shell->script = script_derived(shell, declaration->site, text, word);
    ShProgram program = bash_parse(shell->arena, shell->budget, text, SH_DIALECT_BASH);
    report_gaps(shell, &program);
    const ShNode *node = program.root;
    while (node->kind == SH_SEQUENCE && node->children.count == 1)
        node = node->children.items[0];
    bool parsed = node->kind == SH_SIMPLE && node->assignments.count == 1;
    if (parsed) {
        Assignment assignment = assignment_expand(shell, &node->assignments.items[0]);
        declare(shell, declaration, &assignment);
    }
    shell->script = outer;
    return parsed;
}

/* A word that became `name` or `name=value` only once it was expanded. */
static void declare_text(Shell *shell, const Declaration *declaration, const Value *word)
{
    Str text = word->alts[0].text;
    size_t bracket = str_find_byte(text, '['), equals = str_find_byte(text, '=');
    if (bracket < equals && str_find(text, STR("]=")) != NOT_FOUND)
        equals = str_find(text, STR("]=")) + 1;
    Str name = str_slice(text, 0, equals), value = str_skip(text, name.len + 1);
    Assignment assignment = {.append = equals != NOT_FOUND && str_ends(name, STR("+"))};
    name.len -= assignment.append;
    if (!reference_parse(shell, declaration->site, name, &assignment.target))
        return;
    if (equals != NOT_FOUND)
        assignment.value = value_text_like(shell->arena, word, value);
    unsigned attributes = declaration->set | variable_attributes(shell, assignment.target.name);
    bool is_array = (attributes & (ATTRIBUTE_INDEXED | ATTRIBUTE_ASSOCIATIVE)) &&
                    str_starts(value, STR("(")) && str_ends(value, STR(")"));
    if (!is_array || !declare_array_text(shell, declaration, word))
        declare(shell, declaration, &assignment);
}

static void declare_word(Shell *shell, const Call *call, const Declaration *declaration,
                         const Value *word)
{
    bool wants_array = declaration->set & (ATTRIBUTE_INDEXED | ATTRIBUTE_ASSOCIATIVE);
    for (size_t i = 0; i < call->declared.count; i++) {
        const Declared *declared = &call->declared.items[i];
        if (declared->word == word && (declared->assignment.is_array || !wants_array)) {
            declare(shell, declaration, &declared->assignment);
            return;
        }
    }
    State before = shell->state, after = {0};
    for (size_t i = 0; i < word->count; i++) {
        shell->state = before;
        declare_text(shell, declaration, value_alt(shell->arena, word, i));
        after = state_join(shell, &after, &shell->state);
    }
    shell->state = after;
}

/* What `declare -p` prints: the variables named, or else all of them. */
/* What `declare -p name` prints can be run, as when it is piped to ssh. */
static const Value *declaration_of(Shell *shell, const Value *word)
{
    Str name, text;
    const Value *value = value_known_text(word, &name) ? variable_get(shell, name) : word;
    if (value == word || !value_known_text(value, &text))
        return value_hole(shell->arena, HOLE_OUTPUT, value->taint);
    text = codec_shell_quote(shell->arena, text);
    return value_text_like(
        shell->arena, value,
        str_format(shell->arena, "declare -- %.*s=%.*s\n", STR_ARG(name), STR_ARG(text)));
}

static void print_variables(Shell *shell, const Call *call, size_t first)
{
    if (first >= call->argv.count)
        descriptor_write(shell, 1, environment_whole(shell->analysis));
    for (size_t i = first; i < call->argv.count; i++)
        descriptor_write(shell, 1, declaration_of(shell, call->argv.items[i]));
}

Outcome builtin_declare(Shell *shell, const Call *call)
{
    Str command = call->argv.items[0]->alts[0].text, name;
    Options options = options_parse(shell, call, "");
    bool exports = str_is(command, "export"), freezes = str_is(command, "readonly");
    Declaration declaration = {
        call->site, attributes_of(options.set), attributes_of(options.cleared),
        !exports && !freezes && !options_have(&options, 'g'), options_have(&options, 'g')};
    if (exports && options_have(&options, 'n'))
        declaration = (Declaration){call->site, .cleared = ATTRIBUTE_EXPORT};
    else
        declaration.set |= exports ? ATTRIBUTE_EXPORT : freezes ? ATTRIBUTE_READONLY : 0;

    bool of_functions = options_have(&options, 'f') || options_have(&options, 'F');
    if (of_functions && !(declaration.set & ATTRIBUTE_EXPORT)) {
        descriptor_write(shell, 1, function_sources(shell, call, options.operands));
    } else if (of_functions) {
        for (size_t i = options.operands; i < call->argv.count; i++)
            if (value_known_text(call->argv.items[i], &name))
                function_export(shell, name);
    } else if (options.operands == call->argv.count || (options_have(&options, 'p') && !exports)) {
        print_variables(shell, call, options.operands);
    } else {
        budget_spend(shell->budget, call->argv.count * call->declared.count / 16);
        for (size_t i = options.operands; i < call->argv.count; i++)
            declare_word(shell, call, &declaration, call->argv.items[i]);
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

Outcome builtin_unset(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    for (size_t i = options.operands; i < call->argv.count; i++) {
        Str name;
        Reference reference;
        if (!value_known_text(call->argv.items[i], &name))
            continue;
        bool is_function = options_have(&options, 'f') ||
                           (!options.set.len && !table_get(shell->state.variables, name));
        if (is_function)
            shell->state.functions = table_set(shell->arena, shell->state.functions, name, NULL);
        if (options_have(&options, 'n'))
            variable_set_attributes(shell, name, 0);
        if (!options_have(&options, 'f') && reference_parse(shell, call->site, name, &reference))
            reference_unset(shell, reference);
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static void set_option(Shell *shell, Str name, bool on)
{
    unsigned option = str_among(name, "e errexit")     ? OPTION_ERREXIT
                      : str_among(name, "a allexport") ? OPTION_ALLEXPORT
                      : str_is(name, "lastpipe")       ? OPTION_LASTPIPE
                                                       : 0;
    shell->state.options = on ? shell->state.options | option : shell->state.options & ~option;
}

Outcome builtin_set(Shell *shell, const Call *call)
{
    Values argv = call->argv;
    size_t at = 1;
    bool replaces = false;
    if (argv.count == 1)
        print_variables(shell, call, 1);
    for (Str text; !replaces && at < argv.count && value_known_text(argv.items[at], &text); at++) {
        char sign = str_at(text, 0);
        if (sign != '-' && sign != '+')
            break;
        replaces = str_among(text, "- --");
        for (size_t i = 1; !replaces && i < text.len; i++) {
            bool named = text.ptr[i] == 'o' && at + 1 < argv.count;
            set_option(shell, named ? argv.items[++at]->alts[0].text : str_slice(text, i, i + 1),
                       sign == '-');
        }
    }
    if (replaces || at < argv.count)
        shell->state.arguments =
            value_list(shell->arena, argv.items + at, argv.count - at, call->plural);
    return outcome_of(shell, TRUTH_YES);
}

Outcome builtin_shopt(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    bool sets = options_have(&options, 's');
    for (size_t i = options.operands; i < call->argv.count; i++)
        if (sets || options_have(&options, 'u'))
            set_option(shell, call->argv.items[i]->alts[0].text, sets);
    return outcome_of(shell, TRUTH_MAYBE);
}

Outcome builtin_shift(Shell *shell, const Call *call)
{
    int64_t count = 1;
    bool known = call->argv.count == 1 || value_known_number(call->argv.items[1], &count);
    const Value *arguments = shell->state.arguments;
    const Items *list = arguments->alts[0].items;
    if (known &&
        (count < 0 || (arguments->count == 1 && !list->rest && (size_t)count > list->count)))
        return outcome_of(shell, TRUTH_NO);
    shell->state.arguments = array_slice(shell, arguments, known ? &count : NULL, NULL);
    return outcome_of(shell,
                      known && arguments->count == 1 && !list->rest ? TRUTH_YES : TRUTH_MAYBE);
}

Outcome builtin_let(Shell *shell, const Call *call)
{
    Truth truth = TRUTH_MAYBE;
    for (size_t i = 1; i < call->argv.count; i++)
        truth = arithmetic_truth(arithmetic_evaluate(shell, call->site, call->argv.items[i]));
    return outcome_of(shell, truth);
}
