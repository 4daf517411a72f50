/* Changing lists and sets, and their methods. */
#include <stdlib.h>

#include "eval/eval.h"

const Value *ev_concatenate(Machine *m, const Items *a, const Items *b)
{
    ev_spend(m, 1 + (a->count + b->count) / 16);
    return list_concat(m->arena, a, b, LIMIT_EVAL_GROWTH);
}

const Value *ev_spliced(Machine *m, const Items *items, const Value *position, size_t count,
                        const Items *more)
{
    int64_t index;
    Items sure = items_sure(m->arena, items);
    if (!value_known_number(position, &index) ||
        (sure.rest && (index < 0 || (size_t)index + count > sure.count)))
        return value_list(m->arena, NULL, 0,
                          value_join(m->arena, ev_any(m, items), ev_any(m, more)));
    index += index < 0 ? (int64_t)items->count : 0;
    Values all = {(const Value **)items->items, items->count};
    Values head = values_slice(all, 0, index < 0 ? 0 : (size_t)index);
    Values tail = values_slice(all, head.count + count, SIZE_MAX);
    const Value *front = ev_concatenate(m, &(Items){head.items, .count = head.count}, more);
    return ev_concatenate(m, alt_of(front).items,
                          &(Items){tail.items, .count = tail.count, items->rest});
}

void ev_change(Machine *m, Cell *cell, Change *change, const void *context)
{
    const Value *contents = ev_held(m, cell), *changed = NULL;
    /* Contents are unset where the container was made in a branch that has since been left. */
    FOR_EACH (one, m->arena, contents ? contents : ev_tuple(m, (Items){0})) {
        const Value *other = value_is(one, ALT_LIST) ? change(m, alt_of(one).items, context) : NULL;
        changed = value_join(m->arena, changed, other ? other : one);
    }
    ev_hold(m, cell, changed);
}

static const Value *extended(Machine *m, const Items *items, const void *context)
{
    const Items *more = context;
    /* More of what a loop has added already says nothing new. */
    if (items->rest && more->count == 1 && !more->rest && value_equal(items->rest, more->items[0]))
        return NULL;
    return ev_concatenate(m, items, more);
}

void ev_extend(Machine *m, Cell *list, const Items *more)
{
    ev_change(m, list, extended, more);
}

void ev_append(Machine *m, Cell *list, const Value *item)
{
    if (item != m->nothing)
        ev_extend(m, list, &(Items){&item, .count = 1});
}

static int by_text(const void *a, const void *b)
{
    return str_compare(alt_of(*(const Value *const *)a).text,
                       alt_of(*(const Value *const *)b).text);
}

static const Value *in_order(Machine *m, const Items *items, const void *call)
{
    bool is_exact = !items->rest && ((const Call *)call)->args.keywords.count == 0;
    size_t texts = 0;
    Str text;
    ev_spend(m, items->count);
    for (size_t i = 0; i < items->count; i++) {
        is_exact &= value_known_text(items->items[i], &text) && !items->items[i]->plural;
        texts += value_is(items->items[i], ALT_TEXT) ? items->items[i]->count : LIMIT_ITEMS;
    }
    if (is_exact && items->count) {
        const Value **copy = arena_copy(m->arena, items->items, items->count * sizeof *copy);
        qsort(copy, items->count, sizeof *copy, by_text);
        return value_list(m->arena, copy, items->count, NULL);
    }
    /* Items that one value cannot hold are better kept out of order than lost. */
    return texts < LIMIT_ALTERNATIVES ? value_list(m->arena, NULL, 0, items_any(m->arena, items))
                                      : NULL;
}

/* With no position, at the front. */
static const Value *inserted(Machine *m, const Items *items, const void *call)
{
    Values args = ((const Call *)call)->args.positional;
    const Value *position = args.count > 1 ? args.items[0] : value_number(m->arena, 0);
    return ev_spliced(m, items, position, 0, &(Items){&args.items[args.count - 1], .count = 1});
}

