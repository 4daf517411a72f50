/* What deleting, writing and copying would lose. */
#include "model/paths.h"
#include "model/work/replay.h"

/* Which of the files that a deed destroys are worth a question. Precious ones always are. */
typedef enum {
    CARE_PRECIOUS, /* an ordinary edit */
    CARE_EDITED,   /* of one named file, which may be the code's own scratch */
    CARE_ALL,
} Care;

typedef struct {
    Event deed;
    Care care;
    /* Where each file's replacement comes from, if anywhere; an equal one loses nothing. */
    Str replacement;
    bool only_replaced; /* a file that has none is left alone */
    bool is_sure;       /* whatever the pattern may pick */
} Threat;

static bool sees(const Analysis *analysis, bool remote)
{
    return analysis->disk && !remote;
}

static bool is_scratch(Analysis *analysis, Str path)
{
    return !path_within(path, analysis->place.workspace) && paths_inside(analysis, path);
}

/* The last write to a path that was not removed or replaced since. */
static const Event *standing_write(Analysis *analysis, Str path)
{
    const Event *write = journal_find(analysis, path, EVENT_WRITE);
    const Event *origin = write ? journal_origin(analysis, path) : NULL;
    return origin && origin->position > write->position ? NULL : write;
}

static DiskKind kind_at(Analysis *analysis, Str path)
{
    if (!text_is_known(path))
        return DISK_UNKNOWN;
    const Event *origin = journal_origin(analysis, path);
    const Event *write = journal_find(analysis, path, EVENT_WRITE);
    const Event *amend = journal_find(analysis, path, EVENT_AMEND);
    DiskKind kind = disk_status(analysis->disk, path).kind;
    if (origin && (origin->kind == EVENT_FOLDER || origin->kind == EVENT_CLONE))
        return path_within(origin->path, path) ? DISK_FOLDER : DISK_UNKNOWN;
    if (origin && (origin->kind == EVENT_REMOVE || !pattern_takes(origin->path, path, true)))
        kind = DISK_MISSING;
    else if (origin && kind != DISK_FOLDER)
        return str_equal(origin->path, path) && text_is_known(origin->scope.pattern) &&
                       disk_status(analysis->disk, origin->scope.pattern).kind == DISK_FILE
                   ? DISK_FILE
                   : DISK_UNKNOWN;
    return kind == DISK_MISSING && (write || amend) ? DISK_UNKNOWN : kind;
}

DiskKind work_kind(Analysis *analysis, const Process *process, Str path)
{
    return sees(analysis, process->remote) ? kind_at(analysis, path) : DISK_UNKNOWN;
}

static bool is_same_text(Analysis *analysis, Str a, Str b)
{
    Str first, second;
    uint64_t size = disk_status(analysis->disk, a).size;
    if (size != disk_status(analysis->disk, b).size)
        return false;
    budget_spend_bytes(analysis->budget, size < analysis->budget->steps ? size : 0);
    return disk_read(analysis->disk, analysis->arena, a, &first) && text_is_known(first) &&
           disk_read(analysis->disk, analysis->arena, b, &second) && str_equal(first, second);
}

static bool is_left_alone(Analysis *analysis, const Threat *threat, DiskFile file, Str path)
{
    const FileScope *scope = &threat->deed.scope;
    Str named;
    if (!threat->replacement.len || scope_takes(analysis, scope, path, &named) == TRUTH_NO)
        return false;
    Str twin = pattern_carry(analysis->arena, scope->pattern, threat->replacement, named, path);
    if (threat->only_replaced && disk_status(analysis->disk, twin).kind != DISK_FILE)
        return true;
    return !journal_find(analysis, twin, EVENT_WRITE) && is_same_text(analysis, file.path, twin);
}

static bool matters(Analysis *analysis, Care care, DiskFile file, Holder last)
{
    /* Naming one file is a sign that it is scratch only if the code has not just put it there. */
    return care == CARE_ALL || census_is_precious(analysis, file.path) ||
           (care == CARE_EDITED && (file.state & STATE_EDITED || !str_equal(file.path, last.path)));
}

/* Where we cannot tell which files a test picks, it is evidence that none of them is saved. */
static bool could_pick_saved(Analysis *analysis, const FileScope *scope)
{
    DiskFiles saved = {0};
    census_take(analysis, (Census){SEEK_WORK, STATE_CLEAN}, scope, &saved);
    return saved.count;
}

