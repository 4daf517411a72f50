/* Cells, and saving and joining the state at branches. */
#include "eval/eval.h"

Cell *ev_cell(Machine *m, CellKind kind)
{
    Cell *cell = NEW(m->arena, Cell);
    cell->kind = kind;
    cell->id = ++m->cells;
    cell->value = value_of(m->arena, (Alt){ALT_PRIVATE, .pointer = cell});
    return cell;
}

const Value *ev_wrap(Machine *m, CellKind kind, const Value *target)
{
    Cell *cell = ev_cell(m, kind);
    cell->target = target;
    return value_tainted(m->arena, cell->value, target->taint);
}

/* Whether what we do not follow, or follow at another time than it runs, may have set the slot. */
static bool is_unstable(const Machine *m, const Slot *slot)
{
    const Cell *cell = slot->cell, *base = m->frame->base;
    bool is_own = cell == base || (cell->kind == CELL_SCOPE && cell->id > base->id);
    bool is_shared = cell->kind != CELL_SCOPE || cell->captured;
    return cell->is_exposed || (!is_own && (slot->is_rewritten || m->frame->yielded)) ||
           (is_shared && m->unstable && table_get(m->unstable, slot->name));
}

const Value *ev_read(Machine *m, SlotId slot)
{
    const Value *value = store_get(m->store.root, slot);
    return value && is_unstable(m, ev_slot(m, slot)) ? ev_assumed(m, value) : value;
}

const Value *ev_get(Machine *m, const Cell *cell, Str name)
{
    SlotId slot = cell->last_slot ? store_find(&m->store, cell->id, name) : 0;
    return slot ? ev_read(m, slot) : NULL;
}

void ev_set(Machine *m, Cell *cell, Str name, const Value *value)
{
    SlotId slot = cell->last_slot ? store_find(&m->store, cell->id, name) : 0;
    bool is_new = slot == 0;
    if (is_new)
        slot = cell->last_slot =
            store_add(&m->store, (Slot){cell, name, cell->last_slot, cell->id});
    store_set(&m->store, slot, value);
    if (ev_is_muted(m))
        return;
    ev_slot(m, slot)->is_rewritten |= !is_new;
    m->rewrites += !is_new;
    if (value && m->trying)
        PUSH(m->arena, &m->trail, (Write){slot, value});
    if (value && ev_is_telling(value)) {
        m->writes++;
        bool escapes = cell->id < m->frame->base->id || cell->kind == CELL_MODULE;
        m->escapes += escapes;
        if (escapes && ev_exhausted(m))
            ev_note_write(m, cell, name, value);
    }
}

const Value *ev_members(Machine *m, const Cell *cell)
{
    VEC(SlotId) slots = {0};
    for (SlotId slot = cell->last_slot; slot; slot = ev_slot(m, slot)->previous)
        if (ev_slot(m, slot)->name.len && store_get(m->store.root, slot))
            PUSH(m->arena, &slots, slot);
    budget_spend(m->budget, slots.count);
    Entries all = {0};
    for (size_t i = slots.count; i-- > 0;)
        ev_add_named(m, &all, ev_slot(m, slots.items[i])->name,
                     store_get(m->store.root, slots.items[i]));
    const Value *dict = value_dict(m->arena, all.keys.items, all.items.items, all.keys.count, NULL);
    return ev_assumed(m, dict);
}

RunState ev_save(Machine *m)
{
    return (RunState){m->reach, store_snapshot(&m->store), m->process->cwd,
                      m->process->environment};
}

void ev_restore(Machine *m, RunState state)
{
    m->reach = state.reach;
    m->store.root = state.store;
    m->process->cwd = state.cwd;
    m->process->environment = state.environment;
}

size_t ev_weight(const Value *value)
{
    size_t weight = value->count;
    FOR_ALTS (alt, value)
        if (alt->kind == ALT_LIST || alt->kind == ALT_DICT)
            weight += alt->items->weight;
    return weight / 2;
}

/* Whether `value` is only what a test showed of `other`, or of something that `other` may be. */
static bool adds_nothing(Machine *m, const Value *value, const Value *other)
{
    FOR_ALTS (alt, other)
        if (IS_REFINED(value) && alt->kind == ALT_TEXT && text_is_unknown(alt->text))
            return true;
    return value == m->nothing;
}

