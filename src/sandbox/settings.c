/* Checks a run's grants and completes its limits. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "os/folder.h"
#include "sandbox/net/address.h"
#include "sandbox/sandbox.h"
#include "sandbox/system.h"
#include "value/path.h"

/* Keeps the arithmetic on limits far from overflow. */
#define LARGEST_LIMIT ((uint64_t)1 << 50)

/* A build takes far more than a script. */
static const RunLimits project_limits = {
    .milliseconds = 30 * 60 * 1000L,
    .cores = 64,
    .memory = 4096 * MIB,
    .processes = 2048,
    .disk = 4096 * MIB,
    .open_files = 4096,
    .output = 16 * MIB,
    .artifacts = 1000,
    .artifact_bytes = 128 * MIB,
};

static void settle_limits(RunLimits *limits, const RunLimits *usual)
{
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++) {
        uint64_t limit = limits->all[i];
        limits->all[i] = !limit ? usual->all[i] : limit < LARGEST_LIMIT ? limit : LARGEST_LIMIT;
    }
}

/* Each of these returns what is wrong with one grant, or NULL after making it canonical. */
typedef const char *Settler(Arena *arena, Str *grant);

static const char *settle_path(Arena *arena, Str *path)
{
    char real[PATH_MAX];
    Str home = str_of(getenv("HOME"));
    if (!realpath(str_copy(arena, path_expand_user(arena, home, *path)).ptr, real))
        return error_text(errno);
    *path = str_copy(arena, str_of(real));
    return NULL;
}

static const char *settle_folder(Arena *arena, Str *path)
{
    const char *fault = settle_path(arena, path);
    struct stat status;
    if (!fault && (stat(path->ptr, &status) != 0 || !S_ISDIR(status.st_mode)))
        return error_text(ENOTDIR);
    return fault;
}

static bool is_kernel_folder(Str path)
{
    return path_within(path, STR("/proc")) || path_within(path, STR("/sys")) ||
           (path_within(path, STR("/dev")) && !str_starts(path, STR("/dev/shm/")));
}

static const char *settle_write(Arena *arena, Str *path)
{
    const char *fault = settle_folder(arena, path);
    /* The gate lets code do anything to its workspace. */
    Str home = STR("~");
    if (!fault && (is_kernel_folder(*path) ||
                   str_among(*path, "/ /boot /etc /home /opt /root /run /srv /usr /var") ||
                   (!settle_path(arena, &home) && str_equal(*path, home))))
        return "a home or a system directory is not a workspace; grant something narrower";
    return fault;
}

/* At its own path, a project would cover what the sandbox has there. */
static const char *settle_project(Arena *arena, Str *path)
{
    const char *fault = settle_write(arena, path);
    Str home = STR("~");
    if (!fault && (path_within(*path, STR("/stile")) ||
                   str_among(*path, "/tmp /var/tmp /bin /lib /sbin " SANDBOX_HOME) ||
                   (!settle_path(arena, &home) && path_within(home, *path))))
        return "a project cannot hold the home, or be a folder that the sandbox has of its own";
    return fault;
}

