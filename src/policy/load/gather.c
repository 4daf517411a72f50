#include "policy/load/gather.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"
#include "policy/load/trust.h"

typedef struct {
    Builder *builder;
    Layer layer;
    Buf digests;
} Gatherer;

StrVec project_files(Arena *arena, Str directory)
{
    static const char *const names[] = {"stile.yml", "stile.yaml"};
    StrVec files = {0};
    Str folder = path_on_disk(arena, directory.len ? directory : STR("."));
    for (size_t end = 1; end <= folder.len; end++) {
        if (end > 1 && end < folder.len && folder.ptr[end] != '/')
            continue;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            Str path = str_format(arena, "%.*s/%s", end > 1 ? (int)end : 0, folder.ptr, names[i]);
            if (entry_exists(path.ptr))
                PUSH(arena, &files, path);
        }
    }
    return files;
}

static const Node *read_file(Gatherer *gatherer, Str path, const Node *named_at, const char *keys)
{
    Loader *loader = &gatherer->builder->loader;
    StrVec *files = &gatherer->layer.files;
    Str real = path_on_disk(loader->arena, path), bytes;
    if (strs_have(*files, real))
        loader_fail(loader, named_at, "%s is already being loaded: a cycle, or a repeat", path.ptr);
    if (files->count == LIMIT_POLICY_FILES)
        loader_fail(loader, named_at, "a policy may have at most %d files", LIMIT_POLICY_FILES);
    PUSH(loader->arena, files, real);

    int error = file_read_regular(loader->arena, path.ptr, LIMIT_POLICY_BYTES, &bytes);
    if (error)
        loader_fail(loader, named_at, "cannot read the policy file %s: %s", path.ptr,
                    error == EINVAL ? "not a regular file" : strerror(error));
    buf_text(&gatherer->digests, sha256_of(bytes).hex);
    const Node *file = document_parse(loader, path, bytes);
    layer_check(loader, file, keys);
    return file;
}

static void gather_file(Gatherer *gatherer, Str path, const Node *named_at)
{
    Builder *builder = gatherer->builder;
    Loader *loader = &builder->loader;
    const Node *file = read_file(gatherer, path, named_at, policy_file_keys);
    const Node *extends = node_get(file, "extends"), *include = node_get(file, "include");
    Str base = extends ? node_text(loader, extends) : (Str){0};
    if (text_has(base, '/') || text_has(base, '.')) {
        gather_file(gatherer, path_load(builder, extends), extends);
    } else if (extends) {
        gatherer->layer.extends = extends;
        gatherer->layer.preset = policy_preset(str_lower(loader->arena, base));
        if (!gatherer->layer.preset)
            loader_unknown(loader, extends, "preset", base, preset_names(loader->arena).ptr);
    }
    FileGroup group = {0};
    for (size_t i = 0; i < node_count(include); i++) {
        const Node *item = node_item(include, i);
        PUSH(loader->arena, &group,
             read_file(gatherer, path_load(builder, item), item, rule_file_keys));
    }
    PUSH(loader->arena, &group, file);
    PUSH(loader->arena, &gatherer->layer.groups, group);
}

Layer layer_gather(Builder *builder, Str path, LayerKind kind)
{
    Arena *arena = builder->loader.arena;
    Gatherer gatherer = {builder, .digests = {arena}};
    Layer *layer = &gatherer.layer;
    /* A link to a trusted file is not trusted: its relative paths would mean something else. */
    Str folder = path_on_disk(arena, path_parent(path).len ? path_parent(path) : STR("."));
    layer->path = str_copy(arena, path_join(arena, folder, path_name(path)));
    gather_file(&gatherer, layer->path, NULL);
    layer->digest = sha256_of(buf_str(&gatherer.digests));
    layer->kind = kind;
    bool trusted = kind != LAYER_PROJECT || trust_holds(arena, layer->path, layer->digest);
    layer->trust = trusted ? TRUST_FULL : TRUST_NONE;
    return *layer;
}
