/* Evaluating a test: which outcomes it may have, and what each tells us about variables. */
#include "eval/eval.h"

Truth ev_truth(Machine *m, const Value *value, const Criterion *criterion, const Value *operand)
{
    unsigned seen = value == m->nothing || operand == m->nothing ? 1U << TRUTH_MAYBE : 0;
    FOR_EACH (one, m->arena, value)
        seen |= 1U << (criterion->holds ? criterion->holds(m, one, operand) : TRUTH_MAYBE);
    return seen == 1U << TRUTH_YES ? TRUTH_YES : seen == 1U << TRUTH_NO ? TRUTH_NO : TRUTH_MAYBE;
}

const Value *ev_answer(Machine *m, const Value *value, const Criterion *criterion,
                       const Value *operand)
{
    Truth truth = ev_truth(m, value, criterion, operand);
    if (truth == TRUTH_MAYBE)
        return m->number;
    const Value *answer = value_number(m->arena, truth == TRUTH_YES);
    return ev_is_sure(value) && ev_is_sure(operand) ? answer : ev_assumed(m, answer);
}

const Value *ev_ask(Machine *m, const Call *call, const Criterion *criterion, const Value *operand)
{
    const Value *subject = call->args.self ? call->args.self : ev_argument(call, 0);
    if (!subject || !operand)
        return m->number;
    bool is_method = call->node && call->node->kids[0]->kind == AST_ATTRIBUTE;
    /* Only a call that is spelt as it is asked can be traced to its subject. */
    if (call->node && call->node->count == call->args.positional.count + 1 &&
        (call->args.self ? is_method : call->node->count > 1))
        m->asked = (Asked){call->node,
                           call->args.self ? call->node->kids[0]->kids[0] : call->node->kids[1],
                           criterion, subject, operand};
    return ev_answer(m, subject, criterion, operand);
}

const Value *ev_where(Machine *m, const Value *value, const Criterion *criterion,
                      const Value *operand, bool outcome)
{
    if (value == m->nothing || operand == m->nothing)
        return value;
    Values kept = {0};
    bool changed = false;
    FOR_EACH (one, m->arena, value) {
        Truth truth = criterion->holds ? criterion->holds(m, one, operand) : TRUTH_MAYBE;
        /* What was downloaded or is secret stays so, whatever it turns out to be. */
        bool refines = outcome && truth == TRUTH_MAYBE && criterion->refine && !ev_real_taint(one);
        const Value *refined = refines ? criterion->refine(m, one, operand) : NULL;
        if (refined)
            PUSH(m->arena, &kept, value_from(m->arena, ev_assumed(m, refined), REFINED_ORIGIN));
        else if (truth != (outcome ? TRUTH_NO : TRUTH_YES))
            PUSH(m->arena, &kept, one);
        changed |= refined != NULL;
    }
    return changed || kept.count < value->count ? value_join_all(m->arena, kept.items, kept.count)
                                                : value;
}

/* Where a variable's likely values all fail, it holds what the test says, or else nothing. */
static void narrow(Machine *m, SlotId slot, const Criterion *criterion, const Value *operand,
                   bool outcome)
{
    const Value *value = store_get(m->store.root, slot);
    const Value *narrowed = ev_where(m, value, criterion, operand, outcome);
    if (!narrowed && outcome && criterion == &ev_is_equal)
        narrowed = ev_assumed(m, operand);
    if (!narrowed)
        narrowed = value_is(value, ALT_NUMBER) ? m->number : m->nothing;
    if (narrowed == value)
        return;
    store_set(&m->store, slot, narrowed);
    /* What a helper shows of a path holds for its caller's variable too. */
    SlotId passed = ev_slot(m, slot)->passed;
    if (passed && IS_REFINED(narrowed) && criterion->refine != ev_is_equal.refine &&
        criterion != &ev_is_member && store_get(m->store.root, passed))
        narrow(m, passed, &ev_leads_within, operand, true);
}

static void narrow_mentioned(Machine *m, const Ast *node, const Criterion *criterion,
                             const Value *operand)
{
    SlotId slot = ev_slot_of(m, node);
    if (slot)
        narrow(m, slot, criterion, operand, true);
    budget_enter(m->budget);
    for (size_t i = 0; !slot && node->kind < AST_BLOCK && i < node->count; i++)
        if (node->kids[i])
            narrow_mentioned(m, node->kids[i], criterion, operand);
    budget_leave(m->budget);
}

static void narrow_fork(Machine *m, Fork *fork, const Ast *subject, const Criterion *criterion,
                        const Value *operand)
{
    SlotId slot = subject && fork->yes.reach == fork->no.reach && !ev_is_muted(m)
                      ? ev_slot_of(m, subject)
                      : 0;
    bool is_indirect = !slot && subject && criterion->indirect && operand &&
                       (value_is(operand, ALT_OBJECT) || value_has_mark(operand, '/'));
    if (slot || is_indirect) {
        ev_restore(m, fork->yes);
        narrow_mentioned(m, subject, slot ? criterion : criterion->indirect, operand);
        fork->yes = ev_save(m);
    }
    if (slot) {
        ev_restore(m, fork->no);
        narrow(m, slot, criterion, operand, false);
        fork->no = ev_save(m);
    }
}

