/* Formats change, and new ones appear. So after the readers, what they left is searched for calls
 * and code, and any that the conversation has not had judged elsewhere is reported as unchecked. */
#include <stdlib.h>

#include "extract/rewrite.h"
#include "extract/transcript/reader.h"

#define FENCE STR("```")
#define LONG_FENCE "~~~~~~~~~~~~~~~~"

enum { MOST_DEPTH = 64, DECODING_DEPTH = 8 };

typedef struct {
    Transcript *transcript;
    size_t next, end; /* in `taken`, which is in the order of the walk */
} StraySearch;

void take(Transcript *transcript, const Json *json)
{
    if (json)
        PUSH(transcript->arena, &transcript->taken, (uintptr_t)json->raw.ptr);
}

static void report(Transcript *transcript, Excerpt place, Str key, const char *what)
{
    Str problem =
        str_format(transcript->arena, "%s%.*s%s holds %s that stile does not know how to read",
                   key.len ? "`" : "this", STR_ARG(key), key.len ? "`" : "", what);
    emit_step(transcript, &(Step){STEP_UNCHECKED, .code = place, .problem = problem}, (Str){0});
}

static bool has_fenced_code(Str text)
{
    for (size_t at; (at = str_find(text, FENCE)) != NOT_FOUND;) {
        text = str_skip(text, at + count_leading(str_skip(text, at), "`"));
        Language language = language_from_name(leading_name(text));
        if (language != LANG_UNKNOWN && language != LANG_MARKDOWN)
            return true;
    }
    return false;
}

/* Text under a name that says nothing is code if, taken for code, it would be stopped. */
static bool would_stop(Transcript *transcript, Str text)
{
    const TranscriptSink *sink = &transcript->sink;
    if (!sink->would_stop || is_met_again(transcript, STR("stray"), text))
        return false;
    if ((str_contains(text, FENCE) || str_contains(text, STR("~~~"))) &&
        sink->would_stop(sink->context, text))
        return true;
    Str fenced = str_concat(transcript->arena, STR(LONG_FENCE "\n"), text);
    return sink->would_stop(sink->context, fenced);
}

static void sweep_text(Transcript *transcript, const Excerpt *source, Str key, SweepKind kind)
{
    Str text = str_trim(source->text);
    bool is_command = str_among(key, words_command_keys), is_word = true;
    for (size_t i = 0; i < text.len && is_word; i++)
        is_word = !is_space(text.ptr[i]) && !strchr("(<>;|&$[{`", text.ptr[i]);
    if (!text.len || (is_word && !is_command) || sweep_encoded(transcript, source, kind))
        return;

    size_t calls = 0, *counted = transcript->scope.counted;
    transcript->scope.counted = &calls;
    emit_tagged_calls(transcript, source);
    transcript->scope.counted = counted;
    if (calls) {
        report(transcript, *source, key, "a tool call");
    } else if (kind != SWEEP_CALLS && !was_judged(transcript, text)) {
        bool is_code = (str_is(key, "code") && str_find_byte(text, '(') != NOT_FOUND) ||
                       (kind == SWEEP_RECORD && has_fenced_code(text));
        if (is_command || is_code || would_stop(transcript, text))
            report(transcript, *source, key, "code");
    }
}

/* A list of strings may be a command's words. Returns false if it is any other list. */
static bool sweep_words(Transcript *transcript, const Json *list)
{
    Buf line = {transcript->arena};
    Str word = {0};
    FOR_EACH_ITEM (item, list) {
        if (item->kind != JSON_STRING)
            return false;
        word = json_string(transcript->arena, item);
        buf_format(&line, "%s%.*s", line.len ? " " : "", STR_ARG(word));
    }
    /* The last is the script in `bash -c`, which is judged, and so remembered, by itself. */
    if (str_find_byte(word, ' ') != NOT_FOUND)
        return false;
    Excerpt place = {buf_str(&line), list->raw.ptr, .outer = transcript->scope.outer};
    if (line.len && !was_judged(transcript, place.text) &&
        (str_among(list->key, words_command_keys) || would_stop(transcript, place.text))) {
        report(transcript, place, list->key, "code");
        return true;
    }
    return false;
}

static const Json *member_among(const Json *object, const char *keys, bool is_name)
{
    for (const Json *member = object->first; member; member = member->next)
        if (str_among(member->key, keys) &&
            (member->kind == JSON_STRING || (!is_name && member->kind == JSON_OBJECT)))
            return member;
    return NULL;
}

