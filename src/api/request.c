/* A request remembers its first mistake, and whatever is given it then denies. */
#include <stdlib.h>

#include "api/api.h"

const stile_request api_no_options = {0};

typedef enum { SWITCH, TEXT, LIST, VARIABLE, SECONDS, SIZE, NUMBER, PLATFORM } OptionKind;

typedef struct {
    const char *name;
    OptionKind kind;
    size_t offset;
} RequestOption;

#define AT(member) offsetof(stile_request, member)

static const RequestOption options[] = {
    {"workspace", TEXT, AT(context.place.workspace)},
    {"cwd", TEXT, AT(context.place.cwd)},
    {"home", TEXT, AT(context.place.home)},
    {"platform", PLATFORM, AT(context.place.platform)},
    {"no-disk", SWITCH, AT(no_disk)},
    {"mount", TEXT, AT(context.disk_workspace)},
    {"keep-shell", SWITCH, AT(context.keep_shell)},
    {"keep-python", SWITCH, AT(context.keep_python)},
    {"name", TEXT, AT(name)},
    {"log", TEXT, AT(log)},
    {"no-log", SWITCH, AT(no_log)},
    {"agent", TEXT, AT(agent)},
    {"task", TEXT, AT(task)},
    {"timeout", SECONDS, AT(sandbox.limits.milliseconds)},
    {"memory", SIZE, AT(sandbox.limits.memory)},
    {"allow-host", LIST, AT(sandbox.hosts)},
    {"read", LIST, AT(sandbox.read)},
    {"input", LIST, AT(sandbox.inputs)},
    {"project", TEXT, AT(sandbox.project)},
    {"write", TEXT, AT(sandbox.write)},
    {"env", LIST, AT(sandbox.env)},
    {"set-env", VARIABLE, AT(io.variables)},
    {"out", TEXT, AT(io.out)},
    {"dry-run", SWITCH, AT(io.dry_run)},
    {"stdin", TEXT, AT(io.input)},
    {"python", TEXT, AT(sandbox.python)},
    {"default-python", TEXT, AT(default_python)},
    {"exclude", LIST, AT(excludes)},
    {"baseline", TEXT, AT(baseline)},
    {"jobs", NUMBER, AT(jobs)},
    {"max-findings", NUMBER, AT(max_findings)},
};

/* The arguments of one call that adds to a request. */
typedef struct {
    stile_request *request;
    const char *key; /* an option, a language or a path */
    Str value;
} Addition;

static void add(void (*work)(void *context), Addition addition)
{
    stile_request *request = addition.request;
    if (request && !request->error.len && !api_attempt(&request->arena, work, &addition))
        request->error = STR(OUT_OF_MEMORY);
}

/* Returns NULL, or what the option takes instead. */
static const char *store(Arena *arena, OptionKind kind, void *field, Str value)
{
    if ((kind == SWITCH) != (value.ptr == NULL))
        return kind == SWITCH ? "no value" : "a value";
    uint64_t *amount = field;
    int64_t number = 0;
    switch (kind) {
    case SWITCH:
        *(bool *)field = true;
        break;
    case TEXT:
        *(Str *)field = str_copy(arena, value);
        break;
    case LIST:
    case VARIABLE:
        PUSH(arena, (StrVec *)field, str_copy(arena, value));
        break;
    case SECONDS:
        return parse_duration(value, amount) && *amount ? NULL : "seconds above zero, such as 0.5";
    case SIZE:
        return parse_size(value, amount) && *amount ? NULL : "a size above zero, such as 512M";
    case PLATFORM:
        return (*(Platform *)field = platform_from_name(value)) ? NULL : "linux, macos or windows";
    case NUMBER:
        if (!str_to_int(value, &number) || number < 1)
            return "a number from 1 up";
        *amount = (uint64_t)number;
        break;
    }
    return NULL;
}

static void grant_variable(stile_request *request, Str assignment)
{
    size_t equals = str_find_byte(assignment, '=');
    if (equals == NOT_FOUND) /* not quoted, as it may be a secret */
        request->error = STR("set-env takes NAME=VALUE");
    else
        PUSH(&request->arena, &request->sandbox.env,
             str_copy(&request->arena, str_slice(assignment, 0, equals)));
}

