/* The sandbox's system call rules, and the build step that turns them into constants. libseccomp
 * cannot be left until run time: it crashes if an allocation fails, and has unguarded globals. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "base/str.h"
#include "seccomp/file_calls.h"

/* The rules were read against the calls of Linux 6.17, and any later one is absent. From 424 on,
 * every architecture has the same numbers, and libseccomp may not know their names yet. */
enum { FIRST_COMMON_CALL = 424, LAST_KNOWN_CALL = 469 };
enum { QUOTACTL_FD = 443, LSM_SET_SELF_ATTR = 460, OPEN_TREE_ATTR = 467 };
#ifdef __x86_64__
enum { LAST_OWN_CALL = 336 };
#else
enum { LAST_OWN_CALL = FIRST_COMMON_CALL - 1 };
#endif

static const char *const recent_names[] = {[QUOTACTL_FD] = "quotactl_fd",
                                           [LSM_SET_SELF_ATTR] = "lsm_set_self_attr",
                                           [OPEN_TREE_ATTR] = "open_tree_attr"};

// clang-format off
static const int refused[] = {
    /* mounts and namespaces */
    SCMP_SYS(mount), SCMP_SYS(umount2), SCMP_SYS(pivot_root), SCMP_SYS(chroot), SCMP_SYS(fsopen),
    SCMP_SYS(fsconfig), SCMP_SYS(fsmount), SCMP_SYS(fspick), SCMP_SYS(move_mount),
    SCMP_SYS(open_tree), SCMP_SYS(mount_setattr), SCMP_SYS(unshare), SCMP_SYS(setns),
    SCMP_SYS(open_by_handle_at), OPEN_TREE_ATTR,
    /* other processes */
    SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev),
    SCMP_SYS(pidfd_getfd), SCMP_SYS(kcmp), SCMP_SYS(process_madvise),
    /* large parts of the kernel that scripts have no use for */
    SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd), SCMP_SYS(fanotify_init),
    SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key), SCMP_SYS(io_uring_setup),
    SCMP_SYS(io_uring_enter), SCMP_SYS(io_uring_register), SCMP_SYS(modify_ldt),
    SCMP_SYS(uselib), LSM_SET_SELF_ATTR,
    /* the machine */
    SCMP_SYS(init_module), SCMP_SYS(finit_module), SCMP_SYS(delete_module), SCMP_SYS(kexec_load),
    SCMP_SYS(kexec_file_load), SCMP_SYS(reboot), SCMP_SYS(swapon), SCMP_SYS(swapoff),
    SCMP_SYS(syslog), SCMP_SYS(acct), SCMP_SYS(quotactl), SCMP_SYS(iopl), SCMP_SYS(ioperm),
    QUOTACTL_FD, SCMP_SYS(vhangup),
    /* memory that belongs to no process, which no limit would count */
    SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget),
};

/* Programs fall back from these: to clone(), whose flags a filter can read; to files in /tmp,
 * which count as disk; and to write(), which pins no pages in a pipe. */
static const int absent[] = {SCMP_SYS(clone3), SCMP_SYS(memfd_create), SCMP_SYS(memfd_secret),
                             SCMP_SYS(vmsplice)};
// clang-format on

enum { CALLS = 8192, API_WITH_NOTIFY = 5, X32_CALL = 1 << 30 };
enum { USUAL_PIPE_BYTES = 65536, CLOSE_WITH_OWN_TABLE = 2, SOCKET_TYPE_BITS = 15 };

typedef enum { SILENT, REPORTING, DEPUTING } Variant;

static bool has_rule[CALLS];

typedef struct {
    scmp_filter_ctx context;
    int error;
} FilterBuilder;

/* The kernel reads only the low half of an `int`. */
#define IS(argument, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, UINT32_MAX, value)
#define HAS(argument, bits, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, bits, value)
#define ADD_WHEN(builder, action, call, ...)                                                       \
    add_rule(builder, action, call, (struct scmp_arg_cmp[]){__VA_ARGS__},                          \
             COUNT_OF(((struct scmp_arg_cmp[]){__VA_ARGS__})))

/* After the first failure, does nothing. */
static void add_rule(FilterBuilder *builder, uint32_t action, int call,
                     const struct scmp_arg_cmp *when, unsigned count)
{
    if (!builder->error)
        builder->error = -seccomp_rule_add_array(builder->context, action, call, count, when);
    if (call >= 0 && call < CALLS) /* calls that this architecture lacks are negative */
        has_rule[call] = true;
}

