/* The taint of all that a value refers to. Unlike ev_freeze(), this copies nothing, and looks at
 * each container and instance once. */
#include "eval/eval.h"

static void gather(Machine *m, Taint *taint, const Value *value);

/* Few library names are data, and a large heap is walked often, so finding out allocates nothing.
 */
static bool may_be_data(const Machine *m, Str name)
{
    static const char suffix[] = ".__value__";
    char key[128];
    if (name.len + sizeof suffix > sizeof key)
        return true;
    memcpy(key, name.ptr, name.len);
    memcpy(key + name.len, suffix, sizeof suffix);
    return policy_model(m->analysis->policy, MODEL_ATTRIBUTE,
                        (Str){key, name.len + strlen(suffix)});
}

static void gather_from(Machine *m, Taint *taint, const Alt *alt)
{
    Cell *cell = ev_cell_in(alt, CELLS_OF_DATA | CELL_SCOPE | CELL_VIEW);
    if (cell && cell->visited != m->walks) {
        cell->visited = m->walks;
        gather(m, taint, cell->kind == CELL_VIEW ? cell->target : NULL);
        for (SlotId slot = cell->last_slot; slot; slot = ev_slot(m, slot)->previous)
            gather(m, taint, store_get(m->store.root, slot));
    } else if (alt->kind == ALT_OBJECT) {
        const Value *content = table_get(alt->object->attributes, STR("content"));
        *taint = content ? taint_join(*taint, content->taint) : *taint;
    } else if (alt->kind == ALT_NAME && may_be_data(m, alt->text)) {
        *taint = taint_join(*taint, ev_contents(m, value_of(m->arena, *alt))->taint);
    } else if (alt->kind == ALT_LIST || alt->kind == ALT_DICT) {
        budget_spend(m->budget, alt->items->count / 16);
        for (size_t i = 0; i < ev_extent(alt->items); i++)
            gather(m, taint, ev_nth(alt->items, i));
    }
}

static void gather(Machine *m, Taint *taint, const Value *value)
{
    *taint = value ? taint_join(*taint, value->taint) : *taint;
    if (!value || (value->count == 1 && alt_of(value).kind <= ALT_NONE))
        return;
    budget_enter(m->budget);
    m->work++;
    FOR_ALTS (alt, value)
        gather_from(m, taint, alt);
    budget_leave(m->budget);
}

Taint ev_taint_within(Machine *m, const Value *value)
{
    Taint taint = {0};
    m->walks++;
    gather(m, &taint, value);
    taint.kinds &= ~(unsigned)TAINT_ASSUMED;
    return taint;
}
