/* zsh's parameters, in the order of the rules in zshexpn(1): nesting, subscripts, joining, the
 * operator, length, splitting, and then the flags that change each word. */
#include "lang/bash/expand/expand.h"
#include "value/codec.h"

/* The flags that are followed. Any other is a gap. */
#define KNOWN_FLAGS "@=~^+PkvjFsfzLUqMoOuniae%t"

typedef struct {
    Shell *shell;
    const ShParameter *syntax;
    Site site;
    bool quoted;
    bool nested;
    bool apart; /* an array's words stay apart in quotes */
} ZshExpansion;

static bool has_flag(const ZshExpansion *expansion, const char *flags)
{
    return text_has_any(expansion->syntax->zsh->flags, flags);
}

/* Applies `change` to the words of each alternative that is an array. */
typedef const Value *WordsChange(const ZshExpansion *, Values words, const Items *,
                                 const void *context);

static const Value *each_array(const ZshExpansion *expansion, const Value *value,
                               WordsChange *change, const void *context)
{
    Shell *shell = expansion->shell;
    const Value *result = NULL;
    FOR_EACH (one, shell->arena, value) {
        const Items *items = alt_is_array(value_only(one)) ? alt_of(one).items : NULL;
        result =
            shell_join(shell, result,
                       items ? change(expansion, array_words(shell, items), items, context) : one);
    }
    return may_be_array(value) && (value->taint.kinds & TAINT_UNSURE) ? shell_assumed(shell, result)
                                                                      : result;
}

static const Value *evaluate(ZshExpansion *expansion);

static const Value *inner_value(ZshExpansion *outer)
{
    Shell *shell = outer->shell;
    const ShPart *part = outer->syntax->zsh->inner;
    if (part->kind == SH_PARAMETER && !part->next) {
        ZshExpansion inner = {shell, part->parameter, outer->site, outer->quoted || part->quoted,
                              true};
        return evaluate(&inner);
    }
    if (part->kind != SH_COMMAND || part->quoted || outer->quoted)
        return expand_parts(shell, part, (Quoting){AS_TEXT, true});
    return splits_as_lists(shell,
                           fields_decode(shell, expand_parts(shell, part, (Quoting){AS_FIELDS})));
}

static const Value *named_value(ZshExpansion *expansion, Str name)
{
    Shell *shell = expansion->shell;
    if (!name.len)
        return value_none(shell->arena);
    expansion->apart |= str_is(name, "@");
    const Value *value = is_variable_name(name)
                             ? variable_get(shell, name)
                             : parameter_read(shell, (Reference){name, NULL, expansion->site});
    return guarded_value(shell, name, value);
}

/* `[first,last]`, both from 1 and included, as a slice. */
static bool range_of(const ZshExpansion *expansion, const Value *subscript, Slice *slice,
                     unsigned *taint_kinds)
{
    Shell *shell = expansion->shell;
    Str last = word_text(subscript), first = str_cut(&last, ',');
    const Value *start = arithmetic_evaluate(shell, expansion->site, shell_text(shell, first));
    const Value *stop =
        last.len ? arithmetic_evaluate(shell, expansion->site, shell_text(shell, last)) : start;
    *slice = (Slice){.step = 1, .has_start = true};
    if (!value_known_number(start, &slice->start) || !value_known_number(stop, &slice->stop) ||
        slice->start != (int16_t)slice->start || slice->stop != (int16_t)slice->stop)
        return false;
    *taint_kinds |= start->taint.kinds | stop->taint.kinds;
    slice->start -= slice->start > 0;
    slice->has_stop = slice->stop != -1;
    slice->stop += slice->stop < 0;
    return true;
}

