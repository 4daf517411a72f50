/* Making values, and reading them. */
#include "value/value.h"

#include "base/limits.h"
#include "value/private.h"
#include "value/table.h"

Value *value_new(Arena *arena, const Value *like, size_t count)
{
    Value *value = arena_alloc(arena, sizeof *value + count * sizeof(Alt));
    value->taint = like ? like->taint : (Taint){0};
    value->origin = like ? like->origin : (Site){0};
    value->plural = false;
    value->summarised = 0;
    value->count = count;
    return value;
}

const Value *value_like(Arena *arena, const Value *like, Alt alt)
{
    Value *value = value_new(arena, like, 1);
    value->alts[0] = alt;
    return value;
}

const Value *value_of(Arena *arena, Alt alt)
{
    return value_like(arena, NULL, alt);
}

const Value *value_text_like(Arena *arena, const Value *like, Str text)
{
    /* What was cut once stays short, or doubling it again and again would fill the memory. */
    bool was_cut = text.len > 2 * LIMIT_CUT_TEXT_BYTES && text.ptr[text.len - 1] == HOLE_LOST;
    if (text.len > LIMIT_TEXT_BYTES || was_cut)
        text = str_concat(arena, str_slice(text, 0, LIMIT_CUT_TEXT_BYTES), text_of_mark(HOLE_LOST));
    return value_like(arena, like, (Alt){ALT_TEXT, .text = text});
}

const Value *value_text(Arena *arena, Str text)
{
    return value_text_like(arena, NULL, text);
}

const Value *value_hole(Arena *arena, char mark, Taint taint)
{
    return value_text_like(arena, &(Value){.taint = taint}, text_of_mark(mark));
}

const Value *value_number(Arena *arena, int64_t number)
{
    return value_of(arena, (Alt){ALT_NUMBER, .number = number});
}

const Value *value_none(Arena *arena)
{
    return value_of(arena, (Alt){ALT_NONE});
}

const Value *value_name(Arena *arena, Str name)
{
    return value_of(arena, (Alt){ALT_NAME, .text = name});
}

/* Accounts for a member of a container, or replaces one that would make it too large to walk. */
static const Value *admit(Arena *arena, Items *container, Taint *taint, const Value *member)
{
    size_t weight = 1;
    unsigned depth = 1;
    for (size_t i = 0; i < member->count; i++) {
        const Alt *alt = &member->alts[i];
        if (alt->kind == ALT_LIST || alt->kind == ALT_DICT) {
            weight += alt->items->weight;
            depth = alt->items->depth + 1 > depth ? alt->items->depth + 1 : depth;
            container->has_text |= alt->items->has_text;
        } else if (alt->kind == ALT_TEXT) {
            container->has_text |= alt->text.len != 1 || !is_hole(alt->text.ptr[0]);
        } else {
            container->has_text |= alt->kind == ALT_NAME || alt->kind == ALT_OBJECT;
        }
    }
    *taint = taint_join(*taint, member->taint);
    if (weight > 1 &&
        (depth > LIMIT_VALUE_DEPTH || container->weight + weight > LIMIT_VALUE_WEIGHT))
        return value_hole(arena, HOLE_LOST, member->taint);
    container->weight += weight;
    container->depth = depth > container->depth ? depth : container->depth;
    return member;
}

static const Value *container(Arena *arena, AltKind kind, const Value *const *keys,
                              const Value *const *items, size_t count, const Value *rest)
{
    for (; count > LIMIT_ITEMS; count--)
        rest = value_join(arena, rest, items[count - 1]);

    Items *made = NEW(arena, Items);
    Taint taint = {0};
    const Value **own_items = NEW_ARRAY(arena, const Value *, count);
    const Value **own_keys = kind == ALT_DICT ? NEW_ARRAY(arena, const Value *, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        own_items[i] = admit(arena, made, &taint, items[i]);
        if (own_keys)
            own_keys[i] = admit(arena, made, &taint, keys[i]);
    }
    made->items = own_items;
    made->keys = own_keys;
    made->count = count;
    made->rest = rest ? admit(arena, made, &taint, rest) : NULL;
    return value_like(arena, &(Value){.taint = taint}, (Alt){kind, .items = made});
}

