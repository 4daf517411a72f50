/* find's tests, tried on the files that are really there. */
#include <time.h>

#include "commands/find/find.h"
#include "model/files.h"
#include "model/posix_regex.h"
#include "model/work/work.h"

typedef struct {
    FindExpression expression;
    Str spelt, real; /* the root */
    Str cwd;
} FindSearch;

/* The expression, on one entry. */
typedef struct {
    Analysis *analysis;
    const FindSearch *search;
    const FindPrimary *next, *end;
    Str path, shown;
    Truth acted, pruned;
} Trial;

/* `+N`, `-N` or `N`. */
static Truth compare(Str wanted, int64_t amount)
{
    bool more = str_take(&wanted, STR("+")), less = !more && str_take(&wanted, STR("-"));
    int64_t number;
    if (!str_to_int(wanted, &number))
        return TRUTH_MAYBE;
    return truth_from(more ? amount > number : less ? amount < number : amount == number);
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
        return other.kind <= DISK_MISSING ? TRUTH_MAYBE
                                          : truth_from(status.modified > other.modified);
    }
    return truth_from(text_has(wanted, status.kind == DISK_FOLDER ? 'd'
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
        if (regex && regex_find(regex, analysis->budget, trial->shown, 0, NULL))
            return TRUTH_YES;
        truth = regex ? TRUTH_NO : truth;
    }
    return truth;
}

static Truth try_test(Trial *trial, const FindPrimary *primary)
{
    Arena *arena = trial->analysis->arena;
    Str test = primary->word, wanted;
    if (str_among(test, "-empty -false"))
        return TRUTH_NO; /* what is empty holds no work */
    if (!primary->arguments.count || !value_known_text(primary->arguments.items[0], &wanted))
        return TRUTH_MAYBE;
    if (str_among(test, "-type -xtype -size -mtime -ctime -mmin -cmin -newer -cnewer"))
        return test_status(trial, test, wanted);
    if (str_among(test, "-regex -iregex"))
        return test_regex(trial, wanted, test.ptr[1] == 'i');
    if (!str_among(test, "-name -iname -path -ipath -wholename -iwholename"))
        return TRUTH_MAYBE;
    Str text = primary->role == FIND_NAME ? path_name(trial->shown) : trial->shown;
    return truth_from(test.ptr[1] == 'i'
                          ? text_matches(str_lower(arena, text), str_lower(arena, wanted))
                          : text_matches(text, wanted));
}

static Truth try_alternatives(Trial *trial, Truth reached);

static Truth try_term(Trial *trial, Truth reached)
{
    const FindPrimary *primary = trial->next++;
    unsigned roles = trial->search->expression.roles;
    Truth truth = TRUTH_YES;
    budget_enter(trial->analysis->budget);
    if (primary->role == FIND_NOT && trial->next < trial->end) {
        truth = truth_not(try_term(trial, reached));
    } else if (primary->role == FIND_OPEN) {
        truth = try_alternatives(trial, reached);
        trial->next += trial->next < trial->end;
    } else if (primary->role >= FIND_NAME) {
        truth = try_test(trial, primary);
    } else if (primary->role == FIND_RUN && primary->arguments.count && trial->next < trial->end &&
               str_among(path_name(alt_of(primary->arguments.items[0]).text),
                         "grep rg test [ cmp")) {
        truth = TRUTH_MAYBE; /* a command that more follows is a test */
    } else if (primary->role == FIND_PRUNE) {
        trial->pruned = truth_or(trial->pruned, reached);
    } else if (1U << primary->role & (roles & FIND_CHANGES ? FIND_CHANGES : FIND_ACTIONS)) {
        trial->acted = truth_or(trial->acted, reached);
    }
    budget_leave(trial->analysis->budget);
    return truth;
}

static Truth try_alternatives(Trial *trial, Truth reached)
{
    Truth any = TRUTH_NO, all = TRUTH_YES;
    while (trial->next < trial->end && trial->next->role != FIND_CLOSE) {
        if (trial->next->role == FIND_OR) {
            any = str_is(trial->next++->word, ",") ? TRUTH_NO : truth_or(any, all);
            all = TRUTH_YES;
        } else {
            all =
                truth_and(all, try_term(trial, truth_and(truth_and(reached, truth_not(any)), all)));
        }
    }
    return truth_or(any, all);
}

/* Goes down from the root to the path, since a folder on the way may be pruned. */
static Truth picks(Analysis *analysis, const void *context, Str path)
{
    const FindSearch *search = context;
    const FindExpression *expression = &search->expression;
    const FindPrimary *first = expression->primaries.items;
    if (!path_within(path, search->real))
        return TRUTH_MAYBE;
    Truth reached = TRUTH_YES;
    int64_t depth = 0;
    for (size_t end = search->real.len; end <= path.len && depth <= expression->most_depth; end++) {
        bool is_last = end == path.len;
        if ((!is_last && path.ptr[end] != '/') || depth++ < expression->least_depth ||
            !(is_last || expression->roles & 1U << FIND_PRUNE))
            continue;
        Str below = str_slice(path, search->real.len + 1, end);
        Trial trial = {analysis,
                       search,
                       first,
                       first ? first + expression->primaries.count : NULL,
                       str_slice(path, 0, end),
                       below.len ? path_join(analysis->arena, search->spelt, below)
                                 : search->spelt};
        Truth truth = try_alternatives(&trial, TRUTH_YES);
        if (is_last)
            return truth_and(reached, expression->roles & FIND_ACTIONS ? trial.acted : truth);
        reached = truth_and(reached, truth_not(trial.pruned));
    }
    return TRUTH_NO;
}

void find_narrow(ModelFrame *frame, const Value *root, const Value *found,
                 FindExpression expression)
{
    Analysis *analysis = frame->analysis;
    FindSearch search = {expression, .cwd = value_summary(frame->arena, frame->process->cwd)};
    if (!analysis->disk || !value_known_text(root, &search.spelt) ||
        !value_known_text(files_resolve(analysis, frame->process, root), &search.real))
        return;
    FOR_ALTS (pattern, files_resolve(analysis, frame->process, found))
        work_narrow(analysis, pattern->text, picks,
                    arena_copy(frame->arena, &search, sizeof search));
}
