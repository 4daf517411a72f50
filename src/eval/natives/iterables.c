/* Natives that make or walk collections. An iterator is a list of all that it would give. */
#include "eval/eval.h"

static Items argument_items(Machine *m, const Call *call, size_t position)
{
    const Value *value = ev_argument(call, position);
    return value ? ev_elements(m, value) : (Items){0};
}

static const Value *to_list(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0);
    /* Alternatives stay apart, since each may be a whole argv. */
    const Value *contents = value ? ev_contents(m, ev_without_none(m, value)) : m->none;
    return ev_thaw(m, value_is(contents, ALT_LIST) ? contents
                                                   : ev_tuple(m, argument_items(m, call, 0)));
}

/* Its second parameter is a function that gives each item's key. */
static const Value *to_unordered(Machine *m, const Call *call)
{
    const Value *list = to_list(m, call), *key = ev_named(call, 1);
    if (key && (ev_is_own_callable(key) || value_may_be(key, ALT_NAME)))
        ev_call(m, key, ev_args(m, ev_any_element(m, list), NULL));
    ev_cell_of(list)->container.is_set = true;
    if (ev_variant(call))
        ev_call_native(m, STR("sort"), &(Call){.args = {list, .keywords = call->args.keywords}});
    return list;
}

/* A slice would lose the order of items that stand for several. */
static const Value *reverse(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    Values reversed = {0};
    for (size_t i = items.rest ? 0 : items.count; i-- > 0;)
        PUSH(m->arena, &reversed, items.items[i]);
    return ev_list(m, reversed, items.rest ? ev_any(m, &items) : NULL);
}

static const Value *enumerate(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    const Value *start = ev_argument(call, 1);
    int64_t first = 0;
    bool is_exact = !start || (value_known_number(start, &first) && first < INT32_MAX);
    Values pairs = {0};
    ev_spend(m, items.count);
    for (size_t i = 0; i < items.count; i++) {
        const Value *item = items.items[i];
        is_exact &= !item->plural;
        const Value *index = is_exact ? value_number(m->arena, first + (int64_t)i) : m->number;
        const Value *both = ev_pair(m, index, value_with_plural(m->arena, item, false));
        PUSH(m->arena, &pairs, value_with_plural(m->arena, both, item->plural));
    }
    return ev_list(m, pairs, items.rest ? ev_pair(m, m->number, items.rest) : NULL);
}

/* One tuple for each position of the arguments from `first` on. */
static Items zip_from(Machine *m, const Call *call, size_t first)
{
    size_t width = call->args.positional.count - first, length = 0, exact = SIZE_MAX;
    size_t shortest = SIZE_MAX;
    Items *columns = NEW_ARRAY(m->arena, Items, width);
    for (size_t i = 0; i < width; i++) {
        Items all = argument_items(m, call, first + i);
        columns[i] = items_sure(m->arena, &all);
        length = columns[i].count > length ? columns[i].count : length;
        shortest = columns[i].count < shortest ? columns[i].count : shortest;
        exact = !columns[i].rest && columns[i].count < exact ? columns[i].count : exact;
    }
    bool is_open = exact == SIZE_MAX;
    length = is_open ? length : exact;
    ev_spend(m, length * width);
    const Value **rows = NEW_ARRAY(m->arena, const Value *, length + 1);
    for (size_t row = 0; row < length + is_open; row++) {
        Values cells = {0};
        for (size_t i = 0; i < width; i++)
            PUSH(m->arena, &cells, ev_nth(&columns[i], row));
        /* A column may have ended among its unknown items. */
        const Value *tuple = value_list(m->arena, cells.items, cells.count, NULL);
        rows[row] = value_with_plural(m->arena, tuple, row >= shortest && row < length);
    }
    return (Items){rows, .count = length, is_open ? rows[length] : NULL};
}

static const Value *zip(Machine *m, const Call *call)
{
    return call->more ? NULL : ev_thaw(m, ev_tuple(m, zip_from(m, call, 0)));
}

/* Past a limit, one row stands for all. */
static const Value *product(Machine *m, const Call *call)
{
    size_t width = call->args.positional.count, total = 1;
    if (call->more || call->args.keywords.count)
        return NULL;
    Items *columns = NEW_ARRAY(m->arena, Items, width);
    for (size_t i = 0; i < width; i++) {
        columns[i] = argument_items(m, call, i);
        total = columns[i].rest || total > LIMIT_EVAL_GROWTH ? SIZE_MAX : total * columns[i].count;
    }
    bool is_listed = total <= LIMIT_EVAL_GROWTH;
    const Value **rows = NEW_ARRAY(m->arena, const Value *, is_listed ? total : 1);
    for (size_t row = 0; row < (is_listed ? total : 1); row++) {
        const Value **cells = NEW_ARRAY(m->arena, const Value *, width);
        for (size_t i = width, left = row; i-- > 0; left /= is_listed ? columns[i].count : 1)
            cells[i] = is_listed ? columns[i].items[left % columns[i].count]
                                 : ev_either(m, ev_any(m, &columns[i]), m->nothing);
        ev_spend(m, width);
        rows[row] = value_list(m->arena, cells, width, NULL);
    }
    return is_listed ? ev_list(m, (Values){rows, total}, NULL) : ev_many(m, rows[0]);
}

