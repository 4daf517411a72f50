/* Builtins that make or walk collections. An iterator is a list of all that it would give. */
#include "lang/python/interpret.h"

static Items argument_items(Machine *m, const Call *call, size_t position)
{
    const Value *value = py_argument(call, position, "iterable");
    return value ? py_elements(m, call->site, value) : (Items){0};
}

static const Value *plain_list(Machine *m, Items items)
{
    py_spend(m, items.count / 8);
    return value_list(m->arena, items.items, items.count, items.rest);
}

static const Value *to_list(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, "iterable");
    /* Alternatives stay apart, since each may be a whole argv. */
    const Value *contents = value ? py_contents(m, call->site, py_without_none(m, value)) : NULL;
    size_t lists = 0;
    while (contents && lists < contents->count && contents->alts[lists].kind == ALT_LIST)
        lists++;
    return py_thaw(m, contents && lists == contents->count
                          ? contents
                          : plain_list(m, argument_items(m, call, 0)));
}

static const Value *to_unordered(Machine *m, const Call *call)
{
    const Value *list = to_list(m, call), *key = py_keyword(call, STR("key"));
    if (key && (py_is_own_callable(key) || key->alts[0].kind == ALT_NAME)) {
        Call compare = py_call_of(m, call->site, py_any_element(m, call->site, list), NULL);
        py_call(m, key, &compare);
    }
    Cell *cell = list->alts[0].pointer;
    cell->container.is_set = true;
    if (str_is(call->name, "builtins.sorted"))
        py_sort(m, cell, call);
    return list;
}

static const Value *reverse(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    if (items.rest)
        return py_list(m, (Values){0}, py_unordered(m, &items).rest);
    Values reversed = {0};
    for (size_t i = items.count; i-- > 0;)
        PUSH(m->arena, &reversed, items.items[i]);
    return py_list(m, reversed, NULL);
}

static const Value *pair(Machine *m, const Value *first, const Value *second)
{
    return value_list(m->arena, (const Value *[]){first, second}, 2, NULL);
}

static const Value *enumerate(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    const Value *start = py_argument(call, 1, "start");
    int64_t first = 0;
    bool is_exact = !start || (value_known_number(start, &first) && first < INT32_MAX);
    Values pairs = {0};
    py_spend(m, items.count);
    for (size_t i = 0; i < items.count; i++) {
        const Value *item = items.items[i];
        is_exact &= !item->plural;
        const Value *both =
            pair(m, is_exact ? value_number(m->arena, first + (int64_t)i) : m->number,
                 value_with_plural(m->arena, item, false));
        PUSH(m->arena, &pairs, value_with_plural(m->arena, both, item->plural));
    }
    return py_list(m, pairs, items.rest ? pair(m, m->number, items.rest) : NULL);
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
    py_spend(m, length * width);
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
    return call->more ? NULL : py_thaw(m, plain_list(m, zip_from(m, call, 0)));
}

static const Value *call_with_row(Machine *m, Site site, const Value *callee, const Value *row)
{
    Call call = {site};
    py_spread(m, &call, row);
    return py_call(m, callee, &call);
}

static const Value *map_rows(Machine *m, Site site, const Value *callee, Items rows)
{
    Values results = {0};
    size_t effects = m->effects;
    for (; rows.count; rows.items++, rows.count--) {
        if (results.count && py_hurried(m) && m->effects == effects && py_is_own_callable(callee))
            break;
        m->work++;
        const Value *result = call_with_row(m, site, callee, rows.items[0]);
        PUSH(m->arena, &results, value_with_plural(m->arena, result, rows.items[0]->plural));
    }
    const Value *rest = py_unordered(m, &rows).rest;
    m->analysis->uncertain++;
    rest = rest ? call_with_row(m, site, callee, rest) : NULL;
    m->analysis->uncertain--;
    return py_list(m, results, rest);
}

static const Value *map(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count < 2 ? NULL : map_rows(m, call->site, args->items[0], zip_from(m, call, 1));
}

