#include "model/work/census.h"

#include "model/files.h"
#include "policy/tables.h"

typedef struct {
    Analysis *analysis;
    Census census;
    const FileScope *scope;
} Taker;

static bool is_named_in(Analysis *analysis, const char *list, Str name)
{
    return policy_list_has(analysis->policy, analysis->arena, str_of(list), name);
}

bool census_is_precious(Analysis *analysis, Str path)
{
    return is_named_in(analysis, "precious-files", path_name(path));
}

bool census_is_secret(Analysis *analysis, Str path)
{
    if (!is_named_in(analysis, "sometimes-secret-files", path_name(path)))
        return policy_list_has_path(analysis->policy, analysis->arena, STR("secret-files"), path,
                                    &analysis->place);
    const Value *contents = files_load(analysis, path);
    FOR_ALTS (alt, contents ? contents : value_text(analysis->arena, STR(""))) {
        budget_spend_bytes(analysis->budget, alt->text.len);
        if (is_named_in(analysis, "secret-marks", alt->text))
            return true;
    }
    return false;
}

bool work_shows_secret(Analysis *analysis, Str path)
{
    return is_named_in(analysis, "sometimes-secret-files", path_name(path)) &&
           census_is_secret(analysis, path);
}

/* Whether a tool made all that git does not track in this folder. */
static bool is_generated_folder(Analysis *analysis, Str path, unsigned state, Sought sought)
{
    Str name = path_name(path);
    if (is_named_in(analysis, "generated-files", name))
        return true;
    if (sought == SEEK_WORK && state != STATE_UNTRACKED &&
        is_named_in(analysis, "output-folders", name))
        return state != STATE_CLEAN;
    const List *marks = policy_list(analysis->policy, STR("output-marks"));
    for (size_t i = 0; marks && state != STATE_CLEAN && i < marks->patterns.count; i++) {
        Str mark = path_join(analysis->arena, path, marks->patterns.items[i].text);
        if (disk_status(analysis->disk, mark).kind == DISK_FILE)
            return true;
    }
    return false;
}

static bool wants(void *context, Str path, unsigned state, bool is_folder)
{
    const Taker *taker = context;
    Analysis *analysis = taker->analysis;
    Census census = taker->census;
    if (is_folder) {
        bool is_new =
            state != STATE_CLEAN && !path_within(pattern_base(taker->scope->pattern), path);
        return scope_enters(taker->scope, path) && !(census.skips_new_folders && is_new) &&
               !is_generated_folder(analysis, path, state, census.sought);
    }
    if (census.sought == SEEK_WORK && state != STATE_CLEAN && state != STATE_UNPUSHED &&
        (state == STATE_UNTRACKED ? is_named_in(analysis, "generated-files", path_name(path))
                                  : !census_is_precious(analysis, path)))
        return false;
    Str named;
    return scope_takes(analysis, taker->scope, path, &named) != TRUTH_NO;
}

/* Whether a survey from the top would never have come to `path`. */
static bool lies_in_generated(Analysis *analysis, const DiskFile *file, Str base, Sought sought)
{
    Str top = file->repository.len ? file->repository : analysis->place.workspace;
    if (file->state & (STATE_EDITED | STATE_STAGED | STATE_CLEAN))
        return false;
    for (Str folder = path_parent(base); folder.len > top.len && path_within(folder, top);
         folder = path_parent(folder))
        if (is_generated_folder(analysis, folder,
                                file->state == STATE_UNTRACKED ? STATE_UNTRACKED : STATE_IGNORED,
                                sought))
            return true;
    return false;
}

static bool counts(Analysis *analysis, const DiskFile *file, Sought sought)
{
    bool by_name = sought == SEEK_SECRETS || file->state & (STATE_IGNORED | STATE_UNVERSIONED);
    return (sought == SEEK_WORK || census_is_secret(analysis, file->path)) &&
           (!by_name || disk_status(analysis->disk, file->path).size);
}

Look census_take(Analysis *analysis, Census census, const FileScope *scope, DiskFiles *files)
{
    Taker taker = {analysis, census, scope};
    DiskSurvey survey = {pattern_base(scope->pattern), census.states, census.nested, wants, &taker};
    if (!survey.path.len)
        return LOOK_UNKNOWN;
    DiskFiles found = {0};
    budget_spend(analysis->budget, 50);
    Look look = disk_survey(analysis->disk, &survey, &found);
    unsigned tested = 0, generated = 0; /* by state, since all share the folders above the base */
    for (size_t i = 0; i < found.count; i++) {
        const DiskFile *file = &found.items[i];
        if (file->state & ~tested && lies_in_generated(analysis, file, survey.path, census.sought))
            generated |= file->state;
        tested |= file->state;
        budget_spend(analysis->budget, 1);
        if (!(file->state & generated) && counts(analysis, file, census.sought))
            PUSH(analysis->arena, files, *file);
    }
    return look;
}

static Str shortened(const Analysis *analysis, Str path)
{
    Str workspace = analysis->place.workspace;
    return path_within(path, workspace) && path.len > workspace.len
               ? str_skip(path, workspace.len + 1)
               : path;
}

Str census_name(Analysis *analysis, StrVec paths)
{
    Buf text = {analysis->arena};
    buf_add(&text, shortened(analysis, paths.items[0]));
    if (paths.count == 2)
        buf_format(&text, " and %.*s", STR_ARG(shortened(analysis, paths.items[1])));
    else if (paths.count > 2)
        buf_format(&text, " and %zu more files", paths.count - 1);
    return buf_str(&text);
}
