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
    bool project, approve;
} Setup;

static Setup parse(Usage usage, bool installing, int argc, char **argv)
{
    Setup setup = {0};
    const Option options[] = {
        {"project", NULL, "Use this project's settings, not your own", .flag = &setup.project},
        {installing ? "approve" : NULL, NULL, APPROVE_HELP, .flag = &setup.approve},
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
        return agent->project_file
                   ? str_format(arena, "%.*s/%s", STR_ARG(root), agent->project_file)
                   : str_format(arena, "%.*s/%s/%s", STR_ARG(root), agent->folder, agent->file);
    }
    const char *folder = agent->folder_variable ? getenv(agent->folder_variable) : NULL;
    const char *home = getenv("HOME");
    if (folder && *folder)
        return str_format(arena, "%s/%s", folder, agent->file);
    if (!home || !*home)
        cli_fail("HOME is not set, so %s's settings cannot be found", agent->title);
    return str_format(arena, "%s/%s/%s", home, agent->folder, agent->file);
}

/* The row that says which settings the agent reads now. */
static const Agent *settings_owner(const Setup *setup, const Agent *agent)
{
    if (agent->installed_as)
        return agent_named(str_of(agent->installed_as));
    if (!agent->hides || entry_exists(settings_path(setup, agent).ptr))
        return agent;
    Agent *older = arena_copy(cli_arena(), agent, sizeof *agent);
    older->file = agent->hides;
    older->bare = false;
    Str text = {0};
    file_read_regular(cli_arena(), settings_path(setup, older).ptr, LIMIT_SETTINGS_BYTES, &text);
    return str_contains(text, STR("\"hooks\"")) ? older : agent;
}

static bool has_any(Str folder, const char *names)
{
    for (Str rest = str_of(names); rest.len && folder.len;) {
        Str name = str_cut(&rest, ' ');
        if (entry_exists(str_format(cli_arena(), "%.*s/%.*s", STR_ARG(folder), STR_ARG(name)).ptr))
            return true;
    }
    return false;
}

