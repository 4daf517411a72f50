/* Changing lists and sets, and their methods. */
#include <stdlib.h>

#include "eval/eval.h"

const Value *ev_concatenate(Machine *m, const Items *a, const Items *b)
{
    ev_spend(m, 1 + (a->count + b->count) / 16);
    return list_concat(m->arena, a, b, LIMIT_EVAL_GROWTH);
}

void ev_change(Machine *m, Cell *cell, AltKind kind, Change *change, const void *context)
{
    const Value *contents = ev_held(m, cell);
    /* Contents are unset where the container was made in a branch that has since been left. */
    const Value *changed = contents ? NULL : change(m, &(Items){0}, context);
    if (contents) {
        FOR_EACH (one, m->arena, contents) {
            const Value *other = value_is(one, kind) ? change(m, alt_of(one).items, context) : NULL;
            changed = value_join(m->arena, changed, other ? other : one);
        }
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
    ev_change(m, list, ALT_LIST, extended, more);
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

static const Value *inserted(Machine *m, const Items *items, const void *context)
{
    const Call *call = context;
    const Values *args = &call->args.positional;
    int64_t index = 0;
    Items sure = items_sure(m->arena, items);
    if ((args->count > 1 && !value_known_number(args->items[0], &index)) ||
        (sure.rest && (index < 0 || (size_t)index > sure.count)))
        return value_list(m->arena, NULL, 0,
                          value_join(m->arena, ev_any(m, items), args->items[args->count - 1]));
    index += index < 0 ? (int64_t)items->count : 0;
    size_t at = index < 0 ? 0 : (size_t)index < items->count ? (size_t)index : items->count;
    Items head = {items->items, .count = at};
    const Value *front =
        ev_concatenate(m, &head, &(Items){&args->items[args->count - 1], .count = 1});
    Items tail = {at ? items->items + at : items->items, .count = items->count - at, items->rest};
    return ev_concatenate(m, alt_of(front).items, &tail);
}

/* Which item is taken; NOT_FOUND if we cannot tell. */
static size_t popped_position(const Items *items, const Call *call)
{
    int64_t index = str_is(call->name, "pop") ? -1 : 0;
    const Value *given = str_is(call->name, "pop") ? ev_argument(call, 0, NULL) : NULL;
    return given && !value_known_number(given, &index) ? NOT_FOUND : list_position(items, index);
}

static const Value *without_item(Machine *m, const Items *items, size_t at)
{
    int64_t index = (int64_t)at;
    ev_spend(m, items->count / (at == NOT_FOUND ? 1 : 16));
    return list_with(m->arena, items, at == NOT_FOUND ? NULL : &index, NULL);
}

static const Value *without_popped(Machine *m, const Items *items, const void *call)
{
    return without_item(m, items, popped_position(items, call));
}

static const Value *without_value(Machine *m, const Items *items, const void *value)
{
    for (size_t at = 0; key_is_definite(value) && at < items->count; at++)
        if (value_equal(items->items[at], value))
            return without_item(m, items, at);
    return ev_pick(m, value_list(m->arena, items->items, items->count, items->rest));
}

static const Value *pop(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    const Value *contents = ev_contents(m, call->args.self);
    if (str_is(call->name, "receive"))
        ev_wait(m);
    /* A loop that drains a list is not unrolled, so there each `pop` may take any item. */
    bool is_ordered = cell && !cell->container.is_set;
    bool is_exact = is_ordered && !m->analysis->uncertain && contents->count == 1;
    size_t at = is_exact ? popped_position(alt_of(contents).items, call) : NOT_FOUND;
    if (is_ordered)
        ev_change(m, cell, ALT_LIST, without_popped, call);
    else if (cell)
        cell->is_exposed = true; /* the item is left in */
    return at == NOT_FOUND ? ev_any_element(m, contents) : alt_of(contents).items->items[at];
}

/* The methods that change a list and give nothing. A plain list stays as it is. */
static const Value *change_list(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    const Value *first = ev_argument(call, 0, NULL);
    const Values *args = &call->args.positional;
    Str name = call->name;
    if (!cell)
        return NULL;
    if (first && str_is(name, "append")) {
        ev_append(m, cell, first);
    } else if (first && str_is(name, "extend")) {
        for (size_t i = 0; i < args->count + (call->more != NULL); i++) {
            Items more = ev_elements(m, ev_argument(call, i, NULL));
            ev_extend(m, cell, &more);
        }
    } else if (args->count && str_is(name, "insert")) {
        ev_change(m, cell, ALT_LIST, inserted, call);
    } else if (first && str_is(name, "remove")) {
        ev_change(m, cell, ALT_LIST, without_value, first);
    } else if (str_is(name, "reverse")) {
        ev_hold(m, cell,
                ev_contents(m, ev_call_native(m, STR("reversed"), ev_args(m, cell->value, NULL))));
    } else if (str_is(name, "sort")) {
        ev_change(m, cell, ALT_LIST, in_order, call);
        cell->container.is_set = true;
    } else if (str_is(name, "clear")) {
        ev_hold(m, cell, value_list(m->arena, NULL, 0, NULL));
    }
    return m->none;
}

static const Value *combine(Machine *m, const Call *call)
{
    const Value *other = ev_argument(call, 0, NULL);
    Str symbol = str_is(call->name, "union")        ? STR("|")
                 : str_is(call->name, "difference") ? STR("-")
                                                    : STR("&");
    return other ? ev_binary(m, symbol, call->args.self, other) : NULL;
}

const NamedNative ev_list_natives[] = {
    {STR_INIT("append"), change_list, NATIVE_OF_LIST},
    {STR_INIT("extend"), change_list, NATIVE_OF_LIST},
    {STR_INIT("insert"), change_list, NATIVE_OF_LIST},
    {STR_INIT("remove"), change_list, NATIVE_OF_LIST},
    {STR_INIT("reverse"), change_list, NATIVE_OF_LIST},
    {STR_INIT("sort"), change_list, NATIVE_OF_LIST},
    {STR_INIT("clear"), change_list, NATIVE_OF_LIST},
    {STR_INIT("pop"), pop, NATIVE_OF_LIST},
    {STR_INIT("shift"), pop, NATIVE_OF_LIST},
    {STR_INIT("receive"), pop, NATIVE_OF_LIST},
    {STR_INIT("union"), combine, NATIVE_OF_LIST},
    {STR_INIT("difference"), combine, NATIVE_OF_LIST},
    {STR_INIT("intersection"), combine, NATIVE_OF_LIST},
    {{0}},
};
