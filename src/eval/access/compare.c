/* Truth, equality, order and membership. */
#include "eval/eval.h"

static Truth is_true(Machine *m, const Value *one, const Value *operand)
{
    (void)operand;
    Alt alt = alt_of(one);
    if (alt.kind == ALT_NONE || (alt.kind == ALT_TEXT && alt.text.len == 0))
        return TRUTH_NO;
    if (alt.kind == ALT_NUMBER)
        return truth_from(alt.number != 0);
    bool is_path = alt.kind == ALT_OBJECT && str_equal(alt.object->type, m->path_type);
    bool has_literal =
        alt.kind == ALT_TEXT && !text_is_unknown(alt.text) && ev_mark_of(one) != HOLE_NUMBER;
    return has_literal || is_path ? TRUTH_YES : TRUTH_MAYBE;
}

/* A model's object is often None when it finds nothing, though the model does not say so. */
static Truth is_none(Machine *m, const Value *one, const Value *operand)
{
    Alt alt = alt_of(one);
    if (alt.kind == ALT_NONE)
        return TRUTH_YES;
    const Cell *made = ev_as_cell(one, CELLS_OF_DATA | CELL_FUNCTION);
    bool is_something = (made && !made->is_exposed) || alt.kind == ALT_NUMBER ||
                        alt.kind == ALT_LIST || (alt.kind == ALT_TEXT && alt.text.len == 0) ||
                        is_true(m, one, operand) == TRUTH_YES;
    return is_something ? TRUTH_NO : TRUTH_MAYBE;
}

static Truth compare_pair(Machine *m, const Value *a, const Value *b)
{
    Alt left = alt_of(a), right = alt_of(b);
    if (left.kind == ALT_NONE || right.kind == ALT_NONE)
        return is_none(m, left.kind == ALT_NONE ? b : a, NULL);
    if (left.kind == ALT_NUMBER && right.kind == ALT_NUMBER)
        return truth_from(left.number == right.number);
    if (left.kind == ALT_OBJECT && right.kind == ALT_OBJECT &&
        str_equal(left.object->type, m->path_type) &&
        str_equal(left.object->type, right.object->type)) {
        left = alt_of(value_as_text(m->arena, a));
        right = alt_of(value_as_text(m->arena, b));
    }
    if (left.kind != ALT_TEXT || right.kind != ALT_TEXT)
        return TRUTH_MAYBE;
    budget_spend_bytes(m->budget, left.text.len + right.text.len);
    Str head = text_known_prefix(left.text), other = text_known_prefix(right.text);
    if (head.len == left.text.len && other.len == right.text.len)
        return truth_from(str_equal(head, other));
    return str_starts(head, other) || str_starts(other, head) ? TRUTH_MAYBE : TRUTH_NO;
}

static Truth is_equal(Machine *m, const Value *one, const Value *operand)
{
    Truth least = TRUTH_YES, most = TRUTH_NO;
    FOR_EACH (other, m->arena, operand) {
        Truth truth = compare_pair(m, one, other);
        least = truth_and(least, truth);
        most = truth_or(most, truth);
    }
    return least == most ? least : TRUTH_MAYBE;
}

static const Value *as_operand(Machine *m, const Value *one, const Value *operand)
{
    (void)m;
    FOR_ALTS (alt, operand)
        if (alt->kind != ALT_TEXT || !text_is_known(alt->text))
            return NULL;
    return value_is(one, ALT_TEXT) && text_has_open_hole(alt_of(one).text) ? operand : NULL;
}

/* A list's items or a dictionary's keys; NULL for anything else. */
static const Value *const *members_of(const Value *contents)
{
    Alt alt = alt_of(contents);
    return alt.kind == ALT_LIST ? alt.items->items : alt.kind == ALT_DICT ? alt.items->keys : NULL;
}

