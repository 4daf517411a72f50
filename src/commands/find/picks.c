#include "commands/find/picks.h"

#include <time.h>

#include "model/files.h"
#include "model/posix_regex.h"
#include "model/work/work.h"

typedef struct {
    Str spelt, real; /* the root */
    Str cwd;
    StrVec words;
    int64_t least_depth, most_depth;
    bool has_action, runs; /* `runs`: it has one besides printing */
} FindSearch;

/* The expression, on one entry. */
typedef struct {
    Analysis *analysis;
    const FindSearch *search;
    Str path, shown;
    size_t next;
    Truth acted, pruned;
} Trial;

static Truth both(Truth a, Truth b)
{
    return a < b ? a : b;
}

static Truth either(Truth a, Truth b)
{
    return a > b ? a : b;
}

static Truth opposite(Truth a)
{
    return (Truth)(TRUTH_YES - a);
}

static Truth surely(bool truth)
{
    return truth ? TRUTH_YES : TRUTH_NO;
}

static Str upcoming(const Trial *trial)
{
    const StrVec *words = &trial->search->words;
    return trial->next < words->count ? words->items[trial->next] : (Str){0};
}

static Str take(Trial *trial)
{
    Str word = upcoming(trial);
    trial->next++;
    return word;
}

/* `+N`, `-N` or `N`. */
static Truth compare(Str wanted, int64_t amount)
{
    bool more = str_take(&wanted, STR("+")), less = !more && str_take(&wanted, STR("-"));
    int64_t number;
    if (!str_to_int(wanted, &number))
        return TRUTH_MAYBE;
    return surely(more ? amount > number : less ? amount < number : amount == number);
}

static Truth test_size(Str wanted, uint64_t size)
{
    static const uint64_t units[] = {1, 2, 512, 1 << 10, 1 << 20, 1 << 30};
    size_t suffix = str_find_byte(STR("cwbkMG"), str_at(wanted, wanted.len - 1));
    uint64_t unit = suffix == NOT_FOUND ? 512 : units[suffix];
    wanted.len -= suffix != NOT_FOUND;
    return size ? compare(wanted, (int64_t)((size + unit - 1) / unit)) : TRUTH_NO;
}

static Truth test_status(Trial *trial, Str test, Str wanted)
{
    DiskStatus status = disk_status(trial->analysis->disk, trial->path);
    int64_t age = time(NULL) - status.modified / 1000000000;
    budget_spend(trial->analysis->budget, 10);
    if (status.kind <= DISK_MISSING)
        return TRUTH_MAYBE;
    if (str_is(test, "-size"))
        return test_size(wanted, status.size);
    /* A file's status changes when it is written, and seldom otherwise. */
    if (str_among(test, "-mtime -ctime -mmin -cmin"))
        return compare(wanted, age / (str_ends(test, STR("time")) ? 24 * 60 * 60 : 60));
    if (str_among(test, "-newer -cnewer")) {
        Str path = path_resolve(trial->analysis->arena, trial->search->cwd, wanted);
        DiskStatus other = disk_status(trial->analysis->disk, path);
        return other.kind <= DISK_MISSING ? TRUTH_MAYBE : surely(status.modified > other.modified);
    }
    return surely(text_has(wanted, status.kind == DISK_FOLDER ? 'd'
                                   : status.kind == DISK_LINK ? 'l'
                                                              : 'f'));
}

/* The syntax varies with the system and the options, so a match by either counts. */
static Truth test_regex(Trial *trial, Str wanted, bool any_case)
{
    Analysis *analysis = trial->analysis;
    Truth truth = TRUTH_MAYBE;
    for (PosixSyntax syntax = POSIX_BASIC; syntax <= POSIX_EXTENDED; syntax++) {
        Str whole = str_format(analysis->arena, syntax == POSIX_BASIC ? "^\\(%.*s\\)$" : "^(%.*s)$",
                               STR_ARG(wanted));
        const Regex *regex = posix_regex(analysis, whole, syntax, any_case);
        if (regex && regex_find(regex, analysis->budget, trial->shown, 0, &(RegexMatch){0}))
            return TRUTH_YES;
        truth = regex ? TRUTH_NO : truth;
    }
    return truth;
}

static Truth test_with_argument(Trial *trial, Str test)
{
    Arena *arena = trial->analysis->arena;
    Str wanted = take(trial);
    if (!text_is_known(wanted))
        return TRUTH_MAYBE;
    if (str_among(test, "-type -xtype -size -mtime -ctime -mmin -cmin -newer -cnewer"))
        return test_status(trial, test, wanted);
    if (str_among(test, "-regex -iregex"))
        return test_regex(trial, wanted, test.ptr[1] == 'i');
    if (!str_among(test, "-name -iname -path -ipath -wholename -iwholename"))
        return str_among(test, "-maxdepth -mindepth -regextype") ? TRUTH_YES : TRUTH_MAYBE;
    Str text = str_among(test, "-name -iname") ? path_name(trial->shown) : trial->shown;
    return surely(test.ptr[1] == 'i'
                      ? text_matches(str_lower(arena, text), str_lower(arena, wanted))
                      : text_matches(text, wanted));
}

