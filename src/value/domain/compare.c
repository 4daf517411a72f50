/* Ordering values, and testing them for equality and truth. Recursion is bounded because containers
 * are: see admit(). */
#include "value/domain/private.h"

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* What is compared of a container's member before its alternatives are. */
static int64_t outline(const Value *member)
{
    return member ? (int64_t)member->taint.kinds << 16 | member->count << 1 | member->plural : 0;
}

static int compare_members(const Value *a, const Value *b)
{
    int order = compare_numbers(outline(a), outline(b));
    for (size_t i = 0; !order && a != b && i < a->count; i++)
        order = alt_compare(a->alts[i], b->alts[i]);
    return order;
}

static int compare_items(const Items *a, const Items *b)
{
    int order = compare_numbers((int64_t)a->count, (int64_t)b->count);
    for (size_t i = 0; !order && a != b && i < a->count; i++) {
        order = a->keys ? compare_members(a->keys[i], b->keys[i]) : 0;
        order = order ? order : compare_members(a->items[i], b->items[i]);
    }
    return order ? order : compare_members(a->rest, b->rest);
}

int alt_compare(Alt a, Alt b)
{
    if (a.kind != b.kind || a.kind == ALT_NONE)
        return compare_numbers(a.kind, b.kind);
    if (a.kind == ALT_TEXT || a.kind == ALT_NAME)
        return str_compare(a.text, b.text);
    if (a.kind == ALT_LIST || a.kind == ALT_DICT)
        return compare_items(a.items, b.items);
    if (a.kind == ALT_NUMBER)
        return compare_numbers(a.number, b.number);
    return a.pointer == b.pointer ? 0 : a.serial < b.serial ? -1 : 1;
}

bool alt_equal(Alt a, Alt b)
{
    if (a.kind == ALT_TEXT && b.kind == ALT_TEXT)
        return a.text.len == b.text.len && (a.text.ptr == b.text.ptr || str_equal(a.text, b.text));
    return alt_compare(a, b) == 0;
}

bool value_equal(const Value *a, const Value *b)
{
    bool equal = a->count == b->count && a->taint.kinds == b->taint.kinds;
    for (size_t i = 0; equal && a != b && i < a->count; i++)
        equal = alt_equal(a->alts[i], b->alts[i]);
    return equal;
}

static Truth alt_truth(Alt alt)
{
    switch (alt.kind) {
    case ALT_TEXT:
        if (text_is_unknown(alt.text) || str_equal(alt.text, text_of_mark(HOLE_NUMBER)))
            return TRUTH_MAYBE;
        return truth_from(alt.text.len);
    case ALT_NUMBER:
        return truth_from(alt.number);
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
