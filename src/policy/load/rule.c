/* Loading one rule, and the tests of a rule or a model. */
#include "policy/load/builder.h"
#include "policy/yaml/write.h"

static const char rule_keys[] = "id match unless query pattern language action maybe doubt "
                                "message advice description tests";

Action action_load(Loader *loader, const Node *node)
{
    /* Tools that follow YAML 1.1 rewrite `off` as `false`. */
    if (str_equal_nocase(node->text, STR("false")))
        return ACTION_OFF;
    return (Action)node_choice(loader, node, "action", "deny ask warn off");
}

RuleUse *rule_find(Builder *builder, const Node *id)
{
    Policy *policy = builder->policy;
    const RuleUse *use = policy_rule(policy, node_text(&builder->loader, id));
    if (use)
        return &policy->rules.items[use - policy->rules.items];
    loader_unknown(&builder->loader, id, "rule", id->text,
                   policy_rule_ids(builder->loader.arena, policy).ptr);
}

/* `files`: under each kind, a list of names or a mapping from names to contents. */
static void load_files(Loader *loader, const Node *node, Sample *sample)
{
    if (!node)
        return;
    node_expect_keys(loader, node, STATED_KINDS);
    sample->has_files = true;
    sample->files = (StatedDisk){0};
    for (size_t i = 0; i < node->pairs.count; i++) {
        const Node *names = node->pairs.items[i].value;
        StatedPart part = {
            (StatedKind)node_choice(loader, node->pairs.items[i].key, "kind", STATED_KINDS)};
        bool has_contents = names->kind == NODE_MAPPING;
        for (size_t k = 0; k < (has_contents ? names->pairs.count : node_count(names)); k++) {
            part.name =
                node_text(loader, has_contents ? names->pairs.items[k].key : node_item(names, k));
            part.contents =
                has_contents ? node_text(loader, names->pairs.items[k].value) : part.name;
            PUSH(loader->arena, &sample->files, part);
        }
    }
}

static void load_sample(Builder *builder, const Node *node, Sample sample)
{
    Loader *loader = &builder->loader;
    sample.origin = node_origin(loader->arena, node);
    sample.language = LANG_BASH;
    if (node->kind == NODE_MAPPING) {
        const char *languages = language_names(loader->arena, language_is_analysed);
        node_expect_keys(loader, node,
                         str_format(loader->arena, "files platform %s", languages).ptr);
        const Node *files = node_get(node, "files"), *platform = node_get(node, "platform");
        if (node->pairs.count != 1 + (size_t)(files != NULL) + (platform != NULL))
            loader_fail(loader, node, "a sample is bash text, or {python: CODE}");
        load_files(loader, files, &sample);
        sample.platform = platform_load(loader, node, sample.platform);
        const NodePair *code = node->pairs.items;
        while (code->value == files || code->value == platform)
            code++;
        sample.language = language_from_name(code->key->text);
        node = code->value;
    }
    sample.code = node_text(loader, node);
    PUSH(loader->arena, &builder->policy->samples, sample);
}

void samples_load(Builder *builder, const Node *tests, Str rule)
{
    static const char keys[] = "deny ask warn allow files platform";
    Loader *loader = &builder->loader;
    Sample sample = {rule};
    node_expect_keys(loader, tests, keys);
    sample.platform =
        platform_load(loader, tests, builder->platform ? builder->platform : PLATFORM_LINUX);
    load_files(loader, node_get(tests, "files"), &sample);
    for (size_t i = 0; tests && i < tests->pairs.count; i++) {
        NodePair group = tests->pairs.items[i];
        if (str_among(group.key->text, "files platform"))
            continue;
        sample.expected = (Action)node_choice(loader, group.key, "outcome", keys);
        for (size_t k = 0; k < node_count(group.value); k++)
            load_sample(builder, node_item(group.value, k), sample);
    }
}

static Str optional_text(Loader *loader, const Node *node, const char *key)
{
    const Node *value = node_get(node, key);
    return value ? str_trim(node_text(loader, value)) : (Str){0};
}

static Str load_id(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    Str id = node_text(loader, node);
    bool valid = id.len > 0;
    for (size_t i = 0; i < id.len; i++) {
        char c = id.ptr[i];
        valid &= (is_word(c) && c == to_lower(c)) || (i > 0 && (c == '.' || c == '-'));
    }
    if (!valid)
        loader_fail(loader, node, "an id is lower-case letters, digits, '.', '-' and '_'");
    const RuleUse *earlier = policy_rule(builder->policy, id);
    if (earlier)
        loader_fail(loader, node,
                    "the rule '%.*s' is already defined at %.*s; choose another id, or change it "
                    "under 'actions'",
                    STR_ARG(id), STR_ARG(earlier->rule->notes->origin));
    return id;
}

