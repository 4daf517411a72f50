/* Subscripts and slices: reading, assigning and deleting. */

#include "eval/eval.h"
#include "model/secrets.h"

/* NULL unless the key is one number, which is kept in `*index`. */
static const int64_t *as_index(const Value *key, int64_t *index)
{
    const Alt *alt = value_only_of(key, ALT_NUMBER);
    *index = alt ? alt->number : 0;
    return alt ? index : NULL;
}

static const Value *list_item(Machine *m, const Items *items, const Value *key)
{
    int64_t index;
    bool is_constant = as_index(key, &index);
    size_t position = is_constant ? list_position(items, index) : NOT_FOUND;
    ev_spend(m, position == NOT_FOUND ? items->count : items->count / 64);
    if (position != NOT_FOUND)
        return items->items[position];
    const Value *item = list_at(m->arena, items, is_constant ? &index : NULL);
    if (m->semantics->missing_is_none && !(item && ev_is_hole(item)))
        item = value_join(m->arena, item, ev_assumed(m, m->none));
    return !item ? m->unknown : is_constant ? ev_pick(m, item) : item;
}

static const Value *text_item(Machine *m, const Value *one, const Value *key)
{
    int64_t index;
    Str name;
    if (as_index(key, &index) && !ev_is_hole(one) && index < INT64_MAX)
        return ev_slice(m, one, key, index == -1 ? NULL : value_number(m->arena, index + 1), NULL);
    const Value *item = value_tainted(m->arena, ev_blur(m, one), key->taint);
    return value_known_text(key, &name) ? secrets_member(m->analysis, item, name) : item;
}

const Value *ev_environment_entry(Machine *m, const Value *mapping, const Call *call)
{
    const Value *key = ev_argument(call, 0);
    Str name;
    if (!value_known_text(key, &name))
        return NULL;
    const Items *dict = alt_of(mapping).kind == ALT_DICT ? alt_of(mapping).items : NULL;
    if (dict && items_lookup(m->arena, dict, key) == dict->rest && dict->rest)
        mapping = dict->rest;
    bool is_environment =
        ev_mark_of(mapping) == HOLE_ENVIRONMENT && mapping->taint.kinds & TAINT_SECRET;
    return is_environment ? ev_apply_model(m, m->getenv, NULL, call) : NULL;
}

static const Value *plain_item(Machine *m, const Value *one, const void *key)
{
    const Value *found =
        ev_real_taint(one) ? ev_environment_entry(m, one, ev_args(m, key, NULL)) : NULL;
    const Items *items = alt_of(one).items;
    if (found || value_is(one, ALT_LIST))
        return found ? found : list_item(m, items, key);
    if (!value_is(one, ALT_DICT))
        return value_is(one, ALT_TEXT) ? text_item(m, one, key) : ev_blur(m, one);
    ev_spend(m, items->count / (value_only(key) ? 8 : 1));
    found = items_lookup(m->arena, items, key);
    m->misses += !found;
    bool is_sure = key_is_definite(key) && ev_is_sure(key) && ev_is_sure(one);
    for (size_t i = 0; found && is_sure && ev_is_own_callable(found) && i < items->count; i++)
        ev_spare(m, items->items[i]);
    return found ? found : m->semantics->missing_is_none ? m->none : m->unknown;
}

static const Value *item_of_one(Machine *m, const Value *one, const void *key)
{
    const Cell *cell = ev_cell_of(one), *container = ev_as_cell(one, CELL_CONTAINER);
    CellKind kind = cell ? cell->kind : 0;
    Str name;
    if (kind == CELL_ESCAPE)
        return value_known_text(key, &name) ? ev_attribute(m, one, name) : one;
    if (kind == CELL_VIEW || (value_is(one, ALT_NAME) && str_equal(alt_of(one).text, m->globals)))
        return ev_attribute_named(m, cell ? cell->target : one, key);
    if (alt_of(one).kind >= ALT_NAME && !container) {
        const Value *result = ev_call_special(m, one, STR("__getitem__"), ev_args(m, key, NULL));
        if (result || (m->semantics->entries_are_attributes && value_is(key, ALT_TEXT)))
            return result ? result : ev_attribute_named(m, one, key);
    }
    if (kind == CELL_CLASS) /* an enumeration, or generic as in `Stack[int]()` */
        return ev_held(m, cell) ? ev_any_element(m, one) : one;
    if (container && container->container.is_set)
        return ev_pick(m, ev_any_element(m, one));
    const Value *base = kind == CELL_INSTANCE ? ev_held(m, cell) : NULL;
    const Value *contents = ev_contents(m, base ? base : one);
    const Value *item = ev_derived(m, ev_each(m, contents, plain_item, key), contents);
    if (container && container->other && item == m->unknown) { /* a defaultdict */
        item = ev_call(m, container->other, &(Call){0});
        ev_set_item(m, one, key, item);
    }
    return cell ? value_tainted(m->arena, item, one->taint) : item;
}