static void set_option(void *context)
{
    const Addition *addition = context;
    stile_request *request = addition->request;
    Str name = str_of(addition->key), value = addition->value;
    PUSH(&request->arena, &request->choices,
         (SetOption){str_copy(&request->arena, name),
                     value.ptr ? str_copy(&request->arena, value) : value});
    for (const RequestOption *option = options; option < options + COUNT_OF(options); option++) {
        if (!str_is(name, option->name))
            continue;
        const char *wanted =
            store(&request->arena, option->kind, (char *)request + option->offset, addition->value);
        if (!wanted && option->kind == VARIABLE)
            grant_variable(request, addition->value);
        if (wanted)
            request->error = str_format(&request->arena, "%s takes %s, not '%.*s'", option->name,
                                        wanted, STR_ARG(addition->value));
        return;
    }
    request->error = str_format(&request->arena, "unknown option '%.*s'", STR_ARG(name));
}

static void add_code(void *context)
{
    const Addition *addition = context;
    stile_request *request = addition->request;
    Arena *arena = &request->arena;
    Language language = language_from_name(str_of(addition->key));
    if (addition->key && language == LANG_UNKNOWN)
        request->error = str_format(arena, "unknown language '%s'; use one of: %s", addition->key,
                                    language_names(arena, language_is_analysed));
    else if (!addition->value.ptr)
        request->error = STR("the code is NULL");
    else
        PUSH(arena, &request->pieces,
             (Request){REQUEST_CODE, str_copy(arena, addition->value), language, request->name});
}

static void add_file(void *context)
{
    const Addition *addition = context;
    stile_request *request = addition->request;
    Arena *arena = &request->arena;
    Str path = str_of(addition->key);
    if (!path.len || !addition->value.ptr)
        request->error = STR("a file needs a path and contents");
    else
        PUSH(arena, &request->pieces,
             (Request){REQUEST_WRITE, str_copy(arena, addition->value),
                       .path = str_copy(arena, path)});
}

stile_request *stile_request_new(void)
{
    stile_request *request = malloc(sizeof *request);
    if (request)
        *request = (stile_request){arena_make(SIZE_MAX / 2, NULL)};
    return request;
}

void stile_request_add_code(stile_request *request, const char *lang, const char *code,
                            size_t length)
{
    add(add_code, (Addition){request, lang, {code, length}});
}

void stile_request_add_file(stile_request *request, const char *path, const char *contents,
                            size_t length)
{
    add(add_file, (Addition){request, path, {contents, length}});
}

void stile_request_set(stile_request *request, const char *option, const char *value)
{
    add(set_option, (Addition){request, option, str_of(value)});
}

static void copy_error(void *context)
{
    const Addition *addition = context;
    addition->request->error = str_copy(&addition->request->arena, addition->value);
}

stile_request *api_copy_options(const stile_request *request)
{
    stile_request *copy = stile_request_new();
    add(copy_error, (Addition){copy, .value = request->error});
    for (size_t i = 0; i < request->choices.count; i++)
        stile_request_set(copy, request->choices.items[i].option.ptr,
                          request->choices.items[i].value.ptr);
    return copy;
}

void stile_request_on_output(stile_request *request,
                             void (*on_output)(void *context, stile_stream stream,
                                               const char *bytes, size_t length),
                             void *context)
{
    if (request) {
        request->on_output = on_output;
        request->output_context = context;
    }
}

void stile_request_on_ask(stile_request *request,
                          bool (*confirm)(void *context, const stile_report *report), void *context)
{
    if (request) {
        request->confirm = confirm;
        request->confirm_context = context;
    }
}

void stile_request_cancel_on(stile_request *request, int fd)
{
    if (request && fd > 0)
        request->io.cancel_fd = fd;
    else if (request && !request->error.len)
        request->error = STR("the descriptor that cancels a run must be above 0");
}

void stile_request_free(stile_request *request)
{
    if (request)
        arena_release(&request->arena);
    free(request);
}
