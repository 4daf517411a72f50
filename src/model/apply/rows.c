/* Rows of values, as a model's expressions give them. */
#include "model/apply/frame.h"
#include "value/edit.h"

static void place_at(Arena *arena, Values *row, size_t index, const Value *value)
{
    if (index < row->count)
        row->items[index] = value_with_plural(arena, value_join(arena, row->items[index], value),
                                              row->items[index]->plural || value->plural);
    else
        PUSH(arena, row, value);
}

void values_overlay(Arena *arena, Values *values, size_t start, Values row)
{
    for (size_t i = 0; i < row.count; i++)
        place_at(arena, values, start + i, row.items[i]);
}

static void flatten_list(Arena *arena, Values *row, size_t start, const Value *list)
{
    const Items *items = alt_of(list).items;
    Taint own = list->taint; /* what no item accounts for applies to them all */
    for (size_t i = 0; i < items->count; i++)
        own.kinds &= ~items->items[i]->taint.kinds;
    own.kinds &= ~(items->rest ? items->rest->taint.kinds & TAINT_ASSUMED : 0U);
    own = own.kinds ? own : (Taint){0};
    for (size_t i = 0; i < items->count + (items->rest != NULL); i++) {
        const Value *item =
            i < items->count ? items->items[i] : value_with_plural(arena, items->rest, true);
        item = value_or_from(arena, item, list->origin);
        place_at(arena, row, start + i, value_tainted(arena, item, own));
    }
}

static bool is_flat(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        FOR_ALTS (alt, values.items[i])
            if (alt->kind == ALT_LIST || alt->kind == ALT_NONE)
                return false;
    return true;
}

Values values_flatten(Arena *arena, Values values)
{
    if (is_flat(values))
        return values_slice(values, 0, values.count);
    Values flat = {0};
    for (size_t i = 0; i < values.count; i++) {
        size_t start = flat.count;
        FOR_EACH (one, arena, values.items[i]) {
            if (alt_of(one).kind == ALT_LIST)
                flatten_list(arena, &flat, start, one);
            else if (alt_of(one).kind != ALT_NONE)
                place_at(arena, &flat, start, one);
        }
    }
    return flat;
}

static void add_rows(ModelFrame *frame, Values *rows, const Value *value, RowMaker *make,
                     const void *context)
{
    size_t start = rows->count;
    Values row = {0};
    FOR_EACH (one, frame->arena, value) {
        row.count = 0;
        make(frame, one, context, value->count == 1 ? rows : &row);
        values_overlay(frame->arena, rows, start, row);
    }
}

Values values_each(ModelFrame *frame, Values values, RowMaker *make, const void *context)
{
    Values rows = {0};
    for (size_t i = 0; i < values.count; i++)
        add_rows(frame, &rows, values.items[i], make, context);
    return rows;
}

Values values_each_text(ModelFrame *frame, Values values, RowMaker *make, const void *context)
{
    Values rows = {0};
    values = frame->call ? values_flatten(frame->arena, values) : values;
    for (size_t i = 0; i < values.count; i++) {
        const Value *texts = value_as_text(frame->arena, values.items[i]);
        FOR_ALTS (alt, texts)
            budget_spend_bytes(frame->analysis->budget, alt->text.len);
        add_rows(frame, &rows, texts, make, context);
    }
    return rows;
}

const Value *placeholder_fill(Arena *arena, const Value *word, Str placeholder, const Value *value)
{
    const Value *result = NULL;
    bool found = false;
    FOR_EACH (one, arena, value_as_text(arena, word)) {
        StrVec pieces = text_split(arena, alt_of(one).text, placeholder, UNLIMITED, SIDE_LEFT);
        Values parts = {0};
        for (size_t i = 0; i < pieces.count; i++) {
            PUSH(arena, &parts, value_text_like(arena, one, pieces.items[i]));
            PUSH(arena, &parts, value);
        }
        found |= pieces.count > 1;
        result = value_join(arena, result,
                            value_join_texts(arena, parts.items, parts.count - 1, STR("")));
    }
    return found ? result : NULL;
}

bool matches_globs(Str text, Str globs)
{
    do {
        Str glob = str_cut(&globs, ',');
        str_take(&globs, STR(" "));
        if (text_matches(text, glob))
            return true;
    } while (globs.len);
    return false;
}
