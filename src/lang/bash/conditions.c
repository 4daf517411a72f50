/* Conditional expressions. Where an operand is a plain variable, each outcome keeps only the
 * alternatives that lead to it, so that a guard protects what follows. */
#include "lang/bash/conditions.h"
#include "lang/bash/expand.h"
#include "model/posix_regex.h"

typedef struct {
    const ShWord *word; /* NULL if we cannot tell which word it came from */
    const Value *value;
    Str text; /* if it could be an operator */
} Operand;

typedef struct {
    Shell *shell;
    Site site;
    VEC(Operand) operands;
    size_t at;
    bool is_compound; /* `[[` */
} Test;

static const char comparisons[] = "-eq -ne -lt -le -gt -ge";
static const char binary_operators[] = "= == != =~ < > -eq -ne -lt -le -gt -ge -nt -ot -ef";

static bool is_certain(const Value *value)
{
    return !(value->taint.kinds & TAINT_ASSUMED);
}

/* The parameter that a word is no more than, as in "$x" or "${x:-}". Empty if there is none. */
static Str tested_name(Shell *shell, const ShWord *word)
{
    const ShPart *part = word ? word->parts : NULL;
    if (!part || part->next || part->kind != SH_PARAMETER)
        return STR("");
    const ShParameter *parameter = part->parameter;
    bool empty_default =
        str_among(parameter->op, "- :-") && (!parameter->first || !parameter->first->parts);
    if (parameter->prefix || parameter->subscript || (parameter->op.len && !empty_default) ||
        (variable_attributes(shell, parameter->name) & ATTRIBUTE_REFERENCE))
        return STR("");
    return parameter->name;
}

/* The value of a scalar variable or a positional parameter; NULL for anything else. */
static const Value *tested_value(Shell *shell, Str name)
{
    int64_t position;
    const Value *arguments = shell->state.arguments;
    if (str_to_int(name, &position))
        return position > 0 && position <= LIMIT_READINGS && arguments->count == 1
                   ? array_item(shell, (Site){0}, arguments, shell_integer(shell, position - 1))
                   : NULL;
    const Value *value = is_variable_name(name) ? variable_get(shell, name) : NULL;
    for (size_t i = 0; value && i < value->count; i++)
        if (value->alts[i].kind != ALT_TEXT && value->alts[i].kind != ALT_NONE)
            return NULL;
    return value;
}

/* The present state, with `name` narrowed from `old` to `kept`. If nothing is kept, the path is
 * still analysed, with a harmless stand-in for the value that cannot get there. */
static State narrowed(Shell *shell, Str name, const Value *old, const Value *kept)
{
    State before = shell->state;
    int64_t position;
    if (!old || (kept ? value_equal(old, kept) : !is_certain(old)))
        return before;
    kept = kept ? kept : shell_hole(shell, HOLE_TEMP);
    if (!str_to_int(name, &position))
        variable_refine(shell, name, kept);
    else if ((size_t)position <= before.arguments->alts[0].items->count)
        shell->state.arguments = array_with_item(shell, (Site){0}, before.arguments,
                                                 shell_integer(shell, position - 1), kept);
    State after = shell->state;
    shell->state = before;
    return after;
}

static Outcome decided(Outcome outcome, Truth truth)
{
    if (truth == TRUTH_NO)
        outcome.ok = state_limited(outcome.ok, REACH_EXCLUDED);
    if (truth == TRUTH_YES)
        outcome.failed = state_limited(outcome.failed, REACH_EXCLUDED);
    return outcome;
}

static Truth truth_from(bool may_hold, bool may_fail, bool certain)
{
    return !certain || may_hold == may_fail ? TRUTH_MAYBE : may_hold ? TRUTH_YES : TRUTH_NO;
}

/* `-n`; or if `only_needed`, a test such as `-d` that cannot hold for the empty text. */
static Outcome test_filled(Shell *shell, const Operand *operand, bool only_needed)
{
    Str name = tested_name(shell, operand->word);
    const Value *old = tested_value(shell, name), *value = operand->value;
    Outcome outcome = {shell->state, shell->state};
    if (old) {
        outcome.ok = narrowed(shell, name, old, value_if_filled(shell, old));
        if (!only_needed)
            outcome.failed = narrowed(shell, name, old, value_if_empty(shell, old));
    }
    return decided(outcome,
                   truth_from(value_if_filled(shell, value),
                              only_needed || value_if_empty(shell, value), is_certain(value)));
}

