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

/* One call. `session` is NULL for a check that stands alone. */
typedef struct {
    const stile_policy *policy;
    const stile_request *request;
    stile_session *session;
    locale_t callers_locale;
    Session **engine;
    bool begun; /* the session has seen some of the request */
    Judgement judgement;
    Report *reports[]; /* to free, one for each piece */
} CheckCall;

static SessionOptions context_of(Arena *arena, const stile_request *request)
{
    SessionOptions options = request->context;
    options.read_disk = !request->no_disk;
    options.prove_safe = true;
    options.disk_workspace = str_copy(arena, options.disk_workspace);
    Place *place = &options.place;
    if (options.read_disk && !options.disk_workspace.len)
        place_discover(arena, place);
    *place = place_copy(arena, place);
    return options;
}

static bool start_engine(stile_report *report, CheckCall *call)
{
    if (call->session) {
        session_begin(call->session->engine);
        return call->begun = true;
    }
    SessionOptions options = context_of(&report->arena, call->request);
    *call->engine = session_new(call->policy->loaded, &options);
    return *call->engine != NULL;
}

static Request piece_at(const CheckCall *call, size_t index)
{
    const stile_request *request = call->request;
    Request piece = request->pieces.items[index];
    if (piece.kind == REQUEST_CODE && request->pieces.count == 1)
        piece.name = request->name;
    if (call->session && index == 0)
        piece.cwd = request->context.place.cwd;
    return piece;
}

static bool judge_pieces(stile_report *report, CheckCall *call)
{
    const stile_request *request = call->request;
    size_t blocks = 0;
    for (size_t i = 0; i < request->pieces.count; i++) {
        Request piece = piece_at(call, i);
        call->reports[i] = session_check(*call->engine, &piece);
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
    AuditLog log = api_log(&report->arena, call->policy, request);
    Str extra = call->judgement.confirmed ? STR("{\"confirmed\":true}") : (Str){0};
    for (size_t i = 0; i < request->pieces.count; i++) {
        Request piece = piece_at(call, i);
        Str failure =
            audit_check(&report->arena, &log,
                        &(AuditEntry){"api", request->agent, request->task, call->policy->loaded,
                                      &piece, call->reports[i], extra});
        if (failure.len)
            call->judgement.log_error = failure;
    }
}

static Str fault_of(const CheckCall *call)
{
    Str fault = api_fault(call->policy, call->request);
    if (fault.len)
        return fault;
    if (!call->request->pieces.count)
        return STR("the request has no code");
    return call->session ? call->session->error : (Str){0};
}

static void fill_check(stile_report *report, void *context)
{
    CheckCall *call = context;
    Str fault = fault_of(call);
    if (!fault.len && !(start_engine(report, call) && judge_pieces(report, call)))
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

static stile_report *check(const stile_policy *policy, const stile_request *request,
                           stile_session *session, Session **engine)
{
    size_t count = request ? request->pieces.count : 0;
    CheckCall *call = calloc(1, sizeof *call + count * sizeof *call->reports);
    if (!call)
        return NULL;
    *call = (CheckCall){policy, request, session, uselocale((locale_t)0), engine};
    stile_report *report = api_report(fill_check, call);
    if (call->begun && stile_report_verdict(report) != STILE_ALLOW)
        session_undo(*engine);
    for (size_t i = 0; i < count; i++)
        report_free(call->reports[i]);
    free(call);
    return report;
}

stile_report *stile_check(const stile_policy *policy, const stile_request *request)
{
    Session *engine = NULL;
    stile_report *report = check(policy, request, NULL, &engine);
    session_free(engine);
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
    session->error = str_copy(&session->arena, adoption->request->error);
    SessionOptions options = context_of(&session->arena, adoption->request);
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
    if (!session)
        return NULL;
    return check(session->policy, request, session, &session->engine);
}

void stile_session_free(stile_session *session)
{
    if (!session)
        return;
    session_free(session->engine);
    arena_release(&session->arena);
    free(session);
}
