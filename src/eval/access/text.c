/* Values as text. */
#include "eval/eval.h"

const Value *ev_join_texts(Machine *m, Values parts, Str separator)
{
    /* Far more combinations than a value can hold would end as a `lost` hole anyway. */
    size_t combinations = 1;
    Values kept = {NEW_ARRAY(m->arena, const Value *, parts.count), parts.count};
    for (size_t i = 0; i < parts.count; i++) {
        const Value *part = parts.items[i];
        if (part->count > 1 && combinations > LIMIT_ALTERNATIVES)
            part = value_hole(m->arena, HOLE_LOST, part->taint);
        combinations *= part->count;
        size_t work = part->count > 1 ? combinations : 0;
        m->work += work / 4;
        budget_spend(m->budget, 1 + work + separator.len / 32);
        kept.items[i] = part;
    }
    return value_join_texts(m->arena, kept.items, kept.count, separator);
}

static const Value *text_of_one(Machine *m, const Value *one, const void *context)
{
    (void)context;
    if (value_is(one, ALT_TEXT))
        return one;
    const Value *text = m->semantics->to_text ? m->semantics->to_text(m, one) : NULL;
    if (!text && ev_as_cell(one, CELL_INSTANCE))
        text = ev_call_special(m, one, STR("__str__"), &(Call){0});
    bool is_path =
        value_is(one, ALT_OBJECT) && str_equal(alt_of(one).object->type, m->semantics->path_type);
    text = value_as_text(m->arena, ev_freeze(m, text ? text : one));
    return is_path ? ev_derived(m, text, one) : ev_assumed(m, text);
}

const Value *ev_text(Machine *m, const Value *value)
{
    return value_is(value, ALT_TEXT) ? value
                                     : ev_each(m, ev_without_none(m, value), text_of_one, NULL);
}