static void add_refusals(FilterBuilder *builder, uint32_t refuse)
{
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        add_rule(builder, refuse, refused[i], NULL, 0);
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        add_rule(builder, SCMP_ACT_ERRNO(ENOSYS), absent[i], NULL, 0);
    /* Only a user namespace would give the capabilities that the other kinds need. */
    ADD_WHEN(builder, refuse, SCMP_SYS(clone), HAS(0, CLONE_NEWUSER, CLONE_NEWUSER));
    ADD_WHEN(builder, refuse, SCMP_SYS(ioctl), IS(1, TIOCSTI));
    ADD_WHEN(builder, refuse, SCMP_SYS(ioctl), IS(1, TIOCLINUX));
    /* A listener of the code's own could overrule ours once that is closed. */
    ADD_WHEN(builder, refuse, SCMP_SYS(seccomp),
             HAS(1, SECCOMP_FILTER_FLAG_NEW_LISTENER, SECCOMP_FILTER_FLAG_NEW_LISTENER));
    /* Some families, such as vsock, ignore network namespaces. Those below need capabilities or
     * the first namespace. */
    ADD_WHEN(builder, refuse, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_GT, AF_NETLINK));
    /* It would undo the limit on cores. Runtimes try it and carry on, so it is not recorded. */
    add_rule(builder, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(sched_setaffinity), NULL, 0);
}

/* What the supervisor's sums of memory rely on. Programs carry on after each of these answers. */
static void add_accounting(FilterBuilder *builder, uint32_t refuse)
{
    const uint32_t ignore = SCMP_ACT_ERRNO(0), unsupported = SCMP_ACT_ERRNO(EPROTONOSUPPORT);
    ADD_WHEN(builder, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(fcntl), IS(1, F_SETPIPE_SZ),
             SCMP_A2(SCMP_CMP_GT, USUAL_PIPE_BYTES));
    ADD_WHEN(builder, ignore, SCMP_SYS(setsockopt), IS(1, SOL_SOCKET), IS(2, SO_SNDBUF));
    ADD_WHEN(builder, unsupported, SCMP_SYS(socket), IS(0, AF_INET),
             SCMP_A2(SCMP_CMP_GT, IPPROTO_UDP));
    ADD_WHEN(builder, unsupported, SCMP_SYS(socket), IS(0, AF_INET6),
             SCMP_A2(SCMP_CMP_GT, IPPROTO_UDP));
    /* A process has one table of descriptors, and lets us read it. */
    ADD_WHEN(builder, refuse, SCMP_SYS(clone), HAS(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD));
    ADD_WHEN(builder, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(close_range),
             HAS(2, CLOSE_WITH_OWN_TABLE, CLOSE_WITH_OWN_TABLE));
    ADD_WHEN(builder, ignore, SCMP_SYS(prctl), IS(0, PR_SET_DUMPABLE), IS(1, 0));
}

static void add_reports(FilterBuilder *builder)
{
    add_rule(builder, SCMP_ACT_NOTIFY, SCMP_SYS(connect), NULL, 0);
    add_rule(builder, SCMP_ACT_NOTIFY, SCMP_SYS(sendmsg), NULL, 0);
    ADD_WHEN(builder, SCMP_ACT_NOTIFY, SCMP_SYS(sendto), SCMP_A4(SCMP_CMP_NE, 0));
    ADD_WHEN(builder, SCMP_ACT_NOTIFY, SCMP_SYS(mmap), HAS(3, MAP_SHARED, MAP_SHARED));
}

static void add_file_call(FilterBuilder *builder, const FileCall *call)
{
    static const unsigned writing[] = {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC};
    unsigned flags = call->flags - 1U;
    if (call->kind == FILE_CALL_OPEN)
        for (size_t i = 0; i < COUNT_OF(writing); i++)
            ADD_WHEN(builder, SCMP_ACT_NOTIFY, call->number, HAS(flags, writing[i], writing[i]));
    else if (call->kind == FILE_CALL_UNLINK && call->flags)
        ADD_WHEN(builder, SCMP_ACT_NOTIFY, call->number, HAS(flags, AT_REMOVEDIR, 0));
    else
        add_rule(builder, SCMP_ACT_NOTIFY, call->number, NULL, 0);
}

