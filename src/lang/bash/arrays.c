/* Indexed and associative arrays, and the list of positional parameters. A gap in a sparse array
 * is None. An item with a glob stands for many words, and is then the list's `rest` as well. */
#include "base/limits.h"
#include "lang/bash/variables.h"

static bool is_unset(const Value *value)
{
    return value->count == 1 && value->alts[0].kind == ALT_NONE;
}

static bool is_array(const Alt *alt)
{
    return alt->kind == ALT_LIST || alt->kind == ALT_DICT;
}

static Values copy_values(Shell *shell, const Value *const *items, size_t count)
{
    budget_spend(shell->budget, 1 + count / 8);
    Values copy = {NEW_ARRAY(shell->arena, const Value *, count + 1), count, count + 1};
    if (count)
        memcpy(copy.items, items, count * sizeof *items);
    return copy;
}

const Value *array_of(Shell *shell, const Value *value)
{
    const Value *result = NULL;
    for (size_t i = 0; i < value->count; i++) {
        const Value *one = value_alt(shell->arena, value, i);
        const Alt *alt = &one->alts[0];
        if (alt->kind == ALT_NONE ||
            (alt->kind == ALT_TEXT && text_is_mark(alt->text, HOLE_VACANT)))
            one = value_list(shell->arena, NULL, 0, NULL);
        else if (alt->kind == ALT_TEXT && text_is_unknown(alt->text))
            one = value_list(shell->arena, &one, 1, one);
        else if (!is_array(alt))
            one = value_list(shell->arena, &one, 1, NULL);
        result = value_join(shell->arena, result, one);
    }
    return result;
}

static bool evaluate_index(Shell *shell, Site site, const Items *list, const Value *subscript,
                           int64_t *index)
{
    *index = 0;
    if (subscript && !value_known_number(arithmetic_evaluate(shell, site, subscript), index))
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
            return value_join(shell->arena, item, list->rest);
    return item;
}

static const Value *item_of(Shell *shell, Site site, const Alt *array, const Value *subscript)
{
    const Items *items = array->items;
    int64_t index;
    budget_spend(shell->budget, 1 + items->count / 16);
    if (array->kind == ALT_DICT) {
        const Value *keys = subscript ? subscript : shell_integer(shell, 0), *found = NULL;
        for (size_t i = 0; i < keys->count; i++) {
            const Value *key = value_alt(shell->arena, keys, i);
            const Value *item = items_lookup(shell->arena, items, key);
            if (item && !text_is_known(key->alts[0].text))
                item = value_join(shell->arena, item, shell_vacant(shell));
            found = value_join(shell->arena, found, item ? item : value_none(shell->arena));
        }
        return found;
    }
    if (evaluate_index(shell, site, items, subscript, &index))
        return list_item(shell, items, (size_t)index);
    const Value *any = items_any(shell->arena, items);
    /* An index that we do not know may lie past the end. */
    return any && !items->rest ? value_join(shell->arena, any, shell_vacant(shell)) : any;
}

const Value *array_item(Shell *shell, Site site, const Value *array, const Value *subscript)
{
    size_t arrays = 0;
    for (size_t i = 0; i < array->count; i++)
        arrays += is_array(&array->alts[i]);
    if (!arrays && !subscript)
        return array;
    const Value *result = NULL;
    array = array_of(shell, array);
    bool lacking = false;
    for (size_t i = 0; i < array->count; i++) {
        const Value *item = item_of(shell, site, &array->alts[i], subscript);
        lacking |= !item;
        result = value_join(shell->arena, result, item);
    }
    if (!result)
        return value_none(shell->arena);
    return lacking ? value_join(shell->arena, result, shell_vacant(shell)) : result;
}

static const Value *list_with_item(Shell *shell, Site site, const Items *list,
                                   const Value *subscript, const Value *item)
{
    Arena *arena = shell->arena;
    Values items = copy_values(shell, list->items, list->count);
    int64_t index;
    bool known = evaluate_index(shell, site, list, subscript, &index);
    if (!known || index >= LIMIT_ITEMS) {
        for (size_t i = 0; !known && i < items.count; i++)
            items.items[i] = value_join(arena, items.items[i], item);
        return value_list(arena, items.items, items.count, value_join(arena, list->rest, item));
    }
    while (items.count <= (size_t)index)
        PUSH(arena, &items, list->rest ? list->rest : value_none(arena));
    items.items[index] = item;
    return value_list(arena, items.items, items.count, list->rest);
}

static const Value *dict_with_item(Shell *shell, const Items *dict, const Value *key,
                                   const Value *item)
{
    Values keys = copy_values(shell, dict->keys, dict->count);
    Values items = copy_values(shell, dict->items, dict->count);
    size_t at = 0;
    while (at < keys.count && !value_equal(keys.items[at], key))
        at++;
    Str known;
    if (at == keys.count) {
        PUSH(shell->arena, &keys, key);
        PUSH(shell->arena, &items, item);
    } else {
        bool same = value_known_text(key, &known);
        items.items[at] = same ? item : value_join(shell->arena, items.items[at], item);
    }
    return value_dict(shell->arena, keys.items, items.items, keys.count, dict->rest);
}

