/* Building and changing dictionaries, and their methods. */
#include "eval/eval.h"

void ev_add_entry(Machine *m, Entries *entries, const Value *key, const Value *item)
{
    PUSH(m->arena, &entries->keys, key);
    PUSH(m->arena, &entries->items, item);
}

static void add_pair(Machine *m, Entries *entries, const Value *pair, bool is_known)
{
    Items parts = ev_elements(m, pair);
    const Value *any = parts.count == 2 ? NULL : ev_any_element(m, pair);
    const Value *key = any ? any : parts.items[0], *item = any ? any : parts.items[1];
    if (is_known || !ev_is_hole(key)) {
        ev_add_entry(m, entries, key, item);
    } else {
        entries->rest =
            value_join(m->arena, entries->rest, value_tainted(m->arena, item, key->taint));
    }
}

void ev_add_entries(Machine *m, Entries *entries, const Value *source)
{
    const Cell *instance = ev_as_cell(source, CELL_INSTANCE);
    const Value *base = instance ? ev_held(m, instance) : NULL;
    const Value *contents = ev_contents(m, ev_without_none(m, base ? base : source));
    const Value *dict = NULL;
    FOR_EACH (one, m->arena, contents) {
        const Items *items = alt_of(one).items;
        if (alt_of(one).kind == ALT_DICT) {
            dict = value_widen(m->arena, dict, one);
        } else if (alt_of(one).kind == ALT_LIST) {
            for (size_t k = 0; k < items->count; k++)
                add_pair(m, entries, items->items[k], true);
            if (items->rest)
                add_pair(m, entries, items->rest, false);
        } else if (alt_of(one).kind != ALT_NONE) {
            entries->rest = value_join(m->arena, entries->rest, ev_blur(m, one));
        }
    }
    const Items *items = dict ? alt_of(dict).items : &(Items){0};
    ev_spend(m, items->count / 8);
    for (size_t i = 0; i < items->count; i++)
        ev_add_entry(m, entries, items->keys[i], ev_derived(m, items->items[i], contents));
    entries->rest = value_join(m->arena, entries->rest, items->rest);
}

Entries ev_entries_of(Machine *m, const Call *call)
{
    Entries entries = {0};
    for (size_t i = 0; i < call->args.positional.count + (call->more != NULL); i++)
        ev_add_entries(m, &entries, ev_argument(call, i, NULL));
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_add_entry(m, &entries, value_text(m->arena, call->args.keywords.items[i].name),
                     call->args.keywords.items[i].value);
    entries.rest = value_join(m->arena, entries.rest, call->more_keywords);
    return entries;
}

/* A key that is not definite may be one that is there already, and then adds no entry. */
static const Value *as_key(Machine *m, const Value *key, bool has_others)
{
    return has_others && !key_is_definite(key) ? value_with_plural(m->arena, key, true) : key;
}

const Value *ev_dict(Machine *m, const Entries *entries)
{
    enum { FEW = 64 }; /* among more, an entry that a later one hides is left in */
    Values keys = {0}, items = {0};
    for (size_t i = 0; i < entries->keys.count; i++) {
        const Value *key = entries->keys.items[i];
        size_t at = entries->keys.count <= FEW && key_is_definite(key) ? 0 : keys.count;
        while (at < keys.count && !value_equal(keys.items[at], key))
            at++;
        if (at < keys.count) {
            items.items[at] = entries->items.items[i];
        } else {
            PUSH(m->arena, &keys, as_key(m, key, keys.count > 0));
            PUSH(m->arena, &items, entries->items.items[i]);
        }
    }
    return ev_thaw(m, value_dict(m->arena, keys.items, items.items, keys.count, entries->rest));
}

const Value *ev_with_entry(Machine *m, const Items *dict, const Value *key, const Value *item)
{
    ev_spend(m, 1 + dict->count / 4);
    return dict_with(m->arena, dict, key, item, LIMIT_EVAL_GROWTH);
}

static const Value *updated(Machine *m, const Items *dict, const void *context)
{
    const Entries *entries = context;
    for (size_t i = 0; i < entries->keys.count; i++)
        dict =
            alt_of(ev_with_entry(m, dict, entries->keys.items[i], entries->items.items[i])).items;
    /* An unknown mapping may replace any entry. */
    return entries->rest ? ev_with_entry(m, dict, m->unknown, entries->rest)
                         : value_dict(m->arena, dict->keys, dict->items, dict->count, dict->rest);
}

void ev_update(Machine *m, Cell *dict, const Entries *entries)
{
    ev_change(m, dict, ALT_DICT, updated, entries);
}