/* `index` is NULL if we cannot tell which. */
static const Value *without_item(Machine *m, const Items *items, const void *index)
{
    ev_spend(m, items->count / (index && !items->rest ? 16 : 1));
    return list_with(m->arena, items, index, NULL);
}

static const Value *without_value(Machine *m, const Items *items, const void *value)
{
    for (int64_t at = 0; key_is_definite(value) && (size_t)at < items->count; at++)
        if (value_equal(items->items[at], value))
            return without_item(m, items, &at);
    return ev_pick(m, ev_tuple(m, *items));
}

enum { POP_LAST, POP_FIRST, POP_WAITING };

static const Value *pop(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    const Value *contents = ev_contents(m, call->args.self);
    const Value *given = ev_variant(call) == POP_LAST ? ev_argument(call, 0) : NULL;
    int64_t index = ev_variant(call) == POP_LAST ? -1 : 0;
    bool is_known = !given || value_known_number(given, &index);
    if (ev_variant(call) == POP_WAITING)
        ev_wait(m);
    /* A loop that drains a list is not unrolled, so there each `pop` may take any item. */
    bool is_ordered = cell && !cell->container.is_set;
    bool is_exact = is_known && is_ordered && !m->analysis->uncertain && contents->count == 1;
    size_t at = is_exact ? list_position(alt_of(contents).items, index) : NOT_FOUND;
    if (is_ordered)
        ev_change(m, cell, without_item, is_known ? &index : NULL);
    else if (cell)
        cell->is_exposed = true; /* the item is left in */
    return at == NOT_FOUND ? ev_any_element(m, contents) : alt_of(contents).items->items[at];
}

enum { LIST_APPEND, LIST_EXTEND, LIST_INSERT, LIST_REMOVE, LIST_REVERSE, LIST_SORT, LIST_CLEAR };

/* The methods that change a list and give nothing. A plain list stays as it is. */
static const Value *change_list(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    Items args = ev_positional(call, 0);
    const Value *first = ev_nth(&args, 0);
    int change = ev_variant(call);
    if (!cell)
        return NULL;
    if (change == LIST_APPEND && first) {
        ev_append(m, cell, first);
    } else if (change == LIST_EXTEND) {
        for (size_t i = 0; i < ev_extent(&args); i++) {
            Items more = ev_elements(m, ev_nth(&args, i));
            ev_extend(m, cell, &more);
        }
    } else if (change == LIST_INSERT && args.count) {
        ev_change(m, cell, inserted, call);
    } else if (change == LIST_REMOVE && first) {
        ev_change(m, cell, without_value, first);
    } else if (change == LIST_REVERSE) {
        ev_hold(m, cell, ev_contents(m, ev_native(m, STR("reversed"), cell->value, NULL)));
    } else if (change == LIST_SORT) {
        ev_change(m, cell, in_order, call);
        cell->container.is_set = true;
    } else if (change == LIST_CLEAR) {
        ev_hold(m, cell, ev_tuple(m, (Items){0}));
    }
    return m->none;
}

const NamedNative ev_list_natives[] = {
    {STR_INIT("append"), change_list, NATIVE_OF_LIST, LIST_APPEND},
    {STR_INIT("extend"), change_list, NATIVE_OF_LIST, LIST_EXTEND},
    {STR_INIT("insert"), change_list, NATIVE_OF_LIST, LIST_INSERT},
    {STR_INIT("remove"), change_list, NATIVE_OF_LIST, LIST_REMOVE},
    {STR_INIT("reverse"), change_list, NATIVE_OF_LIST, LIST_REVERSE},
    {STR_INIT("sort"), change_list, NATIVE_OF_LIST, LIST_SORT},
    {STR_INIT("clear"), change_list, NATIVE_OF_LIST, LIST_CLEAR},
    {STR_INIT("pop"), pop, NATIVE_OF_LIST, POP_LAST},
    {STR_INIT("shift"), pop, NATIVE_OF_LIST, POP_FIRST},
    {STR_INIT("receive"), pop, NATIVE_OF_LIST, POP_WAITING},
    {STR_INIT("send"), ev_send, NATIVE_OF_LIST | NATIVE_NEEDS_ARGUMENT},
    {{0}},
};
