/* `stile policy show`: the policy in force, and where each part of it came from. */
#include <time.h>

#include "cli/policy/rules.h"
#include "policy/yaml/write.h"
#include "report/fields.h"

enum { ORIGIN_COLUMN = 44 };

static const char *const layer_kinds[] = {[LAYER_CHOSEN] = "chosen",
                                          [LAYER_MACHINE] = "machine",
                                          [LAYER_USER] = "user",
                                          [LAYER_PROJECT] = "project"};

static Str or_preset(const Policy *policy, Str origin)
{
    return origin.len ? origin
                      : str_format(cli_arena(), "preset %.*s", STR_ARG(policy->settings.name));
}

static bool is_own(const Rule *rule)
{
    return !policy_rule(policy_preset(STR("default")), rule->id);
}

static Str origin_of_action(const Policy *policy, const RuleUse *use)
{
    Str origin = use->set_by.len || !is_own(use->rule) ? use->set_by : use->rule->notes->origin;
    return or_preset(policy, str_at(origin, 0) == '/' ? origin : (Str){0});
}

static void add_comment(Buf *out, Str text)
{
    const Style *style = cli_style(STANDARD_OUTPUT);
    style_add(out, style, style->dim, str_concat(out->arena, STR("# "), text));
    buf_byte(out, '\n');
}

static void add_line(Buf *out, Str text, Str origin)
{
    escape_line(out, text);
    buf_format(out, "%*s", text.len < ORIGIN_COLUMN ? ORIGIN_COLUMN - (int)text.len : 1, "");
    add_comment(out, origin);
}

static const char *quoted(Str text)
{
    Buf out = {cli_arena()};
    yaml_put_text(&out, text);
    return buf_str(&out).ptr;
}

static void add_layers(Buf *out, const Policy *policy)
{
    Arena *arena = out->arena;
    add_comment(out, str_format(arena, "preset    %.*s", STR_ARG(policy->settings.name)));
    for (size_t i = 0; i < policy->layers.count; i++) {
        const LayerUse *layer = &policy->layers.items[i];
        const char *trust = layer->trusted ? " (trusted)" : " (not trusted, so it only tightens)";
        add_comment(out, str_format(arena, "%-9s %s%s", layer_kinds[layer->kind], layer->path.ptr,
                                    layer->kind == LAYER_PROJECT ? trust : ""));
        for (size_t k = 0; k < layer->ignored.count; k++)
            add_comment(out, str_format(arena, "          ignored %s (%s)",
                                        layer->ignored.items[k].what.ptr,
                                        layer->ignored.items[k].origin.ptr));
    }
    add_comment(out, str_format(arena, "hash      %.*s", STR_ARG(policy->settings.hash)));
}

static void add_lists(Buf *out, const Policy *policy)
{
    const char *heading = "\nlists:\n";
    for (size_t i = 0; i < policy->lists.count; i++) {
        const List *list = &policy->lists.items[i];
        if (!list->origin.len)
            continue;
        buf_text(out, heading);
        heading = "";
        add_line(out,
                 str_format(out->arena, "  %s: %s", quoted(list->name), list_entries(list).ptr),
                 list->origin);
    }
}

static void add_exceptions(Buf *out, const Policy *policy)
{
    buf_text(out, policy->exceptions.count ? "\nexceptions:\n" : "");
    for (size_t i = 0; i < policy->exceptions.count; i++) {
        const Exception *exception = &policy->exceptions.items[i];
        Str line = str_format(
            out->arena, "  - {rule: %.*s, match: %s, reason: %s%s%.*s}", STR_ARG(exception->rule),
            exception->definition.ptr, quoted(exception->reason),
            exception->expires.len ? ", expires: " : "", STR_ARG(exception->expires));
        Str state = exception->until <= time(NULL) ? STR(" (expired)") : STR("");
        add_line(out, line, str_concat(out->arena, exception->origin, state));
    }
}

