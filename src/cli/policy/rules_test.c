/* `stile rules test`: judges the samples that stand beside rules and models. */

#include "cli/policy/rules.h"

typedef struct {
    StrVec wanted;
    bool *found; /* for each of `wanted` */
    size_t passed, failed;
} Suite;

const char *outcome_name(Action action)
{
    return action == ACTION_OFF ? "allow" : action_name(action);
}

/* Whether the operand names the sample's rule, its file, or a folder above that. */
static bool selects(Str operand, const Sample *sample)
{
    Arena *arena = cli_arena();
    Str file = str_slice(sample->origin, 0, str_find_last_byte(sample->origin, ':'));
    Str part = str_format(arena, "/%.*s/", STR_ARG(path_normalise(arena, operand)));
    return (sample->rule.len && text_matches(sample->rule, operand)) ||
           str_contains(str_format(arena, "//%.*s/", STR_ARG(file)), part) ||
           path_within(file, operand);
}

static bool is_wanted(Suite *suite, const Sample *sample)
{
    bool wanted = suite->wanted.count == 0;
    for (size_t i = 0; i < suite->wanted.count; i++)
        if (selects(suite->wanted.items[i], sample))
            wanted = suite->found[i] = true;
    return wanted;
}

/* A rule is tested as it is written, whatever the policy does with it; one that is off, as if it
 * denied. */
static const Policy *policy_for(const Policy *policy, const Sample *sample)
{
    if (!sample->rule.len)
        return policy;
    const Rule *rule = policy_rule(policy, sample->rule)->rule;
    return policy_isolate(cli_arena(), policy, rule,
                          rule->action == ACTION_OFF ? ACTION_DENY : rule->action);
}

static Action outcome_of(const Report *report, const Sample *sample)
{
    Action strictest = report->error.len ? ACTION_DENY : ACTION_OFF;
    for (size_t i = 0; i < report->findings.count; i++)
        if (report->findings.items[i].action < strictest)
            strictest = report->findings.items[i].action;
    /* What other rules merely warn of is no concern of a model's. */
    bool excused = !sample->rule.len && sample->expected == ACTION_OFF && strictest == ACTION_WARN;
    return excused ? ACTION_OFF : strictest;
}

/* A sample that does not parse would pass any `allow` test of a rule that is judged alone. */
static const Effect *syntax_error(const Report *report)
{
    for (size_t i = 0; i < report->effects.count; i++) {
        const Effect *effect = report->effects.items[i].effect;
        if (effect->kind == EFFECT_GAP && str_is(effect->name, "syntax"))
            return effect;
    }
    return NULL;
}

static void print_failure(const Sample *sample, const Report *report, Str problem)
{
    const Style *style = cli_style(STANDARD_OUTPUT);
    Buf out = {cli_arena()};
    style_add(&out, style, style->red, STR("FAIL "));
    escape_line(&out,
                str_format(out.arena, "%.*s: %.*s%s%.*s", STR_ARG(sample->origin),
                           STR_ARG(sample->rule), sample->rule.len ? ": " : "", STR_ARG(problem)));
    for (Str rest = sample->code; rest.len;) {
        buf_text(&out, "\n  | ");
        escape_line(&out, str_cut(&rest, '\n'));
    }
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        buf_format(&out, "\n  = %s[%.*s]: ", action_name(finding->action), STR_ARG(finding->rule));
        escape_line(&out, finding->message);
    }
    buf_byte(&out, '\n');
    cli_print(buf_str(&out));
}

static bool passes(const Policy *policy, const Sample *sample)
{
    SessionOptions options = {.place = {.platform = sample->platform}};
    options.stated_disk = sample->has_files ? &sample->files : NULL;
    Request request = {.code = sample->code, .language = sample->language, .keep_effects = true};
    Report *report = engine_check(policy_for(policy, sample), &options, &request);
    if (!report)
        cli_fail("out of memory");
    Action outcome = outcome_of(report, sample);
    const Effect *gap = outcome == ACTION_OFF ? syntax_error(report) : NULL;
    if (gap)
        print_failure(sample, report,
                      str_concat(cli_arena(), STR("the sample does not parse: "), gap->text));
    else if (outcome != sample->expected)
        print_failure(sample, report,
                      str_format(cli_arena(), "expected %s, got %s", outcome_name(sample->expected),
                                 outcome_name(outcome)));
    report_free(report);
    return !gap && outcome == sample->expected;
}

static void run_samples(Suite *suite, const Policy *policy, const Samples *samples)
{
    for (size_t i = 0; i < samples->count; i++)
        if (is_wanted(suite, &samples->items[i]))
            ++*(passes(policy, &samples->items[i]) ? &suite->passed : &suite->failed);
}

int cli_rules_test(const Args *args)
{
    const Policy *policy = cli_load_policy(args);
    Suite suite = {args->operands, NEW_ARRAY(cli_arena(), bool, args->operands.count)};
    run_samples(&suite, policy_preset(STR("default")), &built_in_samples);
    size_t built_in = suite.passed + suite.failed;
    run_samples(&suite, policy, &policy->samples);
    for (size_t i = 0; i < args->operands.count; i++)
        if (!suite.found[i])
            cli_fail("no rule or file with tests matches '%s'", args->operands.items[i].ptr);
    cli_say("%zu passed, %zu failed (%zu built in, %zu of your own)", suite.passed, suite.failed,
            built_in, suite.passed + suite.failed - built_in);
    return suite.failed > 0;
}
