#include "judge/subject.h"

/* With fewer known characters than this, a partly known program could be anything. */
enum { TELLING_NAME = 3 };

void subject_init(Subject *subject, const Judge *judge, const Effect *effect, RegexCache *regexes)
{
    subject->effect = effect;
    subject->matcher = (Matcher){judge->arena, judge->policy, regexes};
    if (effect->path.len)
        subject->path =
            path_subject(effect->path, &judge->place, effect->recursive, effect->remote);
}

/* An exec's arguments follow the program. */
static size_t first_argument(const Effect *effect)
{
    return effect->kind == EFFECT_EXEC;
}

static Str joined_arguments(const Subject *subject)
{
    const Effect *effect = subject->effect;
    Buf text = {subject->matcher.arena};
    for (size_t i = first_argument(effect); i < effect->arg_count; i++) {
        const Value *word = value_as_text(text.arena, effect->args[i]);
        buf_text(&text, i > first_argument(effect) ? " " : "");
        buf_add(&text, alt_of(word).text);
    }
    return buf_str(&text);
}

/* The program as it is written, perhaps with its folder. */
static Str command_word(const Subject *subject)
{
    const Effect *effect = subject->effect;
    Str longest = effect->name;
    if (effect->arg_count == 0)
        return longest;
    FOR_ALTS (word, value_as_text(subject->matcher.arena, effect->args[0])) {
        Str text = word->text;
        if (text.len > longest.len && str_equal(path_name(text), effect->name))
            longest = text;
    }
    return longest;
}

/* Only the names: the values may be secrets. */
static Str keyword_names(const Subject *subject)
{
    Buf names = {subject->matcher.arena};
    for (size_t i = 0; i < subject->effect->keyword_count; i++)
        buf_format(&names, "%s%.*s", i ? ", " : "", STR_ARG(subject->effect->keywords[i].name));
    return buf_str(&names);
}

Str subject_text(const Subject *subject, Facet field)
{
    const Effect *effect = subject->effect;
    bool has_host = effect->kind == EFFECT_CONNECT || effect->kind == EFFECT_LISTEN;
    switch (field) {
    case FACET_FROM:
        return str_of(language_name(effect->from));
    case FACET_NAME:
        return effect->name;
    case FACET_VIA:
        return effect->via;
    case FACET_PORT:
        return effect->port;
    case FACET_HOST:
        return has_host ? effect->host : effect->taint.host;
    case FACET_PATH:
        return effect->path;
    case FACET_TEXT:
        return effect->kind == EFFECT_EXEC ? command_word(subject) : effect->text;
    case FACET_ARGS:
        return joined_arguments(subject);
    case FACET_KEYWORDS:
        return keyword_names(subject);
    case FACET_WORK:
        return effect->unsaved ? effect->work : effect->path.len ? effect->path : effect->text;
    case FACET_RECURSIVE:
    case FACET_UNSAVED:
    case FACET_NEW:
    case FACET_LISTING:
    case FACET_RESOLVED:
    case FACET_PRIVILEGED:
    case FACET_REMOTE:
    case FACET_TAINT:
        break;
    }
    return (Str){0};
}

static bool names_a_program(Str name)
{
    size_t known = 0;
    for (size_t i = 0; i < name.len; i++)
        known += !is_glob(name.ptr[i]) && !is_open_hole(name.ptr[i]);
    return known == name.len || (known >= TELLING_NAME && !text_has(name, HOLE_LOST));
}

static bool is_resolved(const Effect *effect)
{
    if (effect->kind == EFFECT_EXEC)
        return names_a_program(effect->name);
    if (effect->kind == EFFECT_EVAL)
        return effect->resolved;
    return !is_open_hole(str_at(effect->path.len ? effect->path : effect->host, 0));
}

static bool is_recursive(const Subject *subject)
{
    const Effect *effect = subject->effect;
    if (effect->recursive || (effect->path.len && subject->path.recursive))
        return true;
    for (size_t i = 0; effect->kind == EFFECT_DELETE && i < effect->path.len; i++) {
        if (is_glob(effect->path.ptr[i]))
            return true;
    }
    return false;
}

static Fit fit_alternative(Subject *subject, const Test *test, const Value *one)
{
    if (test->kind == TEST_TRUE || test->kind == TEST_FALSE) {
        Truth truth = value_truth(one);
        return truth == TRUTH_MAYBE                                ? FIT_MAYBE
               : (truth == TRUTH_YES) == (test->kind == TEST_TRUE) ? FIT_ALL
                                                                   : FIT_NONE;
    }
    bool in_part = test->field == FACET_KEYWORDS && test->kind == TEST_CONTAINS;
    return fit_text(&subject->matcher, &test->patterns, value_summary(subject->matcher.arena, one),
                    in_part ? TEXT_PART : TEXT_WHOLE);
}

