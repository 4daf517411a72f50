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
    settled.place = place_settle(&session->settings, &options->place);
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
    free(session);
}

void session_set_place(Session *session, const Place *place)
{
    SessionOptions options = session->options;
    options.place = *place;
    Str before = session->options.place.cwd;
    session->lost_place = !settle_options(session, &options);
    if (!str_equal(before, session->options.place.cwd))
        for (size_t i = 0; i < LANGUAGE_COUNT; i++)
            session->kernels[i].started = false;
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

/* `now`, wholly in `arena`, given that `base` is there already. */
static const Table *copy_table(Arena *arena, const Table *base, const Table *now)
{
    Copy copy = {arena, base};
    table_merge(arena, base, now, copy_entry, &copy);
    return copy.table;
}

/* False if memory runs out. With `afresh`, nothing in `arena` is taken to be there. */
static bool copy_files(Session *session, Arena *arena, const Table *files, const Table *links,
                       bool afresh)
{
    jmp_buf exhausted;
    arena->exhausted = &exhausted;
    arena->limit = arena->used + LIMIT_SESSION_MEMORY / 2;
    if (setjmp(exhausted))
        return false;
    const Table *kept_files = copy_table(arena, afresh ? NULL : session->files, files);
    session->links = copy_table(arena, afresh ? NULL : session->links, links);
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
        return session->single_use ||
               copy_files(session, &session->state, analysis->files, analysis->links, false);
    session->files = analysis->files;
    session->links = analysis->links;
    return true;
}

const char *session_make_room(Session *session)
{
    if (session->lost_place)
        return "there was no memory to follow a change of directory";
    if (session->state.used < LIMIT_SESSION_MEMORY)
        return NULL;
    bool had_variables = false;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        had_variables |= session->kernels[i].memory != NULL;
    Arena fresh = {0};
    bool kept = copy_files(session, &fresh, session->files, session->links, true);
    if (!kept) {
        arena_release(&fresh);
        session->files = session->links = NULL;
    }
    arena_release(&session->state);
    session->state = fresh;
    memset(session->kernels, 0, sizeof session->kernels);
    return kept && !had_variables ? NULL
                                  : "the session grew too large, so what came before is forgotten";
}
