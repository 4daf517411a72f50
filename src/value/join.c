/* Comparing and joining values. Recursion is bounded because containers are: see admit(). */
#include "base/limits.h"
#include "value/table.h"
#include "value/value.h"

/* A join under way. */
typedef struct {
    Arena *arena;
    bool widen, changed;
    size_t count;
    Alt alts[LIMIT_ALTERNATIVES + 2];
} Join;

static const Value *merge(Arena *arena, const Value *a, const Value *b, bool widen);

static bool members_equal(const Value *a, const Value *b)
{
    return a->plural == b->plural && value_equal(a, b);
}

static bool items_equal(const Items *a, const Items *b)
{
    if (a == b)
        return true;
    if (a->count != b->count || a->weight != b->weight || !a->rest != !b->rest)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!members_equal(a->items[i], b->items[i]) ||
            (a->keys && !members_equal(a->keys[i], b->keys[i])))
            return false;
    return !a->rest || value_equal(a->rest, b->rest);
}

bool alt_equal(Alt a, Alt b)
{
    if (a.kind != b.kind)
        return false;
    switch (a.kind) {
    case ALT_TEXT:
    case ALT_NAME:
        return (a.text.ptr == b.text.ptr && a.text.len == b.text.len) || str_equal(a.text, b.text);
    case ALT_NUMBER:
        return a.number == b.number;
    case ALT_LIST:
    case ALT_DICT:
        return items_equal(a.items, b.items);
    case ALT_OBJECT:
        return a.object == b.object;
    case ALT_PRIVATE:
        return a.pointer == b.pointer;
    case ALT_NONE:
        break;
    }
    return true;
}

bool value_equal(const Value *a, const Value *b)
{
    if (a == b)
        return true;
    if (a->count != b->count || a->taint.kinds != b->taint.kinds)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        size_t tried = 0;
        while (tried < b->count && !alt_equal(a->alts[i], b->alts[(i + tried) % b->count]))
            tried++;
        if (tried == b->count)
            return false;
    }
    return true;
}

/* Lists agree item by item as far as both go; the overhang joins the rest. */
static Alt merge_lists(Join *join, Alt into, const Items *b)
{
    Arena *arena = join->arena;
    const Items *a = into.items, *longer = a->count > b->count ? a : b;
    size_t shared = a->count < b->count ? a->count : b->count;
    const Value **items = NEW_ARRAY(arena, const Value *, shared);
    bool same = shared == a->count;
    for (size_t i = 0; i < shared; i++) {
        items[i] = value_with_plural(arena, merge(arena, a->items[i], b->items[i], join->widen),
                                     a->items[i]->plural || b->items[i]->plural);
        same &= items[i] == a->items[i];
    }
    const Value *rest = merge(arena, a->rest, b->rest, join->widen);
    for (size_t i = shared; i < longer->count; i++)
        rest = value_join(arena, rest, longer->items[i]);
    return same && rest == a->rest ? into : value_list(arena, items, shared, rest)->alts[0];
}

static Alt merge_dicts(Join *join, Alt into, const Items *b)
{
    Arena *arena = join->arena;
    const Items *a = into.items;
    Values keys = {0}, items = {0};
    for (size_t i = 0; i < a->count; i++) {
        PUSH(arena, &keys, a->keys[i]);
        PUSH(arena, &items, a->items[i]);
    }
    const Value *rest = merge(arena, a->rest, b->rest, join->widen);
    bool same = rest == a->rest, *in_both = NEW_ARRAY(arena, bool, a->count);
    for (size_t i = 0; i < b->count; i++) {
        size_t at = i < a->count && value_equal(a->keys[i], b->keys[i]) ? i : 0;
        while (at < a->count && !value_equal(a->keys[at], b->keys[i]))
            at++;
        if (at < a->count) {
            items.items[at] = merge(arena, items.items[at], b->items[i], join->widen);
            same &= items.items[at] == a->items[at];
            in_both[at] = !b->keys[i]->plural;
        } else {
            PUSH(arena, &keys, value_with_plural(arena, b->keys[i], true));
            PUSH(arena, &items, b->items[i]);
            same = false;
        }
    }
    for (size_t i = 0; i < a->count; i++) {
        keys.items[i] = in_both[i] ? a->keys[i] : value_with_plural(arena, a->keys[i], true);
        same &= keys.items[i] == a->keys[i];
    }
    return same ? into : value_dict(arena, keys.items, items.items, keys.count, rest)->alts[0];
}

