/* Recording effects, and a process's environment and directory. */
#include "model/analysis.h"

#include "base/limits.h"
#include "model/files.h"
#include "policy/tables.h"
#include "value/codec.h"
#include "value/edit.h"
#include "value/host.h"

Effect *emit(Analysis *analysis, const Process *process, Site site, EffectKind kind)
{
    if (analysis->effects.count == LIMIT_EFFECTS)
        budget_fail(analysis->budget, "the code has too many effects");
    budget_spend(analysis->budget, 4);
    Effect *effect = arena_alloc(analysis->arena, sizeof *effect);
    *effect = (Effect){.kind = kind,
                       .privileged = process->privileged,
                       .remote = process->remote,
                       .guessed = process->guessed,
                       .platform = process_platform(analysis, process),
                       .from = process->from,
                       .via = process->via,
                       .site = site,
                       .trace = process->trace};
    PUSH(analysis->arena, &analysis->effects, effect);
    return effect;
}

void emit_gap(Analysis *analysis, const Process *process, Site site, const char *kind, Str cause)
{
    Effect *effect = emit(analysis, process, site, EFFECT_GAP);
    effect->name = str_of(kind);
    effect->text = cause;
}

/* One effect for each text that `value` may be. */
static void emit_named(Analysis *analysis, const Process *process, Site site, EffectKind kind,
                       Str name, const Value *value)
{
    value = value_as_text(analysis->arena, value ? value : value_none(analysis->arena));
    FOR_EACH (one, analysis->arena, value) {
        Effect *effect = emit(analysis, process, site, kind);
        effect->name = name;
        effect->text = alt_of(one).text;
        effect->taint = value->taint;
        effect->origin = one->origin;
    }
}

void emit_action(Analysis *analysis, const Process *process, Site site, Str name,
                 const Value *target)
{
    emit_named(analysis, process, site, EFFECT_ACTION, name, target);
}

/* Whether a URL has a hole in its `user:password@`, which is sent as authorisation. */
static bool has_unknown_login(Str url)
{
    size_t scheme = str_find(url, STR("://")), at = str_find_byte(url, '@');
    return scheme < at && at != NOT_FOUND && !text_has(str_slice(url, scheme + 3, at), '/') &&
           !text_is_known(str_slice(url, 0, at));
}

static const Value *connect_one(Analysis *analysis, const Process *process, Site site,
                                const Value *address, Str port, Taint sent)
{
    Arena *arena = analysis->arena;
    Str text = alt_of(address).text, socket = text;
    budget_spend_bytes(analysis->budget, text.len);
    Url url = url_parse(arena, text);
    if (str_is(url.scheme, "file")) {
        Str path = codec_percent_decode(arena, url.path);
        return files_read(analysis, process, site, value_text_like(arena, address, path), 0);
    }

    if (str_ends(url.scheme, STR("+unix")))
        socket = url.host;
    else if (!str_take(&socket, STR("unix:")))
        socket = (Str){0};
    const Value *paths = value_text(arena, socket);
    Str host = socket.len ? (Str){0} : url.host;
    unsigned in_address = address->taint.kinds & ~(has_unknown_login(text) ? TAINT_CLOUD_KEY : 0U);
    FOR_ALTS (path, socket.len ? files_resolve(analysis, process, paths) : paths) {
        Effect *effect = emit(analysis, process, site, EFFECT_CONNECT);
        effect->text = text;
        effect->path = path->text;
        effect->host = host;
        effect->port = port.len ? port : socket.len ? (Str){0} : url.port;
        effect->origin = address->origin;
        effect->taint.kinds = (sent.kinds | in_address) & ~(TAINT_NETWORK | TAINT_SOCKET);
    }
    return value_hole(arena, HOLE_OUTPUT, (Taint){TAINT_NETWORK, host});
}

const Value *emit_connect(Analysis *analysis, const Process *process, Site site,
                          const Value *address, const Value *port, const Value *sent)
{
    Arena *arena = analysis->arena;
    address = value_as_text(arena, address);
    port = value_as_text(arena, port ? port : value_none(arena));
    const Value *response = NULL;
    FOR_EACH (one, arena, address)
        FOR_ALTS (number, port)
            response = value_join(arena, response,
                                  connect_one(analysis, process, site, one, number->text,
                                              sent ? sent->taint : (Taint){0}));
    return value_from(arena, response, site);
}