static Truth is_member(Machine *m, const Value *one, const Value *operand)
{
    Str part, whole;
    if (value_known_text(one, &part) && value_known_text(operand, &whole)) {
        budget_spend_bytes(m->budget, whole.len * (1 + part.len / 32));
        return truth_from(str_contains(whole, part));
    }
    const Value *contents = ev_as_cell(operand, CELL_CONTAINER) ? ev_contents(m, operand) : operand;
    const Value *const *members = members_of(contents);
    /* One that is empty or has changed may hold what a loop or a callback has put there. */
    bool has_changed = contents->taint.kinds & ~operand->taint.kinds & TAINT_ASSUMED;
    if (!members || has_changed || ev_is_hole(one) || alt_of(contents).items->count == 0)
        return TRUTH_MAYBE;
    const Items *items = alt_of(contents).items;
    Truth most = items->rest ? TRUTH_MAYBE : TRUTH_NO;
    ev_spend(m, items->count / 2);
    for (size_t i = 0; i < items->count && most != TRUTH_YES; i++)
        most = truth_or(most, members[i]->plural ? TRUTH_MAYBE : is_equal(m, one, members[i]));
    return most;
}

static const Value *as_member(Machine *m, const Value *one, const Value *operand)
{
    const Value *contents = ev_as_cell(operand, CELL_CONTAINER) ? ev_contents(m, operand) : operand;
    const Items *items = members_of(contents) ? alt_of(contents).items : NULL;
    if (!items || items->rest || items->count == 0 || items->count > LIMIT_ALTERNATIVES / 2 ||
        contents->taint.kinds & TAINT_ASSUMED)
        return NULL;
    return as_operand(m, one, value_join_all(m->arena, members_of(contents), items->count));
}

static Truth is_less(Machine *m, const Value *one, const Value *operand)
{
    (void)m;
    const Alt *a = value_only_of(one, ALT_NUMBER), *b = value_only_of(operand, ALT_NUMBER);
    return a && b ? truth_from(a->number < b->number) : TRUTH_MAYBE;
}

static Truth is_greater(Machine *m, const Value *one, const Value *operand)
{
    return is_less(m, operand, one);
}

/* Equal things need not be the same thing, and a truth is not the same as its number. */
static Truth is_same(Machine *m, const Value *one, const Value *operand)
{
    Truth truth = is_equal(m, one, operand);
    return truth == TRUTH_NO || value_is(one, ALT_NONE) ? truth : TRUTH_MAYBE;
}

const Criterion ev_is_true = {is_true}, ev_is_none = {is_none},
                ev_is_equal = {is_equal, as_operand, &ev_leads_within},
                ev_is_member = {is_member, as_member};

const Criterion *ev_comparison(const Ast *node, bool *is_negated)
{
    static const Criterion less = {is_less}, greater = {is_greater}, same = {is_same};
    static const struct {
        Str plain, negated;
        const Criterion *criterion;
    } operators[] = {
        {STR_INIT("=="), STR_INIT("!="), &ev_is_equal},
        {STR_INIT("is"), STR_INIT("is not"), &same},
        {STR_INIT("in"), STR_INIT("not in"), &ev_is_member},
        {STR_INIT("<"), STR_INIT(">="), &less},
        {STR_INIT(">"), STR_INIT("<="), &greater},
    };
    for (size_t i = 0; node->count == 2 && i < COUNT_OF(operators); i++) {
        *is_negated = str_equal(node->text, operators[i].negated);
        if (*is_negated || str_equal(node->text, operators[i].plain))
            return operators[i].criterion;
    }
    return NULL;
}

const Value *ev_eval_compare(Machine *m, Ast *node)
{
    bool is_negated;
    const Criterion *criterion = ev_comparison(node, &is_negated);
    const Value *left = NULL, *right = NULL;
    for (size_t i = 0; i < node->count; i++) {
        left = right;
        right = ev_eval(m, node->kids[i]);
    }
    const Value *answer = criterion ? ev_answer(m, left, criterion, right) : m->number;
    if (answer == m->number || !is_negated)
        return answer;
    return value_like(m->arena, answer, (Alt){ALT_NUMBER, .number = !alt_of(answer).number});
}