static const Value *subscripted(ZshExpansion *expansion, const Value *value)
{
    Shell *shell = expansion->shell;
    const Value *subscript = expand_as(shell, expansion->syntax->subscript, AS_TEXT),
                *result = NULL;
    expansion->apart |= str_is(word_text(subscript), "@");
    if (subscript_is_all(subscript))
        return value;
    bool searches = str_at(text_known_prefix(value_summary(shell->arena, subscript)), 0) == '(';
    Slice slice;
    unsigned kinds = subscript->taint.kinds;
    bool known =
        !searches && !value_is(value, ALT_DICT) && range_of(expansion, subscript, &slice, &kinds);
    bool is_range = value_has_mark(subscript, ',');
    FOR_EACH (one, shell->arena, value) {
        const Value *part;
        if (searches) /* for an item, a key or a position */
            part = shell_join(
                shell, array_item(shell, expansion->site, one, shell_hole(shell, HOLE_NUMBER)),
                value_hole(shell->arena, HOLE_OUTPUT, one->taint));
        else if (value_is(one, ALT_DICT))
            part = array_item(shell, expansion->site, one, subscript);
        else if (!value_is(one, ALT_LIST))
            part = edit_substring(shell, one, known ? &slice : NULL);
        else if (known && !is_range && slice.has_stop && slice.stop == 0)
            part = value_none(shell->arena);
        else if (!is_range)
            part = array_item(shell, expansion->site, one,
                              known ? shell_integer(shell, slice.start)
                                    : shell_hole(shell, HOLE_NUMBER));
        else
            part = shell_unsure(shell,
                                list_slice(shell->arena, alt_of(one).items, known ? &slice : NULL),
                                one->taint.kinds);
        result = shell_join(shell, result, part);
    }
    return kinds & TAINT_UNSURE ? shell_assumed(shell, result) : result;
}

static const Value *indirect(Shell *shell, const Value *one, Str name, const void *context)
{
    ZshExpansion expansion = *(const ZshExpansion *)context;
    Reference reference;
    const Value *value = is_variable_name(name) ? named_value(&expansion, name)
                         : reference_parse(shell, expansion.site, name, &reference)
                             ? reference_read(shell, reference)
                         : text_is_known(name)
                             ? named_value(&expansion, name)
                             : value_hole(shell->arena, HOLE_ENVIRONMENT, one->taint);
    return shell_unsure(shell, value, one->taint.kinds);
}

static const Value *with_keys(const ZshExpansion *expansion, Values words, const Items *items,
                              const void *context)
{
    (void)context;
    Shell *shell = expansion->shell;
    if (!items->keys)
        return shell_list(shell, words, items->rest);
    /* In no order that we know. */
    const Value *keys = value_join_all(shell->arena, items->keys, items->count);
    const Value *values = has_flag(expansion, "v") || !has_flag(expansion, "k")
                              ? items_any(shell->arena, items)
                              : NULL;
    const Value *any = shell_join(shell, has_flag(expansion, "k") ? keys : NULL, values);
    return shell_list(shell, (Values){0}, any ? value_with_plural(shell->arena, any, false) : NULL);
}

/* `context` is the text between the words, or NULL for the first character of IFS. */
static const Value *joined(const ZshExpansion *expansion, Values words, const Items *items,
                           const void *context)
{
    Shell *shell = expansion->shell;
    const Value *separators = field_separators(shell), *result = NULL;
    FOR_ALTS (set, separators) {
        Str between = has_flag(expansion, "F")   ? STR("\n")
                      : has_flag(expansion, "j") ? expansion->syntax->zsh->joiner
                      : context                  ? *(const Str *)context
                                                 : str_slice(set->text, 0, 1);
        result = shell_join(shell, result, values_text(shell->arena, words, between));
    }
    return items->rest ? shell_assumed(shell, result) : result;
}

static Str separator_of(const ZshExpansion *expansion)
{
    return has_flag(expansion, "f") ? STR("\n") : expansion->syntax->zsh->separator;
}

/* At IFS. An empty word stands at an end where there was a separator. */
static Splits split_at_blanks(const ZshExpansion *expansion, const Value *one)
{
    Shell *shell = expansion->shell;
    const Value *edge = shell_text(shell, expansion->nested ? STR("") : STR(SIGN_QUOTED));
    const Value *parts[] = {
        edge, encode_expansion(shell, one, (Quoting){AS_FIELDS, .splits = true}, false), edge};
    return fields_decode(shell, value_join_texts(shell->arena, parts, COUNT_OF(parts), STR("")));
}

static Splits split_at_separator(const ZshExpansion *expansion, const Value *one, Str text)
{
    Arena *arena = expansion->shell->arena;
    Str separator = separator_of(expansion);
    StrVec pieces = separator.len ? text_split(arena, text, separator, UNLIMITED, SIDE_LEFT)
                                  : codec_shell_split(arena, text);
    Fields fields = {.unsure = !separator.len || (one->taint.kinds & TAINT_UNSURE)};
    for (size_t i = 0; i < pieces.count; i++) {
        Str piece = pieces.items[i];
        const Value *word = value_text_like(arena, one, piece);
        bool at_end = i == 0 || i + 1 == pieces.count;
        if (piece.len || (expansion->quoted && expansion->apart) || (at_end && !expansion->nested))
            PUSH(arena, &fields.words, word);
        fields.plural = text_has_glob(piece) || text_has_open_hole(piece) ? word : fields.plural;
    }
    return (Splits){arena_copy(arena, &fields, sizeof fields), 1, 1};
}

