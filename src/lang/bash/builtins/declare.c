/* The builtins that declare, assign, list and remove variables. */
#include "lang/bash/builtins/builtins.h"
#include "value/codec.h"

typedef struct {
    Site site;
    unsigned set, cleared; /* attributes */
    bool local, global;
} Declaration;

enum { ATTRIBUTE_ARRAY = ATTRIBUTE_INDEXED | ATTRIBUTE_ASSOCIATIVE };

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
    if (declaration->set & ~old & ATTRIBUTE_ASSOCIATIVE)
        variable_refine(shell, name, value_dict(shell->arena, NULL, NULL, 0, NULL));
    else if ((declaration->set & ~old & ATTRIBUTE_INDEXED) && !before)
        variable_refine(shell, name, shell_list(shell, (Values){0}, NULL));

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

/* A word that became `name` or `name=value` only once it was expanded. */
static void declare_text(Shell *shell, const Declaration *declaration, const Value *word)
{
    Str text = word_text(word);
    size_t bracket = str_find_byte(text, '['), equals = str_find_byte(text, '=');
    if (bracket < equals && str_contains(text, STR("]=")))
        equals = str_find(text, STR("]=")) + 1;
    Str name = str_slice(text, 0, equals), value = str_skip(text, name.len + 1);
    Assignment assignment = {.append = equals != NOT_FOUND && str_ends(name, STR("+"))};
    name.len -= assignment.append;
    if (!reference_parse(shell, declaration->site, name, &assignment.target)) {
        variables_doubt(shell);
        return;
    }
    unsigned attributes = declaration->set | variable_attributes(shell, assignment.target.name);
    bool is_code =
        (attributes & ATTRIBUTE_ARRAY) && str_starts(value, STR("(")) && str_ends(value, STR(")"));
    if (equals != NOT_FOUND && !is_code)
        assignment.value = value_text_like(shell->arena, word, value);
    declare(shell, declaration, &assignment);
    if (is_code) /* bash parses `declare -a 'name=(…)'` when it runs */
        shell->state = run_code(shell, declaration->site, STR("declare"), word).ok;
}

static void declare_word(Shell *shell, const ShellCall *call, const Declaration *declaration,
                         const Value *word)
{
    for (size_t i = 0; i < call->declared.count; i++) {
        const Declared *declared = &call->declared.items[i];
        if (declared->word == word &&
            (declared->assignment.is_array || !(declaration->set & ATTRIBUTE_ARRAY))) {
            declare(shell, declaration, &declared->assignment);
            return;
        }
    }
    ShellWays ways = ways_begin(shell, word->count);
    FOR_EACH (one, shell->arena, word) {
        declare_text(shell, declaration, one);
        ways_add(shell, &ways, (ShellOutcome){shell->state});
    }
    shell->state = ways_end(shell, &ways).ok;
}

void assign_named(Shell *shell, Site site, const Value *name, const Value *value, bool is_array)
{
    ShellWays ways = ways_begin(shell, name->count);
    FOR_ALTS (alt, name) {
        Assignment assignment = {.value = value, .is_array = is_array};
        if (reference_parse(shell, site, alt->text, &assignment.target))
            assignment_apply(shell, &assignment);
        else
            variables_doubt(shell);
        ways_add(shell, &ways, (ShellOutcome){shell->state});
    }
    shell->state = ways_end(shell, &ways).ok;
}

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

static void print_names(Shell *shell, const Table *table, Str prefix, const char *format)
{
    StrVec names = names_starting(shell, table, prefix);
    for (size_t i = 0; i < names.count; i++) {
        Str line = str_format(shell->arena, "%s%.*s\n", format, STR_ARG(names.items[i]));
        descriptor_write(shell, 1, shell_text(shell, line));
    }
}

void builtin_declare(Shell *shell, const ShellCall *call)
{
    bool exports = str_is(call_text(call, 0), "export"), global = call_has(call, "g");
    unsigned implied = exports                                  ? ATTRIBUTE_EXPORT
                       : str_is(call_text(call, 0), "readonly") ? ATTRIBUTE_READONLY
                                                                : 0;
    Declaration declaration = {call->site, attributes_of(call->options.set) | implied,
                               attributes_of(call->options.cleared), !implied && !global, global};
    if (exports && call_has(call, "n"))
        declaration = (Declaration){call->site, .cleared = ATTRIBUTE_EXPORT};

    bool of_functions = call_has(call, "fF");
    if (call_count(call) == 1 && call_has(call, "F"))
        print_names(shell, shell->state.functions, STR(""), "declare -f ");
    else if (call_count(call) == 1)
        descriptor_write(shell, 1,
                         of_functions ? shell_hole(shell, HOLE_OUTPUT)
                                      : environment_whole(shell->analysis));
    budget_spend(shell->budget, call_count(call) * call->declared.count / 16);
    for (size_t i = 1; i < call_count(call); i++) {
        if (of_functions && (declaration.set & ATTRIBUTE_EXPORT))
            function_export(shell, call_text(call, i));
        else if (of_functions)
            descriptor_write(shell, 1, function_source(shell, call_text(call, i)));
        else if (call_has(call, "p") && !exports)
            descriptor_write(shell, 1, declaration_of(shell, call_word(call, i)));
        else
            declare_word(shell, call, &declaration, call_word(call, i));
    }
}

void builtin_compgen(Shell *shell, const ShellCall *call)
{
    const Value *kind = call_option(call, 'A'), *words = call_option(call, 'W');
    if (kind && call->options.set.len == 1 && str_is(word_text(kind), "function"))
        print_names(shell, shell->state.functions, call_text(call, 1), "");
    else
        descriptor_write(shell, 1, shell_hole(shell, HOLE_OUTPUT));
    if (call_has(call, "CF") ||
        (words && (value_has_mark(words, '$') || value_has_mark(words, '`'))))
        shell_unfollowed(shell, call->site, "callbacks");
}

/* And zsh's `unfunction`. */
void builtin_unset(Shell *shell, const ShellCall *call)
{
    bool of_functions = call_has(call, "f") || str_is(call_text(call, 0), "unfunction");
    for (size_t i = 1; i < call_count(call); i++) {
        Str name = call_text(call, i);
        Reference reference;
        if (of_functions || (!call->options.set.len && !table_get(shell->state.variables, name)))
            shell->state.functions = table_set(shell->arena, shell->state.functions, name, NULL);
        if (call_has(call, "n"))
            variable_set_attributes(shell, name, 0);
        /* Unsetting a caller's local uncovers the variable behind it. */
        if (!text_is_known(name) || (shell->frame && shell->frame->caller))
            shell->state.modes |= MODE_UNFOLLOWED;
        if (!of_functions && reference_parse(shell, call->site, name, &reference))
            reference_unset(shell, reference);
    }
}

ShellOutcome builtin_let(Shell *shell, const ShellCall *call)
{
    const Value *number = shell_integer(shell, 0);
    for (size_t i = 1; i < call_count(call); i++)
        number = arithmetic_evaluate(shell, call->site, call_word(call, i));
    return outcome_of_number(shell, number);
}

/* Only `printf -v` comes here. */
void builtin_printf(Shell *shell, const ShellCall *call)
{
    const Value *name = call_option(call, 'v');
    const Value *text = value_from(shell->arena, call_program(shell, call), call->site);
    if (name)
        assign_named(shell, call->site, name, shell_assumed(shell, text), false);
}
