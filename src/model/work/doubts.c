/* A listing is a glob, and a filter on it leaves only the mark that some entries were picked. To
 * learn whether an unsaved file is among them, the code is analysed again with that file's real
 * name in its listings, where the interpreters can follow the filter. */
#include "model/work/doubts.h"

#include "base/limits.h"

typedef struct {
    Effect *effect;
    DiskFiles files;
    bool presumed;
    Truth *lost; /* for each file; TRUTH_MAYBE until a trial decides */
} Doubt;

typedef struct Doubts {
    VEC(Doubt) all;
    DiskFiles witnesses;
} Doubts;

typedef struct {
    Site site;
    Truth lost;
} TrialLoss;

typedef struct WorkTrial {
    DiskFile witness;
    Str folder; /* of a listing that has yet to be given */
    bool recursive, hides;
    bool was_listed;
    VEC(TrialLoss) losses;
} WorkTrial;

/* Filters go by a name's ending, or by the entry that it lies in, so one trial serves for both. */
static bool are_alike(const Analysis *analysis, Str a, Str b)
{
    Str folder = path_parent(a), first = path_name(a), second = path_name(b);
    return str_equal(a, b) ||
           (str_equal(folder, path_parent(b)) && !str_equal(folder, analysis->place.cwd) &&
            str_equal(str_slice(first, 0, 2), str_slice(second, 0, 2)) &&
            str_equal(str_skip(first, str_find_last_byte(first, '.')),
                      str_skip(second, str_find_last_byte(second, '.'))));
}

static void state(Analysis *analysis, const Doubt *doubt)
{
    Loss loss = {0};
    bool is_sure = true;
    for (size_t i = 0; i < doubt->files.count; i++) {
        if (doubt->lost[i] == TRUTH_NO || (doubt->lost[i] == TRUTH_MAYBE && !doubt->presumed))
            continue;
        loss_add(analysis, &loss, doubt->files.items[i]);
        is_sure &= doubt->lost[i] == TRUTH_YES;
    }
    Str work = loss_describe(analysis, &loss);
    doubt->effect->unsaved = work.len;
    doubt->effect->work =
        is_sure ? work : str_concat(analysis->arena, STR("what it picks of "), work);
    if (doubt->effect->kind == EFFECT_ACTION)
        doubt->effect->name = work.len ? STR("git.discard") : STR("git.restore");
}

void doubt_raise(Analysis *analysis, Effect *effect, DiskFiles files, bool presumed)
{
    Arena *arena = analysis->arena;
    Journal *journal = journal_of(analysis);
    Doubts *doubts = journal->doubts = journal->doubts ? journal->doubts : NEW(arena, Doubts);
    Doubt doubt = {effect, files, presumed, NEW_ARRAY(arena, Truth, files.count)};
    for (size_t i = 0; i < files.count; i++) {
        doubt.lost[i] = TRUTH_MAYBE;
        bool is_covered = doubts->witnesses.count == LIMIT_DISK_TRIALS;
        for (size_t j = 0; j < doubts->witnesses.count && !is_covered; j++)
            is_covered = are_alike(analysis, doubts->witnesses.items[j].path, files.items[i].path);
        if (!is_covered)
            PUSH(arena, &doubts->witnesses, files.items[i]);
    }
    PUSH(arena, &doubts->all, doubt);
    state(analysis, &doubt);
}

size_t work_trials(const Analysis *analysis)
{
    const Doubts *doubts = analysis->journal ? analysis->journal->doubts : NULL;
    return doubts ? doubts->witnesses.count : 0;
}

void work_begin_trial(Analysis *trial, const Analysis *first, size_t number)
{
    trial->trial = NEW(trial->arena, WorkTrial);
    trial->trial->witness = first->journal->doubts->witnesses.items[number];
}

/* Each analysis has its own copy of the source. */
static bool is_same_site(Site a, Site b)
{
    return a.span.start == b.span.start && a.span.end == b.span.end &&
           a.source->text.len == b.source->text.len;
}

void work_end_trial(const Analysis *trial, Analysis *first)
{
    const WorkTrial *outcome = trial->trial;
    const Doubts *doubts = first->journal->doubts;
    for (size_t i = 0; i < doubts->all.count && outcome->was_listed; i++) {
        const Doubt *doubt = &doubts->all.items[i];
        Truth lost = TRUTH_NO;
        budget_spend(first->budget, doubt->files.count + outcome->losses.count);
        for (size_t j = 0; j < outcome->losses.count; j++)
            if (is_same_site(outcome->losses.items[j].site, doubt->effect->site) &&
                outcome->losses.items[j].lost > lost)
                lost = outcome->losses.items[j].lost;
        for (size_t j = 0; j < doubt->files.count; j++)
            if (are_alike(first, outcome->witness.path, doubt->files.items[j].path))
                doubt->lost[j] = lost;
        state(first, doubt);
    }
}

const DiskFile *doubt_witness(const Analysis *analysis)
{
    return analysis->trial ? &analysis->trial->witness : NULL;
}

