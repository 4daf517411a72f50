/* Handing what a reader has found to the sink, once. */
#include "base/sha256.h"
#include "extract/transcript/reader.h"
#include "value/edit.h"

#define ATTACHMENT STR("attachment://")

static Str memory_key(Arena *arena, Str kind, Str text)
{
    Str key = str_concat(arena, str_format(arena, "%zu %.*s", kind.len, STR_ARG(kind)), text);
    /* A long conversation keeps little of each call. */
    return key.len > 256 ? str_copy(arena, str_of(sha256_of(key).hex)) : key;
}

bool is_met_again(Transcript *transcript, Str kind, Str text)
{
    Str key = memory_key(transcript->arena, kind, text);
    return tally_add(transcript->lasting, &transcript->seen, key) > 1;
}

bool was_judged(const Transcript *transcript, Str code)
{
    return tally_count(&transcript->seen, memory_key(transcript->arena, (Str){0}, code)) > 0;
}

void emit_turn(Transcript *transcript, const Json *agent)
{
    transcript->turn++;
    transcript->agent = agent ? json_string(transcript->arena, agent) : transcript->usual_agent;
}

void emit_directory(Transcript *transcript, Str directory, const Json *session)
{
    if (!path_is_absolute(directory) || !transcript->sink.place)
        return;
    bool is_new = session && !is_met_again(transcript, STR("session"), session->raw);
    Place place = {is_new ? directory : (Str){0}, directory};
    transcript->sink.place(transcript->sink.context, &place);
}

/* The workspace is whichever folder above `path` has the recorded hash. */
static void find_project(Transcript *transcript, Str path)
{
    for (path = str_slice(path, 0, 512); path.len > 1 && path.ptr[0] == '/';
         path = path_parent(path)) {
        Digest digest = sha256_of(path);
        if (str_is(transcript->project_hash, digest.hex)) {
            transcript->project_hash = (Str){0};
            emit_directory(transcript, path, NULL);
            return;
        }
    }
}

/* Inspect keeps long texts apart. False if this one is missing. */
static bool resolve_attachment(Transcript *transcript, Excerpt *text)
{
    Str name = text->text;
    if (!str_take(&name, ATTACHMENT))
        return true;
    if (!tally_count(&transcript->attachment_names, name))
        return false;
    size_t number = tally_number(transcript->arena, &transcript->attachment_names, name);
    const Json *item = transcript->attachments.items[number];
    *text = excerpt_of_json(transcript->arena, item, NULL);
    return item->kind == JSON_STRING;
}

/* Whether the conversation has had this step before, where the format repeats itself. */
static bool is_repeat(Transcript *transcript, const Step *step)
{
    const ReadingScope *scope = &transcript->scope;
    Buf what = {transcript->arena};
    buf_add(&what, step->path.text);
    buf_add(&what, step->problem);
    buf_add(&what, text_join(what.arena, step->argv, STR(" ")));
    if (step->path.text.len)
        buf_format(&what, "\n%d\n", step->kind);
    if (!step->path.text.len || scope->id.len) /* echoes of a write need only name the file */
        buf_add(&what, str_trim(step->code.text));
    if (scope->id.len && is_met_again(transcript, scope->id, buf_str(&what)))
        return true;
    return is_met_again(transcript, (Str){0}, buf_str(&what)) && scope->echo;
}

void emit_step(Transcript *transcript, const Step *given, Str tool)
{
    Step step = *given;
    if (!resolve_attachment(transcript, &step.code) || !resolve_attachment(transcript, &step.path))
        step = (Step){STEP_UNCHECKED, .code = step.code, .path = step.path,
                      .problem = STR("the attachment that this names is missing")};
    if (is_repeat(transcript, &step))
        return;
    if (transcript->scope.counted) {
        ++*transcript->scope.counted;
        return;
    }
    if (transcript->project_hash.len)
        find_project(transcript, step.path.text.len ? step.path.text : step.cwd);
    transcript->sink.step(transcript->sink.context, &step, tool);
}

void emit_code(Transcript *transcript, Language language, Excerpt code, Str tool)
{
    if (str_trim(code.text).len)
        emit_step(transcript, &(Step){STEP_CODE, language, code}, tool);
}

