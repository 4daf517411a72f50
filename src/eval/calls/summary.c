/* Deciding, once work runs short, that a call need not be followed again. */
#include "eval/eval.h"

bool ev_same_values(Machine *m, Values a, Values b)
{
    budget_spend(m->budget, a.count);
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (!value_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

/* A search for anything that has not been seen in the same place before. */
typedef struct {
    Machine *m;
    uint32_t place;
    bool found;
} Novelty;

static void note(Novelty *novelty, Str what)
{
    Store *seen = &novelty->m->seen;
    budget_spend_bytes(seen->budget, what.len);
    if (!store_find(seen, novelty->place, what)) {
        store_add(seen, (Slot){.name = str_copy(seen->arena, what), .id = novelty->place});
        novelty->found = true;
    }
}

static void search(Novelty *novelty, const Value *value, unsigned depth);

static void search_cell(Novelty *novelty, const Cell *cell, unsigned depth)
{
    Machine *m = novelty->m;
    if (cell->kind == CELL_FUNCTION)
        note(novelty, (Str){(const char *)&cell->function.node->span, sizeof(Span)});
    else if (cell->target)
        search(novelty, cell->target, depth + 1);
    for (SlotId slot = cell->last_slot; slot && cell->kind & CELLS_OF_DATA;
         slot = ev_slot(m, slot)->previous) {
        /* A container's contents are itself, but it may have attributes too. */
        bool is_deeper = cell->kind == CELL_INSTANCE || ev_slot(m, slot)->name.len;
        search(novelty, store_get(m->store.root, slot), depth + is_deeper);
    }
}

static void search(Novelty *novelty, const Value *value, unsigned depth)
{
    enum { DEEPEST = 2 };
    if (!value || depth > DEEPEST)
        return;
    unsigned taint = ev_real_taint(value);
    if (taint)
        note(novelty, (Str){(const char *)&taint, sizeof taint});
    budget_enter(novelty->m->budget);
    FOR_ALTS (alt, value) {
        if (alt->kind == ALT_NAME || (alt->kind == ALT_TEXT && alt->text.len))
            note(novelty, alt->text);
        else if (alt->kind == ALT_OBJECT)
            search(novelty, table_get(alt->object->attributes, STR("text")), depth);
        else if (alt->kind == ALT_PRIVATE && depth < DEEPEST)
            search_cell(novelty, alt->pointer, depth);
        else if ((alt->kind == ALT_LIST || alt->kind == ALT_DICT) &&
                 (alt->items->has_text || depth == 0))
            for (size_t i = 0; i < ev_extent(alt->items); i++)
                search(novelty, ev_nth(alt->items, i), depth + 1);
    }
    budget_leave(novelty->m->budget);
}

void ev_note_write(Machine *m, const Cell *cell, Str name, const Value *value)
{
    Novelty novelty = {m, (uint32_t)str_hash(name)};
    if (cell->kind & CELLS_OF_DATA)
        search(&novelty, value, 1);
    m->novelties += novelty.found || cell->kind == CELL_MODULE || cell->kind == CELL_SCOPE;
}

/* Whether the function is given text, a name, a function or taint that it has not had before. */
static bool brings_news(Machine *m, const Cell *function, Values arguments)
{
    Novelty novelty = {m, function->function.node->span.start * 31};
    search(&novelty, m->process->cwd, 0);
    for (size_t i = 0; i < arguments.count; i++) {
        novelty.place++;
        search(&novelty, arguments.items[i], 0);
    }
    return novelty.found;
}

static bool is_worth_following(Machine *m, const Cell *function, Values arguments, bool is_same)
{
    const Definition *definition = function->function.definition;
    /* With other arguments, it may call or store what it has not before. */
    bool may_do_more = false;
    for (size_t i = 0; !is_same && !may_do_more && i < arguments.count; i++) {
        const Value *argument = arguments.items[i];
        may_do_more = value_may_be(argument, ALT_NAME) || ev_is_own_callable(argument) ||
                      (definition->has_writes && ev_is_telling(argument));
    }
    if (!ev_exhausted(m))
        return definition->has_effects || may_do_more || definition->has_writes ||
               definition->cost < LIMIT_EVAL_CHEAP_CALL || function->parent->kind == CELL_SCOPE;
    if (!definition->has_effects && !may_do_more)
        return false;
    return brings_news(m, function, arguments) ||
           (definition->has_effects && definition->novelties != m->novelties);
}

const Value *ev_summary(Machine *m, const Cell *function, Values arguments, const Call *call)
{
    const Definition *definition = function->function.definition;
    if (!ev_hurried(m) || !definition->result || (definition->is_rehearsed && !m->rehearsing) ||
        function->function.unit->is_native)
        return NULL;
    bool is_same = ev_same_values(m, definition->arguments, arguments);
    if (is_same && !definition->has_effects && definition->escapes == m->escapes &&
        function->parent->kind != CELL_SCOPE)
        return definition->result;
    if (is_worth_following(m, function, arguments, is_same))
        return NULL;
    m->effects += definition->has_effects;
    const Value *result = ev_result_of(m, call);
    if (!ev_is_telling(definition->result))
        return result;
    result = value_join(m->arena, definition->result, result);
    for (size_t i = 0; i < arguments.count; i++)
        result =
            value_join(m->arena, result, value_keep_kind(m->arena, arguments.items[i], ALT_TEXT));
    return result;
}
