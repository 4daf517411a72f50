#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    alignas(ALIGNMENT) char data[];
};

struct ArenaImage {
    Arena arena;
    char bytes[]; /* of each chunk, from the newest */
};

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

static char *add_chunk(Arena *arena, size_t bytes)
{
    if (arena->used > arena->limit || bytes > arena->limit - arena->used)
        longjmp(*arena->exhausted, 1);
    ArenaChunk *chunk = malloc(sizeof *chunk + bytes);
    if (!chunk)
        longjmp(*arena->exhausted, 1);
    chunk->previous = arena->chunks;
    chunk->size = bytes;
    arena->chunks = chunk;
    arena->used += bytes;
    return chunk->data;
}

Arena arena_make(size_t limit, jmp_buf *exhausted)
{
    return (Arena){.limit = limit, .exhausted = exhausted};
}

static void free_chunks_after(Arena *arena, const ArenaChunk *last)
{
    while (arena->chunks != last) {
        ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
}

void arena_release(Arena *arena)
{
    free_chunks_after(arena, NULL);
    *arena = arena_make(arena->limit, arena->exhausted);
}

bool arena_attempt(Arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted;
    if (setjmp(exhausted)) {
        arena->exhausted = outer;
        return false;
    }
    work(context);
    arena->exhausted = outer;
    return true;
}

ArenaImage *arena_save(const Arena *arena)
{
    ArenaImage *image = malloc(sizeof *image + arena->used);
    if (!image)
        return NULL;
    image->arena = *arena;
    size_t at = 0;
    for (const ArenaChunk *chunk = arena->chunks; chunk; at += chunk->size, chunk = chunk->previous)
        memcpy(image->bytes + at, chunk->data, chunk->size);
    return image;
}

void arena_restore(Arena *arena, const ArenaImage *image)
{
    free_chunks_after(arena, image->arena.chunks);
    *arena = image->arena;
    size_t at = 0;
    for (ArenaChunk *chunk = arena->chunks; chunk; at += chunk->size, chunk = chunk->previous)
        memcpy(chunk->data, image->bytes + at, chunk->size);
}

void arena_image_free(ArenaImage *image)
{
    free(image);
}

void *arena_alloc(Arena *arena, size_t bytes)
{
#ifdef STILE_SEPARATE_ALLOCATIONS /* or the arena would hide overruns from the sanitizers */
    return add_chunk(arena, bytes);
#else
    if (bytes >= (size_t)(arena->end - arena->next)) {
        size_t size = arena->used < FIRST_CHUNK     ? FIRST_CHUNK
                      : arena->used > LARGEST_CHUNK ? LARGEST_CHUNK
                                                    : aligned(arena->used);
        if (bytes > size / 4)
            return add_chunk(arena, bytes);
        arena->next = add_chunk(arena, size);
        arena->end = arena->next + size;
    }
    void *block = arena->next;
    arena->next += aligned(bytes);
    return block;
#endif
}

void *arena_array(Arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        longjmp(*arena->exhausted, 1);
    return memset(arena_alloc(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *from, size_t bytes)
{
    void *block = arena_alloc(arena, bytes);
    return bytes ? memcpy(block, from, bytes) : block;
}

void *arena_grow(Arena *arena, void *block, size_t old_bytes, size_t new_bytes)
{
    char *start = block;
    if (start && start + aligned(old_bytes) == arena->next &&
        new_bytes <= (size_t)(arena->end - start)) {
        arena->next = start + aligned(new_bytes);
        return block;
    }
    void *larger = arena_alloc(arena, new_bytes);
    return start && old_bytes ? memcpy(larger, start, old_bytes) : larger;
}

void *arena_realloc(Arena *arena, void *block, size_t bytes)
{
    if (bytes > arena->limit)
        longjmp(*arena->exhausted, 1);
    size_t *header = block ? (size_t *)block - 1 : NULL;
    if (header && bytes <= *header)
        return block;
    size_t old_bytes = header ? sizeof *header + *header : 0;
    header = arena_grow(arena, header, old_bytes, sizeof *header + bytes);
    *header = bytes;
    return header + 1;
}

void *arena_double(Arena *arena, void *items, size_t *capacity, size_t size)
{
    size_t larger = *capacity ? *capacity * 2 : 4;
    items = arena_grow(arena, items, *capacity * size, larger * size);
    *capacity = larger;
    return items;
}