static Truth text_match(Shell *shell, Str text, Str pattern)
{
    budget_spend_bytes(shell->budget, text.len + pattern.len);
    if (!pattern_is_plain(pattern) || pattern_splits_characters(text, pattern))
        return TRUTH_MAYBE;
    if (text_matches(text, pattern))
        return TRUTH_YES;
    for (size_t i = 0; i < text.len; i++)
        if (is_mark(text.ptr[i]))
            return TRUTH_MAYBE;
    return TRUTH_NO;
}

/* The alternatives that may match, and those that may not. */
typedef struct {
    const Value *matching, *others;
} Partition;

static Partition partition(Shell *shell, const Value *value, const Value *pattern)
{
    Partition parts = {0};
    for (size_t i = 0; i < value->count; i++) {
        Str text = value->alts[i].kind == ALT_TEXT ? value->alts[i].text : STR("");
        bool may_match = !is_certain(pattern), may_differ = may_match;
        for (size_t j = 0; j < pattern->count; j++) {
            Truth truth = text_match(shell, text, pattern->alts[j].text);
            may_match |= truth != TRUTH_NO;
            may_differ |= truth != TRUTH_YES;
        }
        const Value *one = value_alt(shell->arena, value, i);
        parts.matching = value_join(shell->arena, parts.matching, may_match ? one : NULL);
        parts.others = value_join(shell->arena, parts.others, may_differ ? one : NULL);
    }
    return parts;
}

typedef struct {
    const Value *holder; /* the guard lapses when the variable, or the arguments, are replaced */
    const Value *narrowed;
} Guard;

static const Value *holder_of(const Shell *shell, Str name)
{
    return is_digit(name.ptr[0]) ? shell->state.arguments : table_get(shell->state.variables, name);
}

static const Value *guard_value(Shell *shell, Guard guard)
{
    return shell_pointer(shell, arena_copy(shell->arena, &guard, sizeof guard));
}

const Value *guarded_value(Shell *shell, Str name, const Value *value)
{
    const Value *entry = table_get(shell->state.guards, name);
    const Guard *guard = entry ? entry->alts[0].pointer : NULL;
    return guard && guard->holder == holder_of(shell, name) ? guard->narrowed : value;
}

const Value *guards_merge(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    Shell *shell = context;
    const Guard *first = a ? a->alts[0].pointer : NULL, *second = b ? b->alts[0].pointer : NULL;
    if (!first || !second || first->holder != second->holder)
        return NULL;
    return guard_value(
        shell, (Guard){first->holder, value_join(shell->arena, first->narrowed, second->narrowed)});
}

/* The texts that a pattern matches, if it is a word, or a folder and then a star. */
static bool pattern_as_text(Shell *shell, Str pattern, char hole, Str *text)
{
    Buf out = {shell->arena};
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '*' && i + 1 == pattern.len && text_has(pattern, '/') && !text_has(pattern, ' '))
            c = hole;
        else if (c == '\\')
            c = str_at(pattern, ++i);
        else if (text_has(STR("*?[("), c) || is_open_hole(c))
            return false;
        buf_byte(&out, c);
    }
    *text = buf_str(&out);
    return true;
}

/* Notes in `state`, where the pattern has matched, what an unknown value must be. */
static void add_guard(Shell *shell, State *state, Str name, const Value *pattern)
{
    State before = shell->state;
    shell->state = *state;
    const Value *old = tested_value(shell, name), *narrowed = NULL;
    bool learnt = false;
    for (size_t i = 0; old && !(old->taint.kinds & TAINT_NETWORK) && i < old->count; i++) {
        const Value *one = value_alt(shell->arena, old, i);
        Str text = one->alts[0].kind == ALT_TEXT ? one->alts[0].text : STR("");
        if ((text_is_unknown(text) || text_is_filled_hole(text)) && pattern->count == 1 &&
            text.ptr[0] != HOLE_LOST &&
            pattern_as_text(shell, pattern->alts[0].text, text.ptr[0], &text)) {
            one = value_text_like(shell->arena, one, text);
            learnt = true;
        }
        narrowed = value_join(shell->arena, narrowed, one);
    }
    if (learnt)
        state->guards = table_set(shell->arena, state->guards, name,
                                  guard_value(shell, (Guard){holder_of(shell, name), narrowed}));
    shell->state = before;
}

Outcome test_pattern(Shell *shell, const ShWord *word, const Value *subject, const Value *pattern)
{
    Str name = tested_name(shell, word), text;
    if (value_known_text(pattern, &text) && text.len == 0 && is_certain(pattern))
        return outcome_negated(test_filled(shell, &(Operand){word, subject}, false));

    const Value *old = tested_value(shell, name);
    Outcome outcome = {shell->state, shell->state};
    if (old) {
        Partition parts = partition(shell, old, pattern);
        outcome = (Outcome){narrowed(shell, name, old, parts.matching),
                            narrowed(shell, name, old, parts.others)};
        add_guard(shell, &outcome.ok, name, pattern);
    }
    Partition parts = partition(shell, subject, pattern);
    return decided(outcome, truth_from(parts.matching, parts.others, is_certain(subject)));
}

