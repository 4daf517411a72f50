/* Taking requests back, and forgetting the oldest. */
#include <stdio.h>

#include "base/limits.h"
#include "engine/check.h"
#include "lang/bash/bash.h"

static Footing footing_of(const Session *session)
{
    Footing footing = {session->files, session->links,
                       bash_variables(session->kernels[LANG_BASH].memory)};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const Kernel *kernel = &session->kernels[i];
        footing.kernels[i].cwd = kernel->started ? kernel->process.cwd : NULL;
        footing.kernels[i].environment = kernel->process.environment;
    }
    return footing;
}

static void stand_on(Session *session, const Footing *footing)
{
    session->files = footing->files;
    session->links = footing->links;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        session->kernels[i] = (Kernel){
            footing->kernels[i].cwd != NULL,
            {.cwd = footing->kernels[i].cwd, .environment = footing->kernels[i].environment}};
}

/* Copies footings one after another, each at the cost of what has changed. */
typedef struct {
    Footing original, copy;
} FootingCopier;

static Footing copy_footing(Arena *arena, FootingCopier *last, const Footing *footing)
{
    Footing *copy = &last->copy;
    copy->files = session_copy_table(arena, copy->files, last->original.files, footing->files);
    copy->links = session_copy_table(arena, copy->links, last->original.links, footing->links);
    copy->variables =
        session_copy_table(arena, copy->variables, last->original.variables, footing->variables);
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const Value *cwd = footing->kernels[i].cwd;
        copy->kernels[i].cwd = cwd ? value_copy_text(arena, cwd) : NULL;
        copy->kernels[i].environment = session_copy_table(arena, copy->kernels[i].environment,
                                                          last->original.kernels[i].environment,
                                                          footing->kernels[i].environment);
    }
    last->original = *footing;
    return *copy;
}

static void add_moment(History *history, Moment moment)
{
    Arena *arena = &history->arena;
    Request *request = &moment.request;
    Str *texts[] = {&request->code, &request->name, &request->path, &request->old_text,
                    &request->cwd};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = str_copy(arena, *texts[i]);
    StrVec argv = request->argv;
    request->argv = (StrVec){0};
    for (size_t i = 0; i < argv.count; i++)
        PUSH(arena, &request->argv, str_copy(arena, argv.items[i]));
    request->keep_effects = false;
    PUSH(arena, &history->moments, moment);
}

static void note_lost_track(History *history)
{
    snprintf(history->loss, sizeof history->loss,
             "the session's earlier code can no longer be followed, so what it defined is "
             "forgotten; send this again");
}

static void assign(Session *session, const Table *variables)
{
    Kernel *shell = &session->kernels[LANG_BASH];
    jmp_buf exhausted;
    session->state.exhausted = &exhausted;
    if (setjmp(exhausted)) {
        shell->memory = NULL;
        note_lost_track(&session->history);
        return;
    }
    shell->memory = bash_with_variables(&session->state, shell->memory, variables);
}

/* Does what the moment says, and notes in it where that started and what it took. */
static Report *enact(Session *session, Moment *moment, const Request *request, const char *loss)
{
    size_t used = session->state.used;
    moment->before = footing_of(session);
    if (moment->kind == MOMENT_RESTART) {
        session->kernels[language_family(request->language)] = (Kernel){0};
        return NULL;
    }
    Kernel before[LANGUAGE_COUNT];
    memcpy(before, session->kernels, sizeof before);
    if (moment->kind == MOMENT_LEAP) {
        stand_on(session, moment->landing);
        for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
            session->kernels[i].memory = before[i].memory;
            session->kernels[i].process.environment = before[i].process.environment;
        }
        if (moment->assigns)
            assign(session, moment->landing->variables);
        return NULL;
    }
    Report *report = check_request(session, request, loss);
    /* Only a shell's memory is replaced when it changes. */
    void *memory = session->kernels[LANG_BASH].memory;
    bool assigns =
        memory != before[LANG_BASH].memory && bash_only_assigned(before[LANG_BASH].memory, memory);
    before[LANG_BASH].memory = assigns ? memory : before[LANG_BASH].memory;
    moment->is_plain = request->kind != REQUEST_CODE || language_is_shell(request->language);
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        moment->is_plain &=
            session->kernels[i].memory == before[i].memory &&
            session->kernels[i].process.environment == before[i].process.environment;
    moment->assigns = moment->is_plain && assigns;
    moment->memory =
        !moment->is_plain ? session->state.used - used + request->code.len + sizeof *moment
        : assigns || session->files != moment->before.files ? request->code.len + sizeof *moment
                                                            : 0;
    return report;
}

