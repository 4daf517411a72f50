/* Simple statements, and assignment to every kind of target. */
#include "lang/python/interpret.h"

bool py_refine(Machine *m, const PyNode *node, const Value *value)
{
    SlotId id = py_slot_of(m, node);
    if (id)
        py_set(m, m->store.slots.items[id].cell, m->store.slots.items[id].name, value);
    return id != 0;
}

/* To remember what is stored in something unknown, its variable gets a stand-in that wraps it. */
static const Value *target_object(Machine *m, const PyNode *target, const Value *stored)
{
    const Value *object = py_eval(m, target->kids[0]);
    if (!py_is_hole(object) || !stored ||
        !(py_is_telling(stored) || stored->alts[0].kind == ALT_PRIVATE))
        return object;
    const Value *stand_in;
    if (target->kind == PY_SUBSCRIPT) {
        stand_in = py_dict(m, &(Entries){.rest = object});
        ((Cell *)stand_in->alts[0].pointer)->container.is_stand_in = true;
    } else {
        stand_in = py_new_instance(m, NULL);
        py_set(m, stand_in->alts[0].pointer, STR(""), object);
    }
    if (py_refine(m, target->kids[0], stand_in))
        return stand_in;
    const PyNode *root = target;
    while (root->kind == PY_SUBSCRIPT || root->kind == PY_ATTRIBUTE)
        root = root->kids[0];
    if (root->kind == PY_NAME && root == target->kids[0]) {
        py_bind(m, m->frame->scope, root->text, stand_in);
        return stand_in;
    }
    SlotId slot = py_slot_of(m, root);
    Taint taint = py_taint_within(m, py_site(m, target), stored);
    if (slot && taint.kinds)
        py_refine(m, root, value_tainted(m->arena, store_get(m->store.root, slot), taint));
    return object;
}

static void assign_item(Machine *m, PyNode *target, const Value *value)
{
    const Value *object = target_object(m, target, value);
    const Value *key = py_eval(m, target->kids[1]);
    py_set_item(m, py_site(m, target), object, target->kids[1]->kind == PY_SLICE ? NULL : key,
                value);
}

static void unpack(Machine *m, PyNode *targets, const Value *value)
{
    Items all = py_elements(m, py_site(m, targets), value), items = items_sure(m->arena, &all);
    size_t star = 0;
    while (star < targets->count && targets->kids[star]->kind != PY_STAR)
        star++;
    size_t after = star < targets->count ? targets->count - star - 1 : 0;
    size_t end = items.rest || items.count < star + after ? items.count : items.count - after;
    for (size_t i = 0; i < targets->count; i++) {
        const Value *item;
        if (i == star) {
            Values middle = {0};
            for (size_t k = star; k < end; k++)
                PUSH(m->arena, &middle, items.items[k]);
            item = py_list(m, middle, items.rest);
        } else if (i > star && items.rest) {
            item = py_unordered(m, &items).rest;
        } else {
            size_t at = i < star ? i : end + i - star - 1;
            item = at < items.count ? items.items[at] : items.rest ? items.rest : m->unknown;
        }
        py_assign(m, i == star ? targets->kids[i]->kids[0] : targets->kids[i], item);
    }
}

/* A NULL value deletes. */
void py_assign(Machine *m, PyNode *target, const Value *value)
{
    budget_enter(m->budget);
    if (target->kind == PY_NAME) {
        py_bind(m, m->frame->scope, target->text, value);
    } else if (target->kind == PY_HOLE) {
        py_set(m, py_module_of(m->frame->scope), m->unknown->alts[0].text, value);
    } else if (target->kind == PY_ATTRIBUTE) {
        py_set_attribute(m, py_site(m, target), target_object(m, target, value), target->text,
                         value);
    } else if (target->kind == PY_SUBSCRIPT) {
        assign_item(m, target, value);
    } else if (target->kind != PY_TUPLE && target->kind != PY_LIST) {
        py_eval(m, target);
    } else if (value) {
        unpack(m, target, value);
    } else {
        for (size_t i = 0; i < target->count; i++)
            py_assign(m, target->kids[i], NULL);
    }
    budget_leave(m->budget);
}

/* `a = b = value` nests to the right, and assigns from the left. */
static void exec_assign(Machine *m, PyNode *node)
{
    PyNode *source = node->kids[1];
    while (source && source->kind == PY_ASSIGN)
        source = source->kids[1];
    if (node->kids[2]) {
        py_eval(m, node->kids[2]);
        Cell *scope = m->frame->scope;
        if (scope->kind == CELL_CLASS && node->kids[0]->kind == PY_NAME)
            PUSH(m->arena, &scope->class.lineage->fields, node->kids[0]->text);
    }
    if (!source) {
        if (node->kids[0]->kind != PY_NAME)
            py_eval(m, node->kids[0]);
        return;
    }
    const Value *value = py_eval(m, source);
    if (!value->origin.source && value != m->nothing && value->alts[0].kind != ALT_PRIVATE &&
        py_is_telling(value))
        value = value_from(m->arena, value, py_site(m, source));
    for (; node != source; node = node->kids[1])
        py_assign(m, node->kids[0], value);
}

