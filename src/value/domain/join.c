/* Joining values. Recursion is bounded because containers are, and by DEEPEST_OBJECT.
 *
 * A join is a union, kept in one order. Once there have been too many alternatives of a kind, the
 * value says so, and from then on they are merged family by family. So what is known past a limit
 * does not depend on which came first. */
#include "base/limits.h"
#include "value/domain/private.h"
#include "value/domain/summary.h"
#include "value/table.h"

enum {
    FAMILIES = 8,      /* the last of which takes in all the others */
    DEEPEST_OBJECT = 3 /* they can refer to themselves */
};

typedef struct {
    Arena *arena;
    bool widen;
    unsigned depth; /* within how many objects */
} JoinMode;

/* A join under way. */
typedef struct {
    JoinMode mode;
    bool changed;
    uint8_t summarised;
    size_t count;
    Alt alts[LIMIT_ALTERNATIVES + 2];
} Join;

static const Value *merge(JoinMode mode, const Value *a, const Value *b);

/* Lists agree item by item as far as both go; the overhang joins the rest. */
static Alt merge_lists(JoinMode mode, Alt into, const Items *b)
{
    Arena *arena = mode.arena;
    const Items *a = into.items, *longer = a->count > b->count ? a : b;
    size_t shared = a->count < b->count ? a->count : b->count;
    const Value **items = NEW_ARRAY(arena, const Value *, shared);
    bool same = shared == a->count;
    for (size_t i = 0; i < shared; i++) {
        items[i] = value_with_plural(arena, merge(mode, a->items[i], b->items[i]),
                                     a->items[i]->plural || b->items[i]->plural);
        same &= items[i] == a->items[i];
    }
    const Value *rest = merge(mode, a->rest, b->rest);
    for (size_t i = shared; i < longer->count; i++)
        rest = merge((JoinMode){arena, false, mode.depth}, rest, longer->items[i]);
    return same && rest == a->rest ? into : value_list(arena, items, shared, rest)->alts[0];
}

