/* Reading the interpreter's objects as plain data, and back. */
#include "base/unicode.h"
#include "lang/python/interpret.h"

static bool is_lone_mark(Alt alt)
{
    return alt.kind == ALT_TEXT && alt.text.len == 1 && is_mark(alt.text.ptr[0]);
}

bool py_is_hole(const Value *value)
{
    return value->count == 1 && is_lone_mark(value->alts[0]);
}

/* Only the last items are looked at: this runs at every write, and lists grow at the end. */
static bool items_are_telling(const Items *items)
{
    enum { SAMPLE = 4 };
    for (size_t i = items->count > SAMPLE ? items->count - SAMPLE : 0; i < items->count; i++)
        if (py_is_telling(items->items[i]) || (items->keys && py_is_telling(items->keys[i])))
            return true;
    return items->rest && py_is_telling(items->rest);
}

static bool alt_is_telling(Alt alt)
{
    switch (alt.kind) {
    case ALT_TEXT:
        return !is_lone_mark(alt) || is_glob(alt.text.ptr[0]) || alt.text.ptr[0] == HOLE_LOST;
    case ALT_NUMBER:
    case ALT_NONE:
        return false;
    case ALT_LIST:
    case ALT_DICT:
        return items_are_telling(alt.items);
    case ALT_PRIVATE:
        /* What these two hold was noticed when it was put there. */
        return ((Cell *)alt.pointer)->kind != CELL_CONTAINER &&
               ((Cell *)alt.pointer)->kind != CELL_INSTANCE;
    case ALT_NAME:
    case ALT_OBJECT:
        break;
    }
    return true;
}

bool py_is_telling(const Value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (alt_is_telling(value->alts[i]))
            return true;
    return value->taint.kinds != 0;
}

static bool has_kind(const Value *value, AltKind kind)
{
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind == kind)
            return true;
    return false;
}

const Value *py_without_none(Machine *m, const Value *value)
{
    if (value->count == 1 || !has_kind(value, ALT_NONE))
        return value;
    Value *kept = value_new(m->arena, value, value->count);
    kept->count = 0;
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind != ALT_NONE)
            kept->alts[kept->count++] = value->alts[i];
    return kept->count ? kept : value;
}

static const Value *contents_of_one(Machine *m, Site site, const Value *one)
{
    const Value *contents = NULL;
    const Cell *cell = one->alts[0].kind == ALT_PRIVATE ? one->alts[0].pointer : NULL;
    if (one->alts[0].kind == ALT_NAME) {
        Str name = str_concat(m->arena, one->alts[0].text, STR(".__value__"));
        contents = attribute_apply(m->analysis, m->process, site, name, NULL);
    } else if (cell && cell->kind == CELL_CONTAINER) {
        contents = py_get(m, cell, STR(""));
        contents = contents ? contents : m->unknown;
    } else if (cell && cell->kind == CELL_CLASS) {
        contents = py_get(m, cell, STR(""));
    } else if (cell && cell->kind == CELL_VIEW && cell->target->count == 1 &&
               cell->target->alts[0].kind == ALT_PRIVATE) {
        Alt members = {ALT_DICT, .items = py_members(m, cell->target->alts[0].pointer)};
        contents = value_of(m->arena, members);
    }
    return contents ? value_tainted(m->arena, contents, one->taint) : one;
}

const Value *py_contents(Machine *m, Site site, const Value *value)
{
    if (!has_kind(value, ALT_PRIVATE) && !has_kind(value, ALT_NAME))
        return value;
    Values each = {0};
    for (size_t i = 0; i < value->count; i++)
        PUSH(m->arena, &each, contents_of_one(m, site, value_alt(m->arena, value, i)));
    return value_join_all(m->arena, each.items, each.count);
}

/* A walk over values that may share parts or contain themselves. */
typedef struct {
    Machine *m;
    Site site;
    size_t visited;
    unsigned depth;
    bool in_instance;
    const Value *open[LIMIT_VALUE_DEPTH];
} Freeze;

static const Value *freeze(Freeze *walk, const Value *value);

static const Value *freeze_items(Freeze *walk, const Value *one)
{
    const Items *items = one->alts[0].items;
    Arena *arena = walk->m->arena;
    for (size_t i = 0; i < walk->depth; i++)
        if (walk->open[i]->alts[0].items == items)
            return walk->m->unknown;
    if (walk->depth == COUNT_OF(walk->open) || walk->visited > LIMIT_VALUE_WEIGHT)
        return value_hole(arena, HOLE_LOST, one->taint);
    walk->visited += items->count;
    budget_spend(walk->m->budget, 1 + items->count / 8);

    walk->open[walk->depth++] = one;
    const Value **frozen = NULL;
    for (size_t i = 0; i < items->count; i++) {
        const Value *item = freeze(walk, items->items[i]);
        item = value_with_plural(arena, item, items->items[i]->plural);
        if (item != items->items[i] && !frozen)
            frozen = arena_copy(arena, items->items, items->count * sizeof *frozen);
        if (frozen)
            frozen[i] = item;
    }
    const Value *rest = items->rest ? freeze(walk, items->rest) : NULL;
    walk->depth--;
    if (!frozen && rest == items->rest)
        return one;
    const Value *const *all = frozen ? frozen : items->items;
    const Value *made = one->alts[0].kind == ALT_DICT
                            ? value_dict(arena, items->keys, all, items->count, rest)
                            : value_list(arena, all, items->count, rest);
    return value_tainted(arena, made, one->taint);
}