/* The name stays as it was given, though it may be a link's. */
static const char *settle_input(Arena *arena, Str *path)
{
    Str real = *path;
    struct stat status;
    const char *fault = settle_path(arena, &real);
    if (fault)
        return fault;
    if (stat(real.ptr, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file; `--read` shows a folder";
    if (access(real.ptr, R_OK) != 0)
        return error_text(errno);
    *path = path_expand_user(arena, str_of(getenv("HOME")), *path);
    *path = str_copy(arena, path_join(arena, folder_current(arena), *path));
    return NULL;
}

static const char *settle_read(Arena *arena, Str *path)
{
    const char *fault = settle_path(arena, path);
    if (!fault && (is_kernel_folder(*path) || path_within(*path, STR("/stile")) ||
                   str_among(*path, "/ /tmp /var/tmp /home " SANDBOX_HOME " " SANDBOX_WORKSPACE)))
        return "the sandbox has a folder of its own there; grant something narrower";
    return fault;
}

static const char *settle_host(Arena *arena, Str *host)
{
    Endpoint grant;
    if (!grant_parse(arena, *host, &grant))
        return "write HOST or HOST:PORT, such as pypi.org, *.example.com or 127.0.0.1:8000";
    if (address_kind(grant.host) == ADDRESS_METADATA)
        return "cloud metadata addresses are never reachable";
    *host = endpoint_text(arena, grant);
    return NULL;
}

static const char *settle_variable(Arena *arena, Str *name)
{
    size_t length = 0;
    while (is_word(str_at(*name, length)))
        length++;
    if (length == 0 || length < name->len || is_digit(name->ptr[0])) {
        *name = str_slice(*name, 0, str_find_byte(*name, '=')); /* a value may be a secret */
        return "give only a variable's name, and set its value in the environment";
    }
    *name = str_copy(arena, *name);
    return NULL;
}

static Str settle(Arena *arena, const char *what, Settler *settler, Str *grant)
{
    const char *fault = settler(arena, grant);
    return fault ? str_format(arena, "cannot %s '%.*s': %s", what, STR_ARG(*grant), fault)
                 : (Str){0};
}

static Str settle_list(Arena *arena, const char *what, Settler *settler, StrVec *grants)
{
    StrVec given = *grants; /* which may be a shared policy's */
    *grants = (StrVec){0};
    for (size_t i = 0; i < given.count; i++) {
        Str grant = given.items[i], error = settle(arena, what, settler, &grant);
        if (error.len)
            return error;
        PUSH(arena, grants, grant);
    }
    return (Str){0};
}

static Str settle_workspace(Arena *arena, SandboxSettings *settings)
{
    if (!settings->project.len)
        return settings->write.len
                   ? settle(arena, "grant writing to", settle_write, &settings->write)
                   : (Str){0};
    Str error = settle(arena, "start in", settle_folder, &settings->project);
    if (error.len)
        return error;
    if (!settings->write.len) {
        Place place = {.cwd = settings->project};
        place_discover(arena, &place);
        settings->write = place.workspace;
    }
    error = settle(arena, "take as the project", settle_project, &settings->write);
    if (!path_within(settings->project, settings->write))
        settings->project = settings->write;
    return error;
}

static Str settle_inputs(Arena *arena, SandboxSettings *settings)
{
    const StrVec *inputs = &settings->inputs;
    if (inputs->count && settings->write.len)
        return STR("inputs go into a fresh workspace, so none can be given with a granted one");
    Str error = settle_list(arena, "use the input", settle_input, &settings->inputs);
    for (size_t i = 0; !error.len && i < inputs->count; i++)
        for (size_t k = 0; k < i; k++)
            if (str_equal(path_name(inputs->items[i]), path_name(inputs->items[k])))
                return str_format(arena, "two inputs are called '%s'",
                                  path_name(inputs->items[i]).ptr);
    return error;
}

Str sandbox_settle(Arena *arena, SandboxSettings *settings)
{
    settle_limits(&settings->limits, settings->project.len ? &project_limits : &default_run_limits);
    if (settings->limits.open_files < LIMIT_FEWEST_OPEN_FILES)
        return str_format(arena, "the limit `open_files` is below %d, which a shell needs",
                          LIMIT_FEWEST_OPEN_FILES);
    Str error = settle_list(arena, "grant the host", settle_host, &settings->hosts);
    if (!error.len)
        error = settle_list(arena, "grant the variable", settle_variable, &settings->env);
    if (!error.len)
        error = settle_list(arena, "grant reading", settle_read, &settings->read);
    if (!error.len)
        error = settle_workspace(arena, settings);
    if (!error.len)
        error = settle_inputs(arena, settings);
    if (!error.len && settings->rootfs.len)
        error = settle(arena, "use the root file system", settle_folder, &settings->rootfs);
    return error;
}
