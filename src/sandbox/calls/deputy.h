/* The supervisor as it makes a call in the code's place. Looking at a path and then letting the
 * call go on would prove nothing, since another thread can change the path, or a link on it, in
 * between. So the deputy finds the file itself, judges that, and acts on that. Its thread has no
 * more rights than the code. */
#pragma once

#include <sys/stat.h>

#include "sandbox/attempts.h"
#include "sandbox/calls/caller.h"
#include "sandbox/guard/guard.h"

/* Where a path leads. Both descriptors are O_PATH. */
typedef struct {
    int folder;
    char name[NAME_MAX + 2]; /* with the slash, if the path ended in one */
    int file;                /* -1 if nothing has that name */
    struct stat status;
    bool is_mount;
} Spot;

enum { DEPUTY_SPOTS = 2 };

typedef struct {
    int listener;
    int root;   /* the sandbox's */
    int census; /* a door that lists its Unix sockets */
    struct stat root_status;
    dev_t proc;
    VEC(dev_t) scratch;       /* its own file systems */
    VEC(struct stat) granted; /* what was granted by its own name */
    const Guard *guard;
    Attempts *attempts;

    /* For one call. */
    Arena arena;
    Spot spots[DEPUTY_SPOTS];
} Deputy;

/* Finds a path as the caller would, from its descriptor `from` or AT_FDCWD. Returns 0 or an errno
 * value; a last name that is missing is no error. An empty path stands for `from` itself. */
int spot_find(const Deputy *deputy, const Syscall *call, int from, const char *path, bool follow,
              Spot *spot);
void spot_close(Spot *spot);
/* Its path in the sandbox; empty if that is too long to tell. This may jump. */
Str spot_path(Deputy *deputy, const Spot *spot);
/* Whether what is there was granted by its own name, or is on one of the sandbox's own mounts. */
bool spot_is_free(const Deputy *deputy, const Spot *spot);
bool spot_is_read_only(const Spot *spot);

typedef struct {
    char text[32];
} DescriptorPath;

/* A name for exactly the file that one of our descriptors has open. */
DescriptorPath descriptor_path(int fd);