static bool is_taken_within(const StraySearch *sweep, const Json *json)
{
    return sweep->next < sweep->end &&
           sweep->transcript->taken.items[sweep->next] < (uintptr_t)json->raw.ptr + json->raw.len;
}

/* Returns whether `object` is a call that needs no closer look. */
static bool sweep_call(const StraySearch *sweep, const Json *object, SweepKind kind)
{
    Transcript *transcript = sweep->transcript;
    Arena *arena = transcript->arena;
    const Json *arguments = member_among(object, words_argument_keys, false);
    Str name = json_string(arena, arguments ? member_among(object, words_name_keys, true) : NULL);
    /* A tool's definition has a schema in place of arguments. */
    if (!name.len || json_get(arguments, "properties") || is_taken_within(sweep, object))
        return false;

    Steps steps = {0};
    ToolCall call = {name, arguments, transcript->scope.outer};
    size_t unjudged = 0, *counted = transcript->scope.counted;
    tool_steps(arena, transcript->settings, &call, &steps);
    transcript->scope.counted = &unjudged;
    for (size_t i = 0; i < steps.count; i++)
        emit_step(transcript, &steps.items[i], name);
    transcript->scope.counted = counted;
    if (!steps.count && kind == SWEEP_RECORD)
        unjudged = !str_among(str_lower(arena, name), words_idle_tools) &&
                   !is_met_again(transcript, STR("tool"), name);
    if (unjudged)
        report(transcript, excerpt_of(object->raw, call.outer), object->key, "a tool call");
    return unjudged;
}

static void sweep_value(StraySearch *sweep, const Json *json, Str key, SweepKind kind)
{
    Transcript *transcript = sweep->transcript;
    const uintptr_t *taken = transcript->taken.items;
    while (sweep->next < sweep->end && taken[sweep->next] < (uintptr_t)json->raw.ptr)
        sweep->next++;
    if (sweep->next < sweep->end && taken[sweep->next] == (uintptr_t)json->raw.ptr)
        return;
    if (transcript->scope.depth > MOST_DEPTH) {
        report(transcript, excerpt_of(json->raw, transcript->scope.outer), key, "deep nesting");
        return;
    }
    if (json->kind == JSON_STRING) {
        Excerpt text = excerpt_of_json(transcript->arena, json, transcript->scope.outer);
        sweep_text(transcript, &text, key, kind);
        return;
    }
    bool is_list = json->kind == JSON_ARRAY;
    if (is_list
            ? kind != SWEEP_CALLS && !is_taken_within(sweep, json) && sweep_words(transcript, json)
            : json->first && sweep_call(sweep, json, kind))
        return;
    transcript->scope.depth++;
    for (const Json *child = json->first; child; child = child->next)
        sweep_value(sweep, child, is_list && !child->next ? key : child->key, kind);
    transcript->scope.depth--;
}

static int by_address(const void *left, const void *right)
{
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return a < b ? -1 : a > b;
}

void sweep(Transcript *transcript, const Json *json, size_t mark, SweepKind kind)
{
    ReadingScope scope = transcript->scope;
    StraySearch walk = {transcript, mark, transcript->taken.count};
    if (walk.end > mark + 1)
        qsort(transcript->taken.items + mark, walk.end - mark, sizeof(uintptr_t), by_address);
    transcript->scope = (ReadingScope){
        scope.outer, .echo = true, .depth = scope.depth + DECODING_DEPTH, .counted = scope.counted};
    sweep_value(&walk, json, json->key, kind);
    transcript->scope = scope;
    transcript->taken.count = mark;
    take(transcript, json);
}

/* Models put prose around their JSON. */
bool sweep_encoded(Transcript *transcript, const Excerpt *text, SweepKind kind)
{
    Str whole = str_trim(text->text);
    size_t start = str_find_byte(whole, '{');
    bool is_list = start != NOT_FOUND && str_ends(str_trim(str_slice(whole, 0, start)), STR("["));
    if (is_list)
        start = str_find_last_byte(str_slice(whole, 0, start), '[');
    Str encoded = str_slice(whole, start, str_find_last_byte(whole, is_list ? ']' : '}') + 1);
    const Json *json = encoded.len ? json_parse(transcript->arena, encoded, NULL) : NULL;
    if (!json && str_starts(whole, STR("[")))
        json = json_parse(transcript->arena, encoded = whole, NULL);
    if (!json)
        return false;
    const Excerpt *outer = transcript->scope.outer;
    transcript->scope.outer = text;
    sweep(transcript, json, transcript->taken.count, kind);
    transcript->scope.outer = outer;
    return encoded.len == whole.len;
}