static Str show_text(const Policy *policy)
{
    Arena *arena = cli_arena();
    Buf out = {arena};
    add_layers(&out, policy);
    buf_byte(&out, '\n');
    Provenances settings = policy_describe_settings(arena, policy);
    for (size_t i = 0; i < settings.count; i++) {
        Provenance setting = settings.items[i];
        add_line(&out, str_format(arena, "%s: %.*s", quoted(setting.key), STR_ARG(setting.value)),
                 or_preset(policy, setting.origin));
    }
    buf_text(&out, "\nactions:\n");
    for (size_t i = 0; i < policy->rules.count; i++) {
        const RuleUse *use = &policy->rules.items[i];
        add_line(&out,
                 str_format(arena, "  %.*s: %s", STR_ARG(use->rule->id),
                            action_name(effective_action(policy, use))),
                 origin_of_action(policy, use));
    }
    add_lists(&out, policy);
    buf_text(&out, policy->model_origins.count ? "\nmodels:\n" : "");
    for (size_t i = 0; i < policy->model_origins.count; i++) {
        Provenance model = policy->model_origins.items[i];
        add_line(&out, str_format(arena, "  - %s", quoted(model.key)), model.origin);
    }
    add_exceptions(&out, policy);
    return buf_str(&out);
}

static void put_layers(Buf *out, const Policy *policy)
{
    json_format(out, "'layers':[");
    for (size_t i = 0; i < policy->layers.count; i++) {
        const LayerUse *layer = &policy->layers.items[i];
        json_format(out, "{'path':%s,'kind':%s", layer->path.ptr, layer_kinds[layer->kind]);
        json_bool_field(out, "trusted", layer->trusted);
        json_format(out, "'ignored':[");
        for (size_t k = 0; k < layer->ignored.count; k++)
            json_format(out, "{'what':%s,'origin':%s}", layer->ignored.items[k].what.ptr,
                        layer->ignored.items[k].origin.ptr);
        buf_text(out, "]}");
    }
    json_close(out, ']');
}

static void put_records(Buf *out, const char *key, const Policy *policy, Provenances records)
{
    json_format(out, "%s:[", key);
    for (size_t i = 0; i < records.count; i++) {
        json_format(out, "{'name':%.*s", STR_ARG(records.items[i].key));
        json_optional_field(out, "value", records.items[i].value);
        json_format(out, "'origin':%.*s}", STR_ARG(or_preset(policy, records.items[i].origin)));
    }
    json_close(out, ']');
}

static void put_exceptions(Buf *out, const Policy *policy)
{
    json_format(out, "'exceptions':[");
    for (size_t i = 0; i < policy->exceptions.count; i++) {
        const Exception *exception = &policy->exceptions.items[i];
        json_format(out, "{'rule':%.*s,'match':%.*s,'reason':%.*s", STR_ARG(exception->rule),
                    STR_ARG(exception->definition), STR_ARG(exception->reason));
        json_optional_field(out, "expires", exception->expires);
        json_format(out, "'origin':%.*s}", STR_ARG(exception->origin));
    }
    json_close(out, ']');
}

static Str show_json(const Policy *policy)
{
    Arena *arena = cli_arena();
    Provenances lists = {0};
    for (size_t i = 0; i < policy->lists.count; i++) {
        const List *list = &policy->lists.items[i];
        PUSH(arena, &lists, (Provenance){list->name, list_entries(list), list->origin});
    }
    Buf out = fields_open(arena);
    json_string_field(&out, "preset", policy->settings.name);
    json_string_field(&out, "hash", policy->settings.hash);
    put_layers(&out, policy);
    put_records(&out, "settings", policy, policy_describe_settings(arena, policy));
    put_records(&out, "lists", policy, lists);
    put_records(&out, "models", policy, policy->model_origins);
    json_format(&out, "'rules':[");
    for (size_t i = 0; i < policy->rules.count; i++) {
        json_open(&out, '{');
        rule_fields(&out, policy, &policy->rules.items[i]);
        json_close(&out, '}');
    }
    json_close(&out, ']');
    put_exceptions(&out, policy);
    return fields_line(&out);
}

int cli_policy_show(const Args *args)
{
    const Policy *policy = cli_load_policy(args);
    cli_print(args->json ? show_json(policy) : show_text(policy));
    return 0;
}
