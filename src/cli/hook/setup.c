/* `stile hook install`, `uninstall` and `status`. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "cli/hook/hook.h"
#include "hook/hook.h"
#include "hook/settings.h"
#include "hook/words.h"
#include "os/folder.h"
#include "os/process.h"

static Str settings_path(const Args *args, const Agent *agent)
{
    Arena *arena = cli_arena();
    if (cli_flag(args, "project")) {
        Place place = cli_place(args);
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
static const Agent *settings_owner(const Args *args, const Agent *agent)
{
    if (agent->installed_as)
        return agent_named(str_of(agent->installed_as));
    if (!agent->hides || entry_exists(settings_path(args, agent).ptr))
        return agent;
    Agent *older = arena_copy(cli_arena(), agent, sizeof *agent);
    older->file = agent->hides;
    older->bare = false;
    Str text = {0};
    file_read_regular(cli_arena(), settings_path(args, older).ptr, LIMIT_SETTINGS_BYTES, &text);
    return str_contains(text, STR("\"hooks\"")) ? older : agent;
}

static bool has_any(Str folder, const char *names)
{
    for (Str rest = str_of(names); rest.len && folder.len;) {
        Str name = str_cut(&rest, ' ');
        if (entry_exists(cli_text("%.*s/%.*s", STR_ARG(folder), STR_ARG(name))))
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
        if (candidate.ptr[0] == '/' && str_equal(entry_real_path(cli_arena(), candidate), self))
            return shared ? STR("stile") : candidate;
    }
    return self;
}

static StrVec hook_command(const Args *args, const Agent *agent)
{
    Arena *arena = cli_arena();
    StrVec words = {0};
    PUSH(arena, &words, own_program(cli_flag(args, "project")));
    PUSH(arena, &words, STR("hook"));
    PUSH(arena, &words, str_of(agent->name));
    if (cli_flag(args, "approve") && agent->approves)
        PUSH(arena, &words, STR("--approve"));
    Str policy = args->policy;
    if (policy.len) {
        cli_load_policy(args); /* a bad one would block every call */
        PUSH(arena, &words, STR("--policy"));
        PUSH(arena, &words, policy_preset(policy) ? policy : entry_real_path(cli_arena(), policy));
    }
    return words;
}

static Settings read_settings(const Args *args, const Agent *agent, Str path)
{
    Settings settings = {agent, .words = hook_command(args, agent)};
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
    Str real = entry_real_path(cli_arena(), path);
    EntryStatus status;
    if (real.len && entry_status(real.ptr, &status) == 0)
        return file_replace(real.ptr, text, status.mode);
    if (entry_exists(path.ptr))
        cli_fail("%s: is a link to a file that does not exist", path.ptr);
    int error = file_make_parents(path.ptr, 0777);
    return error ? error : file_replace(path.ptr, text, mode);
}

/* False if the settings could not be changed. */
static bool change(const Args *args, const Agent *named, bool installing)
{
    const Agent *agent = settings_owner(args, named);
    Str path = settings_path(args, agent);
    Settings settings = read_settings(args, agent, path);
    SettingsEdit edit =
        (installing ? settings_install : settings_uninstall)(cli_arena(), &settings);
    if (edit.problem.len) {
        cli_warn("error: %s:%.*s; the file was left as it is", path.ptr, STR_ARG(edit.problem));
        return false;
    }
    bool changes = !str_equal(edit.text, settings.text);
    unsigned mode = cli_flag(args, "project") ? 0644 : 0600;
    if (str_starts(edit.text, STR("#!")))
        mode |= (mode & 0444) >> 2;
    int error = changes ? write_settings(path, edit.text, mode) : 0;
    if (error) {
        cli_warn("error: cannot write %s: %s", path.ptr, strerror(error));
        return false;
    }
    cli_say("%s: %s %s", named->title,
            changes ? (installing ? "installed in" : "removed from")
                    : (installing ? "already installed in" : "not installed in"),
            path.ptr);
    if (installing && changes && agent->after_install)
        cli_print(str_format(cli_arena(), "  %s\n", agent->after_install));
    if (cli_flag(args, "approve") && !named->approves)
        cli_print(STR("  --approve does not apply to it, so its own prompts stay.\n"));
    return true;
}

static Installation inspect(const Args *args, const Agent *agent)
{
    agent = settings_owner(args, agent);
    Settings settings = read_settings(args, agent, settings_path(args, agent));
    return settings_inspect(cli_arena(), &settings);
}

/* In the agent that is named, or else in each that is on this machine or has the hook. */
static int change_all(const Args *args, bool installing)
{
    StrVec operands = args->operands;
    size_t tried = operands.count, done = 0;
    if (operands.count)
        done += change(args, hook_agent_named(operands.items[0]), installing);
    for (const Agent *agent = table_agents; agent->present && !operands.count; agent++) {
        if (installing ? is_on_this_machine(agent) : inspect(args, agent).words.count > 0) {
            tried++;
            done += change(args, agent, installing);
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

int cli_hook_install(const Args *args)
{
    return change_all(args, true);
}

int cli_hook_uninstall(const Args *args)
{
    return change_all(args, false);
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
            str_equal(entry_real_path(cli_arena(), words.items[0]), process_program(cli_arena())));
}

typedef enum { HOOK_BROKEN, HOOK_ABSENT, HOOK_WORKING } HookState;

static HookState report_state(const Args *args, const Agent *agent)
{
    Str path = settings_path(args, settings_owner(args, agent));
    Installation found = inspect(args, agent);
    if (!found.words.count && !found.problem.len) {
        if (args->operands.count || is_on_this_machine(agent))
            cli_say("%s: not installed in %s", agent->title, path.ptr);
        return HOOK_ABSENT;
    }
    Str detail = found.problem;
    EntryStatus file;
    if (str_starts(str_of(agent->program), STR("#!")) && entry_status(path.ptr, &file) == 0 &&
        !(file.mode & 0100))
        detail = STR("the file is not executable");
    if (!detail.len && cli_flag(args, "project") && !is_own_hook(found.words))
        detail = str_format(cli_arena(), "`%s` is not this stile's hook, so it was not tried",
                            plain_command(cli_arena(), found.words).ptr);
    bool working = !detail.len && send_canary(agent, found.words, &detail);
    cli_say("%s: %s: %s: %.*s", agent->title,
            working ? "installed, and denied the canary" : "NOT WORKING", path.ptr,
            STR_ARG(detail));
    if (working && agent->after_install)
        cli_print(str_format(cli_arena(), "  %s\n", agent->after_install));
    return working ? HOOK_WORKING : HOOK_BROKEN;
}

int cli_hook_status(const Args *args)
{
    StrVec operands = args->operands;
    bool seen[HOOK_WORKING + 1] = {false};
    if (operands.count)
        seen[report_state(args, hook_agent_named(operands.items[0]))] = true;
    for (const Agent *agent = table_agents; agent->present && !operands.count; agent++)
        if (!agent->installed_as || is_on_this_machine(agent))
            seen[report_state(args, agent)] = true;
    if (!operands.count && !seen[HOOK_BROKEN] && !seen[HOOK_WORKING])
        cli_print(STR("The hook is not installed in any agent; `stile hook install` adds it.\n"));
    return seen[HOOK_BROKEN] || !seen[HOOK_WORKING];
}
