/* Making values. */
#include "base/limits.h"
#include "value/domain/private.h"

Value *value_new(Arena *arena, const Value *like, size_t count)
{
    Value *value = arena_alloc(arena, sizeof *value + count * sizeof(Alt));
    value->taint = like ? like->taint : (Taint){0};
    value->origin = like ? like->origin : (Site){0};
    value->plural = false;
    value->summarised = 0;
    value->count = count;
    return value;
}

const Value *value_like(Arena *arena, const Value *like, Alt alt)
{
    Value *value = value_new(arena, like, 1);
    value->alts[0] = alt;
    return value;
}

const Value *value_of(Arena *arena, Alt alt)
{
    if (alt.kind >= ALT_OBJECT && !alt.serial) /* addresses would differ from run to run */
        alt.serial = (uint32_t)(arena->used - (size_t)(arena->end - arena->next));
    return value_like(arena, NULL, alt);
}

const Value *value_text_like(Arena *arena, const Value *like, Str text)
{
    /* What was cut once stays short, or doubling it again and again would fill the memory. */
    bool was_cut = text.len > 2 * LIMIT_CUT_TEXT_BYTES && text.ptr[text.len - 1] == HOLE_LOST;
    if (text.len > LIMIT_TEXT_BYTES || was_cut)
        text = str_concat(arena, str_slice(text, 0, LIMIT_CUT_TEXT_BYTES), text_of_mark(HOLE_LOST));
    return value_like(arena, like, (Alt){ALT_TEXT, .text = text});
}

const Value *value_text(Arena *arena, Str text)
{
    return value_text_like(arena, NULL, text);
}

const Value *value_hole(Arena *arena, char mark, Taint taint)
{
    return value_text_like(arena, &(Value){.taint = taint}, text_of_mark(mark));
}

const Value *value_number(Arena *arena, int64_t number)
{
    return value_of(arena, (Alt){ALT_NUMBER, .number = number});
}

const Value *value_none(Arena *arena)
{
    return value_of(arena, (Alt){ALT_NONE});
}

const Value *value_name(Arena *arena, Str name)
{
    return value_of(arena, (Alt){ALT_NAME, .text = name});
}

/* Accounts for a member of a container, or replaces one that would make it too large to walk. */
static const Value *admit(Arena *arena, Items *container, Taint *taint, const Value *member)
{
    size_t weight = 1;
    unsigned depth = 1;
    FOR_ALTS (alt, member) {
        if (alt->kind == ALT_LIST || alt->kind == ALT_DICT) {
            weight += alt->items->weight;
            depth = alt->items->depth + 1 > depth ? alt->items->depth + 1 : depth;
            container->has_text |= alt->items->has_text;
        } else if (alt->kind == ALT_TEXT) {
            container->has_text |= alt->text.len != 1 || !is_hole(alt->text.ptr[0]);
        } else {
            container->has_text |= alt->kind == ALT_NAME || alt->kind == ALT_OBJECT;
        }
    }
    *taint = taint_join(*taint, member->taint);
    if (weight > 1 &&
        (depth > LIMIT_VALUE_DEPTH || container->weight + weight > LIMIT_VALUE_WEIGHT))
        return value_hole(arena, HOLE_LOST, member->taint);
    container->weight += weight;
    container->depth = depth > container->depth ? depth : container->depth;
    return member;
}

static const Value *container(Arena *arena, AltKind kind, const Value *const *keys,
                              const Value *const *items, size_t count, const Value *rest)
{
    for (; count > LIMIT_ITEMS; count--)
        rest = value_join(arena, rest, items[count - 1]);

    Items *made = NEW(arena, Items);
    Taint taint = {0};
    const Value **own_items = NEW_ARRAY(arena, const Value *, count);
    const Value **own_keys = kind == ALT_DICT ? NEW_ARRAY(arena, const Value *, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        own_items[i] = admit(arena, made, &taint, items[i]);
        if (own_keys)
            own_keys[i] = admit(arena, made, &taint, keys[i]);
    }
    made->items = own_items;
    made->keys = own_keys;
    made->count = count;
    made->rest = rest ? admit(arena, made, &taint, rest) : NULL;
    return value_like(arena, &(Value){.taint = taint}, (Alt){kind, .items = made});
}

const Value *value_list(Arena *arena, const Value *const *items, size_t count, const Value *rest)
{
    return container(arena, ALT_LIST, NULL, items, count, rest);
}

const Value *value_dict(Arena *arena, const Value *const *keys, const Value *const *items,
                        size_t count, const Value *rest)
{
    return container(arena, ALT_DICT, keys, items, count, rest);
}

const Value *value_object(Arena *arena, Str type, const Table *attributes, Taint taint)
{
    Object *object = arena_copy(arena, &(Object){type, attributes}, sizeof *object);
    return value_with_taint(arena, value_of(arena, (Alt){ALT_OBJECT, .object = object}), taint);
}

static Value *duplicate(Arena *arena, const Value *value)
{
    return arena_copy(arena, value, sizeof *value + value->count * sizeof(Alt));
}

const Value *value_with_taint(Arena *arena, const Value *value, Taint taint)
{
    if (taint.kinds == value->taint.kinds && str_equal(taint.host, value->taint.host))
        return value;
    Value *copy = duplicate(arena, value);
    copy->taint = taint;
    return copy;
}

const Value *value_tainted(Arena *arena, const Value *value, Taint taint)
{
    return value_with_taint(arena, value, taint_join(value->taint, taint));
}

const Value *value_from(Arena *arena, const Value *value, Site origin)
{
    Value *copy = duplicate(arena, value);
    copy->origin = origin;
    return copy;
}

const Value *value_or_from(Arena *arena, const Value *value, Site origin)
{
    return value->origin.source ? value : value_from(arena, value, origin);
}

const Value *value_with_plural(Arena *arena, const Value *value, bool plural)
{
    if (value->plural == plural)
        return value;
    Value *copy = duplicate(arena, value);
    copy->plural = plural;
    return copy;
}

const Value *value_alt(Arena *arena, const Value *value, size_t index)
{
    Alt alt = value->alts[index];
    if (value->count == 1 && !alt.origin.source)
        return value;
    Site origin = alt.origin.source ? alt.origin : value->origin;
    alt.origin = (Site){0};
    return value_like(arena, &(Value){.taint = value->taint, .origin = origin}, alt);
}

const Value *value_copy_text(Arena *arena, const Value *value)
{
    Value *copy = duplicate(arena, value);
    copy->origin = (Site){0};
    copy->taint.host = str_copy(arena, copy->taint.host);
    copy->count = 0;
    FOR_ALTS (alt, value)
        if (alt->kind == ALT_TEXT)
            copy->alts[copy->count++] = (Alt){ALT_TEXT, .text = str_copy(arena, alt->text)};
    if (copy->count < value->count)
        copy->alts[copy->count++] = (Alt){ALT_NONE};
    return copy;
}
