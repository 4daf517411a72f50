/* What carries over from one request to the next. */
#include <stdlib.h>

#include "base/limits.h"
#include "engine/check.h"

static bool settle_options(Session *session, const SessionOptions *options)
{
    jmp_buf exhausted;
    session->settings.exhausted = &exhausted;
    if (setjmp(exhausted))
        return false;
    SessionOptions settled = *options;
    settled.place = place_settle(&session->settings, session->policy, &options->place);
    settled.disk_workspace = str_copy(&session->settings, options->disk_workspace);
    session->options = settled;
    return true;
}

Session *session_new(const Policy *policy, const SessionOptions *options)
{
    Session *session = calloc(1, sizeof *session);
    if (!session)
        return NULL;
    session->policy = policy;
    session->settings = arena_make(LIMIT_SESSION_MEMORY, NULL);
    if (settle_options(session, options))
        return session;
    session_free(session);
    return NULL;
}

void session_free(Session *session)
{
    if (!session)
        return;
    arena_release(&session->settings);
    arena_release(&session->state);
    history_release(&session->history);
    free(session);
}

void session_move(Session *session, Place place)
{
    if (!str_equal(place.cwd, session->options.place.cwd))
        for (size_t i = 0; i < LANGUAGE_COUNT; i++)
            session->kernels[i].started = false;
    session->options.place = place;
}

void session_set_place(Session *session, const Place *place)
{
    SessionOptions options = session->options;
    Place before = options.place;
    options.place = *place;
    session->lost_place = !settle_options(session, &options);
    Place settled = session->options.place;
    session->options.place = before;
    session_move(session, settled);
}

Report *engine_check(const Policy *policy, const SessionOptions *options, const Request *request)
{
    SessionOptions once = *options;
    once.keep_shell = once.keep_python = false;
    Session *session = session_new(policy, &once);
    if (session)
        session->single_use = true;
    Report *report = session_check(session, request);
    session_free(session);
    return report;
}

typedef struct {
    Arena *arena;
    const Table *table;
} Copy;

static const Value *copy_entry(void *context, Str path, const Value *old, const Value *now)
{
    Copy *copy = context;
    const Value *kept = now ? value_copy_text(copy->arena, now) : NULL;
    copy->table = table_set(copy->arena, copy->table, str_copy(copy->arena, path), kept);
    return old;
}

const Table *session_copy_table(Arena *arena, const Table *base, const Table *before,
                                const Table *now)
{
    Copy copy = {arena, base};
    table_merge(arena, before, now, copy_entry, &copy);
    return copy.table;
}

/* The disk does not say where a file came from, so one that is tainted stays as it was seen. */
const Table *session_unseen(const Session *session, Arena *arena, const Table *files)
{
    for (TableScan file = {session->options.live_disk ? files : NULL}; table_next(&file);)
        if (path_within(file.name, session->options.place.workspace) &&
            !(file.value->taint.kinds & ~TAINT_ASSUMED))
            files = table_set(arena, files, file.name, NULL);
    return files;
}

/* False if memory runs out. */
static bool copy_files(Session *session, const Table *files, const Table *links)
{
    Arena *arena = &session->state;
    jmp_buf exhausted;
    arena->exhausted = &exhausted;
    arena->limit = arena->used + LIMIT_SESSION_MEMORY / 2;
    if (setjmp(exhausted))
        return false;
    const Table *kept_files = session_copy_table(arena, session->files, session->files, files);
    session->links = session_copy_table(arena, session->links, session->links, links);
    session->files = kept_files;
    return true;
}

bool session_keep(Session *session, const Check *check)
{
    const Analysis *analysis = &session->analysis;
    /* A kernel that was cut short is in no state to go on. */
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        bool kept = language_is_shell((Language)i) ? session->options.keep_shell
                                                   : session->options.keep_python;
        if (!kept || check->interrupted)
            session->kernels[i] = (Kernel){0};
    }
    if (check->arena != &session->state)
        return session->single_use || copy_files(session, analysis->files, analysis->links);
    session->files = analysis->files;
    session->links = analysis->links;
    return true;
}
