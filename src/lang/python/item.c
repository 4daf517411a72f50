/* Subscripts and slices: reading, assigning and deleting. */
#include "base/unicode.h"
#include "lang/python/interpret.h"
#include "value/codec.h"

typedef struct {
    Site site;
    const Value *key, *value;
    const Value *const *bounds;
} Access;

static bool is_index(const Value *key, int64_t *index)
{
    return key && key->count == 1 && key->alts[0].kind == ALT_NUMBER && py_integer(key, index);
}

size_t py_position(Machine *m, const Items *items, int64_t index)
{
    bool from_end = index < 0;
    index += from_end ? (int64_t)items->count : 0;
    if ((from_end && items->rest) || index < 0 || (size_t)index >= items->count)
        return NOT_FOUND;
    size_t start = from_end ? (size_t)index : 0, end = from_end ? items->count : (size_t)index + 1;
    py_spend(m, (end - start) / 64);
    for (size_t i = start; i < end; i++)
        if (items->items[i]->plural)
            return NOT_FOUND;
    return (size_t)index;
}

static size_t position_in(Machine *m, const Items *items, const Value *key)
{
    int64_t index;
    return is_index(key, &index) ? py_position(m, items, index) : NOT_FOUND;
}

static const Value *list_item(Machine *m, const Items *items, const Value *key)
{
    size_t position = position_in(m, items, key);
    int64_t index;
    if (position != NOT_FOUND)
        return items->items[position];
    bool constant = is_index(key, &index);
    const Value *item = constant && index >= 0 ? items_sure(m->arena, items).rest : NULL;
    item = item ? item : py_unordered(m, items).rest;
    return !item ? m->unknown : constant ? py_pick(m, item) : item;
}

static const Value *text_item(Machine *m, Site site, const Value *one, const Value *key)
{
    int64_t index;
    if (!is_index(key, &index) || py_is_hole(one) || index == INT64_MAX)
        return value_tainted(m->arena, py_blur(m, site, one), key->taint);
    const Value *bounds[] = {key, index == -1 ? m->none : value_number(m->arena, index + 1),
                             m->none};
    return py_slice(m, site, one, bounds);
}

const Value *py_environment_entry(Machine *m, const Value *mapping, const Call *call)
{
    const Value *key = py_argument(call, 0, NULL);
    Str name;
    if (!key || !value_known_text(key, &name))
        return NULL;
    const Items *dict = mapping->alts[0].kind == ALT_DICT ? mapping->alts[0].items : NULL;
    if (dict && items_lookup(m->arena, dict, key) == dict->rest && dict->rest)
        mapping = dict->rest;
    bool is_environment = py_is_hole(mapping) && mapping->alts[0].text.ptr[0] == HOLE_ENVIRONMENT &&
                          mapping->taint.kinds & TAINT_SECRET;
    return is_environment ? py_apply_model(m, STR("os.getenv"), NULL, call) : NULL;
}

static const Value *plain_item(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    Call call = py_call_of(m, access->site, one->taint.kinds ? access->key : NULL, NULL);
    const Value *variable = py_environment_entry(m, one, &call);
    if (variable)
        return variable;
    Alt alt = one->alts[0];
    if (alt.kind == ALT_LIST)
        return list_item(m, alt.items, access->key);
    if (alt.kind == ALT_TEXT)
        return text_item(m, access->site, one, access->key);
    if (alt.kind != ALT_DICT)
        return py_blur(m, access->site, one);
    py_spend(m, alt.items->count / (access->key->count > 1 ? 1 : 8));
    const Value *found = items_lookup(m->arena, alt.items, access->key);
    m->misses += !found;
    return found ? found : m->unknown;
}

