/* `stile allow`. */
#include <stdlib.h>

#include "audit/record.h"
#include "audit/review/show.h"
#include "audit/waiver.h"
#include "cli/stop/exceptions.h"
#include "os/process.h"
#include "policy/load/trust.h"
#include "policy/tables.h"

#define DAY_MS (24ULL * 60 * 60 * 1000)

static Str describe(const Waiver *waiver)
{
    Arena *arena = cli_arena();
    Str term = waiver->kind == WAIVER_TIMED
                   ? str_concat(arena, STR("until "), record_time(arena, waiver->until))
               : waiver->kind == WAIVER_ONCE ? STR("once")
                                             : STR("always");
    return str_format(arena, "%.*s  %.*s  %.*s  in %.*s",
                      STR_ARG(str_slice(waiver->id, 0, STOP_SHORT_ID)), STR_ARG(term),
                      STR_ARG(waiver->what), STR_ARG(waiver->workspace));
}

static int list_waivers(void)
{
    Waivers waivers = waiver_list(cli_arena());
    size_t shown = 0;
    for (size_t i = 0; i < waivers.count; i++)
        if ((waivers.items[i].kind != WAIVER_ALWAYS || exceptions_exist(waivers.items[i].id)) &&
            ++shown)
            cli_say("%s", describe(&waivers.items[i]).ptr);
    if (!shown)
        cli_warn("nothing is waived");
    return 0;
}

static int revoke_waivers(Str id)
{
    Waivers waivers = waiver_list(cli_arena());
    int status = STATUS_NO_STOP;
    for (size_t i = 0; i < waivers.count; i++) {
        const Waiver *waiver = &waivers.items[i];
        if (!str_starts(waiver->id, id) && !str_is(id, "all"))
            continue;
        exceptions_remove(waiver->id);
        int error = waiver_revoke(cli_arena(), waiver->id);
        if (error)
            cli_fail("cannot revoke the waiver: %s", strerror(error));
        cli_say("revoked %s", describe(waiver).ptr);
        status = 0;
    }
    if (status)
        cli_warn("there is no waiver %s; `stile allow --list` shows them", id.ptr);
    return status;
}

/* The gate denies this command to an agent wherever it can see it. These catch it where the gate
 * cannot: under another name, or inside a program that the agent has started. */
static void refuse_agents(const Policy *policy, const LatestStop *stop)
{
    const char *sign = NULL;
    const Patterns *variables = &policy_list(policy, STR("agent-variables"))->patterns;
    Str session = log_text(cli_arena(), stop->records.items[0].json, "task");
    for (size_t i = 0; i < variables->count; i++) {
        Str entry = variables->items[i].text;
        const char *name = str_copy(cli_arena(), str_cut(&entry, '=')).ptr;
        Str value = str_of(getenv(name));
        sign = value.len && (!entry.len || str_equal(value, session)) ? name : sign;
    }
    if (sign)
        cli_fail("only the user may waive a stop, and %s says that an agent runs this; use a "
                 "terminal of your own",
                 sign);
    if (!str_starts(path_name(cli_own_name()), STR("stile")))
        cli_fail("stile waives a stop only when it is called by its own name");
}

static Str summary_of(const LatestStop *stop)
{
    Arena *arena = cli_arena();
    for (const Json *finding = log_findings(stop->records.items[0].json); finding;
         finding = finding->next)
        if (!json_is(json_get(finding, "action"), "warn"))
            return str_format(arena, "%.*s: %.*s", STR_ARG(log_text(arena, finding, "rule")),
                              STR_ARG(log_text(arena, finding, "message")));
    return (Str){0};
}

static void add_exceptions(const Policy *policy, const LatestStop *stop, Str reason)
{
    Arena *arena = cli_arena();
    if (!reason.len)
        reason = str_concat(arena, STR("allowed by the user on "),
                            str_slice(record_time(arena, clock_now()), 0, strlen("2027-06-30")));
    StrVec entries = exceptions_add(stop, reason);
    cli_say("added to the exceptions in %s:", user_policy_path(arena).ptr);
    for (size_t i = 0; i < entries.count; i++)
        cli_say("  - %s", entries.items[i].ptr);
    if (!str_equal(log_text(arena, stop->records.items[0].json, "policy_hash"),
                   policy_settings(policy)->hash))
        cli_warn(
            "another policy made this stop; where --policy names one, your own file is not read");
}

static int grant(const Args *args, Str time, bool always)
{
    uint64_t milliseconds = DAY_MS;
    if (time.len &&
        (!parse_duration(time, &milliseconds) || !milliseconds || milliseconds > 30 * DAY_MS))
        cli_fail("--for takes a time of at most 30 days, such as 90s, 30m or 8h, not '%s'",
                 time.ptr);
    LatestStop stop = stop_find_latest(args, true);
    if (!stop.records.count)
        return STATUS_NO_STOP;
    const Policy *policy = cli_load_policy(args);
    refuse_agents(policy, &stop);
    Buf out = {cli_arena()};
    for (size_t i = 0; i < stop.records.count; i++)
        log_show(&out, cli_style(STANDARD_OUTPUT), &stop.records.items[i]);
    cli_print(buf_str(&out));

    if (always)
        add_exceptions(policy, &stop, cli_option(args, "reason"));
    Waiver waiver = {
        .id = stop.id,
        .kind = always     ? WAIVER_ALWAYS
                : time.len ? WAIVER_TIMED
                           : WAIVER_ONCE,
        .until = always ? INT64_MAX : clock_now() + (int64_t)milliseconds,
        .workspace = stop.workspace,
        .what = summary_of(&stop),
    };
    int error = waiver_grant(cli_arena(), &waiver);
    if (error)
        cli_fail("cannot store the waiver in %s: %s", waiver_store_path(cli_arena()).ptr,
                 strerror(error));
    cli_say("allowed %s", describe(&waiver).ptr);
    return 0;
}

int cli_allow(const Args *args)
{
    Str time = cli_option(args, "for"), revoke = cli_option(args, "revoke");
    bool always = cli_flag(args, "always"), list = cli_flag(args, "list");
    if (!!time.len + always + list + !!revoke.len > 1)
        cli_fail("give only one of --for, --always, --list and --revoke");
    if (cli_flag(args, "reason") && !always)
        cli_fail("--reason goes with --always");
    return list ? list_waivers() : revoke.len ? revoke_waivers(revoke) : grant(args, time, always);
}
