#include "sandbox/files/artifacts.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/folder.h"
#include "sandbox/guard/git.h"
#include "sandbox/guard/guard.h"
#include "sandbox/system.h"
#include "value/path.h"

enum { MAX_COPIES = 1000, NUMBER_BYTES = 8 };

typedef struct {
    Arena *arena;
    const SandboxJob *job;
    int workspace, out;
    Outcome *outcome;
    uint64_t bytes_left;
    Guard guard; /* of `out`, where a delivered file would act just as in a granted workspace */
    Str error;
    const char *limit; /* the first that cost a file */
    uint64_t lost;     /* to a limit */
} Collector;

/* Opens a relative path, following no link on the way. With O_CREAT, makes its folders. */
static int open_beneath(int root, Str path, int flags, mode_t mode)
{
    int at = fcntl(root, F_DUPFD_CLOEXEC, 0);
    while (at >= 0 && path.len) {
        char name[PATH_MAX];
        Str part = str_cut(&path, '/');
        snprintf(name, sizeof name, "%.*s", STR_ARG(part));
        if (str_is(part, "..")) {
            fd_close(&at);
            errno = EXDEV;
            break;
        }
        if (path.len && flags & O_CREAT)
            mkdirat(at, name, ACCESSPERMS);
        int next = openat(at, name,
                          (path.len ? O_PATH | O_DIRECTORY : flags) | O_NOFOLLOW | O_CLOEXEC, mode);
        fd_close(&at);
        at = next;
    }
    return at;
}

int workspace_read(Arena *arena, int workspace, Str path, size_t limit, Str *contents)
{
    int fd = open_beneath(workspace, path, O_RDONLY | O_NONBLOCK | O_NOCTTY, 0);
    struct stat status;
    int error = fd < 0 || fstat(fd, &status) != 0 ? errno
                : S_ISREG(status.st_mode)         ? file_read_fd(arena, fd, limit, contents)
                                                  : EINVAL;
    fd_close(&fd);
    return error;
}

int workspace_write(int workspace, Str path, Str contents)
{
    int fd = open_beneath(workspace, path, O_WRONLY | O_CREAT | O_NONBLOCK | O_NOCTTY, DEFFILEMODE);
    /* Only a regular file can be truncated. */
    int error = fd < 0 || ftruncate(fd, 0) != 0 ? errno : file_write_fd(fd, contents);
    fd_close(&fd);
    return error;
}

static bool holds_same(int out, Str path, Str contents)
{
    Arena scratch = arena_make(SIZE_MAX, NULL);
    Str there = {0};
    bool same = workspace_read(&scratch, out, path, contents.len, &there) == 0 &&
                str_equal(there, contents);
    arena_release(&scratch);
    return same;
}

/* plot.png, plot.1.png, plot.2.png, … */
static Str numbered(char *buffer, Str path, int number)
{
    Str name = path_name(path);
    size_t dot = str_find_last_byte(name, '.');
    size_t stem = dot == NOT_FOUND || dot == 0 ? path.len : path.len - name.len + dot;
    if (number == 0)
        return path;
    snprintf(buffer, path.len + NUMBER_BYTES, "%.*s.%d%s", (int)stem, path.ptr, number,
             path.ptr + stem);
    return str_of(buffer);
}

/* Never replaces a file. Returns 0 or an errno value. */
static int deliver(int out, const TreeEntry *entry, Str contents, char *buffer, Str *saved_as)
{
    mode_t mode = entry->mode & S_IXUSR ? ACCESSPERMS : DEFFILEMODE;
    for (int number = 0; number < MAX_COPIES; number++) {
        Str path = numbered(buffer, entry->path, number);
        int fd = open_beneath(out, path, O_WRONLY | O_CREAT | O_EXCL, mode);
        int error = fd < 0 ? errno : file_write_fd(fd, contents);
        if (fd >= 0 && close(fd) != 0 && !error)
            error = errno;
        if (fd >= 0 && error)
            unlinkat(out, path.ptr, 0);
        if (error == EEXIST && !holds_same(out, path, contents))
            continue;
        if (error && error != EEXIST)
            return error;
        *saved_as = path;
        return 0;
    }
    return EEXIST;
}

static void skip(Collector *collector, Str path, const char *reason)
{
    Outcome *outcome = collector->outcome;
    if (outcome->skipped.count < LIMIT_SKIPPED)
        PUSH(collector->arena, &outcome->skipped, (Skipped){path, str_of(reason)});
    else
        outcome->files_omitted++;
}

static void skip_at_limit(Collector *collector, Str path, const char *limit)
{
    skip(collector, path, str_format(collector->arena, "over the `%s` limit", limit).ptr);
    collector->limit = collector->limit ? collector->limit : limit;
    collector->lost++;
}

static void fail_to_deliver(Collector *collector, Str path, const char *reason)
{
    if (collector->out >= 0 && !collector->error.len)
        collector->error = str_format(collector->arena, "cannot deliver '%s' to '%.*s': %s",
                                      path.ptr, STR_ARG(collector->job->io.out), reason);
}

