/* Building and changing lists, sets and dictionaries, and their methods. */
#include <stdlib.h>

#include "lang/python/interpret.h"

Items py_unordered(Machine *m, const Items *items)
{
    py_spend(m, items->count);
    return (Items){.rest = items_any(m->arena, items)};
}

/* An unknown number of items that is followed by known ones becomes one plural item, so that the
 * known ones stay in order, as an argv needs. */
const Value *py_concatenate(Machine *m, const Items *a, const Items *b)
{
    bool is_full = a->count >= LIMIT_EVAL_GROWTH;
    const Value *rest = is_full ? py_unordered(m, b).rest : b->rest;
    Values all = {0};
    py_spend(m, 1 + (a->count + b->count) / 16);
    all.items = NEW_ARRAY(m->arena, const Value *, a->count + b->count + 1);
    for (size_t i = 0; i < a->count; i++)
        all.items[all.count++] = a->items[i];
    if (a->rest && b->count && !is_full)
        all.items[all.count++] = value_with_plural(m->arena, a->rest, true);
    else
        rest = value_join(m->arena, a->rest, rest);
    for (size_t i = 0; i < b->count && !is_full; i++)
        all.items[all.count++] = b->items[i];
    return value_list(m->arena, all.items, all.count, rest);
}

/* One change to each alternative of a container's contents. */
typedef const Value *Change(Machine *m, const Value *one, const void *context);

static void change(Machine *m, Cell *cell, AltKind kind, Change *apply, const void *context)
{
    const Value *contents = py_get(m, cell, STR("")), *changed = NULL;
    for (size_t i = 0; contents && i < contents->count; i++) {
        const Value *one = value_alt(m->arena, contents, i);
        changed =
            value_join(m->arena, changed, one->alts[0].kind == kind ? apply(m, one, context) : one);
    }
    /* Contents are unset where the container was made in a branch that has since been left. */
    if (!contents)
        changed = apply(m,
                        kind == ALT_LIST ? value_list(m->arena, NULL, 0, NULL)
                                         : value_dict(m->arena, NULL, NULL, 0, NULL),
                        context);
    py_set(m, cell, STR(""), changed);
}

static const Value *extended(Machine *m, const Value *one, const void *context)
{
    const Items *items = one->alts[0].items, *more = context;
    /* More of what a loop has added already says nothing new. */
    if (items->rest && more->count == 1 && !more->rest && value_equal(items->rest, more->items[0]))
        return one;
    return py_concatenate(m, items, more);
}

void py_extend(Machine *m, Cell *list, const Items *more)
{
    change(m, list, ALT_LIST, extended, more);
}

void py_append(Machine *m, Cell *list, const Value *item)
{
    if (item != m->nothing)
        py_extend(m, list, &(Items){&item, .count = 1});
}

static void add_pair(Machine *m, Site site, Entries *entries, const Value *pair, bool is_known)
{
    Items parts = py_elements(m, site, pair);
    const Value *any = parts.count == 2 ? NULL : py_any_element(m, site, pair);
    const Value *key = any ? any : parts.items[0], *item = any ? any : parts.items[1];
    if (is_known || !py_is_hole(key)) {
        PUSH(m->arena, &entries->keys, key);
        PUSH(m->arena, &entries->items, item);
    } else {
        entries->rest =
            value_join(m->arena, entries->rest, value_tainted(m->arena, item, key->taint));
    }
}

void py_add_entries(Machine *m, Site site, Entries *entries, const Value *source)
{
    const Cell *instance = py_as_cell(source, CELL_INSTANCE);
    const Value *base = instance ? py_get(m, instance, STR("")) : NULL;
    const Value *contents = py_contents(m, site, py_without_none(m, base ? base : source));
    const Value *dict = NULL;
    for (size_t i = 0; i < contents->count; i++) {
        const Value *one = value_alt(m->arena, contents, i);
        const Items *items = one->alts[0].items;
        if (one->alts[0].kind == ALT_DICT) {
            dict = value_widen(m->arena, dict, one);
        } else if (one->alts[0].kind == ALT_LIST) {
            for (size_t k = 0; k < items->count; k++)
                add_pair(m, site, entries, items->items[k], true);
            if (items->rest)
                add_pair(m, site, entries, items->rest, false);
        } else if (one->alts[0].kind != ALT_NONE) {
            entries->rest = value_join(m->arena, entries->rest, py_blur(m, site, one));
        }
    }
    const Items *items = dict ? dict->alts[0].items : &(Items){0};
    py_spend(m, items->count / 8);
    for (size_t i = 0; i < items->count; i++) {
        PUSH(m->arena, &entries->keys, items->keys[i]);
        PUSH(m->arena, &entries->items, items->items[i]);
    }
    entries->rest = value_join(m->arena, entries->rest, items->rest);
}

