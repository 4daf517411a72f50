#include "audit/review/stats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "audit/audit.h"
#include "base/limits.h"
#include "report/style.h"

enum { TIME_BYTES = 32 };

typedef VEC(TallyEntry) Ranking;

static void count(LogStats *stats, Tally *tally, Str name)
{
    if (name.len)
        tally_add(stats->arena, tally, name);
}

static void count_rules(LogStats *stats, Arena *scratch, const Json *record)
{
    Tally seen = {0};
    for (Action action = ACTION_DENY; action < ACTION_OFF; action++) {
        for (const Json *finding = log_findings(record); finding; finding = finding->next) {
            Str rule = log_text(scratch, finding, "rule");
            if (json_is(json_get(finding, "action"), action_name(action)) &&
                tally_add(scratch, &seen, rule) == 1) {
                count(stats, &stats->rules, rule);
                count(stats, &stats->by_action[action], rule);
            }
        }
    }
}

static bool has_finding_with(const Json *record, const char *key)
{
    const Json *finding = log_findings(record);
    while (finding && !json_get(finding, key))
        finding = finding->next;
    return finding != NULL;
}

/* In place, since nearly every record is the latest so far. */
static void keep_time(Arena *arena, Str *kept, Str time)
{
    char *room = kept->ptr ? (char *)kept->ptr : arena_alloc(arena, TIME_BYTES);
    *kept = (Str){memcpy(room, time.ptr, time.len), time.len};
}

void stats_add(LogStats *stats, Arena *scratch, const Json *record)
{
    Str time = str_slice(log_text(scratch, record, "time"), 0, TIME_BYTES);
    if (time.len && (!stats->first.len || str_compare(time, stats->first) < 0))
        keep_time(stats->arena, &stats->first, time);
    if (str_compare(time, stats->last) > 0)
        keep_time(stats->arena, &stats->last, time);
    stats->records++;
    stats->observed += json_get(record, "observed") != NULL;
    stats->stops += !json_is(json_get(record, "verdict"), "allow");
    stats->waived += has_finding_with(record, "waived_by");
    stats->trials += has_finding_with(record, "trial");
    stats->approved += json_get(record, "approved") != NULL;
    count(stats, &stats->verdicts, log_text(scratch, record, "verdict"));
    count(stats, &stats->sources, log_text(scratch, record, "source"));
    count(stats, &stats->agents, log_text(scratch, record, "agent"));
    count(stats, &stats->statuses, log_text(scratch, record, "status"));
    count_rules(stats, scratch, record);
}

static int most_first(const void *left, const void *right)
{
    const TallyEntry *a = left, *b = right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : str_compare(a->key, b->key);
}

static Ranking rank(Arena *arena, const Tally *tally)
{
    Ranking ranking = {0};
    for (size_t i = 0; i < tally->capacity; i++)
        if (tally->slots[i].count)
            PUSH(arena, &ranking, tally->slots[i]);
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, most_first);
    return ranking;
}

static void add_counts(Buf *out, const char *label, const Tally *tally)
{
    Ranking ranking = rank(out->arena, tally);
    if (!ranking.count)
        return;
    buf_format(out, "%-10s", label);
    for (size_t i = 0; i < ranking.count && i < LIMIT_SHOWN_LOG_NAMES; i++) {
        buf_format(out, "%s%zu ", i ? ", " : "", ranking.items[i].count);
        escape_brief(out, ranking.items[i].key);
    }
    if (ranking.count > LIMIT_SHOWN_LOG_NAMES)
        buf_format(out, " and %zu more", ranking.count - LIMIT_SHOWN_LOG_NAMES);
    buf_byte(out, '\n');
}

void stats_render(Buf *out, const LogStats *stats)
{
    buf_format(out, "%" PRIu64 " record%s", stats->records, stats->records == 1 ? "" : "s");
    if (stats->records)
        escape_line(out, str_format(out->arena, ", from %.*s to %.*s", STR_ARG(stats->first),
                                    STR_ARG(stats->last)));
    buf_byte(out, '\n');
    add_counts(out, "verdicts", &stats->verdicts);
    if (stats->observed)
        buf_format(out, "%-10s%" PRIu64 " allowed only by observe mode\n", "", stats->observed);
    if (stats->records)
        buf_format(out,
                   "%-10s%" PRIu64 " stopped, %" PRIu64 " waived, %" PRIu64
                   " matched a rule on trial, %" PRIu64 " prompts saved\n",
                   "calls", stats->stops, stats->waived, stats->trials, stats->approved);
    add_counts(out, "sources", &stats->sources);
    add_counts(out, "agents", &stats->agents);
    add_counts(out, "runs", &stats->statuses);

    Ranking rules = rank(out->arena, &stats->rules);
    buf_text(out, rules.count ? "\nrecords    deny     ask    warn  rule\n" : "");
    for (size_t i = 0; i < rules.count; i++) {
        buf_format(out, "%7zu ", rules.items[i].count);
        for (Action action = ACTION_DENY; action < ACTION_OFF; action++)
            buf_format(out, "%7zu ", tally_count(&stats->by_action[action], rules.items[i].key));
        buf_byte(out, ' ');
        escape_brief(out, rules.items[i].key);
        buf_byte(out, '\n');
    }
}

static void counts_field(Buf *out, const char *key, const Tally *tally)
{
    Ranking ranking = rank(out->arena, tally);
    json_format(out, "%s:{", key);
    for (size_t i = 0; i < ranking.count; i++) {
        json_put_string(out, ranking.items[i].key);
        buf_format(out, ":%zu", ranking.items[i].count);
    }
    json_close(out, '}');
}

void stats_write(Buf *out, const LogStats *stats)
{
    json_format(out, "{'schema':%d,'records':%zu", AUDIT_SCHEMA, (size_t)stats->records);
    json_optional_field(out, "first", stats->first);
    json_optional_field(out, "last", stats->last);
    json_int_field(out, "observed", (int64_t)stats->observed);
    json_int_field(out, "stops", (int64_t)stats->stops);
    json_int_field(out, "waived", (int64_t)stats->waived);
    json_int_field(out, "trials", (int64_t)stats->trials);
    json_int_field(out, "prompts_saved", (int64_t)stats->approved);
    counts_field(out, "verdicts", &stats->verdicts);
    counts_field(out, "sources", &stats->sources);
    counts_field(out, "agents", &stats->agents);
    counts_field(out, "runs", &stats->statuses);

    Ranking rules = rank(out->arena, &stats->rules);
    json_format(out, "'rules':[");
    for (size_t i = 0; i < rules.count; i++) {
        json_format(out, "{'rule':%.*s,'records':%zu", STR_ARG(rules.items[i].key),
                    rules.items[i].count);
        for (Action action = ACTION_DENY; action < ACTION_OFF; action++)
            json_int_field(out, action_name(action),
                           (int64_t)tally_count(&stats->by_action[action], rules.items[i].key));
        json_close(out, '}');
    }
    buf_text(out, "]}\n");
}
