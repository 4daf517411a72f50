/* Values that stand for every entry of a directory listing, until something chooses among them. */
#include "eval/eval.h"

bool ev_is_listed(const Value *value)
{
    FOR_ALTS (alt, value) {
        const Value *text =
            alt->kind == ALT_OBJECT ? table_get(alt->object->attributes, STR("text")) : NULL;
        const Items *items = alt->kind == ALT_LIST ? alt->items : &(Items){.rest = text};
        for (size_t i = 0; i < items->count && i < LIMIT_EVAL_RANGE; i++)
            if (ev_is_listed(items->items[i]))
                return true;
        if (items->rest && ev_is_listed(items->rest))
            return true;
    }
    return value_has_mark(value, GLOB_ANY);
}

static Alt pick_alt(Machine *m, Alt alt)
{
    if (alt.kind == ALT_TEXT) {
        char *text = arena_copy(m->arena, alt.text.ptr, alt.text.len);
        text[str_find_last_byte(alt.text, GLOB_ANY)] = GLOB_PICKED;
        alt.text.ptr = text;
    } else if (alt.kind == ALT_LIST) {
        const Items *items = alt.items;
        Values picked = {0};
        budget_spend(m->budget, items->count);
        for (size_t i = 0; i < items->count; i++)
            PUSH(m->arena, &picked, ev_pick(m, items->items[i]));
        const Value *rest = items->rest ? ev_pick(m, items->rest) : NULL;
        alt.items = alt_of(value_list(m->arena, picked.items, picked.count, rest)).items;
    } else {
        const Table *picked = alt.object->attributes;
        for (TableScan part = {picked}; table_next(&part);)
            if (!value_may_be(part.value, ALT_OBJECT) && !value_may_be(part.value, ALT_LIST))
                picked = table_set(m->arena, picked, part.name, ev_pick(m, part.value));
        Site origin = alt.origin;
        alt = alt_of(value_object(m->arena, alt.object->type, picked, (Taint){0}));
        alt.origin = origin;
    }
    return alt;
}

const Value *ev_pick(Machine *m, const Value *value)
{
    if (!ev_is_listed(value))
        return value;
    const Value *picked = NULL;
    FOR_EACH (one, m->arena, value)
        picked = value_join(m->arena, picked,
                            ev_is_listed(one) ? value_like(m->arena, one, pick_alt(m, alt_of(one)))
                                              : one);
    return value_with_plural(m->arena, picked, value->plural);
}
