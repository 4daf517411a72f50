/* The builtins for the shell's options and its positional parameters. */
#include "lang/bash/builtins/builtins.h"

/* zsh's options that change what commands mean, by whether it starts with them on. The first few
 * letters are those that `set` has for some of them. */
static const char unfollowed_off[] =
    "J T P I autocd cdablevars rcexpandparam rcquotes ksharrays kshglob kshzerosubscript shglob "
    "globsubst globassign globstarshort braceccl ignorebraces ignoreclosebraces magicequalsubst "
    "shfileexpansion shnullcmd cshnullcmd cshjunkieloops cshjunkiequotes octalzeroes promptsubst "
    "histsubstpattern posixbuiltins posixidentifiers posixstrings forcefloat bsdecho errreturn";
static const char unfollowed_on[] =
    "equals bareglobqual multios shortloops casematch functionargzero";

void set_option(Shell *shell, Site site, Str name, bool on)
{
    bool zsh = is_zsh(shell);
    if (zsh && name.len > 1) {
        name = str_lower(shell->arena, name);
        name = text_replace(shell->arena, name, STR("_"), STR(""), UNLIMITED);
        on ^= str_take(&name, STR("no"));
    }
    unsigned mode = str_among(name, "e errexit")              ? MODE_ERREXIT
                    : str_among(name, "a allexport")          ? MODE_ALLEXPORT
                    : str_among(name, "x xtrace")             ? MODE_TRACE
                    : str_is(name, "lastpipe")                ? MODE_LASTPIPE
                    : zsh && str_among(name, "y shwordsplit") ? MODE_WORD_SPLIT
                    : zsh && str_is(name, "extendedglob")     ? MODE_EXTENDED_GLOB
                                                              : 0;
    shell->state.modes = on ? shell->state.modes | mode : shell->state.modes & ~mode;
    /* A function of zsh may keep its options to itself, and we do not put them back. */
    if (zsh && (!text_is_known(name) || str_among(name, on ? unfollowed_off : unfollowed_on) ||
                (mode == MODE_WORD_SPLIT && shell->frame)))
        shell_unfollowed(shell, site, "options that change what commands mean");
    if (!zsh && (!text_is_known(name) || str_starts(name, STR("compat")) ||
                 str_among(name, "nocasematch posix k keyword B braceexpand localvar_inherit")))
        shell->state.modes |= MODE_UNFOLLOWED;
}

ShellOutcome builtin_set(Shell *shell, const ShellCall *call)
{
    size_t at = 1;
    bool replaces = false;
    if (call_count(call) == 1)
        descriptor_write(shell, 1, environment_whole(shell->analysis));
    for (; !replaces && text_has(STR("-+"), str_at(call_text(call, at), 0)); at++) {
        Str text = call_text(call, at);
        replaces = str_among(text, "- --");
        for (size_t i = 1; !replaces && i < text.len; i++) {
            bool named = text.ptr[i] == 'o' && at + 1 < call_count(call);
            Str name = named ? call_text(call, ++at) : str_slice(text, i, i + 1);
            set_option(shell, call->site, name, text.ptr[0] == '-');
        }
    }
    if (replaces || at < call_count(call))
        shell->state.arguments = fields_as_list(shell, &call->fields, at);
    return outcome_by(shell, TRUTH_YES, TAINT_ASSUMED);
}

void builtin_shopt(Shell *shell, const ShellCall *call)
{
    for (size_t i = 1; call_has(call, "su") && i < call_count(call); i++)
        set_option(shell, call->site, call_text(call, i), call_has(call, "s"));
}

