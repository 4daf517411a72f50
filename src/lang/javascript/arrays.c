/* The methods of arrays. One that takes a callback becomes a loop of the evaluator's, so that it
 * is unrolled, widened and told about directory listings as any other is. */
#include "lang/javascript/interpret.h"

#define ITEM STR("<item>")

typedef struct {
    const Call *call;
    const Value *callback;
    bool reduces, has_pairs;
    unsigned uncertain;
    int64_t index;
} ArrayVisit;

static const Value *iterated_one(Machine *m, const Value *one, const void *context)
{
    (void)context;
    const Cell *cell = ev_as_cell(one, CELL_CONTAINER);
    if (!ev_holds(m, one, ALT_DICT))
        return one;
    bool is_map = !cell || !cell->container.is_stand_in;
    return js_native(m, is_map ? "items" : "values", one, NULL, NULL);
}

const Value *js_iterated(Machine *m, const Value *value)
{
    return value == m->nothing ? value : ev_each(m, value, iterated_one, NULL);
}

/* A filter whose whole test is of a setting's name, as `startsWith('NEXT_')`, picks settings. */
static void narrow_settings(Machine *m, const ArrayVisit *visit, const Value *item)
{
    const Cell *function = ev_as_cell(visit->callback, CELL_FUNCTION);
    if (!function || function->function.node->kids[1] != m->asked.node ||
        !(item->taint.kinds & TAINT_SECRET))
        return;
    const Value *setting = ev_is_hole(item) ? item : ev_blur(m, item);
    ev_set(m, m->frame->scope, ITEM, setting);
    Fork fork = {ev_save(m)};
    ev_narrow_settings(m, &fork, m->asked.subject, m->asked.operand);
    const Value *narrowed = ev_get(m, m->frame->scope, ITEM);
    ev_set(m, m->frame->scope, ITEM, narrowed == setting ? item : narrowed);
}

const Value *js_visit(Machine *m, const Ast *node)
{
    ArrayVisit *visit = node->note;
    const Value *item = ev_lookup(m, ITEM), *index = m->number;
    if (item == m->nothing)
        return item;
    if (m->analysis->uncertain == visit->uncertain)
        index = ev_assumed(m, value_number(m->arena, visit->index++));
    if (visit->has_pairs) {
        index = ev_item(m, item, value_number(m->arena, 0));
        item = ev_item(m, item, value_number(m->arena, 1));
    }
    const Value *total = visit->reduces ? ev_lookup(m, STR("<total>")) : NULL;
    Call *back = ev_args(m, total, item);
    if (ev_is_own_callable(visit->callback)) {
        PUSH(m->arena, &back->args.positional, index);
        PUSH(m->arena, &back->args.positional, visit->call->args.self);
        back->args.self = visit->reduces ? NULL : ev_argument(visit->call, 1, NULL);
    }
    const Value *result = ev_call(m, visit->callback, back);
    if (str_is(visit->call->name, "array-filter"))
        narrow_settings(m, visit, item);
    if (visit->reduces)
        ev_bind(m, STR("<total>"), result);
    return result;
}

static Ast *make(Machine *m, AstKind kind, Ast *first, Ast *second, Ast *third)
{
    size_t count = third ? 3 : second ? 2 : first != NULL;
    return ast_node(m->arena, kind, m->site.span, (Ast *[]){first, second, third}, count);
}

static Ast *noted(Machine *m, AstKind kind, const void *note)
{
    Ast *node = make(m, kind, NULL, NULL, NULL);
    node->note = (void *)note;
    node->text = ITEM;
    return node;
}

typedef enum { WALK_EACH, WALK_MAP, WALK_FILTER } Walking;

static const Value *walk(Machine *m, const Value *list, ArrayVisit visit, Walking how)
{
    visit.uncertain = m->analysis->uncertain;
    Ast *item = noted(m, AST_NAME, NULL), *items = noted(m, JS_GIVEN, list);
    Ast *result = noted(m, JS_VISIT, &visit);
    if (how == WALK_EACH) {
        Liveness reach = m->reach;
        ev_exec(m, make(m, AST_FOR, make(m, AST_DECLARE, item, NULL, NULL), items, result));
        m->reach = reach;
        return m->none;
    }
    Ast *clause = make(m, AST_FOR_CLAUSE, item, items, NULL);
    Ast *test = how == WALK_FILTER ? make(m, AST_IF_CLAUSE, result, NULL, NULL) : NULL;
    return ev_eval(m, make(m, AST_COMPREHENSION, test ? item : result, clause, test));
}

