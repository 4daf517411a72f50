#include "audit/review/runs.h"

#include <stdlib.h>

static bool is_start(const Json *record)
{
    return json_is(json_get(record, "status"), AUDIT_STARTED);
}

static Str id_of(const Json *record)
{
    const Json *id = json_get(record, "run");
    return id ? id->raw : (Str){0};
}

/* A start waits for its end in a slot, whose memory the next start uses again. */
typedef struct {
    VEC(Buf) slots;
    size_t used;
} Waiting;

static void note(Arena *arena, Waiting *waiting, const Json *record)
{
    Str id = id_of(record);
    if (is_start(record)) {
        if (waiting->used == waiting->slots.count)
            PUSH(arena, &waiting->slots, (Buf){arena});
        Buf *slot = &waiting->slots.items[waiting->used++];
        slot->len = 0;
        buf_add(slot, id);
        return;
    }
    for (size_t i = waiting->used; id.len && i-- > 0;) {
        Buf slot = waiting->slots.items[i];
        if (str_equal(buf_str(&slot), id)) {
            waiting->slots.items[i] = waiting->slots.items[--waiting->used];
            waiting->slots.items[waiting->used] = slot;
            return;
        }
    }
}

static int by_text(const void *a, const void *b)
{
    return str_compare(*(const Str *)a, *(const Str *)b);
}

StrVec runs_unfinished(Arena *arena, Arena *scratch, LogWalk *walk)
{
    Waiting waiting = {0};
    LogWalk ahead;
    for (walk_preview(walk, &ahead); walk_next(&ahead); arena_release(scratch)) {
        JsonError error;
        if (str_contains(ahead.lines.line, STR("\"run\":")))
            note(arena, &waiting, json_parse(scratch, ahead.lines.line, &error));
    }
    walk_end_preview(walk, &ahead);

    StrVec ids = {0};
    for (size_t i = 0; i < waiting.used; i++)
        PUSH(arena, &ids, buf_str(&waiting.slots.items[i]));
    if (ids.count)
        qsort(ids.items, ids.count, sizeof(Str), by_text);
    return ids;
}

bool runs_is_superseded(const Json *record, StrVec unfinished)
{
    Str id = id_of(record);
    return id.len && is_start(record) &&
           !(unfinished.count &&
             bsearch(&id, unfinished.items, unfinished.count, sizeof id, by_text));
}
