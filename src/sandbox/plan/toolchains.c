#include "sandbox/plan/toolchains.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/folder.h"
#include "sandbox/system.h"
#include "value/path.h"

enum { MOST_PROGRAMS = 20000, MOST_MOUNTS = 256 };

/* pipx, npm and others put only a link on the PATH. */
static void show_linked_programs(Shown *shown, Str folder)
{
    FolderEntries entries = {0};
    folder_list(shown->arena, folder.ptr, MOST_PROGRAMS, &entries);
    for (size_t i = 0; i < entries.count && shown->mounts.count < MOST_MOUNTS; i++) {
        if (entries.items[i].type != ENTRY_IS_LINK)
            continue;
        Str link = path_below(shown->arena, folder, entries.items[i].name.ptr);
        Str real = entry_real_path(shown->arena, link);
        EntryStatus status;
        if (real.len && !shown_has(shown, real) && entry_status(real.ptr, &status) == 0 &&
            status.type == ENTRY_IS_FILE && access(real.ptr, X_OK) == 0)
            shown_add_program(shown, link);
    }
}

/* The programs in ~/.cargo/bin only choose among the toolchains that rustup keeps elsewhere. */
static void show_rustup(Shown *shown, Toolchains *found)
{
    Arena *arena = shown->arena;
    Str folder = str_of(getenv("RUSTUP_HOME"));
    if (str_at(folder, 0) != '/')
        folder = path_below(arena, str_of(getenv("HOME")), ".rustup");
    if (str_at(folder, 0) == '/' && shown_add(shown, folder))
        PUSH(arena, &found->variables, str_concat(arena, STR("RUSTUP_HOME="), folder));
}

static void show_folder(Shown *shown, Toolchains *found, Str folder)
{
    Arena *arena = shown->arena;
    Str real = entry_real_path(arena, folder);
    if (path_passes_through(arena, folder, shown->granted)) {
        if (path_within(real, shown->granted))
            PUSH(arena, &found->path, real);
        return;
    }
    if (path_within(real, STR("/nix/store")))
        shown_add(shown, STR("/nix/store"));
    if (real.len && !shown_has(shown, real) && str_among(path_name(real), "bin shims"))
        shown_add_installation(shown, path_parent(real));
    if (!real.len || !shown_add(shown, real))
        return;
    if (folder_holds(arena, real, "rustup"))
        show_rustup(shown, found);
    PUSH(arena, &found->path, real);
}

Toolchains toolchains_show(Shown *shown, Str start)
{
    Arena *arena = shown->arena;
    Toolchains found = {0};
    for (Str folder = start; path_within(folder, shown->granted); folder = path_parent(folder))
        if (folder_holds(arena, folder, "node_modules/.bin"))
            PUSH(arena, &found.path, path_below(arena, folder, "node_modules/.bin"));
    for (Str folders = str_of(getenv("PATH")); folders.len;) {
        Str folder = str_cut(&folders, ':');
        if (str_at(folder, 0) == '/')
            show_folder(shown, &found, path_normalise(arena, folder));
    }
    for (size_t i = 0; i < found.path.count; i++)
        if (str_is(found.path.items[i], "/usr/local/bin"))
            show_linked_programs(shown, found.path.items[i]);
    /* The list grows as it is read: a tool's own environment has a link to its Python. */
    for (size_t i = 0; i < shown->mounts.count; i++)
        if (str_is(path_name(shown->mounts.items[i]), "bin"))
            show_linked_programs(shown, shown->mounts.items[i]);
    return found;
}
