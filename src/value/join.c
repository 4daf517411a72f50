/* Comparing and joining values. Recursion is bounded because containers are: see admit().
 *
 * A join is a union, kept in one order. Once there have been too many alternatives of a kind, the
 * value says so, and from then on they are merged family by family. So what is known past a limit
 * does not depend on which came first. */
#include "base/limits.h"
#include "value/private.h"
#include "value/summary.h"
#include "value/table.h"

enum { FAMILIES = 8 }; /* the last of which takes in all the others */

/* A join under way. */
typedef struct {
    Arena *arena;
    bool widen, changed;
    uint8_t summarised;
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

static Alt merge_two(Join *join, Alt into, Alt alt)
{
    return alt.kind == ALT_TEXT
               ? (Alt){ALT_TEXT, .text = summary_of(join->arena, into.text, alt.text)}
           : alt.kind == ALT_LIST ? merge_lists(join, into, alt.items)
           : alt.kind == ALT_DICT ? merge_dicts(join, into, alt.items)
                                  : merge_objects(join, into, alt.object);
}

/* A list may be an argv, and is then known by its program. */
static Str name_of(Alt alt)
{
    if (alt.kind == ALT_OBJECT)
        return alt.object->type;
    const Alt *first = alt.kind == ALT_LIST && alt.items->count
                           ? value_only_of(alt.items->items[0], ALT_TEXT)
                           : NULL;
    return first ? first->text : (Str){0};
}

static int compare_families(Alt a, Alt b)
{
    if (a.kind == ALT_TEXT)
        return summary_compare_families(a.text, b.text);
    Str left = name_of(a), right = name_of(b);
    return left.len && right.len ? str_compare(left, right) : !left.len - !right.len;
}

/* An interpreter's own values, and containers of one family, have no order but that of arrival. */
static int compare_alts(Alt a, Alt b)
{
    if (a.kind != b.kind)
        return a.kind < b.kind ? -1 : 1;
    if (a.kind == ALT_TEXT || a.kind == ALT_NAME)
        return str_compare(a.text, b.text);
    return a.kind == ALT_NUMBER ? (a.number > b.number) - (a.number < b.number)
                                : compare_families(a, b);
}

static void sort(Alt *alts, size_t count, int (*compare)(Alt, Alt))
{
    for (size_t i = 1; i < count; i++) {
        Alt alt = alts[i];
        size_t at = i;
        for (; at > 0 && compare(alts[at - 1], alt) > 0; at--)
            alts[at] = alts[at - 1];
        alts[at] = alt;
    }
}

static void summarise(Join *join, AltKind kind)
{
    Alt alike[COUNT_OF(join->alts)];
    size_t count = 0, others = 0;
    for (size_t i = 0; i < join->count; i++)
        *(join->alts[i].kind == kind ? &alike[count++] : &join->alts[others++]) = join->alts[i];
    sort(alike, count, compare_families);
    join->count = others;
    join->summarised |= 1U << kind;
    for (size_t i = 0; i < count; i++) {
        bool is_full = join->count - others == FAMILIES && kind != ALT_OBJECT;
        if (i && (is_full || compare_families(alike[i - 1], alike[i]) == 0))
            join->alts[join->count - 1] = merge_two(join, join->alts[join->count - 1], alike[i]);
        else
            join->alts[join->count++] = alike[i];
    }
}

static bool is_data(Alt alt)
{
    return alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("text")) != NULL
                                  : !alt.items->has_text;
}

/* Containers and objects stay apart while they are few, since each may be a whole argv. Those that
 * cannot be one are merged at once. */
static bool merge_compound(Join *join, Alt alt)
{
    size_t alike = 0, chosen = NOT_FOUND;
    for (size_t i = 0; i < join->count; i++) {
        Alt old = join->alts[i];
        if (old.kind != alt.kind || (alt.kind == ALT_OBJECT && compare_families(old, alt)))
            continue;
        alike++;
        if (join->widen ? chosen == NOT_FOUND || compare_families(join->alts[chosen], alt)
                        : is_data(old) && is_data(alt))
            chosen = i;
    }
    if (chosen == NOT_FOUND) {
        join->summarised |= alike >= LIMIT_CONTAINER_ALTERNATIVES ? 1U << alt.kind : 0;
        return false;
    }
    Alt into = join->alts[chosen];
    join->alts[chosen] = merge_two(join, into, alt);
    join->changed |= join->alts[chosen].pointer != into.pointer;
    return true;
}

static bool is_numeric(Alt alt)
{
    return alt.kind == ALT_NUMBER || (alt.kind == ALT_TEXT && text_is_numeric(alt.text));
}

