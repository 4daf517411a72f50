/* Named commands in a manifest: package.json's `scripts`, and its like in other ecosystems. */
#include "tasks/manifest/manifest.h"
#include "tasks/readers.h"
#include "value/edit.h"

typedef struct {
    TaskHost *host;
    const TaskRequest *request;
    const TaskFile *file;
    const Manifest *root, *table;
    StrVec environment;
} Package;

static Package package_of(TaskHost *host, const TaskRequest *request, const TaskFile *file)
{
    return (Package){host, request, file, file ? manifest_read(host, file) : NULL};
}

static void call_function(const Package *package, Str target, TaskCommand command)
{
    Arena *arena = package->host->arena;
    Str module = str_trim(str_cut(&target, ':'));
    target = str_trim(str_cut(&target, '['));
    command.language = LANG_PYTHON;
    command.code = str_format(
        arena, "import sys\nsys.path[:0] = ['''%.*s''', '''%.*s/src''']\nimport %.*s\n%.*s.%.*s%s",
        STR_ARG(path_parent(package->file->path)), STR_ARG(path_parent(package->file->path)),
        STR_ARG(module), STR_ARG(module), STR_ARG(target), text_has(target, '(') ? "" : "()");
    package->host->run(package->host, &command);
}

static void run_script(const Package *package, const Manifest *script, StrVec args,
                       const TaskPlace *caller);

/* In a list, a line may name another script. */
static void run_steps(const Package *package, const Manifest *steps, const TaskPlace *caller)
{
    for (size_t i = 0; i < manifest_count(steps); i++) {
        const Manifest *step = manifest_item(steps, i);
        Str rest = text_strip(step->text, STR("@- "), SIDE_LEFT);
        const Manifest *named = manifest_get(package->table, str_cut(&rest, ' '));
        Manifest plain = *step;
        plain.text = text_strip(step->text, STR("@- "), SIDE_LEFT);
        run_script(package, named ? named : &plain,
                   named ? text_words(package->host->arena, rest, UNLIMITED) : (StrVec){0}, caller);
    }
}

/* What Node's package managers tell a script about its package. */
static StrVec package_variables(const Package *package)
{
    Arena *arena = package->host->arena;
    bool is_nodes = package->file && str_starts(path_name(package->file->path), STR("package."));
    const Manifest *config = is_nodes ? manifest_at(package->root, "config") : NULL;
    StrVec variables = {0};
    for (size_t i = 0; config && i < config->items.count; i++) {
        const Manifest *entry = config->items.items[i];
        Str name = str_concat(arena, STR("npm_package_config_"), entry->key);
        budget_spend(package->host->budget, 1);
        PUSH(arena, &variables, task_setting(arena, name, entry->text));
    }
    return variables;
}

static void run_script(const Package *package, const Manifest *script, StrVec args,
                       const TaskPlace *caller)
{
    TaskHost *host = package->host;
    Arena *arena = host->arena;
    TaskPlace place = task_place(package->file, script->written, caller);
    Str folder =
        path_resolve(arena, path_parent(package->file->path), manifest_text(script, "cwd"));
    TaskCommand command = {place, LANG_BASH,
                           str_concat(arena, str_trim(script->text), task_quoted(arena, args)),
                           folder, package->environment};
    budget_enter(host->budget);
    if (script->text.len)
        host->run(host, &command);
    else if (script->items.count && manifest_item(script, 0) != script)
        run_steps(package, script, caller);
    for (size_t i = 0; i < script->items.count; i++) {
        const Manifest *part = script->items.items[i];
        if (str_among(part->key,
                      "deps depends depends-on depends_on dependencies sequence composite ref")) {
            run_steps(package, part, &place);
        } else if (str_among(part->key, "call script") && text_has(part->text, ':')) {
            call_function(package, part->text, command);
        } else if (str_among(part->key, "cmd command shell run")) {
            /* A list under `cmd` is one command's words. */
            Str words = str_is(part->key, "run")
                            ? text_join(arena, manifest_texts(arena, part), STR("\n"))
                        : part->items.count ? task_quoted(arena, manifest_texts(arena, part))
                                            : part->text;
            command.code = str_concat(arena, str_trim(words), task_quoted(arena, args));
            host->run(host, &command);
        }
    }
    budget_leave(host->budget);
}

static void run_hook(const Package *package, size_t which, Str name)
{
    StrVec hooks = package->request->hooks;
    const Manifest *hook = which < hooks.count
                               ? manifest_get(package->table, str_concat(package->host->arena,
                                                                         hooks.items[which], name))
                               : NULL;
    if (hook)
        run_script(package, hook, (StrVec){0}, NULL);
}

