/* Reading the evaluator's objects as plain data, and back. */

#include "eval/eval.h"

static bool is_lone_mark(Alt alt)
{
    return alt.kind == ALT_TEXT && alt.text.len == 1 && is_mark(alt.text.ptr[0]);
}

/* Only the last items are looked at: this runs at every write, and lists grow at the end. */
static bool items_are_telling(const Items *items)
{
    enum { SAMPLE = 4 };
    for (size_t i = items->count > SAMPLE ? items->count - SAMPLE : 0; i < items->count; i++)
        if (ev_is_telling(items->items[i]) || (items->keys && ev_is_telling(items->keys[i])))
            return true;
    return items->rest && ev_is_telling(items->rest);
}

static bool alt_is_telling(const Alt *alt)
{
    if (alt->kind == ALT_TEXT)
        return !is_lone_mark(*alt) || is_glob(alt->text.ptr[0]) || alt->text.ptr[0] == HOLE_LOST;
    if (alt->kind == ALT_LIST || alt->kind == ALT_DICT)
        return items_are_telling(alt->items);
    /* What a cell of data holds was noticed when it was put there. */
    return alt->kind >= ALT_NAME && !ev_cell_in(alt, CELLS_OF_DATA);
}

bool ev_is_telling(const Value *value)
{
    FOR_ALTS (alt, value)
        if (alt_is_telling(alt))
            return true;
    return ev_real_taint(value) != 0;
}

bool ev_holds(Machine *m, const Value *one, AltKind kind)
{
    const Cell *cell = ev_as_cell(one, CELL_CONTAINER);
    const Value *contents = cell ? ev_held(m, cell) : one;
    return contents && value_may_be(contents, kind);
}

bool ev_is_of_type(Machine *m, const Value *one, AltKind kind)
{
    return kind == ALT_TEXT
               ? value_is(one, kind)
               : ev_holds(m, one, kind) || (kind == ALT_DICT && ev_as_cell(one, CELL_VIEW));
}

const Value *ev_assumed(Machine *m, const Value *value)
{
    if (!value || value->taint.kinds & TAINT_ASSUMED || m->analysis->trial)
        return value;
    /* Nothing is gained by doubting what no test is decided by. */
    FOR_ALTS (alt, value)
        if (alt->kind != ALT_NAME && !is_lone_mark(*alt) && !ev_cell_in(alt, ~CELLS_OF_DATA))
            return value_tainted(m->arena, value, (Taint){TAINT_ASSUMED});
    return value;
}

const Value *ev_derived(Machine *m, const Value *value, const Value *cause)
{
    return cause->taint.kinds & TAINT_ASSUMED ? ev_assumed(m, value) : value;
}

const Value *ev_without_none(Machine *m, const Value *value)
{
    const Value *others = value->count > 1 ? value_drop_kind(m->arena, value, ALT_NONE) : NULL;
    return others ? others : value;
}

static const Value *contents_of_one(Machine *m, const Value *one)
{
    const Value *contents = NULL;
    const Cell *cell = ev_cell_of(one);
    if (alt_of(one).kind == ALT_NAME) {
        Str name = str_concat(m->arena, alt_of(one).text, STR(".__value__"));
        contents = ev_assumed(m, attribute_apply(m->analysis, m->process, m->site, name, NULL));
    } else if (cell && cell->kind & (CELL_CONTAINER | CELL_CLASS)) {
        contents = ev_held(m, cell);
        contents = contents || cell->kind == CELL_CLASS ? contents : m->unknown;
    } else if (cell && cell->kind == CELL_VIEW && ev_cell_of(cell->target)) {
        contents = ev_members(m, ev_cell_of(cell->target));
    }
    return contents ? value_tainted(m->arena, contents, one->taint) : one;
}

const Value *ev_contents(Machine *m, const Value *value)
{
    if (!value_may_be(value, ALT_PRIVATE) && !value_may_be(value, ALT_NAME))
        return value;
    if (value->count == 1)
        return contents_of_one(m, value_with_plural(m->arena, value, false));
    Values each = {0};
    FOR_EACH (one, m->arena, value)
        PUSH(m->arena, &each, contents_of_one(m, one));
    return value_join_all(m->arena, each.items, each.count);
}

/* A walk over values that may share parts or contain themselves. */
typedef struct {
    Machine *m;
    size_t visited;
    unsigned depth;
    bool in_instance;
    const Value *open[LIMIT_VALUE_DEPTH];
} Freeze;

static const Value *freeze(Freeze *walk, const Value *value);

