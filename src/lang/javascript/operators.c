/* Where JavaScript's operators and conversions differ from the evaluator's own. */
#include "lang/javascript/interpret.h"
#include "value/number.h"

const Value *js_to_text(Machine *m, const Value *one)
{
    const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
    if (value_is(one, ALT_NONE))
        return value_text(m->arena, STR("undefined"));
    if (instance)
        return ev_call_special(m, one, STR("toString"), &(Call){0});
    return ev_holds(m, one, ALT_LIST) ? js_join(m, one, NULL) : NULL;
}

static bool is_number(const Value *one)
{
    return value_is(one, ALT_NUMBER) || value_is(one, ALT_NONE) || ev_mark_of(one) == HOLE_NUMBER;
}

static bool calculate_bits(Str symbol, uint32_t a, uint32_t b, int64_t *result)
{
    char first = symbol.ptr[0];
    uint32_t bits = first == '&'   ? a & b
                    : first == '|' ? a | b
                    : first == '^' ? a ^ b
                    : first == '<' ? a << b % 32
                                   : a >> b % 32;
    *result = symbol.len == 3 ? (int64_t)bits : (int32_t)bits;
    return !str_is(symbol, ">>") || a <= INT32_MAX;
}

/* False unless the result is an integer that a double holds exactly. */
static bool calculate(Str symbol, int64_t a, int64_t b, int64_t *result)
{
    const int64_t exact = INT64_C(1) << 53;
    if (a <= -exact || a >= exact || b <= -exact || b >= exact)
        return false;
    if (!str_among(symbol, "+ - * / % **"))
        return calculate_bits(symbol, (uint32_t)a, (uint32_t)b, result);
    return number_fold(symbol, a, b, result) && (!str_is(symbol, "/") || a % b == 0) &&
           *result > -exact && *result < exact;
}

const Value *js_operate(Machine *m, const Operation *operation)
{
    const Value *left = operation->left, *right = operation->right;
    if (str_is(operation->symbol, "+") && !(is_number(left) && is_number(right)))
        return value_concat(m->arena, ev_text(m, left), ev_text(m, right));
    int64_t a, b, result;
    Taint taint = taint_derived(taint_join(left->taint, right->taint));
    bool is_known = value_known_number(left, &a) && value_known_number(right, &b) &&
                    calculate(operation->symbol, a, b, &result);
    return value_tainted(m->arena, is_known ? value_number(m->arena, result) : m->number, taint);
}

static bool is_given(Alt alt, const void *context)
{
    (void)context;
    return alt.kind != ALT_TEXT || alt.text.len != 1 ||
           (alt.text.ptr[0] != HOLE_ENVIRONMENT && alt.text.ptr[0] != HOLE_INPUT);
}

/* In `process.env.OUT || 'dist'` the default stands, as a parameter's does, while nothing is known
 * of the setting. */
const Value *js_eval_defaulted(Machine *m, Ast *node)
{
    const Value *value = ev_eval(m, node->kids[0]);
    const Value *given = value->count > 1 && !ev_real_taint(value)
                             ? value_keep(m->arena, value, is_given, NULL)
                             : NULL;
    bool stands = given && given->count < value->count && value_is(given, ALT_TEXT) &&
                  ev_is_telling(given) && value_summary(m->arena, given).len;
    return stands ? ev_assumed(m, given) : value;
}