static const Value *star_map(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count < 2 ? NULL
                           : map_rows(m, call->site, args->items[0], argument_items(m, call, 1));
}

static const Value *filter(Machine *m, const Call *call)
{
    if (!map(m, call))
        return NULL;
    return py_thaw(m, py_pick(m, plain_list(m, argument_items(m, call, 1))));
}

static const Value *take_some(Machine *m, const Call *call)
{
    Items items = argument_items(m, call, 0);
    return py_thaw(m, py_pick(m, plain_list(m, py_unordered(m, &items))));
}

static const Value *take_one(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    const Value *any = py_keyword(call, STR("default"));
    bool is_spread = args->count > 1 && !str_is(call->name, "builtins.next");
    for (size_t i = !is_spread; i < args->count; i++)
        any = value_join(m->arena, any, args->items[i]);
    if (!is_spread)
        any = value_join(m->arena, py_any_element(m, call->site, to_unordered(m, call)), any);
    return py_pick(m, any);
}

static const Value *range(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    int64_t bounds[] = {0, 0, 1};
    bool is_known = args->count >= 1 && args->count <= 3 && !py_hurried(m);
    for (size_t i = 0; is_known && i < args->count; i++) {
        int64_t *bound = &bounds[i + (args->count == 1)];
        is_known =
            value_known_number(args->items[i], bound) && *bound<INT32_MAX && * bound> - INT32_MAX;
    }
    Values numbers = {0};
    for (int64_t i = bounds[0]; is_known && (bounds[2] < 0 ? i > bounds[1] : i < bounds[1]);
         i += bounds[2]) {
        is_known = numbers.count < LIMIT_EVAL_COUNT;
        PUSH(m->arena, &numbers, value_number(m->arena, i));
    }
    return is_known ? value_list(m->arena, numbers.items, numbers.count, NULL)
                    : value_list(m->arena, NULL, 0, m->number);
}

static const Value *chain(Machine *m, const Call *call)
{
    Call parts = *call;
    if (str_ends(call->name, STR("from_iterable")) && call->args.positional.count) {
        parts = (Call){call->site};
        py_spread(m, &parts, call->args.positional.items[0]);
    }
    const Value *list = py_list(m, (Values){0}, NULL);
    for (size_t i = 0; i < parts.args.positional.count + (parts.more != NULL); i++) {
        Items items = argument_items(m, &parts, i);
        py_extend(m, list->alts[0].pointer, &items);
    }
    return list;
}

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
        for (size_t i = width, left = row; i-- > 0;) {
            cells[i] = is_listed ? columns[i].items[left % columns[i].count]
                                 : py_unordered(m, &columns[i]).rest;
            cells[i] = cells[i] ? cells[i] : m->nothing;
            left /= is_listed ? columns[i].count : 1;
        }
        py_spend(m, width);
        PUSH(m->arena, &rows, value_list(m->arena, cells, width, NULL));
    }
    return is_listed ? py_list(m, rows, NULL) : py_list(m, (Values){0}, rows.items[0]);
}

static const Value *to_dict(Machine *m, const Call *call)
{
    Entries entries = {0};
    const Value *source = py_argument(call, 0, NULL);
    if (source)
        py_add_entries(m, call->site, &entries, source);
    py_add_keywords(m, &entries, call);
    return py_dict(m, &entries);
}

static const Value *default_dict(Machine *m, const Call *call)
{
    Call rest = py_call_after(call, 1);
    const Value *dict = to_dict(m, &rest);
    ((Cell *)dict->alts[0].pointer)->other = py_argument(call, 0, NULL);
    return dict;
}

static const Value *chain_map(Machine *m, const Call *call)
{
    Entries entries = {0};
    for (size_t i = call->args.positional.count; i-- > 0;)
        py_add_entries(m, call->site, &entries, call->args.positional.items[i]);
    return call->more ? NULL : py_dict(m, &entries);
}

