/* What iterating over a value gives. */
#include "base/unicode.h"
#include "eval/eval.h"

static Items characters(Machine *m, const Value *one)
{
    Str text = alt_of(one).text;
    if (!text_is_known(text) || text.len > LIMIT_ITEMS)
        return (Items){.rest = ev_blur(m, one)};
    budget_spend(m->budget, text.len / 2);
    Values each = {0};
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        utf8_next(text, &end);
        PUSH(m->arena, &each, value_text_like(m->arena, one, str_slice(text, start, end)));
    }
    return (Items){each.items, .count = each.count};
}

/* A container's taint is normally that of its contents, but a call may have added to it. */
static Items with_outer_taint(Machine *m, Items items, Taint outer)
{
    unsigned inner = items.rest ? items.rest->taint.kinds : 0;
    for (size_t i = 0; outer.kinds && i < items.count; i++)
        inner |= items.items[i]->taint.kinds;
    outer.kinds &= ~inner;
    if (!outer.kinds)
        return items;
    const Value **tainted = NEW_ARRAY(m->arena, const Value *, items.count);
    for (size_t i = 0; i < items.count; i++)
        tainted[i] = value_tainted(m->arena, items.items[i], outer);
    return (Items){tainted, .count = items.count,
                   items.rest ? value_tainted(m->arena, items.rest, outer) : NULL};
}

static Items elements_of_plain(Machine *m, const Value *one)
{
    const Items *items = alt_of(one).items;
    if (value_is(one, ALT_TEXT))
        return characters(m, one);
    if (value_is(one, ALT_LIST))
        return with_outer_taint(m, (Items){items->items, .count = items->count, items->rest},
                                one->taint);
    if (value_is(one, ALT_DICT))
        return (Items){items->keys, .count = items->count,
                       items->rest ? ev_made_of(m, ev_blur(m, items->rest)) : NULL};
    return (Items){.rest = ev_as_cell(one, CELL_ESCAPE) ? one : ev_blur(m, one)};
}

static const Value *iterator_of(Machine *m, const Value *one)
{
    Call call = {0};
    const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
    const Value *iterator = ev_call_special(m, one, STR("__iter__"), &call);
    if (!iterator && instance)
        iterator = ev_held(m, instance);
    iterator = iterator ? iterator : one;
    const Value *next = ev_as_cell(iterator, CELL_INSTANCE)
                            ? ev_call_special(m, iterator, STR("__next__"), &call)
                            : NULL;
    if (next)
        return value_list(m->arena, NULL, 0, ev_assumed(m, next));
    const Cell *cell = ev_as_cell(iterator, CELL_CONTAINER);
    const Value *contents = ev_contents(m, iterator);
    return cell && cell->container.is_set ? ev_assumed(m, contents) : contents;
}

Items ev_elements(Machine *m, const Value *value)
{
    if (value == m->nothing)
        return (Items){0};
    value = ev_convert(m, ev_without_none(m, value), iterator_of);
    if (value->count == 1)
        return elements_of_plain(m, value);
    const Value *merged = NULL;
    FOR_EACH (one, m->arena, value) {
        Items items = elements_of_plain(m, one);
        budget_spend(m->budget, items.count);
        const Value *list = value_list(m->arena, items.items, items.count, items.rest);
        merged = value_widen(m->arena, merged, list);
    }
    return elements_of_plain(m, merged);
}

const Value *ev_any(Machine *m, const Items *items)
{
    ev_spend(m, items->count);
    return items_any(m->arena, items);
}

const Value *ev_any_element(Machine *m, const Value *value)
{
    Items items = ev_elements(m, value);
    const Value *any = ev_any(m, &items);
    return any ? any : m->unknown;
}
