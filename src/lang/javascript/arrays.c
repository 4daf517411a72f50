/* The methods of arrays. One that takes a callback becomes a loop of the evaluator's, so that it
 * is unrolled, widened and told about directory listings as any other is. */
#include "lang/javascript/interpret.h"

static const Value *iterated(Machine *m, const Value *one)
{
    const Cell *cell = ev_as_cell(one, CELL_CONTAINER);
    if (!ev_holds(m, one, ALT_DICT))
        return one;
    return ev_native(m, cell && cell->container.is_stand_in ? STR("values") : STR("items"), one,
                     NULL);
}

const Value *js_iterated(Machine *m, const Value *value)
{
    return value == m->nothing ? value : ev_convert(m, value, iterated);
}

enum { WALK_EACH, WALK_REDUCE, WALK_COUNT, WALK_MAP, WALK_FLAT_MAP, WALK_FILTER, WALK_FIND };

typedef struct {
    const Call *call;
    int how;
    Cell *result; /* a list, or what holds the total */
    unsigned uncertain;
    int64_t index;
} ArrayWalk;

/* A filter whose whole test is of a setting's name, as `startsWith('NEXT_')`, picks settings. */
static void keep_if(Machine *m, const ArrayWalk *walk, const Value *item, const Value *passes)
{
    const Cell *function = ev_as_cell(ev_argument(walk->call, 0), CELL_FUNCTION);
    if (function && function->function.node->kids[1] == m->asked.node &&
        item->taint.kinds & TAINT_SECRET &&
        ev_picks_settings(m, m->asked.subject, m->asked.operand))
        item = ev_as_setting(m, item);
    Fork fork = ev_fork(m, NULL, passes, &ev_is_true, NULL);
    ev_restore(m, fork.yes);
    ev_append(m, walk->result, ev_pick(m, item));
    ev_resume(m, fork.no);
}

static void visit(Machine *m, const Value *item, void *context)
{
    ArrayWalk *walk = context;
    const Value *callback = ev_argument(walk->call, 0), *index = m->number;
    bool reduces = walk->how == WALK_REDUCE;
    if (item == m->nothing)
        return;
    if (m->analysis->uncertain == walk->uncertain)
        index = ev_assumed(m, value_number(m->arena, walk->index++));
    const Value *passed = item;
    if (ev_holds(m, walk->call->args.self, ALT_DICT)) {
        index = ev_item(m, item, value_number(m->arena, 0));
        passed = ev_item(m, item, value_number(m->arena, 1));
    }
    Call *back = ev_args(m, reduces ? ev_held(m, walk->result) : NULL, passed);
    if (ev_is_own_callable(callback)) {
        PUSH(m->arena, &back->args.positional, index);
        PUSH(m->arena, &back->args.positional, walk->call->args.self);
        back->args.self = reduces ? NULL : ev_argument(walk->call, 1);
    }
    const Value *result = ev_call(m, callback, back);
    if (reduces)
        ev_hold(m, walk->result, result);
    else if (walk->how >= WALK_FILTER)
        keep_if(m, walk, item, result);
    else if (walk->how >= WALK_MAP)
        ev_append(m, walk->result, result);
}

static const Value *flatten(Machine *m, Items items)
{
    const Value *flat = ev_many(m, NULL);
    for (size_t i = 0; i < ev_extent(&items); i++) {
        const Value *item = ev_nth(&items, i);
        bool is_list = value_may_be(ev_contents(m, item), ALT_LIST);
        Items more = is_list ? ev_elements(m, item) : (Items){&item, .count = 1};
        if (i == items.count || (is_list && item->plural))
            more = (Items){.rest = ev_any(m, &more)};
        ev_extend(m, ev_cell_of(flat), &more);
    }
    return flat;
}

