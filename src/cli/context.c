/* What the common options come to: a policy, some code, a place and a log. */
#include <errno.h>
#include <limits.h>

#include "cli/cli.h"
#include "os/folder.h"

const Policy *cli_load_policy(const Args *args)
{
    Str directory = args->place.cwd.len ? args->place.cwd : args->place.workspace;
    if (!args->policy.len && !path_is_absolute(directory)) {
        Str here = folder_current(cli_arena());
        if (!here.len)
            cli_fail("cannot find the current directory: %s", strerror(errno));
        directory = path_resolve(cli_arena(), here, directory);
    }
    directory = path_read(cli_arena(), args->place.platform, (Str){0}, directory);
    Str error = {0};
    const Policy *policy = engine_load_policy(cli_arena(), args->policy, directory, &error);
    if (!policy)
        cli_fail("%.*s", STR_ARG(error));
    StrVec notices = policy_settings(policy)->notices;
    for (size_t i = 0; i < notices.count; i++)
        cli_warn("%.*s", STR_ARG(notices.items[i]));
    return policy;
}

/* Empty if the code does not come from a file. */
static Str input_file(const Args *args)
{
    bool named = args->operands.count && !str_is(args->operands.items[0], "-");
    return named ? args->operands.items[0] : (Str){0};
}

Str cli_input_name(const Args *args)
{
    return args->code.ptr         ? STR("<code>")
           : input_file(args).ptr ? input_file(args)
                                  : STR("<stdin>");
}

Request cli_read_request(const Args *args)
{
    Request request = {
        .code = args->code, .language = cli_language(args), .name = input_file(args)};
    if (args->code.ptr && args->operands.count)
        cli_fail("give either -c or a file, not both");
    if (args->code.ptr)
        return request;
    if (!args->operands.count && file_is_terminal(STANDARD_INPUT))
        cli_fail("no code: give a file or -c CODE, or pipe it in");

    int error = request.name.ptr
                    ? file_read(cli_arena(), request.name.ptr, LIMIT_INPUT_BYTES, &request.code)
                    : file_read_fd(cli_arena(), STANDARD_INPUT, LIMIT_INPUT_BYTES, &request.code);
    const char *name = cli_input_name(args).ptr;
    if (error == EFBIG)
        cli_fail("%s: larger than %zu MiB, which is too much to check", name,
                 LIMIT_INPUT_BYTES / MIB);
    if (error == EISDIR)
        cli_fail("%s: is a directory; `stile scan` takes those", name);
    if (error)
        cli_fail("%s: %s", name, strerror(error));
    return request;
}

Place cli_place(const Args *args)
{
    Place place = args->place;
    place_discover(cli_arena(), &place);
    return place;
}

AuditLog cli_audit_log(const Args *args, const Policy *policy)
{
    return args->no_log ? (AuditLog){0} : audit_locate(cli_arena(), policy, args->log);
}

void cli_log_check(const AuditLog *log, const AuditEntry *entry)
{
    Str failure = audit_check(cli_arena(), log, entry);
    if (failure.len)
        cli_warn("%s", failure.ptr);
}
