/* `stile policy init`, `check` and `trust`. */
#include <errno.h>

#include "base/assets.h"
#include "cli/policy/rules.h"
#include "cli/sandbox.h"
#include "os/folder.h"
#include "policy/load/gather.h"
#include "policy/load/trust.h"
#include "syntax/tree.h"

int cli_policy_init(const Args *args)
{
    bool of_user = cli_flag(args, "user");
    if (of_user && args->operands.count)
        cli_fail("give either --user or a file, not both");
    Str path = of_user                ? user_policy_path(cli_arena())
               : args->operands.count ? args->operands.items[0]
                                      : STR("stile.yaml");
    if (of_user && !path.len)
        cli_fail("neither HOME nor XDG_CONFIG_HOME is set");
    int error = of_user ? file_make_parents(path.ptr, 0700) : 0;
    error = error ? error : file_create(path.ptr, asset_starter_policy, 0644);
    if (error == EEXIST)
        cli_fail("%s already exists, and was left as it is", path.ptr);
    if (error)
        cli_fail("cannot write %s: %s", path.ptr, strerror(error));
    cli_say("wrote %s", path.ptr);
    return 0;
}

int cli_policy_check(const Args *args)
{
    if (args->operands.count && args->policy.len)
        cli_fail("give either --policy or a file, not both");
    Str choice = args->operands.count ? args->operands.items[0] : args->policy;
    const PolicySettings *settings = policy_settings(cli_load_policy(&(Args){.policy = choice}));
    /* Only a warning: a policy may name folders that are on another machine. */
    Str refusal = cli_sandbox_fault(settings->sandbox);
    if (refusal.len)
        cli_warn("`stile run` would fail here: %.*s", STR_ARG(refusal));
    for (size_t i = 0; i < settings->files.count; i++)
        cli_say("ok: %s", settings->files.items[i].ptr);
    if (settings->files.count == 0)
        cli_say("ok: the preset '%.*s', and no policy file", STR_ARG(settings->name));
    return 0;
}

/* The project's file that the operand names, or else the nearest at or above that folder. */
static Str project_file(const Args *args)
{
    Arena *arena = cli_arena();
    Str named = args->operands.count ? args->operands.items[0] : STR(".");
    bool is_folder = entry_exists(str_concat(arena, named, STR("/.")).ptr);
    Str folder = is_folder ? named : path_parent(named);
    folder = path_on_disk(arena, folder.len ? folder : STR("."));
    StrVec files = project_files(arena, folder);
    for (size_t i = files.count; i-- > 0;)
        if (is_folder || str_equal(files.items[i], path_join(arena, folder, path_name(named))))
            return files.items[i];
    if (is_folder)
        cli_fail("there is no stile.yaml in %s or above it; `stile policy init` writes one",
                 folder.ptr);
    cli_fail("%s is not a project's stile.yaml; a file given with --policy needs no trust",
             named.ptr);
}

static const LayerUse *load_layer(Str file, bool assume_trusted)
{
    PolicyRequest request = {.directory = path_parent(file),
                             .validate_query = query_validate,
                             .assume_trusted = assume_trusted ? file : (Str){0}};
    Str error = {0};
    const Policy *policy = policy_load(cli_arena(), &request, &error);
    if (!policy)
        cli_fail("%.*s", STR_ARG(error));
    for (size_t i = 0; i < policy->layers.count; i++)
        if (str_equal(policy->layers.items[i].path, file))
            return &policy->layers.items[i];
    cli_fail("%s has gone", file.ptr);
}

static void grant_trust(Str file)
{
    Arena *arena = cli_arena();
    const LayerUse *before = load_layer(file, false);
    load_layer(file, true); /* some faults show only in the parts that were ignored */
    int error = trust_grant(arena, file, before->digest);
    if (error)
        cli_fail("cannot record the trust in %.*s: %s", STR_ARG(trust_store_path(arena)),
                 strerror(error));
    cli_say("trusted %s until it changes", file.ptr);
    for (size_t i = 0; i < before->ignored.count; i++)
        cli_say("  now applied: %s: %s", before->ignored.items[i].origin.ptr,
                before->ignored.items[i].what.ptr);
}

int cli_policy_trust(const Args *args)
{
    Str file = project_file(args);
    if (!cli_flag(args, "revoke")) {
        grant_trust(file);
        return 0;
    }
    int error = trust_revoke(cli_arena(), file);
    if (error && error != ENOENT)
        cli_fail("cannot withdraw the trust in %s: %s", file.ptr, strerror(error));
    cli_say("%s is not trusted", file.ptr);
    return 0;
}
