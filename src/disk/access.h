/* Files on the real disk, by the paths under which the code sees them. Those that take no arena
 * count against the disk's bounds, and give up on what is there but cannot be read. */
#pragma once

#include "disk/source.h"

DiskStatus access_status(Disk *disk, Str path);
bool access_text(Disk *disk, Arena *arena, Str path, Str *contents);
bool access_link(Disk *disk, Arena *arena, Str path, Str *target);

/* Where a path really is; NULL if the code could not see it. */
const char *access_locate(Disk *disk, Arena *arena, Str path);
/* The same, but gives up instead. */
const char *access_require(Disk *disk, Str path);
/* False if there is no such file. */
bool access_file(Disk *disk, Str path, Str *contents);
/* Empty if there is no such folder. */
DiskEntries access_folder(Disk *disk, Str path);