static const Value *split_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const ZshExpansion *expansion = context;
    if (has_flag(expansion, "s") && !separator_of(expansion).len) /* into characters */
        return shell_list(shell, (Values){0}, value_hole(shell->arena, HOLE_LOST, one->taint));
    Splits splits = has_flag(expansion, "fsz") ? split_at_separator(expansion, one, text)
                                               : split_at_blanks(expansion, one);
    const Fields *only = splits.count == 1 ? splits.items : NULL;
    bool is_scalar = only && only->words.count == 1 && !only->plural;
    return is_scalar ? only->words.items[0] : splits_as_lists(shell, splits);
}

/* `:#`: whether a text is dropped. With the flag `M`, it is those that do not match. */
static Truth is_dropped(const ZshExpansion *expansion, const Value *word, const Value *patterns)
{
    bool seen[TRUTH_YES + 1] = {0};
    FOR_EACH (one, expansion->shell->arena, word)
        FOR_ALTS (pattern, patterns)
            seen[pattern_matches(expansion->shell, word_text(one), pattern->text)] = true;
    if (seen[TRUTH_MAYBE] || seen[TRUTH_YES] == seen[TRUTH_NO] ||
        (patterns->taint.kinds & TAINT_DOUBTED))
        return TRUTH_MAYBE;
    return truth_from(seen[TRUTH_YES] != has_flag(expansion, "M"));
}

static const Value *filtered(const ZshExpansion *expansion, Values words, const Items *items,
                             const void *patterns)
{
    Shell *shell = expansion->shell;
    Values kept = {0}, most = {0};
    const Value *rest = NULL;
    for (size_t i = 0; i < words.count; i++) {
        Truth dropped = is_dropped(expansion, words.items[i], patterns);
        const Value *word = shell_map(shell, words.items[i], edit_picked, NULL);
        if (dropped != TRUTH_YES)
            PUSH(shell->arena, &most, word);
        if (dropped != TRUTH_YES && (rest || dropped == TRUTH_MAYBE || items->rest))
            rest = shell_join(shell, rest, word);
        else if (dropped == TRUTH_NO)
            PUSH(shell->arena, &kept, word);
    }
    return shell_join(shell, shell_list(shell, kept, rest),
                      shell_list(shell, most, items->rest ? rest : NULL));
}

static const Value *filter(const ZshExpansion *expansion, const Value *value)
{
    Shell *shell = expansion->shell;
    const Value *patterns = expand_as(shell, expansion->syntax->first, AS_PATTERN);
    value = patterns->taint.kinds & TAINT_UNSURE ? shell_assumed(shell, value) : value;
    if (may_be_array(value))
        return each_array(expansion, array_of(shell, value), filtered, patterns);
    Truth dropped = is_dropped(expansion, value, patterns);
    return shell_join(shell, dropped != TRUTH_YES ? value : NULL,
                      dropped != TRUTH_NO ? value_text_like(shell->arena, value, STR("")) : NULL);
}

static ShellParameter as_parameter(const ZshExpansion *expansion, const Value *value)
{
    const ShParameter *syntax = expansion->syntax;
    bool is_variable = is_variable_name(syntax->name) && !has_flag(expansion, "P");
    const Value *subscript = is_variable && syntax->subscript && str_ends(syntax->op, STR("="))
                                 ? expand_as(expansion->shell, syntax->subscript, AS_TEXT)
                                 : NULL;
    Str name = is_variable && (subscript || !syntax->subscript) ? syntax->name : STR("");
    bool is_array = may_be_array(value);
    return (ShellParameter){syntax,
                            {name, subscript, expansion->site},
                            is_array ? array_of(expansion->shell, value) : value,
                            is_array,
                            !expansion->apart};
}

static const Value *operate(ZshExpansion *expansion, const Value *value)
{
    Shell *shell = expansion->shell;
    const ShParameter *syntax = expansion->syntax;
    ShellParameter parameter = as_parameter(expansion, value);
    if (str_is(syntax->op, "modify"))
        return zsh_modified(shell, expansion->site, value, syntax->zsh->modifiers);
    if (str_is(syntax->op, ":#"))
        return filter(expansion, value);
    if (str_is(syntax->op, "bad") || (has_flag(expansion, "M") && syntax->op.len))
        shell_unfollowed(shell, expansion->site, "rarer parameter operators");
    if (!parameter_chooses(syntax))
        return str_is(syntax->op, ":") ? value : parameter_edit(shell, &parameter);
    /* An array that is kept stays one. */
    const Value *kept = parameter.is_array && !str_ends(syntax->op, STR("+"))
                            ? value_if_filled(shell, parameter.value)
                            : NULL;
    const Value *chosen =
        parameter_choose(shell, &parameter, (Quoting){AS_TEXT, expansion->quoted});
    return kept ? shell_join(shell, kept, value_if_empty(shell, parameter.value) ? chosen : NULL)
                : chosen;
}