static const Value *reduce(Machine *m, const Call *call)
{
    const Value *function = py_argument(call, 0, NULL), *result = py_argument(call, 2, NULL);
    Items items = argument_items(m, call, 1);
    if (!function || call->more)
        return NULL;
    for (size_t i = 0; i < items.count + (items.rest != NULL); i++) {
        Call step =
            py_call_of(m, call->site, result, i < items.count ? items.items[i] : items.rest);
        py_spend(m, 1);
        result = result ? py_call(m, function, &step) : step.args.positional.items[0];
    }
    return result && items.rest ? value_join(m->arena, result, py_blur(m, call->site, result))
                                : result;
}

static const Value *operate(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    Str symbol = str_is(call->name, "operator.truediv") ? STR("/") : STR("+");
    return args->count == 2 ? py_binary(m, call->site, symbol, args->items[0], args->items[1])
                            : NULL;
}

static const Value *iterate(Machine *m, const Call *call)
{
    if (call->args.positional.count < 2)
        return to_list(m, call);
    return py_list(m, (Values){0}, py_call(m, call->args.positional.items[0], &(Call){call->site}));
}

static const Value *group_by(Machine *m, const Call *call)
{
    return py_list(m, (Values){0}, pair(m, py_result_of(m, call), take_some(m, call)));
}

static const Value *heap_push(Machine *m, const Call *call)
{
    Call rest = py_call_after(call, 1);
    const Value *heap = py_argument(call, 0, NULL);
    return heap ? py_call_method(m, heap, STR("append"), &rest) : NULL;
}

static const Value *empty_list(Machine *m, const Call *call)
{
    (void)call;
    return py_list(m, (Values){0}, NULL);
}

static const Value *shallow_copy(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL);
    return value ? py_thaw(m, py_contents(m, call->site, value)) : NULL;
}

Intrinsic *py_iterable_builtin(Str name)
{
    static const NamedIntrinsic table[] = {
        {STR_INIT("builtins.range"), range},
        {STR_INIT("builtins.list"), to_list},
        {STR_INIT("builtins.tuple"), to_list},
        {STR_INIT("builtins.iter"), iterate},
        {STR_INIT("builtins.set"), to_unordered},
        {STR_INIT("builtins.frozenset"), to_unordered},
        {STR_INIT("builtins.sorted"), to_unordered},
        {STR_INIT("builtins.reversed"), reverse},
        {STR_INIT("builtins.enumerate"), enumerate},
        {STR_INIT("builtins.zip"), zip},
        {STR_INIT("builtins.map"), map},
        {STR_INIT("builtins.filter"), filter},
        {STR_INIT("builtins.next"), take_one},
        {STR_INIT("builtins.min"), take_one},
        {STR_INIT("builtins.max"), take_one},
        {STR_INIT("builtins.dict"), to_dict},
        {STR_INIT("collections.OrderedDict"), to_dict},
        {STR_INIT("collections.defaultdict"), default_dict},
        {STR_INIT("collections.deque"), to_list},
        {STR_INIT("queue.Queue"), empty_list},
        {STR_INIT("itertools.chain"), chain},
        {STR_INIT("itertools.chain.from_iterable"), chain},
        {STR_INIT("itertools.starmap"), star_map},
        {STR_INIT("itertools.product"), product},
        {STR_INIT("itertools.islice"), take_some},
        {STR_INIT("random.sample"), take_some},
        {STR_INIT("random.choice"), take_one},
        {STR_INIT("collections.ChainMap"), chain_map},
        {STR_INIT("functools.reduce"), reduce},
        {STR_INIT("operator.add"), operate},
        {STR_INIT("operator.truediv"), operate},
        {STR_INIT("itertools.groupby"), group_by},
        {STR_INIT("heapq.heappush"), heap_push},
        {STR_INIT("heapq.heappop"), take_one},
        {STR_INIT("copy.copy"), shallow_copy},
        {STR_INIT("copy.deepcopy"), shallow_copy},
    };
    return py_find_intrinsic(table, COUNT_OF(table), name);
}