void py_add_keywords(Machine *m, Entries *entries, const Call *call)
{
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        PUSH(m->arena, &entries->keys, value_text(m->arena, call->args.keywords.items[i].name));
        PUSH(m->arena, &entries->items, call->args.keywords.items[i].value);
    }
    entries->rest = value_join(m->arena, entries->rest, call->more_keywords);
}

/* Whether a key is one definite thing, so that storing under it replaces what was there. */
static bool is_definite(const Value *key)
{
    return key->count == 1 && (key->alts[0].kind != ALT_TEXT || text_is_known(key->alts[0].text));
}

/* A key that is not definite may be one that is there already, and then adds no entry. */
static const Value *as_key(Machine *m, const Value *key, bool has_others)
{
    return has_others && !is_definite(key) ? value_with_plural(m->arena, key, true) : key;
}

const Value *py_dict(Machine *m, const Entries *entries)
{
    enum { FEW = 64 }; /* among more, an entry that a later one hides is left in */
    Values keys = {0}, items = {0};
    for (size_t i = 0; i < entries->keys.count; i++) {
        const Value *key = entries->keys.items[i];
        size_t at = entries->keys.count <= FEW && is_definite(key) ? 0 : keys.count;
        while (at < keys.count && !value_equal(keys.items[at], key))
            at++;
        if (at < keys.count) {
            items.items[at] = entries->items.items[i];
        } else {
            PUSH(m->arena, &keys, as_key(m, key, keys.count > 0));
            PUSH(m->arena, &items, entries->items.items[i]);
        }
    }
    return py_thaw(m, value_dict(m->arena, keys.items, items.items, keys.count, entries->rest));
}

const Value *py_with_entry(Machine *m, const Items *dict, const Value *key, const Value *value)
{
    Values keys = {0}, items = {0};
    bool found = false;
    py_spend(m, 1 + dict->count / 4);
    for (size_t i = 0; i < dict->count; i++) {
        const Value *item = dict->items[i], *old = dict->keys[i];
        if (value_equal(old, key)) {
            item = is_definite(key) ? value : value_join(m->arena, item, value);
            old = value_with_plural(m->arena, old, !is_definite(key));
            found = true;
        }
        if (item) {
            PUSH(m->arena, &keys, old);
            PUSH(m->arena, &items, item);
        }
    }
    const Value *rest = dict->rest;
    if (value && !found && dict->count >= LIMIT_EVAL_GROWTH) {
        rest = value_join(m->arena, rest, value_tainted(m->arena, value, key->taint));
    } else if (value && !found) {
        PUSH(m->arena, &keys, as_key(m, key, keys.count > 0));
        PUSH(m->arena, &items, value);
    }
    return value_dict(m->arena, keys.items, items.items, keys.count, rest);
}

static const Value *updated(Machine *m, const Value *one, const void *context)
{
    const Entries *entries = context;
    for (size_t i = 0; i < entries->keys.count; i++)
        one = py_with_entry(m, one->alts[0].items, entries->keys.items[i], entries->items.items[i]);
    /* An unknown mapping may replace any entry. */
    return entries->rest ? py_with_entry(m, one->alts[0].items, m->unknown, entries->rest) : one;
}

void py_update(Machine *m, Cell *dict, const Entries *entries)
{
    change(m, dict, ALT_DICT, updated, entries);
}

static int by_text(const void *a, const void *b)
{
    return str_compare((*(const Value *const *)a)->alts[0].text,
                       (*(const Value *const *)b)->alts[0].text);
}

static const Value *sorted(Machine *m, const Value *one, const void *call)
{
    const Items *items = one->alts[0].items;
    bool is_exact = !items->rest && ((const Call *)call)->args.keywords.count == 0;
    size_t texts = 0;
    Str text;
    py_spend(m, items->count);
    for (size_t i = 0; i < items->count; i++) {
        is_exact &= value_known_text(items->items[i], &text) && !items->items[i]->plural;
        texts += items->items[i]->alts[0].kind == ALT_TEXT ? items->items[i]->count : LIMIT_ITEMS;
    }
    if (is_exact && items->count) {
        const Value **copy = arena_copy(m->arena, items->items, items->count * sizeof *copy);
        qsort(copy, items->count, sizeof *copy, by_text);
        return value_list(m->arena, copy, items->count, NULL);
    }
    /* Items that one value cannot hold are better kept out of order than lost. */
    return texts < LIMIT_ALTERNATIVES ? value_list(m->arena, NULL, 0, items_any(m->arena, items))
                                      : one;
}

