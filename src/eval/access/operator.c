/* Arithmetic, and what the same symbols do to text, containers and objects. */
#include "base/unicode.h"
#include "eval/eval.h"
#include "value/number.h"

bool ev_integer(const Value *value, int64_t *number)
{
    Str text;
    size_t at = 0;
    if (value_only_of(value, ALT_NUMBER)) {
        *number = alt_of(value).number;
        return true;
    }
    if (!value_known_text(value, &text) || text.len == 0)
        return false;
    uint32_t code = utf8_next(text, &at);
    *number = code == UTF8_INVALID ? (unsigned char)text.ptr[0] : code;
    return at == text.len;
}

/* `//` and `%` round down, and `/` gives no integer. */
static bool calculate(Str symbol, int64_t a, int64_t b, int64_t *result)
{
    if (!str_among(symbol, "// %"))
        return !str_is(symbol, "/") && number_fold(symbol, a, b, result);
    if (!number_fold(str_slice(symbol, 0, 1), a, b, result))
        return false;
    if (a % b != 0 && (a < 0) != (b < 0))
        *result += symbol.len == 1 ? b : -1;
    return true;
}

static bool is_numeric(const Value *value)
{
    FOR_ALTS (alt, value)
        if (alt->kind != ALT_NUMBER &&
            (alt->kind != ALT_TEXT || alt->text.len != 1 || alt->text.ptr[0] != HOLE_NUMBER))
            return false;
    return true;
}

static const Value *unknown_result(Machine *m, const Operation *op)
{
    if (is_numeric(op->left) && is_numeric(op->right))
        return value_tainted(m->arena, m->number, taint_join(op->left->taint, op->right->taint));
    const Value *left = ev_blur(m, op->left), *right = ev_blur(m, op->right);
    bool lost = alt_of(right).text.ptr[0] == HOLE_LOST;
    return value_tainted(m->arena, lost ? right : left, lost ? left->taint : right->taint);
}

const Value *ev_repeat(Machine *m, const Value *one, const Value *times)
{
    bool known = alt_of(times).kind == ALT_NUMBER;
    int64_t count = known && alt_of(times).number > 0 ? alt_of(times).number : 0;
    if (alt_of(one).kind == ALT_TEXT) {
        Str text = alt_of(one).text;
        if (!known || count > LIMIT_ITEMS || text.len * count > LIMIT_TEXT_BYTES) {
            /* Any number of `../` may climb anywhere. */
            char hole = str_contains(text, STR("..")) ? HOLE_LOST : HOLE_OUTPUT;
            return value_concat(m->arena, one, value_hole(m->arena, hole, times->taint));
        }
        Buf repeated = {m->arena};
        for (int64_t i = 0; i < count; i++)
            buf_add(&repeated, text);
        budget_spend_bytes(m->budget, repeated.len + count);
        return value_text_like(m->arena, one, buf_str(&repeated));
    }
    const Items *items = alt_of(one).items;
    if (!known || items->rest || count > LIMIT_EVAL_RANGE || items->count > LIMIT_EVAL_RANGE)
        return ev_many(m, ev_any(m, items));
    Values repeated = {0};
    for (int64_t i = 0; i < count * (int64_t)items->count; i++)
        PUSH(m->arena, &repeated, items->items[i % items->count]);
    return ev_list(m, repeated, NULL);
}

/* Leaves out what is surely among `removed`. */
static const Value *difference(Machine *m, Items items, const Items *removed)
{
    Values kept = {0};
    ev_spend(m, items.count * removed->count / 8);
    for (size_t i = 0; i < items.count; i++) {
        Str text;
        bool goes = false;
        for (size_t k = 0; k < removed->count && value_known_text(items.items[i], &text); k++)
            goes |= !removed->items[k]->plural && value_equal(items.items[i], removed->items[k]);
        if (!goes)
            PUSH(m->arena, &kept, items.items[i]);
    }
    return value_list(m->arena, kept.items, kept.count, items.rest);
}

static const Value *container_operation(Machine *m, const Operation *op)
{
    char symbol = op->symbol.len == 1 ? op->symbol.ptr[0] : 0;
    bool has_dict = alt_of(op->left).kind == ALT_DICT || alt_of(op->right).kind == ALT_DICT;
    if (symbol == '|' && has_dict)
        return ev_native(m, STR("dict"), op->left, op->right);
    if (has_dict || !symbol || !strchr("+|-&^*", symbol))
        return unknown_result(m, op);
    if (symbol == '*')
        return alt_of(op->left).kind == ALT_LIST ? ev_repeat(m, op->left, op->right)
                                                 : ev_repeat(m, op->right, op->left);
    Items left = ev_elements(m, op->left), right = ev_elements(m, op->right);
    if (symbol == '-' || symbol == '&')
        return ev_thaw(m,
                       ev_pick(m, symbol == '-' ? difference(m, left, &right) : ev_tuple(m, left)));
    return ev_thaw(m, ev_concatenate(m, &left, &right));
}