/* An instance stays itself, so that a model can hand it back, but shows its attributes' taint. */
static const Value *freeze_instance(Freeze *walk, const Value *one, const Cell *instance)
{
    Machine *m = walk->m;
    if (walk->in_instance)
        return one;
    Call call = {walk->site};
    const Value *path = py_call_special(m, one, STR("__fspath__"), &call);
    if (path)
        return value_as_text(m->arena, path);
    const Value *base = py_get(m, instance, STR(""));
    if (base && !py_is_hole(base) && !py_class_member(m, instance->parent, NULL, STR("__call__"))) {
        walk->in_instance = true;
        one = freeze(walk, base);
    }
    walk->in_instance = false;
    return value_tainted(m->arena, one, py_taint_within(m, walk->site, instance->value));
}

static const Value *freeze(Freeze *walk, const Value *value)
{
    Machine *m = walk->m;
    if (value->count == 1 && value->alts[0].kind <= ALT_NONE)
        return value;
    value = py_contents(m, walk->site, py_without_none(m, value));
    /* A buffer may have been written to since this reference to it was made. */
    for (size_t i = 0; i < value->count; i++) {
        Alt alt = value->alts[i];
        const Value *content =
            alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("content")) : NULL;
        value = content ? value_tainted(m->arena, value, content->taint) : value;
    }
    if (!has_kind(value, ALT_PRIVATE) && !has_kind(value, ALT_LIST) && !has_kind(value, ALT_DICT))
        return value;
    Values each = {0};
    py_spend(m, value->count - 1);
    for (size_t i = 0; i < value->count; i++) {
        const Value *one = value_alt(m->arena, value, i);
        const Cell *instance = py_as_cell(one, CELL_INSTANCE);
        if (one->alts[0].kind == ALT_LIST || one->alts[0].kind == ALT_DICT)
            one = freeze_items(walk, one);
        else if (instance)
            one = freeze_instance(walk, one, instance);
        PUSH(m->arena, &each, one);
    }
    return value_join_all(m->arena, each.items, each.count);
}

const Value *py_freeze(Machine *m, Site site, const Value *value)
{
    Freeze walk;
    walk.m = m;
    walk.site = site;
    walk.visited = walk.depth = 0;
    walk.in_instance = false;
    return freeze(&walk, value);
}

const Value *py_thaw(Machine *m, const Value *value)
{
    if (!has_kind(value, ALT_LIST) && !has_kind(value, ALT_DICT))
        return value;
    const Value *contents = NULL, *others = NULL;
    for (size_t i = 0; i < value->count; i++) {
        bool is_container = value->alts[i].kind == ALT_LIST || value->alts[i].kind == ALT_DICT;
        const Value **side = is_container ? &contents : &others;
        *side = value_join(m->arena, *side, value_alt(m->arena, value, i));
    }
    Cell *cell = py_cell(m, CELL_CONTAINER);
    py_set(m, cell, STR(""), contents);
    return value_join(m->arena, cell->value, others);
}

const Value *py_list(Machine *m, Values items, const Value *rest)
{
    return py_thaw(m, value_list(m->arena, items.items, items.count, rest));
}

const Value *py_blur(Machine *m, Site site, const Value *value)
{
    if (py_is_hole(value) && is_open_hole(value->alts[0].text.ptr[0]))
        return value;
    Taint taint = py_taint_within(m, site, value);
    bool lost = false;
    for (size_t i = 0; i < value->count; i++)
        lost |= value->alts[i].kind == ALT_TEXT && text_has(value->alts[i].text, HOLE_LOST);
    if (!lost && !taint.kinds)
        return m->unknown;
    return value_hole(m->arena, lost ? HOLE_LOST : HOLE_OUTPUT, taint);
}

static Items characters(Machine *m, Site site, const Value *one)
{
    Str text = one->alts[0].text;
    if (!text_is_known(text) || text.len > LIMIT_ITEMS)
        return (Items){.rest = py_blur(m, site, one)};
    budget_spend(m->budget, text.len / 2);
    Values each = {0};
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        utf8_next(text, &end);
        PUSH(m->arena, &each, value_text_like(m->arena, one, str_slice(text, start, end)));
    }
    return (Items){each.items, .count = each.count};
}

/* A container's taint is normally that of its contents, but a call may have added to it. */
static Items with_outer_taint(Machine *m, Items items, Taint outer)
{
    unsigned inner = items.rest ? items.rest->taint.kinds : 0;
    for (size_t i = 0; outer.kinds && i < items.count; i++)
        inner |= items.items[i]->taint.kinds;
    outer.kinds &= ~inner;
    if (!outer.kinds)
        return items;
    const Value **tainted = NEW_ARRAY(m->arena, const Value *, items.count);
    for (size_t i = 0; i < items.count; i++)
        tainted[i] = value_tainted(m->arena, items.items[i], outer);
    return (Items){tainted, .count = items.count,
                   items.rest ? value_tainted(m->arena, items.rest, outer) : NULL};
}