static const Value *dict_view(Machine *m, const Call *call)
{
    Entries entries = {0};
    ev_add_entries(m, &entries, call->args.self);
    bool has_rest = entries.rest != NULL;
    if (has_rest)
        ev_add_entry(m, &entries, ev_made_of(m, ev_blur(m, entries.rest)), entries.rest);
    Values each = str_is(call->name, "keys") ? entries.keys : entries.items;
    ev_spend(m, each.count);
    const Value *later =
        NULL; /* what keys that are not definite may have put in an entry's place */
    for (size_t i = str_is(call->name, "keys") ? 0 : each.count; i-- > 0;) {
        const Value *key = entries.keys.items[i], *own = each.items[i];
        const Value *pair[] = {value_with_plural(m->arena, key, false),
                               value_join(m->arena, own, later)};
        if (key->plural && !key_is_definite(key))
            later = value_join(m->arena, later, own);
        each.items[i] = value_with_plural(
            m->arena, str_is(call->name, "items") ? value_list(m->arena, pair, 2, NULL) : pair[1],
            key->plural);
    }
    each.count -= has_rest;
    const Value *list = ev_list(m, each, has_rest ? each.items[each.count] : NULL);
    return ev_derived(m, list, ev_contents(m, call->args.self));
}

static const Value *look_up(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    const Value *key = ev_argument(call, 0, "key"), *fallback = ev_argument(call, 1, "default");
    if (!key || (cell && cell->kind == CELL_VIEW))
        return key ? ev_item(m, cell->value, key) : NULL;
    const Value *contents = ev_contents(m, call->args.self);
    const Value *found = ev_environment_entry(m, contents, call);
    if (found)
        return found;
    bool surely = key_is_definite(key);
    FOR_ALTS (alt, contents) {
        if (alt->kind != ALT_DICT)
            continue;
        const Items *dict = alt->items;
        ev_spend(m, dict->count / 4);
        size_t at = 0;
        while (at < dict->count && !value_equal(dict->keys[at], key))
            at++;
        surely &= at < dict->count && !dict->keys[at]->plural;
        found = value_join(m->arena, found, items_lookup(m->arena, dict, key));
    }
    m->misses += !found;
    found = surely && found ? found : value_join(m->arena, found, fallback ? fallback : m->none);
    if (cell && str_is(call->name, "set-default"))
        ev_set_item(m, cell->value, key, found);
    if (cell && str_is(call->name, "take-entry"))
        cell->is_exposed = true; /* the entry is left in */
    return ev_derived(m, ev_derived(m, found, contents), key);
}

static const Value *any_entry(Machine *m, const Call *call)
{
    Call view = {.name = STR("items"), .args.self = call->args.self};
    return ev_any_element(m, dict_view(m, &view));
}

static const Value *update(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    Entries entries = ev_entries_of(m, call);
    if (cell && cell->kind == CELL_CONTAINER) {
        ev_update(m, cell, &entries);
    } else if (cell) {
        if (entries.rest)
            ev_add_entry(m, &entries, m->unknown, entries.rest);
        for (size_t i = 0; i < entries.keys.count; i++)
            ev_set_item(m, cell->value, entries.keys.items[i], entries.items.items[i]);
    }
    return cell ? m->none : NULL;
}

static const Value *to_dict(Machine *m, const Call *call)
{
    Entries entries = ev_entries_of(m, call);
    return ev_dict(m, &entries);
}

/* The first argument makes what is missing. */
static const Value *default_dict(Machine *m, const Call *call)
{
    Call rest = ev_call_after(call, 1);
    const Value *dict = to_dict(m, &rest);
    ev_cell_of(dict)->other = ev_argument(call, 0, NULL);
    return dict;
}

/* `get`, on something that may be a mapping, unless the key may be a URL. */
static const Value *look_up_unknown(Machine *m, const Call *call)
{
    const Value *key = ev_argument(call, 0, NULL);
    if (!key || !call->args.self || !ev_is_hole(call->args.self) || value_has_mark(key, ':'))
        return NULL;
    const Value *variable = ev_environment_entry(m, call->args.self, call);
    const Value *fallback = ev_argument(call, 1, "default");
    return variable || !fallback ? variable
                                 : value_join(m->arena, ev_call_unknown(m, call), fallback);
}

const NamedNative ev_dict_natives[] = {
    {STR_INIT("keys"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT},
    {STR_INIT("values"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT},
    {STR_INIT("items"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT},
    {STR_INIT("any-entry"), any_entry, NATIVE_OF_DICT},
    {STR_INIT("look-up"), look_up, NATIVE_OF_DICT | NATIVE_IS_EXACT},
    {STR_INIT("take-entry"), look_up, NATIVE_OF_DICT},
    {STR_INIT("set-default"), look_up, NATIVE_OF_DICT},
    {STR_INIT("update"), update, NATIVE_OF_DICT},
    {STR_INIT("dict"), to_dict},
    {STR_INIT("default-dict"), default_dict},
    {STR_INIT("look-up-unknown"), look_up_unknown},
    {{0}},
};