void py_sort(Machine *m, Cell *list, const Call *call)
{
    change(m, list, ALT_LIST, sorted, call);
    list->container.is_set = true;
}

static const Value *inserted(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    const Items *items = one->alts[0].items;
    const Values *args = &call->args.positional;
    int64_t index = 0;
    Items sure = items_sure(m->arena, items);
    if ((args->count > 1 && !value_known_number(args->items[0], &index)) ||
        (sure.rest && (index < 0 || (size_t)index > sure.count)))
        return value_list(
            m->arena, NULL, 0,
            value_join(m->arena, py_unordered(m, items).rest, args->items[args->count - 1]));
    index += index < 0 ? (int64_t)items->count : 0;
    size_t at = index < 0 ? 0 : (size_t)index < items->count ? (size_t)index : items->count;
    Items head = {items->items, .count = at};
    const Value *front =
        py_concatenate(m, &head, &(Items){&args->items[args->count - 1], .count = 1});
    Items tail = {at ? items->items + at : items->items, .count = items->count - at, items->rest};
    return py_concatenate(m, front->alts[0].items, &tail);
}

/* Which item `pop` takes; NOT_FOUND if we cannot tell. */
static size_t popped_position(Machine *m, const Items *items, const Call *call)
{
    int64_t index = str_is(call->name, "pop") ? -1 : 0;
    const Value *given = str_is(call->name, "pop") ? py_argument(call, 0, NULL) : NULL;
    return given && !value_known_number(given, &index) ? NOT_FOUND : py_position(m, items, index);
}

static const Value *without_item(Machine *m, const Items *items, size_t at)
{
    Items tail = {items->items + at + 1, .count = items->count - at - 1, items->rest};
    return py_concatenate(m, &(Items){items->items, .count = at}, &tail);
}

static const Value *without_popped(Machine *m, const Value *one, const void *context)
{
    const Items *items = one->alts[0].items;
    size_t at = popped_position(m, items, context);
    if (at == NOT_FOUND)
        return value_list(m->arena, NULL, 0, py_unordered(m, items).rest);
    return without_item(m, items, at);
}

static const Value *without_value(Machine *m, const Value *one, const void *value)
{
    const Items *items = one->alts[0].items;
    size_t at = 0;
    while (at < items->count && !(is_definite(value) && value_equal(items->items[at], value)))
        at++;
    if (at == items->count)
        return py_pick(m, one);
    return without_item(m, items, at);
}

static const Value *pop(Machine *m, Cell *cell, const Value *contents, const Call *call)
{
    /* A loop that drains a list is not unrolled, so there each `pop` may take any item. */
    bool is_exact = !m->analysis->uncertain && contents->count == 1 && !cell->container.is_set;
    size_t at = is_exact ? popped_position(m, contents->alts[0].items, call) : NOT_FOUND;
    if (!cell->container.is_set)
        change(m, cell, ALT_LIST, without_popped, call);
    return at == NOT_FOUND ? py_any_element(m, call->site, contents)
                           : contents->alts[0].items->items[at];
}

static const Value *change_list(Machine *m, Cell *cell, const Value *contents, const Call *call)
{
    const Value *first = py_argument(call, 0, NULL);
    Str name = call->name;
    if (str_is(name, "get"))
        py_wait(m, call->site);
    if (str_among(name, "pop popleft get get_nowait"))
        return pop(m, cell, contents, call);
    if (first && str_among(name, "append add put put_nowait")) {
        py_append(m, cell, first);
    } else if (first && str_among(name, "extend update extendleft")) {
        Items more = py_elements(m, call->site, first);
        py_extend(m, cell, &more);
    } else if (call->args.positional.count && str_among(name, "insert appendleft")) {
        change(m, cell, ALT_LIST, inserted, call);
    } else if (first && str_among(name, "remove discard")) {
        change(m, cell, ALT_LIST, without_value, first);
    } else if (str_is(name, "reverse")) {
        Call reversed = py_call_of(m, call->site, contents, NULL);
        py_set(m, cell, STR(""),
               py_contents(m, call->site, py_call_library(m, STR("builtins.reversed"), &reversed)));
    } else if (str_is(name, "sort")) {
        py_sort(m, cell, call);
    } else if (str_is(name, "clear")) {
        py_set(m, cell, STR(""), value_list(m->arena, NULL, 0, NULL));
    } else {
        return NULL;
    }
    return m->none;
}

