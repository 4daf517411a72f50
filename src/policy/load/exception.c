/* Loading an exception, which waives one rule for the effects that it matches. */
#include <time.h>

#include "policy/load/builder.h"
#include "policy/load/trust.h"
#include "policy/yaml/write.h"

enum { SECONDS_IN_A_DAY = 24 * 60 * 60 };

/* An exception lasts to the end of its day, in UTC. */
static int64_t load_expiry(Loader *loader, const Node *node)
{
    Str text = node_text(loader, node), rest = text;
    int64_t year = 0, month = 0, day = 0;
    bool valid = text.len == strlen("2027-06-30") && str_to_int(str_cut(&rest, '-'), &year) &&
                 str_to_int(str_cut(&rest, '-'), &month) && str_to_int(rest, &day) && year >= 1970;
    struct tm date = {.tm_year = (int)year - 1900, .tm_mon = (int)month - 1, .tm_mday = (int)day};
    int64_t start = timegm(&date);
    if (!valid || date.tm_mon != month - 1 || date.tm_mday != day)
        loader_fail(loader, node, "'%.*s' is not a date; write it as 2027-06-30", STR_ARG(text));
    return start + SECONDS_IN_A_DAY;
}

static void add_exception(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    const Rule *rule = rule_find(builder, node_require(loader, node, "rule"))->rule;
    const Node *match = node_require(loader, node, "match"), *expires = node_get(node, "expires");
    /* What a rule on the source found is matched as `code`. */
    unsigned kinds = rule->match.count ? conditions_kinds(&rule->match) : KIND_BIT(EFFECT_EVAL);
    Buf definition = {loader->arena};
    yaml_put_node(&definition, match);
    Exception exception = {
        .rule = rule->id,
        .reason = str_trim(node_text(loader, node_require(loader, node, "reason"))),
        .origin = node_origin(loader->arena, node),
        .expires = expires ? expires->text : (Str){0},
        .definition = buf_str(&definition),
        .match = conditions_load(builder, match, kinds),
        .until = expires ? load_expiry(loader, expires) : INT64_MAX,
    };
    if (!exception.reason.len)
        loader_fail(loader, node_get(node, "reason"), "say why the exception is needed");
    bool is_waivable = builder->may_waive && policy_lets_waive(builder->policy, rule->id);
    if (!is_waivable &&
        !builder_may_loosen(builder, node, "the exception to '%.*s'", STR_ARG(rule->id)))
        return;
    if (exception.until <= time(NULL))
        PUSH(loader->arena, &builder->policy->settings.notices,
             str_format(loader->arena, "%.*s: the exception to '%.*s' expired on %.*s",
                        STR_ARG(exception.origin), STR_ARG(rule->id), STR_ARG(exception.expires)));
    PUSH(loader->arena, &builder->policy->exceptions, exception);
}

void exception_load(Builder *builder, const Node *node)
{
    Arena *arena = builder->loader.arena;
    node_expect_keys(&builder->loader, node, "rule match reason expires project");
    const Node *project = node_get(node, "project");
    if (project && !path_within(path_on_disk(arena, builder->directory),
                                path_on_disk(arena, path_load(builder, project))))
        return;
    if (project && builder->layer == LAYER_USER)
        PUSH(arena, &builder->project_exceptions, node);
    else
        add_exception(builder, node);
}

void exceptions_finish(Builder *builder)
{
    builder->may_waive = true;
    builder->trust = builder->policy->has_machine_layer ? TRUST_NONE : TRUST_FULL;
    for (size_t i = 0; i < builder->project_exceptions.count; i++) {
        const Node *node = builder->project_exceptions.items[i];
        /* The project may have dropped its rule since. */
        if (policy_rule(builder->policy, node_require(&builder->loader, node, "rule")->text))
            add_exception(builder, node);
    }
}
