#include "value/number.h"

static bool power(int64_t base, int64_t exponent, int64_t *result)
{
    *result = 1;
    for (int64_t i = 0; i < exponent && exponent < 64; i++)
        if (__builtin_mul_overflow(*result, base, result))
            return false;
    return exponent >= 0 && exponent < 64;
}

bool number_fold(Str op, int64_t a, int64_t b, int64_t *result)
{
    if (str_is(op, "+"))
        return !__builtin_add_overflow(a, b, result);
    if (str_is(op, "-"))
        return !__builtin_sub_overflow(a, b, result);
    if (str_is(op, "*"))
        return !__builtin_mul_overflow(a, b, result);
    if (str_is(op, "**"))
        return power(a, b, result);
    if (str_is(op, "<<"))
        return power(2, b, result) && !__builtin_mul_overflow(a, *result, result);
    if (str_among(op, "/ %") && b != 0 && a != INT64_MIN)
        *result = str_is(op, "/") ? a / b : a % b;
    else if (str_is(op, ">>") && b >= 0 && b < 64)
        *result = a >> b;
    else if (str_among(op, "& | ^"))
        *result = str_is(op, "&") ? a & b : str_is(op, "|") ? a | b : a ^ b;
    else if (str_among(op, "&& ||"))
        *result = str_is(op, "&&") ? a && b : a || b;
    else if (str_among(op, "< <= > >= == !="))
        *result = str_among(op, a < b ? "< <= !=" : a > b ? "> >= !=" : "== <= >=");
    else
        return false;
    return true;
}
