/* Runs the ordinary loader over the built-in rules at build time, and writes them out as C.
 *
 * Usage: stile-compile TABLES.c NOTES.c FILE...
 *        stile-compile --reading TABLES.c FILE...
 * Files in a folder named `presets` are presets, given from the most lenient to the strictest. */
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/sha256.h"
#include "compile/emit.h"
#include "compile/reading.h"
#include "os/file.h"
#include "policy/load/builder.h"

#define MEMORY (1024 * MIB)

typedef VEC(const Node *) Files;

static Str read_bytes(Loader *loader, const char *path)
{
    Str bytes;
    int error = file_read(loader->arena, path, LIMIT_POLICY_BYTES, &bytes);
    if (error)
        loader_fail(loader, NULL, "%s: %s", path, strerror(error));
    return bytes;
}

static const Node *read_file(Loader *loader, const char *path, const char *keys, Buf *digests)
{
    Str bytes = read_bytes(loader, path);
    buf_text(digests, sha256_of(bytes).hex);
    const Node *file = document_parse(loader, str_of(path), bytes);
    layer_check(loader, file, keys);
    return file;
}

static void write_file(Loader *loader, const char *path, Str text)
{
    int error = file_replace(path, text, 0644);
    if (error)
        loader_fail(loader, NULL, "%s: %s", path, strerror(error));
}

static const Policy *load_preset(Builder builder, const Node *file, Str digests)
{
    Arena *arena = builder.loader.arena;
    builder.policy = policy_copy(arena, builder.policy);
    layer_apply(&builder, &file, 1);
    PolicySettings *settings = &builder.policy->settings;
    Str name = path_name(file->file);
    settings->name = str_cut(&name, '.');
    Digest digest = sha256_of(str_concat(arena, digests, settings->name));
    settings->hash = str_copy(arena, str_of(digest.hex));
    return builder.policy;
}

static void compile(Builder *builder, int argc, char **argv)
{
    Loader *loader = &builder->loader;
    Arena *arena = loader->arena;
    Files packs = {0}, preset_files = {0};
    Buf digests = {arena};
    const char *keys = str_format(arena, "%s platform", rule_file_keys).ptr;
    for (int i = 3; i < argc; i++) {
        if (str_is(path_name(path_parent(str_of(argv[i]))), "presets"))
            PUSH(arena, &preset_files,
                 read_file(loader, argv[i], "version doubt actions", &digests));
        else
            PUSH(arena, &packs, read_file(loader, argv[i], keys, &digests));
    }
    builder->policy = NEW(arena, Policy);
    builder->policy->doubt = ACTION_OFF;
    layer_apply(builder, packs.items, packs.count);

    const Policy **presets = NEW_ARRAY(arena, const Policy *, preset_files.count);
    for (size_t i = 0; i < preset_files.count; i++)
        presets[i] = load_preset(*builder, preset_files.items[i], buf_str(&digests));
    write_file(loader, argv[1], emit_tables(arena, builder->policy, presets, preset_files.count));
    write_file(loader, argv[2], emit_notes(arena, builder->policy));
}

static void compile_reading(Loader *loader, int argc, char **argv)
{
    Files files = {0};
    for (int i = 3; i < argc; i++)
        PUSH(loader->arena, &files,
             document_parse(loader, str_of(argv[i]), read_bytes(loader, argv[i])));
    write_file(loader, argv[2], emit_reading(loader, files.items, files.count));
}

int main(int argc, char **argv)
{
    /* Static, so that they are still good after the jump. */
    static jmp_buf failed;
    static Arena arena;
    static Builder builder = {{&arena, &failed, STR_INIT("out of memory")},
                              .trust = TRUST_BUILT_IN};
    if (argc < 4) {
        (void)fputs("usage: stile-compile TABLES.c NOTES.c FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    arena = arena_make(MEMORY, &failed);
    if (setjmp(failed)) {
        (void)fprintf(stderr, "%.*s\n", STR_ARG(builder.loader.error));
        return EXIT_FAILURE;
    }
    if (strcmp(argv[1], "--reading") == 0)
        compile_reading(&builder.loader, argc, argv);
    else
        compile(&builder, argc, argv);
    return EXIT_SUCCESS;
}
