/* Loading the conditions of `match` and `unless`. */
#include "policy/load/builder.h"

static const char effect_names[] =
    "exec read write delete chmod connect listen eval import call setenv action gap";

static unsigned load_kinds(Loader *loader, const Node *node)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < node_count(node); i++)
        kinds |= KIND_BIT(node_choice(loader, node_item(node, i), "effect", effect_names));
    return kinds;
}

/* Keeps the tests in the order of their fields, which is by cost. */
static void add_test(Arena *arena, Condition *condition, Test test)
{
    PUSH(arena, &condition->tests, test);
    Test *tests = condition->tests.items;
    size_t at = condition->tests.count - 1;
    for (; at > 0 && tests[at - 1].field > test.field; at--)
        tests[at] = tests[at - 1];
    tests[at] = test;
}

static void load_operand(Builder *builder, Condition *condition, Test test, const Node *node)
{
    Loader *loader = &builder->loader;
    if (node_count(node) == 0)
        loader_fail(loader, node, "an empty test would match nothing");
    if (test.field == FACET_KEYWORDS && test.kind == TEST_PLAIN && node->kind == NODE_SCALAR &&
        !node->quoted && str_among(str_lower(loader->arena, node->text), "true false")) {
        test.kind = node_bool(loader, node) ? TEST_TRUE : TEST_FALSE;
    } else if (test.field == FACET_TAINT) {
        for (size_t i = 0; i < node_count(node); i++)
            test.taint |= 1U << node_choice(loader, node_item(node, i), "taint", TAINT_NAMES);
    } else if (test.field == FACET_FROM) {
        for (size_t i = 0; i < node_count(node); i++) {
            Language language = node_language(loader, node_item(node, i), language_heads_family);
            PUSH(loader->arena, &test.patterns, (Pattern){str_of(language_name(language))});
        }
    } else {
        patterns_load(builder, node, &test.patterns);
    }
    entries_check(loader, node, entry_kind(condition, &test));
    add_test(loader->arena, condition, test);
}

/* One test for each position, which may list several choices. */
static void load_starts(Builder *builder, Condition *condition, Test test, const Node *words)
{
    if (node_count(words) == 0)
        loader_fail(&builder->loader, words, "an empty test would match everything");
    if (test.negated && node_count(words) > 1)
        loader_fail(&builder->loader, words,
                    "'not' takes one test; use 'unless' to leave out a combination");
    test.kind = TEST_STARTS;
    for (; test.position < node_count(words); test.position++)
        load_operand(builder, condition, test, node_item(words, test.position));
}

static const char *operators_of(Facet field)
{
    return field == FACET_PATH   ? "not regex inside covers outside"
           : field == FACET_ARGS ? "not regex contains all starts"
           : field <= FACET_FROM ? "not"
                                 : "not regex contains";
}

static void load_tests(Builder *builder, Condition *condition, Test test, const Node *node)
{
    Loader *loader = &builder->loader;
    if (node->kind != NODE_MAPPING) {
        load_operand(builder, condition, test, node);
        return;
    }
    node_expect_keys(loader, node, operators_of(test.field));
    if (node->pairs.count == 0)
        loader_fail(loader, node, "an empty test would match everything");
    if (test.negated && (node->pairs.count > 1 || node_get(node, "all")))
        loader_fail(loader, node, "'not' takes one test; use 'unless' to leave out a combination");

    for (size_t i = 0; i < node->pairs.count; i++) {
        const Node *key = node->pairs.items[i].key, *operand = node->pairs.items[i].value;
        Test part = test;
        if (str_is(key->text, "not")) {
            part.negated = !test.negated;
            load_tests(builder, condition, part, operand);
        } else if (str_is(key->text, "regex")) {
            PUSH(loader->arena, &part.patterns,
                 (Pattern){node_regex(loader, operand), .kind = PATTERN_REGEX});
            add_test(loader->arena, condition, part);
        } else if (str_is(key->text, "all")) {
            part.kind = TEST_CONTAINS;
            if (node_count(operand) == 0)
                loader_fail(loader, operand, "an empty test would match everything");
            for (size_t k = 0; k < node_count(operand); k++)
                load_operand(builder, condition, part, node_item(operand, k));
        } else if (str_is(key->text, "starts")) {
            load_starts(builder, condition, part, operand);
        } else {
            part.kind =
                (TestKind)node_choice(loader, key, "test", "plain inside covers outside contains");
            load_operand(builder, condition, part, operand);
        }
    }
}