typedef struct {
    Site site;
    Str symbol;
    const Value *operand;
} Augment;

/* Lists, sets and dictionaries change in place, so their aliases see it. */
static const Value *augment_one(Machine *m, const Value *one, const void *context)
{
    const Augment *augment = context;
    Cell *cell = py_as_cell(one, CELL_CONTAINER);
    if (!cell || !str_among(augment->symbol, "+ |"))
        return py_binary(m, augment->site, augment->symbol, one, augment->operand);
    Call call = py_call_of(m, augment->site, augment->operand, NULL);
    py_call_method(m, one, str_is(augment->symbol, "+") ? STR("extend") : STR("update"), &call);
    return one;
}

static void exec_augment(Machine *m, PyNode *node)
{
    PyNode *target = node->kids[0];
    Site site = py_site(m, node);
    const Value *object = NULL, *key = NULL, *old;
    if (target->kind == PY_SUBSCRIPT && target->kids[1]->kind != PY_SLICE) {
        object = py_eval(m, target->kids[0]);
        key = py_eval(m, target->kids[1]);
        old = py_item(m, site, object, key);
    } else {
        old = py_eval(m, target);
    }
    Augment augment = {site, node->text, py_eval(m, node->kids[1])};
    const Value *value = py_each(m, py_without_none(m, old), augment_one, &augment);
    if (object && !py_is_hole(object))
        py_set_item(m, site, object, key, value);
    else if (!object || py_is_telling(value))
        py_assign(m, target, value);
}

static void exec_decorated(Machine *m, PyNode *node)
{
    size_t count = node->count - 1;
    Values decorators = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(m->arena, &decorators, py_eval(m, node->kids[i]));
    PyNode *definition = node->kids[count];
    const Value *value = py_eval(m, definition);
    while (count-- > 0)
        value = py_decorate(m, py_site(m, node->kids[count]), decorators.items[count], value);
    if (definition->text.len)
        py_bind(m, m->frame->scope, definition->text, value);
}

static void exec_return(Machine *m, PyNode *node)
{
    const Value *value = node->count ? py_eval(m, node->kids[0]) : m->none;
    if (m->live)
        m->frame->result = value_join(m->arena, m->frame->result, value);
    py_leave(m, EXIT_RETURN);
}

static void declare(Machine *m, const PyNode *node)
{
    Cell *scope = m->frame->scope;
    if (scope->kind != CELL_SCOPE)
        return;
    StrVec *names = node->kind == PY_GLOBAL ? &scope->scope.globals : &scope->scope.nonlocals;
    for (size_t i = 0; i < node->count; i++)
        PUSH(m->arena, names, node->kids[i]->text);
}

static void exec_expression(Machine *m, PyNode *node)
{
    if (node->kind == PY_HOLE && text_has_open_hole(node->text))
        py_unresolved(m, py_site(m, node), (Str){0}, m->frame->unit->taint);
    else if (node->kind != PY_STRING)
        py_eval(m, node);
}

static void exec_simple(Machine *m, PyNode *node)
{
    PyKind kind = node->kind;
    if (kind == PY_BREAK || kind == PY_CONTINUE) {
        py_leave(m, kind == PY_BREAK ? EXIT_BREAK : EXIT_CONTINUE);
    } else if (kind == PY_RAISE) {
        for (size_t i = 0; i < node->count; i++) {
            const Value *error = py_eval(m, node->kids[i]);
            if (m->trying && py_as_cell(error, CELL_INSTANCE))
                m->raised = value_join(m->arena, m->raised, error);
        }
        py_leave(m, EXIT_RAISE);
    } else if (kind == PY_DELETE) {
        for (size_t i = 0; i < node->count; i++)
            py_assign(m, node->kids[i], NULL);
    } else if (kind == PY_GLOBAL || kind == PY_NONLOCAL) {
        declare(m, node);
    } else if (kind == PY_CLASS || (kind == PY_FUNCTION && node->text.len)) {
        py_bind(m, m->frame->scope, node->text, py_eval(m, node));
    } else if (kind < PY_BLOCK || kind == PY_FUNCTION) {
        exec_expression(m, node);
    } else {
        /* A block, or a clause that a syntax error has parted from its statement. */
        for (size_t i = 0; i < node->count; i++)
            if (node->kids[i])
                py_exec(m, node->kids[i]);
    }
}

void py_exec(Machine *m, PyNode *node)
{
    static void (*const compound[])(Machine *, PyNode *) = {
        [PY_ASSIGN] = exec_assign,    [PY_AUGMENT] = exec_augment,
        [PY_IF] = py_exec_if,         [PY_WHILE] = py_exec_while,
        [PY_FOR] = py_exec_for,       [PY_TRY] = py_exec_try,
        [PY_WITH] = py_exec_with,     [PY_MATCH] = py_exec_match,
        [PY_RETURN] = exec_return,    [PY_DECORATED] = exec_decorated,
        [PY_IMPORT] = py_exec_import, [PY_IMPORT_FROM] = py_exec_import,
    };
    budget_enter(m->budget);
    m->work++;
    (compound[node->kind] ? compound[node->kind] : exec_simple)(m, node);
    budget_leave(m->budget);
}
