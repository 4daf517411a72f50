/* The tests of text. Where an operand is a plain variable, each outcome keeps only the
 * alternatives that lead to it, so that a guard protects what follows. */
#include "lang/bash/conditions/conditions.h"
#include "model/posix_regex.h"

/* A scalar variable or a positional parameter that a test is about. */
typedef struct {
    Str name;
    const Value *value; /* NULL if there is none */
} Narrowable;

/* The alternatives for which a test may hold, and those for which it may fail; either NULL. */
typedef struct {
    const Value *holding, *failing;
} Partition;

/* The parameter that a word is no more than, as in "$x" or "${x:-}". */
static Narrowable subject_of(Shell *shell, const ShWord *word)
{
    const ShPart *part = word ? word->parts : NULL;
    const ShParameter *parameter = part && part->kind == SH_PARAMETER ? part->parameter : NULL;
    if (!parameter || part->next ||
        (parameter->zsh && (parameter->zsh->flags.len || !parameter->name.len)) ||
        parameter->prefix || parameter->subscript ||
        (parameter->op.len && !(str_among(parameter->op, "- :-") && !parameter->first->parts)) ||
        (variable_attributes(shell, parameter->name) & ATTRIBUTE_REFERENCE))
        return (Narrowable){0};
    Str name = parameter->name;
    const Value *value = NULL;
    if (is_variable_name(name))
        value = variable_get(shell, name);
    else if (is_digit(str_at(name, 0)) && name.ptr[0] != '0' && shell->state.arguments->count == 1)
        value = parameter_read(shell, (Reference){name});
    bool scalar = value && !may_be_array(value);
    return (Narrowable){name, scalar ? value : NULL};
}

/* The present state, with the subject narrowed to `kept`. If nothing is kept, the path may still
 * be analysed, with a harmless stand-in for the value that cannot get there. */
static ShellState narrowed(Shell *shell, Narrowable subject, const Value *kept)
{
    ShellState state = shell->state;
    const Value *old = subject.value;
    int64_t position;
    if (!old || (kept ? value_equal(old, kept) : (old->taint.kinds & TAINT_DOUBTED) != 0))
        return state;
    kept = kept ? kept : shell_hole(shell, HOLE_TEMP);
    if (!str_to_int(subject.name, &position))
        state.variables = table_set(shell->arena, state.variables, subject.name, kept);
    else if ((size_t)position <= alt_of(state.arguments).items->count)
        state.arguments = array_with_item(shell, (Site){0}, state.arguments,
                                          shell_integer(shell, position - 1), kept);
    return state;
}

/* `own` divides the subject's alternatives, and `whole` those of the operand. */
static ShellOutcome divided(Shell *shell, Narrowable subject, Partition own, Partition whole,
                            unsigned taint_kinds)
{
    Truth truth = !whole.holding ? TRUTH_NO : whole.failing ? TRUTH_MAYBE : TRUTH_YES;
    const Value *deciding = whole.holding ? whole.holding : whole.failing;
    /* A glob may match nothing, and a fresh name stands in for more than it says. */
    taint_kinds |= some_text(deciding, text_has_glob) || value_has_mark(deciding, HOLE_TEMP)
                       ? TAINT_ASSUMED
                       : 0;
    ShellOutcome outcome = {narrowed(shell, subject, own.holding),
                            narrowed(shell, subject, own.failing)};
    return outcome_decided(outcome, truth, reach_against(taint_kinds));
}

static Partition by_filling(Shell *shell, const Value *value, bool only_needed)
{
    if (!value)
        return (Partition){0};
    return (Partition){value_if_filled(shell, value),
                       only_needed ? value : value_if_empty(shell, value)};
}

ShellOutcome test_filled(Shell *shell, const Tested *operand, bool only_needed)
{
    Narrowable subject = subject_of(shell, operand->word);
    if (subject.value && guarded_value(shell, subject.name, subject.value) != subject.value)
        subject.value = NULL; /* which says more already */
    return divided(shell, subject, by_filling(shell, subject.value, only_needed),
                   by_filling(shell, operand->value, only_needed), operand->value->taint.kinds);
}

static void sort_into(Shell *shell, Partition *parts, const Value *one, Truth holds)
{
    parts->holding = shell_join(shell, parts->holding, holds != TRUTH_NO ? one : NULL);
    parts->failing = shell_join(shell, parts->failing, holds != TRUTH_YES ? one : NULL);
}

static Partition by_pattern(Shell *shell, const Value *value, const Value *patterns)
{
    Partition parts = {0};
    if (!value)
        return parts;
    FOR_EACH (one, shell->arena, value)
        FOR_ALTS (pattern, patterns)
            sort_into(shell, &parts, one,
                      patterns->taint.kinds & TAINT_DOUBTED
                          ? TRUTH_MAYBE
                          : pattern_matches(shell, word_text(one), pattern->text));
    return parts;
}