static bool is_on_this_machine(const Agent *agent)
{
    for (Str rest = str_of(getenv("PATH")); rest.len;)
        if (has_any(str_cut(&rest, ':'), agent->programs))
            return true;
    return has_any(str_of(getenv("HOME")), agent->traces ? agent->traces : agent->folder);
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
    if (setup->approve && agent->approves)
        PUSH(arena, &words, STR("--approve"));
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
    if (error && error != ENOENT && error != ENOTDIR)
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

/* False if the settings could not be changed. */
static bool change(const Setup *setup, const Agent *named, bool installing)
{
    const Agent *agent = settings_owner(setup, named);
    Str path = settings_path(setup, agent);
    Settings settings = read_settings(setup, agent, path);
    SettingsEdit edit =
        (installing ? settings_install : settings_uninstall)(cli_arena(), &settings);
    if (edit.problem.len) {
        cli_warn("error: %s:%.*s; the file was left as it is", path.ptr, STR_ARG(edit.problem));
        return false;
    }
    bool changes = !str_equal(edit.text, settings.text);
    unsigned mode = setup->project ? 0644 : 0600;
    if (str_starts(edit.text, STR("#!")))
        mode |= (mode & 0444) >> 2;
    int error = changes ? write_settings(path, edit.text, mode) : 0;
    if (error) {
        cli_warn("error: cannot write %s: %s", path.ptr, strerror(error));
        return false;
    }
    if (changes)
        say(named, installing ? "installed in " : "removed from ", path);
    else
        say(named, installing ? "already installed in " : "not installed in ", path);
    if (installing && changes && agent->after_install)
        cli_print(str_format(cli_arena(), "  %s\n", agent->after_install));
    if (setup->approve && !named->approves)
        cli_print(STR("  --approve does not apply to it, so its own prompts stay.\n"));
    return true;
}

static Installation inspect(const Setup *setup, const Agent *agent)
{
    agent = settings_owner(setup, agent);
    Settings settings = read_settings(setup, agent, settings_path(setup, agent));
    return settings_inspect(cli_arena(), &settings);
}

/* In the agent that is named, or else in each that is on this machine or has the hook. */
static int change_all(const Setup *setup, bool installing)
{
    StrVec operands = setup->args.operands;
    size_t tried = operands.count, done = 0;
    if (operands.count)
        done += change(setup, hook_agent_named(operands.items[0]), installing);
    for (const Agent *agent = table_agents; agent->present && !operands.count; agent++) {
        if (installing ? is_on_this_machine(agent) : inspect(setup, agent).words.count > 0) {
            tried++;
            done += change(setup, agent, installing);
        }
    }
    if (!tried && installing)
        cli_fail("found no coding agent on PATH or in your home folder; name one of: %s",
                 agent_names(cli_arena()));
    if (!tried)
        cli_print(STR("The hook is not installed in any agent.\n"));
    if (done && installing)
        cli_print(STR("To see it work, restart the agent and ask it to run `" HOOK_CANARY "`.\n"));
    return done == tried ? 0 : STATUS_ERROR;
}

int hook_install(int argc, char **argv)
{
    const Usage usage = {
        .name = "hook install",
        .operands = "[AGENT]",
        .about =
            "Adds stile's hook to an agent's settings, and keeps everything else in them. With no\n"
            "name, it does so for each agent on this machine. It is safe to repeat.\n"
            "`stile hook --help` lists the agents.",
        .examples = "stile hook install\nstile hook install --approve claude\n"
                    "stile hook install --project --policy strict cursor",
        .common = WITH_POLICY,
    };
    Setup setup = parse(usage, true, argc, argv);
    return change_all(&setup, true);
}

int hook_uninstall(int argc, char **argv)
{
    const Usage usage = {
        .name = "hook uninstall",
        .operands = "[AGENT]",
        .about = "Takes stile's hook out of an agent's settings; with no name, out of all.",
        .examples = "stile hook uninstall claude",
    };
    Setup setup = parse(usage, false, argc, argv);
    return change_all(&setup, false);
}

/* Sends the canary to the installed command. `*detail` is what came of it. */
static bool send_canary(const Agent *agent, StrVec words, Str *detail)
{
    Arena *arena = cli_arena();
    Str output = {0};
    bool succeeded;
    Str call = STR("{\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"" HOOK_CANARY "\"}}");
    int error = process_converse(arena, words, call, LIMIT_SETTINGS_BYTES, &output, &succeeded);
    Str proof = str_skip(output, str_find(output, STR(HOOK_CANARY_ANSWER)));
    if (proof.len && succeeded != agent->denies_by_status) {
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
    return words.count >= 3 && str_is(words.items[1], "hook") && agent_named(words.items[2]) &&
           (str_is(words.items[0], "stile") ||
            str_equal(entry_real_path(cli_arena(), str_copy(cli_arena(), words.items[0]).ptr),
                      process_program(cli_arena())));
}

typedef enum { HOOK_BROKEN, HOOK_ABSENT, HOOK_WORKING } HookState;

static HookState report_state(const Setup *setup, const Agent *agent)
{
    Str path = settings_path(setup, settings_owner(setup, agent));
    Installation found = inspect(setup, agent);
    if (!found.words.count && !found.problem.len) {
        if (setup->args.operands.count || is_on_this_machine(agent))
            say(agent, "not installed in ", path);
        return HOOK_ABSENT;
    }
    Str detail = found.problem;
    EntryStatus file;
    if (str_starts(str_of(agent->program), STR("#!")) && entry_status(path.ptr, &file) == 0 &&
        !(file.mode & 0100))
        detail = STR("the file is not executable");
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
    Setup setup = parse(usage, false, argc, argv);
    StrVec operands = setup.args.operands;
    bool seen[HOOK_WORKING + 1] = {false};
    if (operands.count)
        seen[report_state(&setup, hook_agent_named(operands.items[0]))] = true;
    for (const Agent *agent = table_agents; agent->present && !operands.count; agent++)
        if (!agent->installed_as || is_on_this_machine(agent))
            seen[report_state(&setup, agent)] = true;
    if (!operands.count && !seen[HOOK_BROKEN] && !seen[HOOK_WORKING])
        cli_print(STR("The hook is not installed in any agent; `stile hook install` adds it.\n"));
    return seen[HOOK_BROKEN] || !seen[HOOK_WORKING];
}