static void add_deputed(FilterBuilder *builder)
{
    static const int makers[] = {SCMP_SYS(socket), SCMP_SYS(socketpair)};
    for (size_t i = 0; i < COUNT_OF(file_calls); i++)
        add_file_call(builder, &file_calls[i]);
    add_rule(builder, SCMP_ACT_NOTIFY, SCMP_SYS(openat2), NULL, 0);
    add_rule(builder, SCMP_ACT_NOTIFY, SCMP_SYS(bind), NULL, 0);
    /* SOCK_RAW, which is next to SOCK_DGRAM, means the same here. */
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        ADD_WHEN(builder, SCMP_ACT_NOTIFY, makers[i], IS(0, AF_UNIX),
                 HAS(1, SOCKET_TYPE_BITS & ~1, SOCK_DGRAM));
}

/* libseccomp has no rule for a range of calls, so this goes before its program. */
static bool write_prologue(FILE *program)
{
    const struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, seccomp_arch_native(), 0, 6),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, X32_CALL, 4, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_KNOWN_CALL, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_COMMON_CALL, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_OWN_CALL, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SCMP_ACT_ERRNO(ENOSYS)),
    };
    return fwrite(steps, sizeof steps, 1, program) == 1 && fflush(program) == 0;
}

static int build(Variant variant, FILE *program)
{
    if (!write_prologue(program))
        return errno;
    FilterBuilder builder = {seccomp_init(SCMP_ACT_ALLOW)};
    if (!builder.context)
        return ENOMEM;
    uint32_t refuse = variant == SILENT ? SCMP_ACT_ERRNO(EPERM) : SCMP_ACT_NOTIFY;
    builder.error = -seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, refuse);
    add_refusals(&builder, refuse);
    add_accounting(&builder, refuse);
    if (variant != SILENT)
        add_reports(&builder);
    if (variant == DEPUTING)
        add_deputed(&builder);
    if (!builder.error)
        builder.error = -seccomp_export_bpf(builder.context, fileno(program));
    seccomp_release(builder.context);
    return builder.error;
}

static bool emit_program(FILE *out, const char *name, Variant variant)
{
    FILE *program = tmpfile();
    if (!program)
        return false;
    errno = build(variant, program);
    bool built = !errno && fseek(program, 0, SEEK_SET) == 0;
    size_t count = 0;
    fprintf(out, "static const struct sock_filter %s[] = {\n", name);
    for (struct sock_filter step; built && fread(&step, sizeof step, 1, program) == 1; count++)
        fprintf(out, "    {%#x, %u, %u, %#x},\n", step.code, step.jt, step.jf, step.k);
    fprintf(out, "};\nconst FilterProgram filter_%s = {%s, %zu};\n\n", name, name, count);
    built = count > 0 && !ferror(program);
    fclose(program);
    return built;
}

static void emit_calls(FILE *out)
{
    fprintf(out, "const uint32_t filter_architecture = %#x;\n\n", seccomp_arch_native());
    fputs("const char *filter_call_name(int number)\n{\n    switch (number) {\n", out);
    for (int call = 0; call < CALLS; call++) {
        char *name =
            has_rule[call] ? seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call) : NULL;
        const char *known = !name && call < (int)COUNT_OF(recent_names) ? recent_names[call] : name;
        if (known)
            fprintf(out, "    case %d: return \"%s\";\n", call, known);
        free(name);
    }
    fputs("    }\n    return NULL;\n}\n", out);
}

int main(int argc, char **argv)
{
    /* The kernel that builds is not the one that runs, so it is not asked what it supports. */
    FILE *out = argc == 2 && seccomp_api_set(API_WITH_NOTIFY) == 0 ? fopen(argv[1], "w") : NULL;
    if (out) {
        fputs("#include \"sandbox/start/filter.h\"\n\n", out);
        bool built = emit_program(out, "reporting", REPORTING) &&
                     emit_program(out, "deputing", DEPUTING) && emit_program(out, "silent", SILENT);
        emit_calls(out);
        if (fclose(out) == 0 && built)
            return 0;
        remove(argv[1]);
    }
    perror("cannot build the seccomp filters");
    return 1;
}