static const Value *freeze_items(Freeze *walk, const Value *one)
{
    const Items *items = alt_of(one).items;
    Arena *arena = walk->m->arena;
    for (size_t i = 0; i < walk->depth; i++)
        if (alt_of(walk->open[i]).items == items)
            return walk->m->unknown;
    if (walk->depth == COUNT_OF(walk->open) ||
        walk->visited > (ev_exhausted(walk->m) ? LIMIT_EVAL_GROWTH : LIMIT_VALUE_WEIGHT))
        return value_hole(arena, HOLE_LOST, one->taint);
    walk->visited += ev_exhausted(walk->m) ? items->weight : items->count;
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
    const Value *made = alt_of(one).kind == ALT_DICT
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
    const Value *path = ev_call_special(m, one, STR("__fspath__"), &(Call){0});
    if (path)
        return value_as_text(m->arena, path);
    const Value *base = ev_held(m, instance);
    if (walk->depth == 0 && ev_class_member(m, instance->parent, NULL, STR("__iter__")) &&
        !ev_hurried(m)) {
        walk->in_instance = true; /* a library may stream what it yields */
        one = value_tainted(m->arena, one, ev_any_element(m, one)->taint);
    }
    if (base && !ev_is_hole(base) && !ev_class_member(m, instance->parent, NULL, STR("__call__"))) {
        walk->in_instance = true;
        one = freeze(walk, base);
    }
    walk->in_instance = false;
    return value_tainted(m->arena, one, ev_taint_within(m, instance->value));
}

static const Value *freeze(Freeze *walk, const Value *value)
{
    Machine *m = walk->m;
    if (value->count == 1 && alt_of(value).kind <= ALT_NONE)
        return value;
    value = ev_contents(m, ev_without_none(m, value));
    /* A buffer may have been written to since this reference to it was made. */
    const Value *given = value;
    FOR_ALTS (alt, given) {
        const Value *content =
            alt->kind == ALT_OBJECT ? table_get(alt->object->attributes, STR("content")) : NULL;
        value = content ? value_tainted(m->arena, value, content->taint) : value;
    }
    if (!value_may_be(value, ALT_PRIVATE) && !value_may_be(value, ALT_LIST) &&
        !value_may_be(value, ALT_DICT))
        return value;
    Values each = {0};
    ev_spend(m, value->count - 1);
    FOR_EACH (one, m->arena, value) {
        const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
        bool has_items = value_is(one, ALT_LIST) || value_is(one, ALT_DICT);
        PUSH(m->arena, &each,
             has_items  ? freeze_items(walk, one)
             : instance ? freeze_instance(walk, one, instance)
                        : one);
    }
    return value_join_all(m->arena, each.items, each.count);
}

const Value *ev_freeze(Machine *m, const Value *value)
{
    return freeze(&(Freeze){m}, value);
}

const Value *ev_thaw(Machine *m, const Value *value)
{
    if (!value_may_be(value, ALT_LIST) && !value_may_be(value, ALT_DICT))
        return value;
    const Value *contents = NULL, *others = NULL;
    FOR_EACH (one, m->arena, value) {
        bool has_items = value_is(one, ALT_LIST) || value_is(one, ALT_DICT);
        const Value **side = has_items ? &contents : &others;
        *side = value_join(m->arena, *side, one);
    }
    Cell *cell = ev_cell(m, CELL_CONTAINER);
    ev_hold(m, cell, contents);
    return value_join(m->arena, cell->value, others);
}

const Value *ev_list(Machine *m, Values items, const Value *rest)
{
    return ev_thaw(m, value_list(m->arena, items.items, items.count, rest));
}

const Value *ev_many(Machine *m, const Value *item)
{
    return ev_list(m, (Values){0}, item);
}

const Value *ev_tuple(Machine *m, Items items)
{
    ev_spend(m, items.count / 8);
    return value_list(m->arena, items.items, items.count, items.rest);
}

const Value *ev_pair(Machine *m, const Value *first, const Value *second)
{
    return value_list(m->arena, (const Value *[]){first, second}, 2, NULL);
}

const Value *ev_blur(Machine *m, const Value *value)
{
    if (is_open_hole(ev_mark_of(value)))
        return value;
    Taint taint = ev_taint_within(m, value);
    bool lost = value_has_mark(value, HOLE_LOST);
    if (!lost && !taint.kinds)
        return m->unknown;
    return value_hole(m->arena, lost ? HOLE_LOST : HOLE_OUTPUT, taint);
}