bool doubt_try(Analysis *analysis, Site site, const Event *deed)
{
    WorkTrial *trial = analysis->trial;
    if (!trial)
        return false;
    Str pattern = deed->scope.pattern;
    Truth lost = text_has_open_hole(pattern)
                     ? TRUTH_MAYBE
                     : replay_loses(analysis, trial->witness, deed, &(Holder){0});
    if (lost == TRUTH_YES && text_has(pattern, GLOB_PICKED) && !deed->scope.picks)
        lost = TRUTH_MAYBE;
    PUSH(analysis->arena, &trial->losses, (TrialLoss){site, lost});
    return true;
}

void doubt_list(Analysis *analysis, Str folder, bool recursive, bool hides)
{
    WorkTrial *trial = analysis->trial;
    if (!trial || (trial->folder.len && !trial->hides &&
                   path_within(trial->witness.path, pattern_base(trial->folder))))
        return;
    trial->folder = folder;
    trial->recursive = recursive;
    trial->hides = hides;
}

void work_list(Analysis *analysis, Str folder, bool recursive)
{
    doubt_list(analysis, folder, recursive, false);
}

/* What a glob would be, spelt as it is, for the file on trial or a folder above it; or empty. */
static Str instance_of(Analysis *analysis, const Process *process, Str glob)
{
    Arena *arena = analysis->arena;
    const WorkTrial *trial = analysis->trial;
    Str file = trial->witness.path, named;
    Str pattern = path_resolve(arena, value_summary(arena, process->cwd), glob);
    /* A listing may give bare names. */
    if (trial->folder.len && text_is_known(trial->folder) && glob.len == 1) {
        Str below = str_skip(file, trial->folder.len + 1);
        return !path_within(file, trial->folder) ? (Str){0}
               : trial->recursive                ? path_name(file)
                                                 : str_cut(&below, '/');
    }
    FileScope scope = journal_scope(analysis, pattern, false, process->from);
    if (str_at(glob, glob.len - 1) == GLOB_DEEP)
        file = path_parent(file);
    if (scope_takes(analysis, &scope, file, &named) == TRUTH_NO) {
        scope.recursive = true;
        if (scope_takes(analysis, &scope, file, &named) == TRUTH_NO)
            return (Str){0};
    }
    Str start = text_known_prefix(glob);
    start = str_slice(start, 0, str_find_last_byte(start, '/') + 1);
    return str_concat(arena, start, str_skip(named, pattern_base(pattern).len + 1));
}

typedef struct {
    Analysis *analysis;
    const Process *process;
} Instancing;

/* A name that no file has. As a glob, it stands for the listing's other entries. */
static Str others(Arena *arena)
{
    return str_format(arena, "%c%c", GLOB_ANY, HOLE_TEMP);
}

static Str instantiate_lines(Arena *arena, Str text, const Instancing *instancing)
{
    Buf lines = {arena};
    bool is_listing = str_ends(text, STR("\n"));
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (text_has_glob(line)) {
            if (is_listing)
                buf_format(&lines, "%s\n", others(arena).ptr);
            line = instancing->analysis->trial->hides
                       ? (Str){0}
                       : instance_of(instancing->analysis, instancing->process, line);
            line = line.len ? line : text_of_mark(HOLE_TEMP);
        }
        buf_add(&lines, line);
        buf_text(&lines, is_listing || text.len ? "\n" : "");
    }
    return buf_str(&lines);
}

static const Value *instantiate(Arena *arena, const Value *one, const void *context)
{
    Alt alt = alt_of(one);
    if (alt.kind == ALT_TEXT)
        return value_text_like(arena, one, instantiate_lines(arena, alt.text, context));
    const Value *text =
        alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, STR("text")) : NULL;
    if (text)
        return value_object(arena, alt.object->type,
                            table_set(arena, alt.object->attributes, STR("text"),
                                      value_map(arena, text, instantiate, context)),
                            one->taint);
    if (alt.kind != ALT_LIST)
        return one;
    Values items = {0};
    for (size_t i = 0; i <= alt.items->count; i++) {
        const Value *item = i < alt.items->count ? alt.items->items[i] : alt.items->rest;
        if (item)
            PUSH(arena, &items,
                 value_with_plural(arena, value_map(arena, item, instantiate, context), false));
    }
    return value_list(arena, items.items, items.count, NULL);
}

const Value *work_expand(Analysis *analysis, const Process *process, const Value *value)
{
    WorkTrial *trial = analysis->trial;
    if (!trial)
        return value;
    Instancing instancing = {analysis, process};
    const Value *result = value_map(analysis->arena, value, instantiate, &instancing);
    trial->was_listed |= !value_equal(result, value);
    trial->folder = (Str){0};
    trial->hides = false;
    return result;
}

const Value *work_listing(Analysis *analysis, const Process *process, const Value *value)
{
    const Effects *effects = &analysis->effects;
    if (analysis->disk && effects->count && effects->items[effects->count - 1]->listing)
        journal_of(analysis)->has_listed = true;
    return analysis->trial && analysis->trial->folder.len ? work_expand(analysis, process, value)
                                                          : value;
}
