/* `stile hook install`, `uninstall` and `status`. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "base/limits.h"
#include "cli/hook/hook.h"
#include "hook/hook.h"
#include "hook/settings.h"
#include "hook/words.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/process.h"

typedef struct {
    Args args;
    bool project;
} Setup;

static Setup parse(Usage usage, int argc, char **argv)
{
    Setup setup = {0};
    const Option options[] = {
        {"project", NULL, "Use this project's settings, not your own", .flag = &setup.project},
        {0},
    };
    usage.options = options;
    usage.max_operands = 1;
    setup.args = cli_parse(&usage, argc, argv);
    return setup;
}

static Str settings_path(const Setup *setup, const Agent *agent)
{
    Arena *arena = cli_arena();
    if (setup->project) {
        Place place = cli_place(&setup->args);
        Str root = place.workspace.len ? place.workspace : place.cwd;
        return str_format(arena, "%.*s/%s", STR_ARG(root), agent->project_file);
    }
    const char *folder = agent->folder_variable ? getenv(agent->folder_variable) : NULL;
    const char *home = getenv("HOME");
    if (folder && *folder)
        return str_format(arena, "%s/%s", folder, agent->file);
    if (!home || !*home)
        cli_fail("HOME is not set, so %s's settings cannot be found", agent->title);
    return str_format(arena, "%s/%s/%s", home, agent->folder, agent->file);
}

/* An agent's PATH need not be the user's, so the path is absolute. One on PATH is preferred, as a
 * link there outlives upgrades; a project's settings are shared, and then get the bare name. */
static Str own_program(bool shared)
{
    Str self = process_program(cli_arena());
    if (!self.len)
        cli_fail("cannot find where stile is installed: %s", strerror(errno));
    for (Str rest = str_of(getenv("PATH")); rest.len;) {
        Str candidate = str_concat(cli_arena(), str_cut(&rest, ':'), STR("/stile"));
        if (candidate.ptr[0] == '/' && str_equal(entry_real_path(cli_arena(), candidate.ptr), self))
            return shared ? STR("stile") : candidate;
    }
    return self;
}

static StrVec hook_command(const Setup *setup, const Agent *agent)
{
    Arena *arena = cli_arena();
    StrVec words = {0};
    PUSH(arena, &words, own_program(setup->project));
    PUSH(arena, &words, STR("hook"));
    PUSH(arena, &words, str_of(agent->name));
    Str policy = setup->args.policy;
    if (policy.len) {
        cli_load_policy(&setup->args); /* a bad one would block every call */
        PUSH(arena, &words, STR("--policy"));
        PUSH(arena, &words,
             policy_preset(policy) ? policy : entry_real_path(cli_arena(), policy.ptr));
    }
    return words;
}

static Settings read_settings(const Setup *setup, const Agent *agent, Str path)
{
    Settings settings = {agent, .words = hook_command(setup, agent)};
    int error = file_read_regular(cli_arena(), path.ptr, LIMIT_SETTINGS_BYTES, &settings.text);
    if (error && error != ENOENT)
        cli_fail("%s: %s", path.ptr, error == EINVAL ? "not a regular file" : strerror(error));
    return settings;
}

/* Goes through a link and keeps the file's mode, since settings often live among dotfiles. */
static int write_settings(Str path, Str text, unsigned mode)
{
    if (!text.len)
        return file_remove(path.ptr);
    Str real = entry_real_path(cli_arena(), path.ptr);
    EntryStatus status;
    if (real.len && entry_status(real.ptr, &status) == 0)
        return file_replace(real.ptr, text, status.mode);
    if (entry_exists(path.ptr))
        cli_fail("%s: is a link to a file that does not exist", path.ptr);
    int error = file_make_parents(path.ptr, 0777);
    return error ? error : file_replace(path.ptr, text, mode);
}

static void say(const Agent *agent, const char *state, Str detail)
{
    Buf out = {cli_arena()};
    buf_format(&out, "%s: %s", agent->title, state);
    escape_line(&out, detail);
    buf_byte(&out, '\n');
    cli_print(buf_str(&out));
}

static int change(const Setup *setup, bool installing)
{
    const Agent *agent = hook_agent_named(setup->args.operands.items[0]);
    Str path = settings_path(setup, agent);
    Settings settings = read_settings(setup, agent, path);
    SettingsEdit edit =
        (installing ? settings_install : settings_uninstall)(cli_arena(), &settings);
    if (edit.problem.len)
        cli_fail("%s:%.*s; the file was left as it is", path.ptr, STR_ARG(edit.problem));
    if (str_equal(edit.text, settings.text)) {
        say(agent, installing ? "already installed in " : "not installed in ", path);
        return 0;
    }
    int error = write_settings(path, edit.text, setup->project ? 0644 : 0600);
    if (error)
        cli_fail("cannot write %s: %s", path.ptr, strerror(error));
    say(agent, installing ? "installed in " : "removed from ", path);
    if (installing && agent->after_install)
        cli_print(str_format(cli_arena(), "%s\n", agent->after_install));
    if (installing)
        cli_print(STR("To see it work, restart the agent and ask it to run `" HOOK_CANARY "`.\n"));
    return 0;
}

