/* `stile rules list` and `stile rules show`. */
#include "cli/policy/rules.h"

#include "policy/yaml/write.h"
#include "report/fields.h"
#include "value/edit.h"

Action effective_action(const Policy *policy, const RuleUse *use)
{
    return rule_action(policy, use, true, true);
}

static Str entries_for(const List *list, Platform platform)
{
    Buf out = {cli_arena()};
    for (size_t i = 0; i < list->patterns.count; i++) {
        const Pattern *pattern = &list->patterns.items[i];
        if (pattern->platform != platform)
            continue;
        bool is_regex = pattern->kind == PATTERN_REGEX;
        buf_format(&out, "%s%s", out.len ? ", " : "", is_regex ? "{regex: " : "");
        yaml_put_text(&out,
                      str_concat(out.arena, pattern->excludes ? STR("!") : STR(""), pattern->text));
        buf_text(&out, is_regex ? "}" : "");
    }
    return buf_str(&out);
}

Str list_entries(const List *list)
{
    Buf out = {cli_arena()};
    buf_format(&out, "[%s]", entries_for(list, PLATFORM_UNSTATED).ptr);
    for (Platform platform = PLATFORM_LINUX; platform <= PLATFORM_WINDOWS; platform++) {
        Str own = entries_for(list, platform);
        if (own.len)
            buf_format(&out, " # and on %s [%s]", platform_name(platform), own.ptr);
    }
    return buf_str(&out);
}

void rule_fields(Buf *out, const Policy *policy, const RuleUse *use)
{
    const Rule *rule = use->rule;
    json_string_field(out, "id", rule->id);
    json_string_field(out, "action", str_of(action_name(effective_action(policy, use))));
    json_string_field(out, "maybe", str_of(action_name(rule_action(policy, use, false, true))));
    json_string_field(out, "message", rule->message);
    json_string_field(out, "advice", rule->advice);
    json_string_field(out, "description", rule->notes->description);
    json_string_field(out, "definition", rule->notes->definition);
    json_string_field(out, "origin", rule->notes->origin);
    json_optional_field(out, "set_by", use->set_by);
}

static Samples samples_of(const Policy *policy, const Rule *rule)
{
    const Samples *sources[] = {&built_in_samples, &policy->samples};
    Samples samples = {0};
    for (size_t s = 0; s < COUNT_OF(sources); s++)
        for (size_t i = 0; i < sources[s]->count; i++)
            if (str_equal(sources[s]->items[i].rule, rule->id))
                PUSH(cli_arena(), &samples, sources[s]->items[i]);
    return samples;
}

/* "edited: a.py b.py; untracked: c.py" */
static Str stated_files(const Sample *sample)
{
    Buf text = {cli_arena()};
    const StatedPart *parts = sample->files.items;
    for (size_t i = 0; i < sample->files.count; i++) {
        Str kind = text_words(text.arena, STR(STATED_KINDS), UNLIMITED).items[parts[i].kind];
        if (!i || parts[i].kind != parts[i - 1].kind)
            buf_format(&text, "%s%.*s:", i ? "; " : "", STR_ARG(kind));
        buf_format(&text, " %.*s", STR_ARG(parts[i].name));
    }
    return text.len ? buf_str(&text) : STR("none");
}

/* The code, and then in a comment the files that it is judged among. */
static Str sample_text(const Sample *sample)
{
    return sample->has_files ? str_format(cli_arena(), "%.*s  # %s",
                                          STR_ARG(str_trim(sample->code)), stated_files(sample).ptr)
                             : sample->code;
}

static void add_rule_json(Buf *out, const Policy *policy, const RuleUse *use)
{
    rule_fields(out, policy, use);
    Samples samples = samples_of(policy, use->rule);
    json_format(out, "'tests':[");
    for (size_t i = 0; i < samples.count; i++) {
        const Sample *sample = &samples.items[i];
        json_format(out, "{'expect':%s,'lang':%s,'code':%.*s", outcome_name(sample->expected),
                    language_name(sample->language), STR_ARG(sample->code));
        if (sample->has_files)
            json_string_field(out, "files", stated_files(sample));
        json_close(out, '}');
    }
    json_close(out, ']');
}

static Str list_json(const Policy *policy)
{
    Buf out = fields_open(cli_arena());
    json_format(&out, "'rules':[");
    for (size_t i = 0; i < policy->rules.count; i++) {
        json_open(&out, '{');
        add_rule_json(&out, policy, &policy->rules.items[i]);
        json_close(&out, '}');
    }
    buf_text(&out, "]}\n");
    return buf_str(&out);
}

static void add_action(Buf *out, Action action)
{
    const Style *style = cli_style(STANDARD_OUTPUT);
    style_add(out, style, action == ACTION_OFF ? style->dim : style_of_action(style, action),
              str_of(action_name(action)));
}