static const Value *walk_array(Machine *m, const Call *call, int how)
{
    const Value *list = js_iterated(m, call->args.self), *result = ev_many(m, NULL);
    ArrayWalk walk = {call, how, ev_cell_of(result), m->analysis->uncertain};
    if (how == WALK_REDUCE) {
        const Value *total = ev_argument(call, 1);
        walk.index = !total;
        ev_hold(m, walk.result, total ? total : ev_item(m, list, value_number(m->arena, 0)));
        list = total ? list : ev_slice(m, list, value_number(m->arena, 1), NULL, NULL);
    }
    Liveness reach = m->reach;
    ev_for_each(m, list, how >= WALK_COUNT, visit, &walk);
    m->reach = reach;
    return how == WALK_EACH       ? m->none
           : how == WALK_REDUCE   ? ev_held(m, walk.result)
           : how == WALK_COUNT    ? m->number
           : how == WALK_FLAT_MAP ? flatten(m, ev_elements(m, result))
           : how == WALK_FIND     ? value_join(m->arena, ev_any_element(m, result), m->none)
                                  : result;
}

/* Anything unknown comes here too, so without a callback the method is another's. */
static const Value *with_callback(Machine *m, const Call *call)
{
    return call->args.self && ev_may_be_callable(js_argument(m, call, 0))
               ? walk_array(m, call, ev_variant(call))
               : NULL;
}

static const Value *array_from(Machine *m, const Call *call)
{
    const Value *source = js_argument(m, call, 0);
    bool has_length = ev_holds(m, source, ALT_DICT) &&
                      !value_is(ev_attribute(m, source, STR("length")), ALT_NONE);
    Call mapping = ev_call_after(call, 1);
    mapping.args.self = has_length ? ev_many(m, m->number)
                                   : ev_native(m, STR("list"), js_iterated(m, source), NULL);
    return ev_may_be_callable(js_argument(m, call, 1)) ? walk_array(m, &mapping, WALK_MAP)
                                                       : mapping.args.self;
}

/* An item that may be one of the earlier ones may add nothing. */
static const Value *new_set(Machine *m, const Call *call)
{
    const Value *source = ev_argument(call, 0);
    Items items = source ? ev_elements(m, js_iterated(m, source)) : (Items){0};
    Values kept = {0};
    for (size_t i = 0; i < items.count; i++) {
        const Value *item = items.items[i];
        Truth is_there = kept.count == 0 || items.count > LIMIT_EVAL_RANGE
                             ? TRUTH_NO
                             : ev_truth(m, item, &ev_is_member,
                                        value_list(m->arena, kept.items, kept.count, NULL));
        if (is_there != TRUTH_YES)
            PUSH(m->arena, &kept, value_with_plural(m->arena, item, item->plural || is_there));
    }
    return ev_list(m, kept, items.rest);
}

static const Value *array_of(Machine *m, const Call *call)
{
    bool is_length =
        call->args.positional.count == 1 && value_is(js_argument(m, call, 0), ALT_NUMBER);
    return is_length ? ev_many(m, m->unknown) : ev_list(m, call->args.positional, call->more);
}

static const Value *prepended(Machine *m, const Items *items, const void *more)
{
    return ev_concatenate(m, more, items);
}

enum { ADD_LAST, ADD_FIRST, ADD_TO_SET };

static const Value *add_items(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    Items more = ev_positional(call, 0);
    if (cell && ev_variant(call) == ADD_FIRST)
        ev_change(m, cell, prepended, &more);
    else if (cell && !(more.count == 1 && more.items[0] == m->nothing))
        ev_extend(m, cell, &more);
    return ev_variant(call) == ADD_TO_SET ? call->args.self : m->number;
}

static const Value *concatenate(Machine *m, const Call *call)
{
    Items parts = ev_positional(call, 0);
    const Value *all = ev_concatenate(m, &(Items){&call->args.self, .count = 1}, &parts);
    return flatten(m, *alt_of(all).items);
}

static const Value *flatten_array(Machine *m, const Call *call)
{
    enum { DEEPEST = 4 };
    const Value *list = call->args.self;
    for (int depth = call->args.positional.count ? DEEPEST : 1; depth > 0; depth--)
        list = flatten(m, ev_elements(m, list));
    return list;
}

