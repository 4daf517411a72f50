/* Paths as text, without touching the disk. They may hold holes and globs. */
#pragma once

#include "value/platform.h"

/* The context that paths are judged in. All are canonical. */
typedef struct {
    Str workspace; /* empty if there is none */
    Str cwd;
    Str home;
    Str tmpdir; /* $TMPDIR, if that is set */
    Platform platform;
} Place;

Place place_copy(Arena *arena, const Place *place);
/* The home that programs of `platform` have there. Under WSL, those of Windows have another. */
Str place_home(Arena *arena, const Place *place, Platform platform);

/* The canonical form: absolute, without `.`, `..`, or doubled or trailing slashes. A path that
 * starts with an open hole could be absolute already, so it keeps that start and ignores `cwd`.
 * `..` after a component with an open hole is kept, since the hole may span several. */
Str path_resolve(Arena *arena, Str cwd, Str path);
/* The same tidying, for a path that may stay relative. */
Str path_normalise(Arena *arena, Str path);
/* As pathlib spells it: without `.` or empty names, but with every `..`. */
Str path_pure(Arena *arena, Str path);
/* As os.path.dirname: a slash at the end is followed by an empty name. */
Str path_head(Str path);
/* As os.path.join: an absolute `name` wins. */
Str path_join(Arena *arena, Str folder, Str name);
/* Expands a leading `~` or `~user`. */
Str path_expand_user(Arena *arena, Str home, Str path);
/* These ignore trailing slashes. path_parent("x") is empty. */
Str path_name(Str path);
Str path_parent(Str path);
/* Whether canonical `path` is `folder` or lies below it, byte for byte. False for no folder. */
bool path_within(Str path, Str folder);
bool path_within_one_of(Str path, StrVec folders);
bool path_within_any_case(Str path, Str folder);
/* The user's home that a canonical path lies in, or empty. */
Str path_home_above(Str path);
