/* Evaluating expressions. Calls, operators, attributes and items have files of their own. */
#include "eval/eval.h"

const Value *ev_unresolved(Machine *m, Str via, Taint taint)
{
    if (ev_is_muted(m))
        return m->unknown;
    Effect *effect = emit(m->analysis, m->process, m->site, EFFECT_EVAL);
    effect->name = str_of(language_name(language_family(m->script->language)));
    effect->text = UNKNOWN_TEXT;
    effect->taint = taint;
    effect->via = via.len ? via : effect->via;
    m->effects++;
    return value_tainted(m->arena, m->unknown, taint);
}

static const Value *eval_literal(Machine *m, Ast *node)
{
    if (node->note || node->kind == AST_NONE || node->kind == AST_REAL)
        return node->note ? node->note : node->kind == AST_NONE ? m->none : m->number;
    Value like = {.origin = m->site};
    Taint taint = m->frame->unit->taint;
    if (taint.kinds & TAINT_DECODED || (taint.kinds && !text_is_known(node->text)))
        like.taint = taint;
    like.taint.kinds |= node->kind == AST_STRING && node->number ? TAINT_ASSUMED : 0;
    Str text = node->kind == AST_STRING || node->text.len == 1 ? node->text : UNKNOWN_TEXT;
    const Value *value = node->kind == AST_INTEGER ? value_number(m->arena, node->number)
                                                   : value_text_like(m->arena, &like, text);
    node->note = (void *)value;
    return value;
}

static const Value *eval_name(Machine *m, Ast *node)
{
    return ev_lookup(m, node->text);
}

static const Value *eval_formatted(Machine *m, Ast *node)
{
    Values parts = {0};
    for (size_t i = 0; i < node->count; i++) {
        const Value *part = ev_eval(m, node->kids[i]);
        if (part != m->nothing)
            PUSH(m->arena, &parts, ev_text(m, part));
    }
    const Value *text = ev_join_texts(m, parts, STR(""));
    return parts.count < node->count ? m->nothing : text;
}

static const Value *eval_attribute(Machine *m, Ast *node)
{
    return ev_attribute(m, ev_eval(m, node->kids[0]), node->text);
}

static const Value *eval_subscript(Machine *m, Ast *node)
{
    const Value *object = ev_eval(m, node->kids[0]);
    Ast *index = node->kids[1];
    if (index->kind != AST_SLICE)
        return ev_item(m, object, ev_eval(m, index));
    const Value *bounds[3];
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        bounds[i] = index->kids[i] ? ev_eval(m, index->kids[i]) : NULL;
    return ev_slice(m, object, bounds[0], bounds[1], bounds[2]);
}

static const Value *eval_sequence(Machine *m, Ast *node)
{
    Call items = ev_eval_arguments(m, node, 0);
    const Value *plain =
        value_list(m->arena, items.args.positional.items, items.args.positional.count, items.more);
    if (node->kind == AST_TUPLE)
        return plain;
    Cell *list = ev_cell_of(ev_thaw(m, plain));
    list->container.is_set = node->kind == AST_SET;
    return list->value;
}

static const Value *eval_dict(Machine *m, Ast *node)
{
    Entries entries = {0};
    for (size_t i = 0; i < node->count; i++) {
        Ast *kid = node->kids[i];
        if (kid->kind == AST_PAIR) {
            const Value *key = ev_eval(m, kid->kids[0]);
            ev_add_entry(m, &entries, key, ev_eval(m, kid->kids[1]));
        } else {
            Ast *source = kid->kind == AST_DOUBLE_STAR ? kid->kids[0] : kid;
            ev_add_entries(m, &entries, ev_eval(m, source));
        }
    }
    return ev_dict(m, &entries);
}

static const Value *eval_unary(Machine *m, Ast *node)
{
    const Value *operand = ev_eval(m, node->kids[0]);
    const Value *from = value_number(m->arena, str_is(node->text, "~") ? -1 : 0);
    return str_is(node->text, "+") ? operand : ev_binary(m, STR("-"), from, operand);
}