static void drop_checkpoint(History *history)
{
    arena_image_free(history->checkpoint.image);
    history->checkpoint.image = NULL;
}

/* Brings the state into line with the moments. */
static void replay(Session *session)
{
    History *history = &session->history;
    const Checkpoint *checkpoint = &history->checkpoint;
    size_t next = checkpoint->image ? checkpoint->moments : 0;
    if (checkpoint->image) {
        arena_restore(&session->state, checkpoint->image);
        stand_on(session, &checkpoint->footing);
        memcpy(session->kernels, checkpoint->kernels, sizeof session->kernels);
    } else {
        arena_release(&session->state);
        stand_on(session, &history->origin);
    }
    Place now = session->options.place;
    session->replaying = true;
    for (; next < history->moments.count; next++) {
        Moment *moment = &history->moments.items[next];
        session->options.place = moment[next ? -1 : 0].place;
        session_move(session, moment->place);
        Report *again = enact(session, moment, &moment->request, NULL);
        /* A file that it read may have changed, or memory may be short. */
        if (moment->kind == MOMENT_REQUEST && (!again || again->cut_short > moment->cut_short))
            note_lost_track(history);
        moment->cut_short = !again || again->cut_short;
        report_free(again);
    }
    session_move(session, now);
    session->replaying = history->outdated = false;
}

/* Only a saving, so it may fail. */
static void take_checkpoint(Session *session)
{
    History *history = &session->history;
    if (history->checkpoint.image && history->checkpoint.moments == history->moments.count)
        return;
    drop_checkpoint(history);
    history->checkpoint =
        (Checkpoint){arena_save(&session->state), history->moments.count, footing_of(session)};
    memcpy(history->checkpoint.kernels, session->kernels, sizeof session->kernels);
}

/* The first of the moments that are kept. */
static size_t recent_start(const History *history)
{
    size_t start = history->moments.count, memory = 0;
    while (start > history->carried &&
           (memory += history->moments.items[start - 1].memory) <= LIMIT_SESSION_KEPT)
        start--;
    return start;
}

static bool has_request(const History *history, Str code)
{
    for (size_t i = 0; i < history->moments.count; i++)
        if (str_equal(history->moments.items[i].request.code, code))
            return true;
    return false;
}

/* A forgotten variable is unknown, which rules ask about where it matters. But a call through a
 * forgotten import would have no effect at all, so those lines are kept. */
static void carry_imports(History *into, const Moment *moment)
{
    if (moment->request.kind != REQUEST_CODE || language_is_shell(moment->request.language))
        return;
    for (Str lines = moment->request.code; lines.len;) {
        Str line = str_cut(&lines, '\n');
        if ((str_starts(line, STR("import ")) || str_starts(line, STR("from "))) &&
            into->moments.count < LIMIT_SESSION_IMPORTS && !has_request(into, line))
            add_moment(into,
                       (Moment){.request = {.code = line, .language = moment->request.language},
                                .place = moment->place});
    }
}

