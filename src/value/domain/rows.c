/* Rows of values: arguments, the parts of a text, what a model's expression gives. */
#include "value/value.h"

Values values_one(Arena *arena, const Value *value)
{
    return value ? (Values){arena_copy(arena, &value, sizeof value), 1, 1} : (Values){0};
}

const Value *values_any(Arena *arena, Values values)
{
    return value_join_all(arena, values.items, values.count);
}

Values values_slice(Values values, size_t start, size_t end)
{
    end = end > values.count ? values.count : end;
    return start < end ? (Values){values.items + start, end - start, end - start} : (Values){0};
}

Taint values_taint(Values values)
{
    Taint taint = {0};
    for (size_t i = 0; i < values.count; i++)
        taint = taint_join(taint, values.items[i]->taint);
    return taint;
}

const Value *values_text(Arena *arena, Values values, Str separator)
{
    return value_join_texts(arena, values.items, values.count, separator);
}