static bool has_methods(const Value *one)
{
    return value_is(one, ALT_OBJECT) || value_is(one, ALT_NAME) || ev_as_cell(one, CELL_INSTANCE);
}

/* NULL unless one of the operands has it. */
static const Value *call_operator_method(Machine *m, const Operation *op)
{
    static const char *const methods[] = {"add",      "sub",    "mul",    "truediv", "mod",
                                          "floordiv", "pow",    "matmul", "and",     "or",
                                          "xor",      "lshift", "rshift"};
    if (!has_methods(op->left) && !has_methods(op->right))
        return NULL;
    size_t index = str_index_among(op->symbol, "+ - * / % // ** @ & | ^ << >>");
    const char *method = index == NOT_FOUND ? "" : methods[index];
    const Value *result = ev_call_special(m, op->left, str_format(m->arena, "__%s__", method),
                                          ev_args(m, op->right, NULL));
    return result ? result
                  : ev_call_special(m, op->right, str_format(m->arena, "__r%s__", method),
                                    ev_args(m, op->left, NULL));
}

static const Value *text_operation(Machine *m, const Operation *op)
{
    const Value *left = op->left, *right = op->right;
    bool left_text = alt_of(left).kind == ALT_TEXT, right_text = alt_of(right).kind == ALT_TEXT;
    bool left_literal = left_text && ev_is_telling(value_of(m->arena, alt_of(left)));
    bool right_literal = right_text && ev_is_telling(value_of(m->arena, alt_of(right)));
    if (str_is(op->symbol, "+") && (left_literal || right_literal || ev_mark_of(left) == HOLE_TEMP))
        return value_concat(m->arena, left, right);
    if (str_is(op->symbol, "*") && left_literal != right_literal)
        return left_literal ? ev_repeat(m, left, right) : ev_repeat(m, right, left);
    /* Only a path can be divided by text. */
    if (m->path_type.len && str_is(op->symbol, "/") &&
        (right_literal || (left_literal && right_text)))
        return ev_call_library(m, m->path_type,
                               ev_args(m, left_text ? left : ev_blur(m, left), right));
    return unknown_result(m, op);
}

static const Value *operate(Machine *m, const Value *right, const void *context)
{
    Operation op = *(const Operation *)context;
    op.right = right;
    const Value *result = m->semantics->operate ? m->semantics->operate(m, &op) : NULL;
    result = result ? result : call_operator_method(m, &op);
    if (result)
        return result;

    bool left_text = alt_of(op.left).kind == ALT_TEXT, right_text = alt_of(right).kind == ALT_TEXT;
    bool is_textual = (str_is(op.symbol, "+") && left_text && right_text) ||
                      (str_is(op.symbol, "*") && left_text != right_text);
    int64_t a, b, number;
    if (!is_textual && ev_integer(op.left, &a) && ev_integer(right, &b) &&
        calculate(op.symbol, a, b, &number))
        return value_tainted(m->arena, value_number(m->arena, number),
                             taint_join(op.left->taint, right->taint));

    op.left = ev_contents(m, op.left);
    op.right = ev_contents(m, right);
    if (op.left->count > 1 || op.right->count > 1)
        return ev_binary(m, op.symbol, op.left, op.right);
    AltKind left = alt_of(op.left).kind, other = alt_of(op.right).kind;
    if (left == ALT_LIST || left == ALT_DICT || other == ALT_LIST || other == ALT_DICT)
        return ev_assumed(m, container_operation(m, &op));
    return text_operation(m, &op);
}

static const Value *operate_on_left(Machine *m, const Value *left, const void *context)
{
    Operation op = *(const Operation *)context;
    op.left = left;
    return ev_each(m, ev_without_none(m, op.right), operate, &op);
}

const Value *ev_binary(Machine *m, Str symbol, const Value *a, const Value *b)
{
    enum { FEW_NUMBERS = 4 };
    Operation op = {symbol, ev_without_none(m, a), b};
    if (a == m->nothing || b == m->nothing)
        return ev_holds(m, a, ALT_LIST) ? a : ev_holds(m, b, ALT_LIST) ? b : m->nothing;
    bool plain_a = is_numeric(a) || is_open_hole(ev_mark_of(a));
    bool plain_b = is_numeric(b) || is_open_hole(ev_mark_of(b));
    bool unknown = ev_is_hole(a) || ev_is_hole(b) || a->count * b->count > FEW_NUMBERS;
    if (plain_a && plain_b && unknown)
        return unknown_result(m, &op);
    budget_enter(m->budget);
    m->work += a->count * b->count - 1;
    const Value *result = ev_each(m, op.left, operate_on_left, &op);
    budget_leave(m->budget);
    return ev_derived(m, ev_derived(m, result, a), b);
}