bool analysis_lists(const Analysis *analysis, const char *list, Str text)
{
    return policy_list_has(analysis->policy, analysis->arena, str_of(list), text);
}

bool analysis_lists_path(const Analysis *analysis, const char *list, Str path)
{
    return policy_list_has_path(analysis->policy, analysis->arena, str_of(list), path,
                                &analysis->place);
}

/* From the list `usual-values`, whose entries are `NAME=value`. NULL if it has none. */
static const Value *usual_value(Analysis *analysis, Str name)
{
    const List *list = policy_list(analysis->policy, STR("usual-values"));
    for (size_t i = 0; list && i < list->patterns.count; i++) {
        Str text = list->patterns.items[i].text;
        if (str_take(&text, name) && str_take(&text, STR("=")))
            return value_text_like(analysis->arena, &(Value){.taint = {TAINT_ASSUMED}},
                                   path_expand_user(analysis->arena, analysis->place.home, text));
    }
    return NULL;
}

/* Windows ignores the case of a variable's name, though the POSIX shells that run there do not. */
static Str variable_name(Analysis *analysis, const Process *process, Str name)
{
    bool any_case =
        process_platform(analysis, process) == PLATFORM_WINDOWS && process->from != LANG_BASH;
    return any_case ? text_recase(analysis->arena, name, CASE_UPPER) : name;
}

const Value *environment_get(Analysis *analysis, const Process *process, Str name)
{
    Arena *arena = analysis->arena;
    const Place *place = &analysis->place;
    Platform platform = process_platform(analysis, process);
    Str written = name;
    name = variable_name(analysis, process, name);
    if (str_is(name, "PWD"))
        return process->cwd;
    const Value *set = table_get(process->environment, name);
    if (set || (written.ptr != name.ptr && (set = table_get(process->environment, written))))
        return set;
    Str known = platform == PLATFORM_LINUX
                    ? (Str){0}
                    : policy_known_variable(analysis->policy, arena, place, platform, name);
    if (known.len)
        return value_text(arena, known);
    if (str_is(name, "HOME"))
        return value_text(arena, place_home(arena, place, platform));
    if (str_is(name, "USER") || str_is(name, "LOGNAME"))
        return value_text(arena, path_name(place->home));
    if (str_is(name, "TMPDIR")) /* macOS ends it with a slash, and scripts rely on that */
        return value_text(arena, str_concat(arena, place->tmpdir.len ? place->tmpdir : STR("/tmp"),
                                            platform == PLATFORM_MACOS ? STR("/") : STR("")));
    if (str_is(name, "SHELL") || str_is(name, "BASH"))
        return value_text(arena, STR("/bin/bash"));
    const Value *usual = usual_value(analysis, name);
    if (usual)
        return usual;
    bool is_key = analysis_lists(analysis, "cloud-keys", name);
    bool is_secret = analysis_lists(analysis, "secret-variables", name);
    return value_hole(arena, HOLE_ENVIRONMENT,
                      (Taint){(is_key ? TAINT_CLOUD_KEY : 0) | (is_secret ? TAINT_PLAINTEXT : 0)});
}

void environment_set(Analysis *analysis, Process *process, Site site, Str name, const Value *value)
{
    name = variable_name(analysis, process, name);
    process->environment = table_set(analysis->arena, process->environment, name, value);
    if (!value_is(value, ALT_NONE))
        emit_named(analysis, process, site, EFFECT_SETENV, name, value);
}

const Value *environment_whole(Analysis *analysis)
{
    return value_hole(analysis->arena, HOLE_ENVIRONMENT, (Taint){TAINT_SECRET | TAINT_PLAINTEXT});
}

const Value *process_input(Analysis *analysis, const Process *process)
{
    return process->input ? process->input : value_hole(analysis->arena, HOLE_INPUT, (Taint){0});
}

void process_chdir(Analysis *analysis, Process *process, const Value *path)
{
    process->cwd =
        value_with_taint(analysis->arena, files_resolve(analysis, process, path), (Taint){0});
}