/* Fills in a history that starts at the moment `start`. False if memory runs out. */
static bool shorten(Session *session, size_t start, History *shorter)
{
    const History *history = &session->history;
    jmp_buf exhausted;
    shorter->arena = arena_make(LIMIT_SESSION_MEMORY / 2, &exhausted);
    if (setjmp(exhausted))
        return false;
    const Moment *moments = history->moments.items;
    size_t count = history->moments.count;
    const Footing now = footing_of(session);
    FootingCopier copier = {0};
    shorter->origin =
        copy_footing(&shorter->arena, &copier, start < count ? &moments[start].before : &now);
    for (size_t i = 0; i < start; i++)
        carry_imports(shorter, &history->moments.items[i]);
    shorter->carried = shorter->moments.count;
    bool assigns = false;
    for (size_t i = start, memory = 0; i < count; i++) {
        if (!moments[i].is_plain) {
            add_moment(shorter, moments[i]);
            continue;
        }
        memory += moments[i].memory;
        assigns |= moments[i].assigns;
        if (i + 1 < count && moments[i + 1].is_plain)
            continue;
        Footing landing =
            copy_footing(&shorter->arena, &copier, i + 1 < count ? &moments[i + 1].before : &now);
        add_moment(shorter,
                   (Moment){MOMENT_LEAP, .place = moments[i + 1 < count ? i + 1 : i].place,
                            .memory = memory, .is_plain = true, .assigns = assigns,
                            .landing = arena_copy(&shorter->arena, &landing, sizeof landing)});
        memory = 0;
        assigns = false;
    }
    return true;
}

static void forget_oldest(Session *session)
{
    History *history = &session->history, shorter = {0};
    size_t start = recent_start(history);
    bool kept = shorten(session, start, &shorter);
    if (!kept) {
        arena_release(&shorter.arena);
        shorter = (History){0};
        start = history->moments.count;
    }
    shorter.forgotten = history->forgotten;
    for (size_t i = history->carried; i < start; i++)
        shorter.forgotten +=
            history->moments.items[i].kind == MOMENT_REQUEST && !history->moments.items[i].is_plain;
    if (!kept)
        snprintf(shorter.loss, sizeof shorter.loss,
                 "the session outgrew its memory, so all that came before is forgotten; send this "
                 "again");
    else if (shorter.forgotten > history->forgotten)
        snprintf(shorter.loss, sizeof shorter.loss,
                 "the session outgrew its memory, so the variables and functions of its first %zu "
                 "steps are forgotten; send this again",
                 shorter.forgotten);
    history_release(history);
    *history = shorter;
    replay(session);
}

static void prepare(Session *session)
{
    History *history = &session->history;
    if (history->outdated) {
        replay(session);
        take_checkpoint(session);
    }
    if (!history->open && session->state.used + history->arena.used >= LIMIT_SESSION_MEMORY)
        forget_oldest(session);
}

/* NULL if memory runs out. */
static Moment *record(Session *session, Moment moment)
{
    History *history = &session->history;
    jmp_buf exhausted;
    history->arena.exhausted = &exhausted;
    history->arena.limit = SIZE_MAX / 2; /* prepare() is what bounds it */
    if (setjmp(exhausted))
        return NULL;
    moment.place = session->options.place;
    add_moment(history, moment);
    return &history->moments.items[history->moments.count - 1];
}

Report *session_check(Session *session, const Request *request)
{
    if (!session)
        return NULL;
    History *history = &session->history;
    prepare(session);
    const char *loss = session->lost_place ? "there was no memory to follow a change of directory"
                       : history->loss[0]  ? history->loss
                                           : NULL;
    Moment *moment = &(Moment){0};
    if (session_has_kernels(session) && request->code.len <= LIMIT_INPUT_BYTES &&
        !(moment = record(session, (Moment){.request = *request})))
        return NULL;
    Report *report = enact(session, moment, request, loss);
    moment->cut_short = !report || report->cut_short;
    if (report && !report->error.len)
        history->loss[0] = '\0';
    return report;
}

bool session_restart(Session *session, Language language)
{
    prepare(session);
    Moment *moment = record(session, (Moment){MOMENT_RESTART, {.language = language}});
    if (moment)
        enact(session, moment, &moment->request, NULL);
    return moment != NULL;
}

void session_begin(Session *session)
{
    History *history = &session->history;
    history->open = false;
    prepare(session);
    history->open = true;
    history->moments_before = history->moments.count;
    history->before = footing_of(session);
}

void session_undo(Session *session)
{
    History *history = &session->history;
    if (!history->open)
        return;
    if (!session_has_kernels(session))
        stand_on(session, &history->before);
    history->outdated |= history->moments.count > history->moments_before;
    history->moments.count = history->moments_before;
}

void history_release(History *history)
{
    drop_checkpoint(history);
    arena_release(&history->arena);
}
