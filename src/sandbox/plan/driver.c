#include "sandbox/plan/driver.h"

#include <stdlib.h>

#include "value/codec.h"
#include "value/path.h"

enum { MOST_ARGUMENT_BYTES = 120000 };

/* No variable is set until the supervisor is in control, so that none can load code before then. */
static const char prologue[] = "echo >&3 && read -r stile_leave <&3 || exit 125\n";

/* save SOURCE NAME WORKSPACE. Only the sandbox's own mounts are in reach even if a link wins a
 * race. */
static const char save_function[] =
    "save() (\n"
    "  set -f; IFS=/; path=$3\n"
    "  for part in $2; do\n"
    "    path=$path/$part\n"
    "    [ ! -L \"$path\" ] || { echo 'stile: a file is never saved through a link' >&2; exit 1; "
    "}\n"
    "  done\n"
    "  command -p mkdir -p \"${path%/*}\" && command -p cat \"$1\" >\"$path\"\n"
    ")\n";

static const char epilogue[] = "steps 3>&-\n"
                               "echo $? >&3\n"
                               "read -r stile_leave <&3\n";

static void add_word(Buf *out, Str word)
{
    buf_add(out, codec_shell_quote(out->arena, word));
}

static void add_export(Buf *out, const char *name, Str value)
{
    buf_format(out, "export %s=", name);
    add_word(out, value);
    buf_byte(out, '\n');
}

Str driver_step_path(const Plan *plan, size_t index)
{
    if (plan->script.len)
        return path_below(plan->arena, STR(SANDBOX_SCRIPTS), path_name(plan->script).ptr);
    Language language = plan->job->steps[index].language;
    return str_format(plan->arena, "/stile/%zu.%.*s", index + 1,
                      STR_ARG(language_extension(language)));
}

Str driver_site_packages(const Plan *plan)
{
    if (!plan->python.library.len)
        return (Str){0};
    return str_format(plan->arena, SANDBOX_HOME "/.local/lib/%.*s/site-packages",
                      STR_ARG(plan->python.library));
}

static void add_search_paths(Buf *out, const Plan *plan)
{
    Buf path = {plan->arena}, modules = {plan->arena};
    Str folder = path_parent(plan->python.path), packages = driver_site_packages(plan);
    buf_text(&path, SANDBOX_HOME "/.local/bin:");
    if (folder.len && !str_is(folder, "/usr/bin"))
        buf_format(&path, "%.*s:", STR_ARG(folder));
    for (size_t i = 0; i < plan->toolchains.path.count; i++)
        buf_format(&path, "%.*s:", STR_ARG(plan->toolchains.path.items[i]));
    buf_text(&path, "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin:/stile/bin");
    add_export(out, "PATH", buf_str(&path));

    /* A project's imports work as they do outside. */
    bool is_project = plan->job->settings.project.len > 0;
    buf_text(&modules, is_project ? "" : SANDBOX_WORKSPACE);
    Str venv = plan->python.venv;
    if (venv.len && packages.len && !path_within(venv, plan->workspace)) /* which ignores them */
        buf_format(&modules, "%s%s", is_project ? "" : ":", packages.ptr);
    if (modules.len)
        add_export(out, "PYTHONPATH", buf_str(&modules));
    if (is_project && venv.len)
        add_export(out, "VIRTUAL_ENV", venv);
    for (size_t i = 0; i < plan->toolchains.variables.count; i++) {
        Str value = plan->toolchains.variables.items[i];
        Str name = str_copy(plan->arena, str_cut(&value, '='));
        add_export(out, name.ptr, value);
    }
}

static void add_proxy(Buf *out, const Plan *plan)
{
    static const char *const names[] = {"http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        add_export(out, names[i], str_format(plan->arena, "http://127.0.0.1:%d", PROXY_PORT));
    /* Loopback means the sandbox's own, unless the host's was granted. */
    for (size_t i = 0; i < plan->network.grants.count; i++)
        if (host_is_loopback(plan->network.grants.items[i].host))
            return;
    add_export(out, "no_proxy", STR("localhost,127.0.0.1,::1"));
}

Str sandbox_variable(const RunIo *io, Str name)
{
    for (size_t i = io->variables.count; i-- > 0;) {
        Str value = io->variables.items[i];
        if (str_take(&value, name) && str_take(&value, STR("=")))
            return value;
    }
    return str_of(getenv(name.ptr));
}

static void add_environment(Buf *out, const Plan *plan)
{
    /* Unbuffered, so that a killed script's output is kept; no bytecode, as it is no artifact. */
    buf_text(out, "export HOME=" SANDBOX_HOME " USER=user LANG=C.UTF-8 TMPDIR=/tmp MPLBACKEND=Agg "
                  "PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1\n");
    add_search_paths(out, plan);
    if (plan->network.grants.count)
        add_proxy(out, plan);
    const StrVec *granted = &plan->job->settings.env;
    for (size_t i = 0; i < granted->count; i++) {
        Str value = sandbox_variable(&plan->job->io, granted->items[i]);
        if (value.ptr)
            add_export(out, granted->items[i].ptr, value);
    }
}

static void add_step(Buf *out, const Plan *plan, size_t index)
{
    const Runnable *step = &plan->job->steps[index];
    Str script = plan->script.len ? plan->script : driver_step_path(plan, index);
    if (step->filename.len) {
        buf_format(out, "  save %s ", script.ptr);
        add_word(out, step->filename);
        buf_byte(out, ' ');
        add_word(out, plan->workspace);
        buf_text(out, " &&\n");
        script = path_join(plan->arena, plan->workspace, step->filename);
    }
    if (step->language == LANG_UNKNOWN)
        return;
    buf_text(out, "  ");
    bool is_node = language_family(step->language) == LANG_JAVASCRIPT;
    add_word(out, is_node                         ? plan->node
                  : step->language == LANG_PYTHON ? plan->python.path
                                                  : STR("/bin/bash"));
    /* Node finds modules from where a script lies, so one with no place of its own is given as
     * text, if an argument can hold it. */
    bool as_text = step->language == LANG_JAVASCRIPT && !plan->script.len && !step->filename.len &&
                   step->code.len < MOST_ARGUMENT_BYTES;
    buf_text(out, as_text ? " --eval=\"$(command -p cat " : " ");
    add_word(out, script);
    buf_text(out, as_text ? ")\"" : "");
    buf_text(out, " &&\n");
}

Str driver_script(const Plan *plan)
{
    Buf out = {plan->arena};
    buf_text(&out, prologue);
    /* Only now, since a dry run's overlay has just been put there. */
    buf_text(&out, "cd ");
    add_word(&out, sandbox_start_folder(&plan->job->settings));
    buf_text(&out, " && unset OLDPWD || exit 125\n");
    add_environment(&out, plan);
    if (plan->job->resident) {
        buf_text(&out, "exec /bin/bash " SANDBOX_KEEPER " ");
        add_word(&out, plan->python.path);
        buf_byte(&out, ' ');
        add_word(&out, plan->node.len ? plan->node : STR("node"));
        return buf_str(&out);
    }
    buf_text(&out, save_function);
    buf_text(&out, "steps() {\n");
    for (size_t i = 0; i < plan->job->step_count; i++)
        add_step(&out, plan, i);
    buf_text(&out, "  :\n}\n");
    buf_text(&out, epilogue);
    return buf_str(&out);
}