/* A command that more follows is a test. */
static Truth run_command(Trial *trial, Truth reached)
{
    bool is_test = str_among(path_name(upcoming(trial)), "grep rg test [ cmp");
    while (upcoming(trial).len && !str_among(take(trial), "; +")) {
    }
    if (is_test && upcoming(trial).len)
        return TRUTH_MAYBE;
    trial->acted = either(trial->acted, reached);
    return TRUTH_YES;
}

static Truth try_alternatives(Trial *trial, Truth reached);

static Truth try_term(Trial *trial, Truth reached)
{
    bool negated = false;
    Str word;
    while (str_among(word = take(trial), "! -not"))
        negated = !negated;
    Truth truth = TRUTH_YES;
    if (str_is(word, "(")) {
        budget_enter(trial->analysis->budget);
        truth = try_alternatives(trial, reached);
        budget_leave(trial->analysis->budget);
        take(trial);
    } else if (str_among(word, "-exec -execdir -ok -okdir")) {
        truth = run_command(trial, reached);
    } else if (str_among(word, "-delete -print -print0 -printf -ls")) {
        trial->next += str_is(word, "-printf");
        if (str_is(word, "-delete") || !trial->search->runs)
            trial->acted = either(trial->acted, reached);
    } else if (str_is(word, "-prune")) {
        trial->pruned = either(trial->pruned, reached);
    } else if (str_among(word, "-empty -false")) {
        truth = TRUTH_NO; /* what is empty holds no work */
    } else if (str_among(word, "-readable -writable -executable -nouser -nogroup -quit") ||
               str_at(word, 0) != '-') {
        truth = TRUTH_MAYBE;
    } else if (!str_among(word, "-a -and -depth -d -xdev -mount -follow -noleaf -daystart -true "
                                "-ignore_readdir_race")) {
        truth = test_with_argument(trial, word);
    }
    return negated ? opposite(truth) : truth;
}

static Truth try_alternatives(Trial *trial, Truth reached)
{
    Truth any = TRUTH_NO;
    do {
        Truth all = TRUTH_YES;
        while (upcoming(trial).len && !str_among(upcoming(trial), "-o -or , )"))
            all = both(all, try_term(trial, both(both(reached, opposite(any)), all)));
        any = str_is(upcoming(trial), ",") ? TRUTH_NO : either(any, all);
    } while (str_among(upcoming(trial), "-o -or ,") && take(trial).len);
    return any;
}

/* Goes down from the root to the path, since a folder on the way may be pruned. */
static Truth picks(Analysis *analysis, const void *context, Str path)
{
    const FindSearch *search = context;
    if (!path_within(path, search->real))
        return TRUTH_MAYBE;
    bool prunes = false;
    for (size_t i = 0; i < search->words.count; i++)
        prunes |= str_is(search->words.items[i], "-prune");
    Truth reached = TRUTH_YES;
    int64_t depth = 0;
    for (size_t end = search->real.len; end <= path.len && depth <= search->most_depth; end++) {
        bool is_last = end == path.len;
        if ((!is_last && path.ptr[end] != '/') || depth++ < search->least_depth ||
            !(is_last || prunes))
            continue;
        Str below = str_slice(path, search->real.len + 1, end);
        Trial trial = {analysis, search, str_slice(path, 0, end),
                       below.len ? path_join(analysis->arena, search->spelt, below)
                                 : search->spelt};
        budget_spend(analysis->budget, 1 + search->words.count / 4);
        Truth truth = try_alternatives(&trial, TRUTH_YES);
        if (is_last)
            return both(reached, search->has_action ? trial.acted : truth);
        reached = both(reached, opposite(trial.pruned));
    }
    return TRUTH_NO;
}

void find_narrow(ModelFrame *frame, const Value *root, const Value *found, Values expression)
{
    Analysis *analysis = frame->analysis;
    FindSearch search = {.most_depth = INT64_MAX};
    if (!analysis->disk || !value_known_text(root, &search.spelt) ||
        !value_known_text(files_resolve(analysis, frame->process, root), &search.real))
        return;
    search.cwd = value_summary(frame->arena, frame->process->cwd);
    for (size_t i = 0; i < expression.count; i++) {
        Str word = value_summary(frame->arena, expression.items[i]);
        PUSH(frame->arena, &search.words, word.len ? word : text_of_mark(HOLE_INPUT));
        search.runs |= str_among(word, "-delete -exec -execdir -ok -okdir");
        search.has_action |= search.runs || str_among(word, "-print -print0 -printf -ls");
        if (str_among(word, "-mindepth -maxdepth") && i + 1 < expression.count)
            value_known_number(expression.items[i + 1],
                               word.ptr[2] == 'i' ? &search.least_depth : &search.most_depth);
    }
    const FindSearch *kept = arena_copy(frame->arena, &search, sizeof search);
    FOR_ALTS (pattern, files_resolve(analysis, frame->process, found))
        work_narrow(analysis, pattern->text, picks, kept);
}
