/* Finding the layers of a policy, and stacking them on a preset. */
#include <stdlib.h>

#include "base/limits.h"
#include "os/folder.h"
#include "policy/load/gather.h"
#include "policy/load/trust.h"
#include "policy/yaml/write.h"

typedef VEC(Layer) Layers;

/* It is trusted without asking, so nobody else may have written it. */
static void check_private(Loader *loader, Str path)
{
    EntryStatus status;
    if (entry_status(path.ptr, &status) == 0 && (status.mode & 0002))
        loader_fail(loader, NULL, "%s: every user may change this policy; run 'chmod o-w' on it",
                    path.ptr);
}

/* Untrusted layers come last, so that no trusted one builds on what they define. */
static void add_projects(Builder *builder, const PolicyRequest *request, Layers *layers)
{
    Arena *arena = builder->loader.arena;
    StrVec files = project_files(arena, request->directory);
    Layers untrusted = {0};
    for (size_t i = 0; i < files.count; i++) {
        Layer layer = layer_gather(builder, files.items[i], LAYER_PROJECT);
        if (str_equal(layer.path, request->assume_trusted))
            layer.trust = TRUST_FULL;
        Layers *group = layer.trust == TRUST_FULL ? layers : &untrusted;
        PUSH(arena, group, layer);
    }
    for (size_t i = 0; i < untrusted.count; i++)
        PUSH(arena, layers, untrusted.items[i]);
}

static Layers find_layers(Builder *builder, const PolicyRequest *request)
{
    Arena *arena = builder->loader.arena;
    Layers layers = {0};
    if (entry_exists(MACHINE_POLICY)) {
        check_private(&builder->loader, STR(MACHINE_POLICY));
        PUSH(arena, &layers, layer_gather(builder, STR(MACHINE_POLICY), LAYER_MACHINE));
    }
    Str choice = str_copy(arena, request->choice);
    if (policy_preset(choice))
        return layers;
    if (choice.len) {
        if (!text_has(choice, '/') && !text_has(choice, '.') && !entry_exists(choice.ptr))
            loader_unknown(&builder->loader, NULL, "preset", choice, preset_names(arena).ptr);
        PUSH(arena, &layers, layer_gather(builder, choice, LAYER_CHOSEN));
        return layers;
    }
    Str user = user_policy_path(arena);
    if (user.len && entry_exists(user.ptr)) {
        check_private(&builder->loader, user);
        PUSH(arena, &layers, layer_gather(builder, user, LAYER_USER));
    }
    add_projects(builder, request, &layers);
    return layers;
}

/* The strictest preset that a layer names. Only a trusted layer may go below the default, and only
 * the machine's if there is one. */
static const Layer *choose_preset(const Layers *layers)
{
    const Layer *chosen = NULL;
    for (size_t i = 0; i < layers->count; i++) {
        const Layer *layer = &layers->items[i];
        const Policy *floor = chosen ? chosen->preset : policy_preset(STR("default"));
        if (layer->preset &&
            (layer->preset > floor || (!chosen && layer->trust == TRUST_FULL &&
                                       (i == 0 || layers->items[0].kind != LAYER_MACHINE))))
            chosen = layer;
    }
    return chosen;
}

static void report_ignored(Arena *arena, const LayerUse *layer, bool is_bound, StrVec *notices)
{
    const char *cause = is_bound ? "since " MACHINE_POLICY " may only be tightened"
                                 : "until you run 'stile policy trust'";
    for (size_t i = 0; i < layer->ignored.count && i < LIMIT_NOTICES; i++)
        PUSH(arena, notices,
             str_format(arena, "%s: ignored %s %s", layer->ignored.items[i].origin.ptr,
                        layer->ignored.items[i].what.ptr, cause));
    if (layer->ignored.count > LIMIT_NOTICES)
        PUSH(arena, notices,
             str_format(arena, "%s: ignored %zu more; 'stile policy show' lists them",
                        layer->path.ptr, layer->ignored.count - LIMIT_NOTICES));
}