static Str list_text(const Policy *policy)
{
    enum { ID_COLUMN = 24, ACTION_COLUMN = 6 };
    Buf out = {cli_arena()};
    for (size_t i = 0; i < policy->rules.count; i++) {
        const Rule *rule = policy->rules.items[i].rule;
        Action action = effective_action(policy, &policy->rules.items[i]);
        buf_format(&out, "%-*.*s ", ID_COLUMN, STR_ARG(rule->id));
        add_action(&out, action);
        buf_format(&out, "%*s", ACTION_COLUMN - (int)strlen(action_name(action)), "");
        escape_brief(&out, rule->message.len ? rule->message : str_trim(rule->notes->definition));
        buf_byte(&out, '\n');
    }
    return buf_str(&out);
}

int cli_rules_list(const Args *args)
{
    const Policy *policy = cli_load_policy(args);
    cli_print(args->json ? list_json(policy) : list_text(policy));
    return 0;
}

/* Later lines of the text stand under its first. */
static void add_row(Buf *out, const char *label, Str text)
{
    enum { LABEL_COLUMN = 12 };
    for (Str rest = str_trim(text); rest.len; label = "") {
        buf_format(out, "  %-*s", LABEL_COLUMN, label);
        escape_line(out, str_cut(&rest, '\n'));
        buf_byte(out, '\n');
    }
}

/* Marks the lists that the patterns name, and those that they name in turn. */
static void mark_lists(const Policy *policy, const Patterns *patterns, bool *named)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->kind == PATTERN_LIST && !named[pattern->list]) {
            named[pattern->list] = true;
            mark_lists(policy, &policy->lists.items[pattern->list].patterns, named);
        }
    }
}

static void add_lists(Buf *out, const Policy *policy, const Rule *rule)
{
    bool *named = NEW_ARRAY(out->arena, bool, policy->lists.count);
    const Conditions *parts[] = {&rule->match, &rule->unless};
    for (size_t p = 0; p < COUNT_OF(parts); p++)
        for (size_t c = 0; c < parts[p]->count; c++)
            for (size_t t = 0; t < parts[p]->items[c].tests.count; t++)
                mark_lists(policy, &parts[p]->items[c].tests.items[t].patterns, named);
    for (size_t i = 0; i < policy->lists.count; i++) {
        const List *list = &policy->lists.items[i];
        if (named[i])
            add_row(
                out, "list",
                str_format(out->arena, "%.*s: %s", STR_ARG(list->name), list_entries(list).ptr));
    }
}

static void add_exceptions(Buf *out, const Policy *policy, const Rule *rule)
{
    for (size_t i = 0; i < policy->exceptions.count; i++) {
        const Exception *exception = &policy->exceptions.items[i];
        if (str_equal(exception->rule, rule->id))
            add_row(out, "exception",
                    str_format(out->arena, "%.*s: %.*s%s%.*s (%.*s)",
                               STR_ARG(exception->definition), STR_ARG(exception->reason),
                               exception->expires.len ? ", until " : "",
                               STR_ARG(exception->expires), STR_ARG(exception->origin)));
    }
}

static Str show_text(const Policy *policy, const RuleUse *use)
{
    const Rule *rule = use->rule;
    Buf out = {cli_arena()};
    buf_format(&out, "%.*s: ", STR_ARG(rule->id));
    add_action(&out, effective_action(policy, use));
    Action maybe = rule_action(policy, use, false, true);
    if (maybe != effective_action(policy, use) && rule->match.count)
        buf_format(&out, " (%s if the match is not certain)", action_name(maybe));
    buf_byte(&out, '\n');
    add_row(&out, "about", rule->notes->description);
    add_row(&out, "message", rule->message);
    add_row(&out, "advice", rule->advice);
    add_row(&out, "defined at", rule->notes->origin);
    add_row(&out, "set at", use->set_by);
    add_row(&out, "definition", rule->notes->definition);
    add_lists(&out, policy, rule);
    add_exceptions(&out, policy, rule);
    Samples samples = samples_of(policy, rule);
    for (size_t i = 0; i < samples.count; i++)
        add_row(&out,
                str_format(out.arena, "test: %s", outcome_name(samples.items[i].expected)).ptr,
                sample_text(&samples.items[i]));
    return buf_str(&out);
}

static Str show_json(const Policy *policy, const RuleUse *use)
{
    Buf out = fields_open(cli_arena());
    add_rule_json(&out, policy, use);
    return fields_line(&out);
}

int cli_rules_show(const Args *args)
{
    const Policy *policy = cli_load_policy(args);
    Str id = args->operands.items[0];
    const RuleUse *use = policy_rule(policy, id);
    if (!use)
        cli_fail("unknown rule '%s'%s\n`stile rules list` names them all.", id.ptr,
                 cli_suggest(id, policy_rule_ids(cli_arena(), policy).ptr));
    cli_print(args->json ? show_json(policy, use) : show_text(policy, use));
    return 0;
}