const Value *array_with_item(Shell *shell, Site site, const Value *array, const Value *subscript,
                             const Value *item)
{
    const Value *result = NULL;
    array = array_of(shell, array);
    for (size_t i = 0; i < array->count; i++) {
        const Items *items = array->alts[i].items;
        const Value *changed =
            array->alts[i].kind == ALT_LIST
                ? list_with_item(shell, site, items, subscript, item)
                : dict_with_item(shell, items, subscript ? subscript : shell_integer(shell, 0),
                                 item);
        result = value_join(shell->arena, result, changed);
    }
    return result;
}

static const Value *list_concatenated(Shell *shell, const Items *first, const Items *second)
{
    Values items =
        first->rest ? array_words(shell, first) : copy_values(shell, first->items, first->count);
    for (size_t i = 0; i < second->count; i++)
        PUSH(shell->arena, &items, second->items[i]);
    return value_list(shell->arena, items.items, items.count,
                      second->rest ? second->rest : first->rest);
}

/* Adds elements one at a time. Those without a key go in pairs into an associative array. */
static const Value *with_elements(Shell *shell, Site site, const Value *array, const Items *more)
{
    bool associative = array->alts[0].kind == ALT_DICT;
    for (size_t i = 0; i < more->count; i++) {
        const Value *key = more->keys && !is_unset(more->keys[i]) ? more->keys[i] : NULL;
        if (!key && associative && i + 1 < more->count)
            key = more->items[i++];
        else if (!key)
            key = shell_integer(shell, (int64_t)array->alts[0].items->count);
        array = array_with_item(shell, site, array, key, more->items[i]);
    }
    return array;
}

const Value *array_extended(Shell *shell, Site site, const Value *array, const Value *more)
{
    const Value *result = NULL;
    array = array_of(shell, array);
    for (size_t i = 0; i < array->count; i++) {
        for (size_t j = 0; j < more->count; j++) {
            const Items *added = more->alts[j].items;
            const Value *longer =
                array->alts[i].kind == ALT_LIST && more->alts[j].kind == ALT_LIST
                    ? list_concatenated(shell, array->alts[i].items, added)
                    : with_elements(shell, site, value_alt(shell->arena, array, i), added);
            result = value_join(shell->arena, result, longer);
        }
    }
    return result;
}

const Value *array_keys(Shell *shell, const Value *array)
{
    const Value *result = NULL;
    for (size_t i = 0; i < array->count; i++) {
        const Items *items = array->alts[i].items;
        Values keys = {0};
        budget_spend(shell->budget, items->count);
        for (size_t j = 0; j < items->count; j++)
            if (!is_unset(items->items[j]))
                PUSH(shell->arena, &keys,
                     items->keys ? items->keys[j] : shell_integer(shell, (int64_t)j));
        const Value *rest = items->rest ? shell_hole(shell, HOLE_NUMBER) : NULL;
        result = value_join(shell->arena, result,
                            value_list(shell->arena, keys.items, keys.count, rest));
    }
    return result;
}

const Value *array_length(Shell *shell, const Value *array)
{
    const Value *result = NULL;
    for (size_t i = 0; i < array->count; i++) {
        const Items *items = array->alts[i].items;
        if (items->rest || items->keys)
            return shell_hole(shell, HOLE_NUMBER);
        result = value_join(shell->arena, result,
                            shell_integer(shell, (int64_t)array_words(shell, items).count));
    }
    return result;
}

static const Value *list_slice(Shell *shell, const Items *list, int64_t offset, int64_t length)
{
    size_t start = (uint64_t)offset < list->count ? (size_t)offset : list->count;
    bool ends = (uint64_t)length <= list->count - start;
    budget_spend(shell->budget, 1 + list->count / 8);
    return value_list(shell->arena, list->items + start,
                      ends ? (size_t)length : list->count - start, ends ? NULL : list->rest);
}

static const Value *slice_of(Shell *shell, const Items *list, const int64_t *offset, int64_t length)
{
    if (offset && (*offset >= 0 || !list->rest))
        return list_slice(shell, list, *offset < 0 ? *offset + (int64_t)list->count : *offset,
                          length);
    if (list->count >= LIMIT_CONTAINER_ALTERNATIVES || length == 1)
        return value_list(shell->arena, NULL, 0, items_any(shell->arena, list));
    const Value *result = NULL;
    for (size_t start = 0; start <= list->count; start++)
        result = value_join(shell->arena, result, list_slice(shell, list, (int64_t)start, length));
    return result;
}

const Value *array_slice(Shell *shell, const Value *array, const int64_t *offset,
                         const int64_t *length)
{
    const Value *result = NULL;
    for (size_t i = 0; i < array->count; i++)
        result =
            value_join(shell->arena, result,
                       slice_of(shell, array->alts[i].items, offset, length ? *length : INT64_MAX));
    return result;
}

Values array_words(Shell *shell, const Items *items)
{
    Values words = {0};
    bool has_rest = !items->rest;
    budget_spend(shell->budget, 1 + items->count / 4);
    for (size_t i = 0; i < items->count; i++) {
        if (!is_unset(items->items[i]))
            PUSH(shell->arena, &words, value_as_text(shell->arena, items->items[i]));
        has_rest = has_rest || value_equal(items->items[i], items->rest);
    }
    if (!has_rest)
        PUSH(shell->arena, &words, value_as_text(shell->arena, items->rest));
    return words;
}
