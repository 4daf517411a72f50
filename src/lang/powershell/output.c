/* Where a statement's output goes, and loops over what a pipeline carries.
 *
 * A function's output is a list in its scope. That of `$(…)` is in `m->own`, with the scope that it
 * is for, since a jump out of the brackets must not leave it in a saved state. */
#include "lang/powershell/interpret.h"

#define OUTPUT_SLOT STR(" output")

Items ps_items(Machine *m, const Value *value)
{
    const Value *lists = NULL, *singles = NULL;
    bool may_be_empty = value == m->nothing;
    FOR_EACH (one, m->arena, value) {
        if (ev_holds(m, one, ALT_LIST))
            lists = value_join(m->arena, lists, one);
        else if (value_is(one, ALT_NONE))
            may_be_empty = true;
        else if (value != m->nothing)
            singles = value_join(m->arena, singles, one);
    }
    Items items = lists ? ev_elements(m, lists) : (Items){0};
    if (!singles)
        return items;
    /* What is unknown may be any number of items. */
    if (lists || may_be_empty || is_open_hole(ev_mark_of(singles)))
        return (Items){.rest = value_join(m->arena, ev_any(m, &items), singles)};
    return (Items){arena_copy(m->arena, &singles, sizeof singles), .count = 1};
}

const Value *ps_joined(Machine *m, const Value *value, Str separator)
{
    Items items = ps_items(m, value);
    if (!items.count)
        return items.rest ? ev_assumed(m, ev_text(m, items.rest)) : value_text(m->arena, STR(""));
    Values parts = ev_texts(m, items);
    const Value *text = ev_join_texts(m, values_slice(parts, 0, items.count), separator);
    if (!items.rest)
        return text;
    /* There may be no more, or one, or any number. */
    const Value *longer = ev_join_texts(m, parts, separator);
    if (!ev_is_hole(items.rest))
        longer =
            value_join(m->arena, longer, value_concat(m->arena, longer, ev_blur(m, items.rest)));
    return ev_assumed(m, value_join(m->arena, text, longer));
}

const Value *ps_lines(Machine *m, const Value *value)
{
    const Value *text = ps_joined(m, value, STR("\n"));
    /* A lone hole stays one, so that it is still known for a download or a file. */
    return ev_is_hole(text) || value_is(value, ALT_NONE)
               ? text
               : value_concat(m->arena, text, value_text(m->arena, STR("\n")));
}

void ps_emit(Machine *m, const Value *value)
{
    if (value_is(value, ALT_NONE))
        return;
    const Cell *scope = m->frame->scope;
    Cell *output =
        ev_cell_of(m->own->parent == scope ? m->own->target : ev_get(m, scope, OUTPUT_SLOT));
    if (!output) {
        ev_output(m, ps_lines(m, value));
        return;
    }
    Items items = ps_items(m, value);
    ev_extend(m, output, &items);
}

/* The only item that is surely there, if the others may all be missing; else NULL. */
static const Value *only_sure_item(const Items *items)
{
    const Value *sure = NULL;
    for (size_t i = 0; i < items->count; i++) {
        if (sure && !items->items[i]->plural)
            return NULL;
        sure = items->items[i]->plural ? sure : items->items[i];
    }
    return sure;
}

static const Value *unwrapped(Machine *m, const Value *list)
{
    const Value *held = ev_held(m, ev_cell_of(list)), *result = NULL;
    FOR_EACH (one, m->arena, held ? held : m->unknown) {
        const Items *items = value_is(one, ALT_LIST) ? alt_of(one).items : NULL;
        const Value *value = one;
        if (items && items->count == 0 && (!items->rest || ev_is_hole(items->rest)))
            value = items->rest ? items->rest : m->none;
        else if (items && items->count == 1 && !items->rest && !items->items[0]->plural)
            value = items->items[0];
        else if (items)
            value = value_join(m->arena, one, only_sure_item(items));
        result = value_join(m->arena, result, ev_derived(m, value, one));
    }
    return ev_thaw(m, result);
}

const Value *ps_capture(Machine *m, Arm *body, void *context, bool is_array)
{
    Cell *own = m->own, *outer_scope = own->parent;
    const Value *outer = own->target, *list = ev_many(m, NULL);
    own->parent = m->frame->scope;
    own->target = list;
    body(m, context);
    own->parent = outer_scope;
    own->target = outer;
    return is_array ? list : unwrapped(m, list);
}

void ps_open_output(Machine *m)
{
    ev_set(m, m->frame->scope, OUTPUT_SLOT, ev_many(m, NULL));
}

const Value *ps_collected(Machine *m)
{
    const Value *list = ev_get(m, m->frame->scope, OUTPUT_SLOT);
    return ev_cell_of(list) ? unwrapped(m, list) : m->none;
}

typedef struct {
    Arm *body;
    void *context;
} PsStep;

static void run_step(Machine *m, const Value *item, void *context)
{
    const PsStep *step = context;
    ev_bind(m, STR("_"), item);
    step->body(m, step->context);
}

void ps_for_each(Machine *m, const Value *items, Arm *body, void *context)
{
    const Value *list = ev_derived(m, ev_tuple(m, ps_items(m, items)), items);
    const Value *outer = ev_get(m, m->frame->scope, STR("_"));
    ev_for_each(m, list, false, run_step, &(PsStep){body, context});
    ev_set(m, m->frame->scope, STR("_"), outer);
}

void ps_run_inline(Machine *m, const Value *block)
{
    const Cell *function = ev_as_cell(block, CELL_FUNCTION);
    Activation *frame = m->frame;
    if (!function || frame->depth >= LIMIT_CALL_DEPTH) {
        const Value *output = function ? ev_call(m, block, &(Call){0})
                                       : ps_invoke(m, block, &(PsInvocation){.is_dotted = true});
        ps_emit(m, output);
        return;
    }
    Ast *node = function->function.node;
    Definition *definition = node->note;
    definition->called |= ev_is_real(m);
    definition->is_spared |= ev_is_muted(m);
    /* `return` only leaves the block. */
    Activation outer = *frame;
    frame->unit = function->function.unit;
    frame->exits[EXIT_RETURN] = (RunState){0};
    frame->depth++;
    ev_exec(m, node->kids[1]->kids[PS_BODY_STATEMENTS]);
    ev_resume(m, frame->exits[EXIT_RETURN]);
    frame->exits[EXIT_RETURN] = outer.exits[EXIT_RETURN];
    frame->unit = outer.unit;
    frame->result = outer.result;
    frame->depth = outer.depth;
}
