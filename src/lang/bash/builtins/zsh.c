/* The builtins that only zsh has, and those that mean something else there. */
#include "lang/bash/builtins/builtins.h"
#include "value/codec.h"

/* Options that change what commands mean, by whether zsh starts with them on. The first few
 * letters are those that `set` has for some of them. */
static const char unfollowed_off[] =
    "J T P I autocd cdablevars rcexpandparam rcquotes ksharrays kshglob kshzerosubscript shglob "
    "globsubst globassign globstarshort braceccl ignorebraces ignoreclosebraces magicequalsubst "
    "shfileexpansion shnullcmd cshnullcmd cshjunkieloops cshjunkiequotes octalzeroes promptsubst "
    "histsubstpattern posixbuiltins posixidentifiers posixstrings forcefloat bsdecho errreturn";
static const char unfollowed_on[] =
    "equals bareglobqual multios shortloops casematch functionargzero";

void zsh_set_option(Shell *shell, Site site, Str name, bool on)
{
    name = name.len > 1 ? text_replace(shell->arena, str_lower(shell->arena, name), STR("_"),
                                       STR(""), UNLIMITED)
                        : name;
    on ^= str_take(&name, STR("no"));
    unsigned mode = str_among(name, "e errexit")       ? MODE_ERREXIT
                    : str_among(name, "a allexport")   ? MODE_ALLEXPORT
                    : str_among(name, "y shwordsplit") ? MODE_WORD_SPLIT
                    : str_is(name, "extendedglob")     ? MODE_EXTENDED_GLOB
                                                       : 0;
    shell->state.modes = on ? shell->state.modes | mode : shell->state.modes & ~mode;
    /* A function may keep its options to itself, and we do not put them back. */
    if (!text_is_known(name) || str_among(name, on ? unfollowed_off : unfollowed_on) ||
        (mode == MODE_WORD_SPLIT && shell->frame))
        shell_unfollowed(shell, site, "options that change what commands mean");
}

/* And `unsetopt`. */
static ShellOutcome builtin_setopt(Shell *shell, const ShellCall *call)
{
    Letters letters = letters_parse(shell, call, "o");
    bool on = str_is(call_text(call, 0), "setopt");
    if (letters.set.len || letters.cleared.len)
        shell_unfollowed(shell, call->site, "option letters");
    for (size_t i = letters.operands; i < call_count(call); i++)
        zsh_set_option(shell, call->site, call_text(call, i), on);
    return outcome_of(shell, TRUTH_MAYBE);
}

static ShellOutcome builtin_emulate(Shell *shell, const ShellCall *call)
{
    size_t at = letters_parse(shell, call, "").operands;
    if (at < call_count(call) && !str_is(call_text(call, at), "zsh"))
        shell_unfollowed(shell, call->site, "emulation of other shells");
    for (at++; at < call_count(call); at += 2) {
        if (str_is(call_text(call, at), "-c") && call_word(call, at + 1))
            return run_code(shell, call->site, STR("emulate"), call_word(call, at + 1));
        if (str_among(call_text(call, at), "-o +o"))
            zsh_set_option(shell, call->site, call_text(call, at + 1),
                           str_is(call_text(call, at), "-o"));
        else
            shell_unfollowed(shell, call->site, "option letters");
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static Str decoded_by_echo(Arena *arena, Str text, const void *context)
{
    (void)context;
    return codec_unescape(arena, text, true);
}

static Str decoded_by_print(Arena *arena, Str text, const void *context)
{
    (void)context;
    return zsh_unescape(arena, text);
}

static const Value *printed_words(Shell *shell, const ShellCall *call, size_t first,
                                  TextChange *decode, Str between, Str end)
{
    Values words = {0};
    first += str_is(call_text(call, first), "-") && !str_is(call_text(call, first - 1), "--");
    for (size_t i = first; i < call_count(call); i++) {
        const Value *word = word_exported(shell, call_word(call, i));
        PUSH(shell->arena, &words,
             decode ? value_map_text(shell->arena, word, decode, NULL) : word);
    }
    return value_concat(shell->arena, shell_join_words(shell, words, between),
                        shell_text(shell, end));
}

static ShellOutcome builtin_echo(Shell *shell, const ShellCall *call)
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
                     printed_words(shell, call, at, decodes ? decoded_by_echo : NULL, STR(" "),
                                   str_of(ends_line ? "\n" : "")));
    return outcome_of(shell, TRUTH_MAYBE);
}