static Outcome test_numbers(Test *test, const Value *left, Str op, const Value *right)
{
    Shell *shell = test->shell;
    if (test->is_compound) {
        left = arithmetic_evaluate(shell, test->site, left);
        right = arithmetic_evaluate(shell, test->site, right);
    }
    int64_t a, b;
    if (!value_known_number(left, &a) || !value_known_number(right, &b))
        return outcome_of(shell, TRUTH_MAYBE);
    bool holds = str_among(op, a < b ? "-ne -lt -le" : a > b ? "-ne -gt -ge" : "-eq -le -ge");
    return outcome_of(shell, truth_from(holds, !holds, is_certain(left) && is_certain(right)));
}

static const Value *match_groups(Shell *shell, const Value *one, const RegexMatch *match)
{
    const Value *groups[REGEX_GROUPS];
    size_t count = 0;
    for (size_t i = 0; i < REGEX_GROUPS; i++) {
        Str text = str_slice(one->alts[0].text, match->groups[i].start, match->groups[i].end);
        groups[i] = value_text_like(shell->arena, one, text);
        count = match->set[i] ? i + 1 : count;
    }
    return value_list(shell->arena, groups, count, NULL);
}

/* Quotes make part of a pattern literal. False if its text is not known. */
static bool regex_of(Shell *shell, const Operand *operand, Str *pattern)
{
    Buf escaped = {shell->arena};
    bool has_quotes = false, is_literal = true;
    for (const ShPart *part = operand->word ? operand->word->parts : NULL; part;
         part = part->next) {
        has_quotes |= part->quoted;
        is_literal &= part->kind == SH_TEXT;
        for (size_t i = 0; part->kind == SH_TEXT && i < part->text.len; i++) {
            if (part->quoted && text_has(STR("\\.[]()*+?{}|^$"), part->text.ptr[i]))
                buf_byte(&escaped, '\\');
            buf_byte(&escaped, part->text.ptr[i]);
        }
    }
    *pattern = buf_str(&escaped);
    return has_quotes ? is_literal : value_known_text(operand->value, pattern);
}

/* `=~` */
static Outcome test_regex(Shell *shell, const Operand *left, const Operand *right)
{
    Arena *arena = shell->arena;
    Str pattern;
    const Regex *regex = regex_of(shell, right, &pattern)
                             ? posix_regex(shell->analysis, pattern, POSIX_EXTENDED, false)
                             : NULL;
    Partition parts = {0};
    const Value *groups = NULL, *unknown = value_hole(arena, HOLE_OUTPUT, left->value->taint);
    for (size_t i = 0; i < left->value->count; i++) {
        const Value *one = value_alt(arena, left->value, i);
        RegexMatch match;
        bool decidable = regex && text_is_known(one->alts[0].text);
        bool found = decidable && regex_find(regex, shell->budget, one->alts[0].text, 0, &match);
        parts.matching = value_join(arena, parts.matching, found || !decidable ? one : NULL);
        parts.others = value_join(arena, parts.others, found ? NULL : one);
        if (found || !decidable)
            groups = value_join(arena, groups,
                                found ? match_groups(shell, one, &match)
                                      : value_list(arena, NULL, 0, unknown));
    }
    variable_refine(shell, STR("BASH_REMATCH"),
                    groups ? groups : value_list(arena, NULL, 0, shell_hole(shell, HOLE_TEMP)));
    Str name = tested_name(shell, left->word);
    const Value *old = tested_value(shell, name);
    old = old && value_equal(old, left->value) ? old : NULL;
    Outcome outcome = {narrowed(shell, name, old, parts.matching),
                       narrowed(shell, name, old, parts.others)};
    return decided(outcome, truth_from(parts.matching, parts.others, is_certain(left->value)));
}

static Outcome test_binary(Test *test, const Operand *left, Str op, const Operand *right)
{
    Shell *shell = test->shell;
    shell->filters++;
    if (str_among(op, comparisons))
        return test_numbers(test, left->value, op, right->value);
    if (str_is(op, "=~"))
        return test_regex(shell, left, right);
    if (!str_among(op, "= == !="))
        return outcome_of(shell, TRUTH_MAYBE);
    const Value *pattern = test->is_compound
                               ? right->value
                               : encode_literal(shell, right->value, (Setting){FORM_PATTERN, true});
    Outcome outcome = test_pattern(shell, left->word, left->value, pattern);
    return str_is(op, "!=") ? outcome_negated(outcome) : outcome;
}