static Str assess(Analysis *analysis, Threat *threat)
{
    const FileScope *scope = &threat->deed.scope;
    Str base = pattern_base(scope->pattern);
    DiskFiles files = {0};
    Census census = {SEEK_WORK, STATE_EDITED | STATES_LOOSE | STATE_UNPUSHED, true};
    /* Other rules stop a sweep of what lies outside, however much that is. */
    bool outside = !path_within(base, analysis->place.workspace);
    if (outside && !(is_scratch(analysis, base) && journal_of(analysis)->deeds.count))
        return (Str){0};
    census.states = outside ? 0 : census.states;
    Loss loss = {.spent = replay_candidates(analysis, census, scope, &files) == LOOK_SPENT};
    Loss doubtful = {0};
    for (size_t i = 0; i < files.count; i++) {
        Holder last;
        Truth lost = replay_loses(analysis, files.items[i], &threat->deed, &last);
        if (lost != TRUTH_NO && matters(analysis, threat->care, files.items[i], last) &&
            !is_scratch(analysis, files.items[i].path) &&
            !is_left_alone(analysis, threat, files.items[i], last.path))
            loss_add(analysis, lost == TRUTH_YES || threat->is_sure ? &loss : &doubtful,
                     files.items[i]);
    }
    Str sure = loss_describe(analysis, &loss), unsure = loss_describe(analysis, &doubtful);
    if (sure.len || !unsure.len || could_pick_saved(analysis, scope))
        return sure;
    return str_concat(analysis->arena, STR("some of "), unsure);
}

/* Whether the disk shows nothing that the pattern could name, and no link on the way there. */
static bool is_absent(Analysis *analysis, Str pattern)
{
    Str base = pattern_base(pattern);
    DiskKind kind = disk_status(analysis->disk, base).kind;
    DiskEntries entries = {0};
    if (kind == DISK_FOLDER && base.len < pattern.len && !text_has_open_hole(pattern) &&
        disk_list(analysis->disk, base, &entries) == LOOK_DONE) {
        FileScope scope = {pattern};
        for (size_t i = 0; i < entries.count; i++) {
            Str path = path_join(analysis->arena, base, entries.items[i].name);
            if (pattern_takes(pattern, path, false) || scope_enters(&scope, path))
                return false;
        }
    } else if (kind != DISK_MISSING || str_contains(pattern, STR("/.."))) {
        return false;
    }
    for (;
         !path_within(analysis->place.home, base) && !path_within(analysis->place.workspace, base);
         base = path_parent(base))
        if (disk_status(analysis->disk, base).kind == DISK_LINK)
            return false;
    return true;
}

static bool was_moved_to(Analysis *analysis, Str pattern)
{
    const Event *deed;
    for (size_t at = SIZE_MAX; (deed = journal_back(analysis, &at));)
        if (deed->kind == EVENT_MOVE && patterns_meet(deed->path, pattern) &&
            disk_status(analysis->disk, pattern_base(deed->scope.pattern)).kind != DISK_MISSING)
            return true;
    return false;
}

static bool is_in_clone(Analysis *analysis, Str path)
{
    const Event *origin = journal_origin(analysis, path);
    return origin && origin->kind == EVENT_CLONE && path_within(path, origin->path);
}

bool work_is_new(Analysis *analysis, const Effect *effect)
{
    Str path = effect->path, base = pattern_base(path);
    bool in_git = str_contains(path, STR("/.git"));
    if (effect->remote || (!in_git && !paths_outside(analysis, path)))
        return false;
    if (!analysis->disk)
        return in_git && is_in_clone(analysis, path);
    if (effect->kind != EFFECT_WRITE && !path_within(base, analysis->place.workspace) &&
        !journal_origin(analysis, base) && !journal_find(analysis, path, EVENT_WRITE) &&
        !journal_find(analysis, path, EVENT_AMEND))
        return false;
    return (is_absent(analysis, path) && !was_moved_to(analysis, path)) ||
           (in_git && is_in_clone(analysis, path));
}

static void open_file(Analysis *analysis, Str path)
{
    const Event *read = journal_find(analysis, path, EVENT_READ);
    WorkStretch overlap = journal_of(analysis)->overlap;
    journal_add(analysis, (Event){EVENT_OPEN, path});
    /* A read that runs at the same time as this comes too late. */
    if (read && read->position >= overlap.start && read->position < overlap.end)
        journal_add(analysis, (Event){EVENT_READ, path});
}

void work_note(Analysis *analysis, const Process *process, Str path, FileNote note)
{
    if (!sees(analysis, process->remote))
        return;
    if (note == NOTE_OPEN)
        open_file(analysis, path);
    else
        journal_add(analysis, (Event){note == NOTE_READ ? EVENT_READ : EVENT_PROBE, path});
}

