/* Reading conditional expressions: their operators, and how they combine. */
#include "lang/bash/conditions/conditions.h"
#include "model/files.h"

typedef struct {
    Shell *shell;
    Site site;
    VEC(Tested) operands;
    size_t at;
    bool is_compound; /* `[[` */
} TestReader;

static ShellOutcome test_numbers(TestReader *test, const Value *left, Str op, const Value *right)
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
    return outcome_by(shell, truth_from(holds), left->taint.kinds | right->taint.kinds);
}

/* `"${x#start}" = "$x"` is how sh asks whether x lacks that start. Gives the pattern, or NULL. */
static const Value *trimmed_start(Shell *shell, const Tested *trimmed, const Tested *whole)
{
    const ShPart *a = trimmed->word ? trimmed->word->parts : NULL;
    const ShPart *b = whole->word ? whole->word->parts : NULL;
    if (!a || !b || a->next || b->next || a->kind != SH_PARAMETER || b->kind != SH_PARAMETER ||
        !str_among(a->parameter->op, "# ##") || b->parameter->op.len || a->parameter->subscript ||
        !str_equal(a->parameter->name, b->parameter->name) ||
        !some_text(whole->value, text_is_unknown))
        return NULL;
    return value_concat(shell->arena, expand_as(shell, a->parameter->first, AS_PATTERN),
                        shell_text(shell, STR("*")));
}

static ShellOutcome test_equal(TestReader *test, const Tested *left, const Tested *right)
{
    Shell *shell = test->shell;
    const Value *pattern;
    if ((pattern = trimmed_start(shell, left, right)))
        return outcome_negated(test_pattern(shell, right, pattern));
    if ((pattern = trimmed_start(shell, right, left)))
        return outcome_negated(test_pattern(shell, left, pattern));
    pattern = test->is_compound ? right->value
                                : encode_literal(shell, right->value, (Quoting){AS_PATTERN, true});
    return test_pattern(shell, left, pattern);
}

static ShellOutcome test_binary(TestReader *test, const Tested *left, Str op, const Tested *right)
{
    Shell *shell = test->shell;
    shell->filters++;
    if (may_be_dash(shell) && (test->is_compound || str_is(op, "==")))
        shell->state.modes |= MODE_UNFOLLOWED; /* to dash, these are errors */
    if (str_among(op, "-eq -ne -lt -le -gt -ge"))
        return test_numbers(test, left->value, op, right->value);
    if (str_is(op, "=~") && test->is_compound)
        return test_regex(shell, left, right->value);
    if (!str_among(op, "= == !="))
        return outcome_of(shell, TRUTH_MAYBE);
    ShellOutcome outcome = test_equal(test, left, right);
    return str_is(op, "!=") ? outcome_negated(outcome) : outcome;
}

static ShellOutcome test_unary(TestReader *test, Str op, const Tested *operand)
{
    Shell *shell = test->shell;
    shell->filters += !str_among(op, "-e -a -n -z");
    if (shell->analysis->disk && str_among(op, "-e -a -f -s -r"))
        files_note(shell->analysis, shell_process(shell), shell_export(shell, operand->value),
                   NOTE_PROBE);
    if (!str_among(op, "-v -R -o -t")) {
        ShellOutcome outcome = test_filled(shell, operand, !str_among(op, "-n -z"));
        return str_is(op, "-z") ? outcome_negated(outcome) : outcome;
    }
    Reference reference; /* whose subscript may run commands */
    if (str_is(op, "-v"))
        FOR_ALTS (name, operand->value)
            reference_parse(shell, test->site, name->text, &reference);
    return outcome_of(shell, TRUTH_MAYBE);
}

static bool take(TestReader *test, const char *token)
{
    bool found =
        test->at < test->operands.count && str_is(test->operands.items[test->at].text, token);
    test->at += found;
    return found;
}

static ShellOutcome test_joined(TestReader *test, bool by_or);

static ShellOutcome test_term(TestReader *test)
{
    Shell *shell = test->shell;
    size_t left = test->operands.count - test->at;
    if (left == 0)
        return outcome_of(shell, TRUTH_MAYBE);
    const Tested *next = &test->operands.items[test->at];
    ShellOutcome outcome;
    budget_enter(shell->budget);
    if (left >= 3 && next[1].text.len &&
        str_among(next[1].text, "= == != =~ < > -eq -ne -lt -le -gt -ge -nt -ot -ef")) {
        test->at += 3;
        outcome = test_binary(test, &next[0], next[1].text, &next[2]);
    } else if (left >= 2 && take(test, "!")) {
        outcome = outcome_negated(test_term(test));
    } else if (left >= 2 && take(test, "(")) {
        outcome = test_joined(test, true);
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

/* An `or` is an `and` with every outcome negated. */
static ShellOutcome test_joined(TestReader *test, bool by_or)
{
    const char *joint = by_or ? (test->is_compound ? "||" : "-o") : test->is_compound ? "&&" : "-a";
    ShellOutcome outcome = {test->shell->state};
    do {
        test->shell->state = outcome.ok;
        ShellOutcome next = by_or ? outcome_negated(test_joined(test, false)) : test_term(test);
        outcome = (ShellOutcome){next.ok, state_join(test->shell, &outcome.failed, &next.failed)};
    } while (take(test, joint));
    return by_or ? outcome_negated(outcome) : outcome;
}

static ShellOutcome evaluate(TestReader *test)
{
    ShellState before = test->shell->state;
    ShellOutcome outcome = test_joined(test, true);
    bool is_expression = test->at == test->operands.count;
    return is_expression ? outcome : (ShellOutcome){before, before};
}

ShellOutcome run_test(Shell *shell, const ShNode *node)
{
    TestReader test = {shell, site_of(shell, node->span), .is_compound = true};
    ShellState before = shell->state;
    Str previous = {0};
    for (size_t i = 0; i < node->words.count; i++) {
        const ShWord *word = &node->words.items[i];
        WordForm form = str_among(previous, "= == !=")             ? AS_PATTERN
                        : str_is(previous, "=~") && !is_zsh(shell) ? AS_REGEX
                                                                   : AS_TEXT;
        previous = sh_plain_text(*word);
        PUSH(shell->arena, &test.operands, (Tested){word, expand_as(shell, word, form), previous});
    }
    if (shell->state.variables != before.variables) /* by an operand that may not be expanded */
        shell->state = state_join(shell, &shell->state, &before);
    return evaluate(&test);
}

ShellOutcome test_arguments(Shell *shell, const ShNode *node, Values argv)
{
    TestReader test = {shell, site_of(shell, node->span)};
    bool as_written = argv.count == node->arguments.count;
    if (str_is(word_text(argv.items[0]), "[") && !str_is(word_text(argv.items[--argv.count]), "]"))
        return outcome_of(shell, TRUTH_MAYBE);
    for (size_t i = 1; i < argv.count; i++) {
        Tested operand = {as_written ? &node->arguments.items[i].word : NULL, argv.items[i]};
        value_known_text(operand.value, &operand.text);
        PUSH(shell->arena, &test.operands, operand);
    }
    /* Otherwise a word has split or vanished, perhaps in only one of several ways. */
    return outcome_loosened(shell, evaluate(&test), as_written ? REACH_NONE : REACH_LIVE);
}
