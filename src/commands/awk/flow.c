/* Control flow. Where a condition is unknown both arms run, and their variables are joined. */
#include "commands/awk/awk.h"
#include "value/items.h"

enum { MOST_CALLS = 4, MOST_ROUNDS = 256, MOST_REHEARSALS = 8 };

static const Value *join_variable(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    const Awk *awk = context;
    return value_join(awk->arena, a ? a : awk->none, b ? b : awk->none);
}

static const Value *widen_variable(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    const Awk *awk = context;
    return value_widen(awk->arena, a ? a : awk->none, b ? b : awk->none);
}

static AwkState merged(Awk *awk, AwkState a, AwkState b, TableMerge *merge)
{
    if (!a.reached || !b.reached)
        return a.reached ? a : b;
    return (AwkState){table_merge(awk->arena, a.variables, b.variables, merge, awk), true};
}

AwkState awk_either(Awk *awk, AwkState a, AwkState b)
{
    return merged(awk, a, b, join_variable);
}

AwkFork awk_fork(Awk *awk, Truth truth)
{
    AwkFork fork = {awk->now, truth == TRUTH_MAYBE};
    fork.waiting.reached &= truth != TRUTH_YES;
    awk->now.reached &= truth != TRUTH_NO;
    awk->unsure += fork.unsure;
    return fork;
}

void awk_other_arm(Awk *awk, AwkFork *fork)
{
    AwkState done = awk->now;
    awk->now = fork->waiting;
    fork->waiting = done;
}

void awk_rejoin(Awk *awk, AwkFork fork)
{
    awk->now = awk_either(awk, fork.waiting, awk->now);
    awk->unsure -= fork.unsure;
}

void awk_land(Awk *awk, AwkJump jump)
{
    awk->now = awk_either(awk, awk->now, awk->jumps[jump]);
    awk->jumps[jump].reached = false;
}

/* Makes a loop or a call the place where this jump leads. end_target() lands there. */
static AwkState begin_target(Awk *awk, AwkJump jump)
{
    AwkState outer = awk->jumps[jump];
    awk->jumps[jump].reached = false;
    awk->unsure += outer.reached;
    return outer;
}

static void end_target(Awk *awk, AwkJump jump, AwkState outer)
{
    awk_land(awk, jump);
    awk->jumps[jump] = outer;
    awk->unsure -= outer.reached;
}

static void run_at(Awk *awk, const AwkToken *statement)
{
    awk->code.at = statement;
    awk_statement(awk);
}

static Truth run_test(Awk *awk, const AwkRound *round)
{
    if (!round->test)
        return TRUTH_YES;
    awk->code.at = round->test;
    return awk_truth(awk, awk_expression(awk));
}

void awk_run_once(Awk *awk, const AwkRound *round)
{
    AwkJump again = round->body ? JUMP_CONTINUE : JUMP_NEXT;
    AwkState outer = begin_target(awk, again);
    if (round->value)
        awk_store(awk, round->target, round->value);
    if (round->body)
        run_at(awk, round->body);
    else
        awk_run_items(awk, STR(""));
    end_target(awk, again, outer);
    if (round->step)
        run_at(awk, round->step);
}

/* Within a rehearsal one round is enough, since the outer loop goes on until nothing changes. */
void awk_repeat(Awk *awk, const AwkRound *round)
{
    bool is_last = awk->rehearsing;
    awk->repeated++;
    for (int rounds = 0;; rounds++) {
        AwkState before = awk->now;
        awk->rehearsing += !is_last;
        run_test(awk, round);
        awk_run_once(awk, round);
        awk->rehearsing -= !is_last;
        awk->now = merged(awk, before, awk->now, widen_variable);
        if (is_last)
            break;
        is_last = awk->now.variables == before.variables || rounds == MOST_REHEARSALS;
    }
    awk->repeated--;
}

static void run_while(Awk *awk, const AwkRound *round)
{
    if (round->body_is_first)
        awk_run_once(awk, round);
    Truth truth;
    for (int rounds = 0; awk->now.reached && (truth = run_test(awk, round)) != TRUTH_NO; rounds++) {
        if (truth == TRUTH_MAYBE || rounds == MOST_ROUNDS || !awk->fuel ||
            awk->jumps[JUMP_BREAK].reached) {
            awk_repeat(awk, round);
            return;
        }
        awk_run_once(awk, round);
    }
}

static void run_for_in(Awk *awk, AwkRound round)
{
    const Items *array = awk_array(awk, round.array);
    char hole = str_is(round.array, "ENVIRON") ? HOLE_ENVIRONMENT : HOLE_OUTPUT;
    const Value *unsure = array->rest ? value_hole(awk->arena, hole, (Taint){0}) : NULL;
    for (size_t i = 0; i < array->count; i++) {
        round.value = value_with_plural(awk->arena, array->keys[i], false);
        if (array->keys[i]->plural || !key_is_definite(round.value) || !awk->fuel)
            unsure = value_join(awk->arena, unsure, round.value);
        else
            awk_run_once(awk, &round);
    }
    if ((round.value = unsure))
        awk_repeat(awk, &round);
}

void awk_loop(Awk *awk, AwkRound round)
{
    AwkState outer = begin_target(awk, JUMP_BREAK);
    if (round.array.len)
        run_for_in(awk, round);
    else
        run_while(awk, &round);
    end_target(awk, JUMP_BREAK, outer);
}

static const Value *run_function(Awk *awk, const AwkItem *function)
{
    const Awk caller = *awk;
    AwkState outer = begin_target(awk, JUMP_RETURN);
    awk->function = function;
    awk->returned = NULL;
    awk->in_print = false;
    awk->calls++;
    run_at(awk, function->start);
    const Value *result =
        value_join(awk->arena, awk->returned, awk->now.reached ? awk->none : NULL);
    end_target(awk, JUMP_RETURN, outer);
    awk->code.at = caller.code.at;
    awk->function = caller.function;
    awk->returned = caller.returned;
    awk->in_print = caller.in_print;
    awk->calls--;
    return result ? result : awk->none;
}

/* An array is passed by reference, so it is copied back. */
const Value *awk_call(Awk *awk, const AwkItem *function, AwkArguments arguments)
{
    if (awk->calls == MOST_CALLS)
        return value_hole(awk->arena, HOLE_LOST, awk->input_taint);
    const Table *outer = awk->now.variables;
    const Str *names = function->parameters.items;
    for (size_t i = 0; i < function->parameters.count; i++)
        awk_set(awk, names[i], i < arguments.values.count ? arguments.values.items[i] : NULL);
    const Value *result = run_function(awk, function);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Value *inner = awk_get(awk, names[i]);
        awk_set(awk, names[i], table_get(outer, names[i]));
        if (i < arguments.values.count && value_may_be(inner, ALT_DICT))
            awk_store(awk, arguments.operands.items[i], inner);
    }
    return result;
}