/* Every `{word}` in a message must be a text field that the rule's effects can have. */
static void check_message(Loader *loader, const Node *node, unsigned kinds)
{
    for (Str rest = node->text; str_cut(&rest, '{'), rest.len;) {
        Str name = str_take_word(&rest);
        Facet field;
        unsigned has;
        if (name.len && str_at(rest, 0) == '}' &&
            !(field_from_name(name, &field, &has) && (has & kinds) && field >= FACET_FROM))
            loader_unknown(loader, node, "text field", name, field_names(loader->arena, kinds).ptr);
    }
}

static void load_source_test(Builder *builder, const Node *node, Rule *rule)
{
    Loader *loader = &builder->loader;
    const Node *query = node_get(node, "query");
    const Node *language =
        query ? node_require(loader, node, "language") : node_get(node, "language");
    if (language)
        rule->language = node_language(loader, language, language_heads_family);
    if (node_get(node, "unless"))
        loader_fail(loader, node_get(node, "unless"), "'unless' goes only with 'match'");
    if (!query) {
        rule->pattern = node_regex(loader, node_require(loader, node, "pattern"));
        return;
    }
    rule->query = node_text(loader, node_require(loader, node, "query"));
    size_t offset = 0;
    const char *cause =
        builder->validate_query
            ? builder->validate_query(loader->arena, rule->language, rule->query, &offset)
            : "queries are not available here";
    if (cause)
        loader_fail(loader, query, "invalid query: %s, at character %zu", cause, offset + 1);
}

static const RuleNotes *load_notes(Loader *loader, const Node *node)
{
    Buf definition = {loader->arena};
    for (size_t i = 0; i < node->pairs.count; i++) {
        NodePair pair = node->pairs.items[i];
        if (!str_among(pair.key->text, "match unless query pattern language"))
            continue;
        buf_format(&definition, "%.*s:", STR_ARG(pair.key->text));
        for (size_t k = 0; k < node_count(pair.value); k++) {
            buf_text(&definition, pair.value->kind == NODE_SEQUENCE ? "\n  - " : " ");
            yaml_put_node(&definition, node_item(pair.value, k));
        }
        buf_byte(&definition, '\n');
    }
    RuleNotes *notes = NEW(loader->arena, RuleNotes);
    *notes = (RuleNotes){node_origin(loader->arena, node),
                         optional_text(loader, node, "description"), buf_str(&definition)};
    return notes;
}

static void add_rule(Builder *builder, const Rule *rule)
{
    Policy *policy = builder->policy;
    RuleUse use = {rule, rule->action};
    PUSH(builder->loader.arena, &policy->rules, use);
    if (builder->trust == TRUST_BUILT_IN)
        return;
    RuleUse *slot = &policy->rules.items[builder->own_rules++];
    memmove(slot + 1, slot, (policy->rules.count - builder->own_rules) * sizeof *slot);
    *slot = use;
}

void rule_load(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    node_expect_keys(loader, node, rule_keys);
    Rule *rule = NEW(loader->arena, Rule);
    rule->id = load_id(builder, node_require(loader, node, "id"));

    const Node *match = node_get(node, "match");
    if (!!match + !!node_get(node, "query") + !!node_get(node, "pattern") != 1)
        loader_fail(loader, node, "a rule needs exactly one of 'match', 'query' and 'pattern'");
    if (match && node_get(node, "language"))
        loader_fail(loader, node_get(node, "language"),
                    "'language' goes only with 'query' or 'pattern'; in 'match', use 'from'");
    if (!match)
        load_source_test(builder, node, rule);
    rule->match = conditions_load(builder, match, 0);
    unsigned kinds = match ? conditions_kinds(&rule->match) : KIND_BIT(EFFECT_EVAL);
    rule->unless = conditions_load(builder, node_get(node, "unless"), kinds);

    const Node *action = node_get(node, "action"), *maybe = node_get(node, "maybe");
    const Node *doubt = node_get(node, "doubt"), *message = node_get(node, "message");
    rule->action = action ? action_load(loader, action) : ACTION_DENY;
    rule->maybe = maybe                         ? action_load(loader, maybe)
                  : rule->action == ACTION_WARN ? ACTION_OFF
                                                : ACTION_ASK;
    rule->doubt = doubt && node_bool(loader, doubt);
    rule->message = optional_text(loader, node, "message");
    rule->advice = optional_text(loader, node, "advice");
    if (message)
        check_message(loader, message, kinds);
    rule->notes = load_notes(loader, node);
    samples_load(builder, node_get(node, "tests"), rule->id);
    add_rule(builder, rule);
}