static bool holds_objects(const Value *value)
{
    for (size_t i = 0; value && i < value->count; i++)
        if (value->alts[i].kind != ALT_TEXT && value->alts[i].kind != ALT_NUMBER)
            return true;
    return false;
}

/* Objects can refer to themselves, so only their plain attributes are merged in depth. */
static const Value *merge_attribute(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    const Join *join = context;
    if (a && b && holds_objects(a) && holds_objects(b))
        return value_tainted(join->arena, a, b->taint);
    return merge(join->arena, a, b, join->widen);
}

static Alt merge_objects(Join *join, Alt into, const Object *b)
{
    const Object *a = into.object;
    const Table *merged =
        table_merge(join->arena, a->attributes, b->attributes, merge_attribute, join);
    return merged == a->attributes
               ? into
               : value_object(join->arena, a->type, merged, (Taint){0})->alts[0];
}

/* Containers and objects stay apart while they are few, since each may be a whole argv. */
static bool merge_compound(Join *join, Alt alt)
{
    size_t alike = 0, last = 0;
    for (size_t i = 0; i < join->count; i++) {
        if (join->alts[i].kind == alt.kind &&
            (alt.kind != ALT_OBJECT || str_equal(join->alts[i].object->type, alt.object->type))) {
            alike++;
            last = i;
        }
    }
    bool is_text = alt.kind == ALT_OBJECT && table_get(alt.object->attributes, STR("text"));
    bool is_data = alike && alt.kind != ALT_OBJECT && !alt.items->has_text &&
                   !join->alts[last].items->has_text;
    if (alike < (join->widen || is_text || is_data ? 1 : LIMIT_CONTAINER_ALTERNATIVES))
        return false;
    Alt into = join->alts[last];
    join->alts[last] = alt.kind == ALT_LIST   ? merge_lists(join, into, alt.items)
                       : alt.kind == ALT_DICT ? merge_dicts(join, into, alt.items)
                                              : merge_objects(join, into, alt.object);
    join->changed |= join->alts[last].pointer != into.pointer;
    return true;
}

static bool is_numeric_text(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_digit(text.ptr[i]) && text.ptr[i] != HOLE_NUMBER && (i > 0 || text.ptr[i] != '-'))
            return false;
    return text.len > 0;
}

static bool is_numeric(Alt alt)
{
    return alt.kind == ALT_NUMBER || (alt.kind == ALT_TEXT && is_numeric_text(alt.text));
}

static Alt hole_alt(Join *join, char mark)
{
    return value_hole(join->arena, mark, (Taint){0})->alts[0];
}

static bool has(const Join *join, Alt alt)
{
    for (size_t i = 0; i < join->count; i++)
        if (alt_equal(join->alts[i], alt))
            return true;
    return false;
}

static size_t count_where(const Join *join, bool (*test)(Alt))
{
    size_t count = 0;
    for (size_t i = 0; i < join->count; i++)
        count += test(join->alts[i]);
    return count;
}

static void replace_where(Join *join, bool (*test)(Alt), Alt summary)
{
    size_t kept = 0;
    for (size_t i = 0; i < join->count; i++)
        if (!test(join->alts[i]))
            join->alts[kept++] = join->alts[i];
    join->alts[kept] = summary;
    join->count = kept + 1;
}

static bool is_text(Alt alt)
{
    return alt.kind == ALT_TEXT;
}

