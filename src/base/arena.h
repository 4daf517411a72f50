/* Memory that is released all at once. Allocation never returns NULL: exhaustion jumps to the
 * entry point that owns the arena, so nothing in between may hold any other resource. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    char *next, *end;
    ArenaChunk *chunks;
    size_t used, limit;
    jmp_buf *exhausted; /* an entry point sets this before it allocates */
} Arena;

Arena arena_make(size_t limit, jmp_buf *exhausted);
/* Frees everything. The arena is empty afterwards and can be used again. */
void arena_release(Arena *arena);
/* Runs `work`, and returns false if it exhausts the arena. What it takes from anywhere else it must
 * leave in `context`, for the caller to release. */
bool arena_attempt(Arena *arena, void (*work)(void *context), void *context);

/* A copy of all that an arena holds. NULL if memory runs out. */
typedef struct ArenaImage ArenaImage;
ArenaImage *arena_save(const Arena *arena);
/* Puts every byte back where it was, and frees what is newer. The arena must not have been released
 * since. The image can be used again. */
void arena_restore(Arena *arena, const ArenaImage *image);
void arena_image_free(ArenaImage *image);

/* Uninitialised storage. */
void *arena_alloc(Arena *arena, size_t bytes) __attribute__((returns_nonnull));
/* Zeroed storage. */
void *arena_array(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *from, size_t bytes) __attribute__((returns_nonnull));
/* Grows a block, in place if it was the last one handed out. */
void *arena_grow(Arena *arena, void *block, size_t old_bytes, size_t new_bytes)
    __attribute__((returns_nonnull));
/* realloc(), for libraries that take an allocator. `block` is NULL or came from here. */
void *arena_realloc(Arena *arena, void *block, size_t bytes) __attribute__((returns_nonnull));

#define NEW(arena, Type) ((Type *)arena_array(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_array(arena, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array; zero is empty. PUSH evaluates the item before it grows the array. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define PUSH(arena, vec, ...)                                                                      \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                         \
        if ((vec)->count == (vec)->capacity)                                                       \
            (vec)->items = arena_double(arena, (vec)->items, &(vec)->capacity, sizeof pushed_);    \
        (vec)->items[(vec)->count++] = pushed_;                                                    \
    } while (0)

void *arena_double(Arena *arena, void *items, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