/* `chosen` says whether a layer named the preset, and so whether trust could not lower it. */
static void apply_layer(Builder *builder, const Layer *layer, const Policy *preset, bool chosen)
{
    Arena *arena = builder->loader.arena;
    PolicySettings *settings = &builder->policy->settings;
    bool is_bound = builder->policy->has_machine_layer;
    builder->trust = is_bound ? TRUST_NONE : layer->trust;
    builder->may_waive = layer->trust == TRUST_FULL;
    builder->layer = layer->kind;
    builder->rules_below = builder->own_rules;
    builder->ignored = (IgnoredParts){0};
    builder->policy->has_untrusted_layer |= builder->trust == TRUST_NONE;
    bool weaker = layer->preset && layer->preset < preset;
    if (weaker && !chosen)
        builder_may_loosen(builder, layer->extends, "'extends: %.*s'",
                           STR_ARG(layer->extends->text));
    else if (weaker)
        PUSH(arena, &settings->notices,
             str_format(arena,
                        "%s: ignored 'extends: %.*s', which is weaker than the preset '%.*s'",
                        node_origin(arena, layer->extends).ptr, STR_ARG(layer->extends->text),
                        STR_ARG(settings->name)));
    for (size_t i = 0; i < layer->groups.count; i++)
        layer_apply(builder, layer->groups.items[i].items, layer->groups.items[i].count);
    for (size_t i = 0; i < layer->files.count; i++)
        PUSH(arena, &settings->files, layer->files.items[i]);
    LayerUse use = {layer->path, layer->kind, layer->trust == TRUST_FULL, layer->digest,
                    builder->ignored};
    PUSH(arena, &builder->policy->layers, use);
    builder->policy->has_machine_layer |= layer->kind == LAYER_MACHINE;
    report_ignored(arena, &use, is_bound, &settings->notices);
    Str both = str_concat(arena, settings->hash, use.trusted ? STR(" trusted ") : STR(" "));
    both = str_concat(arena, both, str_of(layer->digest.hex));
    settings->hash = str_copy(arena, str_of(sha256_of(both).hex));
}

/* Adds the files that were loaded, and the log with its rotations, to the list `stile-files`. */
static void protect_own_files(Builder *builder)
{
    Arena *arena = builder->loader.arena;
    List *list = list_find(builder, NULL, STR("stile-files"), "");
    const PolicySettings *settings = &builder->policy->settings;
    Patterns patterns = {0};
    for (size_t i = 0; i < list->patterns.count; i++)
        PUSH(arena, &patterns, list->patterns.items[i]);
    for (size_t i = 0; i < settings->files.count; i++)
        PUSH(arena, &patterns,
             pattern_from_text(arena, pattern_quote(arena, settings->files.items[i])));
    if (settings->log.path.len) {
        Str log = pattern_quote(arena, settings->log.path);
        PUSH(arena, &patterns, pattern_from_text(arena, log));
        PUSH(arena, &patterns, pattern_from_text(arena, str_concat(arena, log, STR(".*"))));
    }
    list->patterns = patterns;
}

static const Policy *build(Builder *builder, const PolicyRequest *request)
{
    Arena *arena = builder->loader.arena;
    Layers layers = find_layers(builder, request);
    const Layer *chooser = choose_preset(&layers);
    const Policy *preset = chooser ? chooser->preset : policy_preset(STR("default"));
    const Policy *asked = policy_preset(request->choice);
    if (layers.count == 0)
        return asked ? asked : preset;
    preset = asked && asked > preset ? asked : preset;
    builder->policy = policy_copy(arena, preset);
    if (chooser)
        builder_record(builder, chooser->extends, STR("extends"), preset->settings.name);
    for (size_t i = 0; i < layers.count; i++)
        apply_layer(builder, &layers.items[i], preset, chooser != NULL);
    exceptions_finish(builder);
    lists_check_use(builder);
    protect_own_files(builder);
    return builder->policy;
}

static const Policy *build_guarded(Builder *builder, const PolicyRequest *request)
{
    Loader *loader = &builder->loader;
    jmp_buf failed, *outer = loader->arena->exhausted;
    const Policy *volatile policy = NULL;
    loader->failed = loader->arena->exhausted = &failed;
    if (!setjmp(failed))
        policy = build(builder, request);
    loader->failed = NULL;
    loader->arena->exhausted = outer;
    return policy;
}

const Policy *policy_load(Arena *arena, const PolicyRequest *request, Str *error)
{
    Builder builder = {
        .loader = {arena, .error = STR("out of memory while loading the policy")},
        .home = str_of(getenv("HOME")),
        .directory = request->directory.len ? request->directory : STR("."),
        .validate_query = request->validate_query,
    };
    const Policy *policy = build_guarded(&builder, request);
    if (!policy)
        *error = builder.loader.error;
    return policy;
}
