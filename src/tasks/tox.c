/* The commands of tox's environments, from its INI or TOML settings. */

#include "tasks/manifest/manifest.h"
#include "tasks/readers.h"
#include "value/codec.h"
#include "value/edit.h"

typedef struct {
    TaskHost *host;
    const TaskRequest *request;
    const TaskFile *file;
    const Manifest *root, *core;
    const Manifest *own, *base; /* the environment's settings, and those of all */
    Str name, folder;
} ToxRun;

static const Manifest *setting(const ToxRun *tox, const char *key)
{
    const Manifest *own = manifest_at(tox->own, key);
    return own ? own : manifest_at(tox->base, key);
}

static Str substitute(const ToxRun *tox, Str text);

static Str substitution(const ToxRun *tox, Str inside)
{
    Arena *arena = tox->host->arena;
    Str rest = inside;
    if (str_take(&rest, STR("["))) {
        const Manifest *section = manifest_get(tox->root, str_cut(&rest, ']'));
        return substitute(tox, manifest_text(section, str_copy(arena, rest).ptr));
    }
    Str name = str_cut(&rest, ':');
    if (str_is(name, "posargs"))
        return tox->request->args.count ? task_quoted(arena, tox->request->args)
                                        : substitute(tox, rest);
    if (str_is(name, "env")) {
        Str variable = str_cut(&rest, ':');
        return task_variable(tox->host, variable,
                             rest.len ? substitute(tox, rest) : text_of_mark(HOLE_ENVIRONMENT));
    }
    if (str_is(name, "homedir"))
        return tox->host->home;
    /* The model gives the rest, some in terms of others. */
    for (size_t i = 0; i < tox->request->defaults.count; i++) {
        Str text = tox->request->defaults.items[i];
        if (str_equal(str_cut(&text, '='), name))
            return substitute(tox, text);
    }
    return str_among(name, "toxinidir tox_root") ? tox->folder
           : str_among(name, "envname env_name") ? tox->name
                                                 : TASK_UNKNOWN;
}

static Str substitute(const ToxRun *tox, Str text)
{
    Buf out = {tox->host->arena};
    budget_enter(tox->host->budget);
    for (buf_add(&out, str_cut(&text, '{')); text.len; buf_add(&out, str_cut(&text, '{'))) {
        size_t end = 0;
        for (size_t depth = 1;
             end < text.len && (depth += (text.ptr[end] == '{') - (text.ptr[end] == '}'));)
            end++;
        buf_add(&out, substitution(tox, str_slice(text, 0, end)));
        text = str_skip(text, end + 1);
    }
    budget_spend_bytes(tox->host->budget, out.len);
    budget_leave(tox->host->budget);
    return buf_str(&out);
}

/* Takes a condition such as `py3,!lint-docs:` off the line. False if this environment fails it. */
static bool take_condition(const ToxRun *tox, Str *line)
{
    Arena *arena = tox->host->arena;
    Str rest = *line, condition = str_cut(&rest, ' ');
    if (!str_ends(condition, STR(":")))
        return true;
    *line = rest;
    const char *factors = str_replace_byte(arena, tox->name, '-', ' ').ptr;
    for (condition.len--; condition.len;) {
        bool holds = true;
        for (Str all = str_cut(&condition, ','); all.len;) {
            Str factor = str_cut(&all, '-');
            bool negated = str_take(&factor, STR("!"));
            holds &= str_among(factor, factors) != negated;
        }
        if (holds)
            return true;
    }
    return false;
}

/* No shell reads the words. */
static void run_words(const ToxRun *tox, const Manifest *commands, StrVec words)
{
    Arena *arena = tox->host->arena;
    const Manifest *moved =
        setting(tox, "changedir") ? setting(tox, "changedir") : setting(tox, "change_dir");
    Str folder =
        path_resolve(arena, tox->folder, moved ? str_trim(substitute(tox, moved->text)) : (Str){0});
    tox->host->run(tox->host, &(TaskCommand){task_place(tox->file, commands->written, NULL),
                                             LANG_BASH, task_quoted(arena, words), folder});
}

static void run_commands(const ToxRun *tox, const Manifest *commands)
{
    Arena *arena = tox->host->arena;
    for (size_t i = 0; i < commands->items.count; i++) {
        StrVec words = manifest_texts(arena, commands->items.items[i]);
        for (size_t j = 0; j < words.count; j++)
            words.items[j] = substitute(tox, words.items[j]);
        run_words(tox, commands, words);
    }
    Str text = text_replace(arena, substitute(tox, commands->text), STR("\r"), (Str){0}, UNLIMITED);
    for (text = text_replace(arena, text, STR("\\\n"), STR(" "), UNLIMITED); text.len;) {
        Str line = str_trim(str_cut(&text, '\n'));
        if (line.len && line.ptr[0] != '#' && take_condition(tox, &line))
            run_words(tox, commands,
                      codec_shell_split(arena, text_strip(line, STR("-! "), SIDE_LEFT)));
    }
}

static void run_environment(ToxRun tox, Str name)
{
    static const char *const stages[] = {"commands_pre", "commands", "commands_post"};
    tox.name = name;
    tox.own = manifest_get(tox.root, str_concat(tox.host->arena, STR("testenv:"), name));
    tox.own = tox.own ? tox.own : manifest_get(manifest_at(tox.core, "env"), name);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (setting(&tox, stages[i]))
            run_commands(&tox, setting(&tox, stages[i]));
}

/* False if the file holds nothing of tox's. */
static bool load_settings(ToxRun *tox, const TaskFile *file)
{
    TaskHost *host = tox->host;
    tox->file = file;
    tox->folder = path_parent(file->path);
    tox->root = manifest_read(host, file);
    tox->core =
        str_is(path_name(file->path), "tox.toml") ? tox->root : manifest_at(tox->root, "tool.tox");
    tox->base = manifest_at(tox->core, "env_run_base");
    if (tox->core)
        return true;
    tox->core = manifest_at(tox->root, str_ends(file->path, STR(".cfg")) ? "tox:tox" : "tox");
    tox->base = manifest_at(tox->root, "testenv");
    return tox->core || str_ends(file->path, STR(".ini"));
}

bool tox_run(TaskHost *host, const TaskRequest *request)
{
    Arena *arena = host->arena;
    ToxRun tox = {host, request};
    bool found = false;
    for (size_t i = 0; !found && i < request->files.count; i++) {
        const TaskFile *file =
            task_file_above(host, host->cwd, (StrVec){request->files.items + i, 1});
        found = file && load_settings(&tox, file);
    }
    const Manifest *listed =
        manifest_at(tox.core, manifest_at(tox.core, "envlist") ? "envlist" : "env_list");
    Str chosen = text_join(
        arena, request->goals.count ? request->goals : manifest_texts(arena, listed), STR(" "));
    StrVec names = text_words(arena, str_replace_byte(arena, chosen, ',', ' '), UNLIMITED);
    if (!names.count)
        PUSH(arena, &names, STR("py"));
    for (size_t i = 0; found && i < names.count; i++)
        run_environment(tox, names.items[i]);
    return found;
}
