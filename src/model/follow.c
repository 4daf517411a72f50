#include "model/follow.h"

#include "disk/disk.h"
#include "model/files.h"
#include "model/nested.h"

typedef struct {
    TaskHost host; /* first, so that the callbacks can find the rest */
    Analysis *analysis;
    const Process *process;
    Site site;
    Taint *printed;
    bool found;
} Follower;

static const TaskFile *read_file(TaskHost *host, Str path)
{
    const Value *contents = files_load(((Follower *)host)->analysis, path);
    Str text = contents ? value_summary(host->arena, contents) : (Str){0};
    if (!contents || text_is_unknown(text))
        return NULL;
    str_take(&text, STR("\xEF\xBB\xBF"));
    return arena_copy(host->arena, &(TaskFile){path, str_copy(host->arena, text)},
                      sizeof(TaskFile));
}

static bool file_exists(TaskHost *host, Str path)
{
    Analysis *analysis = ((Follower *)host)->analysis;
    return table_get(analysis->files, path) ||
           disk_status(analysis->disk, path).kind > DISK_MISSING;
}

static StrVec list_folder(TaskHost *host, Str folder)
{
    Analysis *analysis = ((Follower *)host)->analysis;
    StrVec names = {0};
    DiskEntries entries = {0};
    disk_list(analysis->disk, folder, &entries);
    for (size_t i = 0; i < entries.count; i++)
        PUSH(host->arena, &names, str_copy(host->arena, entries.items[i].name));
    Str below = path_join(host->arena, folder, text_from_pattern(host->arena, STR("**/*")));
    StrVec written = files_matching(analysis, below);
    for (size_t i = 0; i < written.count; i++) {
        Str rest = str_skip(written.items[i], folder.len + 1);
        PUSH(host->arena, &names, str_cut(&rest, '/'));
    }
    return names;
}

static bool get_variable(TaskHost *host, Str name, Str *text)
{
    const Follower *follower = (Follower *)host;
    const Value *value = environment_get(follower->analysis, follower->process, name);
    *text = value_summary(host->arena, value);
    return !value_is(value, ALT_NONE) &&
           (table_get(follower->process->environment, name) || !text_is_unknown(*text));
}

/* Each task on the way is a source of its own, so that a finding can show the chain. */
static Site site_of(const Follower *follower, const TaskPlace *place)
{
    Site site = {0}, *link = &site;
    for (; place && place->file; place = place->caller) {
        Source *source = NEW(follower->host.arena, Source);
        *source = (Source){place->file->text, place->file->path};
        *link = (Site){source, place->span};
        link = &source->parent;
    }
    *link = follower->site;
    return site;
}

static Str run_command(TaskHost *host, const TaskCommand *command)
{
    const Follower *follower = (Follower *)host;
    Analysis *analysis = follower->analysis;
    Arena *arena = host->arena;
    if (!language_is_interpreted(command->language) || !str_trim(command->code).len)
        return TASK_UNKNOWN;
    Site site = site_of(follower, &command->place);
    Process child = *follower->process;
    child.cwd = value_text(arena, command->folder);
    for (size_t i = 0; i < command->environment.count; i++) {
        Str text = command->environment.items[i], name = str_cut(&text, '=');
        environment_set(analysis, &child, site, name, value_text(arena, text));
    }
    Values args = {0};
    for (size_t i = 0; i < command->args.count; i++)
        PUSH(arena, &args, value_text(arena, command->args.items[i]));
    size_t before = analysis->effects.count;
    Scripts scripts =
        nested_code(analysis, &child, site, command->language, value_text(arena, command->code));
    analysis->effects.count = before; /* a task's line is no `eval` */
    const Value *output = value_as_text(arena, nested_run(analysis, &child, site, scripts, args));
    if (!command->captured)
        *follower->printed = taint_join(*follower->printed, output->taint);
    return value_summary(arena, output);
}

/* Tasks get a share of what is left, so that a large project costs only their own analysis. */
static void read_within_share(Follower *follower, TaskReader *reader, const TaskRequest *request)
{
    Analysis *analysis = follower->analysis;
    Arena *arena = analysis->arena;
    const Budget budget = *analysis->budget;
    const Arena limits = *arena;
    const unsigned nesting = analysis->nesting, uncertain = analysis->uncertain;
    const size_t share = budget.steps / 2;
    jmp_buf stopped;
    analysis->budget->steps = share;
    analysis->budget->spent = arena->exhausted = &stopped;
    arena->limit -= (arena->limit - arena->used) / 2;
    follower->found = true;
    if (!setjmp(stopped))
        follower->found = reader(&follower->host, request);
    size_t spent = share - analysis->budget->steps;
    *analysis->budget = budget;
    analysis->budget->steps -= spent;
    arena->limit = limits.limit;
    arena->exhausted = limits.exhausted;
    analysis->nesting = nesting;
    analysis->uncertain = uncertain;
}

static bool is_unresolved(const Effect *effect)
{
    if (effect->taint.kinds & TAINT_NETWORK)
        return false;
    return effect->kind == EFFECT_GAP || effect->guessed > GUESS_LIKELY ||
           (effect->kind == EFFECT_EXEC && !text_is_known(effect->name)) ||
           (effect->kind == EFFECT_EVAL && !effect->resolved) || text_is_unknown(effect->path) ||
           text_has(effect->path, HOLE_LOST);
}

bool follow_tasks(Analysis *analysis, const Process *process, Site site, TaskReader *reader,
                  const TaskRequest *request, Taint *printed)
{
    Effects *effects = &analysis->effects;
    size_t first = effects->count, kept = first;
    bool found = false;
    FOR_ALTS (cwd, process->cwd) {
        Follower follower = {{analysis->arena, analysis->budget, cwd->text, analysis->place.home,
                              read_file, file_exists, list_folder, get_variable, run_command},
                             analysis,
                             process,
                             site,
                             printed};
        if (text_is_known(cwd->text) && !process->remote) {
            read_within_share(&follower, reader, request);
            found |= follower.found;
        }
    }
    for (size_t i = first; i < effects->count; i++) {
        if (!is_unresolved(effects->items[i]))
            effects->items[kept++] = effects->items[i];
    }
    effects->count = kept;
    return found;
}
