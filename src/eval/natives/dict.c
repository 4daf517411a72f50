/* Building and changing dictionaries, and their methods. */
#include "eval/eval.h"

void ev_add_entry(Machine *m, Entries *entries, const Value *key, const Value *item)
{
    PUSH(m->arena, &entries->keys, key);
    PUSH(m->arena, &entries->items, item);
}

void ev_add_named(Machine *m, Entries *entries, Str name, const Value *item)
{
    ev_add_entry(m, entries, value_text(m->arena, name), item);
}

static void add_pair(Machine *m, Entries *entries, const Value *pair, bool is_known)
{
    Items parts = ev_elements(m, pair);
    const Value *any = parts.count == 2 ? NULL : ev_any_element(m, pair);
    const Value *key = any ? any : parts.items[0], *item = any ? any : parts.items[1];
    if (is_known || !ev_is_hole(key))
        ev_add_entry(m, entries, key, item);
    else
        entries->rest =
            value_join(m->arena, entries->rest, value_tainted(m->arena, item, key->taint));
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
            for (size_t k = 0; k < ev_extent(items); k++)
                add_pair(m, entries, ev_nth(items, k), k < items->count);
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
    Items sources = ev_positional(call, 0);
    for (size_t i = 0; i < ev_extent(&sources); i++)
        ev_add_entries(m, &entries, ev_nth(&sources, i));
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_add_named(m, &entries, call->args.keywords.items[i].name,
                     call->args.keywords.items[i].value);
    entries.rest = value_join(m->arena, entries.rest, call->more_keywords);
    return entries;
}

const Value *ev_plain_dict(Machine *m, const Entries *entries)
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
            /* A key that is not definite may be one that is there already, and then adds no entry.
             */
            bool may_repeat = keys.count && !key_is_definite(key);
            PUSH(m->arena, &keys, may_repeat ? value_with_plural(m->arena, key, true) : key);
            PUSH(m->arena, &items, entries->items.items[i]);
        }
    }
    return value_dict(m->arena, keys.items, items.items, keys.count, entries->rest);
}

const Value *ev_dict(Machine *m, const Entries *entries)
{
    return ev_thaw(m, ev_plain_dict(m, entries));
}

const Value *ev_with_entry(Machine *m, const Items *dict, const Value *key, const Value *item)
{
    ev_spend(m, 1 + dict->count / 4);
    return dict_with(m->arena, dict, key, item, LIMIT_EVAL_GROWTH);
}

enum { VIEW_KEYS, VIEW_VALUES, VIEW_ITEMS };

static const Value *dict_view(Machine *m, const Call *call)
{
    Entries entries = {0};
    ev_add_entries(m, &entries, call->args.self);
    bool has_rest = entries.rest != NULL, has_values = ev_variant(call) != VIEW_KEYS;
    if (has_rest)
        ev_add_entry(m, &entries, ev_made_of(m, ev_blur(m, entries.rest)), entries.rest);
    Values each = has_values ? entries.items : entries.keys;
    ev_spend(m, each.count);
    /* What keys that are not definite may have put in an entry's place. */
    const Value *later = NULL;
    for (size_t i = each.count; has_values && i-- > 0;) {
        const Value *key = entries.keys.items[i],
                    *item = value_join(m->arena, each.items[i], later);
        later = key->plural && !key_is_definite(key) ? item : later;
        if (ev_variant(call) == VIEW_ITEMS)
            item = ev_pair(m, value_with_plural(m->arena, key, false), item);
        each.items[i] = value_with_plural(m->arena, item, key->plural);
    }
    each.count -= has_rest;
    const Value *list = ev_list(m, each, has_rest ? each.items[each.count] : NULL);
    return ev_derived(m, list, ev_contents(m, call->args.self));
}

enum { ENTRY_STAYS, ENTRY_IS_SET, ENTRY_IS_TAKEN };

static const Value *look_up(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    const Value *key = ev_argument(call, 0), *fallback = ev_argument(call, 1);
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
    if (cell && ev_variant(call) == ENTRY_IS_SET)
        ev_set_item(m, cell->value, key, found);
    if (cell && ev_variant(call) == ENTRY_IS_TAKEN)
        cell->is_exposed = true; /* the entry is left in */
    return ev_derived(m, ev_derived(m, found, contents), key);
}

static const Value *with_entries(Machine *m, const Value *one, const void *context)
{
    const Entries *entries = context;
    for (size_t i = 0; i < entries->keys.count && value_is(one, ALT_DICT); i++)
        one = ev_with_entry(m, alt_of(one).items, entries->keys.items[i], entries->items.items[i]);
    return one;
}

void ev_set_entries(Machine *m, const Value *object, Entries entries)
{
    if (entries.rest && !value_may_be(object, ALT_NAME))
        ev_add_entry(m, &entries, m->unknown, entries.rest);
    /* A dictionary is written once, or an exception's handler would see every state between. */
    Cell *dict = ev_holds(m, object, ALT_DICT) ? ev_cell_of(object) : NULL;
    if (dict)
        ev_hold(m, dict, ev_each(m, ev_held(m, dict), with_entries, &entries));
    for (size_t i = 0; !dict && i < entries.keys.count; i++)
        ev_set_item(m, object, entries.keys.items[i], entries.items.items[i]);
}

static const Value *update(Machine *m, const Call *call)
{
    if (!ev_cell_of(call->args.self))
        return NULL;
    ev_set_entries(m, call->args.self, ev_entries_of(m, call));
    return m->none;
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
    ev_cell_of(dict)->other = ev_argument(call, 0);
    return dict;
}

/* `get`, on something that may be a mapping, unless the key may be a URL. */
static const Value *look_up_unknown(Machine *m, const Call *call)
{
    const Value *key = ev_argument(call, 0);
    if (!key || !call->args.self || !ev_is_hole(call->args.self) || value_has_mark(key, ':'))
        return NULL;
    const Value *variable = ev_environment_entry(m, call->args.self, call);
    const Value *fallback = ev_argument(call, 1);
    return variable || !fallback ? variable
                                 : value_join(m->arena, ev_call_unknown(m, call), fallback);
}

const NamedNative ev_dict_natives[] = {
    {STR_INIT("keys"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT, VIEW_KEYS},
    {STR_INIT("values"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT, VIEW_VALUES},
    {STR_INIT("items"), dict_view, NATIVE_OF_DICT | NATIVE_IS_EXACT, VIEW_ITEMS},
    {STR_INIT("look-up"), look_up, NATIVE_OF_DICT | NATIVE_IS_EXACT, ENTRY_STAYS},
    {STR_INIT("take-entry"), look_up, NATIVE_OF_DICT, ENTRY_IS_TAKEN},
    {STR_INIT("set-default"), look_up, NATIVE_OF_DICT, ENTRY_IS_SET},
    {STR_INIT("update"), update, NATIVE_OF_DICT},
    {STR_INIT("dict"), to_dict},
    {STR_INIT("default-dict"), default_dict},
    {STR_INIT("look-up-unknown"), look_up_unknown},
    {{0}},
};