static Items elements_of_plain(Machine *m, Site site, const Value *one)
{
    const Items *items = one->alts[0].items;
    switch (one->alts[0].kind) {
    case ALT_TEXT:
        return characters(m, site, one);
    case ALT_LIST:
        return with_outer_taint(m, (Items){items->items, .count = items->count, items->rest},
                                one->taint);
    case ALT_DICT:
        return (Items){items->keys, .count = items->count,
                       items->rest ? py_blur(m, site, items->rest) : NULL};
    case ALT_NONE:
    case ALT_NUMBER:
    case ALT_NAME:
    case ALT_OBJECT:
    case ALT_PRIVATE:
        break;
    }
    return (Items){.rest = py_as_cell(one, CELL_ESCAPE) ? one : py_blur(m, site, one)};
}

static const Value *iterator_of(Machine *m, const Value *one, const void *site)
{
    Call call = {*(const Site *)site};
    const Cell *instance = py_as_cell(one, CELL_INSTANCE);
    const Value *iterator = py_call_special(m, one, STR("__iter__"), &call);
    if (!iterator && instance)
        iterator = py_get(m, instance, STR(""));
    iterator = iterator ? iterator : one;
    const Value *next = py_as_cell(iterator, CELL_INSTANCE)
                            ? py_call_special(m, iterator, STR("__next__"), &call)
                            : NULL;
    return next ? value_list(m->arena, NULL, 0, next) : py_contents(m, call.site, iterator);
}

Items py_elements(Machine *m, Site site, const Value *value)
{
    value = py_each(m, py_without_none(m, value), iterator_of, &site);
    if (value->count == 1)
        return elements_of_plain(m, site, value);
    const Value *merged = NULL;
    for (size_t i = 0; i < value->count; i++) {
        Items items = elements_of_plain(m, site, value_alt(m->arena, value, i));
        budget_spend(m->budget, items.count);
        const Value *list = value_list(m->arena, items.items, items.count, items.rest);
        merged = value_widen(m->arena, merged, list);
    }
    return elements_of_plain(m, site, merged);
}

const Value *py_any_element(Machine *m, Site site, const Value *value)
{
    Items items = py_elements(m, site, value);
    const Value *any = py_unordered(m, &items).rest;
    return any ? any : m->unknown;
}

static bool alt_is_listed(Alt alt)
{
    if (alt.kind == ALT_TEXT)
        return text_has(alt.text, GLOB_ANY);
    if (alt.kind == ALT_LIST) {
        for (size_t i = 0; i < alt.items->count && i < LIMIT_EVAL_RANGE; i++)
            if (py_is_listed(alt.items->items[i]))
                return true;
        return alt.items->rest && py_is_listed(alt.items->rest);
    }
    const Value *text =
        alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("text")) : NULL;
    return text && text->alts[0].kind == ALT_TEXT && text_has(text->alts[0].text, GLOB_ANY);
}

bool py_is_listed(const Value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (alt_is_listed(value->alts[i]))
            return true;
    return false;
}

typedef struct {
    Machine *m;
    const Table *attributes;
} PickedObject;

static void pick_attribute(void *context, Str name, const Value *value)
{
    PickedObject *object = context;
    if (!has_kind(value, ALT_OBJECT) && !has_kind(value, ALT_LIST))
        object->attributes =
            table_set(object->m->arena, object->attributes, name, py_pick(object->m, value));
}

static Alt pick_alt(Machine *m, Alt alt)
{
    if (alt.kind == ALT_TEXT) {
        char *text = arena_copy(m->arena, alt.text.ptr, alt.text.len);
        text[str_find_last_byte(alt.text, GLOB_ANY)] = GLOB_PICKED;
        alt.text.ptr = text;
    } else if (alt.kind == ALT_LIST) {
        const Items *items = alt.items;
        Values picked = {0};
        budget_spend(m->budget, items->count);
        for (size_t i = 0; i < items->count; i++)
            PUSH(m->arena, &picked, py_pick(m, items->items[i]));
        const Value *rest = items->rest ? py_pick(m, items->rest) : NULL;
        alt.items = value_list(m->arena, picked.items, picked.count, rest)->alts[0].items;
    } else {
        PickedObject object = {m, alt.object->attributes};
        table_each(object.attributes, pick_attribute, &object);
        alt.object =
            arena_copy(m->arena, &(Object){alt.object->type, object.attributes}, sizeof(Object));
    }
    return alt;
}

const Value *py_pick(Machine *m, const Value *value)
{
    if (!py_is_listed(value))
        return value;
    Value *picked = value_new(m->arena, value, value->count);
    picked->plural = value->plural;
    for (size_t i = 0; i < value->count; i++)
        picked->alts[i] =
            alt_is_listed(value->alts[i]) ? pick_alt(m, value->alts[i]) : value->alts[i];
    return picked;
}