/* Whether `summary`, a text around one `lost` or `number` hole, already stands for `text`. */
static bool summarises(Str summary, Str text)
{
    size_t at = str_find_byte(summary, HOLE_LOST);
    bool lost = at != NOT_FOUND;
    at = lost ? at : str_find_byte(summary, HOLE_NUMBER);
    if (at == NOT_FOUND || text.len + 1 < summary.len)
        return false;
    Str suffix = str_skip(summary, at + 1);
    return str_starts(text, str_slice(summary, 0, at)) && str_ends(text, suffix) &&
           (lost || is_numeric_text(str_slice(text, at, text.len - suffix.len)));
}

/* The common ends of all the texts, around a hole. */
static Alt summarise_texts(Join *join)
{
    Str first = {0};
    size_t prefix = SIZE_MAX, suffix = SIZE_MAX, shortest = SIZE_MAX;
    for (size_t i = 0; i < join->count; i++) {
        if (!is_text(join->alts[i]))
            continue;
        Str text = join->alts[i].text;
        first = shortest == SIZE_MAX ? text : first;
        shortest = text.len < shortest ? text.len : shortest;
        size_t head = 0, tail = 0;
        while (head < shortest && head < prefix && text.ptr[head] == first.ptr[head])
            head++;
        while (tail < shortest && tail < suffix &&
               text.ptr[text.len - 1 - tail] == first.ptr[first.len - 1 - tail])
            tail++;
        prefix = head;
        suffix = tail;
    }
    suffix = prefix + suffix > shortest ? shortest - prefix : suffix;
    bool numeric = true;
    for (size_t i = 0; i < join->count; i++)
        if (is_text(join->alts[i]))
            numeric &= is_numeric_text(
                str_slice(join->alts[i].text, prefix, join->alts[i].text.len - suffix));

    Buf text = {join->arena};
    buf_add(&text, str_slice(first, 0, prefix));
    buf_byte(&text, numeric ? HOLE_NUMBER : HOLE_LOST);
    buf_add(&text, str_skip(first, first.len - suffix));
    return (Alt){ALT_TEXT, .text = buf_str(&text)};
}

static void shrink(Join *join)
{
    if (count_where(join, is_numeric) > 2)
        replace_where(join, is_numeric, hole_alt(join, HOLE_NUMBER));
    if (join->count > LIMIT_ALTERNATIVES && count_where(join, is_text) > 1)
        replace_where(join, is_text, summarise_texts(join));
    if (join->count > LIMIT_ALTERNATIVES) {
        join->count = LIMIT_ALTERNATIVES - 1;
        replace_where(join, is_text, hole_alt(join, HOLE_LOST));
    }
}

static bool is_integer(Alt alt)
{
    return alt.kind == ALT_NUMBER;
}

static void append(Join *join, Alt alt)
{
    join->alts[join->count++] = alt;
    join->changed = true;
    if (alt.kind == ALT_NUMBER && count_where(join, is_integer) > LIMIT_INTEGER_ALTERNATIVES)
        replace_where(join, is_integer, hole_alt(join, HOLE_NUMBER));
    if (join->count > LIMIT_ALTERNATIVES)
        shrink(join);
}

/* Text that a loop extends is kept as it is after one round, and once more with a hole for the
 * later rounds, which add the like. Climbing through `..` is not alike, so that hole is `lost`. */
static bool widen_text(Join *join, Alt alt)
{
    Str text = alt.text, stem = {0};
    for (size_t i = 0; i < join->count; i++) {
        Str old = is_text(join->alts[i]) ? join->alts[i].text : (Str){0};
        Str grown = str_slice(old, 0, old.len - 1);
        if (old.len > 1 && is_open_hole(old.ptr[old.len - 1]) && str_starts(text, grown) &&
            has(join, (Alt){ALT_TEXT, .text = grown}))
            return true;
        if (old.len > stem.len && str_starts(text, old))
            stem = old;
    }
    if (stem.len == 0)
        return false;
    append(join, alt);
    char hole = str_contains(str_skip(text, stem.len), STR("..")) ? HOLE_LOST : HOLE_OUTPUT;
    alt.text = str_concat(join->arena, text, (Str){&hole, 1});
    append(join, alt);
    return true;
}

