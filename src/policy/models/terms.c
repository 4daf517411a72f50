#include "policy/models/terms.h"

#include "value/value.h"

typedef VEC(Term) Terms;

#define SPACED_NAME(constant, ...) FIRST_OF(__VA_ARGS__, 0) " "
#define FIRST_OF(first, ...) first
#define KEYS_OF(constant, name, fields) name " if unless cwd " fields,

static const char builtin_names[] = MODEL_BUILTINS(SPACED_NAME);
static const char step_names[] = MODEL_STEPS(SPACED_NAME);
static const char step_fields[] = MODEL_FIELDS(SPACED_NAME);
static const char *const step_keys[] = {MODEL_STEPS(KEYS_OF)};

enum { MOST_FILTERS = 32 };

static Term parent_of(const ModelScope *scope, TermKind kind, size_t op, const Term *children,
                      size_t count)
{
    return (Term){kind, (uint8_t)op, .count = (uint32_t)count,
                  arena_copy(scope->loader->arena, children, count * sizeof *children)};
}

Term term_load_name(ModelScope *scope, const Node *node, Str name)
{
    if (scope->each.len && str_is(name, "EACH"))
        return (Term){TERM_NAME, .text = scope->each};
    size_t builtin = str_index_among(name, builtin_names);
    if (builtin != NOT_FOUND)
        return (Term){TERM_BUILTIN, (uint8_t)builtin};
    bool capitals = is_alpha(str_at(name, 0)) && to_upper(name.ptr[0]) == name.ptr[0];
    if (capitals && !str_among(name, buf_str(&scope->names).ptr) && !scope->any_name)
        loader_unknown(scope->loader, node, "name", name, builtin_names);
    if (name.len == 0 || (!scope->any_name && !str_among(name, buf_str(&scope->names).ptr)))
        loader_unknown(scope->loader, node, "name", name, buf_str(&scope->names).ptr);
    return (Term){TERM_NAME, .text = name};
}

/* `name|filter|filter:argument` */
static Term load_reference(ModelScope *scope, const Node *node, Str text)
{
    Term term = term_load_name(scope, node, str_cut(&text, '|'));
    for (int count = 0; text.len; count++) {
        if (count == MOST_FILTERS)
            loader_fail(scope->loader, node, "more than %d filters", MOST_FILTERS);
        term = filter_load(scope, node, term, str_cut(&text, '|'));
    }
    return term;
}

static Term load_template(ModelScope *scope, const Node *node, Str text)
{
    Arena *arena = scope->loader->arena;
    Terms parts = {0};
    while (text.len) {
        Str literal = str_slice(text, 0, str_find(text, STR("${")));
        if (literal.len)
            PUSH(arena, &parts, (Term){TERM_LITERAL, .text = literal});
        text = str_skip(text, literal.len);
        if (!str_take(&text, STR("${")))
            break;
        if (!text_has(text, '}'))
            loader_fail(scope->loader, node, "'${' is not closed");
        PUSH(arena, &parts, load_reference(scope, node, str_cut(&text, '}')));
    }
    return parent_of(scope, TERM_TEMPLATE, 0, parts.items, parts.count);
}

Term term_load(ModelScope *scope, const Node *node)
{
    if (node->kind == NODE_SEQUENCE) {
        Terms items = {0};
        for (size_t i = 0; i < node_count(node); i++)
            PUSH(scope->loader->arena, &items, term_load(scope, node_item(node, i)));
        return parent_of(scope, TERM_LIST, 0, items.items, items.count);
    }
    Str text = node_text(scope->loader, node);
    if (str_at(text, 0) == '$' && is_alpha(str_at(text, 1)))
        return load_reference(scope, node, str_skip(text, 1));
    if (str_contains(text, STR("${")))
        return load_template(scope, node, text);
    if (!node->quoted && str_equal_nocase(text, STR("false")))
        return (Term){TERM_FALSE};
    return (Term){TERM_LITERAL, .text = text};
}

static Step step_kind(Loader *loader, const Node *node)
{
    node_expect_mapping(loader, node);
    for (size_t i = 0; i < node->pairs.count; i++) {
        size_t step = str_index_among(node->pairs.items[i].key->text, step_names);
        if (step != NOT_FOUND)
            return (Step)step;
    }
    if (node->pairs.count == 0)
        loader_fail(loader, node, "a step needs one of: %s", step_names);
    const Node *key = node->pairs.items[0].key;
    loader_unknown(loader, key, "effect", key->text, step_names);
}

static Term load_step(ModelScope *scope, const Node *node)
{
    Loader *loader = scope->loader;
    Step step = step_kind(loader, node);
    node_expect_keys(loader, node, step_keys[step]);
    const char *needed = step == STEP_COPY || step == STEP_MOVE || step == STEP_LINK ? "to"
                         : step == STEP_EVAL || step == STEP_SCRIPT                  ? "language"
                                                                                     : NULL;
    if (needed && !node_get(node, needed))
        loader_fail(loader, node, "this step needs '%s'", needed);

    Terms children = {0};
    PUSH(loader->arena, &children, (Term){TERM_LIST});
    for (size_t i = 0; i < node->pairs.count; i++) {
        NodePair pair = node->pairs.items[i];
        size_t field = str_index_among(pair.key->text, step_fields);
        Term term = field == NOT_FOUND && step == STEP_THEN ? term_load_steps(scope, pair.value)
                                                            : term_load(scope, pair.value);
        for (size_t j = 0; field == FIELD_TAINT && j < node_count(pair.value); j++)
            if (!taint_from_name(node_text(loader, node_item(pair.value, j))))
                loader_unknown(loader, pair.value, "taint", node_item(pair.value, j)->text,
                               TAINT_NAMES);
        if (field == NOT_FOUND)
            children.items[0] = term;
        else
            PUSH(loader->arena, &children, parent_of(scope, TERM_FIELD, field, &term, 1));
    }
    return parent_of(scope, TERM_STEP, step, children.items, children.count);
}

Term term_load_steps(ModelScope *scope, const Node *node)
{
    Terms steps = {0};
    for (size_t i = 0; i < node_count(node); i++)
        PUSH(scope->loader->arena, &steps, load_step(scope, node_item(node, i)));
    return parent_of(scope, TERM_LIST, 0, steps.items, steps.count);
}

Term term_load_bindings(ModelScope *scope, const Node *node)
{
    node_expect_mapping(scope->loader, node);
    Terms bindings = {0};
    for (size_t i = 0; i < node->pairs.count; i++) {
        Term value = term_load(scope, node->pairs.items[i].value);
        Term binding = parent_of(scope, TERM_BINDING, 0, &value, 1);
        binding.text = node->pairs.items[i].key->text;
        PUSH(scope->loader->arena, &bindings, binding);
    }
    return parent_of(scope, TERM_LIST, 0, bindings.items, bindings.count);
}
