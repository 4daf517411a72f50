/* What lies behind the handles of stile.h. */
#pragma once

#include <locale.h>

#include "runner/runner.h"

#pragma GCC visibility push(default)
#include "stile.h"
#pragma GCC visibility pop

#define OUT_OF_MEMORY "out of memory"

struct stile_policy {
    Arena arena;
    const Policy *loaded; /* NULL if there is an error */
    Str error, notices;
};

typedef VEC(Request) Pieces;

typedef struct {
    Str option, value;
} SetOption;

struct stile_request {
    Arena arena;
    Str error;              /* the first mistake */
    VEC(SetOption) choices; /* each option as it was set */
    Pieces pieces;
    Str name;
    SessionOptions context;
    Str log, agent, task;
    bool no_disk, no_log;
    SandboxSettings sandbox;
    Str default_python;
    RunIo io;
    StrVec excludes;
    Str baseline;
    uint64_t jobs, max_findings;
    bool (*confirm)(void *context, const stile_report *report);
    void *confirm_context;
    void (*on_output)(void *context, stile_stream stream, const char *bytes, size_t length);
    void *output_context;
};

/* Every Str here is NUL-terminated, or zero. */
struct stile_report {
    Arena arena;
    stile_verdict verdict;
    int exit_code;
    Str error, text, json, output[2], result;
    VEC(stile_finding) findings;
};

/* arena_attempt(), in the C locale. */
bool api_attempt(Arena *arena, void (*work)(void *context), void *context);

/* A new report that `fill` has filled in, on the same terms; NULL if memory ran out. */
stile_report *api_report(void (*fill)(stile_report *report, void *context), void *context);
/* Why these cannot be used, or the empty string. */
Str api_fault(const stile_policy *policy, const stile_request *request);
/* Whether the request's owner agrees to a question, which api_report() makes from `fill`. */
bool api_confirm(const stile_request *request, locale_t callers_locale,
                 void (*fill)(stile_report *report, void *context), void *context);

/* These allocate from the report's arena, and so may jump. */

void api_add_finding(stile_report *report, Str source, const Finding *finding, Position position);
/* Makes the report a denial because of `error`. */
void api_refuse(stile_report *report, Str error);
AuditLog api_log(Arena *arena, const stile_policy *policy, const stile_request *request);

/* What the engine made of one piece of a request. */
typedef struct {
    Report *report;
    Str name;
} Judged;

typedef struct {
    VEC(Judged) pieces;
    bool confirmed;
    Str log_error;
} Judgement;

/* All the pieces' verdicts, errors and findings as one. Only `findings` is allocated. */
Report judgement_merge(Arena *arena, const Judgement *judgement);
/* A `fill` whose context is a Judgement. */
void judgement_describe(stile_report *report, void *context);

/* A request with the same options, or the same mistake; NULL if memory runs out. */
stile_request *api_copy_options(const stile_request *request);
/* Stands in where a request is optional. */
extern const stile_request api_no_options;

static inline Str api_input_name(const stile_request *request)
{
    return request->name.len ? request->name : STR("<code>");
}
