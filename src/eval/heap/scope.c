/* What a name means: scopes, star imports and globals. */
#include "eval/eval.h"

Cell *ev_module_of(Cell *scope)
{
    while (scope->kind != CELL_MODULE)
        scope = scope->parent;
    return scope;
}

Cell *ev_scope(Machine *m, Cell *parent)
{
    Cell *scope = ev_cell(m, CELL_SCOPE);
    scope->parent = parent;
    return scope;
}

Cell *ev_enter_block(Machine *m)
{
    Cell *block = m->frame->scope = ev_scope(m, m->frame->scope);
    block->is_block = true;
    return block;
}

void ev_leave_block(Machine *m, Cell *block)
{
    m->frame->scope = block->parent;
    block->finished = !block->captured;
}

static const Value *declared_outside(const Cell *scope, Str name)
{
    return scope->kind == CELL_SCOPE && scope->scope.outer_names
               ? table_get(scope->scope.outer_names, name)
               : NULL;
}

static SlotId slot_in(Machine *m, const Cell *scope, Str name)
{
    SlotId slot = scope->last_slot ? store_find(&m->store, scope->id, name) : 0;
    return slot && store_get(m->store.root, slot) ? slot : 0;
}

SlotId ev_resolve(Machine *m, Str name)
{
    for (Cell *scope = m->frame->scope; scope; scope = scope->parent) {
        /* Methods do not see their class's names. */
        if (scope->kind == CELL_CLASS && m->frame->function && scope->id < m->frame->function->id)
            continue;
        Cell *module = ev_cell_of(declared_outside(scope, name));
        scope = module ? module : scope;
        SlotId slot = slot_in(m, scope, name);
        if (slot)
            return slot;
    }
    return 0;
}

SlotId ev_slot_of(Machine *m, const Ast *node)
{
    if (node->kind == AST_ASSIGN)
        node = node->kids[0];
    if (node->kind == AST_NAME)
        return ev_resolve(m, node->text);
    if (node->kind != AST_ATTRIBUTE || node->kids[0]->kind != AST_NAME)
        return 0;
    SlotId holder = ev_resolve(m, node->kids[0]->text);
    const Cell *instance =
        holder ? ev_as_cell(store_get(m->store.root, holder), CELL_INSTANCE) : NULL;
    return instance ? slot_in(m, instance, node->text) : 0;
}

void ev_bind(Machine *m, Str name, const Value *value)
{
    Cell *scope = m->frame->scope;
    while (scope->is_block)
        scope = scope->parent;
    const Value *outside = declared_outside(scope, name);
    if (m->semantics->assigns_outward && scope->kind != CELL_CLASS) {
        SlotId slot = ev_resolve(m, name);
        scope = slot ? ev_slot(m, slot)->cell : ev_module_of(scope);
    } else if (ev_cell_of(outside)) {
        scope = ev_cell_of(outside);
    } else if (outside) {
        Cell *outer = scope->parent;
        while (outer && (outer->kind != CELL_SCOPE || !slot_in(m, outer, name)))
            outer = outer->parent;
        scope = outer ? outer : scope->parent;
    }
    ev_set(m, scope, name, value);
}

const Value *ev_implied(Machine *m, Str name)
{
    const Value *value = table_get(m->implied, name);
    if (!value) {
        value = m->semantics->global(m, name);
        value = value ? value : m->nothing;
        m->implied = table_set(m->arena, m->implied, name, value);
    }
    return value == m->nothing ? NULL : value;
}

/* We do not know what a library exports, so unless a model says, the name may be any one's. */
static const Value *star_imported(Machine *m, Str name, bool modelled_only)
{
    const StrVec *modules = &ev_module_of(m->frame->scope)->scope.star_imports;
    const Value *found = NULL;
    budget_spend(m->budget, modules->count * 4);
    for (size_t i = 0; i < modules->count; i++) {
        const Value *module = value_name(m->arena, modules->items[i]);
        if (!text_is_known(modules->items[i]))
            module = ev_wrap(m, CELL_UNKNOWN_MODULE, m->unknown);
        if (!modelled_only || ev_modelled(m, MODEL_CALL, module, name).len ||
            ev_modelled(m, MODEL_ATTRIBUTE, module, name).len)
            found = value_join(m->arena, found, ev_attribute(m, module, name));
    }
    return found;
}

const Value *ev_lookup(Machine *m, Str name)
{
    SlotId slot = ev_resolve(m, name);
    if (slot && m->listing.reach) {
        const Value *held = store_get(m->store.root, slot);
        m->frame->entry_reads +=
            !value_is(held, ALT_NUMBER) && held != store_get(m->listing.store, slot);
    }
    if (slot)
        return ev_read(m, slot);
    const Value *value = ev_implied(m, name);
    m->misses += !value;
    const Value *patch =
        m->patches->last_slot ? ev_patch(m, ev_qualify(m, m->globals, name)) : NULL;
    value = patch ? patch : value;
    const Value *imported = star_imported(m, name, true);
    if (imported || value)
        return value_join(m->arena, imported, value);
    imported = star_imported(m, name, false);
    /* An assignment to a name that we do not know may have been to this one. */
    const Value *anywhere = ev_get(m, ev_module_of(m->frame->scope), UNKNOWN_TEXT);
    return value_join(m->arena, imported ? imported : m->input, anywhere);
}