Fork ev_fork(Machine *m, const Ast *subject, const Value *value, const Criterion *criterion,
             const Value *operand)
{
    Fork fork = {ev_save(m), .value = value};
    fork.no = fork.yes;
    bool decides = ev_is_sure(value) && ev_is_sure(operand) && !m->is_unsure && !ev_hurried(m) &&
                   !ev_is_muted(m);
    Truth truth = decides ? ev_truth(m, value, criterion, operand) : TRUTH_MAYBE;
    if (truth != TRUTH_MAYBE)
        (truth == TRUTH_YES ? &fork.no : &fork.yes)->reach = REACH_RULED_OUT;
    narrow_fork(m, &fork, subject, criterion, operand);
    return fork;
}

void ev_require(Machine *m, const Call *call, const Criterion *criterion, const Value *operand)
{
    ev_ask(m, call, criterion, operand);
    if (!call->node || m->asked.node != call->node)
        return;
    Fork fork = {ev_save(m), ev_save(m)};
    narrow_fork(m, &fork, m->asked.source, criterion, operand);
    ev_restore(m, fork.yes);
    m->asked.node = NULL;
}

static Fork negated(Fork fork, bool negates)
{
    return negates ? (Fork){fork.no, fork.yes, fork.value, !fork.is_negated} : fork;
}

/* Known text, or an object that reads as that. */
static bool is_known(Machine *m, const Value *value)
{
    return value_only(value) && text_is_known(value_summary(m->arena, value));
}

static Fork test_comparison(Machine *m, Ast *node)
{
    bool is_negated;
    const Criterion *criterion = ev_comparison(node, &is_negated);
    if (!criterion)
        return ev_fork(m, NULL, ev_eval(m, node), &ev_is_true, NULL);
    const Value *left = ev_eval(m, node->kids[0]), *right = ev_eval(m, node->kids[1]);
    /* Of two equal things, the less well known is narrowed. */
    bool swaps = criterion == &ev_is_equal && is_known(m, left) &&
                 (!is_known(m, right) || !ev_slot_of(m, node->kids[0]));
    Fork fork =
        ev_fork(m, node->kids[swaps], swaps ? right : left, criterion, swaps ? left : right);
    /* A folder that is among what was made of a path is among its parents. */
    if (criterion == &ev_is_member && value_is(left, ALT_OBJECT) && !ev_slot_of(m, node->kids[1]))
        narrow_fork(m, &fork, node->kids[1], &ev_is_within, left);
    ev_narrow_settings(m, &fork, left, right);
    return negated(fork, is_negated);
}

static Fork test_boolean(Machine *m, Ast *node)
{
    bool is_or = str_is(node->text, "or");
    Fork left = negated(ev_test(m, node->kids[0]), is_or);
    ev_restore(m, left.yes);
    m->analysis->uncertain++;
    Fork right = ev_test(m, node->kids[1]);
    m->analysis->uncertain--;
    const Value *early = ev_where(m, left.value, &ev_is_true, NULL, is_or);
    const Value *value = value_join(m->arena, left.no.reach == REACH_RULED_OUT ? NULL : early,
                                    left.yes.reach == REACH_RULED_OUT ? NULL : right.value);
    right.value = value ? ev_derived(m, value, left.value) : m->unknown;
    ev_join(m, is_or ? &right.yes : &right.no, left.no);
    right.is_negated = false;
    return right;
}

const Value *ev_eval_result(Machine *m, Ast *node)
{
    if (!m->frame->is_tested || node->kind == AST_BLOCK)
        return ev_eval(m, node);
    Fork fork = ev_test(m, node);
    ev_join(m, &m->frame->if_true, fork.yes);
    ev_restore(m, fork.yes);
    ev_resume(m, fork.no);
    return fork.value;
}

static Fork test_value(Machine *m, Ast *node)
{
    const Ast *outer = m->testing;
    m->testing = node;
    m->if_true.reach = REACH_NONE;
    const Value *value = ev_eval(m, node);
    m->testing = outer;
    Asked asked = m->asked;
    RunState if_true = m->if_true;
    m->asked.node = NULL;
    m->if_true.reach = REACH_NONE;
    Fork fork = ev_fork(m, node, value, &ev_is_true, NULL);
    if (asked.node == node) {
        narrow_fork(m, &fork, asked.source, asked.criterion, asked.operand);
        ev_narrow_settings(m, &fork, asked.subject, asked.operand);
    }
    for (size_t i = 1; if_true.reach && node->kind == AST_CALL && i < node->count; i++) {
        ev_restore(m, fork.yes);
        SlotId slot = ev_slot_of(m, node->kids[i]);
        const Value *shown = slot ? store_get(if_true.store, slot) : NULL;
        if (shown && IS_REFINED(shown))
            store_set(&m->store, slot, shown);
        fork.yes = ev_save(m);
    }
    return fork;
}

Fork ev_test(Machine *m, Ast *node)
{
    budget_enter(m->budget);
    m->work++;
    bool is_boolean = node->kind == AST_BOOLEAN && !str_is(node->text, "??");
    Fork fork = node->kind == AST_NOT       ? negated(ev_test(m, node->kids[0]), true)
                : node->kind == AST_COMPARE ? test_comparison(m, node)
                : is_boolean                ? test_boolean(m, node)
                                            : test_value(m, node);
    if (node->kind == AST_NOT || node->kind == AST_COMPARE)
        fork.value = fork.yes.reach == fork.no.reach
                         ? m->number
                         : value_number(m->arena, fork.no.reach == REACH_RULED_OUT);
    budget_leave(m->budget);
    return fork;
}
