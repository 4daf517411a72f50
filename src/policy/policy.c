/* Questions about a loaded policy. */
#include "policy/fit/fit.h"

const PolicySettings *policy_settings(const Policy *policy)
{
    return &policy->settings;
}

const Model *policy_named_model(const Policy *policy, ModelKind kind, Str name)
{
    const ModelEntries *own = &policy->models, *built_in = &policy->built_in_models;
    const Model *model = own->count ? model_search(own->items, own->count, kind, name) : NULL;
    return model ? model : model_search(built_in->items, built_in->count, kind, name);
}

static const Model *call_model(const Policy *policy, Str before, Str part, Str after)
{
    char name[64];
    if (before.len + part.len + after.len > sizeof name)
        return NULL;
    memcpy(name, before.ptr, before.len);
    memcpy(name + before.len, part.ptr, part.len);
    memcpy(name + before.len + part.len, after.ptr, after.len);
    return policy_named_model(policy, MODEL_CALL, (Str){name, before.len + part.len + after.len});
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* A call without a model of its own may be of a family: by the first or last word of a function's
 * name (`*.delete*`, `*.*_delete`), by the last word of a class's (`*.*Client`), or by its package
 * (`boto3.*`). */
static const Model *family_model(const Policy *policy, Str name)
{
    size_t dot = str_find_last_byte(name, '.');
    Str last = str_skip(name, dot + 1), package = str_slice(name, 0, str_find_byte(name, '.'));
    if (dot == NOT_FOUND || !is_alpha(str_at(last, 0)) || str_is(package, "builtins"))
        return NULL;
    bool is_class = is_capital(last.ptr[0]);
    size_t at = is_class ? last.len - 1 : 0;
    while (is_class && !is_capital(last.ptr[at]))
        at--;
    while (!is_class && is_alpha(str_at(last, at)) && !is_capital(last.ptr[at]))
        at++;
    const Model *family = is_class
                              ? call_model(policy, STR("*.*"), str_skip(last, at), STR(""))
                              : call_model(policy, STR("*."), str_slice(last, 0, at), STR("*"));
    if (!family && at < last.len && !is_class)
        family =
            call_model(policy, STR("*.*"), str_skip(last, str_find_last_byte(last, '_')), STR(""));
    if (!family && !str_is(package, "*"))
        family = call_model(policy, STR(""), package, STR(".*"));
    const Model *method = family ? call_model(policy, STR("*."), last, STR("")) : NULL;
    return method ? method : family;
}

const Model *policy_model(const Policy *policy, ModelKind kind, Str name)
{
    const Model *model = policy_named_model(policy, kind, name);
    return model || kind != MODEL_CALL ? model : family_model(policy, name);
}

const List *policy_list(const Policy *policy, Str name)
{
    for (size_t i = 0; i < policy->lists.count; i++) {
        if (str_equal(policy->lists.items[i].name, name))
            return &policy->lists.items[i];
    }
    return NULL;
}

const RuleUse *policy_rule(const Policy *policy, Str id)
{
    for (size_t i = 0; i < policy->rules.count; i++) {
        if (str_equal(policy->rules.items[i].rule->id, id))
            return &policy->rules.items[i];
    }
    return NULL;
}

Str policy_rule_ids(Arena *arena, const Policy *policy)
{
    Buf ids = {arena};
    for (size_t i = 0; i < policy->rules.count; i++)
        buf_format(&ids, "%.*s ", STR_ARG(policy->rules.items[i].rule->id));
    return buf_str(&ids);
}

bool policy_list_has(const Policy *policy, Arena *arena, Str list, Str text)
{
    const List *found = policy_list(policy, list);
    RegexCache regexes = {0};
    Matcher matcher = {arena, policy, &regexes};
    return found && fit_text(&matcher, &found->patterns, text, TEXT_WHOLE) == FIT_ALL;
}

bool policy_list_has_path(const Policy *policy, Arena *arena, Str list, Str path,
                          const Place *place)
{
    const List *found = policy_list(policy, list);
    RegexCache regexes = {0};
    Matcher matcher = {arena, policy, &regexes};
    PathSubject subject = path_subject(path, place, false, false);
    /* Of a list of dangers, a glob that may expand to an entry is enough. */
    return found && fit_inside(&matcher, &found->patterns, &subject) >=
                        (found->tightens ? FIT_SOME : FIT_ALL);
}

void policy_reindex(Arena *arena, Policy *policy)
{
    memset(policy->index, 0, sizeof policy->index);
    for (uint32_t i = 0; i < policy->rules.count; i++) {
        const RuleUse *use = &policy->rules.items[i];
        const Conditions *match = &use->rule->match;
        unsigned kinds = match->count ? 0 : KIND_BIT(SOURCE_RULES);
        for (size_t c = 0; c < match->count; c++)
            kinds |= match->items[c].kinds;
        for (unsigned kind = 0; kind <= SOURCE_RULES && use->action != ACTION_OFF; kind++) {
            if (kinds & KIND_BIT(kind))
                PUSH(arena, &policy->index[kind], i);
        }
    }
}

const Policy *policy_isolate(Arena *arena, const Policy *policy, const Rule *rule, Action action)
{
    Policy *alone = arena_copy(arena, policy, sizeof *policy);
    memset(&alone->rules, 0, sizeof alone->rules);
    PUSH(arena, &alone->rules, (RuleUse){rule, action});
    alone->exceptions.count = 0;
    alone->doubt = ACTION_OFF;
    policy_reindex(arena, alone);
    return alone;
}

static Action milder(Action a, Action b)
{
    return a > b ? a : b;
}

Action rule_action(const Policy *policy, const RuleUse *use, bool sure, bool contained)
{
    const Rule *rule = use->rule;
    Action action = sure ? use->action : milder(use->action, rule->maybe);
    /* An action that the policy gives this very rule outranks its setting for doubt at large. */
    bool is_doubt = !sure || (rule->doubt && !use->set_by.len);
    if (!is_doubt || policy->doubt == ACTION_OFF || action > ACTION_ASK)
        return action;
    return contained || policy->doubt < action ? policy->doubt : action;
}

bool policy_lets_waive(const Policy *policy, Str rule)
{
    bool waivable = !policy->has_machine_layer;
    for (size_t i = 0; i < policy->waivable.count; i++)
        waivable |= text_matches(rule, policy->waivable.items[i]);
    /* A user who meant to waive an earlier stop must not hand over the gate instead. */
    return waivable && !str_starts(rule, STR("stile."));
}