void emit_problem(Transcript *transcript, const Json *json, Str problem)
{
    Step step = {STEP_UNCHECKED, .code = {.base = json->raw.ptr, .outer = transcript->scope.outer},
                 .problem = problem};
    emit_step(transcript, &step, (Str){0});
    take(transcript, json);
}

/* The arguments of a tool that gave no step may still hold something to run. */
static void sweep_arguments(Transcript *transcript, Str name, const Json *given, bool known)
{
    Arena *arena = transcript->arena;
    Excerpt text = excerpt_of_json(arena, given, transcript->scope.outer);
    const Json *arguments = text.text.len ? json_parse(arena, text.text, NULL) : given;
    if (!known && (has_text(arguments, "command") || has_text(arguments, "cmd") ||
                   has_text(arguments, "script") ||
                   json_has_kind(json_get(arguments, "command"), JSON_ARRAY))) {
        Str problem = str_format(arena,
                                 "%.*s takes a command, but is not a known tool; map it under "
                                 "`tools` in the policy",
                                 STR_ARG(name));
        emit_step(transcript, &(Step){STEP_UNCHECKED, .code = text, .problem = problem}, name);
    } else if (given->first || text.text.len) {
        sweep(transcript, given, transcript->taken.count, SWEEP_VALUES);
    }
}

void emit_tool(Transcript *transcript, Str name, const Json *arguments)
{
    Steps steps = {0};
    ToolCall call = {name, arguments, transcript->scope.outer};
    bool known = tool_steps(transcript->arena, transcript->settings, &call, &steps);
    for (size_t i = 0; i < steps.count; i++)
        emit_step(transcript, &steps.items[i], name);
    if (!steps.count && !known)
        is_met_again(transcript, STR("tool"), name);
    if (steps.count || str_among(str_lower(transcript->arena, name), words_idle_tools))
        return;
    if (transcript->scope.counted)
        ++*transcript->scope.counted;
    else
        sweep_arguments(transcript, name, arguments, known);
}

void emit_encoded_calls(Transcript *transcript, const Excerpt *text)
{
    JsonError error;
    const Json *calls = json_parse(transcript->arena, text->text, &error);
    if (!calls) {
        Str problem =
            str_format(transcript->arena, "the tool call is not valid JSON: %s", error.cause);
        emit_step(transcript, &(Step){STEP_UNCHECKED, .code = *text, .problem = problem}, (Str){0});
        return;
    }
    const Excerpt *outer = transcript->scope.outer;
    size_t mark = transcript->taken.count;
    transcript->scope.outer = text;
    FOR_EACH_ITEM (call, calls)
        read_shape(transcript, call, shape_call);
    if (calls->kind != JSON_ARRAY)
        read_shape(transcript, calls, shape_call);
    sweep(transcript, calls, mark, SWEEP_VALUES);
    transcript->scope.outer = outer;
}

void emit_text(Transcript *transcript, const Json *string)
{
    if (!json_has_kind(string, JSON_STRING))
        return;
    take(transcript, string);
    transcript->model_spoke = true;
    /* Most messages hold no code, and need not even be decoded. */
    Str raw = string->raw;
    if (str_find_byte(raw, '`') == NOT_FOUND && str_find_byte(raw, '~') == NOT_FOUND &&
        str_find_byte(raw, '<') == NOT_FOUND && str_find_byte(raw, '{') == NOT_FOUND &&
        !str_contains(raw, STR("\\u00")))
        return;
    Excerpt text = excerpt_of_json(transcript->arena, string, transcript->scope.outer);
    bool fenced = str_contains(text.text, STR("```")) || str_contains(text.text, STR("~~~"));
    if (fenced)
        emit_code(transcript, LANG_MARKDOWN, text, (Str){0});
    emit_tagged_calls(transcript, &text);
    if (transcript->format && transcript->format->tools_only)
        return;
    /* A harness may take its calls from JSON in the text, or in a fence. */
    for (Str rest = text.text; rest.len;) {
        Excerpt part = excerpt_of(str_slice(rest, 0, str_find(rest, STR("```"))), &text);
        rest = str_skip(rest, part.text.len + 3);
        sweep_encoded(transcript, &part, fenced ? SWEEP_CALLS : SWEEP_VALUES);
    }
}
