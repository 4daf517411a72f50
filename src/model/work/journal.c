#include "model/work/journal.h"

Journal *journal_of(Analysis *analysis)
{
    if (!analysis->journal)
        analysis->journal = NEW(analysis->arena, Journal);
    return analysis->journal;
}

static const Event *latest(const Journal *journal, Str path)
{
    const Value *entry = journal ? table_get(journal->latest, path) : NULL;
    return entry ? alt_of(entry).pointer : NULL;
}

const Event *journal_add(Analysis *analysis, Event event)
{
    Arena *arena = analysis->arena;
    Journal *journal = journal_of(analysis);
    Event *added = arena_copy(arena, &event, sizeof event);
    added->position = journal->events.count;
    PUSH(arena, &journal->events, added);
    if ((int)event.kind >= EVENT_FIRST_DEED) {
        PUSH(arena, &journal->deeds, added);
    } else {
        added->before = latest(journal, event.path);
        journal->latest = table_set(arena, journal->latest, event.path,
                                    value_of(arena, (Alt){ALT_PRIVATE, .pointer = added}));
    }
    return added;
}

static const Event *standing(Analysis *analysis, const Event *event)
{
    for (; event && event->set_aside; event = event->before)
        budget_spend(analysis->budget, event->position % 8 == 0);
    return event;
}

const Event *journal_last(Analysis *analysis, Str path)
{
    return standing(analysis, latest(analysis->journal, path));
}

const Event *journal_before(Analysis *analysis, const Event *event)
{
    return event ? standing(analysis, event->before) : NULL;
}

const Event *journal_find(Analysis *analysis, Str path, EventKind kind)
{
    const Event *event = journal_last(analysis, path);
    for (size_t seen = 0; event && event->kind != kind; event = journal_before(analysis, event))
        budget_spend(analysis->budget, ++seen % 32 == 0);
    return event;
}

const Event *journal_back(Analysis *analysis, size_t *at)
{
    const Journal *journal = analysis->journal;
    if (!journal)
        return NULL;
    for (*at = *at < journal->deeds.count ? *at : journal->deeds.count; *at;) {
        budget_spend(analysis->budget, *at % 16 == 0);
        const Event *event = journal->deeds.items[--*at];
        if (!event->set_aside && !event->fails)
            return event;
    }
    return NULL;
}

FileScope journal_scope(Analysis *analysis, Str pattern, bool recursive, Language from)
{
    const Event *event;
    for (size_t at = SIZE_MAX; text_has_glob(pattern) && (event = journal_back(analysis, &at));)
        if (event->kind == EVENT_NARROW && str_equal(event->scope.pattern, pattern))
            return (FileScope){pattern, recursive, .picks = event->scope.picks,
                               event->scope.context};
    return (FileScope){pattern, recursive,
                       language_is_shell(from) && !text_has(pattern, GLOB_DEEP)};
}

static bool removes(const Event *event, Str path)
{
    const FileScope *scope = &event->scope;
    return !scope->picks && !scope->except.count && !text_has(scope->pattern, GLOB_PICKED) &&
           pattern_takes(scope->pattern, path, scope->recursive);
}

const Event *journal_origin(Analysis *analysis, Str path)
{
    const Event *event;
    for (size_t at = SIZE_MAX; (event = journal_back(analysis, &at));) {
        bool arrives = event->kind == EVENT_COPY || event->kind == EVENT_MOVE ||
                       event->kind == EVENT_CLONE || event->kind == EVENT_PACK;
        if ((arrives && pattern_takes(event->path, path, true)) ||
            ((event->kind == EVENT_FOLDER || event->kind == EVENT_CLONE) &&
             path_within(event->path, path)) ||
            ((event->kind == EVENT_REMOVE || event->kind == EVENT_MOVE) && removes(event, path)))
            return event;
    }
    return NULL;
}

size_t work_mark(const Analysis *analysis)
{
    return analysis->journal ? analysis->journal->events.count : 0;
}

static void count_aside(Analysis *analysis, WorkStretch stretch, int change)
{
    for (size_t i = stretch.start; i < stretch.end && i < work_mark(analysis); i++)
        if (analysis->journal->events.items[i]->kind > EVENT_PROBE) /* what it learnt, it knows */
            analysis->journal->events.items[i]->set_aside += (unsigned)change;
    budget_spend(analysis->budget, (stretch.end - stretch.start) / 32);
}

WorkStretch work_stretch(const Analysis *analysis)
{
    return (WorkStretch){work_mark(analysis), work_mark(analysis)};
}

void work_set_aside(Analysis *analysis, WorkStretch *stretch)
{
    count_aside(analysis, (WorkStretch){stretch->end, work_mark(analysis)}, 1);
    stretch->end = work_mark(analysis);
}

void work_bring_back(Analysis *analysis, WorkStretch stretch)
{
    count_aside(analysis, stretch, -1);
}

void work_succeeded(Analysis *analysis, size_t mark)
{
    budget_spend(analysis->budget, (work_mark(analysis) - mark) / 32);
    for (size_t i = mark; i < work_mark(analysis); i++)
        analysis->journal->events.items[i]->fails = false;
}

WorkStretch work_overlap(Analysis *analysis, WorkStretch stretch)
{
    if (!analysis->journal)
        return (WorkStretch){0};
    WorkStretch before = analysis->journal->overlap;
    analysis->journal->overlap = stretch;
    return before;
}

void work_narrow(Analysis *analysis, Str pattern, WorkPicker *picks, const void *context)
{
    if (analysis->disk)
        journal_add(analysis, (Event){EVENT_NARROW, .scope = {pattern, .picks = picks, context}});
}