static Alt hole_alt(char mark)
{
    return (Alt){ALT_TEXT, .text = text_of_mark(mark)};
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

static bool is_integer(Alt alt)
{
    return alt.kind == ALT_NUMBER;
}

static bool is_reference(Alt alt)
{
    return alt.kind >= ALT_NAME;
}

/* The hole stands for the integers, whether it comes before them or after. */
static void settle_integers(Join *join)
{
    size_t integers = count_where(join, is_integer);
    if (integers == 0)
        return;
    bool has_hole = has(join, hole_alt(HOLE_NUMBER));
    if (has_hole || integers > LIMIT_INTEGER_ALTERNATIVES) {
        replace_where(join, is_integer, hole_alt(HOLE_NUMBER));
        join->count -= has_hole;
    }
}

/* References cannot be merged, so too many of them are lost, all together. */
static void settle(Join *join, bool is_last)
{
    if (join->count > LIMIT_ALTERNATIVES)
        join->summarised |= 1U << ALT_TEXT;
    else if (!is_last)
        return;
    for (AltKind kind = ALT_TEXT; join->summarised >> kind && kind < ALT_PRIVATE; kind++)
        if (join->summarised >> kind & 1)
            summarise(join, kind);
    settle_integers(join);
    if (join->count > LIMIT_ALTERNATIVES || join->summarised >> ALT_PRIVATE) {
        replace_where(join, is_reference, hole_alt(HOLE_LOST));
        join->summarised |= 1U << ALT_PRIVATE;
        summarise(join, ALT_TEXT);
    }
}

static void append(Join *join, Alt alt)
{
    join->alts[join->count++] = alt;
    join->changed = true;
    if (alt.kind == ALT_NUMBER || alt_equal(alt, hole_alt(HOLE_NUMBER)))
        settle_integers(join);
    settle(join, false);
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
        if (old.kind == alt.kind && (!is_text(alt) || old.text.len == alt.text.len) &&
            alt_equal(old, alt))
            return true;
        if (is_text(old) && alt.kind == ALT_NUMBER && str_equal(old.text, STR("\xFD")))
            return true;
        if (join->widen && is_text(old) && is_text(alt) && summary_covers(old.text, alt.text))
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
            replace_where(join, is_numeric, hole_alt(HOLE_NUMBER));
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

/* Returns the first value itself if the others add nothing. */
static const Value *merge_all(Arena *arena, const Value *const *values, size_t count, bool widen)
{
    const Value *first = values[0];
    Join join;
    join.arena = arena;
    join.widen = widen;
    join.changed = false;
    join.summarised = first->summarised;
    for (join.count = 0; join.count < first->count; join.count++)
        join.alts[join.count] = with_origin(first, join.count);
    Taint taint = first->taint;
    for (size_t i = 1; i < count; i++) {
        taint = taint_join(taint, values[i]->taint);
        join.summarised |= values[i]->summarised;
        for (size_t k = 0; k < values[i]->count; k++)
            add(&join, with_origin(values[i], k));
    }
    if (!join.changed && join.summarised == first->summarised)
        return value_with_taint(arena, first, taint);
    settle(&join, true);
    sort(join.alts, join.count, compare_alts);
    Value *result = value_new(arena, first, join.count);
    result->summarised = join.summarised;
    memcpy(result->alts, join.alts, join.count * sizeof(Alt));
    if (first->summarised == join.summarised && join.summarised && value_equal(first, result))
        return value_with_taint(arena, first, taint);
    result->taint = taint;
    return result;
}

static const Value *merge(Arena *arena, const Value *a, const Value *b, bool widen)
{
    if (!a || !b || a == b)
        return a ? a : b;
    if (a->count == 1 && b->count == 1 && !b->summarised && alt_equal(a->alts[0], b->alts[0]))
        return b->taint.kinds ? value_tainted(arena, a, b->taint) : a;
    return merge_all(arena, (const Value *[]){a, b}, 2, widen);
}

const Value *value_join(Arena *arena, const Value *a, const Value *b)
{
    return merge(arena, a, b, false);
}

const Value *value_join_all(Arena *arena, const Value *const *values, size_t count)
{
    if (count <= 2)
        return count ? merge(arena, values[0], values[count - 1], false) : NULL;
    return merge_all(arena, values, count, false);
}

const Value *value_widen(Arena *arena, const Value *before, const Value *after)
{
    return merge(arena, before, after, true);
}

Str value_summary(Arena *arena, const Value *value)
{
    value = value_as_text(arena, value);
    Str text = value->alts->text;
    for (size_t i = 1; i < value->count; i++)
        text = summary_of(arena, text, value->alts[i].text);
    return text;
}
