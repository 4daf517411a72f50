/* Reaching the alternatives of a value, in ways that cannot depend on their order. */
#include "value/domain/private.h"

const Value *value_next(Arena *arena, const Value *value, const Value **cursor)
{
    const Alt *alt = (const void *)*cursor;
    if (alt == value->alts + value->count)
        return NULL;
    *cursor = (const void *)(alt + 1);
    return value_alt(arena, value, (size_t)(alt - value->alts));
}

bool value_is(const Value *value, AltKind kind)
{
    return value->alts[0].kind == kind && value->alts[value->count - 1].kind == kind;
}

bool value_may_be(const Value *value, AltKind kind)
{
    FOR_ALTS (alt, value)
        if (alt->kind == kind)
            return true;
    return false;
}

bool value_any(const Value *value, AltTest *test, const void *context)
{
    FOR_ALTS (alt, value)
        if (test(*alt, context))
            return true;
    return false;
}

bool value_all(const Value *value, AltTest *test, const void *context)
{
    FOR_ALTS (alt, value)
        if (!test(*alt, context))
            return false;
    return true;
}

const Value *value_keep(Arena *arena, const Value *value, AltTest *test, const void *context)
{
    if (value->count == 1)
        return test(*value->alts, context) ? value : NULL;
    Value *kept = value_new(arena, value, value->count);
    kept->plural = value->plural;
    kept->count = 0;
    FOR_ALTS (alt, value)
        if (test(*alt, context))
            kept->alts[kept->count++] = *alt;
    return kept->count == value->count ? value : kept->count ? kept : NULL;
}

static bool is_of_kinds(Alt alt, const void *kinds)
{
    return *(const unsigned *)kinds >> alt.kind & 1;
}

const Value *value_keep_kind(Arena *arena, const Value *value, AltKind kind)
{
    return value_keep(arena, value, is_of_kinds, &(unsigned){1U << kind});
}

const Value *value_drop_kind(Arena *arena, const Value *value, AltKind kind)
{
    return value_may_be(value, kind)
               ? value_keep(arena, value, is_of_kinds, &(unsigned){~(1U << kind)})
               : value;
}

bool value_has_mark(const Value *value, char mark)
{
    FOR_ALTS (alt, value)
        if (alt->kind == ALT_TEXT && text_has(alt->text, mark))
            return true;
    return false;
}

const Value *value_map(Arena *arena, const Value *value, ValueMap *map, const void *context)
{
    const Value *result = NULL;
    FOR_EACH (one, arena, value)
        result = value_join(arena, result, map(arena, one, context));
    return result;
}

const Value *value_map_pairs(Arena *arena, const Value *a, const Value *b, ValuePairMap *map,
                             const void *context)
{
    if (a->count == 1 && b->count == 1)
        return map(arena, value_alt(arena, a, 0), value_alt(arena, b, 0), context);
    Values results = {0};
    FOR_EACH (left, arena, a) {
        FOR_EACH (right, arena, b) {
            const Value *result = map(arena, left, right, context);
            if (result)
                PUSH(arena, &results, result);
        }
    }
    return values_any(arena, results);
}
