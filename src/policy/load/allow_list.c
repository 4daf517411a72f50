/* Allow-list mode. Each key of `only` fills the list `allowed-KEY` and turns on the rule
 * `only.KEY`. */
#include "policy/load/builder.h"
#include "policy/yaml/write.h"

/* An untrusted file leaves the list alone, since other rules may name it. The rule gets further
 * conditions instead, so that what is allowed must be on the user's list and on the project's. */
static const Rule *narrowed(Arena *arena, const RuleUse *use, Patterns patterns)
{
    Rule *rule = arena_copy(arena, use->rule, sizeof *rule);
    const Conditions *before = &use->rule->match;
    rule->match = (Conditions){0};
    for (size_t c = 0; use->action != ACTION_OFF && c < before->count; c++)
        PUSH(arena, &rule->match, before->items[c]);
    Condition added = {before->items[0].kinds};
    for (size_t t = 0; t < before->items[0].tests.count; t++) {
        Test test = before->items[0].tests.items[t];
        if (test.negated && (test.field == FACET_NAME || test.field == FACET_HOST))
            test.patterns = patterns;
        PUSH(arena, &added.tests, test);
    }
    PUSH(arena, &rule->match, added);
    return rule;
}

void allow_lists_apply(Builder *builder, const Node *only)
{
    Arena *arena = builder->loader.arena;
    node_expect_keys(&builder->loader, only, "programs imports hosts");
    for (size_t i = 0; only && i < only->pairs.count; i++) {
        const Node *key = only->pairs.items[i].key, *value = only->pairs.items[i].value;
        Node id = *key;
        id.text = str_concat(arena, STR("only."), key->text);
        RuleUse *use = rule_find(builder, &id);
        Patterns patterns = {0};
        patterns_load(builder, value, &patterns);
        if (str_is(key->text, "programs"))
            entries_check(&builder->loader, value, ENTRY_PROGRAM);
        if (str_is(key->text, "hosts"))
            entries_check(&builder->loader, value, ENTRY_HOST);

        if (builder->trust == TRUST_NONE) {
            use->rule = narrowed(arena, use, patterns);
        } else {
            List *list = list_find(builder, key, str_concat(arena, STR("allowed-"), key->text), "");
            list->patterns = patterns;
            list->origin = node_origin(arena, key);
        }
        lists_check_size(builder, key, &patterns);
        use->action = ACTION_DENY;
        use->set_by = node_origin(arena, key);
        Buf text = {arena};
        yaml_put_node(&text, value);
        builder_record(builder, key, id.text, buf_str(&text));
    }
}