const Value *value_list(Arena *arena, const Value *const *items, size_t count, const Value *rest)
{
    return container(arena, ALT_LIST, NULL, items, count, rest);
}

const Value *value_dict(Arena *arena, const Value *const *keys, const Value *const *items,
                        size_t count, const Value *rest)
{
    return container(arena, ALT_DICT, keys, items, count, rest);
}

const Value *value_object(Arena *arena, Str type, const Table *attributes, Taint taint)
{
    Object *object = NEW(arena, Object);
    *object = (Object){type, attributes};
    return value_like(arena, &(Value){.taint = taint}, (Alt){ALT_OBJECT, .object = object});
}

static Value *duplicate(Arena *arena, const Value *value)
{
    return arena_copy(arena, value, sizeof *value + value->count * sizeof(Alt));
}

const Value *value_with_taint(Arena *arena, const Value *value, Taint taint)
{
    if (taint.kinds == value->taint.kinds && str_equal(taint.host, value->taint.host))
        return value;
    Value *copy = duplicate(arena, value);
    copy->taint = taint;
    return copy;
}

const Value *value_tainted(Arena *arena, const Value *value, Taint taint)
{
    return value_with_taint(arena, value, taint_join(value->taint, taint));
}

const Value *value_from(Arena *arena, const Value *value, Site origin)
{
    Value *copy = duplicate(arena, value);
    copy->origin = origin;
    return copy;
}

const Value *value_or_from(Arena *arena, const Value *value, Site origin)
{
    return value->origin.source ? value : value_from(arena, value, origin);
}

const Value *value_with_plural(Arena *arena, const Value *value, bool plural)
{
    if (value->plural == plural)
        return value;
    Value *copy = duplicate(arena, value);
    copy->plural = plural;
    return copy;
}

const Value *value_alt(Arena *arena, const Value *value, size_t index)
{
    Alt alt = value->alts[index];
    if (value->count == 1 && !alt.origin.source)
        return value;
    Site origin = alt.origin.source ? alt.origin : value->origin;
    alt.origin = (Site){0};
    return value_like(arena, &(Value){.taint = value->taint, .origin = origin}, alt);
}

static const Value *alt_as_text(Arena *arena, const Value *one)
{
    Alt alt = one->alts[0];
    const Value *text = NULL;
    switch (alt.kind) {
    case ALT_TEXT:
        return one;
    case ALT_NUMBER:
        return value_text_like(arena, one, str_format(arena, "%lld", (long long)alt.number));
    case ALT_NONE:
        return value_text_like(arena, one, STR(""));
    case ALT_OBJECT:
        text = table_get(alt.object->attributes, STR("text"));
        break;
    case ALT_LIST:
    case ALT_DICT:
    case ALT_NAME:
    case ALT_PRIVATE:
        break;
    }
    for (size_t i = 0; text && i < text->count; i++)
        if (text->alts[i].kind != ALT_TEXT)
            text = NULL;
    if (!text)
        return value_text_like(arena, one, text_of_mark(HOLE_OUTPUT));
    text = one->origin.source ? value_from(arena, text, one->origin) : text;
    return value_tainted(arena, text, one->taint);
}

const Value *value_as_text(Arena *arena, const Value *value)
{
    size_t texts = 0;
    while (texts < value->count && value->alts[texts].kind == ALT_TEXT)
        texts++;
    if (texts == value->count)
        return value;
    const Value *result = NULL;
    for (size_t i = 0; i < value->count; i++)
        result = value_join(arena, result, alt_as_text(arena, value_alt(arena, value, i)));
    return value_with_plural(arena, result, value->plural);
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
    if (value->count != 1 || value->alts[0].kind != ALT_TEXT || !text_is_known(value->alts[0].text))
        return false;
    *text = value->alts[0].text;
    return true;
}

bool value_known_number(const Value *value, int64_t *number)
{
    if (value->count == 1 && value->alts[0].kind == ALT_NUMBER) {
        *number = value->alts[0].number;
        return true;
    }
    return value->count == 1 && value->alts[0].kind == ALT_TEXT &&
           str_to_int(value->alts[0].text, number);
}