/* Whether the file was emptied, and then read in order to be written now. */
static bool was_read_too_late(Analysis *analysis, Str path)
{
    const Event *event = journal_last(analysis, path);
    if (!event || event->kind != EVENT_READ)
        return false;
    while (event && event->kind == EVENT_READ)
        event = journal_before(analysis, event);
    return event && event->kind == EVENT_OPEN;
}

/* What git has just printed, if that is what an unknown text being written is. */
static const Event *printed_by_git(Analysis *analysis, Str path, const Value *contents)
{
    const Journal *journal = journal_of(analysis);
    for (size_t i = journal->events.count; i-- > 0 && value_has_mark(contents, HOLE_OUTPUT);) {
        const Event *event = journal->events.items[i];
        if (event->kind == EVENT_SHOW || event->kind == EVENT_DIFF)
            return event->set_aside ? NULL : event;
        if (!str_equal(event->path, path) || event->kind > EVENT_WRITE)
            break;
        budget_spend(analysis->budget, 1);
    }
    return NULL;
}

static bool is_blank(Alt alt, const void *context)
{
    (void)context;
    return !str_trim(alt.text).len;
}

static bool is_known(Alt alt, const void *context)
{
    (void)context;
    return text_is_known(alt.text);
}

/* Whether replacing a precious file is an edit of it, or follows a look at whether it is there. */
static bool is_informed(Analysis *analysis, Str path, bool fresh)
{
    return journal_find(analysis, path, EVENT_PROBE) ||
           (!fresh && journal_find(analysis, path, EVENT_READ));
}

static void note_write(Analysis *analysis, Str path, const Event *printed, bool fresh,
                       unsigned flags)
{
    if (flags & FILE_FOLDER) {
        journal_add(analysis, (Event){EVENT_FOLDER, path});
        return;
    }
    for (const Event *diff = printed; diff && diff->kind == EVENT_DIFF;
         diff = diff->since < diff->position ? journal_before(analysis, diff) : NULL) {
        Event pack = *diff;
        pack.kind = EVENT_PACK;
        pack.path = path;
        journal_add(analysis, pack);
    }
    journal_add(analysis,
                (Event){flags & (FILE_AMEND | FILE_APPEND) ? EVENT_AMEND : EVENT_WRITE, path,
                        .fresh = fresh, .recalled = printed && printed->kind == EVENT_SHOW});
    if (flags & FILE_OPEN)
        open_file(analysis, path);
}

void work_write(Analysis *analysis, Effect *write, const Value *contents, unsigned flags)
{
    Str path = write->path;
    write->is_new = work_is_new(analysis, write);
    if (!sees(analysis, write->remote) || path_within(path, STR("/dev")))
        return;
    write->is_new |= flags & FILE_FOLDER && disk_status(analysis->disk, path).kind == DISK_FOLDER;
    const Event *printed = printed_by_git(analysis, path, contents);
    bool replaces = !(flags & (FILE_AMEND | FILE_APPEND | FILE_FOLDER | FILE_SPARE));
    bool fresh = !(flags & FILE_OPEN) && value_all(contents, is_known, NULL);
    bool late = !(flags & FILE_OPEN) && was_read_too_late(analysis, path);
    bool was_opened = journal_find(analysis, path, EVENT_OPEN);

    Threat threat = {{EVENT_REMOVE, .scope = {path, flags & FILE_RECURSIVE && flags & FILE_FORCE}}};
    if (late || flags & FILE_FORCE ||
        (printed && printed->kind == EVENT_SHOW && (replaces || was_opened)))
        threat.care = CARE_ALL;
    else if (replaces && fresh && value_all(contents, is_blank, NULL))
        threat.care = CARE_EDITED;
    if (threat.care != CARE_PRECIOUS ||
        (replaces && text_is_known(path) && census_is_precious(analysis, path) &&
         !is_informed(analysis, path, fresh)))
        write->work = assess(analysis, &threat);
    write->unsaved = write->work.len;
    if (write->unsaved && late)
        write->work = str_concat(analysis->arena, write->work,
                                 STR(", by emptying the file before it is read"));
    note_write(analysis, path, printed, fresh, flags);
}