static const Value *item_of_one(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    Alt alt = one->alts[0];
    const Cell *cell = alt.kind == ALT_PRIVATE ? alt.pointer : NULL;
    if (cell && cell->kind == CELL_VIEW)
        return py_attribute_named(m, access->site, cell->target, access->key);
    if (cell && cell->kind == CELL_ESCAPE)
        return py_escaped_item(m, one, access->key);
    if (alt.kind == ALT_NAME && str_is(alt.text, "builtins")) /* `__builtins__` may be a dict */
        return py_attribute_named(m, access->site, one, access->key);
    if (alt.kind >= ALT_NAME && !(cell && cell->kind == CELL_CONTAINER)) {
        Call call = py_call_of(m, access->site, access->key, NULL);
        const Value *result = py_call_special(m, one, STR("__getitem__"), &call);
        if (result)
            return result;
    }
    if (cell && cell->kind == CELL_CLASS) /* an enumeration, or generic as in `Stack[int]()` */
        return py_get(m, cell, STR("")) ? py_any_element(m, access->site, one) : one;
    const Value *base = cell && cell->kind == CELL_INSTANCE ? py_get(m, cell, STR("")) : NULL;
    if (cell && cell->kind == CELL_CONTAINER && cell->container.is_set)
        return py_pick(m, py_any_element(m, access->site, one));
    const Value *item =
        py_each(m, py_contents(m, access->site, base ? base : one), plain_item, access);
    if (!cell || cell->kind != CELL_CONTAINER || !cell->other)
        return cell ? value_tainted(m->arena, item, one->taint) : item;
    if (item == m->unknown) { /* a defaultdict */
        item = py_call(m, cell->other, &(Call){access->site});
        py_set_item(m, access->site, one, access->key, item);
    }
    return item;
}

const Value *py_item(Machine *m, Site site, const Value *object, const Value *key)
{
    if (object == m->nothing)
        return object;
    return py_each(m, py_without_none(m, object), item_of_one, &(Access){site, key});
}

typedef struct {
    int64_t start, stop, step;
    bool has_start, has_stop;
} Bounds;

static bool read_bounds(const Value *const values[3], Bounds *bounds)
{
    int64_t *numbers[] = {&bounds->start, &bounds->stop, &bounds->step};
    bool given[3];
    *bounds = (Bounds){.step = 1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        given[i] = values[i]->count != 1 || values[i]->alts[0].kind != ALT_NONE;
        if (given[i] && (!is_index(values[i], numbers[i]) || *numbers[i] > INT32_MAX ||
                         *numbers[i] < -INT32_MAX))
            return false;
    }
    bounds->has_start = given[0];
    bounds->has_stop = given[1];
    return bounds->step != 0;
}

static int64_t clamp_bound(int64_t bound, int64_t length, int64_t step)
{
    int64_t low = step < 0 ? -1 : 0, high = length + low;
    bound += bound < 0 ? length : 0;
    return bound < low ? low : bound > high ? high : bound;
}

static Values slice_items(Machine *m, const Items *items, Bounds bounds)
{
    int64_t length = (int64_t)items->count, step = bounds.step;
    int64_t start = bounds.has_start ? clamp_bound(bounds.start, length, step)
                    : step < 0       ? length - 1
                                     : 0;
    int64_t stop = bounds.has_stop ? clamp_bound(bounds.stop, length, step)
                   : step < 0      ? -1
                                   : length;
    Values kept = {0};
    for (int64_t i = start; step < 0 ? i > stop : i < stop; i += step)
        PUSH(m->arena, &kept, items->items[i]);
    py_spend(m, kept.count / 8);
    return kept;
}

static const Value *slice_list(Machine *m, const Items *all, const Bounds *bounds)
{
    /* What is cut off the front must be sure, but what is kept need not be. */
    bool keeps_end = bounds && bounds->step == 1 && !bounds->has_stop &&
                     (bounds->start == 0 ||
                      (bounds->start > 0 && py_position(m, all, bounds->start - 1) != NOT_FOUND));
    Items sure = keeps_end ? *all : items_sure(m->arena, all);
    const Items *items = &sure;
    if (bounds && !items->rest)
        return py_list(m, slice_items(m, items, *bounds), NULL);
    bool whole = bounds && !bounds->has_start && !bounds->has_stop;
    bool forward = bounds && bounds->step == 1 && bounds->start >= 0 && bounds->stop >= 0;
    const Value *rest = forward ? items->rest : py_unordered(m, items).rest;
    if (forward && bounds->has_stop && (size_t)bounds->stop <= items->count)
        rest = NULL;
    return py_list(m, forward ? slice_items(m, items, *bounds) : (Values){0},
                   rest && !whole ? py_pick(m, rest) : rest);
}

static size_t at_most(int64_t count, size_t limit)
{
    return (size_t)count < limit ? (size_t)count : limit;
}

/* A cut that reaches a mark stops there: what is left of unknown text is still unknown text. */
static Str slice_partly_known(Machine *m, Str text, Bounds bounds)
{
    Str prefix = text_known_prefix(text), suffix = text_known_suffix(text);
    if (bounds.has_stop && bounds.stop >= 0)
        text = str_slice(text, 0, at_most(bounds.stop, prefix.len + 1));
    else if (bounds.has_stop)
        text.len -= at_most(-bounds.stop, suffix.len);
    if (bounds.start >= 0)
        return str_skip(text, at_most(bounds.start, prefix.len));
    if (bounds.has_stop)
        return m->unknown->alts[0].text;
    return str_skip(text, text.len - at_most(-bounds.start, suffix.len + 1));
}