static Outcome test_unary(Test *test, Str op, const Operand *operand)
{
    Shell *shell = test->shell;
    shell->filters += !str_among(op, "-e -a -n -z");
    if (str_among(op, "-n -z")) {
        Outcome outcome = test_filled(shell, operand, false);
        return str_is(op, "-z") ? outcome_negated(outcome) : outcome;
    }
    if (!str_among(op, "-v -R -o -t"))
        return test_filled(shell, operand, true);
    const Value *names = operand->value;
    Reference reference;
    for (size_t i = 0; str_is(op, "-v") && i < names->count; i++)
        reference_parse(shell, test->site, names->alts[i].text, &reference);
    return outcome_of(shell, TRUTH_MAYBE);
}

static bool take(Test *test, const char *token)
{
    bool found =
        test->at < test->operands.count && str_is(test->operands.items[test->at].text, token);
    test->at += found;
    return found;
}

static Outcome test_either(Test *test);

static Outcome test_term(Test *test)
{
    Shell *shell = test->shell;
    size_t left = test->operands.count - test->at;
    if (left == 0)
        return outcome_of(shell, TRUTH_MAYBE);
    const Operand *next = &test->operands.items[test->at];
    Outcome outcome;
    budget_enter(shell->budget);
    if (left >= 3 && next[1].text.len && str_among(next[1].text, binary_operators)) {
        test->at += 3;
        outcome = test_binary(test, &next[0], next[1].text, &next[2]);
    } else if (left >= 2 && take(test, "!")) {
        outcome = outcome_negated(test_term(test));
    } else if (left >= 2 && take(test, "(")) {
        outcome = test_either(test);
        take(test, ")");
    } else if (left >= 2 && next->text.len == 2 && next->text.ptr[0] == '-') {
        test->at += 2;
        outcome = test_unary(test, next[0].text, &next[1]);
    } else {
        test->at++;
        outcome = test_filled(shell, next, false);
    }
    budget_leave(shell->budget);
    return outcome;
}

static Outcome test_both(Test *test)
{
    Outcome outcome = test_term(test);
    while (take(test, test->is_compound ? "&&" : "-a")) {
        test->shell->state = outcome.ok;
        Outcome next = test_term(test);
        outcome = (Outcome){next.ok, state_join(test->shell, &outcome.failed, &next.failed)};
    }
    return outcome;
}

static Outcome test_either(Test *test)
{
    Outcome outcome = test_both(test);
    while (take(test, test->is_compound ? "||" : "-o")) {
        test->shell->state = outcome.failed;
        Outcome next = test_both(test);
        outcome = (Outcome){state_join(test->shell, &outcome.ok, &next.ok), next.failed};
    }
    return outcome;
}

static Outcome evaluate(Test *test)
{
    Shell *shell = test->shell;
    State before = shell->state;
    Outcome outcome = test_either(test);
    if (test->at < test->operands.count)
        outcome = (Outcome){before, before}; /* not an expression as we read it */
    return outcome;
}

Outcome run_test(Shell *shell, const ShNode *node)
{
    Test test = {shell, site_of(shell, node->span), .is_compound = true};
    Str previous = {0};
    for (size_t i = 0; i < node->words.count; i++) {
        Operand operand = {&node->words.items[i]};
        bool is_pattern = previous.len && str_among(previous, "= == !=");
        word_is_plain(operand.word, &operand.text);
        operand.value =
            is_pattern ? expand_pattern(shell, operand.word) : expand_text(shell, operand.word);
        previous = operand.text;
        PUSH(shell->arena, &test.operands, operand);
    }
    return evaluate(&test);
}

Outcome test_arguments(Shell *shell, const ShNode *node, Values argv)
{
    Test test = {shell, site_of(shell, node->span)};
    size_t end = argv.count - (str_is(argv.items[0]->alts[0].text, "[") && argv.count > 1);
    for (size_t i = 1; i < end; i++) {
        Operand operand = {.value = argv.items[i]};
        if (argv.count == node->arguments.count)
            operand.word = &node->arguments.items[i].word;
        value_known_text(operand.value, &operand.text);
        PUSH(shell->arena, &test.operands, operand);
    }
    Outcome outcome = evaluate(&test);
    if (argv.count != node->arguments.count) {
        /* A word has split or vanished, perhaps only on one of several readings. */
        outcome.ok = outcome.failed = outcome_state(shell, &outcome);
    }
    return outcome;
}