/* As in a path, one star stays between colons, and two do not. */
static bool names_script(Str goal, Str name)
{
    if (str_equal(goal, name) || !text_has(goal, '*'))
        return str_equal(goal, name);
    if (str_contains(goal, STR("**")))
        return text_matches(name, goal);
    while (goal.len && name.len)
        if (!text_matches(str_cut(&name, ':'), str_cut(&goal, ':')))
            return false;
    return !goal.len && !name.len;
}

static bool run_goals(Package package)
{
    const TaskRequest *request = package.request;
    package.environment = package_variables(&package);
    bool found = false;
    for (size_t t = 0; t < request->tables.count; t++) {
        package.table =
            manifest_at(package.root, str_copy(package.host->arena, request->tables.items[t]).ptr);
        for (size_t g = 0; package.table && g < request->goals.count; g++) {
            Str goal =
                str_replace_byte(package.host->arena, request->goals.items[g], GLOB_ANY, '*');
            budget_spend(package.host->budget, package.table->items.count);
            for (size_t i = 0; i < package.table->items.count; i++) {
                const Manifest *script = package.table->items.items[i];
                if (!names_script(goal, script->key))
                    continue;
                found = true;
                run_hook(&package, 0, script->key);
                run_script(&package, script, request->args, NULL);
                run_hook(&package, 1, script->key);
            }
        }
    }
    return found;
}

/* The patterns of a workspace's folders, if this package is the root of one. */
static StrVec member_patterns(const Package *package)
{
    TaskHost *host = package->host;
    const TaskFile *own = host->read(
        host, path_join(host->arena, path_parent(package->file->path), STR("pnpm-workspace.yaml")));
    const Manifest *listed =
        own ? manifest_read(host, own) : manifest_at(package->root, "workspaces");
    const Manifest *inner = manifest_at(listed, "packages");
    return manifest_texts(host->arena, inner ? inner : listed);
}

/* By name, with or without its scope, or by folder. A leading `!` leaves packages out. */
static bool is_selected(const Package *member)
{
    Arena *arena = member->host->arena;
    Str name = manifest_text(member->root, "name"), folder = path_parent(member->file->path);
    StrVec selectors = member->request->packages;
    bool chosen = false, only_excludes = true;
    for (size_t i = 0; i < selectors.count; i++) {
        Str selector = selectors.items[i];
        bool excludes = str_take(&selector, STR("!"));
        str_take(&selector, STR("..."));
        selector = text_strip(text_strip(selector, STR(".^"), SIDE_RIGHT), STR("{}^"), SIDE_BOTH);
        Str path = path_resolve(arena, member->host->cwd, selector);
        bool fits = text_matches(name, selector) || text_matches(path_name(name), selector) ||
                    text_matches(folder, path) || (selector.len && path_within(folder, path));
        if (fits && excludes)
            return false;
        chosen |= fits;
        only_excludes &= excludes;
    }
    return chosen || only_excludes;
}

static bool run_in_members(Package root)
{
    TaskHost *host = root.host;
    StrVec patterns = {0};
    while (root.file && !(patterns = member_patterns(&root)).count)
        root = package_of(
            host, root.request,
            task_file_above(host, path_parent(path_parent(root.file->path)), root.request->files));
    bool found = false;
    for (size_t i = 0; root.file && i < patterns.count; i++) {
        StrVec folders = task_glob(host, path_parent(root.file->path), patterns.items[i]);
        for (size_t j = 0; j < folders.count; j++) {
            Package member = package_of(host, root.request,
                                        task_file_in(host, folders.items[j], root.request->files));
            if (member.file && is_selected(&member))
                found |= run_goals(member);
        }
    }
    return found;
}

bool scripts_run(TaskHost *host, const TaskRequest *request)
{
    Package package = package_of(host, request, task_file_above(host, host->cwd, request->files));
    return request->packages.count ? run_in_members(package) : run_goals(package);
}

bool entry_points_run(TaskHost *host, const TaskRequest *request)
{
    Package package = package_of(host, request, task_file_above(host, host->cwd, request->files));
    for (size_t i = 0; i < request->tables.count && request->goals.count; i++) {
        const Manifest *table =
            manifest_at(package.root, str_copy(host->arena, request->tables.items[i]).ptr);
        const Manifest *entry = manifest_get(table, request->goals.items[0]);
        if (entry && text_has(entry->text, ':')) {
            TaskCommand command = {task_place(package.file, entry->written, NULL),
                                   .folder = host->cwd, .args = request->args};
            call_function(&package, entry->text, command);
            return true;
        }
    }
    return false;
}
