/* The calls that write to a file or give something a name, and where each has its arguments. The
 * filter is built from the same table. */
#pragma once

#include <sys/syscall.h>

typedef enum {
    FILE_CALL_OPEN,
    FILE_CALL_CREAT,
    FILE_CALL_TRUNCATE,
    FILE_CALL_UNLINK,
    FILE_CALL_MKDIR,
    FILE_CALL_MKNOD,
    FILE_CALL_SYMLINK,
    FILE_CALL_LINK,
    FILE_CALL_RENAME,
} FileCallKind;

/* Arguments count from 1, and 0 is none. A path starts from the descriptor before it, if `at`. */
typedef struct {
    int number;
    FileCallKind kind;
    unsigned char at, path, old_path, flags, value;
} FileCall;

static const FileCall file_calls[] = {
    {SYS_openat, FILE_CALL_OPEN, .at = 1, .path = 2, .flags = 3, .value = 4},
    {SYS_truncate, FILE_CALL_TRUNCATE, .path = 1, .value = 2},
    {SYS_unlinkat, FILE_CALL_UNLINK, .at = 1, .path = 2, .flags = 3},
    {SYS_mkdirat, FILE_CALL_MKDIR, .at = 1, .path = 2, .value = 3},
    {SYS_mknodat, FILE_CALL_MKNOD, .at = 1, .path = 2, .value = 3},
    {SYS_symlinkat, FILE_CALL_SYMLINK, .at = 1, .path = 3, .value = 1},
    {SYS_linkat, FILE_CALL_LINK, .at = 1, .path = 4, .old_path = 2, .flags = 5},
    {SYS_renameat2, FILE_CALL_RENAME, .at = 1, .path = 4, .old_path = 2, .flags = 5},
#ifdef SYS_renameat
    {SYS_renameat, FILE_CALL_RENAME, .at = 1, .path = 4, .old_path = 2},
#endif
#ifdef SYS_open
    {SYS_open, FILE_CALL_OPEN, .path = 1, .flags = 2, .value = 3},
    {SYS_creat, FILE_CALL_CREAT, .path = 1, .value = 2},
    {SYS_unlink, FILE_CALL_UNLINK, .path = 1},
    {SYS_mkdir, FILE_CALL_MKDIR, .path = 1, .value = 2},
    {SYS_mknod, FILE_CALL_MKNOD, .path = 1, .value = 2},
    {SYS_symlink, FILE_CALL_SYMLINK, .path = 2, .value = 1},
    {SYS_link, FILE_CALL_LINK, .path = 2, .old_path = 1},
    {SYS_rename, FILE_CALL_RENAME, .path = 2, .old_path = 1},
#endif
};
