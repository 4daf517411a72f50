/* One item of a `models:` list into a Model, and finding models by name. */
#include <stdlib.h>

#include "policy/models/terms.h"
#include "value/edit.h"

#define SHARED_KEYS "effects let patterns params replace tests "
#define COMMAND_KEYS SHARED_KEYS "flags options optional final subcommands parse stdout"
#define RESULT_KEYS SHARED_KEYS "returns object attributes native"

static void declare(ModelScope *scope, Str name)
{
    buf_add(&scope->names, name);
    buf_byte(&scope->names, ' ');
}

/* A scalar or a list of them, joined by spaces. */
static Str load_words(Loader *loader, const Node *node)
{
    StrVec words = {0};
    for (size_t i = 0; i < node_count(node); i++) {
        PUSH(loader->arena, &words, node_text(loader, node_item(node, i)));
        if (words.items[i].len == 0 || text_has(words.items[i], ' '))
            loader_fail(loader, node_item(node, i), "expected one word");
    }
    return str_copy(loader->arena, text_join(loader->arena, words, STR(" ")));
}

static uint32_t load_parse(Loader *loader, const Node *node)
{
    uint32_t parse = 0;
    for (size_t i = 0; i < node_count(node); i++) /* the styles are in the order of the bits */
        parse |= 1U << node_choice(loader, node_item(node, i), "style",
                                   "leading whole keys bundled none find windows");
    return parse;
}

static void load_options(ModelScope *scope, const Node *node, Model *model)
{
    static const char *const keys[] = {
        [OPTION_FLAG] = "flags", [OPTION_VALUE] = "options", [OPTION_ATTACHED] = "optional"};
    Loader *loader = scope->loader;
    Str final = load_words(loader, node_get(node, "final"));
    VEC(ModelOption) options = {0};
    for (size_t kind = 0; kind < COUNT_OF(keys); kind++) {
        const Node *group = node_get(node, keys[kind]);
        if (group)
            node_expect_mapping(loader, group);
        for (size_t i = 0; group && i < group->pairs.count; i++) {
            NodePair pair = group->pairs.items[i];
            declare(scope, pair.key->text);
            PUSH(loader->arena, &options,
                 (ModelOption){(uint8_t)kind, str_among(pair.key->text, final.ptr), pair.key->text,
                               load_words(loader, pair.value)});
        }
    }
    while (final.len) {
        Str name = str_cut(&final, ' ');
        if (!str_among(name, buf_str(&scope->names).ptr))
            loader_unknown(loader, node_get(node, "final"), "option", name, scope->names.ptr);
    }
    model->options = options.items;
    model->option_count = (uint32_t)options.count;
}

static Str load_params(ModelScope *scope, const Node *node)
{
    Str params = load_words(scope->loader, node);
    int starred = 0;
    for (Str rest = params; rest.len;) {
        Str name = str_cut(&rest, ' ');
        starred += str_ends(name, STR("*"));
        declare(scope, str_slice(name, 0, str_find_byte(name, '*')));
    }
    if (starred > 1)
        loader_fail(scope->loader, node, "only one parameter may end in '*'");
    return params;
}

static const Term *load_part(ModelScope *scope, const Node *node, const char *key,
                             Term (*load)(ModelScope *, const Node *))
{
    const Node *value = node_get(node, key);
    if (!value)
        return NULL;
    Term term = load(scope, value);
    return arena_copy(scope->loader->arena, &term, sizeof term);
}

/* `stdout: network` is short for downloaded text. */
static Term load_stdout(ModelScope *scope, const Node *node)
{
    Node longhand = *node;
    if (node->kind == NODE_SCALAR && !node->quoted && str_is(node->text, "network"))
        longhand.text = STR("$UNKNOWN|taint:network");
    return term_load(scope, &longhand);
}

static void load_body(ModelScope *scope, const Node *node, Model *model)
{
    const Node *let = node_get(node, "let"), *replace = node_get(node, "replace");
    model->extends = !replace || !node_bool(scope->loader, replace);
    model->params = load_params(scope, node_get(node, "params"));
    for (size_t i = 0; let && i < let->pairs.count; i++)
        declare(scope, let->pairs.items[i].key->text);
    model->bindings = load_part(scope, node, "let", term_load_bindings);
    model->effects = load_part(scope, node, "effects", term_load_steps);
}

static ModelScope scope_within(const ModelScope *parent, const Node *node)
{
    Loader *loader = parent->loader;
    ModelScope scope = {
        loader, parent->policy, parent, node_get(node, "patterns"), {loader->arena}};
    if (scope.patterns)
        node_expect_mapping(loader, scope.patterns);
    buf_add(&scope.names, (Str){parent->names.ptr, parent->names.len});
    return scope;
}

