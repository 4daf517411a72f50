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

static const Value *text_of_one(Machine *m, const Value *one)
{
    if (value_is(one, ALT_TEXT))
        return one;
    const Value *text = m->semantics->to_text ? m->semantics->to_text(m, one) : NULL;
    if (!text && ev_as_cell(one, CELL_INSTANCE))
        text = ev_call_special(m, one, STR("__str__"), &(Call){0});
    bool is_path = value_is(one, ALT_OBJECT) && str_equal(alt_of(one).object->type, m->path_type);
    text = value_as_text(m->arena, ev_freeze(m, text ? text : one));
    return is_path ? ev_derived(m, text, one) : ev_assumed(m, text);
}

const Value *ev_text(Machine *m, const Value *value)
{
    return value_is(value, ALT_TEXT) ? value
                                     : ev_convert(m, ev_without_none(m, value), text_of_one);
}

const Value *ev_enclosed(Machine *m, Str before, const Value *text, Str after)
{
    const Value *parts[] = {value_text(m->arena, before), text, value_text(m->arena, after)};
    return value_join_texts(m->arena, parts, COUNT_OF(parts), STR(""));
}

Values ev_texts(Machine *m, Items items)
{
    Values texts = {0};
    for (size_t i = 0; i < ev_extent(&items); i++)
        PUSH(m->arena, &texts, ev_text(m, ev_nth(&items, i)));
    return texts;
}

const Value *ev_expand(Machine *m, const Value *template, const char *markers, FieldReader *field,
                       void *context)
{
    Values parts = {0};
    for (Str rest = alt_of(template).text; rest.len;) {
        PUSH(m->arena, &parts, value_text_like(m->arena, template, str_take_until(&rest, markers)));
        Str marker = str_slice(rest, 0, 1);
        rest = str_skip(rest, 1);
        bool is_literal = str_take(&rest, marker) || marker.ptr[0] != markers[0];
        PUSH(m->arena, &parts,
             is_literal ? value_text(m->arena, marker) : field(m, &rest, context));
    }
    return value_tainted(m->arena, ev_join_texts(m, parts, STR("")), template->taint);
}
