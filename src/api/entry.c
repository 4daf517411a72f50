/* What every entry point does, so that neither the host's locale nor a lack of memory shows. */
#include <stdlib.h>

#include "api/api.h"
#include "os/stack.h"

const char *stile_version(void)
{
    return STILE_VERSION;
}

bool api_attempt(Arena *arena, void (*work)(void *context), void *context)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    locale_t callers = uselocale(plain);
    stack_guard();
    bool finished = arena_attempt(arena, work, context);
    uselocale(callers);
    freelocale(plain);
    return finished;
}

typedef struct {
    stile_report *report;
    void (*fill)(stile_report *report, void *context);
    void *context;
} ReportFilling;

static void fill_report(void *context)
{
    ReportFilling *filling = context;
    filling->fill(filling->report, filling->context);
}

stile_report *api_report(void (*fill)(stile_report *report, void *context), void *context)
{
    stile_report *report = malloc(sizeof *report);
    if (!report)
        return NULL;
    /* What goes into it has been bounded already. */
    *report = (stile_report){arena_make(SIZE_MAX / 2, NULL), STILE_DENY, EXIT_ERROR};
    if (api_attempt(&report->arena, fill_report, &(ReportFilling){report, fill, context}))
        return report;
    stile_report_free(report);
    return NULL;
}

Str api_fault(const stile_policy *policy, const stile_request *request)
{
    if (!policy || !request)
        return policy ? STR("there is no request") : STR("there is no policy");
    return policy->loaded ? request->error : policy->error;
}

bool api_confirm(const stile_request *request, locale_t callers_locale,
                 void (*fill)(stile_report *report, void *context), void *context)
{
    stile_report *question = request->confirm ? api_report(fill, context) : NULL;
    if (!question)
        return false;
    locale_t plain = uselocale(callers_locale);
    bool agreed = request->confirm(request->confirm_context, question);
    uselocale(plain);
    stile_report_free(question);
    return agreed;
}

AuditLog api_log(Arena *arena, const stile_policy *policy, const stile_request *request)
{
    return request->no_log ? (AuditLog){0} : audit_locate(arena, policy->loaded, request->log);
}
