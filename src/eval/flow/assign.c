/* Assignment to every kind of target. */
#include "eval/eval.h"

bool ev_refine(Machine *m, const Ast *node, const Value *value)
{
    SlotId id = ev_slot_of(m, node);
    if (id)
        ev_set(m, ev_slot(m, id)->cell, ev_slot(m, id)->name, value);
    return id != 0;
}

/* To remember what is stored in something unknown, its variable gets a stand-in that wraps it. */
static const Value *target_object(Machine *m, const Ast *target, const Value *stored)
{
    const Value *object = ev_eval(m, target->kids[0]);
    if (!ev_is_hole(object) || !stored ||
        !(ev_is_telling(stored) || value_may_be(stored, ALT_PRIVATE)))
        return object;
    const Value *stand_in;
    if (target->kind == AST_SUBSCRIPT) {
        stand_in = ev_dict(m, &(Entries){.rest = object});
        ev_cell_of(stand_in)->container.is_stand_in = true;
    } else {
        stand_in = ev_new_instance(m, NULL)->value;
        ev_hold(m, ev_cell_of(stand_in), object);
    }
    ev_cell_of(stand_in)->is_exposed = true;
    if (ev_refine(m, target->kids[0], stand_in))
        return stand_in;
    const Ast *root = target->kids[0];
    if (root->kind == AST_NAME) {
        ev_bind(m, root->text, stand_in);
        return stand_in;
    }
    while (root->kind == AST_SUBSCRIPT || root->kind == AST_ATTRIBUTE)
        root = root->kids[0];
    SlotId slot = ev_slot_of(m, root);
    Taint taint = ev_taint_within(m, stored);
    if (slot && taint.kinds)
        ev_refine(m, root, value_tainted(m->arena, store_get(m->store.root, slot), taint));
    return object;
}

static void unpack(Machine *m, Cell *scope, Ast *targets, const Value *value)
{
    Items all = ev_elements(m, value), items = items_sure(m->arena, &all);
    const Value *missing = m->semantics->missing_is_none ? m->none : NULL;
    for (size_t i = 0, at = 0; i < targets->count; i++, at++) {
        Ast *target = targets->kids[i];
        const Value *item = ev_nth(&items, at);
        if (target->kind == AST_STAR) {
            size_t after = targets->count - i - 1;
            size_t end = items.rest || items.count < i + after ? items.count : items.count - after;
            Values known = {(const Value **)items.items, items.count};
            ev_assign(m, scope, target->kids[0],
                      ev_list(m, values_slice(known, i, end), items.rest));
            /* Those that follow count from the end. */
            items = items.rest ? (Items){.rest = after ? ev_any(m, &items) : NULL} : items;
            at = end - 1;
            continue;
        }
        if (at >= items.count && !ev_is_hole(item))
            item = value_join(m->arena, item, missing);
        ev_assign(m, scope, target, item ? item : m->unknown);
    }
}

static void unpack_entries(Machine *m, Cell *scope, Ast *targets, const Value *value)
{
    Values taken = {0};
    for (size_t i = 0; i < targets->count; i++) {
        Ast *kid = targets->kids[i];
        if (kid->kind == AST_PAIR) {
            PUSH(m->arena, &taken, ev_eval(m, kid->kids[0]));
            ev_assign(m, scope, kid->kids[1], ev_item(m, value, taken.items[taken.count - 1]));
        } else if (kid->count) {
            const Value *rest = ev_contents(m, value);
            for (size_t k = 0; k < taken.count && value_only_of(rest, ALT_DICT); k++)
                rest = ev_with_entry(m, alt_of(rest).items, taken.items[k], NULL);
            ev_assign(m, scope, kid->kids[0], ev_assumed(m, ev_thaw(m, rest)));
        }
    }
}

/* As for a parameter, a default that says something stands if nothing is known of the value. */
static const Value *or_default(Machine *m, const Value *value, Ast *fallback)
{
    if (!ev_where(m, value, &ev_is_none, NULL, true))
        return value;
    m->analysis->uncertain++;
    const Value *other = ev_eval(m, fallback);
    m->analysis->uncertain--;
    bool is_setting = ev_mark_of(value) == HOLE_ENVIRONMENT && !ev_real_taint(value);
    if ((value == m->input || is_setting) && ev_is_telling(other))
        return ev_assumed(m, other);
    return ev_derived(m, value_join(m->arena, value_drop_kind(m->arena, value, ALT_NONE), other),
                      value);
}

