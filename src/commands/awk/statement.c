/* Reading and running statements and rules. */
#include "commands/awk/awk.h"

/* Reads a statement without running it, and says where it starts. */
static const AwkToken *pass_over(Awk *awk)
{
    const AwkToken *start = awk->code.at;
    AwkFork fork = awk_fork(awk, TRUTH_NO);
    awk_statement(awk);
    awk_rejoin(awk, fork);
    return start;
}

static void block(Awk *awk)
{
    AwkCursor *code = &awk->code;
    const AwkToken *opener = code->at;
    awk_expect(code, "{");
    while (awk_skip(code, "; \n"), code->at->kind && !awk_is(code->at, "}")) {
        if (awk->is_checked && !awk->now.reached)
            code->at = opener + opener->span;
        else
            awk_statement(awk);
    }
    awk_expect(code, "}");
}

static void if_statement(Awk *awk)
{
    awk_expect(&awk->code, "(");
    AwkFork fork = awk_fork(awk, awk_truth(awk, awk_expression(awk)));
    awk_expect(&awk->code, ")");
    awk_statement(awk);
    awk_skip(&awk->code, "; \n");
    awk_other_arm(awk, &fork);
    if (awk_accept(&awk->code, "else").len)
        awk_statement(awk);
    awk_rejoin(awk, fork);
}

static void for_clauses(Awk *awk, AwkRound *round)
{
    AwkCursor *code = &awk->code;
    if (code->at[-1].span == 4 && awk_is(code->at + 1, "in")) {
        round->target = awk_operand(awk);
        awk_expect(code, "in");
        round->array = awk_operand(awk).name;
        return;
    }
    if (!awk_is(code->at, ";"))
        awk_expression(awk);
    awk_expect(code, ";");
    round->test = awk_is(code->at, ";") ? NULL : pass_over(awk);
    awk_expect(code, ";");
    round->step = awk_is(code->at, ")") ? NULL : pass_over(awk);
}

static void loop_statement(Awk *awk, Str word)
{
    AwkCursor *code = &awk->code;
    AwkRound round = {.body_is_first = str_is(word, "do")};
    if (round.body_is_first) {
        round.body = pass_over(awk);
        awk_skip(code, "; \n");
        awk_expect(code, "while");
    }
    awk_expect(code, "(");
    if (str_is(word, "for"))
        for_clauses(awk, &round);
    else
        round.test = pass_over(awk);
    awk_expect(code, ")");
    round.body = round.body ? round.body : pass_over(awk);
    const AwkToken *end = code->at;
    if (awk->now.reached)
        awk_loop(awk, round);
    code->at = end;
}

static void jump_statement(Awk *awk, Str word)
{
    bool has_value = awk->code.at->kind && !awk_is(awk->code.at, "; } \n");
    const Value *value = has_value ? awk_expression(awk) : awk->none;
    size_t index = str_index_among(word, "break continue return exit");
    AwkJump jump = index == NOT_FOUND ? JUMP_NEXT : (AwkJump)index;
    awk->skips_records |= str_is(word, "nextfile");
    if (jump == JUMP_RETURN && awk->now.reached)
        awk->returned = value_join(awk->arena, awk->returned, value);
    awk->jumps[jump] = awk_either(awk, awk->jumps[jump], awk->now);
    awk->now.reached = false;
}

static const Value *line_of(Awk *awk, Values fields)
{
    const Value *line =
        fields.count ? awk_joined(awk, fields, STR("OFS")) : awk_load(awk, AWK_RECORD);
    return value_concat(awk->arena, line, awk_get(awk, STR("ORS")));
}

static void print_statement(Awk *awk, Str word)
{
    Values values = awk_printed(awk);
    Str op = awk_accept(&awk->code, "> >> | |&");
    const Value *target = op.len ? awk_expression(awk) : NULL;
    if (awk->now.reached && !awk->rehearsing)
        awk_print(awk, op, target,
                  str_is(word, "print")
                      ? line_of(awk, values)
                      : awk_call_built_in(awk, STR("sprintf"), (AwkArguments){values}));
}

void awk_statement(Awk *awk)
{
    AwkCursor *code = &awk->code;
    Str word;
    budget_enter(awk->budget);
    awk_skip(code, "\n");
    if (awk_is(code->at, "{"))
        block(awk);
    else if ((word = awk_accept(code, "print printf")).len)
        print_statement(awk, word);
    else if (awk_accept(code, "if").len)
        if_statement(awk);
    else if ((word = awk_accept(code, "for while do")).len)
        loop_statement(awk, word);
    else if ((word = awk_accept(code, "break continue return exit next nextfile")).len)
        jump_statement(awk, word);
    else if (awk_accept(code, "delete").len)
        awk_store(awk, awk_operand(awk), NULL);
    else if (!awk_accept(code, ";").len)
        awk_expression(awk);
    budget_leave(awk->budget);
}

/* Whether the rule applies to this record. */
static Truth pattern(Awk *awk, AwkItem *rule)
{
    Truth is_on = rule->in_range.len ? awk_truth(awk, awk_get(awk, rule->in_range)) : TRUTH_NO;
    AwkFork fork = awk_fork(awk, truth_not(is_on));
    Truth applies = truth_or(is_on, awk_truth(awk, awk_expression(awk)));
    awk_rejoin(awk, fork);
    if (!awk_accept(&awk->code, ",").len)
        return applies;
    if (!awk->is_checked)
        rule->in_range = str_format(awk->arena, "%zu", awk->items.count);
    fork = awk_fork(awk, applies);
    Truth ends = awk_truth(awk, awk_expression(awk));
    awk_store(awk, (AwkOperand){AWK_VARIABLE, rule->in_range}, awk_of_truth(awk, truth_not(ends)));
    awk_rejoin(awk, fork);
    return applies;
}

static void run_item(Awk *awk, AwkItem *item)
{
    awk->code.at = item->start;
    bool has_pattern = !item->name.len && !awk_is(item->start, "{");
    AwkFork fork = awk_fork(awk, has_pattern ? pattern(awk, item) : TRUTH_YES);
    if (!has_pattern || awk_is(awk->code.at, "{"))
        block(awk);
    else if (awk->now.reached && !awk->rehearsing)
        awk_print(awk, STR(""), NULL, line_of(awk, (Values){0}));
    awk_rejoin(awk, fork);
}

void awk_run_items(Awk *awk, Str name)
{
    budget_spend(awk->budget, awk->items.count / 8);
    for (size_t i = 0; i < awk->items.count && awk->now.reached; i++)
        if (str_equal(awk->items.items[i].name, name))
            run_item(awk, &awk->items.items[i]);
}

void awk_check(Awk *awk)
{
    AwkCursor *code = &awk->code;
    while (awk_skip(code, "; \n"), code->at->kind) {
        AwkItem item = {awk_accept(code, "BEGIN END")};
        if (!item.name.len && awk_accept(code, "function func").len) {
            item.name = awk_take_name(code);
            awk_expect(code, "(");
            while (awk_skip(code, ", \n"), code->at->kind && !awk_accept(code, ")").len) {
                Str name = awk_take_name(code);
                PUSH(awk->arena, &item.parameters,
                     str_format(awk->arena, "%.*s.%.*s", STR_ARG(item.name), STR_ARG(name)));
            }
            awk_skip(code, "\n");
        }
        item.start = code->at;
        run_item(awk, &item);
        PUSH(awk->arena, &awk->items, item);
    }
    awk->is_checked = true;
}
