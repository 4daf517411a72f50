#include "value/items.h"

const Value *items_any(Arena *arena, const Items *items)
{
    const Value *any =
        value_join(arena, value_join_all(arena, items->items, items->count), items->rest);
    return any ? value_with_plural(arena, any, false) : NULL;
}

Items items_sure(Arena *arena, const Items *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->plural) {
            Items unsure = {list->items + i, .count = list->count - i, list->rest};
            return (Items){list->items, .count = i, items_any(arena, &unsure)};
        }
    }
    return *list;
}

size_t list_position(const Items *list, int64_t index)
{
    bool from_end = index < 0;
    index += from_end ? (int64_t)list->count : 0;
    if ((from_end && list->rest) || index < 0 || (size_t)index >= list->count)
        return NOT_FOUND;
    size_t start = from_end ? (size_t)index : 0, end = from_end ? list->count : (size_t)index + 1;
    for (size_t i = start; i < end; i++)
        if (list->items[i]->plural)
            return NOT_FOUND;
    return (size_t)index;
}

const Value *list_at(Arena *arena, const Items *list, const int64_t *index)
{
    size_t position = index ? list_position(list, *index) : NOT_FOUND;
    if (position != NOT_FOUND)
        return list->items[position];
    const Value *unsure = items_sure(arena, list).rest;
    return index && (*index >= 0 || !unsure) ? unsure : items_any(arena, list);
}

const Value *list_with(Arena *arena, const Items *list, const int64_t *index, const Value *item)
{
    size_t position = index ? list_position(list, *index) : NOT_FOUND;
    if (position == NOT_FOUND)
        return value_list(arena, NULL, 0, value_join(arena, items_any(arena, list), item));
    Values changed = {0};
    for (size_t i = 0; i < list->count; i++)
        if (i != position || item)
            PUSH(arena, &changed, i == position ? item : list->items[i]);
    return value_list(arena, changed.items, changed.count, list->rest);
}

const Value *list_slice(Arena *arena, const Items *list, const Slice *slice)
{
    if (!slice)
        return value_list(arena, NULL, 0, items_any(arena, list));
    int64_t start = slice->has_start ? slice->start : 0;
    bool forward = slice->step == 1 && start >= 0 && (!slice->has_stop || slice->stop >= 0);
    /* What is cut off the front must be sure, but what is kept need not be. */
    bool keeps_end =
        forward && !slice->has_stop && (start == 0 || list_position(list, start - 1) != NOT_FOUND);
    Items sure = keeps_end ? *list : items_sure(arena, list);
    if (sure.rest && !forward)
        return value_list(arena, NULL, 0, items_any(arena, &sure));
    Slice within = slice_clamped(*slice, sure.count);
    Values kept = {0};
    for (int64_t i = within.start; within.step < 0 ? i > within.stop : i < within.stop;
         i += within.step)
        PUSH(arena, &kept, sure.items[i]);
    bool ends = slice->has_stop && (size_t)slice->stop <= sure.count;
    return value_list(arena, kept.items, kept.count, ends ? NULL : sure.rest);
}

const Value *list_concat(Arena *arena, const Items *a, const Items *b, size_t most)
{
    if (a->count >= most)
        return value_list(arena, a->items, a->count,
                          value_join(arena, a->rest, items_any(arena, b)));
    const Value **all = NEW_ARRAY(arena, const Value *, a->count + b->count + 1), *rest = b->rest;
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++)
        all[count++] = a->items[i];
    if (a->rest && b->count)
        all[count++] = value_with_plural(arena, a->rest, true);
    else
        rest = value_join(arena, a->rest, rest);
    for (size_t i = 0; i < b->count; i++)
        all[count++] = b->items[i];
    return value_list(arena, all, count, rest);
}

const Value *list_of_texts(Arena *arena, const Value *like, StrVec texts, const Value *rest)
{
    const Value **items = NEW_ARRAY(arena, const Value *, texts.count);
    for (size_t i = 0; i < texts.count; i++)
        items[i] = value_text_like(arena, like, texts.items[i]);
    return value_list(arena, items, texts.count, rest);
}

const Items *items_merged(Arena *arena, const Value *containers)
{
    const Value *merged = NULL;
    FOR_EACH (one, arena, containers)
        merged = value_widen(arena, merged, one);
    return alt_of(merged).items;
}

/* Whether two keys, each one alternative, are the same. */
static Truth alts_same(Alt a, Alt b)
{
    char first = a.kind == ALT_TEXT ? str_at(a.text, 0) : HOLE_LOST;
    char other = b.kind == ALT_TEXT ? str_at(b.text, 0) : HOLE_LOST;
    if (first != other && !is_mark(first) && !is_mark(other))
        return TRUTH_NO;
    if ((a.kind == ALT_TEXT && !text_is_known(a.text)) ||
        (b.kind == ALT_TEXT && !text_is_known(b.text))) {
        if (a.kind != b.kind)
            return TRUTH_MAYBE;
        Str left = text_known_prefix(a.text), right = text_known_prefix(b.text);
        return str_starts(left, right) || str_starts(right, left) ? TRUTH_MAYBE : TRUTH_NO;
    }
    if (a.kind <= ALT_NONE)
        return truth_from(alt_equal(a, b));
    return a.kind == b.kind ? TRUTH_MAYBE : TRUTH_NO;
}

const Value *items_lookup(Arena *arena, const Items *dict, const Value *key)
{
    Values found = {0};
    bool hides_earlier = false;
    for (size_t i = dict->keys ? dict->count : 0; !hides_earlier && i-- > 0;) {
        const Value *name = dict->keys[i];
        Truth same = TRUTH_NO;
        FOR_ALTS (a, name)
            FOR_ALTS (b, key)
                same = truth_or(same, alts_same(*a, *b));
        hides_earlier = same == TRUTH_YES && name->count == 1 && key->count == 1 && !name->plural;
        if (same != TRUTH_NO)
            PUSH(arena, &found, dict->items[i]);
    }
    return value_join(arena, values_any(arena, found), hides_earlier ? NULL : dict->rest);
}

bool key_is_definite(const Value *key)
{
    const Alt *alt = value_only(key);
    return alt && (alt->kind != ALT_TEXT || text_is_known(alt->text));
}

const Value *dict_with(Arena *arena, const Items *dict, const Value *key, const Value *item,
                       size_t most)
{
    Values keys = {0}, items = {0};
    bool found = false, definite = key_is_definite(key);
    for (size_t i = 0; i < dict->count; i++) {
        const Value *name = dict->keys[i], *held = dict->items[i];
        if (value_equal(name, key)) {
            held = definite ? item : value_join(arena, held, item);
            name = value_with_plural(arena, name, !definite);
            found = true;
        }
        if (held) {
            PUSH(arena, &keys, name);
            PUSH(arena, &items, held);
        }
    }
    const Value *rest = dict->rest;
    if (item && !found && dict->count >= most) {
        rest = value_join(arena, rest, value_tainted(arena, item, key->taint));
    } else if (item && !found) {
        /* A key that is not definite may be one that is there already, and then adds no entry. */
        PUSH(arena, &keys, keys.count && !definite ? value_with_plural(arena, key, true) : key);
        PUSH(arena, &items, item);
    }
    return value_dict(arena, keys.items, items.items, keys.count, rest);
}
