#include "judge/judge.h"

#include <time.h>

#include "base/limits.h"
#include "judge/wording.h"

enum {
    REPEATS_SOUGHT = 8,  /* how far back to look for the same finding */
    SOURCE_MATCHES = 32, /* past this many stops for one rule in one source, more add nothing */
};

/* How a rule applies to an effect. */
typedef struct {
    const Rule *rule;
    Action action;
    Fit fit;
    bool on_trial;
} Hit;

static Hit hit_of(const Policy *policy, const RuleUse *use, const Effect *effect, Fit fit)
{
    Hit hit = {use->rule, ACTION_OFF, fit, use->on_trial};
    if (effect->guessed) {
        bool is_sure = fit >= FIT_SOME && !use->rule->doubt;
        Action mildest = effect->guessed == GUESS_REMOTE ? ACTION_DENY : ACTION_ASK;
        if (use->action > mildest || (!is_sure && effect->guessed != GUESS_LIKELY))
            return hit;
        hit.fit = FIT_MAYBE;
    }
    /* A rule's `maybe` is about partly known values, not about whether the command is run. */
    Rule rule = *use->rule;
    if (effect->guessed && effect->guessed != GUESS_REMOTE && fit >= FIT_SOME)
        rule.maybe = ACTION_ASK;
    hit.action = rule_action(policy, &(RuleUse){&rule, use->action, use->set_by},
                             hit.fit >= FIT_SOME, !effect->remote);
    return hit;
}

static const Exception *find_exception(Subject *subject, const Rule *rule)
{
    const Policy *policy = subject->matcher.policy;
    for (size_t i = 0; i < policy->exceptions.count; i++) {
        const Exception *exception = &policy->exceptions.items[i];
        if (str_equal(exception->rule, rule->id) && time(NULL) < exception->until &&
            subject_fit(subject, &exception->match) == FIT_ALL)
            return exception;
    }
    return NULL;
}

static Match match_of(const Subject *subject, Hit hit)
{
    return (Match){
        .rule = hit.rule->id,
        .message = message_for(subject, hit.rule),
        .advice = hit.rule->advice,
        .action = hit.action,
        .maybe = hit.fit < FIT_SOME,
        .effect = hit.rule->match.count ? subject->effect : NULL,
        .site = subject->effect->site,
    };
}

static void add_match(Arena *arena, Matches *matches, Match match)
{
    for (size_t back = 1; back <= REPEATS_SOUGHT && back <= matches->count; back++) {
        const Match *earlier = &matches->items[matches->count - back];
        if (earlier->site.source == match.site.source &&
            earlier->site.span.start == match.site.span.start && earlier->action == match.action &&
            str_equal(earlier->rule, match.rule) && str_equal(earlier->message, match.message))
            return;
    }
    PUSH(arena, matches, match);
}

/* Whether the hit stands. One that is waived, or only on trial, is reported as such. */
static bool survives(Subject *subject, Hit hit, Matches *matches)
{
    const Exception *exception =
        hit.action == ACTION_OFF ? NULL : find_exception(subject, hit.rule);
    bool on_trial = hit.on_trial && hit.action <= ACTION_ASK;
    if (exception || on_trial) {
        Match match = match_of(subject, hit);
        match.action = ACTION_WARN;
        match.waived_by = exception ? exception->reason : (Str){0};
        match.trial = exception ? (Str){0} : str_of(action_name(hit.action));
        add_match(subject->matcher.arena, matches, match);
    }
    return hit.action != ACTION_OFF && !exception && !on_trial;
}

static void charge(const Judge *judge, Matcher *matcher)
{
    size_t steps = matcher->steps;
    matcher->steps = 0;
    budget_spend(judge->budget, steps);
}

static void judge_by_rules(const Judge *judge, const Effect *effect, Matches *matches);

static void report_limit(const Judge *judge, const Effect *cause, Matches *matches)
{
    if (matches->limit_reported)
        return;
    matches->limit_reported = true;
    Effect *gap = NEW(judge->arena, Effect);
    *gap = (Effect){EFFECT_GAP,
                    STR("budget"),
                    STR("a pattern in the policy hit its match limit"),
                    .from = cause->from,
                    .site = cause->site,
                    .trace = cause->trace};
    judge_by_rules(judge, gap, matches);
}

/* Whether the effect can touch only what a sandbox throws away. What is read in the workspace may
 * have been put there as an input. */
static bool is_disposable(const Judge *judge, const Effect *effect)
{
    Str path = effect->path;
    if (effect->remote || str_contains(path, STR("/../")) || str_ends(path, STR("/..")))
        return false;
    if (effect->kind == EFFECT_ACTION)
        return judge->disposable_workspace;
    return (judge->disposable_home && path_within(path, judge->place.home)) ||
           (judge->disposable_workspace && effect->kind != EFFECT_READ &&
            path_within(path, judge->place.workspace));
}

/* Reports the strictest rule that applies. Its waiver covers the others too, which would only take
 * its place. */
