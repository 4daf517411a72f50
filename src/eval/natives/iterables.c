/* Natives that make or walk collections. An iterator is a list of all that it would give. */
#include "eval/eval.h"

static Items argument_items(Machine *m, const Call *call, size_t position)
{
    const Value *value = ev_argument(call, position, "iterable");
    return value ? ev_elements(m, value) : (Items){0};
}

static const Value *plain_list(Machine *m, Items items)
{
    ev_spend(m, items.count / 8);
    return value_list(m->arena, items.items, items.count, items.rest);
}

static const Value *to_list(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0, "iterable");
    /* Alternatives stay apart, since each may be a whole argv. */
    const Value *contents = value ? ev_contents(m, ev_without_none(m, value)) : NULL;

    return ev_thaw(m, contents && value_is(contents, ALT_LIST)
                          ? contents
                          : plain_list(m, argument_items(m, call, 0)));
}

static const Value *to_unordered(Machine *m, const Call *call)
{
    const Value *list = to_list(m, call), *key = ev_keyword(call, STR("key"));
    if (key && (ev_is_own_callable(key) || value_may_be(key, ALT_NAME))) {
        ev_call(m, key, ev_args(m, ev_any_element(m, list), NULL));
    }
    Cell *cell = ev_cell_of(list);
    cell->container.is_set = true;
    if (str_is(call->name, "sorted"))
        ev_call_native(m, STR("sort"), &(Call){.args = {list, .keywords = call->args.keywords}});
    return list;
}

static const Value *reverse(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    if (items.rest)
        return ev_list(m, (Values){0}, ev_any(m, &items));
    Values reversed = {0};
    for (size_t i = items.count; i-- > 0;)
        PUSH(m->arena, &reversed, items.items[i]);
    return ev_list(m, reversed, NULL);
}

static const Value *pair(Machine *m, const Value *first, const Value *second)
{
    return value_list(m->arena, (const Value *[]){first, second}, 2, NULL);
}

static const Value *enumerate(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    const Value *start = ev_argument(call, 1, "start");
    int64_t first = 0;
    bool is_exact = !start || (value_known_number(start, &first) && first < INT32_MAX);
    Values pairs = {0};
    ev_spend(m, items.count);
    for (size_t i = 0; i < items.count; i++) {
        const Value *item = items.items[i];
        is_exact &= !item->plural;
        const Value *both =
            pair(m, is_exact ? value_number(m->arena, first + (int64_t)i) : m->number,
                 value_with_plural(m->arena, item, false));
        PUSH(m->arena, &pairs, value_with_plural(m->arena, both, item->plural));
    }
    return ev_list(m, pairs, items.rest ? pair(m, m->number, items.rest) : NULL);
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
    Values rows = {0};
    for (size_t row = 0; row < length + is_open; row++) {
        Values cells = {0};
        for (size_t i = 0; i < width; i++)
            PUSH(m->arena, &cells,
                 row < columns[i].count ? columns[i].items[row] : columns[i].rest);
        /* A column may have ended among its unknown items. */
        const Value *tuple = value_list(m->arena, cells.items, cells.count, NULL);
        PUSH(m->arena, &rows, value_with_plural(m->arena, tuple, row >= shortest && row < length));
    }
    return (Items){rows.items, .count = length, rows.count > length ? rows.items[length] : NULL};
}

static const Value *zip(Machine *m, const Call *call)
{
    return call->more ? NULL : ev_thaw(m, plain_list(m, zip_from(m, call, 0)));
}

static const Value *call_with_row(Machine *m, const Value *callee, const Value *row)
{
    Call call = {0};
    ev_spread(m, &call, row);
    return ev_call(m, callee, &call);
}

static const Value *map_rows(Machine *m, const Value *callee, Items rows)
{
    Values results = {0};
    size_t effects = m->effects;
    Liveness reach = m->reach;
    for (; rows.count; rows.items++, rows.count--) {
        if (results.count && ev_hurried(m) && m->effects == effects && ev_is_own_callable(callee))
            break;
        m->work++;
        const Value *result = call_with_row(m, callee, rows.items[0]);
        PUSH(m->arena, &results, value_with_plural(m->arena, result, rows.items[0]->plural));
    }
    const Value *rest = ev_any(m, &rows);
    m->analysis->uncertain++;
    rest = rest ? call_with_row(m, callee, rest) : NULL;
    m->analysis->uncertain--;
    m->reach = reach; /* it may be lazy, so what stops it need not stop us */
    return ev_list(m, results, rest);
}

static const Value *map(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count < 2 ? NULL : map_rows(m, args->items[0], zip_from(m, call, 1));
}

static const Value *star_map(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count < 2 ? NULL : map_rows(m, args->items[0], argument_items(m, call, 1));
}

static const Value *filter(Machine *m, const Call *call)
{
    if (!map(m, call))
        return NULL;
    return ev_thaw(m, ev_pick(m, plain_list(m, argument_items(m, call, 1))));
}

static const Value *take_some(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    return ev_thaw(m, ev_pick(m, plain_list(m, (Items){.rest = ev_any(m, &items)})));
}

static const Value *take_one(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    const Value *any = ev_keyword(call, STR("default"));
    bool is_spread = args->count > 1 && !str_is(call->name, "next");
    for (size_t i = !is_spread; i < args->count; i++)
        any = value_join(m->arena, any, args->items[i]);
    if (!is_spread)
        any = value_join(m->arena, ev_any_element(m, to_unordered(m, call)), any);
    return ev_pick(m, any);
}