void work_delete(Analysis *analysis, Effect *deletion, Str model, StrVec except, unsigned flags)
{
    deletion->is_new = work_is_new(analysis, deletion);
    if (!sees(analysis, deletion->remote) || flags & FILE_SPARE)
        return;
    Str path = deletion->path;
    FileScope scope = journal_scope(analysis, path, flags & FILE_RECURSIVE, deletion->from);
    scope.except = except;
    bool is_named = text_is_known(path) && !(flags & FILE_FORCE) &&
                    (!scope.recursive || kind_at(analysis, path) == DISK_FILE);
    Threat threat = {{EVENT_REMOVE, .scope = scope},
                     is_named ? CARE_EDITED : CARE_ALL,
                     model,
                     .is_sure = flags & FILE_FORCE};
    threat.deed.scope.skips_dots &= !threat.is_sure;
    deletion->work = assess(analysis, &threat);
    deletion->unsaved = deletion->work.len;
    if (!threat.is_sure)
        journal_add(analysis, threat.deed);
}

/* Several files that are moved to one name, each over the last. */
static Str assess_collision(Analysis *analysis, const FileScope *from, Str to)
{
    FileScope files = *from;
    files.recursive = false;
    if (!text_has_glob(from->pattern) || kind_at(analysis, to) == DISK_UNKNOWN ||
        kind_at(analysis, to) == DISK_FOLDER)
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
    const Event *write = standing_write(analysis, from);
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
    bool fresh, is_one = kind_at(analysis, to) == DISK_FILE;
    bool corresponds =
        text_is_known(path_parent(to)) && text_is_known(path_parent(source)) &&
        (text_is_known(to) ? text_is_known(source) : str_equal(path_name(to), path_name(source)));
    if ((!is_one && !corresponds) || str_equal(to, source) ||
        journal_find(analysis, to, EVENT_PROBE))
        return;
    Threat threat = {{EVENT_REMOVE, .scope = {to, !is_one, from->skips_dots}},
                     care_of_copy(analysis, source, &fresh),
                     source,
                     !is_one};
    const Event *origin = journal_origin(analysis, source);
    bool is_gone = origin && origin->kind == EVENT_MOVE && !str_equal(origin->path, source) &&
                   !standing_write(analysis, source);
    if (is_gone || (threat.care == CARE_PRECIOUS &&
                    (!census_is_precious(analysis, to) || is_informed(analysis, to, fresh))))
        return;
    for (size_t i = 0; i < from->except.count; i++) {
        Str except = from->except.items[i];
        PUSH(analysis->arena, &threat.deed.scope.except,
             path_within(except, source)
                 ? pattern_carry(analysis->arena, source, to, source, except)
                 : except);
    }
    write->work = assess(analysis, &threat);
    if (is_one && threat.care == CARE_ALL)
        journal_add(analysis, threat.deed);
}

void work_copy(Analysis *analysis, Effect *write, Str from, StrVec except, unsigned flags)
{
    write->is_new = work_is_new(analysis, write);
    if (!sees(analysis, write->remote))
        return;
    FileScope scope =
        journal_scope(analysis, from, flags & (FILE_RECURSIVE | FILE_WHOLE), write->from);
    scope.except = except;
    if (flags & FILE_WHOLE && !(flags & FILE_SPARE))
        write->work = assess_collision(analysis, &scope, write->path);
    if (!write->work.len && !(flags & FILE_SPARE))
        overwrite(analysis, write, &scope);
    write->unsaved = write->work.len;
    /* A copy that spares a file that is there is not made. */
    if (!(flags & FILE_SPARE) || kind_at(analysis, write->path) != DISK_FILE)
        journal_add(analysis,
                    (Event){flags & FILE_WHOLE ? EVENT_MOVE : EVENT_COPY, write->path, scope});
}

bool work_pack(Analysis *analysis, const Process *process, Str path, StrVec except, Str archive)
{
    if (!sees(analysis, process->remote))
        return false;
    FileScope scope = journal_scope(analysis, path, true, process->from);
    scope.except = except;
    /* What git holds is the project's to share, as a test's key is. */
    DiskFiles secrets = {0};
    Census census = {SEEK_SECRETS, STATE_EDITED | STATES_LOOSE, true};
    if (paths_inside(analysis, pattern_base(path)))
        replay_candidates(analysis, census, &scope, &secrets);
    bool found = false;
    for (size_t i = 0; i < secrets.count && !found; i++) {
        Holders holders = replay_file(analysis, secrets.items[i]);
        for (size_t j = 0; j < holders.count; j++)
            found |= !holders.items[j].stash &&
                     scope_takes(analysis, &scope, holders.items[j].path, &(Str){0}) == TRUTH_YES;
    }
    journal_add(analysis, (Event){EVENT_PACK, archive, scope});
    return found;
}