static void judge_by_rules(const Judge *judge, const Effect *effect, Matches *matches)
{
    const Policy *policy = judge->policy;
    size_t rule_count = policy->index[effect->kind].count;
    if (rule_count == 0)
        return;
    budget_spend_bytes(judge->budget,
                       effect->path.len + effect->name.len + effect->host.len + 8 * rule_count);
    Subject subject;
    subject_init(&subject, judge, effect, &matches->regexes);
    Hit best = {.action = ACTION_OFF};
    Buf waiver = {judge->arena};
    for (size_t i = 0; i < rule_count; i++) {
        const RuleUse *use = &policy->rules.items[policy->index[effect->kind].items[i]];
        Fit fit = subject_fit(&subject, &use->rule->match);
        charge(judge, &subject.matcher);
        if (fit < FIT_MAYBE || subject_fit(&subject, &use->rule->unless) == FIT_ALL)
            continue;
        if (!use->set_by.len && is_disposable(judge, effect) &&
            policy_list_has(policy, judge->arena, STR("throw-away-rules"), use->rule->id))
            continue;
        Hit hit = hit_of(policy, use, effect, fit);
        if (!survives(&subject, hit, matches))
            continue;
        if (hit.action <= ACTION_ASK)
            waiver_append(&waiver, &subject, hit.rule);
        if (hit.action < best.action || (hit.action == best.action && hit.fit > best.fit))
            best = hit;
    }
    if (best.rule) {
        Match match = match_of(&subject, best);
        match.waiver = (Str){waiver.ptr, waiver.len};
        add_match(judge->arena, matches, match);
    }
    charge(judge, &subject.matcher);
    if (subject.matcher.hit_limit)
        report_limit(judge, effect, matches);
}

void judge_effect(const Judge *judge, const Effect *effect, Matches *matches)
{
    /* If an untrusted file's rules can use up the judge's budget, then a mere gap here would let
     * them soften whatever was yet to be judged. */
    if (matches->interrupted && judge->policy->has_untrusted_layer) {
        PUSH(judge->arena, matches,
             (Match){STR("gap.budget"), STR("was not fully checked: the rules took too long"),
                     STR("Ask the user to simplify the rules in the project's stile.yaml."),
                     ACTION_DENY, .effect = effect, .site = effect->site});
        return;
    }
    matches->interrupted = true;
    judge_by_rules(judge, effect, matches);
    matches->interrupted = false;
}

/* What a rule found in the source is judged as if it were evaluated code, so that messages and
 * exceptions can call it `code`. Returns whether it was reported. */
static bool judge_span(const Judge *judge, const RuleUse *use, Effect found, Span span,
                       Matches *matches)
{
    found.site.span = span;
    found.text = site_text(found.site);
    Subject subject;
    subject_init(&subject, judge, &found, &matches->regexes);
    Hit hit = hit_of(judge->policy, use, &found, FIT_ALL);
    if (!survives(&subject, hit, matches))
        return false;
    Match match = match_of(&subject, hit);
    Buf waiver = {judge->arena};
    if (hit.action <= ACTION_ASK)
        waiver_append(&waiver, &subject, hit.rule);
    match.waiver = (Str){waiver.ptr, waiver.len};
    add_match(judge->arena, matches, match);
    return true;
}

static void judge_pattern(const Judge *judge, const RuleUse *use, Effect found, Matches *matches)
{
    Matcher matcher = {judge->arena, judge->policy, &matches->regexes};
    Str text = found.site.source->text;
    Span span;
    for (size_t at = 0, reported = 0;
         reported < SOURCE_MATCHES && matcher_search(&matcher, use->rule->pattern, text, at, &span);
         at = span.end > at ? span.end : at + 1) {
        reported += judge_span(judge, use, found, span, matches);
        charge(judge, &matcher);
    }
    charge(judge, &matcher);
    if (matcher.hit_limit)
        report_limit(judge, &found, matches);
}

/* NOT_FOUND if the query spends its budget, which is its own for the same reason as a pattern's. */
static size_t run_query(const Judge *judge, Budget *budget, const Rule *rule, const Source *source,
                        const Span **spans)
{
    jmp_buf spent;
    jmp_buf *exhausted = judge->arena->exhausted;
    budget->spent = &spent;
    if (setjmp(spent)) {
        judge->arena->exhausted = exhausted;
        return NOT_FOUND;
    }
    return judge->find_query(judge->arena, budget, rule->language, rule->query, source->text,
                             spans);
}

static void judge_query(const Judge *judge, const RuleUse *use, Effect found, Matches *matches)
{
    const Span *spans = NULL;
    Budget budget = {LIMIT_PATTERN_STEPS, LIMIT_DEPTH};
    size_t count = run_query(judge, &budget, use->rule, found.site.source, &spans);
    budget_spend(judge->budget, LIMIT_PATTERN_STEPS - budget.steps);
    if (count == NOT_FOUND) {
        report_limit(judge, &found, matches);
        return;
    }
    for (size_t i = 0, reported = 0; i < count && reported < SOURCE_MATCHES; i++)
        reported += judge_span(judge, use, found, spans[i], matches);
}

void judge_source(const Judge *judge, JudgedSource source, Matches *matches)
{
    const Policy *policy = judge->policy;
    Effect found = {EFFECT_EVAL, str_of(language_name(source.language)), .resolved = true,
                    .from = source.language, .site = {source.source}};
    matches->interrupted = true;
    for (size_t i = 0; i < policy->index[SOURCE_RULES].count; i++) {
        const RuleUse *use = &policy->rules.items[policy->index[SOURCE_RULES].items[i]];
        if (use->rule->language != LANG_UNKNOWN && use->rule->language != source.language)
            continue;
        if (use->rule->query.len)
            judge_query(judge, use, found, matches);
        else
            judge_pattern(judge, use, found, matches);
    }
    matches->interrupted = false;
}