static Fit fit_value(Subject *subject, const Test *test, const Value *value)
{
    Arena *arena = subject->matcher.arena;
    Fit best = FIT_NONE, worst = FIT_ALL;
    FOR_EACH (one, arena, test->kind >= TEST_TRUE ? value : value_as_text(arena, value)) {
        Fit fit = fit_alternative(subject, test, one);
        best = fit_either(best, fit);
        worst = fit_both(worst, fit);
    }
    return worst == FIT_ALL ? FIT_ALL : fit_both(best, FIT_SOME);
}

static Fit fit_argument(Subject *subject, const Test *test, size_t index)
{
    return index < subject->effect->arg_count
               ? fit_value(subject, test, subject->effect->args[index])
               : FIT_NONE;
}

static Fit fit_keyword(Subject *subject, const Test *test)
{
    const Effect *effect = subject->effect;
    for (size_t i = effect->keyword_count; i-- > 0;)
        if (str_equal(effect->keywords[i].name, test->keyword))
            return fit_value(subject, test, effect->keywords[i].value);
    return FIT_NONE;
}

static Fit fit_arguments(Subject *subject, const Test *test)
{
    size_t first = first_argument(subject->effect);
    if (test->kind == TEST_PLAIN)
        return fit_text(&subject->matcher, &test->patterns, joined_arguments(subject), TEXT_WHOLE);
    if (test->kind == TEST_STARTS)
        return fit_argument(subject, test, first + test->position);
    Fit fit = FIT_NONE;
    for (size_t i = first; i < subject->effect->arg_count && fit != FIT_ALL; i++)
        fit = fit_either(fit, fit_argument(subject, test, i));
    return fit;
}

static Fit fit_path(Subject *subject, const Test *test)
{
    Matcher *matcher = &subject->matcher;
    const Patterns *patterns = &test->patterns;
    EffectKind kind = subject->effect->kind;
    if (!subject->effect->path.len)
        return FIT_NONE;
    if (test->kind == TEST_OUTSIDE)
        return fit_outside(matcher, patterns, &subject->path, kind);
    if (test->kind == TEST_COVERS)
        return fit_covers(matcher, patterns, &subject->path);
    Fit inside = fit_inside(matcher, patterns, &subject->path);
    if (test->kind == TEST_INSIDE || inside == FIT_ALL || !subject->path.recursive)
        return inside;
    /* Unpacking or copying into a folder need not touch any particular part of it. */
    Fit covered = fit_covers(matcher, patterns, &subject->path);
    return fit_either(inside, fit_both(covered, kind == EFFECT_WRITE ? FIT_MAYBE : FIT_SOME));
}

static Fit fit_truth(bool truth)
{
    return truth ? FIT_ALL : FIT_NONE;
}

static Fit fit_test(Subject *subject, const Test *test)
{
    const Effect *effect = subject->effect;
    TextMode mode = TEXT_WHOLE;
    switch (test->field) {
    case FACET_RECURSIVE:
        return fit_truth(is_recursive(subject));
    case FACET_UNSAVED:
        return fit_truth(effect->unsaved);
    case FACET_NEW:
        return fit_truth(effect->is_new);
    case FACET_LISTING:
        return fit_truth(effect->listing);
    case FACET_RESOLVED:
        return fit_truth(is_resolved(effect));
    case FACET_PRIVILEGED:
        return fit_truth(effect->privileged);
    case FACET_REMOTE:
        return fit_truth(effect->remote);
    case FACET_TAINT:
        return fit_truth(effect->taint.kinds & test->taint);
    case FACET_PATH:
        return fit_path(subject, test);
    case FACET_ARGS:
        return fit_arguments(subject, test);
    case FACET_KEYWORDS:
        return fit_keyword(subject, test);
    case FACET_NAME:
        if (effect->kind == EFFECT_IMPORT || effect->kind == EFFECT_CALL)
            mode = TEXT_DOTTED;
        break;
    case FACET_HOST:
        mode = TEXT_HOST;
        break;
    case FACET_FROM:
    case FACET_VIA:
    case FACET_PORT:
    case FACET_TEXT:
    case FACET_WORK:
        break;
    }
    return fit_text(&subject->matcher, &test->patterns, subject_text(subject, test->field),
                    test->kind == TEST_CONTAINS ? TEXT_PART : mode);
}

Fit subject_fit(Subject *subject, const Conditions *conditions)
{
    Fit best = FIT_NONE;
    for (size_t c = 0; c < conditions->count && best != FIT_ALL; c++) {
        const Condition *condition = &conditions->items[c];
        Fit fit = fit_truth(condition->kinds & KIND_BIT(subject->effect->kind));
        for (size_t t = 0; t < condition->tests.count && fit >= FIT_MAYBE; t++) {
            const Test *test = &condition->tests.items[t];
            Fit part = fit_test(subject, test);
            fit = fit_both(fit, test->negated ? fit_not(part) : part);
        }
        best = fit_either(best, fit);
    }
    return best;
}
