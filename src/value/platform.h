/* The kind of machine that code is for, and how it spells paths.
 *
 * Canonical paths look the same on every platform. A drive is where WSL mounts it, so `C:\x` is
 * `/mnt/c/x`, and `\\host\share` is `/mnt/unc/host/share`. Case is kept as it was written. */
#pragma once

#include "value/text.h"

typedef enum { PLATFORM_UNSTATED, PLATFORM_LINUX, PLATFORM_MACOS, PLATFORM_WINDOWS } Platform;

/* In the order of the constants, from Linux on. */
#define PLATFORM_NAMES "linux macos windows"

#ifdef __APPLE__
#define PLATFORM_HOST PLATFORM_MACOS
#else
#define PLATFORM_HOST PLATFORM_LINUX
#endif

const char *platform_name(Platform platform);
/* Takes any case. PLATFORM_UNSTATED if there is no such platform. */
Platform platform_from_name(Str name);
/* The platform that an absolute path, as it was written, gives away; or PLATFORM_UNSTATED. */
Platform platform_shown_by(Str path);
/* Whose lists and whose rules of case apply to a canonical path on that machine: a drive is
 * Windows's wherever it is mounted. */
Platform platform_of_path(Platform machine, Str path);

/* Whether it starts at `/`, at a drive or at a share. */
bool path_is_absolute(Str path);
/* The start of a canonical path that is its drive, such as `/mnt/c`; or empty. */
Str path_drive(Str path);
/* A path as a program on `platform` takes it, with slashes and canonical roots. It is not tidied,
 * and may stay relative. `cwd` is canonical, and gives the drive of `\x`. Other platforms change
 * only what starts with a drive. */
Str path_read(Arena *arena, Platform platform, Str cwd, Str path);
/* A canonical path as the platform's users write it. */
Str path_spelt(Arena *arena, Platform platform, Str path);
