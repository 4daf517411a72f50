/* Control flow. Where a condition is unknown both arms run, and their variables are joined. */
#include "commands/awk/awk.h"
#include "value/items.h"

enum { MOST_CALLS = 4, MOST_ROUNDS = 256, MOST_REHEARSALS = 8 };

static const Value *join_variable(void *arena, Str name, const Value *a, const Value *b)
{
    (void)name;
    return value_join(arena, a ? a : value_none(arena), b ? b : value_none(arena));
}

static const Value *widen_variable(void *arena, Str name, const Value *a, const Value *b)
{
    (void)name;
    return value_widen(arena, a ? a : value_none(arena), b ? b : value_none(arena));
}

static AwkState either(Awk *awk, AwkState a, AwkState b, TableMerge *merge)
{
    if (!a.reached || !b.reached)
        return a.reached ? a : b;
    return (AwkState){table_merge(awk->arena, a.variables, b.variables, merge, awk->arena), true};
}

void awk_land(Awk *awk, AwkJump jump)
{
    awk->now = either(awk, awk->now, awk->jumps[jump], join_variable);
    awk->jumps[jump].reached = false;
}

static const Value *run_choice(Awk *awk, const AwkNode *node)
{
    Truth truth = awk_truth(awk, awk_evaluate(awk, node->parts.items[0]));
    if (truth != TRUTH_MAYBE)
        return awk_evaluate(awk, node->parts.items[truth == TRUTH_YES ? 1 : 2]);
    AwkState before = awk->now;
    awk->unsure++;
    const Value *yes = awk_evaluate(awk, node->parts.items[1]);
    AwkState after = awk->now;
    awk->now = before;
    const Value *no = awk_evaluate(awk, node->parts.items[2]);
    awk->unsure--;
    awk->now = either(awk, after, awk->now, join_variable);
    return value_join(awk->arena, yes, no);
}

/* One round of a loop, or of the rules. */
typedef struct {
    const AwkNode *target, *test, *body, *step;
    const Value *value;
    AwkJump again;
} AwkRound;

static void run_body(Awk *awk, const AwkRound *round)
{
    if (round->value)
        awk_store(awk, round->target, round->value);
    awk_evaluate(awk, round->body);
    awk_land(awk, round->again);
    awk_evaluate(awk, round->step);
}

/* Within a rehearsal one round is enough, since the outer loop goes on until nothing changes. */
static void run_rounds(Awk *awk, const AwkRound *round)
{
    bool is_last = awk->rehearsing;
    awk->repeated++;
    for (int rounds = 0;; rounds++) {
        AwkState before = awk->now;
        awk->rehearsing += !is_last;
        awk_evaluate(awk, round->test);
        run_body(awk, round);
        awk->rehearsing -= !is_last;
        awk->now = either(awk, before, awk->now, widen_variable);
        if (is_last)
            break;
        is_last = awk->now.variables == before.variables || rounds == MOST_REHEARSALS;
    }
    awk->repeated--;
}

void awk_repeat(Awk *awk, const AwkNode *target, const Value *value, const AwkNode *body,
                AwkJump again)
{
    run_rounds(awk, &(AwkRound){target, .body = body, .value = value, .again = again});
}

static void run_while(Awk *awk, const AwkNode *node)
{
    const AwkNode *const *parts = node->parts.items;
    AwkRound round = {.test = parts[0], parts[1], parts[2], .again = JUMP_CONTINUE};
    if (node->text.len)
        run_body(awk, &round);
    for (int rounds = 0; awk->now.reached; rounds++) {
        Truth truth = round.test ? awk_truth(awk, awk_evaluate(awk, round.test)) : TRUTH_YES;
        if (truth == TRUTH_NO)
            return;
        if (truth == TRUTH_MAYBE || rounds == MOST_ROUNDS || !awk->fuel ||
            awk->jumps[JUMP_BREAK].reached) {
            run_rounds(awk, &round);
            return;
        }
        run_body(awk, &round);
    }
}