static Cell *declaring_scope(Machine *m, int64_t kind)
{
    Cell *scope = m->frame->scope;
    while (kind == DECLARE_FUNCTION && scope->is_block)
        scope = scope->parent;
    return kind == DECLARE_MODULE ? ev_module_of(scope) : scope;
}

void ev_assign(Machine *m, Cell *scope, Ast *target, const Value *value)
{
    budget_enter(m->budget);
    Site outer = ev_move_to(m, target);
    AstKind kind = target->kind;
    if (kind == AST_NAME && scope) {
        ev_set(m, scope, target->text, value);
    } else if (kind == AST_NAME) {
        ev_bind(m, target->text, value);
    } else if (kind == AST_HOLE) {
        ev_set_attribute(m, ev_module_of(m->frame->scope)->value, UNKNOWN_TEXT, value);
    } else if (kind == AST_ATTRIBUTE) {
        ev_set_attribute(m, target_object(m, target, value), target->text, value);
    } else if (kind == AST_SUBSCRIPT) {
        const Value *object = target_object(m, target, value), *key = ev_eval(m, target->kids[1]);
        ev_set_item(m, object, target->kids[1]->kind == AST_SLICE ? NULL : key, value);
    } else if (kind == AST_DECLARE) {
        ev_assign(m, declaring_scope(m, target->number), target->kids[0], value);
    } else if (kind == AST_DEFAULT && value) {
        ev_assign(m, scope, target->kids[0], or_default(m, value, target->kids[1]));
    } else if (kind == AST_DICT && value) {
        unpack_entries(m, scope, target, value);
    } else if (kind != AST_TUPLE && kind != AST_LIST) {
        ev_eval(m, target);
    } else if (value) {
        unpack(m, scope, target, value);
    } else {
        for (size_t i = 0; i < target->count; i++)
            ev_assign(m, scope, target->kids[i], NULL);
    }
    m->site = outer;
    budget_leave(m->budget);
}

/* `a = b = value` nests to the right, and assigns from the left. */
const Value *ev_eval_assign(Machine *m, Ast *node)
{
    Ast *source = node->kids[1];
    while (source && source->kind == AST_ASSIGN)
        source = source->kids[1];
    if (node->count > 2 && node->kids[2]) {
        ev_eval(m, node->kids[2]);
        Cell *scope = m->frame->scope;
        if (scope->kind == CELL_CLASS && node->kids[0]->kind == AST_NAME)
            PUSH(m->arena, &scope->lineage->fields, node->kids[0]->text);
    }
    if (!source) {
        if (node->kids[0]->kind != AST_NAME)
            ev_eval(m, node->kids[0]);
        return m->none;
    }
    const Value *value = ev_eval(m, source);
    if (!value->origin.source && value != m->nothing && !IS_REFINED(value) &&
        !value_is(value, ALT_PRIVATE) && ev_is_telling(value))
        value = value_from(m->arena, value, (Site){m->site.source, source->span});
    for (; node != source; node = node->kids[1])
        ev_assign(m, NULL, node->kids[0], value);
    return value;
}

/* Lists, sets and dictionaries change in place, so their aliases see it. */
static const Value *augment_one(Machine *m, const Value *one, const void *context)
{
    const Operation *op = context;
    bool is_in_place = ev_as_cell(one, CELL_CONTAINER) && str_among(op->symbol, "+ |") &&
                       ev_call_native(m, ev_holds(m, one, ALT_DICT) ? STR("update") : STR("extend"),
                                      ev_args(m, one, op->right));
    return is_in_place ? one : ev_binary(m, op->symbol, one, op->right);
}

const Value *ev_eval_augment(Machine *m, Ast *node)
{
    Ast *target = node->kids[0];
    const Value *object = NULL, *key = NULL, *old;
    if (target->kind == AST_SUBSCRIPT && target->kids[1]->kind != AST_SLICE) {
        object = ev_eval(m, target->kids[0]);
        key = ev_eval(m, target->kids[1]);
        old = ev_item(m, object, key);
    } else {
        old = ev_eval(m, target);
    }
    Operation augment = {node->text, old, ev_eval(m, node->kids[1])};
    const Value *value = ev_each(m, ev_without_none(m, old), augment_one, &augment);
    if (object && !ev_is_hole(object))
        ev_set_item(m, object, key, value);
    else if (!object || ev_is_telling(value))
        ev_assign(m, NULL, target, value);
    return node->number ? old : value;
}
