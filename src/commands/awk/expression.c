/* Reading and evaluating expressions. */
#include "commands/awk/awk.h"

/* Operators, from the loosest. */
enum {
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_IN,
    LEVEL_MATCH,
    LEVEL_COMPARE,
    LEVEL_PIPE,
    LEVEL_JOIN,
    LEVEL_ADD,
    LEVEL_MULTIPLY,
    LEVEL_NONE
};

static AwkOperand binary(Awk *awk, int loosest);
static AwkOperand unary(Awk *awk);

static AwkOperand plain(const Value *value)
{
    return (AwkOperand){AWK_VALUE, .value = value};
}

/* Where a regular expression stands for itself, and not for a match. */
static const Value *as_pattern(Awk *awk, AwkOperand operand)
{
    return operand.kind == AWK_PATTERN ? operand.value : awk_load(awk, operand);
}

static AwkArguments list(Awk *awk, bool has_patterns)
{
    AwkArguments arguments = {0};
    do {
        AwkOperand operand = binary(awk, LEVEL_CHOICE);
        PUSH(awk->arena, &arguments.operands, operand);
        PUSH(awk->arena, &arguments.values, (has_patterns ? as_pattern : awk_load)(awk, operand));
    } while (awk_accept(&awk->code, ",").len);
    return arguments;
}

/* The opening bracket has been taken. */
static AwkArguments enclosed(Awk *awk, const char *closer, bool has_patterns)
{
    bool in_print = awk->in_print;
    awk->in_print = false;
    AwkArguments arguments =
        awk_is(awk->code.at, closer) ? (AwkArguments){0} : list(awk, has_patterns);
    awk_expect(&awk->code, closer);
    awk->in_print = in_print;
    return arguments;
}

/* One expression in brackets, or the parts of a subscript. */
static const Value *bracketed(Awk *awk, const char *closer)
{
    return awk_joined(awk, enclosed(awk, closer, false).values, STR("SUBSEP"));
}

static Str take_variable(Awk *awk)
{
    Str name = awk_take_name(&awk->code);
    const AwkItem *function = awk->function;
    for (size_t i = 0; function && i < function->parameters.count; i++)
        if (str_equal(str_skip(function->parameters.items[i], function->name.len + 1), name))
            return function->parameters.items[i];
    return name;
}

static const Value *call(Awk *awk)
{
    Str name = awk_take_name(&awk->code);
    const AwkItem *function = NULL;
    budget_spend(awk->budget, awk->items.count / 8);
    for (size_t i = 0; i < awk->items.count; i++)
        function = str_equal(awk->items.items[i].name, name) ? &awk->items.items[i] : function;
    AwkArguments arguments =
        awk_accept(&awk->code, "(").len ? enclosed(awk, ")", !function) : (AwkArguments){0};
    return !awk->now.reached ? awk->none
           : function        ? awk_call(awk, function, arguments)
                             : awk_call_built_in(awk, name, arguments);
}

/* `command` is NULL unless it is piped in. */
static AwkOperand getline_from(Awk *awk, const Value *command)
{
    bool has_target = awk->code.at->kind == AWK_NAME || awk_is(awk->code.at, "$");
    AwkOperand target = has_target ? awk_operand(awk) : AWK_RECORD;
    const Value *file =
        !command && awk_accept(&awk->code, "<").len ? awk_load(awk, awk_operand(awk)) : NULL;
    if (awk->now.reached)
        awk_getline(awk, target, command ? command : file, command != NULL);
    return plain(awk->number);
}

AwkOperand awk_operand(Awk *awk)
{
    AwkCursor *code = &awk->code;
    AwkOperand operand;
    budget_enter(awk->budget);
    awk->fuel -= awk->fuel > 0;
    if (code->at->kind == AWK_NUMBER) {
        const Value *number = awk_input(awk->arena, NULL, code->at++->text);
        operand = plain(value_is(number, ALT_NUMBER) ? number : awk->number);
    } else if (code->at->kind == AWK_LITERAL || code->at->kind == AWK_REGEX) {
        Value like = {text_is_known(code->at->text) ? (Taint){0} : awk->code_taint};
        operand = plain(value_text_like(awk->arena, &like, code->at->text));
        operand.kind = code->at++->kind == AWK_REGEX ? AWK_PATTERN : AWK_VALUE;
    } else if (code->at->kind == AWK_CALL) {
        operand = plain(call(awk));
    } else if (awk_accept(code, "(").len) {
        operand = plain(bracketed(awk, ")"));
    } else if (awk_accept(code, "$").len) {
        AwkOperand number = awk_is(code->at, "++ -- -") ? unary(awk) : awk_operand(awk);
        operand = (AwkOperand){AWK_FIELD, number.kind == AWK_VARIABLE ? number.name : STR(""),
                               awk_load(awk, number)};
    } else if (awk_accept(code, "getline").len) {
        operand = getline_from(awk, NULL);
    } else {
        operand = (AwkOperand){AWK_VARIABLE, take_variable(awk)};
        if (awk_accept(code, "[").len)
            operand = (AwkOperand){AWK_ELEMENT, operand.name, bracketed(awk, "]")};
    }
    budget_leave(awk->budget);
    return operand;
}

