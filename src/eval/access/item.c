/* Subscripts and slices: reading, assigning and deleting. */

#include "eval/eval.h"
#include "model/secrets.h"

typedef struct {
    const Value *key, *value;
} ItemAccess;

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
    if (!as_index(key, &index) || ev_is_hole(one) || index == INT64_MAX)
        return value_tainted(m->arena, ev_blur(m, one), key->taint);
    return ev_slice(m, one, key, index == -1 ? NULL : value_number(m->arena, index + 1), NULL);
}

const Value *ev_environment_entry(Machine *m, const Value *mapping, const Call *call)
{
    const Value *key = ev_argument(call, 0);
    Str name;
    if (!key || !value_known_text(key, &name))
        return NULL;
    const Items *dict = alt_of(mapping).kind == ALT_DICT ? alt_of(mapping).items : NULL;
    if (dict && items_lookup(m->arena, dict, key) == dict->rest && dict->rest)
        mapping = dict->rest;
    bool is_environment =
        ev_mark_of(mapping) == HOLE_ENVIRONMENT && mapping->taint.kinds & TAINT_SECRET;
    return is_environment ? ev_apply_model(m, m->getenv, NULL, call) : NULL;
}

static const Value *plain_item(Machine *m, const Value *one, const void *context)
{
    const ItemAccess *access = context;
    const Value *variable =
        ev_real_taint(one) ? ev_environment_entry(m, one, ev_args(m, access->key, NULL)) : NULL;
    if (variable)
        return variable;
    Alt alt = alt_of(one);
    if (alt.kind == ALT_LIST)
        return list_item(m, alt.items, access->key);
    Str name;
    if (alt.kind == ALT_TEXT) {
        const Value *item = text_item(m, one, access->key);
        return value_known_text(access->key, &name) ? secrets_member(m->analysis, item, name)
                                                    : item;
    }
    if (alt.kind != ALT_DICT)
        return ev_blur(m, one);
    ev_spend(m, alt.items->count / (access->key->count > 1 ? 1 : 8));
    const Value *found = items_lookup(m->arena, alt.items, access->key);
    m->misses += !found;
    bool is_sure = key_is_definite(access->key) &&
                   !((access->key->taint.kinds | one->taint.kinds) & TAINT_ASSUMED);
    for (size_t i = 0; found && is_sure && ev_is_own_callable(found) && i < alt.items->count; i++)
        ev_spare(m, alt.items->items[i]);
    return found ? found : m->semantics->missing_is_none ? m->none : m->unknown;
}

static const Value *item_of_one(Machine *m, const Value *one, const void *context)
{
    const ItemAccess *access = context;
    Alt alt = alt_of(one);
    const Cell *cell = ev_cell_of(one);
    if (cell && cell->kind == CELL_VIEW)
        return ev_attribute_named(m, cell->target, access->key);
    Str name;
    if (cell && cell->kind == CELL_ESCAPE)
        return value_known_text(access->key, &name) ? ev_attribute(m, one, name) : one;
    if (alt.kind == ALT_NAME && str_equal(alt.text, m->globals))
        return ev_attribute_named(m, one, access->key);
    if (alt.kind >= ALT_NAME && !(cell && cell->kind == CELL_CONTAINER)) {
        const Value *result =
            ev_call_special(m, one, STR("__getitem__"), ev_args(m, access->key, NULL));
        if (result)
            return result;
        if (m->semantics->entries_are_attributes && value_is(access->key, ALT_TEXT))
            return ev_attribute_named(m, one, access->key);
    }
    if (cell && cell->kind == CELL_CLASS) /* an enumeration, or generic as in `Stack[int]()` */
        return ev_held(m, cell) ? ev_any_element(m, one) : one;
    const Value *base = cell && cell->kind == CELL_INSTANCE ? ev_held(m, cell) : NULL;
    if (cell && cell->kind == CELL_CONTAINER && cell->container.is_set)
        return ev_pick(m, ev_any_element(m, one));
    const Value *contents = ev_contents(m, base ? base : one);
    const Value *item = ev_derived(m, ev_each(m, contents, plain_item, access), contents);
    if (!cell || cell->kind != CELL_CONTAINER || !cell->other)
        return cell ? value_tainted(m->arena, item, one->taint) : item;
    if (item == m->unknown) { /* a defaultdict */
        item = ev_call(m, cell->other, &(Call){0});
        ev_set_item(m, one, access->key, item);
    }
    return item;
}

const Value *ev_item(Machine *m, const Value *object, const Value *key)
{
    return ev_derived(m, ev_dispatch(m, object, item_of_one, &(ItemAccess){key}), key);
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
        const Value *contents = ev_contents(m, cell->value);
        ev_hold(m, cell, ev_each(m, contents, with_item, access));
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
