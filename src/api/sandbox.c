/* Live sessions. */
#include <stdlib.h>

#include "api/run.h"

struct stile_sandbox {
    const stile_policy *policy;
    stile_request *options; /* our own copy */
    Arena arena;
    Str error; /* why it cannot be used at all */
    Live *live;
    Arena download;
};

static void open_session(void *context)
{
    stile_sandbox *box = context;
    box->error = str_copy(&box->arena, api_fault(box->policy, box->options));
    if (box->error.len)
        return;
    RunRequest base = api_run_options(&box->arena, box->policy, box->options);
    if (!(box->live = live_new(&base)))
        box->error = STR(OUT_OF_MEMORY);
}

stile_sandbox *stile_sandbox_new(const stile_policy *policy, const stile_request *options)
{
    stile_sandbox *box = malloc(sizeof *box);
    if (!box)
        return NULL;
    *box =
        (stile_sandbox){policy, api_copy_options(options ? options : &api_no_options),
                        arena_make(SIZE_MAX / 2, NULL), .download = arena_make(SIZE_MAX / 2, NULL)};
    if (box->options && api_attempt(&box->arena, open_session, box))
        return box;
    stile_sandbox_free(box);
    return NULL;
}

void stile_sandbox_free(stile_sandbox *box)
{
    if (!box)
        return;
    live_free(box->live);
    stile_request_free(box->options);
    arena_release(&box->arena);
    arena_release(&box->download);
    free(box);
}

stile_report *stile_sandbox_run(stile_sandbox *box, const stile_request *request)
{
    return box ? api_run(box->policy, request, box->live, box->error) : NULL;
}

typedef struct {
    stile_sandbox *box;
    enum { START, RESTART, UPLOAD, DOWNLOAD } verb;
    Str path, contents, failure;
} Chore;

static void do_chore(void *context)
{
    Chore *chore = context;
    Live *live = chore->box->live;
    switch (chore->verb) {
    case START:
        chore->failure = live_start(live);
        break;
    case RESTART:
        chore->failure = live_restart(live);
        break;
    case UPLOAD:
        chore->failure = live_upload(live, chore->path, chore->contents);
        break;
    case DOWNLOAD:
        chore->failure = live_download(live, &chore->box->download, chore->path, &chore->contents);
        break;
    }
}

static const char *failure_of(Chore *chore)
{
    stile_sandbox *box = chore->box;
    if (!box || box->error.len)
        return box ? box->error.ptr : "there is no sandbox";
    if (chore->verb == DOWNLOAD)
        arena_release(&box->download);
    if (!api_attempt(&box->download, do_chore, chore))
        return OUT_OF_MEMORY;
    return chore->failure.len ? chore->failure.ptr : NULL;
}

const char *stile_sandbox_start(stile_sandbox *box)
{
    return failure_of(&(Chore){box, START});
}

const char *stile_sandbox_restart(stile_sandbox *box)
{
    return failure_of(&(Chore){box, RESTART});
}

const char *stile_sandbox_upload(stile_sandbox *box, const char *path, const char *contents,
                                 size_t length)
{
    return contents ? failure_of(&(Chore){box, UPLOAD, str_of(path), {contents, length}})
                    : "the contents are NULL";
}

const char *stile_sandbox_download(stile_sandbox *box, const char *path, const char **contents,
                                   size_t *length)
{
    Chore chore = {box, DOWNLOAD, str_of(path)};
    const char *failure = failure_of(&chore);
    if (contents)
        *contents = failure || !chore.contents.ptr ? "" : chore.contents.ptr;
    if (length)
        *length = failure ? 0 : chore.contents.len;
    return failure;
}
