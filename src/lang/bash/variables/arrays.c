/* Indexed and associative arrays, and the list of positional parameters. A gap in a sparse array
 * is None. An item with a glob stands for many words, and is then the list's `rest` as well. */
#include "lang/bash/variables/variables.h"

static Values copy_items(Shell *shell, const Items *list)
{
    budget_spend(shell->budget, 1 + list->count / 8);
    Values copy = {0};
    for (size_t i = 0; i < list->count; i++)
        PUSH(shell->arena, &copy, list->items[i]);
    return copy;
}

static const Value *as_array(Arena *arena, const Value *one, const void *context)
{
    (void)context;
    const Alt *alt = value_only(one);
    if (alt->kind == ALT_NONE || alt_is_mark(alt, HOLE_VACANT))
        return value_tainted(arena, value_list(arena, NULL, 0, NULL),
                             (Taint){alt->kind == ALT_NONE ? one->taint.kinds : TAINT_ASSUMED});
    return alt_is_array(alt) ? one
                             : value_list(arena, &one, 1, text_is_unknown(alt->text) ? one : NULL);
}

const Value *array_of(Shell *shell, const Value *value)
{
    return value_map(shell->arena, value, as_array, NULL);
}

/* TAINT_ASSUMED if the number of items is only likely. A list has its items' taint as well as its
 * own, so one item that is sure shows that the list is. */
static unsigned shape_taint(const Value *array)
{
    unsigned kinds = array->taint.kinds & TAINT_UNSURE ? TAINT_ASSUMED : 0;
    FOR_ALTS (alt, array)
        for (size_t i = 0; kinds && array->count == 1 && i < alt->items->count; i++)
            if (!(alt->items->items[i]->taint.kinds & TAINT_UNSURE) &&
                !value_is(alt->items->items[i], ALT_NONE))
                return 0;
    return kinds;
}

/* What is made from an array, or picked by a subscript, is no surer than they are. */
static const Value *as_sure_as(Shell *shell, const Value *made, const Value *array,
                               const Value *subscript)
{
    bool unsure = shape_taint(array) || (subscript && (subscript->taint.kinds & TAINT_UNSURE));
    return unsure ? shell_assumed(shell, made) : made;
}

/* Leaves the evaluated subscript in `*subscript`. */
static bool evaluate_index(Shell *shell, Site site, const Items *list, const Value **subscript,
                           int64_t *index)
{
    *index = 0;
    if (*subscript && !value_known_number(*subscript, index))
        *subscript = arithmetic_evaluate(shell, site, *subscript);
    if (*subscript && !value_known_number(*subscript, index))
        return false;
    if (*index < 0 && !list->rest)
        *index += (int64_t)list->count;
    return *index >= 0;
}

/* Positions are unsure from the first item that stands for many words. */
static const Value *list_item(Shell *shell, const Items *list, size_t index)
{
    const Value *item = index < list->count ? list->items[index] : list->rest;
    for (size_t i = 0; list->rest && i < index && i < list->count; i++)
        if (list->items[i] == list->rest)
            item = shell_join(shell, item, list->rest);
    /* A copy, or a guard on one word would hold for all that the rest stands for. */
    return item && item == list->rest ? value_from(shell->arena, item, item->origin) : item;
}

static const Value *dict_item(Shell *shell, const Items *dict, const Value *keys)
{
    const Value *found = NULL;
    FOR_EACH (key, shell->arena, keys) {
        const Value *item = items_lookup(shell->arena, dict, key);
        if (item && !key_is_definite(key))
            item = shell_join(shell, item, shell_hole(shell, HOLE_VACANT));
        found = shell_join(shell, found, item ? item : value_none(shell->arena));
    }
    return found;
}

const Value *array_item(Shell *shell, Site site, const Value *array, const Value *subscript)
{
    if (!subscript && !may_be_array(array))
        return array;
    const Value *result = NULL, *number = subscript;
    bool lacking = false;
    array = array_of(shell, array);
    FOR_ALTS (alt, array) {
        const Value *item;
        int64_t index;
        budget_spend(shell->budget, 1 + alt->items->count / 16);
        if (alt->kind == ALT_DICT) {
            item = dict_item(shell, alt->items, subscript ? subscript : shell_integer(shell, 0));
        } else if (evaluate_index(shell, site, alt->items, &number, &index)) {
            item = list_item(shell, alt->items, (size_t)index);
        } else {
            item = items_any(shell->arena, alt->items);
            lacking |= !alt->items->rest; /* the index may lie past the end */
        }
        lacking |= !item;
        result = shell_join(shell, result, item);
    }
    result = result ? shell_join(shell, result, lacking ? shell_hole(shell, HOLE_VACANT) : NULL)
                    : value_none(shell->arena);
    return as_sure_as(shell, result, array, number);
}

static const Value *list_with_item(Shell *shell, const Items *list, const int64_t *index,
                                   const Value *item)
{
    Values items = copy_items(shell, list);
    if (!index || *index >= LIMIT_ITEMS) {
        for (size_t i = 0; !index && i < items.count; i++)
            items.items[i] = shell_join(shell, items.items[i], item);
        return shell_list(shell, items, shell_join(shell, list->rest, item));
    }
    while (items.count <= (size_t)*index)
        PUSH(shell->arena, &items, list->rest ? list->rest : value_none(shell->arena));
    items.items[*index] = item;
    return shell_list(shell, items, list->rest);
}

