#include "sandbox/plan/system_files.h"

#include <sys/stat.h>

#include "os/folder.h"
#include "sandbox/guard/git.h"

/* Of /etc, only what interpreters and their libraries need. */
static const char *const system_paths[] = {
    "/usr /bin /sbin /lib /lib32 /lib64",
    "/etc/alternatives /etc/ld.so.cache /etc/localtime /etc/os-release /etc/mime.types",
    "/etc/protocols /etc/services /etc/fonts /etc/matplotlibrc",
    "/etc/R /etc/java /etc/chromium /etc/chromium.d /etc/chromium-browser",
    /* Certificates, as Debian, Arch, Red Hat and SUSE keep them. Private keys lie close by. */
    "/etc/ssl/certs /etc/ssl/cert.pem /etc/ssl/openssl.cnf /etc/ca-certificates/extracted",
    "/etc/pki/ca-trust/extracted /etc/pki/tls/certs /etc/pki/tls/cert.pem /etc/pki/tls/openssl.cnf",
    "/etc/pki/tls/openssl.d /etc/pki/java /etc/crypto-policies",
    "/etc/ssl/ca-bundle.pem /var/lib/ca-certificates",
};
#define VERSIONED_PATHS "/etc/java-*"

/* What only builds need. */
#define BUILD_PATHS                                                                                \
    "/etc/debian_version /etc/ld.so.conf /etc/ld.so.conf.d /etc/maven/m2.conf /etc/maven/logging " \
    "/etc/perl /var/cache/fontconfig"

static const struct {
    const char *path, *contents;
} own_files[] = {
    {"/etc/passwd", "user:x:1000:1000::" SANDBOX_HOME ":/bin/bash\n"
                    "nobody:x:65534:65534::/:/bin/false\n"},
    {"/etc/group", "user:x:1000:\nnogroup:x:65534:\n"},
    {"/etc/nsswitch.conf", "hosts: files dns\n"},
    /* The system is read-only, so pip falls back to the sandbox's home and breaks nothing. */
    {"/etc/pip.conf", "[global]\nbreak-system-packages = true\ndisable-pip-version-check = true\n"
                      "no-cache-dir = true\n"},
};

static void add_path(Plan *plan, Str path)
{
    Str source = str_concat(plan->arena, plan->job->settings.rootfs, path);
    const char *inside = source.ptr + plan->job->settings.rootfs.len;
    struct stat status;
    if (lstat(source.ptr, &status) != 0)
        return;
    /* A link is copied, so that it is resolved inside. */
    if (S_ISLNK(status.st_mode))
        PLAN_ADD(plan, "--symlink", entry_link_target(plan->arena, source.ptr).ptr, inside);
    else
        PLAN_ADD(plan, "--ro-bind", source.ptr, inside);
}

static void add_paths(Plan *plan, const char *paths)
{
    for (Str rest = str_of(paths); rest.len;)
        add_path(plan, str_cut(&rest, ' '));
}

static void add_versioned_paths(Plan *plan)
{
    Str pattern = STR(VERSIONED_PATHS), folder = path_parent(pattern);
    Str prefix = str_slice(pattern, folder.len + 1, pattern.len - 1);
    FolderEntries entries = {0};
    folder_list(plan->arena, str_concat(plan->arena, plan->job->settings.rootfs, folder).ptr,
                SIZE_MAX, &entries);
    for (size_t i = 0; i < entries.count; i++)
        if (str_starts(entries.items[i].name, prefix))
            add_path(plan, path_join(plan->arena, folder, entries.items[i].name));
}

/* The C library counts processors here, so os.cpu_count() and its like agree with the cores. */
static void add_cores(Plan *plan)
{
    Buf list = {plan->arena};
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &plan->cores))
            buf_format(&list, "%s%zu", list.len ? "," : "", core);
    buf_byte(&list, '\n');
    plan_add_file(plan, "/sys/devices/system/cpu/online", buf_str(&list));
}

/* The home is not there to say who commits. */
static void add_git_identity(Plan *plan)
{
    static const char *const keys[] = {"user.name", "user.email"};
    Buf text = {plan->arena};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Str value = git_user_setting(plan->arena, keys[i]);
        if (!value.len)
            continue;
        buf_format(&text, "[user]\n%s = \"", keys[i] + strlen("user."));
        for (size_t at = 0; at < value.len; at++)
            buf_format(&text, "%s%c", strchr("\"\\", value.ptr[at]) ? "\\" : "", value.ptr[at]);
        buf_text(&text, "\"\n");
    }
    if (text.len)
        plan_add_file(plan, "/etc/gitconfig", buf_str(&text));
}

void system_files_add(Plan *plan)
{
    const SandboxSettings *settings = &plan->job->settings;
    for (size_t i = 0; i < COUNT_OF(system_paths); i++)
        add_paths(plan, system_paths[i]);
    add_versioned_paths(plan);
    if (settings->project.len)
        add_paths(plan, BUILD_PATHS);
    for (size_t i = 0; i < COUNT_OF(own_files); i++)
        plan_add_file(plan, own_files[i].path, str_of(own_files[i].contents));
    plan_add_file(plan, "/etc/hosts", network_hosts_file(plan->arena, &plan->network));
    add_cores(plan);
    if (settings->write.len && folder_holds(plan->arena, settings->write, ".git"))
        add_git_identity(plan);
}