const Value *ev_join_slot(void *machine, SlotId id, const Value *a, const Value *b)
{
    Machine *m = machine;
    const Slot *slot = ev_slot(m, id);
    if (slot->cell->finished)
        return b;
    if (a && b) {
        ev_spend(m, ev_weight(a) + ev_weight(b));
        return adds_nothing(m, a, b) ? b : adds_nothing(m, b, a) ? a : value_join(m->arena, a, b);
    }
    /* Where only one arm rebinds a library's name or a builtin, the other still has the real one.
     */
    a = a ? a : b;
    if (slot->cell == m->patches)
        return value_join(m->arena, a, ev_library_value(m, slot->name));
    if (slot->cell->kind == CELL_MODULE && ev_in_list(m, STR("powerful-builtins"), slot->name))
        return value_join(m->arena, a, ev_implied(m, slot->name));
    /* An attribute that is unset is read from elsewhere, such as its class. */
    return slot->cell->kind == CELL_SCOPE || slot->name.len == 0 ? a : ev_assumed(m, a);
}

static const Value *join_variable(void *context, Str name, const Value *a, const Value *b)
{
    Machine *m = context;
    Process untouched = *m->process;
    untouched.environment = NULL;
    return value_join(m->arena, a ? a : b,
                      a && b ? b : environment_get(m->analysis, &untouched, name));
}

const Table *ev_join_environments(Machine *m, const Table *a, const Table *b)
{
    return table_merge(m->arena, a, b, join_variable, m);
}

void ev_join(Machine *m, RunState *into, RunState other)
{
    if (other.reach != into->reach) {
        m->is_unsure |= other.reach + into->reach == REACH_DOUBTFUL + REACH_LIVE;
        *into = other.reach > into->reach ? other : *into;
        return;
    }
    if (other.reach == REACH_NONE || other.reach == REACH_RULED_OUT)
        return;
    into->store = store_merge(&m->store, into->store, other.store, ev_join_slot, m);
    into->cwd = value_join(m->arena, into->cwd, other.cwd);
    into->environment = ev_join_environments(m, into->environment, other.environment);
}

void ev_collect(Machine *m, RunState *into)
{
    ev_join(m, into, ev_save(m));
}

void ev_resume(Machine *m, RunState other)
{
    if (other.reach == REACH_NONE)
        return;
    ev_collect(m, &other);
    ev_restore(m, other);
}

void ev_leave(Machine *m, RunState *exit)
{
    if (ev_is_muted(m))
        return;
    ev_collect(m, exit);
    m->reach = REACH_LEFT;
}

const Value *ev_each(Machine *m, const Value *value, Visit *visit, const void *context)
{
    if (value->count == 1)
        return visit(m, value_with_plural(m->arena, value, false), context);
    ev_spend(m, value->count);
    RunState before = ev_save(m), after = {0};
    Values results = {0};
    m->analysis->uncertain++;
    FOR_EACH (one, m->arena, value) {
        ev_restore(m, before);
        PUSH(m->arena, &results, visit(m, one, context));
        results.count -= results.items[results.count - 1] == NULL;
        ev_collect(m, &after);
    }
    m->analysis->uncertain--;
    ev_restore(m, after);
    return value_join_all(m->arena, results.items, results.count);
}

const Value *ev_dispatch(Machine *m, const Value *value, Visit *visit, const void *context)
{
    if (value == m->nothing)
        return value;
    budget_enter(m->budget);
    const Value *result = ev_each(m, ev_without_none(m, value), visit, context);
    budget_leave(m->budget);
    return result;
}

static const Value *convert_one(Machine *m, const Value *one, const void *convert)
{
    return (*(Conversion *const *)convert)(m, one);
}

const Value *ev_convert(Machine *m, const Value *value, Conversion *convert)
{
    return ev_each(m, value, convert_one, &convert);
}

void ev_take_patches(Machine *m, const StoreNode *from)
{
    for (SlotId slot = m->patches->last_slot; slot; slot = ev_slot(m, slot)->previous) {
        budget_spend(m->budget, 1);
        store_set(&m->store, slot, store_get(from, slot));
    }
}
