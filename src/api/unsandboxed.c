/* What a build without the sandbox has in place of run.c and sandbox.c: each call is refused. */
#include <stdlib.h>

#include "api/api.h"
#include "sandbox/absent.h"

struct stile_sandbox {
    const char *refusal;
};

static void refuse(stile_report *report, void *context)
{
    (void)context;
    api_refuse(report, STR(SANDBOX_ABSENT));
}

stile_report *stile_run(const stile_policy *policy, const stile_request *request)
{
    (void)policy, (void)request;
    return api_report(refuse, NULL);
}

stile_sandbox *stile_sandbox_new(const stile_policy *policy, const stile_request *options)
{
    (void)policy, (void)options;
    stile_sandbox *box = malloc(sizeof *box);
    if (box)
        box->refusal = SANDBOX_ABSENT;
    return box;
}

stile_report *stile_sandbox_run(stile_sandbox *box, const stile_request *request)
{
    (void)box;
    return stile_run(NULL, request);
}

const char *stile_sandbox_start(stile_sandbox *box)
{
    return box ? box->refusal : OUT_OF_MEMORY;
}

const char *stile_sandbox_restart(stile_sandbox *box)
{
    return stile_sandbox_start(box);
}

const char *stile_sandbox_upload(stile_sandbox *box, const char *path, const char *contents,
                                 size_t length)
{
    (void)path, (void)contents, (void)length;
    return stile_sandbox_start(box);
}

const char *stile_sandbox_download(stile_sandbox *box, const char *path, const char **contents,
                                   size_t *length)
{
    (void)path;
    if (contents)
        *contents = "";
    if (length)
        *length = 0;
    return stile_sandbox_start(box);
}

void stile_sandbox_free(stile_sandbox *box)
{
    free(box);
}
