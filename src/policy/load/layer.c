/* Applying the files of one layer to a policy. */
#include "policy/load/builder.h"
#include "policy/models/tables.h"

enum { POLICY_VERSION = 1 };

const char policy_file_keys[] = "version extends include mode doubt lists only actions rules "
                                "models exceptions trial waivable sandbox log tools";
const char rule_file_keys[] = "version lists models rules";

void layer_check(Loader *loader, const Node *file, const char *keys)
{
    if (node_is_blank(file))
        loader_fail(loader, file, "the file is empty; start it with 'version: %d'", POLICY_VERSION);
    node_expect_mapping(loader, file);
    const Node *node = node_get(file, "version");
    int64_t version = 0;
    if (node && (!str_to_int(node->text, &version) || version < 1))
        loader_fail(loader, node, "expected 'version: %d'", POLICY_VERSION);
    if (version > POLICY_VERSION)
        loader_fail(loader, node,
                    "this is version %.*s, and stile %s reads up to %d; upgrade stile",
                    STR_ARG(node->text), STILE_VERSION, POLICY_VERSION);
    node_expect_keys(loader, file, keys);
}

Platform platform_load(Loader *loader, const Node *node, Platform usual)
{
    const Node *name = node_get(node, "platform");
    return name ? (Platform)(PLATFORM_LINUX + node_choice(loader, name, "platform", PLATFORM_NAMES))
                : usual;
}

/* Takes the file in hand, and returns one of its parts. */
static const Node *part_of(Builder *builder, const Node *file, const char *key)
{
    builder->platform = platform_load(&builder->loader, file, PLATFORM_UNSTATED);
    return node_get(file, key);
}

bool builder_may_loosen(Builder *builder, const Node *node, const char *what, ...)
{
    if (builder->trust != TRUST_NONE)
        return true;
    Arena *arena = builder->loader.arena;
    Buf notice = {arena};
    va_list args;
    va_start(args, what);
    buf_vformat(&notice, what, args);
    va_end(args);
    PUSH(arena, &builder->ignored, (Ignored){node_origin(arena, node), buf_str(&notice)});
    return false;
}

void provenance_set(Arena *arena, Provenances *records, Provenance record)
{
    for (size_t i = 0; i < records->count; i++) {
        if (str_equal(records->items[i].key, record.key)) {
            records->items[i] = record;
            return;
        }
    }
    PUSH(arena, records, record);
}

void builder_record(Builder *builder, const Node *node, Str key, Str value)
{
    Arena *arena = builder->loader.arena;
    provenance_set(arena, &builder->policy->provenance,
                   (Provenance){key, value, node_origin(arena, node)});
}

#define DETACH(arena, vec)                                                                         \
    do {                                                                                           \
        size_t bytes_ = (vec)->count * sizeof *(vec)->items;                                       \
        (vec)->items = bytes_ ? arena_copy(arena, (vec)->items, bytes_) : NULL;                    \
        (vec)->capacity = (vec)->count;                                                            \
    } while (0)

Policy *policy_copy(Arena *arena, const Policy *preset)
{
    Policy *policy = arena_copy(arena, preset, sizeof *preset);
    DETACH(arena, &policy->rules);
    DETACH(arena, &policy->lists);
    DETACH(arena, &policy->provenance);
    return policy;
}

/* The model of the layers below still applies, beside the one that extends it. */
static const Model *on_its_base(Builder *builder, ModelEntry entry)
{
    const Model *base = policy_named_model(builder->policy, entry.kind, entry.name);
    if (!base || !entry.model->extends)
        return entry.model;
    Model *model = arena_copy(builder->loader.arena, entry.model, sizeof *model);
    model->base = base;
    model->parse = model->parse ? model->parse : base->parse;
    model->native = model->native.len ? model->native : base->native;
    return model;
}

/* Each may use those before it. A filter does nothing until a model uses it, so any file may. */
static void load_filters(Builder *builder, const Node *models)
{
    for (size_t i = 0; i < node_count(models); i++) {
        const Node *node = node_item(models, i);
        if (!node_get(node, "filter"))
            continue;
        model_load(&builder->loader, builder->policy, node, &builder->policy->models);
        model_sort(&builder->policy->models);
        samples_load(builder, node_get(node, "tests"), (Str){0});
    }
}

static void load_models(Builder *builder, const Node *models, ModelEntries *entries)
{
    Loader *loader = &builder->loader;
    for (size_t i = 0; i < node_count(models); i++) {
        const Node *node = node_item(models, i);
        ModelEntries added = {0};
        if (node_get(node, "filter"))
            continue;
        model_load(loader, builder->policy, node, &added);
        if (added.count == 0)
            loader_fail(loader, node, "this model names no command or call");
        lists_check_model(builder, node, added.items[0].model);
        /* Even a new one: without a model, a program's trailing arguments are still judged. */
        if (!builder_may_loosen(builder, node, "a model"))
            continue;
        for (size_t k = 0; k < added.count; k++) {
            added.items[k].model = on_its_base(builder, added.items[k]);
            PUSH(loader->arena, entries, added.items[k]);
            if (builder->trust != TRUST_BUILT_IN)
                PUSH(loader->arena, &builder->policy->model_origins,
                     (Provenance){added.items[k].name, .origin = node_origin(loader->arena, node)});
        }
        samples_load(builder, node_get(node, "tests"), (Str){0});
    }
}

