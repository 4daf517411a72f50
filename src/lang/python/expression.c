/* Evaluating expressions. Calls, operators, attributes and items have files of their own. */
#include "lang/python/interpret.h"

const Value *py_unresolved(Machine *m, Site site, Str via, Taint taint)
{
    Effect *effect = emit(m->analysis, m->process, site, EFFECT_EVAL);
    effect->name = STR("python");
    effect->text = m->unknown->alts[0].text;
    effect->taint = taint;
    effect->via = via.len ? via : effect->via;
    m->effects++;
    return value_tainted(m->arena, m->unknown, taint);
}

static const Value *eval_literal(Machine *m, PyNode *node)
{
    if (node->note)
        return node->note;
    Value like = {.origin = py_site(m, node)};
    Taint taint = m->frame->unit->taint;
    if (taint.kinds & TAINT_DECODED || (taint.kinds && !text_is_known(node->text)))
        like.taint = taint;
    const Value *value;
    if (node->kind == PY_INTEGER)
        value = value_number(m->arena, node->number);
    else if (node->kind == PY_STRING)
        value = value_text_like(m->arena, &like, node->text);
    else
        value = value_text_like(m->arena, &like,
                                node->text.len == 1 ? node->text : m->unknown->alts[0].text);
    node->note = (void *)value;
    return value;
}

static const Value *eval_constant(Machine *m, PyNode *node)
{
    return node->kind == PY_NONE ? m->none : m->number;
}

static const Value *eval_name(Machine *m, PyNode *node)
{
    return py_lookup(m, py_site(m, node), node->text);
}

static const Value *eval_formatted(Machine *m, PyNode *node)
{
    Values parts = {0};
    for (size_t i = 0; i < node->count; i++) {
        const Value *part = py_eval(m, node->kids[i]);
        if (part == m->nothing)
            continue;
        PUSH(m->arena, &parts, part);
    }
    const Value *text = py_join_texts(m, parts, STR(""));
    return parts.count < node->count ? m->nothing : text;
}

static const Value *eval_field(Machine *m, PyNode *node)
{
    const Value *value = node->kids[0] ? py_eval(m, node->kids[0]) : m->unknown;
    const Value *specification = node->kids[1] ? py_eval(m, node->kids[1]) : NULL;
    if (value == m->nothing)
        return value;
    return py_format_value(m, py_site(m, node), value, (char)node->number, specification);
}

static const Value *eval_attribute(Machine *m, PyNode *node)
{
    return py_attribute(m, py_site(m, node), py_eval(m, node->kids[0]), node->text);
}

static const Value *eval_subscript(Machine *m, PyNode *node)
{
    const Value *object = py_eval(m, node->kids[0]);
    PyNode *index = node->kids[1];
    if (index->kind != PY_SLICE)
        return py_item(m, py_site(m, node), object, py_eval(m, index));
    const Value *bounds[3];
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        bounds[i] = index->kids[i] ? py_eval(m, index->kids[i]) : m->none;
    return py_slice(m, py_site(m, node), object, bounds);
}

static const Value *eval_sequence(Machine *m, PyNode *node)
{
    Values items = {0};
    const Value *rest = NULL;
    for (size_t i = 0; i < node->count; i++) {
        PyNode *kid = node->kids[i];
        const Value *value = py_eval(m, kid->kind == PY_STAR ? kid->kids[0] : kid);
        Items more = kid->kind == PY_STAR ? py_elements(m, py_site(m, kid), value)
                                          : (Items){&value, .count = 1};
        if (rest && more.count) { /* see py_concatenate() */
            PUSH(m->arena, &items, value_with_plural(m->arena, rest, true));
            rest = NULL;
        }
        budget_spend(m->budget, more.count / 8);
        for (size_t k = 0; k < more.count; k++)
            PUSH(m->arena, &items, more.items[k]);
        rest = value_join(m->arena, rest, more.rest);
    }
    if (node->kind == PY_TUPLE)
        return value_list(m->arena, items.items, items.count, rest);
    const Value *list = py_list(m, items, rest);
    ((Cell *)list->alts[0].pointer)->container.is_set = node->kind == PY_SET;
    return list;
}

static const Value *eval_dict(Machine *m, PyNode *node)
{
    Entries entries = {0};
    for (size_t i = 0; i < node->count; i++) {
        PyNode *kid = node->kids[i];
        if (kid->kind == PY_PAIR) {
            PUSH(m->arena, &entries.keys, py_eval(m, kid->kids[0]));
            PUSH(m->arena, &entries.items, py_eval(m, kid->kids[1]));
        } else {
            PyNode *source = kid->kind == PY_DOUBLE_STAR ? kid->kids[0] : kid;
            py_add_entries(m, py_site(m, kid), &entries, py_eval(m, source));
        }
    }
    return py_dict(m, &entries);
}