int hook_install(int argc, char **argv)
{
    const Usage usage = {
        .name = "hook install",
        .operands = "AGENT",
        .about = "Adds stile's hook to the settings of claude, codex, gemini, cursor, copilot or\n"
                 "opencode, and keeps everything else in them. It is safe to repeat.",
        .examples =
            "stile hook install claude\nstile hook install --project --policy strict cursor",
        .common = WITH_POLICY,
        .min_operands = 1,
    };
    Setup setup = parse(usage, argc, argv);
    return change(&setup, true);
}

int hook_uninstall(int argc, char **argv)
{
    const Usage usage = {
        .name = "hook uninstall",
        .operands = "AGENT",
        .about = "Takes stile's hook out of an agent's settings.",
        .examples = "stile hook uninstall claude",
        .min_operands = 1,
    };
    Setup setup = parse(usage, argc, argv);
    return change(&setup, false);
}

/* Sends the canary to the installed command as the agent would. `*detail` is what came of it. */
static bool send_canary(const Agent *agent, StrVec words, Str *detail)
{
    Arena *arena = cli_arena();
    Str output = {0};
    bool succeeded;
    int error = process_converse(arena, words, hook_sample_input(arena, agent, STR(HOOK_CANARY)),
                                 LIMIT_SETTINGS_BYTES, &output, &succeeded);
    Str proof = str_skip(output, str_find(output, STR(HOOK_CANARY_ANSWER)));
    if (succeeded && proof.len) {
        str_cut(&proof, '(');
        *detail = str_cut(&proof, ')');
        return true;
    }
    Str cause = error        ? str_of(strerror(error))
                : output.len ? str_trim(output)
                             : STR("it did not deny the canary");
    *detail = str_format(arena, "`%s`: %.*s", plain_command(arena, words).ptr, STR_ARG(cause));
    return false;
}

/* A project's settings may be a stranger's, so they do not get to choose what we run. */
static bool is_own_hook(StrVec words)
{
    return words.count >= 3 && str_is(words.items[1], "hook") &&
           str_among(words.items[2], AGENT_NAMES) &&
           (str_is(words.items[0], "stile") ||
            str_equal(entry_real_path(cli_arena(), str_copy(cli_arena(), words.items[0]).ptr),
                      process_program(cli_arena())));
}

typedef enum { HOOK_BROKEN, HOOK_ABSENT, HOOK_WORKING } HookState;

static HookState report_state(const Setup *setup, const Agent *agent)
{
    Str path = settings_path(setup, agent);
    Settings settings = read_settings(setup, agent, path);
    Installation found = settings_inspect(cli_arena(), &settings);
    if (!found.words.count && !found.problem.len) {
        say(agent, "not installed in ", path);
        return HOOK_ABSENT;
    }
    Str detail = found.problem;
    if (!detail.len && setup->project && !is_own_hook(found.words))
        detail = str_format(cli_arena(), "`%s` is not this stile's hook, so it was not tried",
                            plain_command(cli_arena(), found.words).ptr);
    bool working = !detail.len && send_canary(agent, found.words, &detail);
    say(agent, working ? "installed, and denied the canary: " : "NOT WORKING: ",
        str_format(cli_arena(), "%s: %.*s", path.ptr, STR_ARG(detail)));
    if (working && agent->after_install)
        cli_print(str_format(cli_arena(), "  %s\n", agent->after_install));
    return working ? HOOK_WORKING : HOOK_BROKEN;
}

int hook_status(int argc, char **argv)
{
    const Usage usage = {
        .name = "hook status",
        .operands = "[AGENT]",
        .about =
            "Finds the hook in an agent's settings and sends it a harmless canary, which it must\n"
            "deny. Exits with 1 if a hook is broken, or if none is installed.",
        .examples = "stile hook status\nstile hook status --project claude",
    };
    Setup setup = parse(usage, argc, argv);
    StrVec operands = setup.args.operands;
    bool seen[HOOK_WORKING + 1] = {false};
    if (operands.count)
        seen[report_state(&setup, hook_agent_named(operands.items[0]))] = true;
    for (Str rest = STR(AGENT_NAMES); rest.len && !operands.count;)
        seen[report_state(&setup, hook_agent_named(str_cut(&rest, ' ')))] = true;
    return seen[HOOK_BROKEN] || !seen[HOOK_WORKING];
}