static Alt merge_dicts(JoinMode mode, Alt into, const Items *b)
{
    Arena *arena = mode.arena;
    const Items *a = into.items;
    Values keys = {0}, items = {0};
    for (size_t i = 0; i < a->count; i++) {
        PUSH(arena, &keys, a->keys[i]);
        PUSH(arena, &items, a->items[i]);
    }
    const Value *rest = merge(mode, a->rest, b->rest);
    bool same = rest == a->rest, *in_both = NEW_ARRAY(arena, bool, a->count);
    for (size_t i = 0; i < b->count; i++) {
        size_t at = i < a->count && value_equal(a->keys[i], b->keys[i]) ? i : 0;
        while (at < a->count && !value_equal(a->keys[at], b->keys[i]))
            at++;
        if (at < a->count) {
            items.items[at] = merge(mode, items.items[at], b->items[i]);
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

static bool is_compound(Alt alt, const void *unused)
{
    (void)unused;
    return alt.kind == ALT_LIST || alt.kind == ALT_DICT || alt.kind == ALT_OBJECT;
}

static const Value *merge_attribute(void *context, Str name, const Value *a, const Value *b)
{
    (void)name;
    JoinMode mode = *(const JoinMode *)context;
    if (++mode.depth < DEEPEST_OBJECT || !a || !b ||
        !(value_any(a, is_compound, NULL) || value_any(b, is_compound, NULL)))
        return merge(mode, a, b);
    Taint taint = taint_join(a->taint, b->taint);
    return value_only(a) && value_has_mark(a, HOLE_LOST) ? value_with_taint(mode.arena, a, taint)
                                                         : value_hole(mode.arena, HOLE_LOST, taint);
}

static Alt merge_two(JoinMode mode, Alt into, Alt alt)
{
    if (alt.kind == ALT_TEXT)
        return (Alt){ALT_TEXT, .text = summary_of(mode.arena, into.text, alt.text)};
    if (alt.kind != ALT_OBJECT)
        return (alt.kind == ALT_LIST ? merge_lists : merge_dicts)(mode, into, alt.items);
    const Table *own = into.object->attributes;
    const Table *all = table_merge(mode.arena, own, alt.object->attributes, merge_attribute, &mode);
    return all == own ? into : alt_of(value_object(mode.arena, into.object->type, all, (Taint){0}));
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
            join->alts[join->count - 1] =
                merge_two(join->mode, join->alts[join->count - 1], alike[i]);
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
        if (join->mode.widen ? chosen == NOT_FOUND || compare_families(join->alts[chosen], alt)
                             : is_data(old) && is_data(alt))
            chosen = i;
    }
    if (chosen == NOT_FOUND) {
        join->summarised |= alike >= LIMIT_CONTAINER_ALTERNATIVES ? 1U << alt.kind : 0;
        return false;
    }
    Alt into = join->alts[chosen];
    join->alts[chosen] = merge_two(join->mode, into, alt);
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
        if (join->alts[i].kind == alt.kind &&
            (alt.kind != ALT_TEXT || join->alts[i].text.len == alt.text.len) &&
            alt_equal(join->alts[i], alt))
            return true;
    return false;
}

/* Takes out the alternatives that pass, and says how many there were. */
static size_t remove_where(Join *join, bool (*test)(Alt))
{
    size_t count = join->count;
    join->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!test(join->alts[i]))
            join->alts[join->count++] = join->alts[i];
    return count - join->count;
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
    size_t integers = 0;
    for (size_t i = 0; i < join->count; i++)
        integers += is_integer(join->alts[i]);
    bool has_hole = integers && has(join, hole_alt(HOLE_NUMBER));
    if ((has_hole || integers > LIMIT_INTEGER_ALTERNATIVES) && remove_where(join, is_integer) &&
        !has_hole)
        join->alts[join->count++] = hole_alt(HOLE_NUMBER);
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
        remove_where(join, is_reference);
        join->alts[join->count++] = hole_alt(HOLE_LOST);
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
        Str old = join->alts[i].kind == ALT_TEXT ? join->alts[i].text : (Str){0};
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
    alt.text = str_concat(join->mode.arena, text, (Str){&hole, 1});
    append(join, alt);
    return true;
}

static bool is_covered(Join *join, Alt alt)
{
    for (size_t i = 0; join->mode.widen && alt.kind == ALT_TEXT && i < join->count; i++)
        if (join->alts[i].kind == ALT_TEXT && summary_covers(join->alts[i].text, alt.text))
            return true;
    return has(join, alt) || (is_integer(alt) && has(join, hole_alt(HOLE_NUMBER)));
}

static void add(Join *join, Alt alt)
{
    if (is_covered(join, alt) || (is_compound(alt, NULL) && merge_compound(join, alt)))
        return;
    bool is_flag = is_integer(alt) && (alt.number == 0 || alt.number == 1);
    if (join->mode.widen && is_numeric(alt) && !is_flag && remove_where(join, is_numeric))
        append(join, hole_alt(HOLE_NUMBER));
    else if (!(join->mode.widen && alt.kind == ALT_TEXT && widen_text(join, alt)))
        append(join, alt);
}

static Alt with_origin(const Value *value, size_t index)
{
    Alt alt = value->alts[index];
    alt.origin = alt.origin.source ? alt.origin : value->origin;
    return alt;
}

/* Returns the first value itself if the others add nothing. */
static const Value *merge_all(JoinMode mode, const Value *const *values, size_t count)
{
    Arena *arena = mode.arena;
    const Value *first = values[0];
    Join join;
    join.mode = mode;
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
    sort(join.alts, join.count, alt_compare);
    Value *result = value_new(arena, first, join.count);
    result->summarised = join.summarised;
    memcpy(result->alts, join.alts, join.count * sizeof(Alt));
    if (first->summarised == join.summarised && join.summarised && value_equal(first, result))
        return value_with_taint(arena, first, taint);
    result->taint = taint;
    return result;
}

static const Value *merge(JoinMode mode, const Value *a, const Value *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    if (a->count == 1 && b->count == 1 && !b->summarised && alt_equal(a->alts[0], b->alts[0]))
        return b->taint.kinds ? value_tainted(mode.arena, a, b->taint) : a;
    return merge_all(mode, (const Value *[]){a, b}, 2);
}

const Value *value_join(Arena *arena, const Value *a, const Value *b)
{
    return merge((JoinMode){arena}, a, b);
}

const Value *value_join_all(Arena *arena, const Value *const *values, size_t count)
{
    if (count <= 2)
        return count ? value_join(arena, values[0], values[count - 1]) : NULL;
    return merge_all((JoinMode){arena}, values, count);
}

const Value *value_widen(Arena *arena, const Value *before, const Value *after)
{
    return merge((JoinMode){arena, .widen = true}, before, after);
}
