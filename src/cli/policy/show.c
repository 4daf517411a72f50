/* `stile policy show`: the policy in force, and where each part of it came from. */
#include <time.h>

#include "base/json.h"
#include "cli/policy/rules.h"
#include "policy/yaml/write.h"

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

static void open_array(Buf *out, const char *key)
{
    json_key(out, key);
    json_open(out, '[');
}

static void put_layers(Buf *out, const Policy *policy)
{
    open_array(out, "layers");
    for (size_t i = 0; i < policy->layers.count; i++) {
        const LayerUse *layer = &policy->layers.items[i];
        json_open(out, '{');
        json_string_field(out, "path", layer->path);
        json_string_field(out, "kind", str_of(layer_kinds[layer->kind]));
        json_bool_field(out, "trusted", layer->trusted);
        open_array(out, "ignored");
        for (size_t k = 0; k < layer->ignored.count; k++) {
            json_open(out, '{');
            json_string_field(out, "what", layer->ignored.items[k].what);
            json_string_field(out, "origin", layer->ignored.items[k].origin);
            json_close(out, '}');
        }
        json_close(out, ']');
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void put_records(Buf *out, const char *key, const Policy *policy, Provenances records)
{
    open_array(out, key);
    for (size_t i = 0; i < records.count; i++) {
        json_open(out, '{');
        json_string_field(out, "name", records.items[i].key);
        json_optional_field(out, "value", records.items[i].value);
        json_string_field(out, "origin", or_preset(policy, records.items[i].origin));
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void put_exceptions(Buf *out, const Policy *policy)
{
    open_array(out, "exceptions");
    for (size_t i = 0; i < policy->exceptions.count; i++) {
        const Exception *exception = &policy->exceptions.items[i];
        json_open(out, '{');
        json_string_field(out, "rule", exception->rule);
        json_string_field(out, "match", exception->definition);
        json_string_field(out, "reason", exception->reason);
        json_optional_field(out, "expires", exception->expires);
        json_string_field(out, "origin", exception->origin);
        json_close(out, '}');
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
    Buf out = {arena};
    json_open(&out, '{');
    json_int_field(&out, "schema", POLICY_JSON_SCHEMA);
    json_string_field(&out, "preset", policy->settings.name);
    json_string_field(&out, "hash", policy->settings.hash);
    put_layers(&out, policy);
    put_records(&out, "settings", policy, policy_describe_settings(arena, policy));
    put_records(&out, "lists", policy, lists);
    put_records(&out, "models", policy, policy->model_origins);
    open_array(&out, "rules");
    for (size_t i = 0; i < policy->rules.count; i++) {
        json_open(&out, '{');
        rule_fields(&out, policy, &policy->rules.items[i]);
        json_close(&out, '}');
    }
    json_close(&out, ']');
    put_exceptions(&out, policy);
    buf_text(&out, "}\n");
    return buf_str(&out);
}

int cli_policy_show(int argc, char **argv)
{
    static const Usage usage = {
        .name = "policy show",
        .about = "Prints the policy in force here, and where each part of it came from.",
        .examples = "stile policy show\n"
                    "stile policy show --policy strict --format json",
        .common = WITH_POLICY,
        .formats = "text json",
    };
    Args args = cli_parse(&usage, argc, argv);
    const Policy *policy = cli_load_policy(&args);
    cli_print(str_is(args.format, "json") ? show_json(policy) : show_text(policy));
    return 0;
}