static void run_for_in(Awk *awk, const AwkNode *node)
{
    const Items *array = awk_array(awk, node->text);
    AwkRound round = {node->parts.items[0], .body = node->parts.items[1], .again = JUMP_CONTINUE};
    const Value *unsure = NULL;
    if (array->rest)
        unsure = value_hole(
            awk->arena, str_is(node->text, "ENVIRON") ? HOLE_ENVIRONMENT : HOLE_OUTPUT, (Taint){0});
    for (size_t i = 0; i < array->count; i++) {
        round.value = value_with_plural(awk->arena, array->keys[i], false);
        if (array->keys[i]->plural || !key_is_definite(round.value) || !awk->fuel)
            unsure = value_join(awk->arena, unsure, round.value);
        else
            run_body(awk, &round);
    }
    if (unsure)
        awk_repeat(awk, round.target, unsure, round.body, JUMP_CONTINUE);
}

static void run_loop(Awk *awk, const AwkNode *node)
{
    AwkState broken = awk->jumps[JUMP_BREAK], continued = awk->jumps[JUMP_CONTINUE];
    awk->jumps[JUMP_BREAK].reached = awk->jumps[JUMP_CONTINUE].reached = false;
    awk->unsure += broken.reached || continued.reached;
    (node->kind == AWK_LOOP ? run_while : run_for_in)(awk, node);
    awk->unsure -= broken.reached || continued.reached;
    awk_land(awk, JUMP_BREAK);
    awk->jumps[JUMP_BREAK] = broken;
    awk->jumps[JUMP_CONTINUE] = continued;
}

static void run_jump(Awk *awk, const AwkNode *node)
{
    const Value *value = awk_evaluate(awk, node->parts.items[0]);
    AwkJump jump = str_is(node->text, "break")      ? JUMP_BREAK
                   : str_is(node->text, "continue") ? JUMP_CONTINUE
                   : str_is(node->text, "return")   ? JUMP_RETURN
                   : str_is(node->text, "exit")     ? JUMP_EXIT
                                                    : JUMP_NEXT;
    awk->skips_records |= str_is(node->text, "nextfile");
    if (jump == JUMP_RETURN)
        awk->returned = value_join(awk->arena, awk->returned, value);
    awk->jumps[jump] = either(awk, awk->jumps[jump], awk->now, join_variable);
    awk->now.reached = false;
}

/* An array is passed by reference, so it is copied back. */
static const Value *call_function(Awk *awk, const AwkFunction *function, const AwkNode *call)
{
    size_t count = function->parameters.count;
    const Str *names = function->parameters.items;
    const Value **held = NEW_ARRAY(awk->arena, const Value *, count);
    for (size_t i = 0; i < count; i++)
        held[i] = awk_evaluate(awk, i < call->parts.count ? call->parts.items[i] : NULL);
    if (awk->calls == MOST_CALLS)
        return value_hole(awk->arena, HOLE_LOST, awk->input_taint);
    for (size_t i = 0; i < count; i++) {
        const Value *outer = awk_get(awk, names[i]);
        awk_set(awk, names[i], held[i]);
        held[i] = outer;
    }
    AwkState waiting = awk->jumps[JUMP_RETURN];
    const Value *returned = awk->returned;
    awk->jumps[JUMP_RETURN].reached = false;
    awk->returned = NULL;
    awk->calls++;
    awk->unsure += waiting.reached;
    awk_evaluate(awk, function->body);
    awk->unsure -= waiting.reached;
    awk->calls--;
    const Value *result =
        value_join(awk->arena, awk->returned, awk->now.reached ? value_none(awk->arena) : NULL);
    awk_land(awk, JUMP_RETURN);
    awk->jumps[JUMP_RETURN] = waiting;
    awk->returned = returned;
    for (size_t i = 0; i < count; i++) {
        const Value *inner = awk_get(awk, names[i]);
        awk_set(awk, names[i], held[i]);
        if (i < call->parts.count && call->parts.items[i]->kind == AWK_VARIABLE &&
            value_may_be(inner, ALT_DICT))
            awk_set(awk, call->parts.items[i]->text, inner);
    }
    return result;
}