static const Value *eval_binary(Machine *m, Ast *node)
{
    const Value *left = ev_eval(m, node->kids[0]);
    return ev_binary(m, node->text, left, ev_eval(m, node->kids[1]));
}

static const Value *eval_not(Machine *m, Ast *node)
{
    const Value *answer = ev_answer(m, ev_eval(m, node->kids[0]), &ev_is_true, NULL);
    return ev_binary(m, STR("-"), value_number(m->arena, 1), answer);
}

static const Value *eval_last(Machine *m, Ast *node)
{
    for (size_t i = 0; i + 1 < node->count; i++)
        ev_exec(m, node->kids[i]);
    return node->count ? ev_eval(m, node->kids[node->count - 1]) : m->none;
}

static const Value *eval_new(Machine *m, Ast *node)
{
    const Value *callee = ev_eval(m, node->kids[0]);
    Call call = ev_eval_arguments(m, node, 1);
    return ev_construct(m, callee, &call);
}

static const Value *eval_other(Machine *m, Ast *node)
{
    if (node->kind >= AST_OWN)
        return m->semantics->own_node(m, node);
    if (node->kind >= AST_BLOCK)
        ev_exec(m, node);
    for (size_t i = 0; node->kind < AST_BLOCK && i < node->count; i++)
        if (node->kids[i] && node->kids[i]->kind != AST_HOLE)
            ev_exec(m, node->kids[i]);
    return m->unknown;
}

static const Value *eval_yield(Machine *m, Ast *node)
{
    const Value *value = node->kids[0] ? ev_eval(m, node->kids[0]) : m->none;
    Cell *yielded = m->frame->yielded;
    if (!yielded || ev_is_muted(m))
        return m->input;
    Items items = node->text.len ? ev_elements(m, value) : (Items){&value, .count = 1};
    ev_extend(m, yielded, &items);
    yielded->container.cwd = value_join(m->arena, yielded->container.cwd, m->process->cwd);
    yielded->container.store = store_snapshot(&m->store);
    return m->frame->sent ? m->frame->sent : m->input;
}

const Value *ev_eval(Machine *m, Ast *node)
{
    static const Value *(*const evaluators[AST_OWN])(Machine *, Ast *) = {
        [AST_NAME] = eval_name,           [AST_HOLE] = eval_literal,
        [AST_STRING] = eval_literal,      [AST_INTEGER] = eval_literal,
        [AST_REAL] = eval_literal,        [AST_NONE] = eval_literal,
        [AST_FORMATTED] = eval_formatted, [AST_NEW] = eval_new,
        [AST_ATTRIBUTE] = eval_attribute, [AST_SUBSCRIPT] = eval_subscript,
        [AST_CALL] = ev_eval_call,        [AST_TUPLE] = eval_sequence,
        [AST_LIST] = eval_sequence,       [AST_SET] = eval_sequence,
        [AST_DICT] = eval_dict,           [AST_COMPREHENSION] = ev_eval_comprehension,
        [AST_UNARY] = eval_unary,         [AST_BINARY] = eval_binary,
        [AST_COMPARE] = ev_eval_compare,  [AST_NOT] = eval_not,
        [AST_BOOLEAN] = ev_eval_choice,   [AST_CONDITIONAL] = ev_eval_choice,
        [AST_SEQUENCE] = eval_last,       [AST_ASSIGN] = ev_eval_assign,
        [AST_AUGMENT] = ev_eval_augment,  [AST_DECORATED] = ev_eval_decorated,
        [AST_YIELD] = eval_yield,         [AST_FUNCTION] = ev_define_function,
        [AST_CLASS] = ev_define_class,
    };
    budget_enter(m->budget);
    m->work++;
    Site outer = ev_move_to(m, node);
    bool is_listed = node->kind < AST_OWN && evaluators[node->kind];
    const Value *value = (is_listed ? evaluators[node->kind] : eval_other)(m, node);
    m->site = outer;
    budget_leave(m->budget);
    return value;
}