ShellOutcome builtin_shift(Shell *shell, const ShellCall *call)
{
    int64_t count = 1;
    const Value *word = call_word(call, 1), *arguments = shell->state.arguments;
    bool known = !word || value_known_number(word, &count);
    ShellWays ways = ways_begin(shell, 1);
    FOR_EACH (one, shell->arena, arguments) {
        const Items *list = alt_of(one).items;
        bool fails = known && (count < 0 || (!list->rest && (size_t)count > list->count));
        /* A long list would take a pass over the loop for each word. */
        bool exact = known && !(shell->summarising && list->count > LIMIT_SETTLING_PASSES / 2);
        shell->state.arguments =
            fails ? one : array_slice(shell, one, exact ? &count : NULL, INT32_MAX);
        if (word && (word->taint.kinds & TAINT_UNSURE))
            shell->state.arguments = shell_assumed(shell, shell->state.arguments);
        Truth success = fails ? TRUTH_NO : known && !list->rest ? TRUTH_YES : TRUTH_MAYBE;
        unsigned kinds = array_length(shell, shell->state.arguments)->taint.kinds;
        ways_add(shell, &ways, outcome_by(shell, success, kinds));
    }
    return ways_end(shell, &ways);
}

/* One step over known arguments with an option to a word. TRUTH_MAYBE if they are not such. */
static Truth next_option(Shell *shell, const ShellCall *call, const Items *arguments)
{
    Str letters, word;
    int64_t index;
    if (shell->summarising || arguments->rest || !value_known_text(call_word(call, 1), &letters) ||
        !value_known_number(variable_get(shell, STR("OPTIND")), &index) || index < 1)
        return TRUTH_MAYBE;
    if ((size_t)index > arguments->count)
        return TRUTH_NO;
    const Value *option = arguments->items[index - 1];
    if (!value_known_text(option, &word))
        return TRUTH_MAYBE;
    if (word.len < 2 || word.ptr[0] != '-')
        return TRUTH_NO;
    size_t at = str_find_byte(letters, word.ptr[1]);
    bool valued = at != NOT_FOUND && str_at(letters, at + 1) == ':';
    if (at == NOT_FOUND || word.len > 2 || (valued && (size_t)index == arguments->count))
        return TRUTH_MAYBE;
    assign_named(shell, call->site, call_word(call, 2),
                 value_text_like(shell->arena, option, str_skip(word, 1)), false);
    variable_write(shell, call->site, STR("OPTARG"),
                   valued ? arguments->items[index] : value_none(shell->arena));
    variable_write(shell, call->site, STR("OPTIND"), shell_integer(shell, index + 1 + valued));
    return TRUTH_YES;
}

/* The word itself, and the value that is attached to its option, as in `-vp/usr`. */
static const Value *option_values(Shell *shell, const Value *one, Str word, const void *context)
{
    Str letters = *(const Str *)context;
    for (size_t at = 1; str_at(word, 0) == '-' && at + 1 < word.len; at++) {
        size_t letter = str_find_byte(letters, word.ptr[at]);
        if (letter != NOT_FOUND && str_at(letters, letter + 1) == ':')
            return shell_join(shell, one,
                              value_text_like(shell->arena, one, str_skip(word, at + 1)));
    }
    return one;
}

ShellOutcome builtin_getopts(Shell *shell, const ShellCall *call)
{
    if (call_count(call) < 3)
        return outcome_of(shell, TRUTH_NO);
    const Value *lists =
        call_count(call) == 3 ? shell->state.arguments : fields_as_list(shell, &call->fields, 3);
    Truth found = lists->count == 1 ? next_option(shell, call, alt_of(lists).items) : TRUTH_MAYBE;
    if (found == TRUTH_MAYBE) {
        const Value *unknown = shell_hole(shell, HOLE_NUMBER);
        Str letters = call_text(call, 1);
        assign_named(shell, call->site, call_word(call, 2), shell_hole(shell, HOLE_INPUT), false);
        variable_write(shell, call->site, STR("OPTARG"),
                       shell_map(shell, array_item(shell, call->site, lists, unknown),
                                 option_values, &letters));
        variable_write(shell, call->site, STR("OPTIND"), unknown);
    }
    return outcome_by(shell, found, array_length(shell, lists)->taint.kinds);
}