static bool is_covered(Join *join, Alt alt)
{
    for (size_t i = 0; i < join->count; i++) {
        Alt old = join->alts[i];
        if (alt_equal(old, alt))
            return true;
        if (is_text(old) && alt.kind == ALT_NUMBER && str_equal(old.text, STR("\xFD")))
            return true;
        /* Known text is worth keeping beside a summary for as long as there is room. */
        if (is_text(old) && is_text(alt) && (join->widen || join->count == LIMIT_ALTERNATIVES) &&
            summarises(old.text, alt.text))
            return true;
    }
    return false;
}

static void add(Join *join, Alt alt)
{
    if (is_covered(join, alt))
        return;
    if ((alt.kind == ALT_LIST || alt.kind == ALT_DICT || alt.kind == ALT_OBJECT) &&
        merge_compound(join, alt))
        return;
    if (join->widen && is_numeric(alt)) {
        bool is_flag = alt.kind == ALT_NUMBER && (alt.number == 0 || alt.number == 1);
        if (!is_flag && count_where(join, is_numeric)) {
            replace_where(join, is_numeric, hole_alt(join, HOLE_NUMBER));
            join->changed = true;
            return;
        }
    }
    if (!(join->widen && is_text(alt) && widen_text(join, alt)))
        append(join, alt);
}

static Alt with_origin(const Value *value, size_t index)
{
    Alt alt = value->alts[index];
    alt.origin = alt.origin.source ? alt.origin : value->origin;
    return alt;
}

static const Value *merge(Arena *arena, const Value *a, const Value *b, bool widen)
{
    if (!a || !b || a == b)
        return a ? a : b;
    if (a->count == 1 && b->count == 1 && alt_equal(a->alts[0], b->alts[0]))
        return b->taint.kinds ? value_tainted(arena, a, b->taint) : a;
    Join join;
    join.arena = arena;
    join.widen = widen;
    join.changed = false;
    join.count = 0;
    for (size_t i = 0; i < a->count && i < LIMIT_ALTERNATIVES; i++)
        join.alts[join.count++] = with_origin(a, i);
    for (size_t i = 0; i < b->count; i++)
        add(&join, with_origin(b, i));
    if (!join.changed)
        return value_tainted(arena, a, b->taint);

    Value *result = value_new(arena, a, join.count);
    result->taint = taint_join(a->taint, b->taint);
    memcpy(result->alts, join.alts, join.count * sizeof(Alt));
    return result;
}

const Value *value_join(Arena *arena, const Value *a, const Value *b)
{
    return merge(arena, a, b, false);
}

const Value *value_join_all(Arena *arena, const Value *const *values, size_t count)
{
    if (count <= 2)
        return count ? merge(arena, values[0], values[count - 1], false) : NULL;
    Join join;
    join.arena = arena;
    join.widen = join.changed = false;
    join.count = 0;
    Taint taint = {0};
    for (size_t i = 0; i < count; i++) {
        taint = taint_join(taint, values[i]->taint);
        for (size_t k = 0; k < values[i]->count; k++)
            add(&join, with_origin(values[i], k));
    }
    Value *result = value_new(arena, values[0], join.count);
    result->taint = taint;
    memcpy(result->alts, join.alts, join.count * sizeof(Alt));
    return result;
}

const Value *value_widen(Arena *arena, const Value *before, const Value *after)
{
    return merge(arena, before, after, true);
}

Str value_summary(Arena *arena, const Value *value)
{
    value = value_as_text(arena, value);
    if (value->count == 1)
        return value->alts->text;
    Join join = {arena};
    for (; join.count < value->count && join.count < LIMIT_ALTERNATIVES; join.count++)
        join.alts[join.count] = value->alts[join.count];
    return summarise_texts(&join).text;
}