static Model load_command(ModelScope scope, const Node *node)
{
    Loader *loader = scope.loader;
    declare(&scope, STR("operands"));
    declare(&scope, STR("subcommand"));
    Model model = {.parse = load_parse(loader, node_get(node, "parse"))};
    if (model.parse & PARSE_FIND)
        declare(&scope, STR("roots found delete commands outputs prints formatted"));
    load_options(&scope, node, &model);
    load_body(&scope, node, &model);
    model.result = load_part(&scope, node, "stdout", load_stdout);

    const Node *subcommands = node_get(node, "subcommands");
    if (!subcommands)
        return model;
    node_expect_mapping(loader, subcommands);
    Model *children = NEW_ARRAY(loader->arena, Model, subcommands->pairs.count);
    for (size_t i = 0; i < subcommands->pairs.count; i++) {
        NodePair pair = subcommands->pairs.items[i];
        node_expect_keys(loader, pair.value, COMMAND_KEYS);
        children[i] = load_command(scope_within(&scope, pair.value), pair.value);
        children[i].name = pair.key->text;
    }
    model.subcommands = children;
    model.subcommand_count = (uint32_t)subcommands->pairs.count;
    return model;
}

static Model load_call(ModelScope scope, const Node *node)
{
    Loader *loader = scope.loader;
    scope.any_name = true;
    Model model = {0};
    load_body(&scope, node, &model);
    model.result = load_part(&scope, node, "returns", term_load);
    model.attributes = load_part(&scope, node, "attributes", term_load_bindings);
    model.native = load_words(loader, node_get(node, "native"));
    if (node_get(node, "object"))
        model.name = node_text(loader, node_get(node, "object"));
    else if (model.attributes)
        loader_fail(loader, node, "'attributes' needs 'object'");
    return model;
}

static uint32_t name_hash(Str name)
{
    return (uint32_t)str_hash(name);
}

void model_load(Loader *loader, const Policy *policy, const Node *node, ModelEntries *entries)
{
    static const char *const heads[] = {"command", "call",   "attribute",
                                        "alias",   "filter", "define"};
    static const char *const keys[] = {"command " COMMAND_KEYS,
                                       "call " RESULT_KEYS,
                                       "attribute " RESULT_KEYS,
                                       "alias of replace tests",
                                       "filter takes each gives patterns tests",
                                       "define as tests"};
    node_expect_mapping(loader, node);
    size_t kind = 0;
    while (kind < COUNT_OF(heads) && !node_get(node, heads[kind]))
        kind++;
    if (kind == COUNT_OF(heads)) {
        node_expect_keys(loader, node,
                         "command call attribute alias of filter define as " COMMAND_KEYS
                         " " RESULT_KEYS);
        loader_fail(loader, node,
                    "a model needs 'command', 'call', 'attribute', 'alias', 'filter' or 'define'");
    }
    node_expect_keys(loader, node, keys[kind]);

    Model *model = NEW(loader->arena, Model);
    ModelScope top = {loader, policy}, scope = scope_within(&top, node);
    *model = kind == MODEL_COMMAND  ? load_command(scope, node)
             : kind == MODEL_FILTER ? filter_define(&scope, node)
             : kind == MODEL_ALIAS
                 ? (Model){.name = node_text(loader, node_require(loader, node, "of"))}
             : kind == MODEL_NATIVE
                 ? (Model){.native = node_text(loader, node_require(loader, node, "as"))}
                 : load_call(scope, node);
    const Node *names = node_get(node, heads[kind]);
    for (size_t i = 0; i < node_count(names); i++) {
        Str name = node_text(loader, node_item(names, i));
        PUSH(loader->arena, entries, (ModelEntry){(ModelKind)kind, name_hash(name), name, model});
    }
}

static int compare_entries(const void *left, const void *right)
{
    const ModelEntry *a = left, *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return str_compare(a->name, b->name);
}

const ModelEntry *model_sort(ModelEntries *entries)
{
    if (entries->count)
        qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    for (size_t i = 1; i < entries->count; i++)
        if (compare_entries(&entries->items[i - 1], &entries->items[i]) == 0)
            return &entries->items[i];
    return NULL;
}

const Model *model_search(const ModelEntry *entries, size_t count, ModelKind kind, Str name)
{
    uint32_t hash = name_hash(name);
    /* Hashes are uniform, so an entry lies about as far along as its hash does. */
    int64_t at = (int64_t)((uint64_t)hash * count >> 32), last = (int64_t)count - 1;
    for (int round = 0; round < 2 && count; round++) {
        at += ((int64_t)hash - entries[at].hash) * (int64_t)count / ((int64_t)1 << 32);
        at = at < 0 ? 0 : at > last ? last : at;
    }
    while (at > 0 && entries[at - 1].hash >= hash)
        at--;
    for (; at <= last && entries[at].hash <= hash; at++)
        if (entries[at].hash == hash && entries[at].kind == kind &&
            str_equal(entries[at].name, name))
            return entries[at].model;
    return NULL;
}
