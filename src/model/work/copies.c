/* Copies, moves and archives: what they replace, and where they keep a file's contents. */
#include "model/paths.h"
#include "model/work/threat.h"

/* Several files that are moved to one name, each over the last. */
static Str assess_collision(Analysis *analysis, const FileScope *from, Str to)
{
    FileScope files = *from;
    files.recursive = false;
    if (!text_has_glob(from->pattern) || presence_kind(analysis, to) == DISK_UNKNOWN ||
        presence_kind(analysis, to) == DISK_FOLDER)
        return (Str){0};
    DiskFiles found = {0};
    Loss loss = {0};
    census_take(analysis, (Census){SEEK_WORK, STATE_EDITED | STATES_LOOSE}, &files, &found);
    for (size_t i = 0; i < found.count; i++) {
        Holder last;
        if (replay_loses(analysis, found.items[i], &(Event){EVENT_REMOVE, .scope = files}, &last) ==
            TRUTH_YES)
            loss_add(analysis, &loss, found.items[i]);
    }
    return loss.edited.count + loss.loose.count > 1
               ? str_concat(analysis->arena, STR("all but one of "), loss_describe(analysis, &loss))
               : (Str){0};
}

/* Putting a file that the code has just made in another's place is how programs edit. */
static Care care_of_copy(Analysis *analysis, Str from, bool *fresh)
{
    const Event *write = presence_write(analysis, from);
    *fresh = write && write->fresh;
    if (write)
        return write->recalled ? CARE_ALL : CARE_PRECIOUS;
    bool is_made = disk_status(analysis->disk, from).kind == DISK_MISSING &&
                   path_within(from, analysis->place.workspace) && !journal_origin(analysis, from);
    return is_made || text_has(from, HOLE_TEMP) ? CARE_PRECIOUS : CARE_ALL;
}

static void overwrite(Analysis *analysis, Effect *write, const FileScope *from)
{
    Str to = write->path, source = from->pattern;
    bool fresh, is_one = presence_kind(analysis, to) == DISK_FILE;
    /* One file goes to each name, or each entry of a folder to its namesake. */
    bool corresponds = text_is_known(source)
                           ? !text_has_open_hole(to)
                           : text_is_known(path_parent(to)) && text_is_known(path_parent(source)) &&
                                 str_equal(path_name(to), path_name(source));
    if ((!is_one && !corresponds) || str_equal(to, source) ||
        journal_find(analysis, to, EVENT_PROBE))
        return;
    Threat threat = {{EVENT_REMOVE, .scope = {to, !is_one, from->skips_dots}},
                     care_of_copy(analysis, source, &fresh),
                     source,
                     !is_one};
    const Event *origin = journal_origin(analysis, source);
    bool is_gone = origin && origin->kind == EVENT_MOVE && !str_equal(origin->path, source) &&
                   !presence_write(analysis, source);
    if (is_gone || (threat.care == CARE_PRECIOUS &&
                    (!census_is_precious(analysis, to) || threat_is_informed(analysis, to, fresh))))
        return;
    for (size_t i = 0; i < from->except.count; i++) {
        Str except = from->except.items[i];
        PUSH(analysis->arena, &threat.deed.scope.except,
             path_within(except, source)
                 ? pattern_carry(analysis->arena, source, to, source, except)
                 : except);
    }
    threat_weigh(analysis, &threat, write);
    if (is_one && threat.care == CARE_ALL)
        journal_add(analysis, threat.deed);
}

/* A shell goes on after a file could not be put into a folder that is not there. */
static bool would_fail(Analysis *analysis, const Effect *write, Str from)
{
    Str folder = path_parent(write->path);
    return language_is_shell(write->from) && !write->recursive &&
           path_within(folder, analysis->place.workspace) &&
           disk_status(analysis->disk, from).kind != DISK_FOLDER &&
           presence_kind(analysis, folder) == DISK_MISSING;
}

void work_copy(Analysis *analysis, Effect *write, Str from, StrVec except, unsigned flags)
{
    write->is_new = work_is_new(analysis, write);
    if (!threat_is_visible(analysis, write->remote))
        return;
    FileScope scope =
        journal_scope(analysis, from, flags & (FILE_RECURSIVE | FILE_WHOLE), write->from);
    scope.except = except;
    if (flags & FILE_WHOLE && !(flags & FILE_SPARE))
        write->work = assess_collision(analysis, &scope, write->path);
    write->unsaved = write->work.len;
    if (!write->unsaved && !(flags & FILE_SPARE))
        overwrite(analysis, write, &scope);
    /* A copy that spares a file that is there is not made. */
    if (!(flags & FILE_SPARE) || presence_kind(analysis, write->path) != DISK_FILE)
        journal_add(analysis, (Event){flags & FILE_WHOLE ? EVENT_MOVE : EVENT_COPY, write->path,
                                      scope, .fails = would_fail(analysis, write, from)});
}

bool work_pack(Analysis *analysis, const Process *process, Str path, StrVec except, Str archive)
{
    if (!threat_is_visible(analysis, process->remote))
        return false;
    FileScope scope = journal_scope(analysis, path, true, process->from);
    scope.except = except;
    /* What git holds is the project's to share, as a test's key is. */
    DiskFiles secrets = {0};
    Census census = {SEEK_SECRETS, STATE_EDITED | STATES_LOOSE, true};
    /* A tree that is too large to search may hold one. */
    bool found = paths_inside(analysis, pattern_base(path)) &&
                 replay_candidates(analysis, census, &scope, &secrets) == LOOK_SPENT;
    for (size_t i = 0; i < secrets.count && !found; i++) {
        Holders holders = replay_file(analysis, secrets.items[i]);
        for (size_t j = 0; j < holders.count; j++)
            found |= !holders.items[j].stash &&
                     scope_takes(analysis, &scope, holders.items[j].path, &(Str){0}) == TRUTH_YES;
    }
    journal_add(analysis, (Event){EVENT_PACK, archive, scope});
    return found;
}
