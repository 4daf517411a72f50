#include "properties.h"

#include <stdio.h>
#include <stdlib.h>

#include "audit/chain.h"
#include "audit/record.h"
#include "base/limits.h"
#include "disk.h"
#include "report/fields.h"
#include "report/render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

const SessionOptions fuzz_session = {
    .place = {.workspace = STR_INIT(DISK_WORKSPACE), .home = STR_INIT(DISK_HOME)},
    .read_disk = true,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    jmp_buf exhausted;
    REQUIRE(setjmp(exhausted) == 0);
    Arena arena = arena_make(512 * MIB, &exhausted);
    fuzz(&arena, (Str){(const char *)data, size});
    disk_clear();
    arena_release(&arena);
    return 0;
}

void property_failed(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: property failed: %s\n", file, line, condition);
    abort();
}

const Policy *default_policy(void)
{
    return policy_preset(STR("default"));
}

void require_printable(Str text)
{
    for (size_t at = 0; at < text.len;) {
        uint32_t c = utf8_next(text, &at);
        REQUIRE(c != UTF8_INVALID);
        REQUIRE(c == '\n' || c == '\t' || (c >= ' ' && (c < 0x7F || c > 0x9F)));
        REQUIRE(c < 0x80 || !is_deceptive(c));
    }
}

void require_json(Arena *arena, Str text)
{
    JsonError error;
    REQUIRE(json_parse(arena, text, &error));
    REQUIRE(str_find_byte(str_trim(text), '\n') == NOT_FOUND);
    require_printable(text);
}

bool is_done_twice(Str input)
{
    return input.len % 3 == 0;
}

static Str as_json(Arena *arena, const Report *report)
{
    Buf out = {arena};
    json_open(&out, '{');
    fields_of_report(&out, report);
    fields_of_effects(&out, report);
    json_close(&out, '}');
    return buf_str(&out);
}

static void require_within(const Report *report, Location location)
{
    REQUIRE(location.span.start <= location.span.end);
    REQUIRE(location.span.end <= report->text.len);
}

static void require_verdict_follows(const Policy *policy, const Report *report)
{
    Verdict strictest = report->error.len ? VERDICT_DENY : VERDICT_ALLOW;
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        require_within(report, finding->location);
        if (verdict_of(finding->action) < strictest)
            strictest = verdict_of(finding->action);
    }
    REQUIRE(report->observed == strictest);
    REQUIRE(report->verdict == strictest || policy_settings(policy)->observe);

    for (size_t i = 0; i < report->effects.count; i++) {
        const Effect *effect = report->effects.items[i].effect;
        require_within(report, report->effects.items[i].location);
        /* Arguments that were only tried as a command need not be code at all. */
        if (policy == default_policy() && effect->kind == EFFECT_GAP && !effect->guessed)
            REQUIRE(report->verdict != VERDICT_ALLOW);
    }
}

static void require_safe_text(Arena *arena, const Report *report)
{
    Buf out = {arena};
    RenderOptions options = {.name = STR("input")};
    render_findings(&out, report, &options);
    render_effects(&out, report, &options);
    render_verdict(&out, report, &options);
    require_printable(buf_str(&out));
}

static void require_sound_record(Arena *arena, const AuditEntry *entry)
{
    Buf record = {arena};
    Seal seal = chain_start();
    json_open(&record, '{');
    record_write(&record, entry);
    chain_seal(&record, &seal);
    Str line = str_trim(buf_str(&record));
    require_json(arena, line);
    REQUIRE(chain_read_seal(line, &seal) && chain_is_intact(line, &seal));
}

static Verdict require_sound_check_in(Arena *arena, const SessionOptions *options,
                                      const Policy *policy, Request request)
{
    request.keep_effects = true;
    Report *report = engine_check(policy, options, &request);
    REQUIRE(report);
    require_verdict_follows(policy, report);
    Str json = as_json(arena, report);
    require_json(arena, json);
    require_safe_text(arena, report);
    if (audit_is_stop(report))
        require_sound_record(
            arena, &(AuditEntry){"check", .policy = policy, .request = &request, .report = report});

    if (is_done_twice(request.code)) {
        Report *again = engine_check(policy, options, &request);
        REQUIRE(again && str_equal(as_json(arena, again), json));
        report_free(again);
    }
    Verdict verdict = report->verdict;
    report_free(report);
    return verdict;
}

Verdict require_sound_check(Arena *arena, const Policy *policy, Request request)
{
    return require_sound_check_in(arena, &fuzz_session, policy, request);
}

void fuzz_windows_code(Arena *arena, Str input, Language language)
{
    static const SessionOptions windows = {.place = {.workspace = STR_INIT("C:\\Users\\sam\\proj"),
                                                     .home = STR_INIT("C:\\Users\\sam"),
                                                     .platform = PLATFORM_WINDOWS}};
    require_sound_check_in(arena, &windows, default_policy(),
                           (Request){.code = input, .language = language});
}

void fuzz_code(Arena *arena, Str input, Language language, const char *script)
{
    /* A copy of its own, so that reading past the end shows. */
    Str code = str_cut(&input, '\f');
    code.ptr = arena_copy(arena, code.ptr, code.len);
    if (input.len)
        disk_put(script, input);
    require_sound_check(arena, default_policy(), (Request){.code = code, .language = language});
}
