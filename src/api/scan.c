#include "scan/scan.h"

#include "api/api.h"
#include "scan/render.h"

typedef struct {
    const stile_policy *policy;
    const stile_request *request;
    const char *const *paths;
    size_t count;
    Scan *scan;
} ScanCall;

/* Returns why there is no scan, or the empty string. */
static Str perform(Arena *arena, ScanCall *call)
{
    const stile_request *request = call->request;
    StrVec paths = {0};
    for (size_t i = 0; call->paths && i < call->count; i++)
        PUSH(arena, &paths, str_copy(arena, str_of(call->paths[i])));
    if (!paths.count)
        return STR("there is no path to scan");

    ScanOptions options = {call->policy->loaded, request->context.place, request->excludes,
                           .threads = request->jobs, .listed = request->max_findings};
    Str error = scan_prepare(arena, &options, request->baseline);
    if (error.len)
        return error;
    call->scan = scan_paths(&options, paths);
    return call->scan ? (Str){0} : STR(OUT_OF_MEMORY);
}

static void fill_scan(stile_report *report, void *context)
{
    ScanCall *call = context;
    Arena *arena = &report->arena;
    Str fault = api_fault(call->policy, call->request);
    if (!fault.len)
        fault = perform(arena, call);
    if (fault.len) {
        api_refuse(report, fault);
        return;
    }
    const Scan *scan = call->scan;
    if (scan->errors.count)
        report->error = str_copy(arena, scan->errors.items[0]);
    else
        report->verdict = (stile_verdict)verdict_of(scan->worst);
    for (size_t i = 0; i < scan->finding_count; i++) {
        const ScanFinding *found = scan->findings[i];
        api_add_finding(report, found->file->path, &found->finding, found->start);
    }
    Buf text = {arena}, json = {arena};
    scan_render_text(&text, scan, &style_plain);
    report->text = buf_str(&text);
    scan_render_json(&json, scan);
    report->json = buf_str(&json);
}

stile_report *stile_scan(const stile_policy *policy, const stile_request *options,
                         const char *const *paths, size_t count)
{
    ScanCall call = {policy, options ? options : &api_no_options, paths, count};
    stile_report *report = api_report(fill_scan, &call);
    scan_free(call.scan);
    return report;
}