/* The variant's rows of arguments are the items of one list. */
static const Value *map(Machine *m, const Call *call)
{
    if (call->args.positional.count < 2)
        return NULL;
    const Value *callee = ev_argument(call, 0);
    Items rows = ev_variant(call) ? argument_items(m, call, 1) : zip_from(m, call, 1);
    Values results = {0};
    size_t effects = m->effects;
    Liveness reach = m->reach;
    for (; rows.count; rows.items++, rows.count--) {
        if (results.count && ev_hurried(m) && m->effects == effects && ev_is_own_callable(callee))
            break;
        m->work++;
        const Value *result = ev_call(m, callee, ev_args_of(m, rows.items[0]));
        PUSH(m->arena, &results, value_with_plural(m->arena, result, rows.items[0]->plural));
    }
    const Value *rest = ev_any(m, &rows);
    m->analysis->uncertain++;
    rest = rest ? ev_call(m, callee, ev_args_of(m, rest)) : NULL;
    m->analysis->uncertain--;
    m->reach = reach; /* it may be lazy, so what stops it need not stop us */
    return ev_list(m, results, rest);
}

static const Value *filter(Machine *m, const Call *call)
{
    return map(m, call) ? ev_thaw(m, ev_pick(m, ev_tuple(m, argument_items(m, call, 1)))) : NULL;
}

static const Value *take_some(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    const Value *any = ev_any(m, &items);
    return ev_many(m, any ? ev_pick(m, any) : NULL);
}

/* One item of its only argument, or else one of its arguments; the variant's others are defaults.
 */
static const Value *take_one(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    const Value *any = ev_named(call, 2);
    bool is_spread = args->count > 1 && !ev_variant(call);
    for (size_t i = !is_spread; i < args->count; i++)
        any = value_join(m->arena, any, args->items[i]);
    if (!is_spread)
        any = value_join(m->arena, ev_any_element(m, to_unordered(m, call)), any);
    return ev_pick(m, any);
}

/* Repeats its first argument; a second says how often. */
static const Value *endless(Machine *m, const Call *call)
{
    const Value *list = ev_many(m, ev_argument(call, 0));
    ev_cell_of(list)->container.is_endless = call->args.positional.count < 2 && !ev_named(call, 1);
    return list;
}

static const Value *range(Machine *m, const Call *call)
{
    enum { MANY = 64 }; /* so many that a fork in each is as bad as in a loop with no end */
    const Values *args = &call->args.positional;
    int64_t bounds[] = {0, 0, 1};
    bool is_known = args->count >= 1 && args->count <= 3;
    for (size_t i = 0; is_known && i < args->count; i++)
        is_known = value_known_number(args->items[i], &bounds[i + (args->count == 1)]);
    double length =
        is_known && bounds[2] ? ((double)bounds[1] - (double)bounds[0]) / (double)bounds[2] : 0;
    if (length >= MANY)
        return endless(m, &(Call){.more = m->number});
    if (!is_known || length > LIMIT_EVAL_COUNT || ev_hurried(m))
        return value_list(m->arena, NULL, 0, m->number);
    Values numbers = {0};
    for (uint64_t i = 0; (double)i < length; i++)
        PUSH(m->arena, &numbers,
             value_number(m->arena, (int64_t)((uint64_t)bounds[0] + i * (uint64_t)bounds[2])));
    return value_list(m->arena, numbers.items, numbers.count, NULL);
}

static const Value *reduce(Machine *m, const Call *call)
{
    const Value *result = ev_argument(call, 2);
    Items items = argument_items(m, call, 1);
    for (size_t i = 0; i < ev_extent(&items); i++) {
        const Value *item = ev_nth(&items, i);
        ev_spend(m, 1);
        result = result ? ev_call(m, ev_argument(call, 0), ev_args(m, result, item)) : item;
    }
    return result && items.rest ? value_join(m->arena, result, ev_blur(m, result)) : result;
}

static const Value *iterate(Machine *m, const Call *call)
{
    return call->args.positional.count < 2
               ? to_list(m, call)
               : endless(m, &(Call){.more = ev_call(m, ev_argument(call, 0), &(Call){0})});
}

static const Value *empty_list(Machine *m, const Call *call)
{
    (void)call;
    return ev_many(m, NULL);
}

static const Value *shallow_copy(Machine *m, const Call *call)
{
    const Value *value = call->args.self ? call->args.self : ev_argument(call, 0);
    bool is_plain = value && !(call->args.self && call->args.positional.count);
    return is_plain ? ev_thaw(m, ev_contents(m, value)) : NULL;
}

const NamedNative ev_iterable_natives[] = {
    {STR_INIT("range"), range},
    {STR_INIT("list"), to_list},
    {STR_INIT("iterate"), iterate},
    {STR_INIT("set"), to_unordered},
    {STR_INIT("sorted"), to_unordered, .variant = true},
    {STR_INIT("reversed"), reverse},
    {STR_INIT("enumerate"), enumerate},
    {STR_INIT("zip"), zip},
    {STR_INIT("product"), product},
    {STR_INIT("map"), map},
    {STR_INIT("star-map"), map, .variant = true},
    {STR_INIT("filter"), filter},
    {STR_INIT("reduce"), reduce},
    {STR_INIT("take-one"), take_one},
    {STR_INIT("next"), take_one, .variant = true},
    {STR_INIT("take-some"), take_some},
    {STR_INIT("empty-list"), empty_list},
    {STR_INIT("repeat"), endless},
    {STR_INIT("copy"), shallow_copy},
    {{0}},
};