/* Notes in `state`, where one of the patterns has matched, what an unknown value must be. */
static void add_guard(Shell *shell, ShellState *state, Narrowable subject, const Value *patterns,
                      Str (*proved_by)(Shell *, Str, char))
{
    if (!subject.value || (subject.value->taint.kinds & TAINT_NETWORK))
        return;
    ShellState before = shell->state;
    shell->state = *state;
    const Value *value = parameter_read(shell, (Reference){subject.name}), *proved = NULL;
    bool learnt = false;
    FOR_EACH (one, shell->arena, guarded_value(shell, subject.name, value)) {
        Str text = word_text(one);
        bool open =
            (text_is_unknown(text) || text_is_filled_hole(text)) && text.ptr[0] != HOLE_LOST;
        char hole = open && text.ptr[0] != HOLE_VACANT ? text.ptr[0] : HOLE_ENVIRONMENT;
        FOR_ALTS (pattern, patterns) {
            Str shape = open ? proved_by(shell, pattern->text, hole) : STR("");
            learnt |= shape.len > 0;
            const Value *known = shape.len ? value_text_like(shell->arena, one, shape) : one;
            proved = shell_join(shell, proved, shell_unsure(shell, known, patterns->taint.kinds));
        }
    }
    if (learnt)
        guard_add(shell, state, subject.name, value, proved);
    shell->state = before;
}

ShellOutcome test_pattern(Shell *shell, const Tested *tested, const Value *pattern)
{
    Str text = pattern->taint.kinds & TAINT_UNSURE ? STR("?") : word_text(pattern);
    if (str_is(text, "*"))
        return outcome_of(shell, TRUTH_YES);
    if (text.len == 0)
        return outcome_negated(test_filled(shell, tested, false));
    Narrowable subject = subject_of(shell, tested->word);
    ShellOutcome outcome = divided(shell, subject, by_pattern(shell, subject.value, pattern),
                                   by_pattern(shell, tested->value, pattern),
                                   tested->value->taint.kinds | pattern->taint.kinds);
    add_guard(shell, &outcome.ok, subject, pattern, proved_by_pattern);
    return outcome;
}

static const Value *match_groups(Shell *shell, const Value *one, const RegexMatch *match)
{
    StrVec groups = {0};
    size_t count = 0;
    for (size_t i = 0; i < REGEX_GROUPS; i++) {
        Span span = match->groups[i];
        PUSH(shell->arena, &groups, str_slice(word_text(one), span.start, span.end));
        count = match->set[i] ? i + 1 : count;
    }
    groups.count = count;
    return list_of_texts(shell->arena, one, groups, NULL);
}

ShellOutcome test_regex(Shell *shell, const Tested *tested, const Value *operand)
{
    Str pattern = word_text(operand);
    const Regex *regex = posix_regex(shell->analysis, pattern, POSIX_EXTENDED, false);
    Partition parts = {0};
    const Value *groups = NULL, *value = tested->value;
    const Value *unknown = value_hole(shell->arena, HOLE_OUTPUT, value->taint);
    FOR_EACH (one, shell->arena, value) {
        RegexMatch match;
        Str text = word_text(one);
        Truth found = regex && text_is_known(text) && text_is_ascii(text)
                          ? truth_from(regex_find(regex, shell->budget, text, 0, &match))
                          : TRUTH_MAYBE;
        sort_into(shell, &parts, one, found);
        if (found != TRUTH_NO)
            groups = shell_join(shell, groups,
                                found == TRUTH_YES ? match_groups(shell, one, &match)
                                                   : shell_list(shell, (Values){0}, unknown));
    }
    groups = groups ? groups : shell_list(shell, (Values){0}, shell_hole(shell, HOLE_TEMP));
    variable_refine(shell, STR("BASH_REMATCH"), shell_assumed(shell, groups));
    if (is_zsh(shell)) {
        variable_refine(shell, STR("MATCH"),
                        shell_assumed(shell, array_item(shell, (Site){0}, groups, NULL)));
        variable_refine(shell, STR("match"),
                        shell_assumed(shell, array_slice(shell, groups, &(int64_t){1}, INT32_MAX)));
    }
    Narrowable subject = subject_of(shell, tested->word), whole = subject;
    subject.value = subject.value && value_equal(subject.value, value) ? subject.value : NULL;
    ShellOutcome outcome =
        divided(shell, subject, parts, parts, value->taint.kinds | operand->taint.kinds);
    add_guard(shell, &outcome.ok, whole, shell_text(shell, pattern), proved_by_regex);
    return outcome;
}
