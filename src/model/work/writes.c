/* Writes. Most are edits, and lose nothing that anyone would miss. */
#include "model/work/threat.h"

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
    if (!threat_is_visible(analysis, process->remote))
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
        if ((event->kind == EVENT_SHOW && !event->scope.pattern.len) || event->kind == EVENT_DIFF)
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
        pack.kind = diff->of_stash ? EVENT_APPLY : EVENT_PACK;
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
    if (!threat_is_visible(analysis, write->remote) || path_within(path, STR("/dev")))
        return;
    write->is_new |= flags & FILE_FOLDER && disk_status(analysis->disk, path).kind == DISK_FOLDER;
    const Event *printed = printed_by_git(analysis, path, contents);
    bool replaces = !(flags & (FILE_AMEND | FILE_APPEND | FILE_FOLDER | FILE_SPARE));
    bool fresh = !(flags & FILE_OPEN) && value_all(contents, is_known, NULL);
    bool late = !(flags & FILE_OPEN) && was_read_too_late(analysis, path);
    bool was_opened = journal_find(analysis, path, EVENT_OPEN);
    bool is_download =
        contents->taint.kinds & TAINT_NETWORK && !journal_find(analysis, path, EVENT_READ);

    bool recursive = flags & FILE_RECURSIVE && flags & FILE_FORCE;
    Threat threat = {
        {EVENT_REMOVE, .scope = journal_scope(analysis, path, recursive, write->from)}};
    if (late || flags & FILE_FORCE ||
        (printed && printed->kind == EVENT_SHOW && (replaces || was_opened)))
        threat.care = CARE_ALL;
    else if (replaces && (is_download || (fresh && value_all(contents, is_blank, NULL))))
        threat.care = CARE_EDITED;
    if (threat.care != CARE_PRECIOUS ||
        (replaces && text_is_known(path) && census_is_precious(analysis, path) &&
         !threat_is_informed(analysis, path, fresh)))
        threat_weigh(analysis, &threat, write);
    if (write->unsaved && late)
        write->work = str_concat(analysis->arena, write->work,
                                 STR(", by emptying the file before it is read"));
    note_write(analysis, path, printed, fresh, flags);
}