static const Value *flatten(Machine *m, Items items)
{
    const Value *flat = ev_list(m, (Values){0}, NULL);
    for (size_t i = 0; i < items.count + (items.rest != NULL); i++) {
        const Value *item = i < items.count ? items.items[i] : items.rest;
        bool is_list = value_may_be(ev_contents(m, item), ALT_LIST);
        Items more = is_list ? ev_elements(m, item) : (Items){&item, .count = 1};
        if (i == items.count || (is_list && item->plural))
            more = (Items){.rest = ev_any(m, &more)};
        ev_extend(m, ev_cell_of(flat), &more);
    }
    return flat;
}

static const Value *reduce(Machine *m, const Call *call, ArrayVisit visit)
{
    const Value *list = call->args.self, *total = ev_argument(call, 1, NULL);
    if (!total) {
        const Value *bounds[] = {value_number(m->arena, 1), m->none, m->none};
        total = ev_item(m, list, value_number(m->arena, 0));
        list = ev_slice(m, list, bounds);
        visit.index = 1;
    }
    visit.reduces = true;
    Cell *block = ev_enter_block(m);
    ev_set(m, block, STR("<total>"), total);
    walk(m, list, visit, WALK_EACH);
    total = ev_get(m, block, STR("<total>"));
    ev_leave_block(m, block);
    return total;
}

/* Anything unknown comes here too, so without a callback the method is another's. */
static const Value *with_callback(Machine *m, const Call *call)
{
    ArrayVisit visit = {call, js_argument(m, call, 0)};
    const Value *self = call->args.self;
    Str name = call->name;
    if (!self || !js_may_be_callable(visit.callback))
        return NULL;
    if (str_is(name, "array-reduce"))
        return reduce(m, call, visit);
    visit.has_pairs = ev_holds(m, self, ALT_DICT);
    Walking how = str_is(name, "for-each")               ? WALK_EACH
                  : str_among(name, "array-filter find") ? WALK_FILTER
                                                         : WALK_MAP;
    const Value *result = walk(m, js_iterated(m, self), visit, how);
    if (str_is(name, "find"))
        return value_join(m->arena, ev_any_element(m, result), m->none);
    if (str_is(name, "flat-map"))
        return flatten(m, ev_elements(m, result));
    return str_is(name, "count") ? m->number : result;
}

static const Value *array_from(Machine *m, const Call *call)
{
    const Value *source = js_argument(m, call, 0);
    bool has_length = ev_holds(m, source, ALT_DICT) &&
                      !value_is(ev_attribute(m, source, STR("length")), ALT_NONE);
    const Value *list = has_length ? ev_list(m, (Values){0}, m->number)
                                   : js_native(m, "list", NULL, js_iterated(m, source), NULL);
    Call mapping = ev_call_after(call, 1);
    mapping.args.self = list;
    const Value *mapped = with_callback(m, &mapping);
    return mapped ? mapped : list;
}

/* An item that may be one of the earlier ones may add nothing. */
static const Value *new_set(Machine *m, const Call *call)
{
    const Value *source = ev_argument(call, 0, NULL);
    Items items = source ? ev_elements(m, js_iterated(m, source)) : (Items){0};
    Values kept = {0};
    for (size_t i = 0; i < items.count; i++) {
        const Value *item = items.items[i];
        int64_t is_there = 0;
        bool is_sure =
            kept.count == 0 || items.count > LIMIT_EVAL_RANGE ||
            value_known_number(ev_answer(m, item, &ev_is_member,
                                         value_list(m->arena, kept.items, kept.count, NULL)),
                               &is_there);
        if (!is_there)
            PUSH(m->arena, &kept, value_with_plural(m->arena, item, item->plural || !is_sure));
    }
    return ev_list(m, kept, items.rest);
}

static Items arguments_from(const Call *call, size_t first)
{
    Values given = ev_call_after(call, first).args.positional;
    return (Items){given.items, .count = given.count, call->more};
}

static const Value *array_of(Machine *m, const Call *call)
{
    bool is_length =
        call->args.positional.count == 1 && value_is(js_argument(m, call, 0), ALT_NUMBER);
    return is_length ? ev_list(m, (Values){0}, m->unknown)
                     : ev_list(m, call->args.positional, call->more);
}

static const Value *prepended(Machine *m, const Items *items, const void *more)
{
    return ev_concatenate(m, more, items);
}

static const Value *add_items(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    Items more = arguments_from(call, 0);
    if (cell && str_is(call->name, "unshift"))
        ev_change(m, cell, ALT_LIST, prepended, &more);
    else if (cell && !(more.count == 1 && more.items[0] == m->nothing))
        ev_extend(m, cell, &more);
    return str_is(call->name, "set-add") ? call->args.self : m->number;
}