static void load_keywords(Builder *builder, Condition *condition, Test test, const Node *node)
{
    if (node->kind != NODE_MAPPING || node->pairs.count == 0)
        loader_fail(&builder->loader, node, "expected names with tests, such as {shell: true}");
    for (size_t i = 0; i < node->pairs.count; i++) {
        const Node *key = node->pairs.items[i].key;
        test.keyword = key->text;
        if (str_is(key->text, "not"))
            loader_fail(&builder->loader, key, "'not' goes after the name: {shell: {not: true}}");
        load_tests(builder, condition, test, node->pairs.items[i].value);
    }
}

static void load_field(Builder *builder, Condition *condition, NodePair pair)
{
    Loader *loader = &builder->loader;
    Test test = {0};
    unsigned kinds;
    Str name = pair.key->text;
    if (!field_from_name(name, &test.field, &kinds)) {
        Str known = field_names(loader->arena, condition->kinds);
        loader_unknown(loader, pair.key, "field", name,
                       str_concat(loader->arena, STR("effect "), known).ptr);
    }
    if (!(condition->kinds & kinds))
        loader_fail(loader, pair.key, "this effect has no '%.*s'; its fields are: %s",
                    STR_ARG(name), field_names(loader->arena, condition->kinds).ptr);
    condition->kinds &= kinds;
    if (test.field < FACET_TAINT) {
        test.negated = !node_bool(loader, pair.value);
        add_test(loader->arena, condition, test);
    } else if (test.field == FACET_KEYWORDS) {
        load_keywords(builder, condition, test, pair.value);
    } else {
        load_tests(builder, condition, test, pair.value);
    }
}

static Condition load_condition(Builder *builder, const Node *node, unsigned kinds)
{
    Loader *loader = &builder->loader;
    node_expect_mapping(loader, node);
    if (node->pairs.count == 0)
        loader_fail(loader, node, "an empty condition would match everything");
    const Node *effect = node_get(node, "effect");
    unsigned every = KIND_BIT(EFFECT_KINDS) - 1, named = load_kinds(loader, effect);
    Condition condition = {named ? named : kinds ? kinds : every};
    for (size_t i = 0; i < node->pairs.count; i++) {
        if (!str_is(node->pairs.items[i].key->text, "effect"))
            load_field(builder, &condition, node->pairs.items[i]);
    }
    if (!named && !kinds)
        loader_fail(loader, node, "'effect' is missing; it is one or more of: %s", effect_names);
    if (named && kinds && !(named & kinds))
        loader_fail(loader, effect, "the rule never matches this effect");
    if (named & ~condition.kinds)
        loader_fail(loader, effect, "not all of these effects have the fields that are tested");
    return condition;
}

Conditions conditions_load(Builder *builder, const Node *node, unsigned kinds)
{
    Conditions conditions = {0};
    if (node && node_count(node) == 0)
        loader_fail(&builder->loader, node, "expected a condition, such as {effect: exec}");
    for (size_t i = 0; i < node_count(node); i++)
        PUSH(builder->loader.arena, &conditions,
             load_condition(builder, node_item(node, i), kinds));
    return conditions;
}

unsigned conditions_kinds(const Conditions *conditions)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < conditions->count; i++)
        kinds |= conditions->items[i].kinds;
    return kinds;
}
