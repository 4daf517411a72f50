#include "cli/stop/exceptions.h"

#include <errno.h>

#include "audit/waiver.h"
#include "os/folder.h"
#include "policy/load/trust.h"
#include "policy/yaml/write.h"
#include "value/edit.h"

static Str mark_of(Str id)
{
    return str_format(cli_arena(), " # stile allow %.*s", STR_ARG(str_slice(id, 0, STOP_SHORT_ID)));
}

/* Through any link, since the file often lives among dotfiles. */
static Str policy_path(void)
{
    Str path = user_policy_path(cli_arena());
    if (!path.len)
        cli_fail("HOME is not set, so your policy cannot be found");
    Str real = entry_real_path(cli_arena(), path);
    return real.len ? real : path;
}

static Str read_policy(void)
{
    Str path = policy_path(), text = STR("version: 1\n");
    int error = file_read_regular(cli_arena(), path.ptr, LIMIT_POLICY_BYTES, &text);
    if (error && error != ENOENT)
        cli_fail("%s: %s", path.ptr, strerror(error));
    return encoding_to_utf8(cli_arena(), text);
}

/* The text is tried beside the policy first, where its relative paths mean the same. */
static void write_policy(Str text)
{
    Str path = policy_path(), fault = {0};
    Str trial = str_concat(cli_arena(), user_policy_path(cli_arena()), STR(".new"));
    EntryStatus status;
    unsigned mode = entry_status(path.ptr, &status) == 0 ? status.mode : 0600;
    int error = file_make_parents(trial.ptr, 0700);
    if (!error && !(error = file_replace(trial.ptr, text, 0600))) {
        engine_load_policy(cli_arena(), trial, STR("/"), &fault);
        file_remove(trial.ptr);
    }
    if (fault.len)
        cli_fail("left %s as it was, since it would no longer load: %.*s", path.ptr,
                 STR_ARG(fault));
    if (error || (error = file_replace(path.ptr, text, mode)))
        cli_fail("cannot write %s: %s", path.ptr, strerror(error));
}

/* Each finding's waiver is lines of `- {rule: …, match: {…}, reason: WHY}`. */
static StrVec entries_for(const LatestStop *stop, Str reason)
{
    Arena *arena = cli_arena();
    Buf ending = {arena};
    buf_text(&ending, "project: ");
    yaml_put_text(&ending, stop->workspace);
    buf_text(&ending, ", reason: ");
    yaml_put_text(&ending, reason);
    StrVec entries = {0};
    for (size_t i = 0; i < stop->records.count; i++) {
        for (const Json *finding = log_findings(stop->records.items[i].json); finding;
             finding = finding->next) {
            Str lines = log_text(arena, finding, "waiver");
            if (!lines.len && !json_is(json_get(finding, "action"), "warn"))
                cli_fail("no exception to %s is narrow enough for this stop; use --for",
                         str_copy(arena, log_text(arena, finding, "rule")).ptr);
            while (lines.len) {
                Str line = str_skip(str_cut(&lines, '\n'), strlen("- "));
                line = str_slice(line, 0, line.len - strlen("reason: WHY}"));
                line = str_format(arena, "%.*s%s}", STR_ARG(line), buf_str(&ending).ptr);
                if (!strs_have(entries, line))
                    PUSH(arena, &entries, line);
            }
        }
    }
    return entries;
}

/* That of the first item below, or else ours. */
static Str indent_of_items(Str below)
{
    while (below.len) {
        Str line = str_cut(&below, '\n'), item = str_trim(line);
        if (item.len && item.ptr[0] != '#')
            return item.ptr[0] == '-' ? str_slice(line, 0, (size_t)(item.ptr - line.ptr))
                                      : STR("  ");
    }
    return STR("  ");
}

static Str with_entries(Str text, StrVec entries, Str mark)
{
    Arena *arena = cli_arena();
    const char *newline = str_contains(text, STR("\r\n")) ? "\r\n" : "\n";
    Str key = STR("\nexceptions:");
    text = str_format(arena, "\n%.*s%s", STR_ARG(text), str_ends(text, STR("\n")) ? "" : newline);
    if (!str_contains(text, key))
        text = str_format(arena, "%sexceptions:%s", text.ptr, newline);
    Str below = str_skip(text, str_find(text, key) + key.len);
    Str value = text_strip(below, STR(" \t"), SIDE_LEFT);
    bool is_flow = str_take(&value, STR("["));
    if (is_flow)
        below = value;
    else
        str_cut(&below, '\n');

    Buf out = {arena};
    buf_add(&out, str_slice(text, 1, text.len - below.len));
    buf_text(&out, is_flow ? newline : "");
    for (size_t i = 0; i < entries.count; i++)
        buf_format(&out, "%.*s%s%s%s%s%s", STR_ARG(indent_of_items(below)), is_flow ? "" : "- ",
                   entries.items[i].ptr, is_flow ? "," : "", mark.ptr, newline);
    buf_text(&out, is_flow ? "  " : "");
    buf_add(&out, below);
    return buf_str(&out);
}

static Str without_entries(Str text, Str mark)
{
    Buf out = {cli_arena()};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (!str_contains(line, mark))
            buf_format(&out, "%.*s\n", STR_ARG(line));
    }
    return buf_str(&out);
}

StrVec exceptions_add(const LatestStop *stop, Str reason)
{
    StrVec entries = entries_for(stop, reason);
    Str mark = mark_of(stop->id);
    write_policy(with_entries(without_entries(read_policy(), mark), entries, mark));
    return entries;
}

bool exceptions_exist(Str id)
{
    return str_contains(read_policy(), mark_of(id));
}

void exceptions_remove(Str id)
{
    if (exceptions_exist(id))
        write_policy(without_entries(read_policy(), mark_of(id)));
}
