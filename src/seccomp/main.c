/* The sandbox's system call rules, and the build step that turns them into constants. libseccomp
 * cannot be left until run time: it crashes if an allocation fails, and has unguarded globals. */
#include <errno.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "base/str.h"

// clang-format off
static const int refused[] = {
    /* mounts and namespaces */
    SCMP_SYS(mount), SCMP_SYS(umount2), SCMP_SYS(pivot_root), SCMP_SYS(chroot), SCMP_SYS(fsopen),
    SCMP_SYS(fsconfig), SCMP_SYS(fsmount), SCMP_SYS(fspick), SCMP_SYS(move_mount),
    SCMP_SYS(open_tree), SCMP_SYS(mount_setattr), SCMP_SYS(unshare), SCMP_SYS(setns),
    SCMP_SYS(open_by_handle_at),
    /* other processes */
    SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev),
    SCMP_SYS(pidfd_getfd), SCMP_SYS(kcmp),
    /* large parts of the kernel that scripts have no use for */
    SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd), SCMP_SYS(fanotify_init),
    SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key), SCMP_SYS(io_uring_setup),
    SCMP_SYS(io_uring_enter), SCMP_SYS(io_uring_register), SCMP_SYS(modify_ldt),
    /* the machine */
    SCMP_SYS(init_module), SCMP_SYS(finit_module), SCMP_SYS(delete_module), SCMP_SYS(kexec_load),
    SCMP_SYS(kexec_file_load), SCMP_SYS(reboot), SCMP_SYS(swapon), SCMP_SYS(swapoff),
    SCMP_SYS(syslog), SCMP_SYS(acct), SCMP_SYS(quotactl), SCMP_SYS(iopl), SCMP_SYS(ioperm),
    /* memory that belongs to no process, which no limit would count */
    SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget),
};

/* Programs fall back from these: to clone(), whose flags a filter can read, and to files in /tmp,
 * which count as disk. */
static const int absent[] = {SCMP_SYS(clone3), SCMP_SYS(memfd_create), SCMP_SYS(memfd_secret)};
// clang-format on

enum { CALLS = 8192, API_WITH_NOTIFY = 5 };

static bool has_rule[CALLS];

typedef struct {
    scmp_filter_ctx context;
    int error;
} Builder;

/* After the first failure, does nothing. */
static void add_rule(Builder *builder, uint32_t action, int call, const struct scmp_arg_cmp *when)
{
    if (!builder->error)
        builder->error = -seccomp_rule_add_array(builder->context, action, call, !!when, when);
    if (call >= 0 && call < CALLS) /* calls that this architecture lacks are negative */
        has_rule[call] = true;
}

static void add_refusals(Builder *builder, uint32_t refuse)
{
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        add_rule(builder, refuse, refused[i], NULL);
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        add_rule(builder, SCMP_ACT_ERRNO(ENOSYS), absent[i], NULL);
    /* Only a user namespace would give the capabilities that the other kinds need. */
    add_rule(builder, refuse, SCMP_SYS(clone),
             &SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
    /* The kernel reads only the low half of a request. */
    add_rule(builder, refuse, SCMP_SYS(ioctl), &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, TIOCSTI));
    add_rule(builder, refuse, SCMP_SYS(ioctl), &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, TIOCLINUX));
    /* A listener of the code's own could overrule ours once that is closed. */
    add_rule(builder, refuse, SCMP_SYS(seccomp),
             &SCMP_A1(SCMP_CMP_MASKED_EQ, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                      SECCOMP_FILTER_FLAG_NEW_LISTENER));
    /* Some families, such as vsock, ignore network namespaces. Those below need capabilities or
     * the first namespace. */
    add_rule(builder, refuse, SCMP_SYS(socket), &SCMP_A0(SCMP_CMP_GT, AF_NETLINK));
    /* It would undo the limit on cores. Runtimes try it and carry on, so it is not recorded. */
    add_rule(builder, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(sched_setaffinity), NULL);
}

static int build(bool reporting, int fd)
{
    Builder builder = {seccomp_init(SCMP_ACT_ALLOW)};
    if (!builder.context)
        return ENOMEM;
    uint32_t refuse = reporting ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM);
    builder.error = -seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, refuse);
    add_refusals(&builder, refuse);
    if (reporting) {
        add_rule(&builder, SCMP_ACT_NOTIFY, SCMP_SYS(connect), NULL);
        add_rule(&builder, SCMP_ACT_NOTIFY, SCMP_SYS(sendmsg), NULL);
        add_rule(&builder, SCMP_ACT_NOTIFY, SCMP_SYS(sendto), &SCMP_A4(SCMP_CMP_NE, 0));
    }
    if (!builder.error)
        builder.error = -seccomp_export_bpf(builder.context, fd);
    seccomp_release(builder.context);
    return builder.error;
}

static bool emit_program(FILE *out, const char *name, bool reporting)
{
    FILE *program = tmpfile();
    if (!program)
        return false;
    errno = build(reporting, fileno(program));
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
        if (name)
            fprintf(out, "    case %d: return \"%s\";\n", call, name);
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
        bool built = emit_program(out, "reporting", true) && emit_program(out, "silent", false);
        emit_calls(out);
        if (fclose(out) == 0 && built)
            return 0;
        remove(argv[1]);
    }
    perror("cannot build the seccomp filters");
    return 1;
}