static ShellOutcome builtin_print(Shell *shell, const ShellCall *call)
{
    Letters letters = letters_parse(shell, call, "fuvCxX");
    const Value *format = letters_value(&letters, 'f'), *name = letters_value(&letters, 'v');
    const Value *fd = letters_value(&letters, 'u'), *text;
    Str between = letters_have(&letters, "lNC") ? STR("\n") : STR(" ");
    if (format) {
        ShellCall formatting = call_shifted(shell, call, letters.operands - 1, format);
        Values argv = {0};
        PUSH(shell->arena, &argv, shell_text(shell, STR("printf")));
        for (size_t i = 0; i < call_count(&formatting); i++)
            PUSH(shell->arena, &argv, call_word(&formatting, i));
        formatting.fields.words = argv;
        text = call_program(shell, &formatting);
    } else {
        text = printed_words(shell, call, letters.operands,
                             letters_have(&letters, "rR") ? NULL : decoded_by_print, between,
                             name || letters_have(&letters, "n") ? STR("") : STR("\n"));
    }
    int64_t number = 1;
    if (fd)
        value_known_number(fd, &number);
    if (name)
        assign_named(shell, call->site, name, shell_assumed(shell, text), false);
    else
        descriptor_write(shell, number < 0 || number > INT32_MAX ? 1 : (int)number, text);
    return outcome_of(shell, TRUTH_MAYBE);
}

/* `noglob` and `-`. Without `noglob` the words would stand for more, not less. */
static ShellOutcome builtin_modifier(Shell *shell, const ShellCall *call)
{
    if (call_count(call) == 1)
        return outcome_of(shell, TRUTH_MAYBE);
    ShellCall inner = call_shifted(shell, call, 1, NULL);
    return call_anything(shell, &inner);
}

static ShellOutcome builtin_unfunction(Shell *shell, const ShellCall *call)
{
    for (size_t i = 1; i < call_count(call); i++)
        shell->state.functions =
            table_set(shell->arena, shell->state.functions, call_text(call, i), NULL);
    return outcome_of(shell, TRUTH_MAYBE);
}

/* `set -A name words…` */
static ShellOutcome builtin_set_array(Shell *shell, const ShellCall *call)
{
    size_t first = 3 + str_is(call_text(call, 3), "--");
    assign_named(shell, call->site, call_word(call, 2), fields_as_list(shell, &call->fields, first),
                 true);
    return outcome_of(shell, TRUTH_MAYBE);
}

/* Each array that it names may get any of the arguments. */
static ShellOutcome builtin_zparseopts(Shell *shell, const ShellCall *call)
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
    return outcome_of(shell, TRUTH_MAYBE);
}

/* `integer` and `float` declare numbers, whose text we need not know. */
static ShellOutcome builtin_numeric(Shell *shell, const ShellCall *call)
{
    for (size_t i = letters_parse(shell, call, "").operands; i < call_count(call); i++) {
        Str text = text_known_prefix(value_summary(shell->arena, call_word(call, i))),
            name = str_cut(&text, '=');
        function_localise(shell, name);
        variable_set_attributes(shell, name, variable_attributes(shell, name) | ATTRIBUTE_INTEGER);
        variable_refine(shell, name, shell_hole(shell, HOLE_NUMBER));
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static ShellOutcome builtin_unfollowed(Shell *shell, const ShellCall *call)
{
    shell_unfollowed(
        shell, call->site,
        str_format(shell->arena, "own form of `%.*s`", STR_ARG(call_text(call, 0))).ptr);
    return outcome_of(shell, TRUTH_MAYBE);
}

static bool has_option(const ShellCall *call, const char *letters)
{
    for (size_t i = 1; str_at(call_text(call, i), 0) == '-'; i++)
        for (const char *letter = letters; *letter; letter++)
            if (text_has(call_text(call, i), *letter))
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

ShellBuiltin *zsh_builtin(const ShellCall *call)
{
    static const struct {
        const char *names;
        ShellBuiltin *run;
    } builtins[] = {
        {"echo", builtin_echo},
        {"print", builtin_print},
        {"setopt unsetopt", builtin_setopt},
        {"emulate", builtin_emulate},
        {"noglob -", builtin_modifier},
        {"unfunction", builtin_unfunction},
        {"zparseopts", builtin_zparseopts},
        {"integer float", builtin_numeric},
        {"chdir", builtin_cd},
    };
    Str name = call_text(call, 0);
    if (is_own_form(call, name))
        return builtin_unfollowed;
    if (str_is(name, "set") && call_count(call) > 2 && str_among(call_text(call, 1), "-A +A"))
        return builtin_set_array;
    if (str_among(name, "typeset declare local") && has_option(call, "FE"))
        return builtin_numeric;
    for (size_t i = 0; name.len && i < COUNT_OF(builtins); i++)
        if (str_among(name, builtins[i].names))
            return builtins[i].run;
    return NULL;
}
