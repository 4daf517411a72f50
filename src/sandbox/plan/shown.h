/* Programs outside the system's folders, and what a sandbox must be shown for them to work. They
 * are found without running any. These may jump. */
#pragma once

#include "base/str.h"

typedef struct {
    Str path, target;
} ShownLink;

/* Start one with `Shown shown = {arena, granted, in_place}`. */
typedef struct {
    Arena *arena;
    Str granted;   /* code can write there, so nothing in it may choose what else is shown */
    bool in_place; /* and it is at its own path, where all of it shows */

    StrVec mounts;        /* to be shown read-only where they are */
    VEC(ShownLink) links; /* on the way to real programs */
} Shown;

bool shown_has(const Shown *shown, Str path);
/* Whether it is there; only then is it added. */
bool shown_add(Shown *shown, Str path);
/* The parts of the installation at `prefix`, whose other files may be a project's or the user's. */
void shown_add_installation(Shown *shown, Str prefix);
/* Makes every step from `program` to the real file visible, and returns that file; or the empty
 * string, if a link in the granted folder leads to anything but a Python. */
Str shown_add_program(Shown *shown, Str program);

/* NUL-terminated. */
Str path_below(Arena *arena, Str folder, const char *name);
bool folder_holds(Arena *arena, Str folder, const char *name);
/* The `python3.N` under PREFIX/lib that holds `name`, or the empty string. */
Str python_library_with(Arena *arena, Str prefix, const char *name);