static void apply_models(Builder *builder, const Node *const *files, size_t count)
{
    Loader *loader = &builder->loader;
    ModelEntries entries = {0}, *below = &builder->policy->models;
    for (size_t i = 0; i < count; i++)
        load_filters(builder, node_get(files[i], "models"));
    for (size_t i = 0; i < count; i++) {
        const Node *models = part_of(builder, files[i], "models");
        load_models(builder, models, &entries);
        const ModelEntry *twice = node_count(models) ? model_sort(&entries) : NULL;
        if (twice)
            loader_fail(loader, models, "there are two models of '%.*s'", STR_ARG(twice->name));
    }
    size_t own = entries.count;
    if (own == 0)
        return;
    for (size_t i = 0; i < below->count; i++) {
        if (!model_search(entries.items, own, below->items[i].kind, below->items[i].name))
            PUSH(loader->arena, &entries, below->items[i]);
    }
    model_sort(&entries);
    *below = entries;
}

static void set_action(Builder *builder, RuleUse *use, Action action, const Node *key)
{
    RuleUse changed = {use->rule, action, node_origin(builder->loader.arena, key)};
    bool loosens = action > use->action || rule_action(builder->policy, &changed, true, true) >
                                               rule_action(builder->policy, use, true, true);
    if (!loosens || builder_may_loosen(builder, key, "setting '%.*s' to %s", STR_ARG(use->rule->id),
                                       action_name(action)))
        *use = changed;
}

/* A glob such as `git.*` sets the rules that are on. */
static void apply_actions(Builder *builder, const Node *actions)
{
    node_expect_mapping(&builder->loader, actions);
    for (size_t i = 0; actions && i < actions->pairs.count; i++) {
        const Node *key = actions->pairs.items[i].key;
        Action action = action_load(&builder->loader, actions->pairs.items[i].value);
        bool is_glob_key = str_find_byte(key->text, '*') != NOT_FOUND, found = false;
        for (size_t r = 0; is_glob_key && r < builder->policy->rules.count; r++) {
            RuleUse *use = &builder->policy->rules.items[r];
            if (!text_matches(use->rule->id, key->text))
                continue;
            found = true;
            if (use->action != ACTION_OFF)
                set_action(builder, use, action, key);
        }
        if (!found)
            set_action(builder, rule_find(builder, key), action, key);
    }
}

/* A rule that the same layer adds was not enforced before, so its trial loosens nothing. */
static void apply_trial(Builder *builder, const Node *ids)
{
    for (size_t i = 0; i < node_count(ids); i++) {
        RuleUse *use = rule_find(builder, node_item(ids, i));
        size_t index = (size_t)(use - builder->policy->rules.items);
        use->on_trial = (index >= builder->rules_below && index < builder->own_rules) ||
                        use->on_trial ||
                        builder_may_loosen(builder, node_item(ids, i), "the trial of '%.*s'",
                                           STR_ARG(use->rule->id));
    }
}

static void apply_waivable(Builder *builder, const Node *ids)
{
    if (ids && builder->layer != LAYER_MACHINE)
        loader_fail(&builder->loader, ids, "only " MACHINE_POLICY " says which rules are waivable");
    for (size_t i = 0; i < node_count(ids); i++) {
        const Node *id = node_item(ids, i);
        if (!text_has(node_text(&builder->loader, id), '*'))
            rule_find(builder, id);
        PUSH(builder->loader.arena, &builder->policy->waivable, id->text);
    }
}

static void load_each(Builder *builder, const Node *list, void (*load)(Builder *, const Node *))
{
    for (size_t i = 0; i < node_count(list); i++)
        load(builder, node_item(list, i));
}

void layer_apply(Builder *builder, const Node *const *files, size_t count)
{
    for (size_t i = 0; i < count; i++)
        lists_declare(builder, node_get(files[i], "lists"));
    /* A platform's file adds to the lists of the others. */
    for (int adding = 0; adding <= 1; adding++)
        for (size_t i = 0; i < count; i++)
            if ((node_get(files[i], "platform") != NULL) == adding)
                lists_apply(builder, part_of(builder, files[i], "lists"));
    apply_models(builder, files, count);
    for (size_t i = 0; i < count; i++)
        load_each(builder, part_of(builder, files[i], "rules"), rule_load);
    for (size_t i = 0; i < count; i++) {
        settings_apply(builder, files[i]);
        allow_lists_apply(builder, node_get(files[i], "only"));
        apply_actions(builder, node_get(files[i], "actions"));
        apply_trial(builder, node_get(files[i], "trial"));
        apply_waivable(builder, node_get(files[i], "waivable"));
        load_each(builder, node_get(files[i], "exceptions"), exception_load);
    }
    policy_reindex(builder->loader.arena, builder->policy);
}
