/* Files' contents. Each function that can fail returns 0 or an errno value, and none jumps. */
#pragma once

#include "base/str.h"

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* The contents are NUL-terminated and live in the arena. More than `limit` bytes is EFBIG. */
int file_read_fd(Arena *arena, int fd, size_t limit, Str *contents);
int file_read(Arena *arena, const char *path, size_t limit, Str *contents);
/* The same, but refuses (EINVAL) pipes, devices and folders, which could block. */
int file_read_regular(Arena *arena, const char *path, size_t limit, Str *contents);
/* The same for a path below `folder`, through no link (ELOOP or ENOTDIR), whatever another process
 * does meanwhile. */
int file_read_beneath(Arena *arena, const char *folder, Str relative, size_t limit, Str *contents);
/* The first bytes of a regular file, in `buffer`. */
int file_read_head(const char *path, char *buffer, size_t size, Str *head);
/* The same from `offset` on. */
int file_read_part(const char *path, uint64_t offset, char *buffer, size_t size, Str *part);

int file_write_fd(int fd, Str bytes);
/* A new file, whole or not at all. */
int file_create(const char *path, Str bytes, unsigned mode);
/* Replaces the file atomically and durably. */
int file_replace(const char *path, Str bytes, unsigned mode);
/* Creates the folders above `path`. */
int file_make_parents(const char *path, unsigned mode);
int file_remove(const char *path);
int file_rename(const char *from, const char *to);

typedef enum {
    OPEN_STREAM,  /* to read; waits for a pipe's writer */
    OPEN_AT_ONCE, /* to read; never waits */
    OPEN_LOG,     /* to read and append; never waits; created, private, with its folders */
} OpenMode;

/* `*fd` is -1 on failure. */
int file_open(const char *path, OpenMode mode, int *fd);
void file_close(int fd);
/* Waits for some bytes; `*got` is 0 only at the end. */
int file_read_some(int fd, void *buffer, size_t size, size_t *got);
/* Exactly `size` bytes. */
int file_read_at(int fd, uint64_t offset, void *buffer, size_t size);
/* A pipe can be read only once, so this puts a temporary file with its contents in its place. */
int file_spool(int fd);
int file_duplicate(int fd, int *copy);
int file_rewind(int fd);
int file_truncate(int fd, uint64_t size);
int file_set_mode(int fd, unsigned mode);
/* The lock belongs to the open file, so it keeps threads apart too, and dies with its holder.
 * ETIMEDOUT after `milliseconds`, so that a holder that is suspended cannot hang the rest. */
int file_lock(int fd, bool exclusive, unsigned milliseconds);
void file_unlock(int fd);
/* Whether the file's disk has no room for this user. */
bool file_disk_is_full(int fd);
bool file_is_terminal(int fd);
