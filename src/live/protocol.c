#include "live/protocol.h"

#include <errno.h>

#include "base/limits.h"
#include "os/file.h"
#include "report/fields.h"
#include "value/codec.h"

/* One request, with what must be released after a jump. */
typedef struct {
    Conversation *conversation;
    Arena arena;
    const Json *json, *id;
    LiveStep step;
} Turn;

static Buf open_line(Arena *arena, const Json *id)
{
    Buf out = fields_open(arena);
    if (id) {
        json_key(&out, "id");
        json_put_copy(&out, id->raw);
    }
    return out;
}

static void send_line(Conversation *conversation, Buf *out)
{
    if (!conversation->error)
        conversation->error = file_write_fd(conversation->output, fields_line(out));
}

static void refuse(Turn *turn, Str problem)
{
    RunResult failure = {0};
    outcome_fail(&failure.outcome, problem);
    Buf out = open_line(&turn->arena, turn->id);
    fields_of_step(&out, &(LiveStep){&failure});
    send_line(turn->conversation, &out);
}

/* The answer has the output too, so a piece that there is no memory for is not lost. */
static void send_output_from(Arena *arena, const Turn *turn, Stream stream, Str text)
{
    jmp_buf exhausted;
    arena->exhausted = &exhausted;
    if (setjmp(exhausted))
        return;
    Buf out = open_line(arena, turn->id);
    json_string_field(&out, "event", stream == STREAM_OUT ? STR("stdout") : STR("stderr"));
    json_string_field(&out, "text", text);
    send_line(turn->conversation, &out);
}

static void send_output(void *turn, Stream stream, Str text)
{
    Arena arena = arena_make(LIMIT_MESSAGE_MEMORY, NULL);
    send_output_from(&arena, turn, stream, text);
    arena_release(&arena);
}

/* A member that is null counts as absent. */
static const Json *member(const Turn *turn, const char *key)
{
    const Json *value = json_get(turn->json, key);
    return json_has_kind(value, JSON_NULL) ? NULL : value;
}

/* Each operation answers, or else returns what is wrong. */

static Str take_step(Turn *turn)
{
    Arena *arena = &turn->arena;
    const Json *code = member(turn, "code"), *language = member(turn, "lang"),
               *timeout = member(turn, "timeout"), *stream = member(turn, "stream");
    RunRequest request = {.request = {.code = json_string(arena, code),
                                      .language = language_from_name(json_string(arena, language))},
                          .io = {.on_output = json_is_true(stream) ? send_output : NULL,
                                 .context = turn,
                                 .cancel_fd = turn->conversation->cancel_fd}};
    uint64_t *limit = &request.settings.limits.milliseconds;
    if (!json_has_kind(code, JSON_STRING))
        return STR("a request needs \"code\", which must be a string");
    if (language && request.request.language == LANG_UNKNOWN)
        return STR("\"lang\" must be python, bash, sh, javascript or markdown");
    if (timeout &&
        (timeout->kind != JSON_NUMBER || !parse_duration(timeout->raw, limit) || !*limit))
        return STR("\"timeout\" must be seconds above zero, such as 30 or 0.5");
    if (stream && stream->kind != JSON_BOOL)
        return STR("\"stream\" must be true or false");

    turn->step = live_step(turn->conversation->live, &request);
    if (!turn->step.run)
        return STR("out of memory");
    Buf out = open_line(arena, turn->id);
    fields_of_step(&out, &turn->step);
    send_line(turn->conversation, &out);
    return (Str){0};
}

static Buf open_success(Turn *turn)
{
    Buf out = open_line(&turn->arena, turn->id);
    json_string_field(&out, "status", STR("ok"));
    return out;
}

static Str take_restart(Turn *turn)
{
    Str problem = live_restart(turn->conversation->live);
    if (problem.len)
        return problem;
    Buf out = open_success(turn);
    json_bool_field(&out, "restarted", true);
    send_line(turn->conversation, &out);
    return problem;
}

static Str read_contents(Turn *turn, Str *contents)
{
    const Json *text = member(turn, "text"), *data = member(turn, "data");
    if ((text && data) || !json_has_kind(text ? text : data, JSON_STRING))
        return STR("an upload needs either \"text\" or \"data\", which must be a string");
    *contents = json_string(&turn->arena, text ? text : data);
    return text || codec_decode(&turn->arena, RADIX_64, *contents, contents)
               ? (Str){0}
               : STR("\"data\" must be base64");
}

static Str take_transfer(Turn *turn, bool upload)
{
    Live *live = turn->conversation->live;
    Str path = json_string(&turn->arena, member(turn, "path")), contents = {0};
    Str problem = !path.len ? STR("the request needs \"path\", which must be a string")
                  : upload  ? read_contents(turn, &contents)
                            : live_download(live, &turn->arena, path, &contents);
    if (upload && !problem.len)
        problem = live_upload(live, path, contents);
    if (problem.len)
        return problem;
    Buf out = open_success(turn);
    json_string_field(&out, "path", path);
    json_int_field(&out, "size", (int64_t)contents.len);
    if (!upload)
        json_string_field(&out, "data", codec_base64_encode(&turn->arena, contents));
    send_line(turn->conversation, &out);
    return problem;
}

static Str take_line(Turn *turn, const LineReader *reader)
{
    if (reader->too_long)
        return str_format(&turn->arena, "line %zu is longer than %s", reader->number,
                          size_text(&turn->arena, reader->limit).ptr);
    JsonError error;
    if (!(turn->json = json_parse(&turn->arena, reader->line, &error)))
        return str_format(&turn->arena, "invalid JSON at line %zu, byte %zu: %s", reader->number,
                          error.offset + 1, error.cause);
    if (turn->json->kind != JSON_OBJECT)
        return STR("a request must be a JSON object");
    turn->id = json_get(turn->json, "id");
    const Json *operation = member(turn, "op");
    if (!operation || json_is(operation, "run"))
        return take_step(turn);
    if (json_is(operation, "upload") || json_is(operation, "download"))
        return take_transfer(turn, json_is(operation, "upload"));
    return json_is(operation, "restart") ? take_restart(turn)
                                         : STR("\"op\" must be run, upload, download or restart");
}

static void answer(Turn *turn, const LineReader *reader)
{
    jmp_buf exhausted;
    turn->arena = arena_make(SIZE_MAX / 2, &exhausted); /* the line and the limits bound it */
    if (setjmp(exhausted)) {
        turn->conversation->error = ENOMEM;
        return;
    }
    Str problem = take_line(turn, reader);
    if (problem.len)
        refuse(turn, problem);
}

void conversation_take(Conversation *conversation, const LineReader *reader)
{
    if (!reader->too_long && !str_trim(reader->line).len)
        return;
    Turn turn = {conversation};
    answer(&turn, reader);
    run_result_free(turn.step.run);
    arena_release(&turn.arena);
}
