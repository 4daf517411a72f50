/* A request on each line, and an answer to each. */
#include "base/unicode.h"
#include "cli/cli.h"
#include "os/lines.h"
#include "report/fields.h"

typedef struct {
    const Args *args;
    const Policy *policy;
    bool explain;
    Language language;
    AuditLog log;

    /* Of the current line. They are kept here so that they can be released after a jump. */
    Arena arena;
    const Json *id;
    Report *report;
} Requests;

typedef struct {
    Request request;
    SessionOptions session;
    Str agent, task;
} Question;

/* Each reader returns what is wrong, or nothing. An absent or null member leaves `*text` alone. */
static Str read_text(Arena *arena, const Json *object, const char *key, Str *text)
{
    const Json *member = json_get(object, key);
    if (json_has_kind(member, JSON_STRING))
        *text = json_string(arena, member);
    else if (member && member->kind != JSON_NULL)
        return str_format(arena, "\"%s\" must be a string", key);
    return (Str){0};
}

static Str read_directory(Arena *arena, const Json *object, const char *key, Str *path)
{
    Str problem = read_text(arena, object, key, path);
    if (problem.len || path->len == 0)
        return problem;
    if (!path_is_absolute(*path) || utf8_first_invalid(*path) != NOT_FOUND ||
        str_find_byte(*path, '\0') != NOT_FOUND)
        return str_format(arena, "\"%s\" must be an absolute path", key);
    return problem;
}

static Str read_question(Arena *arena, const Json *json, Question *question)
{
    if (json->kind != JSON_OBJECT)
        return STR("a request must be a JSON object");
    if (!json_has_kind(json_get(json, "code"), JSON_STRING))
        return STR("a request needs \"code\", which must be a string");
    question->request.code = json_string(arena, json_get(json, "code"));

    Place *place = &question->session.place;
    Str language = {0}, platform = {0};
    const Str problems[] = {
        read_text(arena, json, "lang", &language),
        read_text(arena, json, "platform", &platform),
        read_text(arena, json, "agent", &question->agent),
        read_text(arena, json, "task", &question->task),
        read_directory(arena, json, "workspace", &place->workspace),
        read_directory(arena, json, "cwd", &place->cwd),
        read_directory(arena, json, "home", &place->home),
    };
    for (size_t i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].len)
            return problems[i];
    if (platform.len && !(place->platform = platform_from_name(platform)))
        return STR("\"platform\" must be linux, macos or windows");

    if (language.len && (question->request.language = language_from_name(language)) == LANG_UNKNOWN)
        return str_format(arena, "unknown language '%.*s'; use one of: %s",
                          STR_ARG(str_slice(language, 0, 40)),
                          language_names(arena, language_is_analysed));
    return (Str){0};
}

/* `problem` is why there is no report, or empty. */
static void send_answer(Requests *batch, Str problem)
{
    Buf out = fields_open(&batch->arena);
    if (json_has_kind(batch->id, JSON_STRING)) {
        json_string_field(&out, "id", json_string(out.arena, batch->id));
    } else if (batch->id) {
        json_key(&out, "id");
        json_put_copy(&out, batch->id->raw);
    }
    if (problem.len)
        fields_of_error(&out, problem);
    else
        fields_of_report(&out, batch->report);
    if (batch->explain)
        fields_of_effects(&out, problem.len ? NULL : batch->report);
    cli_print(fields_line(&out));
}

static void answer(Requests *batch, Str line)
{
    Arena *arena = &batch->arena;
    const Args *args = batch->args;
    JsonError error;
    const Json *json = json_parse(arena, line, &error);
    batch->id = json_get(json, "id");
    Question question = {
        .request = {.language = batch->language, .keep_effects = batch->explain},
        .session = {args->place, .prove_safe = true},
        .agent = args->agent,
        .task = args->task,
    };
    Str problem =
        json ? read_question(arena, json, &question)
             : str_format(arena, "invalid JSON at byte %zu: %s", error.offset + 1, error.cause);
    if (!problem.len) {
        batch->report = engine_check(batch->policy, &question.session, &question.request);
        cli_log_check(&batch->log, &(AuditEntry){"batch", question.agent, question.task,
                                                 batch->policy, &question.request, batch->report});
    }
    send_answer(batch, problem);
}

static void serve_line(Requests *batch, const LineReader *reader)
{
    jmp_buf exhausted;
    batch->arena = arena_make(LIMIT_MESSAGE_MEMORY, &exhausted);
    batch->id = NULL;
    batch->report = NULL;
    if (setjmp(exhausted)) {
        batch->arena.limit = SIZE_MAX / 2;
        batch->arena.exhausted = cli_arena()->exhausted;
        send_answer(batch, STR("out of memory"));
    } else if (reader->too_long) {
        send_answer(batch, STR("the line is too long"));
    } else {
        answer(batch, reader->line);
    }
    report_free(batch->report);
    arena_release(&batch->arena);
}

void batch_serve(const Args *args, const Policy *policy, bool explain)
{
    Requests batch = {args, policy, explain, cli_language(args)};
    if (!explain)
        batch.log = cli_audit_log(args, policy);
    LineReader reader = lines_open(STANDARD_INPUT, LIMIT_MESSAGE_BYTES);
    while (lines_next(&reader))
        serve_line(&batch, &reader);
    lines_release(&reader);
    if (reader.error)
        cli_fail("cannot read standard input: %s", strerror(reader.error));
}
