/* The builtins that only zsh has, and those that mean something else there. */
#include "lang/bash/builtins/builtins.h"
#include "value/codec.h"

/* And `unsetopt`. */
static void builtin_setopt(Shell *shell, const ShellCall *call)
{
    bool on = str_is(call_text(call, 0), "setopt");
    if (call->options.set.len || call->options.cleared.len)
        shell_unfollowed(shell, call->site, "option letters");
    for (size_t i = 1; i < call_count(call); i++)
        set_option(shell, call->site, call_text(call, i), on);
}

static ShellOutcome builtin_emulate(Shell *shell, const ShellCall *call)
{
    if (call_count(call) > 1 && !str_is(call_text(call, 1), "zsh"))
        shell_unfollowed(shell, call->site, "emulation of other shells");
    for (size_t at = 2; at < call_count(call); at += 2) {
        if (str_is(call_text(call, at), "-c") && call_word(call, at + 1))
            return run_code(shell, call->site, STR("emulate"), call_word(call, at + 1));
        if (str_among(call_text(call, at), "-o +o"))
            set_option(shell, call->site, call_text(call, at + 1),
                       str_is(call_text(call, at), "-o"));
        else
            shell_unfollowed(shell, call->site, "option letters");
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static Str decoded(Arena *arena, Str text, const void *style)
{
    return codec_unescape(arena, text, *(const EscapeStyle *)style);
}

/* `escapes` is NULL if they stay as they are. */
static const Value *printed_words(Shell *shell, const ShellCall *call, size_t first,
                                  const EscapeStyle *escapes, Str between, Str end)
{
    first += str_is(call_text(call, first), "-") && !call->options.ended;
    Values words = call_exported(shell, call, first);
    for (size_t i = 0; escapes && i < words.count; i++)
        words.items[i] = value_map_text(shell->arena, words.items[i], decoded, escapes);
    return value_concat(shell->arena, values_text(shell->arena, words, between),
                        shell_text(shell, end));
}

static void builtin_echo(Shell *shell, const ShellCall *call)
{
    bool decodes = true, ends_line = true;
    size_t at = 1;
    for (Str text; text = call_text(call, at), str_take(&text, STR("-")) && text.len &&
                                                   !text_strip(text, STR("neE"), SIDE_LEFT).len;
         at++) {
        ends_line &= !text_has(text, 'n');
        decodes = text_has(text, 'e') || (decodes && !text_has(text, 'E'));
    }
    descriptor_write(shell, 1,
                     printed_words(shell, call, at, decodes ? &(EscapeStyle){ESCAPES_ECHO} : NULL,
                                   STR(" "), str_of(ends_line ? "\n" : "")));
}

static void builtin_print(Shell *shell, const ShellCall *call)
{
    const Value *format = call_option(call, 'f'), *name = call_option(call, 'v');
    const Value *fd = call_option(call, 'u'), *text;
    Str between = call_has(call, "lNC") ? STR("\n") : STR(" ");
    if (format) {
        ShellCall formatting = call_shifted(shell, call, 0, format);
        Splits name_first = splits_of_word(shell, shell_text(shell, STR("printf")));
        splits_extend(shell, &name_first, (Splits){&formatting.fields, 1});
        formatting.fields = name_first.items[0];
        text = call_program(shell, &formatting);
    } else {
        text =
            printed_words(shell, call, 1, call_has(call, "rR") ? NULL : &(EscapeStyle){ESCAPES_ZSH},
                          between, name || call_has(call, "n") ? STR("") : STR("\n"));
    }
    int64_t number = 1;
    if (fd)
        value_known_number(fd, &number);
    if (name)
        assign_named(shell, call->site, name, shell_assumed(shell, text), false);
    else
        descriptor_write(shell, number < 0 || number > INT32_MAX ? 1 : (int)number, text);
}

/* `noglob` and `-`. Without `noglob` the words would stand for more, not less. */
static ShellOutcome builtin_modifier(Shell *shell, const ShellCall *call)
{
    if (call_count(call) == 1)
        return outcome_of(shell, TRUTH_MAYBE);
    ShellCall inner = call_shifted(shell, call, 1, NULL);
    return call_run(shell, &inner, shell->state.functions);
}

/* `set -A name words…` */
static void builtin_set_array(Shell *shell, const ShellCall *call)
{
    size_t first = 3 + str_is(call_text(call, 3), "--");
    assign_named(shell, call->site, call_word(call, 2), fields_as_list(shell, &call->fields, first),
                 true);
}

/* Each array that it names may get any of the arguments. */
static void builtin_zparseopts(Shell *shell, const ShellCall *call)
{
    const Value *any = array_slice(shell, shell->state.arguments, NULL, 1);
    for (size_t i = 1; i < call_count(call); i++) {
        Str text = call_text(call, i), before = call_text(call, i - 1);
        size_t equals = str_find_last_byte(text, '=');
        if (str_is(before, "-A"))
            variable_refine(shell, text,
                            value_dict(shell->arena, NULL, NULL, 0, shell_hole(shell, HOLE_INPUT)));
        else if (equals != NOT_FOUND || str_is(before, "-a"))
            variable_refine(shell, str_skip(text, equals + 1), any);
    }
    shell->state.arguments = any;
}

/* `integer` and `float` declare numbers, whose text we need not know. */
static void builtin_numeric(Shell *shell, const ShellCall *call)
{
    for (size_t i = 1; i < call_count(call); i++) {
        Str text = text_known_prefix(value_summary(shell->arena, call_word(call, i))),
            name = str_cut(&text, '=');
        function_localise(shell, name);
        variable_set_attributes(shell, name, variable_attributes(shell, name) | ATTRIBUTE_INTEGER);
        variable_refine(shell, name, shell_hole(shell, HOLE_NUMBER));
    }
}

static void builtin_unfollowed(Shell *shell, const ShellCall *call)
{
    shell_unfollowed(
        shell, call->site,
        str_format(shell->arena, "own form of `%.*s`", STR_ARG(call_text(call, 0))).ptr);
}

static bool has_option(const ShellCall *call, const char *letters)
{
    for (size_t i = 1; str_at(call_text(call, i), 0) == '-'; i++)
        if (text_has_any(call_text(call, i), letters))
            return true;
    return false;
}

/* The forms that bash's builtin of the name would misread. */
static bool is_own_form(const ShellCall *call, Str name)
{
    Str last = call_text(call, call_count(call) - 1);
    if (str_among(name, "typeset declare local export readonly"))
        return has_option(call, "LRZTm");
    if (str_among(name, "cd chdir pushd")) /* `cd old new` edits the directory's path */
        return call_count(call) > 2 && str_at(call_text(call, call_count(call) - 2), 0) != '-';
    return (str_is(name, "alias") && has_option(call, "gs")) ||
           (str_is(name, "hash") && (has_option(call, "d") || text_has(last, '='))) ||
           (str_is(name, "functions") && has_option(call, "cM")) ||
           (str_among(name, "unset unfunction") && has_option(call, "m")) ||
           (str_is(name, "shift") && call_count(call) > 1 && is_variable_name(last)) ||
           str_among(name, "disable enable unhash getln");
}

const Builtin *zsh_builtin(const ShellCall *call)
{
    static const Builtin unfollowed = {.act = builtin_unfollowed};
    static const Builtin set_array = {.act = builtin_set_array};
    static const Builtin builtins[] = {
        {"echo", NULL, .act = builtin_echo},
        {"print", "fuvCxX", .act = builtin_print},
        {"setopt", "o", .act = builtin_setopt},
        {"unsetopt", "o", .act = builtin_setopt},
        {"unfunction", "", .act = builtin_unset},
        {"zparseopts", NULL, .act = builtin_zparseopts},
        {"integer", "", .act = builtin_numeric},
        {"float", "", .act = builtin_numeric},
        {"emulate", "", builtin_emulate},
        {"noglob", NULL, builtin_modifier},
        {"-", NULL, builtin_modifier},
        {"chdir", "", builtin_cd},
        {"read", "du", builtin_read},
        {0},
    };
    Str name = call_text(call, 0);
    if (is_own_form(call, name))
        return &unfollowed;
    if (str_is(name, "set") && call_count(call) > 2 && str_among(call_text(call, 1), "-A +A"))
        return &set_array;
    bool is_float = str_among(name, "typeset declare local") && has_option(call, "FE");
    return builtin_among(builtins, is_float ? STR("float") : name);
}
