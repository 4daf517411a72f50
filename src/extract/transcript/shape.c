/* Following the shapes of rules/reading/ through a JSON value. Recursion is as deep as the JSON,
 * which is limited. */
#include "extract/transcript/reader.h"

static bool is_among(Str text, const char *patterns)
{
    for (Str rest = str_of(patterns); rest.len;) {
        Str pattern = str_cut(&rest, ' ');
        bool any_start = str_take(&pattern, STR("*")), any_end = str_ends(pattern, STR("*"));
        pattern.len -= any_end;
        if (any_start ? (any_end ? str_contains : str_ends)(text, pattern)
                      : (any_end ? str_starts : str_equal)(text, pattern))
            return true;
    }
    return false;
}

static const Json *find(Arena *arena, const Json *json, const JsonRoute *route);

/* Goes on from the value that `step` has led to. */
static const Json *arrive(Arena *arena, const Json *json, const JsonRoute *step)
{
    static const JsonKind kinds[] = {
        [WANT_TEXT] = JSON_STRING, [WANT_LIST] = JSON_ARRAY, [WANT_OBJECT] = JSON_OBJECT};
    if (!json || json->kind == JSON_NULL || (step->where && !json_passes(arena, json, step->where)))
        return NULL;
    if (step->then)
        return find(arena, json, step->then);
    bool fits =
        step->values ? json->kind == JSON_STRING && is_among(json_string(arena, json), step->values)
        : step->kind == WANT_TRUE ? json_is_true(json)
                                  : step->kind == WANT_ANY || json->kind == kinds[step->kind];
    return fits ? json : NULL;
}

static const Json *follow(Arena *arena, const Json *json, const JsonRoute *step)
{
    Str key = step->key;
    if (!key.len)
        return arrive(arena, json, step);
    if (json->kind == JSON_ARRAY && str_is(key, "0"))
        return arrive(arena, json->first, step);
    bool any = str_take(&key, STR("*"));
    const Json *found = NULL;
    if (!any && json->kind != JSON_OBJECT)
        return NULL;
    for (const Json *child = json->first; child && !(any && found); child = child->next)
        if (any ? str_ends(child->key, key) : str_equal(child->key, key))
            found = any ? arrive(arena, child, step) : child;
    return any ? found : arrive(arena, found, step);
}

static const Json *find(Arena *arena, const Json *json, const JsonRoute *route)
{
    const Json *found = NULL;
    for (; json && route && !found; route = route->otherwise)
        found = follow(arena, json, route);
    return found;
}

bool json_passes(Arena *arena, const Json *json, const JsonTest *test)
{
    for (; test; test = test->otherwise)
        if (!find(arena, json, test->route) == test->negated &&
            (!test->also || json_passes(arena, json, test->also)))
            return true;
    return false;
}

static void read_call(Transcript *transcript, const Json *json, const ShapeRule *rule)
{
    Arena *arena = transcript->arena;
    const Json *named = find(arena, json, rule->call);
    const Json *arguments = find(arena, json, rule->arguments);
    Str name = rule->tool      ? str_of(rule->tool)
               : named == json ? json->key
                               : json_string(arena, named);
    transcript->model_spoke = true;
    Str affix = str_of(rule->affix);
    if (!str_take(&name, affix) && str_ends(name, affix))
        name.len -= affix.len;
    if (name.len) /* without arguments, it has none at the call's place */
        emit_tool(transcript, name, arguments ? arguments : &(Json){JSON_OBJECT, .raw = json->raw});
    else
        emit_problem(transcript, json, STR("the tool call has no name"));
    take(transcript, named == json ? NULL : named);
    take(transcript, arguments);
}

static void read_code(Transcript *transcript, const Json *code, const ShapeRule *rule)
{
    Language language =
        rule->language ? language_from_name(str_of(rule->language)) : transcript->kernel;
    Excerpt text = excerpt_of_lines(transcript->arena, code, transcript->scope.outer);
    if (str_ends(text.text, str_of(rule->affix)))
        text.text.len -= str_of(rule->affix).len;
    emit_code(transcript, language, text, str_of(rule->tool));
    take(transcript, text.text.len ? code : NULL);
}

static void apply(Transcript *transcript, const Json *json, const ShapeRule *rule)
{
    Arena *arena = transcript->arena;
    ReadingScope *scope = &transcript->scope;
    scope->repeats |= rule->repeats;
    scope->echo |= rule->echo;
    if (rule->id && scope->repeats)
        scope->id = json_string(arena, find(arena, json, rule->id));
    if (rule->turn && !(scope->id.len && is_met_again(transcript, STR("turn"), scope->id)))
        emit_turn(transcript, find(arena, json, rule->speaker));
    if (!rule->turn && rule->speaker)
        transcript->usual_agent =
            str_copy(transcript->lasting, json_string(arena, find(arena, json, rule->speaker)));
    if (rule->directory)
        emit_directory(transcript, json_string(arena, find(arena, json, rule->directory)),
                       find(arena, json, rule->session));
    if (rule->with)
        rule->with(transcript, json);
    if (rule->problem)
        emit_problem(transcript, json, str_of(rule->problem));
    if (rule->text)
        emit_text(transcript, find(arena, json, rule->text));
    if (rule->code)
        read_code(transcript, find(arena, json, rule->code), rule);
    else if (rule->call || rule->tool)
        read_call(transcript, json, rule);
    if (rule->records)
        read_records(transcript, find(arena, json, rule->records), rule->as);
    else if (rule->as)
        read_shape(transcript, json, rule->as);
    for (const JsonRoute *route = rule->pass; route; route = route->otherwise)
        take(transcript, follow(arena, json, route));
}

/* A string that holds JSON is read as that; any other is left to the sweep. */
static void apply_decoded(Transcript *transcript, const Json *string, const ShapeRule *rule)
{
    Excerpt text = excerpt_of_json(transcript->arena, string, transcript->scope.outer);
    const Json *json = json_parse(transcript->arena, text.text, NULL);
    if (!json)
        return;
    size_t mark = transcript->taken.count;
    transcript->scope.outer = &text;
    FOR_EACH_ITEM (item, json)
        apply(transcript, item, rule);
    if (json->kind != JSON_ARRAY)
        apply(transcript, json, rule);
    sweep(transcript, json, mark, SWEEP_RECORD);
    take(transcript, string);
}

static void apply_in_scope(Transcript *transcript, const Json *json, const ShapeRule *rule)
{
    ReadingScope scope = transcript->scope;
    size_t mark = transcript->taken.count;
    if (rule->begin && transcript->turn)
        transcript_begin(transcript, transcript->format);
    if (rule->decode && json->kind == JSON_STRING)
        apply_decoded(transcript, json, rule);
    else if (json->kind != JSON_NULL)
        apply(transcript, json, rule);
    transcript->scope = scope;
    if (rule->begin && rule->at) /* while its conversation is still the open one */
        sweep(transcript, json, mark, SWEEP_RECORD);
}

bool read_shape(Transcript *transcript, const Json *json, const ShapeRule *shape)
{
    for (const ShapeRule *rule = shape; json && rule && rule->present; rule++) {
        if (rule->when && !json_passes(transcript->arena, json, rule->when))
            continue;
        const Json *part = rule->at ? find(transcript->arena, json, rule->at) : json;
        if (rule->at && json_has_kind(part, JSON_ARRAY))
            FOR_EACH_ITEM (item, part)
                apply_in_scope(transcript, item, rule);
        else if (part)
            apply_in_scope(transcript, part, rule);
        if (rule->stop)
            return true;
    }
    return false;
}