const Value *items_any(Arena *arena, const Items *items)
{
    const Value *any =
        value_join(arena, value_join_all(arena, items->items, items->count), items->rest);
    return any ? value_with_plural(arena, any, false) : NULL;
}

Items items_sure(Arena *arena, const Items *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->plural) {
            Items unsure = {list->items + i, .count = list->count - i, list->rest};
            return (Items){list->items, .count = i, items_any(arena, &unsure)};
        }
    }
    return *list;
}

static Truth alts_same(Alt a, Alt b)
{
    char first = a.kind == ALT_TEXT ? str_at(a.text, 0) : HOLE_LOST;
    char other = b.kind == ALT_TEXT ? str_at(b.text, 0) : HOLE_LOST;
    if (first != other && !is_mark(first) && !is_mark(other))
        return TRUTH_NO;
    if ((a.kind == ALT_TEXT && !text_is_known(a.text)) ||
        (b.kind == ALT_TEXT && !text_is_known(b.text))) {
        if (a.kind != b.kind)
            return TRUTH_MAYBE;
        Str left = text_known_prefix(a.text), right = text_known_prefix(b.text);
        return str_starts(left, right) || str_starts(right, left) ? TRUTH_MAYBE : TRUTH_NO;
    }
    if (a.kind == ALT_TEXT || a.kind == ALT_NUMBER || a.kind == ALT_NONE)
        return alt_equal(a, b) ? TRUTH_YES : TRUTH_NO;
    return a.kind == b.kind ? TRUTH_MAYBE : TRUTH_NO;
}

static Truth keys_same(const Value *a, const Value *b)
{
    if (a->count == 1 && b->count == 1)
        return alts_same(a->alts[0], b->alts[0]);
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            if (alts_same(a->alts[i], b->alts[j]) != TRUTH_NO)
                return TRUTH_MAYBE;
    return TRUTH_NO;
}

const Value *items_lookup(Arena *arena, const Items *dict, const Value *key)
{
    Values found = {0};
    bool hides_earlier = false;
    for (size_t i = dict->keys ? dict->count : 0; !hides_earlier && i-- > 0;) {
        Truth same = keys_same(dict->keys[i], key);
        hides_earlier = same == TRUTH_YES && !dict->keys[i]->plural;
        if (same != TRUTH_NO)
            PUSH(arena, &found, dict->items[i]);
    }
    const Value *any = value_join_all(arena, found.items, found.count);
    return hides_earlier ? any : value_join(arena, any, dict->rest);
}

const Value *value_copy_text(Arena *arena, const Value *value)
{
    Value *copy = duplicate(arena, value);
    copy->origin = (Site){0};
    copy->taint.host = str_copy(arena, copy->taint.host);
    for (size_t i = 0; i < copy->count; i++)
        copy->alts[i] = value->alts[i].kind == ALT_TEXT
                            ? (Alt){ALT_TEXT, .text = str_copy(arena, value->alts[i].text)}
                            : (Alt){ALT_NONE};
    return copy;
}

static Truth alt_truth(Alt alt)
{
    switch (alt.kind) {
    case ALT_TEXT:
        if (text_is_unknown(alt.text) || str_equal(alt.text, text_of_mark(HOLE_NUMBER)))
            return TRUTH_MAYBE;
        return alt.text.len ? TRUTH_YES : TRUTH_NO;
    case ALT_NUMBER:
        return alt.number ? TRUTH_YES : TRUTH_NO;
    case ALT_NONE:
        return TRUTH_NO;
    case ALT_LIST:
    case ALT_DICT:
        return alt.items->count ? TRUTH_YES : alt.items->rest ? TRUTH_MAYBE : TRUTH_NO;
    case ALT_OBJECT:
        return TRUTH_YES;
    case ALT_NAME:
    case ALT_PRIVATE:
        break;
    }
    return TRUTH_MAYBE;
}

Truth value_truth(const Value *value)
{
    Truth truth = alt_truth(value->alts[0]);
    for (size_t i = 1; i < value->count; i++)
        if (alt_truth(value->alts[i]) != truth)
            return TRUTH_MAYBE;
    return truth;
}