static const Value *eval_unary(Machine *m, PyNode *node)
{
    return py_unary(m, py_site(m, node), node->text, py_eval(m, node->kids[0]));
}

static const Value *eval_binary(Machine *m, PyNode *node)
{
    const Value *left = py_eval(m, node->kids[0]);
    return py_binary(m, py_site(m, node), node->text, left, py_eval(m, node->kids[1]));
}

static const Value *eval_kids(Machine *m, PyNode *node)
{
    for (size_t i = 0; i < node->count; i++) {
        if (node->kids[i] && node->kids[i]->kind >= PY_BLOCK && node->kids[i]->kind != PY_FUNCTION)
            py_exec(m, node->kids[i]);
        else if (node->kids[i])
            py_eval(m, node->kids[i]);
    }
    return node->kind == PY_COMPARE || node->kind == PY_NOT ? m->number : m->unknown;
}

/* Each arm is a node to evaluate, or a value that is already known. */
typedef struct {
    PyNode *nodes[2];
    const Value *values[2];
    const Value *result;
} Arms;

static void take(Machine *m, Arms *arms, size_t index)
{
    const Value *value = arms->nodes[index] ? py_eval(m, arms->nodes[index]) : arms->values[index];
    if (m->live)
        arms->result = value_join(m->arena, arms->result, value);
}

static void take_first(Machine *m, void *arms)
{
    take(m, arms, 0);
}

static void take_second(Machine *m, void *arms)
{
    take(m, arms, 1);
}

static const Value *choose(Machine *m, const PyNode *test, Arms *arms)
{
    bool live = m->live;
    m->live = true;
    py_branch(m, test, take_first, take_second, arms);
    m->live &= live;
    return arms->result ? arms->result : m->nothing;
}

static const Value *eval_conditional(Machine *m, PyNode *node)
{
    py_eval(m, node->kids[1]);
    return choose(m, node->kids[1], &(Arms){{node->kids[0], node->kids[2]}});
}

static const Value *eval_boolean(Machine *m, PyNode *node)
{
    bool is_or = str_is(node->text, "or");
    Arms arms = {0};
    arms.values[!is_or] = py_where_truth(m, py_eval(m, node->kids[0]), is_or);
    arms.nodes[is_or] = node->kids[1];
    return choose(m, node->kids[0], &arms);
}

static const Value *eval_walrus(Machine *m, PyNode *node)
{
    const Value *value = py_eval(m, node->kids[1]);
    Cell *scope = m->frame->scope;
    while (scope->kind == CELL_SCOPE && scope->name.len) /* a comprehension's */
        scope = scope->parent;
    py_bind(m, scope, node->kids[0]->text, value);
    return value;
}

static const Value *eval_yield(Machine *m, PyNode *node)
{
    const Value *value = node->kids[0] ? py_eval(m, node->kids[0]) : m->none;
    Cell *yielded = m->frame->yielded;
    if (!yielded)
        return m->input;
    Items items =
        node->text.len ? py_elements(m, py_site(m, node), value) : (Items){&value, .count = 1};
    py_extend(m, yielded, &items);
    yielded->container.cwd = value_join(m->arena, yielded->container.cwd, m->process->cwd);
    return m->input;
}

const Value *py_eval(Machine *m, PyNode *node)
{
    static const Value *(*const evaluators[PY_IMPORT_FROM + 1])(Machine *, PyNode *) = {
        [PY_NAME] = eval_name,
        [PY_HOLE] = eval_literal,
        [PY_STRING] = eval_literal,
        [PY_INTEGER] = eval_literal,
        [PY_REAL] = eval_constant,
        [PY_NONE] = eval_constant,
        [PY_FORMATTED] = eval_formatted,
        [PY_FIELD] = eval_field,
        [PY_ATTRIBUTE] = eval_attribute,
        [PY_SUBSCRIPT] = eval_subscript,
        [PY_CALL] = py_eval_call,
        [PY_TUPLE] = eval_sequence,
        [PY_LIST] = eval_sequence,
        [PY_SET] = eval_sequence,
        [PY_DICT] = eval_dict,
        [PY_COMPREHENSION] = py_eval_comprehension,
        [PY_UNARY] = eval_unary,
        [PY_BINARY] = eval_binary,
        [PY_BOOLEAN] = eval_boolean,
        [PY_CONDITIONAL] = eval_conditional,
        [PY_WALRUS] = eval_walrus,
        [PY_YIELD] = eval_yield,
        [PY_FUNCTION] = py_define_function,
        [PY_CLASS] = py_define_class,
    };
    budget_enter(m->budget);
    m->work++;
    const Value *value = (evaluators[node->kind] ? evaluators[node->kind] : eval_kids)(m, node);
    budget_leave(m->budget);
    return value;
}