static const Value *unordered(const ZshExpansion *expansion, Values words, const Items *items,
                              const void *context)
{
    (void)words, (void)context;
    return list_slice(expansion->shell->arena, items, NULL);
}

static const Value *flagged_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const ZshExpansion *expansion = context;
    if (has_flag(expansion, "%") && str_among(text, "%x %N"))
        return script_path(shell, shell->script);
    if (has_flag(expansion, "t") || (has_flag(expansion, "%") && text_has(text, '%')))
        return value_hole(shell->arena, HOLE_OUTPUT, one->taint);
    if (has_flag(expansion, "LU"))
        one = edit_case(shell, one, has_flag(expansion, "L") ? STR(",,") : STR("^^"));
    if (has_flag(expansion, "q"))
        one = zsh_modified(shell, expansion->site, one, STR(":q"));
    return has_flag(expansion, "e") ? expand_again(shell, expansion->site, one) : one;
}

/* The value before the operator. */
static const Value *selected(ZshExpansion *expansion)
{
    Shell *shell = expansion->shell;
    const ShParameter *syntax = expansion->syntax;
    if (text_strip(syntax->zsh->flags, STR(KNOWN_FLAGS), SIDE_LEFT).len)
        shell_unfollowed(shell, expansion->site, "rarer parameter flags");
    expansion->apart = has_flag(expansion, "@");
    const Value *value =
        syntax->zsh->inner ? inner_value(expansion) : named_value(expansion, syntax->name);
    if (syntax->subscript)
        value = subscripted(expansion, value);
    if (has_flag(expansion, "P"))
        value = shell_map(shell, value_as_text(shell->arena, value), indirect, expansion);
    if (value_may_be(value, ALT_DICT))
        value = each_array(expansion, value, with_keys, NULL);
    if (str_is(syntax->op, ":")) { /* only `$@` has `$0` before it */
        ShellParameter parameter = as_parameter(expansion, value);
        parameter.reference.name = str_among(syntax->name, "@ *") ? STR("") : STR("array");
        value = parameter_edit(shell, &parameter);
    }
    bool joins = expansion->quoted && !expansion->apart && !syntax->prefix;
    return joins && may_be_array(value) ? each_array(expansion, value, joined, NULL) : value;
}

static const Value *evaluate(ZshExpansion *expansion)
{
    Shell *shell = expansion->shell;
    budget_enter(shell->budget);
    const Value *value = operate(expansion, selected(expansion));
    if (has_flag(expansion, "+"))
        value = shell_hole(shell, HOLE_NUMBER);
    else if (expansion->syntax->prefix)
        value = parameter_length(shell, value, may_be_array(value));
    Str separator = separator_of(expansion); /* with `@`, each word is split on its own */
    if (has_flag(expansion, "jFsfz="))
        value = each_array(expansion, value, joined,
                           expansion->apart && separator.len ? &separator : NULL);
    if (has_flag(expansion, "sfz=")) {
        value = shell_map(shell, value_as_text(shell->arena, value), split_text, expansion);
        expansion->apart = true;
    }
    if (has_flag(expansion, "LUqe%t"))
        value = shell_map(shell, value, flagged_text, expansion);
    if (has_flag(expansion, "oOunia^"))
        value = each_array(expansion, value, unordered, NULL);
    budget_leave(shell->budget);
    return value;
}

const Value *expand_zsh_parameter(Shell *shell, const ShPart *part, Quoting quoting)
{
    const ShParameter *syntax = part->parameter;
    ZshExpansion expansion = {shell, syntax, site_of(shell, part->span), quoting.quoted};
    quoting.globs = has_flag(&expansion, "~");
    /* The operand of a default keeps its own quotes, globs and words. */
    if (parameter_chooses(syntax) && !syntax->prefix &&
        (!syntax->zsh->flags.len || str_among(syntax->zsh->flags, "@ ~"))) {
        ShellParameter parameter = as_parameter(&expansion, selected(&expansion));
        parameter.joined = false;
        return parameter_choose(shell, &parameter, quoting);
    }
    return encode_expansion(shell, evaluate(&expansion), quoting, false);
}