const Value *array_with_item(Shell *shell, Site site, const Value *array, const Value *subscript,
                             const Value *item)
{
    const Value *result = NULL, *number = subscript;
    array = array_of(shell, array);
    FOR_ALTS (alt, array) {
        int64_t index;
        budget_spend(shell->budget, 1 + alt->items->count / 8);
        bool known =
            alt->kind == ALT_LIST && evaluate_index(shell, site, alt->items, &number, &index);
        result = shell_join(shell, result,
                            alt->kind == ALT_LIST
                                ? list_with_item(shell, alt->items, known ? &index : NULL, item)
                                : dict_with(shell->arena, alt->items,
                                            subscript ? subscript : shell_integer(shell, 0), item,
                                            LIMIT_ITEMS));
    }
    return as_sure_as(shell, result, array, number);
}

static const Value *list_extended(Shell *shell, const Items *list, const Items *more)
{
    Values items = list->rest ? array_words(shell, list) : copy_items(shell, list);
    for (size_t i = 0; i < more->count; i++)
        PUSH(shell->arena, &items, more->items[i]);
    return shell_list(shell, items, more->rest ? more->rest : list->rest);
}

/* Adds elements one at a time. Those without a key go in pairs into an associative array. */
static const Value *with_elements(Shell *shell, Site site, const Value *array, const Items *more)
{
    for (size_t i = 0; i < more->count; i++) {
        const Value *key = more->keys && !value_is(more->keys[i], ALT_NONE) ? more->keys[i] : NULL;
        if (!key && value_is(array, ALT_DICT) && i + 1 < more->count)
            key = more->items[i++];
        else if (!key)
            key = shell_integer(shell, (int64_t)alt_of(array).items->count);
        array = array_with_item(shell, site, array, key, more->items[i]);
    }
    return array;
}

const Value *array_extended(Shell *shell, Site site, const Value *array, const Value *more)
{
    const Value *result = NULL;
    array = array_of(shell, array);
    FOR_EACH (one, shell->arena, array)
        FOR_ALTS (added, more)
            result = shell_join(shell, result,
                                value_is(one, ALT_LIST) && added->kind == ALT_LIST
                                    ? list_extended(shell, alt_of(one).items, added->items)
                                    : with_elements(shell, site, one, added->items));
    return as_sure_as(shell, as_sure_as(shell, result, more, NULL), array, NULL);
}

const Value *array_keys(Shell *shell, const Value *array)
{
    const Value *result = NULL;
    FOR_ALTS (alt, array) {
        const Items *items = alt->items;
        Values keys = {0};
        budget_spend(shell->budget, items->count);
        for (size_t i = 0; i < items->count; i++)
            if (!value_is(items->items[i], ALT_NONE))
                PUSH(shell->arena, &keys,
                     items->keys ? value_with_plural(shell->arena, items->keys[i], false)
                                 : shell_integer(shell, (int64_t)i));
        const Value *rest = items->rest ? shell_hole(shell, HOLE_NUMBER) : NULL;
        result = shell_join(shell, result, shell_list(shell, keys, rest));
    }
    /* A dictionary's keys come in an order of the shell's own. */
    return value_may_be(array, ALT_DICT) ? shell_assumed(shell, result)
                                         : as_sure_as(shell, result, array, NULL);
}

const Value *array_length(Shell *shell, const Value *array)
{
    const Value *result = NULL;
    FOR_ALTS (alt, array) {
        if (alt->items->rest || alt->items->keys)
            return shell_hole(shell, HOLE_NUMBER);
        result = shell_join(shell, result,
                            shell_integer(shell, (int64_t)array_words(shell, alt->items).count));
    }
    return as_sure_as(shell, result, array, NULL);
}

static const Value *slice_of(Shell *shell, const Items *list, const int64_t *offset, int64_t length)
{
    int64_t first = 0, last = (int64_t)list->count;
    if (offset && (*offset >= 0 || !list->rest))
        first = last = *offset < -last || *offset > last ? last : *offset + (*offset < 0) * last;
    else if (list->count >= LIMIT_CONTAINER_ALTERNATIVES || length == 1)
        return list_slice(shell->arena, list, NULL);
    const Value *result = NULL;
    for (int64_t start = first; start <= last; start++) {
        bool ends = length >= 0 && length < INT32_MAX - start;
        Slice slice = {start, ends ? start + length : 0, 1, true, ends};
        budget_spend(shell->budget, 1 + list->count / 8);
        result = shell_join(shell, result, list_slice(shell->arena, list, &slice));
    }
    return result;
}

const Value *array_slice(Shell *shell, const Value *array, const int64_t *offset, int64_t length)
{
    const Value *result = NULL;
    FOR_ALTS (alt, array)
        result = shell_join(shell, result, slice_of(shell, alt->items, offset, length));
    return as_sure_as(shell, result, array, NULL);
}

Values array_words(Shell *shell, const Items *items)
{
    Values words = {0};
    bool has_rest = !items->rest;
    budget_spend(shell->budget, 1 + items->count / 4);
    for (size_t i = 0; i < items->count; i++) {
        if (!value_is(items->items[i], ALT_NONE))
            PUSH(shell->arena, &words,
                 shell_coarsened(shell, value_as_text(shell->arena, items->items[i])));
        has_rest = has_rest || value_equal(items->items[i], items->rest);
    }
    if (!has_rest)
        PUSH(shell->arena, &words, value_as_text(shell->arena, items->rest));
    return words;
}
