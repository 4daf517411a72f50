/* Reading values as text, and putting their texts together. */
#include "base/limits.h"
#include "value/domain/summary.h"
#include "value/table.h"

static const Value *alt_as_text(Arena *arena, const Value *one, const void *unused)
{
    (void)unused;
    Alt alt = alt_of(one);
    if (alt.kind == ALT_TEXT)
        return one;
    const Value *text =
        alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("text")) : NULL;
    if (text && value_is(text, ALT_TEXT))
        return value_tainted(
            arena, one->origin.source ? value_from(arena, text, one->origin) : text, one->taint);
    return value_text_like(arena, one,
                           alt.kind == ALT_NUMBER ? str_format(arena, "%lld", (long long)alt.number)
                           : alt.kind == ALT_NONE ? STR("")
                                                  : text_of_mark(HOLE_OUTPUT));
}

const Value *value_as_text(Arena *arena, const Value *value)
{
    /* Texts sort first. */
    if (value->alts[value->count - 1].kind == ALT_TEXT)
        return value;
    return value_with_plural(arena, value_map(arena, value, alt_as_text, NULL), value->plural);
}

/* Long text that is largely holes comes from a loop that feeds on itself, as when it follows links,
 * and would double on every pass. */
static bool is_riddled(Str text)
{
    size_t holes = 0;
    for (size_t i = 0; text.len > LIMIT_RIDDLED_BYTES && i < LIMIT_RIDDLED_BYTES; i++)
        holes += is_open_hole(text.ptr[i]);
    return holes > LIMIT_RIDDLED_BYTES / 16;
}

static const Value *concat_one(Arena *arena, const Value *a, const Value *b, const void *unused)
{
    (void)unused;
    Str left = a->alts[0].text, right = b->alts[0].text;
    if (left.len && is_open_hole(str_at(right, 0)) && left.ptr[left.len - 1] == right.ptr[0])
        right = str_skip(right, 1); /* two like holes say no more than one */
    Value like = {taint_join(a->taint, b->taint), a->origin.source ? a->origin : b->origin};
    Str text = !left.len ? right : !right.len ? left : str_concat(arena, left, right);
    if (is_riddled(text))
        text =
            str_concat(arena, str_slice(text, 0, LIMIT_RIDDLED_BYTES / 4), text_of_mark(HOLE_LOST));
    return value_text_like(arena, &like, text);
}

const Value *value_concat(Arena *arena, const Value *a, const Value *b)
{
    a = value_as_text(arena, a);
    b = value_as_text(arena, b);
    return value_map_pairs(arena, a, b, concat_one, NULL);
}

const Value *value_join_texts(Arena *arena, const Value *const *parts, size_t count, Str separator)
{
    /* Runs of single texts share one buffer, which keeps this linear. */
    const Value *result = value_text(arena, STR(""));
    Buf run = {arena};
    Value like = {0};
    /* Far more combinations than a value can hold would only be made to be summarised. */
    size_t combinations = 1, most = 4 * LIMIT_ALTERNATIVES;
    for (size_t i = 0; i < count && combinations <= most; i++)
        combinations *= parts[i]->count;
    for (size_t i = 0; i < count; i++) {
        const Value *part = value_as_text(arena, parts[i]);
        if (combinations > most)
            part = value_text_like(arena, part, value_summary(arena, part));
        if (i > 0)
            buf_add(&run, separator);
        if (part->count == 1) {
            buf_add(&run, part->alts[0].text);
            like.taint = taint_join(like.taint, part->taint);
            like.origin = like.origin.source ? like.origin : part->origin;
            continue;
        }
        part = value_concat(arena, value_text_like(arena, &like, buf_str(&run)), part);
        result = value_concat(arena, result, part);
        run = (Buf){arena};
    }
    return value_concat(arena, result, value_text_like(arena, &like, buf_str(&run)));
}

bool value_known_text(const Value *value, Str *text)
{
    if (!value_only_of(value, ALT_TEXT) || !text_is_known(value->alts[0].text))
        return false;
    *text = value->alts[0].text;
    return true;
}

bool value_known_number(const Value *value, int64_t *number)
{
    Alt alt = alt_of(value);
    if (alt.kind == ALT_NUMBER)
        *number = alt.number;
    return alt.kind == ALT_NUMBER || (alt.kind == ALT_TEXT && str_to_int(alt.text, number));
}

const Value *value_map_text(Arena *arena, const Value *value, TextChange *change,
                            const void *context)
{
    const Value *result = NULL;
    FOR_EACH (one, arena, value_as_text(arena, value)) {
        Str text = change(arena, alt_of(one).text, context);
        result = value_join(arena, result, value_text_like(arena, one, text));
    }
    return value_with_plural(arena, result, value->plural);
}

static Str apply_edit(Arena *arena, Str text, const void *edit)
{
    return (*(TextEdit *const *)edit)(arena, text);
}

const Value *value_edit(Arena *arena, const Value *value, TextEdit *edit)
{
    return value_map_text(arena, value, apply_edit, &edit);
}

Str value_summary(Arena *arena, const Value *value)
{
    value = value_as_text(arena, value);
    Str text = value->alts->text;
    for (size_t i = 1; i < value->count; i++)
        text = summary_of(arena, text, value->alts[i].text);
    return text;
}