static const Value *endless(Machine *m, const Value *item)
{
    const Value *list = ev_list(m, (Values){0}, item);
    ev_cell_of(list)->container.is_endless = true;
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
        return endless(m, m->number);
    if (!is_known || length > LIMIT_EVAL_COUNT || ev_hurried(m))
        return value_list(m->arena, NULL, 0, m->number);
    Values numbers = {0};
    for (uint64_t i = 0; (double)i < length; i++)
        PUSH(m->arena, &numbers,
             value_number(m->arena, (int64_t)((uint64_t)bounds[0] + i * (uint64_t)bounds[2])));
    return value_list(m->arena, numbers.items, numbers.count, NULL);
}

static const Value *count_up(Machine *m, const Call *call)
{
    (void)call;
    return endless(m, m->number);
}

static const Value *cycle(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0, NULL);
    if (!value || call->args.positional.count > 1)
        return value ? ev_list(m, (Values){0}, value) : NULL;
    return endless(m, str_is(call->name, "cycle") ? ev_any_element(m, value) : value);
}

static const Value *chain(Machine *m, const Call *call)
{
    Call parts = *call;
    if (str_is(call->name, "flatten") && call->args.positional.count) {
        parts = (Call){0};
        ev_spread(m, &parts, call->args.positional.items[0]);
    }
    const Value *list = ev_list(m, (Values){0}, NULL);
    for (size_t i = 0; i < parts.args.positional.count + (parts.more != NULL); i++) {
        Items items = argument_items(m, &parts, i);
        ev_extend(m, ev_cell_of(list), &items);
    }
    return list;
}

/* Too many rows to list become one, of any item from each column. */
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
    Values rows = {0};
    for (size_t row = 0; row < (is_listed ? total : 1); row++) {
        const Value **cells = NEW_ARRAY(m->arena, const Value *, width);
        for (size_t i = width, left = row; i-- > 0; left /= is_listed ? columns[i].count : 1) {
            cells[i] =
                is_listed ? columns[i].items[left % columns[i].count] : ev_any(m, &columns[i]);
            cells[i] = cells[i] ? cells[i] : m->nothing;
        }
        ev_spend(m, width);
        PUSH(m->arena, &rows, value_list(m->arena, cells, width, NULL));
    }
    return is_listed ? ev_list(m, rows, NULL) : ev_list(m, (Values){0}, rows.items[0]);
}

static const Value *chain_map(Machine *m, const Call *call)
{
    Entries entries = {0};
    for (size_t i = call->args.positional.count; i-- > 0;)
        ev_add_entries(m, &entries, call->args.positional.items[i]);
    return call->more ? NULL : ev_dict(m, &entries);
}

static const Value *reduce(Machine *m, const Call *call)
{
    const Value *function = ev_argument(call, 0, NULL), *result = ev_argument(call, 2, NULL);
    Items items = argument_items(m, call, 1);
    if (!function || call->more)
        return NULL;
    for (size_t i = 0; i < items.count + (items.rest != NULL); i++) {
        Call *step = ev_args(m, result, i < items.count ? items.items[i] : items.rest);
        ev_spend(m, 1);
        result = result ? ev_call(m, function, step) : step->args.positional.items[0];
    }
    return result && items.rest ? value_join(m->arena, result, ev_blur(m, result)) : result;
}

static const Value *iterate(Machine *m, const Call *call)
{
    if (call->args.positional.count < 2)
        return to_list(m, call);
    return endless(m, ev_call(m, call->args.positional.items[0], &(Call){0}));
}

static const Value *group_by(Machine *m, const Call *call)
{
    return ev_list(m, (Values){0}, pair(m, ev_result_of(m, call), take_some(m, call)));
}

static const Value *empty_list(Machine *m, const Call *call)
{
    (void)call;
    return ev_list(m, (Values){0}, NULL);
}

static const Value *shallow_copy(Machine *m, const Call *call)
{
    const Value *value = call->args.self ? call->args.self : ev_argument(call, 0, NULL);
    bool is_plain = value && !(call->args.self && call->args.positional.count);
    return is_plain ? ev_thaw(m, ev_contents(m, value)) : NULL;
}

const NamedNative ev_iterable_natives[] = {
    {STR_INIT("range"), range},
    {STR_INIT("list"), to_list},
    {STR_INIT("iterate"), iterate},
    {STR_INIT("set"), to_unordered},
    {STR_INIT("sorted"), to_unordered},
    {STR_INIT("reversed"), reverse},
    {STR_INIT("enumerate"), enumerate},
    {STR_INIT("zip"), zip},
    {STR_INIT("map"), map},
    {STR_INIT("star-map"), star_map},
    {STR_INIT("filter"), filter},
    {STR_INIT("reduce"), reduce},
    {STR_INIT("next"), take_one},
    {STR_INIT("take-one"), take_one},
    {STR_INIT("take-some"), take_some},
    {STR_INIT("empty-list"), empty_list},
    {STR_INIT("chain"), chain},
    {STR_INIT("flatten"), chain},
    {STR_INIT("product"), product},
    {STR_INIT("chain-map"), chain_map},
    {STR_INIT("group"), group_by},
    {STR_INIT("count-up"), count_up},
    {STR_INIT("cycle"), cycle},
    {STR_INIT("repeat"), cycle},
    {STR_INIT("copy"), shallow_copy},
    {{0}},
};