/* `op` is `=`, or begins with an operator. */
static const Value *update(Awk *awk, AwkOperand target, Str op, const Value *value)
{
    if (target.kind >= AWK_VALUE)
        awk_fail(&awk->code);
    if (op.len > 1)
        value = awk_operate(awk, str_slice(op, 0, 1), awk_load(awk, target), value);
    awk_store(awk, target, value);
    return value;
}

static AwkOperand unary(Awk *awk)
{
    budget_enter(awk->budget);
    Str op = awk_accept(&awk->code, "! - + ++ --");
    AwkOperand operand = op.len ? unary(awk) : awk_operand(awk);
    if (op.len == 2) {
        operand = plain(update(awk, operand, op, awk_number(awk, 1)));
    } else if (str_is(op, "!")) {
        operand = plain(awk_of_truth(awk, truth_not(awk_truth(awk, awk_load(awk, operand)))));
    } else if (op.len) {
        operand = plain(awk_operate(awk, op, awk->none, awk_load(awk, operand)));
    } else if (operand.kind < AWK_VALUE && (op = awk_accept(&awk->code, "++ --")).len) {
        const Value *before = awk_operate(awk, STR("+"), awk_load(awk, operand), awk->none);
        update(awk, operand, op, awk_number(awk, 1));
        operand = plain(before);
    } else if ((op = awk_accept(&awk->code, "= += -= *= /= %= ^=")).len) {
        operand = plain(update(awk, operand, op, awk_expression(awk)));
    }
    if (awk_accept(&awk->code, "^ **").len) {
        const Value *base = awk_load(awk, operand);
        operand = plain(awk_operate(awk, STR("^"), base, awk_load(awk, unary(awk))));
    }
    budget_leave(awk->budget);
    return operand;
}

/* How tightly what comes next binds, as an operator. */
static int next_level(const Awk *awk)
{
    static const char *const operators[] = {
        "?", "||", "&&", "in", "~ !~", "< <= > >= == !=", "| |&", "( $ ! ++ --", "+ -", "* / %"};
    const AwkToken *next = awk->code.at;
    if (next->kind != AWK_SIGN || awk_is(next, awk->in_print ? "} ; , ) > | |&" : "} ; , )"))
        return next->kind > AWK_SIGN ? LEVEL_JOIN : LEVEL_NONE;
    int level = 0;
    while (level < LEVEL_NONE && !awk_is(next, operators[level]))
        level++;
    return level;
}

static const Value *choice(Awk *awk, Truth truth)
{
    budget_enter(awk->budget);
    AwkFork fork = awk_fork(awk, truth);
    const Value *yes = awk_expression(awk);
    awk_expect(&awk->code, ":");
    awk_other_arm(awk, &fork);
    const Value *no = awk_expression(awk);
    awk_rejoin(awk, fork);
    budget_leave(awk->budget);
    return value_join(awk->arena, truth == TRUTH_NO ? NULL : yes, truth == TRUTH_YES ? NULL : no);
}

static Truth logical(Awk *awk, int level, Truth left)
{
    AwkFork fork = awk_fork(awk, level == LEVEL_AND ? left : truth_not(left));
    Truth right = awk_truth(awk, awk_load(awk, binary(awk, level + 1)));
    awk_rejoin(awk, fork);
    return (level == LEVEL_AND ? truth_and : truth_or)(left, right);
}

static AwkOperand binary(Awk *awk, int loosest)
{
    AwkOperand result = unary(awk);
    for (int level; (level = next_level(awk)) >= loosest && level != LEVEL_NONE;) {
        const Value *left = awk_load(awk, result);
        Str op = level == LEVEL_JOIN ? STR("") : awk->code.at++->text;
        if (level == LEVEL_CHOICE) {
            result = plain(choice(awk, awk_truth(awk, left)));
        } else if (level <= LEVEL_AND) {
            result = plain(awk_of_truth(awk, logical(awk, level, awk_truth(awk, left))));
        } else if (level == LEVEL_IN) {
            const Items *array = awk_array(awk, take_variable(awk));
            result = plain(awk_of_truth(awk, awk_has_key(awk, array, left)));
        } else if (level == LEVEL_PIPE) {
            awk_expect(&awk->code, "getline");
            result = getline_from(awk, left);
        } else {
            AwkOperand right = binary(awk, level + 1);
            result = plain(awk_operate(awk, op, left,
                                       (level == LEVEL_MATCH ? as_pattern : awk_load)(awk, right)));
        }
    }
    return result;
}

const Value *awk_expression(Awk *awk)
{
    return awk_load(awk, binary(awk, LEVEL_CHOICE));
}

static bool ends_print(const AwkToken *token)
{
    return token->kind == AWK_END || awk_is(token, "; } \n > >> | |&");
}

Values awk_printed(Awk *awk)
{
    const AwkToken *first = awk->code.at;
    if (ends_print(first))
        return (Values){0};
    bool is_enclosed = ends_print(first + first->span + 1) && awk_accept(&awk->code, "(").len;
    awk->in_print = true;
    Values values = (is_enclosed ? enclosed(awk, ")", false) : list(awk, false)).values;
    awk->in_print = false;
    return values;
}