static const Value *concatenate(Machine *m, const Call *call)
{
    Items parts = arguments_from(call, 0);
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

static const Value *splice(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(call->args.self);
    Items all = ev_elements(m, call->args.self), added = arguments_from(call, 2);
    int64_t start, count = INT32_MAX;
    bool is_exact =
        str_is(call->name, "splice") && !items_sure(m->arena, &all).rest &&
        value_known_number(js_argument(m, call, 0), &start) && start >= 0 &&
        (size_t)start <= all.count &&
        (call->args.positional.count < 2 || value_known_number(js_argument(m, call, 1), &count)) &&
        count >= 0;
    if (!is_exact) {
        added = arguments_from(call, str_is(call->name, "fill") ? 0 : 2);
        const Value *any = value_join(m->arena, ev_any(m, &all), ev_any(m, &added));
        if (cell)
            ev_hold(m, cell, value_list(m->arena, NULL, 0, any));
        return str_is(call->name, "fill") ? call->args.self
                                          : ev_list(m, (Values){0}, ev_any(m, &all));
    }
    size_t at = (size_t)start,
           end = (size_t)count < all.count - at ? at + (size_t)count : all.count;
    const Value *front = ev_concatenate(m, &(Items){all.items, .count = at}, &added);
    if (cell)
        ev_hold(m, cell,
                ev_concatenate(m, alt_of(front).items,
                               &(Items){end ? all.items + end : NULL, .count = all.count - end}));
    return ev_thaw(m, value_list(m->arena, at ? all.items + at : all.items, end - at, NULL));
}

static const Value *reorder(Machine *m, const Call *call)
{
    const Value *list = call->args.self, *compare = ev_argument(call, 0, NULL);
    if (str_starts(call->name, STR("to-")))
        list = js_native(m, "list", NULL, list, NULL);
    Call change = {.args.self = list};
    if (compare) {
        const Value *any = ev_any_element(m, list);
        ev_call(m, compare, ev_args(m, any, any));
        PUSH(m->arena, &change.args.keywords, (Keyword){STR("key"), compare});
    }
    ev_call_native(m, str_contains(call->name, STR("sort")) ? STR("sort") : STR("reverse"),
                   &change);
    return list;
}

const Value *js_join(Machine *m, const Value *list, const Value *separator)
{
    const Value *joined = js_native(m, "join", separator, list, NULL);
    return joined ? joined : ev_blur(m, list);
}

static const Value *join(Machine *m, const Call *call)
{
    const Value *given = ev_argument(call, 0, NULL);
    return js_join(m, call->args.self, given ? ev_text(m, given) : value_text(m->arena, STR(",")));
}

/* It narrows its argument, as `in` does in Python. */
static const Value *includes(Machine *m, const Call *call)
{
    Call asked = *call;
    asked.args.self = NULL;
    return call->args.positional.count == 1 ? ev_ask(m, &asked, &ev_is_member, call->args.self)
                                            : m->number;
}

static const Value *entries(Machine *m, const Call *call)
{
    return js_native(m, "enumerate", NULL, call->args.self, NULL);
}

/* An iterator's `next`. */
static const Value *step(Machine *m, const Call *call)
{
    Entries result = {.rest = m->number};
    ev_add_entry(m, &result, value_text(m->arena, STR("value")),
                 ev_any_element(m, call->args.self));
    return ev_dict(m, &result);
}

const NamedNative js_array_natives[] = {
    {STR_INIT("for-each"), with_callback},
    {STR_INIT("array-map"), with_callback},
    {STR_INIT("flat-map"), with_callback},
    {STR_INIT("array-filter"), with_callback},
    {STR_INIT("array-reduce"), with_callback},
    {STR_INIT("find"), with_callback},
    {STR_INIT("count"), with_callback},
    {STR_INIT("array-from"), array_from},
    {STR_INIT("array-of"), array_of},
    {STR_INIT("new-set"), new_set},
    {STR_INIT("push"), add_items, NATIVE_OF_LIST},
    {STR_INIT("set-add"), add_items, NATIVE_OF_LIST},
    {STR_INIT("unshift"), add_items, NATIVE_OF_LIST},
    {STR_INIT("array-concat"), concatenate, NATIVE_OF_LIST},
    {STR_INIT("flat"), flatten_array, NATIVE_OF_LIST},
    {STR_INIT("splice"), splice, NATIVE_OF_LIST},
    {STR_INIT("fill"), splice, NATIVE_OF_LIST},
    {STR_INIT("array-sort"), reorder, NATIVE_OF_LIST},
    {STR_INIT("array-reverse"), reorder, NATIVE_OF_LIST},
    {STR_INIT("to-sorted"), reorder, NATIVE_OF_LIST},
    {STR_INIT("to-reversed"), reorder, NATIVE_OF_LIST},
    {STR_INIT("array-join"), join, NATIVE_OF_LIST},
    {STR_INIT("includes"), includes, NATIVE_OF_LIST | NATIVE_OF_TEXT | NATIVE_IS_EXACT},
    {STR_INIT("array-entries"), entries, NATIVE_OF_LIST},
    {STR_INIT("step"), step, NATIVE_OF_LIST},
    {{0}},
};
