/* Values that stand for every entry of a directory listing, until something chooses among them. */
#include "eval/eval.h"

static bool alt_is_listed(Alt alt, const void *context)
{
    (void)context;
    if (alt.kind == ALT_TEXT)
        return text_has(alt.text, GLOB_ANY);
    if (alt.kind == ALT_LIST) {
        for (size_t i = 0; i < alt.items->count && i < LIMIT_EVAL_RANGE; i++)
            if (ev_is_listed(alt.items->items[i]))
                return true;
        return alt.items->rest && ev_is_listed(alt.items->rest);
    }
    const Value *text =
        alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("text")) : NULL;
    return text && value_has_mark(text, GLOB_ANY);
}

bool ev_is_listed(const Value *value)
{
    return value_any(value, alt_is_listed, NULL);
}

typedef struct {
    Machine *m;
    const Table *attributes;
} PickedObject;

static void pick_attribute(void *context, Str name, const Value *value)
{
    PickedObject *object = context;
    if (!value_may_be(value, ALT_OBJECT) && !value_may_be(value, ALT_LIST))
        object->attributes =
            table_set(object->m->arena, object->attributes, name, ev_pick(object->m, value));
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
        PickedObject object = {m, alt.object->attributes};
        table_each(object.attributes, pick_attribute, &object);
        alt.object =
            arena_copy(m->arena, &(Object){alt.object->type, object.attributes}, sizeof(Object));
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
