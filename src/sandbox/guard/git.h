/* What the sandbox must know of git's own files. It never runs git. These may jump. */
#pragma once

#include "policy/policy.h"

/* The values that a file of settings, and those that it includes, give to a key such as
 * `core.hookspath`. If `files` is not NULL, it receives the included files. */
StrVec git_setting_values(Arena *arena, Str file, const char *key, StrVec *files);
/* The last value that the user's own settings give to the key. */
Str git_user_setting(Arena *arena, const char *key);
/* Whether the text surely holds only settings of the list `git-plain-settings`. */
bool git_settings_are_plain(Arena *arena, const Policy *policy, Str text);

/* The canonical folder with the settings, hooks and objects of the work tree's repository; empty if
 * it has none. A `.git` file can name any folder, so one counts only if it names the work tree in
 * return, as those of linked worktrees and submodules do. */
Str git_common_folder(Arena *arena, Str work_tree);

typedef enum {
    GIT_DATA,
    GIT_WAY,      /* a folder that may hold other repositories' own */
    GIT_HOOKS,    /* the folder */
    GIT_SAMPLE,   /* in it, and never run */
    GIT_SETTINGS, /* `config` */
    GIT_CONTROL,  /* a hook, or a file that says where settings are */
} GitPart;

/* `path` is relative to a repository's own folder. */
GitPart git_part(Str path);
