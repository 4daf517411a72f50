/* The taint of all that a value refers to. Unlike ev_freeze(), this copies nothing, and looks at
 * each container and instance once. */
#include "eval/eval.h"

typedef struct {
    Machine *m;
    Taint taint;
} TaintWalk;

static void visit(TaintWalk *walk, const Value *value);

static void visit_cell(TaintWalk *walk, Cell *cell)
{
    Machine *m = walk->m;
    if (cell->kind == CELL_VIEW)
        visit(walk, cell->target);
    bool holds_data =
        cell->kind == CELL_CONTAINER || cell->kind == CELL_INSTANCE || cell->kind == CELL_SCOPE;
    if (!holds_data || cell->visited == m->walks)
        return;
    cell->visited = m->walks;
    for (SlotId slot = cell->last_slot; slot; slot = ev_slot(m, slot)->previous)
        visit(walk, store_get(m->store.root, slot));
}

static void visit_alt(TaintWalk *walk, Alt alt)
{
    if (alt.kind == ALT_PRIVATE) {
        visit_cell(walk, alt.pointer);
    } else if (alt.kind == ALT_OBJECT) {
        const Value *content = table_get(alt.object->attributes, STR("content"));
        walk->taint = content ? taint_join(walk->taint, content->taint) : walk->taint;
    } else if (alt.kind == ALT_NAME) {
        const Value *named = ev_contents(walk->m, value_of(walk->m->arena, alt));
        walk->taint = taint_join(walk->taint, named->taint);
    } else if (alt.kind == ALT_LIST || alt.kind == ALT_DICT) {
        budget_spend(walk->m->budget, alt.items->count / 16);
        for (size_t i = 0; i < alt.items->count; i++)
            visit(walk, alt.items->items[i]);
        visit(walk, alt.items->rest);
    }
}

static void visit(TaintWalk *walk, const Value *value)
{
    if (!value)
        return;
    walk->taint = taint_join(walk->taint, value->taint);
    if (value->count == 1 && alt_of(value).kind <= ALT_NONE)
        return;
    budget_enter(walk->m->budget);
    walk->m->work++;
    FOR_ALTS (alt, value)
        visit_alt(walk, *alt);
    budget_leave(walk->m->budget);
}

Taint ev_taint_within(Machine *m, const Value *value)
{
    TaintWalk walk = {m};
    m->walks++;
    visit(&walk, value);
    walk.taint.kinds &= ~(unsigned)TAINT_ASSUMED;
    return walk.taint;
}