static const Value *slice_text(Machine *m, Site site, const Value *one, const Bounds *bounds)
{
    Str text = one->alts[0].text;
    budget_spend_bytes(m->budget, text.len);
    if (bounds && bounds->step == -1 && !bounds->has_start && !bounds->has_stop)
        return value_text_like(m->arena, one, codec_reverse(m->arena, text));
    if (!bounds || (!text_is_known(text) && bounds->step != 1))
        return py_blur(m, site, one);
    if (!text_is_known(text))
        return value_text_like(m->arena, one, slice_partly_known(m, text, *bounds));
    if (bounds->step == 1 && utf8_length(text) == text.len) {
        int64_t length = (int64_t)text.len;
        size_t stop = bounds->has_stop ? (size_t)clamp_bound(bounds->stop, length, 1) : text.len;
        return value_text_like(m->arena, one,
                               str_slice(text, clamp_bound(bounds->start, length, 1), stop));
    }
    Items characters = py_elements(m, site, one);
    if (characters.rest)
        return value_hole(m->arena, HOLE_LOST, one->taint);
    Values kept = slice_items(m, &characters, *bounds);
    return value_join_texts(m->arena, kept.items, kept.count, STR(""));
}

static const Value *slice_of_one(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    Bounds storage;
    const Bounds *bounds = read_bounds(access->bounds, &storage) ? &storage : NULL;
    if (one->alts[0].kind == ALT_LIST)
        return slice_list(m, one->alts[0].items, bounds);
    if (one->alts[0].kind == ALT_TEXT)
        return slice_text(m, access->site, one, bounds);
    return py_as_cell(one, CELL_ESCAPE) ? one : py_blur(m, access->site, one);
}

const Value *py_slice(Machine *m, Site site, const Value *object, const Value *const bounds[3])
{
    if (object == m->nothing)
        return object;
    return py_each(m, py_contents(m, site, py_without_none(m, object)), slice_of_one,
                   &(Access){site, .bounds = bounds});
}

static const Value *with_item(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    const Items *items = one->alts[0].items;
    if (one->alts[0].kind == ALT_DICT)
        return py_with_entry(m, items, access->key ? access->key : m->unknown, access->value);
    if (one->alts[0].kind != ALT_LIST)
        return one;
    py_spend(m, items->count / 4);
    size_t position = position_in(m, items, access->key);
    if (position == NOT_FOUND) {
        const Value *added = access->value;
        if (added && !access->key)
            added = py_any_element(m, access->site, added);
        return value_list(m->arena, NULL, 0,
                          value_join(m->arena, py_unordered(m, items).rest, added));
    }
    Values changed = {0};
    for (size_t i = 0; i < items->count; i++)
        if (i != position || access->value)
            PUSH(m->arena, &changed, i == position ? access->value : items->items[i]);
    return value_list(m->arena, changed.items, changed.count, items->rest);
}

static const Value *set_item_of_one(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    Cell *cell = one->alts[0].kind == ALT_PRIVATE ? one->alts[0].pointer : NULL;
    const Value *key = access->key ? access->key : m->unknown;
    if (cell && cell->kind == CELL_CONTAINER) {
        const Value *contents = py_contents(m, access->site, cell->value);
        py_set(m, cell, STR(""), py_each(m, contents, with_item, access));
    } else if (cell && cell->kind == CELL_VIEW) {
        py_set_attribute_named(m, access->site, cell->target, key, access->value);
    } else if (one->alts[0].kind >= ALT_NAME) {
        Call call = py_call_of(m, access->site, key, access->value);
        Str method = access->value ? STR("__setitem__") : STR("__delitem__");
        if (!py_call_special(m, one, method, &call) && cell && cell->kind == CELL_INSTANCE) {
            const Value *base = py_get(m, cell, STR(""));
            if (py_as_cell(base, CELL_CONTAINER))
                set_item_of_one(m, base, access);
        }
    }
    return one;
}

void py_set_item(Machine *m, Site site, const Value *object, const Value *key, const Value *value)
{
    py_each(m, py_without_none(m, object), set_item_of_one, &(Access){site, key, value});
}