static const Value *run_call(Awk *awk, const AwkNode *call)
{
    for (size_t i = 0; i < awk->program->functions.count; i++)
        if (str_equal(awk->program->functions.items[i].name, call->text))
            return call_function(awk, &awk->program->functions.items[i], call);
    return awk_call_built_in(awk, call);
}

/* As an expression, a list is one in parentheses, or the parts of a subscript. */
static const Value *run_list(Awk *awk, const AwkNode *list)
{
    Values parts = {0};
    for (size_t i = 0; i < list->parts.count; i++) {
        const AwkNode *part = list->parts.items[i];
        const Value *value = awk_evaluate(awk, part);
        if (part && part->kind != AWK_ASSIGN && part->kind < AWK_LIST)
            PUSH(awk->arena, &parts, value);
        else if (list->parts.count == 1)
            return value;
    }
    return parts.count == 1 ? parts.items[0]
                            : value_join_texts(awk->arena, parts.items, parts.count, STR("\034"));
}

static const Value *run_node(Awk *awk, const AwkNode *node)
{
    const AwkNode *const *parts = node->parts.items;
    const Value *value = NULL, *other;
    switch (node->kind) {
    case AWK_TEXT:
        value = value_text(awk->arena, node->text);
        return text_is_known(node->text) ? value
                                         : value_tainted(awk->arena, value, awk->code_taint);
    case AWK_PATTERN:
        return awk_operate(awk, STR("~"), awk_load(awk, NULL), awk_pattern(awk, node));
    case AWK_VARIABLE:
    case AWK_ELEMENT:
    case AWK_FIELD:
        return awk_load(awk, node);
    case AWK_ASSIGN:
        other = node->text.len
                    ? awk_operate(awk, STR("+"), awk_load(awk, parts[0]), awk_number(awk, 0))
                    : NULL;
        value = awk_evaluate(awk, parts[1]);
        awk_store(awk, parts[0], value);
        return other ? other : value;
    case AWK_BINARY:
        value = awk_evaluate(awk, parts[0]);
        other = (text_has(node->text, '~') ? awk_pattern : awk_evaluate)(awk, parts[1]);
        return awk_operate(awk, node->text, value, other);
    case AWK_NOT:
        return awk_of_truth(awk, TRUTH_YES - awk_truth(awk, awk_evaluate(awk, parts[0])));
    case AWK_IN:
        value = awk_evaluate(awk, parts[0]);
        return awk_of_truth(awk, awk_has_key(awk, awk_array(awk, node->text), value));
    case AWK_CHOICE:
        return run_choice(awk, node);
    case AWK_CALL:
        return run_call(awk, node);
    case AWK_GETLINE:
        return awk_getline(awk, node);
    case AWK_LIST:
        return run_list(awk, node);
    case AWK_LOOP:
    case AWK_FOR_IN:
        run_loop(awk, node);
        break;
    case AWK_JUMP:
        run_jump(awk, node);
        break;
    case AWK_DELETE:
        awk_store(awk, parts[0], NULL);
        break;
    case AWK_PRINT:
        value = awk_evaluate(awk, parts[0]);
        awk_print(awk, node->text, parts[1] ? awk_evaluate(awk, parts[1]) : NULL, value);
        break;
    }
    return NULL;
}

const Value *awk_evaluate(Awk *awk, const AwkNode *node)
{
    const Value *value = NULL;
    if (node && awk->now.reached) {
        budget_enter(awk->frame->analysis->budget);
        awk->fuel -= awk->fuel > 0;
        value = run_node(awk, node);
        budget_leave(awk->frame->analysis->budget);
    }
    return value ? value : value_none(awk->arena);
}
