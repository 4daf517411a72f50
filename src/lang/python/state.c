/* Cells, and saving and joining the state at branches. */
#include "lang/python/machine.h"

Cell *py_cell(Machine *m, CellKind kind)
{
    Cell *cell = NEW(m->arena, Cell);
    cell->kind = kind;
    cell->id = ++m->cells;
    cell->value = value_of(m->arena, (Alt){ALT_PRIVATE, .pointer = cell});
    return cell;
}

const Value *py_wrap(Machine *m, CellKind kind, const Value *target)
{
    Cell *cell = py_cell(m, kind);
    cell->target = target;
    return value_tainted(m->arena, cell->value, target->taint);
}

Cell *py_as_cell(const Value *value, CellKind kind)
{
    if (!value || value->count != 1 || value->alts[0].kind != ALT_PRIVATE)
        return NULL;
    Cell *cell = value->alts[0].pointer;
    return cell->kind == kind ? cell : NULL;
}

const Value *py_get(Machine *m, const Cell *cell, Str name)
{
    SlotId slot = cell->last_slot ? store_find(&m->store, cell->id, name) : 0;
    return slot ? store_get(m->store.root, slot) : NULL;
}

void py_set(Machine *m, Cell *cell, Str name, const Value *value)
{
    SlotId slot = cell->last_slot ? store_find(&m->store, cell->id, name) : 0;
    if (!slot)
        slot = cell->last_slot =
            store_add(&m->store, (Slot){cell, name, cell->last_slot, cell->id});
    store_set(&m->store, slot, value);
    if (value && m->trying)
        PUSH(m->arena, &m->trail, (Write){slot, value});
    if (value && py_is_telling(value)) {
        m->writes++;
        m->escapes += cell->id < m->frame->scope->id || cell->kind == CELL_MODULE;
    }
}

const Items *py_members(Machine *m, const Cell *cell)
{
    size_t total = 0;
    for (SlotId slot = cell->last_slot; slot; slot = m->store.slots.items[slot].previous)
        total++;
    budget_spend(m->budget, total);
    const Value **keys = NEW_ARRAY(m->arena, const Value *, total);
    const Value **values = NEW_ARRAY(m->arena, const Value *, total);
    size_t first = total;
    for (SlotId slot = cell->last_slot; slot; slot = m->store.slots.items[slot].previous) {
        const Value *value = store_get(m->store.root, slot);
        Str name = m->store.slots.items[slot].name;
        if (value && name.len) {
            keys[--first] = value_text(m->arena, name);
            values[first] = value;
        }
    }
    return value_dict(m->arena, keys + first, values + first, total - first, NULL)->alts[0].items;
}

State py_save(Machine *m)
{
    return (State){true, m->live, store_snapshot(&m->store), m->process->cwd,
                   m->process->environment};
}

void py_restore(Machine *m, State state)
{
    m->live = state.live;
    m->store.root = state.store;
    m->process->cwd = state.cwd;
    m->process->environment = state.environment;
}

size_t py_weight(const Value *value)
{
    size_t weight = value->count;
    for (size_t i = 0; i < value->count; i++)
        if (value->alts[i].kind == ALT_LIST || value->alts[i].kind == ALT_DICT)
            weight += value->alts[i].items->weight;
    return weight / 2;
}

static const Value *join_slot(void *context, SlotId id, const Value *a, const Value *b)
{
    Machine *m = context;
    const Slot *slot = &m->store.slots.items[id];
    if (slot->cell->finished)
        return b;
    py_spend(m, a && b ? py_weight(a) + py_weight(b) : 0);
    /* Where only one arm rebinds a builtin, the other still has the real one. */
    if ((!a || !b) && slot->cell->kind == CELL_MODULE &&
        str_among(slot->name, "exec eval open compile getattr __import__"))
        return value_join(m->arena, a ? a : b, py_implied(m, slot->name));
    return value_join(m->arena, a, b);
}

static const Value *join_variable(void *context, Str name, const Value *a, const Value *b)
{
    Machine *m = context;
    Process untouched = *m->process;
    untouched.environment = NULL;
    return value_join(m->arena, a ? a : b,
                      a && b ? b : environment_get(m->analysis, &untouched, name));
}

const Table *py_join_environments(Machine *m, const Table *a, const Table *b)
{
    return table_merge(m->arena, a, b, join_variable, m);
}

void py_join(Machine *m, State *into, State other)
{
    if (!other.reached || (into->live && !other.live))
        return;
    if (!into->reached || (other.live && !into->live)) {
        *into = other;
        return;
    }
    into->store = store_merge(&m->store, into->store, other.store, join_slot, m);
    into->cwd = value_join(m->arena, into->cwd, other.cwd);
    into->environment = py_join_environments(m, into->environment, other.environment);
}

void py_collect(Machine *m, State *into)
{
    py_join(m, into, py_save(m));
}

void py_resume(Machine *m, State other)
{
    py_collect(m, &other);
    py_restore(m, other);
}

void py_leave(Machine *m, ExitKind kind)
{
    py_collect(m, &m->frame->exits[kind]);
    m->live = false;
}

const Value *py_each(Machine *m, const Value *value, Visit *visit, const void *context)
{
    if (value->count == 1)
        return visit(m, value_alt(m->arena, value, 0), context);
    py_spend(m, value->count);
    State before = py_save(m), after = {0};
    Values results = {0};
    m->analysis->uncertain++;
    for (size_t i = 0; i < value->count; i++) {
        py_restore(m, before);
        PUSH(m->arena, &results, visit(m, value_alt(m->arena, value, i), context));
        results.count -= results.items[results.count - 1] == NULL;
        py_collect(m, &after);
    }
    m->analysis->uncertain--;
    py_restore(m, after);
    return value_join_all(m->arena, results.items, results.count);
}
