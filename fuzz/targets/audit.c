/* An audit log, as `stile log` reads it. No mutation finds a hash, so a line that starts with `+`
 * has the rest sealed as the next record. */
#include "audit/record.h"
#include "audit/review/filter.h"
#include "audit/review/show.h"
#include "audit/review/stats.h"
#include "audit/review/verify.h"
#include "support/properties.h"

static void judge_again(Arena *arena, const LogLine *line)
{
    Request request;
    SessionOptions session;
    if (!record_read(arena, line->json, &request, &session))
        return;
    Report *report = engine_check(default_policy(), &session, &request);
    REQUIRE(report);
    Buf text = {arena}, json = {arena};
    log_show_change(&text, &style_plain, line, report);
    require_printable(buf_str(&text));
    log_write_change(&json, line, report);
    require_json(arena, buf_str(&json));
    report_free(report);
}

static void use_record(Arena *arena, const LogLine *line, LogStats *stats)
{
    Buf text = {arena}, json = {arena};
    log_show(&text, &style_plain, line);
    require_printable(buf_str(&text));
    log_write(&json, line);
    require_json(arena, buf_str(&json));
    stats_add(stats, arena, line->json);
    judge_again(arena, line);

    LogFilter filter = {0};
    REQUIRE(log_filter_accepts(arena, &filter, line->json));
    filter.since = log_parse_time(arena, log_text(arena, line->json, "time"), 0, false);
    PUSH(arena, &filter.verdicts, STR("deny"));
    PUSH(arena, &filter.rules, STR("git.*"));
    REQUIRE(!log_filter_accepts(arena, &filter, line->json) || log_findings(line->json));
}

static void require_edit_shows(Arena *arena, Str sealed)
{
    char *copy = arena_copy(arena, sealed.ptr, sealed.len);
    copy[str_hash(sealed) % sealed.len] ^= 1;
    LogLine edited = log_read_line(arena, (Str){copy, sealed.len});
    REQUIRE(!edited.sealed || !chain_is_intact(edited.text, &edited.seal));
}

static Str seal_next(Arena *arena, Str members, Seal *last)
{
    Buf record = {arena};
    json_open(&record, '{');
    buf_add(&record, members);
    chain_seal(&record, last);
    Str sealed = str_trim(buf_str(&record));
    REQUIRE(chain_read_seal(sealed, last));
    require_edit_shows(arena, sealed);
    return sealed;
}

static void require_sound_stats(Arena *arena, const LogStats *stats)
{
    Buf text = {arena}, json = {arena};
    stats_render(&text, stats);
    require_printable(buf_str(&text));
    stats_write(&json, stats);
    require_json(arena, buf_str(&json));
}

void fuzz(Arena *arena, Str input)
{
    Verifier verifier = {0};
    LogStats stats = {arena};
    Seal last = chain_start();
    bool all_sealed = true;
    while (input.len) {
        Str text = str_cut(&input, '\n');
        if (str_take(&text, STR("+")))
            text = seal_next(arena, text, &last);
        else
            all_sealed = false;
        verifier.head = str_of(last.hash.hex);
        LogLine line = log_read_line(arena, (Str){arena_copy(arena, text.ptr, text.len), text.len});
        Str fault = verify_line(arena, &verifier, &line);
        require_printable(fault);
        REQUIRE(fault.len || line.sealed || line.kind == LINE_TORN || line.kind == LINE_BLANK);
        if (line.kind == LINE_RECORD)
            use_record(arena, &line, &stats);
    }
    require_printable(verify_start(arena, &verifier));
    require_printable(verify_head(arena, &verifier));
    REQUIRE(!all_sealed || verifier.faults == 0);
    require_sound_stats(arena, &stats);
}