/* The variant, `fill`, may put its argument anywhere. */
static const Value *splice(Machine *m, const Call *call)
{
    const Value *self = call->args.self, *start = js_argument(m, call, 0);
    Items all = ev_elements(m, self), added = ev_positional(call, ev_variant(call) ? 0 : 2);
    int64_t count = INT32_MAX;
    bool is_exact =
        !ev_variant(call) && (call->args.positional.count < 2 ||
                              (value_known_number(js_argument(m, call, 1), &count) && count >= 0));
    start = is_exact ? start : m->number;
    const Value *taken = ev_slice(m, ev_slice(m, ev_tuple(m, all), start, NULL, NULL), NULL,
                                  value_number(m->arena, count), NULL);
    if (ev_cell_of(self))
        ev_hold(m, ev_cell_of(self), ev_spliced(m, &all, start, (size_t)count, &added));
    return ev_variant(call) ? self : taken;
}

enum { ORDER_SORTED = 1, ORDER_COPIED = 2 };

static const Value *reorder(Machine *m, const Call *call)
{
    const Value *list = call->args.self, *compare = ev_argument(call, 0);
    Call change = {.args.self = ev_variant(call) & ORDER_COPIED
                                    ? ev_native(m, STR("list"), list, NULL)
                                    : list};
    if (compare) {
        const Value *any = ev_any_element(m, list);
        ev_call(m, compare, ev_args(m, any, any));
        PUSH(m->arena, &change.args.keywords, (Keyword){STR("key"), compare});
    }
    ev_call_native(m, ev_variant(call) & ORDER_SORTED ? STR("sort") : STR("reverse"), &change);
    return change.args.self;
}

const Value *js_join(Machine *m, const Value *list, const Value *separator)
{
    separator = separator ? ev_text(m, separator) : value_text(m->arena, STR(","));
    const Value *joined = ev_call_native(m, STR("join"), ev_args(m, separator, list));
    return joined ? joined : ev_blur(m, list);
}

static const Value *join(Machine *m, const Call *call)
{
    return js_join(m, call->args.self, ev_argument(call, 0));
}

/* It narrows its argument, as `in` does in Python. */
static const Value *includes(Machine *m, const Call *call)
{
    Call asked = *call;
    asked.args.self = NULL;
    return call->args.positional.count == 1 ? ev_ask(m, &asked, &ev_is_member, call->args.self)
                                            : m->number;
}

const NamedNative js_array_natives[] = {
    {STR_INIT("for-each"), with_callback, .variant = WALK_EACH},
    {STR_INIT("array-map"), with_callback, .variant = WALK_MAP},
    {STR_INIT("flat-map"), with_callback, .variant = WALK_FLAT_MAP},
    {STR_INIT("array-filter"), with_callback, .variant = WALK_FILTER},
    {STR_INIT("array-reduce"), with_callback, .variant = WALK_REDUCE},
    {STR_INIT("find"), with_callback, .variant = WALK_FIND},
    {STR_INIT("count"), with_callback, .variant = WALK_COUNT},
    {STR_INIT("array-from"), array_from},
    {STR_INIT("array-of"), array_of},
    {STR_INIT("new-set"), new_set},
    {STR_INIT("push"), add_items, NATIVE_OF_LIST, ADD_LAST},
    {STR_INIT("set-add"), add_items, NATIVE_OF_LIST, ADD_TO_SET},
    {STR_INIT("unshift"), add_items, NATIVE_OF_LIST, ADD_FIRST},
    {STR_INIT("array-concat"), concatenate, NATIVE_OF_LIST},
    {STR_INIT("flat"), flatten_array, NATIVE_OF_LIST},
    {STR_INIT("splice"), splice, NATIVE_OF_LIST},
    {STR_INIT("fill"), splice, NATIVE_OF_LIST, true},
    {STR_INIT("array-sort"), reorder, NATIVE_OF_LIST, ORDER_SORTED},
    {STR_INIT("array-reverse"), reorder, NATIVE_OF_LIST},
    {STR_INIT("to-sorted"), reorder, NATIVE_OF_LIST, ORDER_SORTED | ORDER_COPIED},
    {STR_INIT("to-reversed"), reorder, NATIVE_OF_LIST, ORDER_COPIED},
    {STR_INIT("array-join"), join, NATIVE_OF_LIST},
    {STR_INIT("includes"), includes, NATIVE_OF_LIST | NATIVE_OF_TEXT | NATIVE_IS_EXACT},
    {{0}},
};
