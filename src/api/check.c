/* Checks, alone and in sessions. */
#include <stdlib.h>

#include "api/api.h"
#include "base/limits.h"

struct stile_session {
    const stile_policy *policy;
    Arena arena;
    Str error;
    Session *engine; /* NULL if the policy is unusable */
};

typedef struct {
    stile_session *session;
    const stile_request *request;
    bool is_alone; /* the session was made for this request */
    locale_t callers_locale;
    bool begun; /* the session has seen some of the request */
    Judgement judgement;
    Report *reports[]; /* to free, one for each piece */
} CheckCall;

static Request piece_at(const CheckCall *call, size_t index)
{
    const stile_request *request = call->request;
    Request piece = request->pieces.items[index];
    if (piece.kind == REQUEST_CODE && request->pieces.count == 1)
        piece.name = request->name;
    if (!call->is_alone && index == 0)
        piece.cwd = request->context.place.cwd;
    return piece;
}

static bool judge_pieces(stile_report *report, CheckCall *call)
{
    const stile_request *request = call->request;
    size_t blocks = 0;
    session_begin(call->session->engine);
    call->begun = true;
    for (size_t i = 0; i < request->pieces.count; i++) {
        Request piece = piece_at(call, i);
        call->reports[i] = session_check(call->session->engine, &piece);
        if (!call->reports[i])
            return false;
        blocks += piece.kind == REQUEST_CODE;
        Str name = piece.kind != REQUEST_CODE  ? piece.path
                   : piece.name.len            ? piece.name
                   : request->pieces.count > 1 ? str_format(&report->arena, "block %zu", blocks)
                                               : api_input_name(request);
        PUSH(&report->arena, &call->judgement.pieces, (Judged){call->reports[i], name});
    }
    return true;
}

static void log_stops(stile_report *report, CheckCall *call)
{
    const stile_request *request = call->request;
    AuditLog log = api_log(&report->arena, call->session->policy, request);
    Str extra = call->judgement.confirmed ? STR("{\"confirmed\":true}") : (Str){0};
    for (size_t i = 0; i < request->pieces.count; i++) {
        Request piece = piece_at(call, i);
        Str failure = audit_check(&report->arena, &log,
                                  &(AuditEntry){"api", request->agent, request->task,
                                                call->session->policy->loaded, &piece,
                                                call->reports[i], extra});
        if (failure.len)
            call->judgement.log_error = failure;
    }
}

static void fill_check(stile_report *report, void *context)
{
    CheckCall *call = context;
    Str fault = api_fault(call->session->policy, call->request);
    if (!fault.len)
        fault = call->request->pieces.count ? call->session->error : STR("the request has no code");
    if (!fault.len && !judge_pieces(report, call))
        fault = STR(OUT_OF_MEMORY);
    if (fault.len) {
        api_refuse(report, fault);
        return;
    }
    Judgement *judgement = &call->judgement;
    if (judgement_merge(&report->arena, judgement).verdict == VERDICT_ASK)
        judgement->confirmed =
            api_confirm(call->request, call->callers_locale, judgement_describe, judgement);
    log_stops(report, call);
    judgement_describe(report, judgement);
}

static stile_report *check(stile_session *session, const stile_request *request, bool is_alone)
{
    size_t count = request ? request->pieces.count : 0;
    CheckCall *call = session ? calloc(1, sizeof *call + count * sizeof *call->reports) : NULL;
    if (!call)
        return NULL;
    *call = (CheckCall){session, request, is_alone, uselocale((locale_t)0)};
    stile_report *report = api_report(fill_check, call);
    if (call->begun && stile_report_verdict(report) != STILE_ALLOW)
        session_undo(session->engine);
    for (size_t i = 0; i < count; i++)
        report_free(call->reports[i]);
    free(call);
    return report;
}

typedef struct {
    stile_session *session;
    const stile_request *request;
} Adoption;

static void adopt_context(void *context)
{
    const Adoption *adoption = context;
    stile_session *session = adoption->session;
    const stile_request *request = adoption->request;
    session->error = str_copy(&session->arena, request->error);
    SessionOptions options = request->context;
    options.read_disk = !request->no_disk;
    options.prove_safe = true;
    if (options.read_disk && !options.disk_workspace.len)
        place_discover(&session->arena, &options.place);
    options.place = place_copy(&session->arena, &options.place);
    const Policy *policy = session->policy ? session->policy->loaded : NULL;
    if (policy && !(session->engine = session_new(policy, &options)))
        longjmp(*session->arena.exhausted, 1);
}

stile_session *stile_session_new(const stile_policy *policy, const stile_request *context)
{
    stile_session *session = malloc(sizeof *session);
    if (!session)
        return NULL;
    *session = (stile_session){policy, arena_make(LIMIT_SESSION_MEMORY, NULL)};
    if (api_attempt(&session->arena, adopt_context,
                    &(Adoption){session, context ? context : &api_no_options}))
        return session;
    stile_session_free(session);
    return NULL;
}

stile_report *stile_session_check(stile_session *session, const stile_request *request)
{
    return check(session, request, false);
}

stile_report *stile_check(const stile_policy *policy, const stile_request *request)
{
    stile_session *session = stile_session_new(policy, request);
    stile_report *report = check(session, request, true);
    stile_session_free(session);
    return report;
}

void stile_session_free(stile_session *session)
{
    if (!session)
        return;
    session_free(session->engine);
    arena_release(&session->arena);
    free(session);
}