const Value *ev_item(Machine *m, const Value *object, const Value *key)
{
    return ev_derived(m, ev_dispatch(m, object, item_of_one, key), key);
}

static const Value *slice_of_one(Machine *m, const Value *one, const void *context)
{
    bool is_known = context != NULL;
    Slice slice = is_known ? *(const Slice *)context : (Slice){0};
    Alt alt = alt_of(one);
    if (alt.kind == ALT_LIST) {
        ev_spend(m, alt.items->count / 8);
        const Value *part = list_slice(m->arena, alt.items, context);
        return ev_thaw(m,
                       is_known && !slice.has_start && !slice.has_stop ? part : ev_pick(m, part));
    }
    if (alt.kind != ALT_TEXT || !is_known)
        return ev_as_cell(one, CELL_ESCAPE) ? one : ev_blur(m, one);
    budget_spend(m->budget, 1 + alt.text.len / (slice.step == 1 ? 32 : 4));
    const Value *part = value_text_like(m->arena, one, text_slice(m->arena, alt.text, slice));
    /* So little of a secret is how people show which one it is. */
    enum { FEW = 12 };
    bool is_short = slice.has_stop && slice.start >= 0 && slice.stop >= 0
                        ? slice.stop <= FEW
                        : slice.start < 0 && slice.start >= -FEW && slice.step > 0;
    return is_short ? ev_made_of(m, part) : part;
}

/* False if it is left out. */
static bool read_bound(const Value *bound, int64_t *number, bool *is_known)
{
    if (!bound || value_is(bound, ALT_NONE))
        return false;
    *is_known &= as_index(bound, number) && *number <= INT32_MAX && *number >= -INT32_MAX;
    return true;
}

const Value *ev_slice(Machine *m, const Value *object, const Value *start, const Value *stop,
                      const Value *step)
{
    Slice slice = {0, 0, 1};
    bool is_known = true;
    slice.has_start = read_bound(start, &slice.start, &is_known);
    slice.has_stop = read_bound(stop, &slice.stop, &is_known);
    read_bound(step, &slice.step, &is_known);
    return ev_assumed(m, ev_dispatch(m, ev_contents(m, object), slice_of_one,
                                     is_known && slice.step ? &slice : NULL));
}

typedef struct {
    const Value *key, *value;
} ItemAccess;

static const Value *with_item(Machine *m, const Value *one, const void *context)
{
    const ItemAccess *access = context;
    const Items *items = alt_of(one).items;
    if (alt_of(one).kind == ALT_DICT)
        return ev_with_entry(m, items, access->key ? access->key : m->unknown, access->value);
    if (alt_of(one).kind != ALT_LIST)
        return one;
    ev_spend(m, items->count / 4);
    int64_t index;
    const Value *added =
        access->value && !access->key ? ev_any_element(m, access->value) : access->value;
    return list_with(m->arena, items, as_index(access->key, &index), added);
}

static const Value *set_item_of_one(Machine *m, const Value *one, const void *context)
{
    const ItemAccess *access = context;
    Cell *cell = ev_cell_of(one);
    const Value *key = access->key ? access->key : m->unknown;
    if (cell && cell->kind == CELL_CONTAINER) {
        ev_hold(m, cell, ev_each(m, ev_contents(m, cell->value), with_item, access));
    } else if (cell && cell->kind == CELL_VIEW) {
        ev_set_attribute_named(m, cell->target, key, access->value);
    } else if (alt_of(one).kind >= ALT_NAME) {
        Str method = access->value ? STR("__setitem__") : STR("__delitem__");
        if (!ev_call_special(m, one, method, ev_args(m, key, access->value)) && cell) {
            const Value *base = ev_held(m, cell);
            if (ev_as_cell(base, CELL_CONTAINER))
                set_item_of_one(m, base, access);
            else if (m->semantics->entries_are_attributes)
                ev_set_attribute_named(m, one, key, access->value);
        }
    }
    return one;
}

void ev_set_item(Machine *m, const Value *object, const Value *key, const Value *value)
{
    ev_dispatch(m, object, set_item_of_one, &(ItemAccess){key, value});
}
