#include "audit/waiver.h"

#include <errno.h>
#include <stdlib.h>

#include "audit/read.h"
#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/process.h"
#include "policy/load/trust.h"

static const char *const kind_names[] = {"once", "timed", "always"};

static const char *path_of(Arena *arena, Str id)
{
    Str folder = waiver_store_path(arena);
    return folder.len ? str_format(arena, "%s/%.*s", folder.ptr, STR_ARG(id)).ptr : "";
}

/* False if there is none in force. */
static bool waiver_read(Arena *arena, Str id, Waiver *waiver)
{
    Str text;
    JsonError error;
    if (file_read_regular(arena, path_of(arena, id), LIMIT_SETTINGS_BYTES, &text) != 0)
        return false;
    const Json *json = json_parse(arena, text, &error);
    *waiver = (Waiver){id, .workspace = log_text(arena, json, "workspace"),
                       .what = log_text(arena, json, "what")};
    while (waiver->kind < WAIVER_ALWAYS &&
           !json_is(json_get(json, "kind"), kind_names[waiver->kind]))
        waiver->kind++;
    return json_to_int(json_get(json, "until"), &waiver->until) && clock_now() < waiver->until;
}

int waiver_grant(Arena *arena, const Waiver *waiver)
{
    Buf out = {arena};
    json_open(&out, '{');
    json_string_field(&out, "kind", str_of(kind_names[waiver->kind]));
    json_int_field(&out, "until", waiver->until);
    json_string_field(&out, "workspace", waiver->workspace);
    json_string_field(&out, "what", waiver->what);
    buf_text(&out, "}\n");
    const char *path = path_of(arena, waiver->id);
    int error = *path ? file_make_parents(path, 0700) : ENOENT;
    return error ? error : file_replace(path, buf_str(&out), 0600);
}

int waiver_revoke(Arena *arena, Str id)
{
    return file_remove(path_of(arena, id));
}

static int soonest_first(const void *left, const void *right)
{
    const Waiver *a = left, *b = right;
    return a->until != b->until ? (a->until < b->until ? -1 : 1) : str_compare(a->id, b->id);
}

Waivers waiver_list(Arena *arena)
{
    Waivers waivers = {0};
    FolderEntries entries;
    folder_list(arena, path_of(arena, STR(".")), SIZE_MAX, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        Waiver waiver;
        if (text_has(entries.items[i].name, '.'))
            continue; /* one that is being written */
        if (waiver_read(arena, entries.items[i].name, &waiver))
            PUSH(arena, &waivers, waiver);
        else
            waiver_revoke(arena, entries.items[i].name);
    }
    if (waivers.count)
        qsort(waivers.items, waivers.count, sizeof *waivers.items, soonest_first);
    return waivers;
}

/* False if something in it may not be waived. */
static bool describe_stop(Buf *out, const Policy *policy, const Request *request,
                          const Report *report)
{
    const Str parts[] = {report->text, report->place.workspace, report->place.cwd, request->cwd};
    buf_format(out, "%d", request->kind);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_text(out, sha256_of(parts[i]).hex);
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (finding->action == ACTION_WARN)
            continue;
        if (!policy_lets_waive(policy, finding->rule))
            return false;
        buf_format(out, "%.*s %s", STR_ARG(finding->rule), sha256_of(finding->message).hex);
    }
    return !report->error.len && report->findings.count < LIMIT_FINDINGS;
}

static void waive(Report *report)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        Finding *finding = &report->findings.items[i];
        if (finding->action != ACTION_WARN)
            finding->waived_by = STR("the user, with `stile allow`");
        finding->action = ACTION_WARN;
    }
    report->verdict = report->observed = VERDICT_ALLOW;
}

static void settle(Arena *arena, const Policy *policy, const Request *const *requests,
                   Report *const *reports, size_t count)
{
    Buf stop = {arena};
    for (size_t i = 0; i < count; i++)
        if (!describe_stop(&stop, policy, requests[i], reports[i]))
            return;
    Digest id = sha256_of(buf_str(&stop));
    Waiver waiver;
    bool waived = waiver_read(arena, str_of(id.hex), &waiver) &&
                  (waiver.kind == WAIVER_TIMED ||
                   (waiver.kind == WAIVER_ONCE && waiver_revoke(arena, waiver.id) == 0));
    for (size_t i = 0; i < count; i++) {
        reports[i]->stop = id;
        if (waived)
            waive(reports[i]);
    }
}

static void settle_guarded(Arena *arena, const Policy *policy, const Request *const *requests,
                           Report *const *reports, size_t count)
{
    jmp_buf exhausted;
    *arena = arena_make(LIMIT_RECORD_MEMORY, &exhausted);
    if (!setjmp(exhausted))
        settle(arena, policy, requests, reports, count);
    arena->exhausted = NULL;
}

void waiver_settle(const Policy *policy, const Request *const *requests, Report *const *reports,
                   size_t count)
{
    if (!count)
        return;
    Arena arena;
    settle_guarded(&arena, policy, requests, reports, count);
    arena_release(&arena);
}

void waiver_settle_one(const Policy *policy, const Request *request, Report *report)
{
    waiver_settle(policy, &request, &report, report && report->verdict != VERDICT_ALLOW);
}