static const Value *list_method(Machine *m, Cell *cell, const Value *contents, const Call *call)
{
    const Value *first = py_argument(call, 0, NULL);
    if (first && str_among(call->name, "union difference intersection"))
        return py_binary(m, call->site, str_is(call->name, "union") ? STR("|") : STR("-"), contents,
                         first);
    return cell ? change_list(m, cell, contents, call) : NULL;
}

static const Value *dict_view(Machine *m, const Value *contents, const Call *call)
{
    Entries entries = {0};
    py_add_entries(m, call->site, &entries, contents);
    bool has_rest = entries.rest != NULL;
    if (has_rest) {
        PUSH(m->arena, &entries.keys, py_blur(m, call->site, entries.rest));
        PUSH(m->arena, &entries.items, entries.rest);
    }
    Values each = str_is(call->name, "keys") ? entries.keys : entries.items;
    py_spend(m, each.count);
    const Value *later =
        NULL; /* what keys that are not definite may have put in an entry's place */
    for (size_t i = str_is(call->name, "keys") ? 0 : each.count; i-- > 0;) {
        const Value *key = entries.keys.items[i], *own = each.items[i];
        const Value *pair[] = {value_with_plural(m->arena, key, false),
                               value_join(m->arena, own, later)};
        if (key->plural && !is_definite(key))
            later = value_join(m->arena, later, own);
        each.items[i] = value_with_plural(
            m->arena, str_is(call->name, "items") ? value_list(m->arena, pair, 2, NULL) : pair[1],
            key->plural);
    }
    each.count -= has_rest;
    return py_list(m, each, has_rest ? each.items[each.count] : NULL);
}

/* `get`, `pop` and `setdefault`. */
static const Value *look_up(Machine *m, Cell *cell, const Value *contents, const Call *call)
{
    const Value *key = py_argument(call, 0, "key"), *fallback = py_argument(call, 1, "default");
    const Value *found = NULL;
    bool surely = is_definite(key);
    for (size_t i = 0; i < contents->count; i++) {
        if (contents->alts[i].kind != ALT_DICT)
            continue;
        const Items *dict = contents->alts[i].items;
        py_spend(m, dict->count / 4);
        size_t at = 0;
        while (at < dict->count && !value_equal(dict->keys[at], key))
            at++;
        surely &= at < dict->count && !dict->keys[at]->plural;
        found = value_join(m->arena, found, items_lookup(m->arena, dict, key));
    }
    m->misses += !found;
    found = surely && found ? found : value_join(m->arena, found, fallback ? fallback : m->none);
    if (cell && str_is(call->name, "setdefault"))
        py_set_item(m, call->site, cell->value, key, found);
    return found;
}

static const Value *dict_method(Machine *m, Cell *cell, const Value *contents, const Call *call)
{
    const Value *first = py_argument(call, 0, "key");
    if (str_among(call->name, "keys values items"))
        return dict_view(m, contents, call);
    if (str_is(call->name, "popitem"))
        return py_any_element(m, call->site,
                              dict_view(m, contents, &(Call){call->site, .name = STR("items")}));
    if (first && str_among(call->name, "get pop setdefault"))
        return look_up(m, cell, contents, call);
    if (!cell || !str_is(call->name, "update"))
        return NULL;
    Entries entries = {0};
    if (first)
        py_add_entries(m, call->site, &entries, first);
    py_add_keywords(m, &entries, call);
    py_update(m, cell, &entries);
    return m->none;
}

const Value *py_container_method(Machine *m, const Call *call)
{
    Cell *cell = py_as_cell(call->args.self, CELL_CONTAINER);
    const Value *contents = py_contents(m, call->site, call->args.self);
    if (str_is(call->name, "copy"))
        return py_thaw(m, contents);
    if (str_among(call->name, "index count"))
        return m->number;
    if (contents->alts[0].kind == ALT_DICT)
        return dict_method(m, cell, contents, call);
    if (contents->alts[0].kind == ALT_LIST)
        return list_method(m, cell, contents, call);
    return NULL;
}