static void skip_unread(Collector *collector, Str path, const char *reason)
{
    skip(collector, path, reason);
    fail_to_deliver(collector, path, reason);
}

static void collect_file(Collector *collector, const TreeEntry *entry)
{
    char *buffer = arena_alloc(collector->arena, entry->path.len + NUMBER_BYTES);
    bool keep = collector->job->io.keep_files;
    Artifact file = {entry->path};
    Str contents = {0};
    int undelivered = 0;

    /* Nothing may jump while this arena holds the file. */
    Arena scratch = arena_make(SIZE_MAX, NULL);
    int unread = workspace_read(keep ? collector->arena : &scratch, collector->workspace,
                                entry->path, collector->bytes_left, &contents);
    if (!unread) {
        file.size = contents.len;
        file.sha256 = sha256_of(contents);
        file.contents = keep ? contents : (Str){0};
        if (collector->out >= 0)
            undelivered = deliver(collector->out, entry, contents, buffer, &file.saved_as);
    }
    arena_release(&scratch);

    if (unread == EFBIG) {
        skip_at_limit(collector, entry->path, "artifact_bytes");
    } else if (unread) {
        skip_unread(collector, entry->path, error_text(unread));
    } else {
        collector->bytes_left -= file.size;
        PUSH(collector->arena, &collector->outcome->files, file);
    }
    if (undelivered)
        fail_to_deliver(collector, entry->path, error_text(undelivered));
}

static bool is_kept_in_out(Collector *collector, const TreeEntry *entry)
{
    Arena *arena = collector->arena;
    const Guard *guard = &collector->guard;
    Str text, path = guard_host_path(arena, guard, str_concat(arena, STR("./"), entry->path));
    Keeping keeping = guard_keeping(arena, guard, path, entry->mode, false);
    if (keeping != KEPT_GIT_SETTINGS)
        return keeping != KEPT_NOT;
    return workspace_read(arena, collector->workspace, entry->path, LIMIT_POLICY_BYTES, &text) ||
           !git_settings_are_plain(arena, guard->policy, text);
}

static void collect(Collector *collector, const TreeEntry *entry)
{
    if (S_ISDIR(entry->mode)) {
        if (entry->unexplored)
            skip_unread(collector, entry->path, "a folder that is unreadable or too deep");
    } else if (!S_ISREG(entry->mode)) {
        skip(collector, entry->path, S_ISLNK(entry->mode) ? "a link" : "a special file");
    } else if (collector->outcome->files.count >= collector->job->settings.limits.artifacts) {
        skip_at_limit(collector, entry->path, "artifacts");
    } else if (collector->out >= 0 && is_kept_in_out(collector, entry)) {
        skip_unread(collector, entry->path,
                    "it would be a policy, a hook or a protected path there");
    } else {
        collect_file(collector, entry);
    }
}

/* A caller who asked for the files must not take a part of them for the whole. */
static void report_loss(const Collector *collector)
{
    Outcome *outcome = collector->outcome;
    Str loss =
        str_format(collector->arena,
                   "%" PRIu64 " file%s not delivered, as the `%s` limit was reached; "
                   "a policy can raise it under `sandbox.limits`",
                   collector->lost, collector->lost == 1 ? " was" : "s were", collector->limit);
    outcome->hint = outcome->hint.len
                        ? str_format(collector->arena, "%s; %s", outcome->hint.ptr, loss.ptr)
                        : loss;
    if (outcome->status == RUN_OK) {
        outcome->status = RUN_LIMIT;
        outcome->exit_code = EXIT_KILLED;
        outcome->limit = collector->limit;
    }
}

Str artifacts_collect(Arena *arena, const SandboxJob *job, const Differences *differences,
                      int workspace, int out, Outcome *outcome)
{
    Collector collector = {arena, job,     workspace,
                           out,   outcome, job->settings.limits.artifact_bytes};
    if (out >= 0 && differences->list.count) {
        Str real = entry_real_path(arena, job->io.out);
        collector.guard = guard_make(arena, &job->settings, (GuardedFolder){STR("."), real});
    }
    outcome->files_omitted = differences->omitted;
    outcome->changes_omitted = job->io.dry_run ? differences->omitted : 0;
    for (size_t i = 0; i < differences->list.count; i++) {
        const Difference *difference = &differences->list.items[i];
        const TreeEntry *entry = &difference->entry;
        if (job->io.dry_run) {
            Str path =
                S_ISDIR(entry->mode) ? str_concat(arena, entry->path, STR("/")) : entry->path;
            PUSH(arena, &outcome->changes, (Change){difference->kind, path});
        }
        if (difference->kind != CHANGE_DELETED)
            collect(&collector, entry);
    }
    collector.lost += differences->omitted;
    if (differences->omitted && !collector.limit)
        collector.limit = "artifacts";
    if (out >= 0 && collector.lost)
        report_loss(&collector);
    return collector.error;
}
