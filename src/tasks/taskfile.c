/* Task's Taskfile.yml: its tasks, variables and includes, and the plain part of Go's templates. */

#include "tasks/manifest/manifest.h"
#include "tasks/readers.h"
#include "value/codec.h"
#include "value/edit.h"

/* Passed by value: what a task sets holds only for it and for those that it calls. */
typedef struct {
    TaskHost *host;
    const TaskRequest *request;
    const TaskFile *file;
    const Manifest *root;
    Str folder, task_folder; /* of the file's tasks; of this one's commands */
    const Table *variables;
    StrVec environment;
    const TaskPlace *caller;
} TaskfileScope;

static void set_variable(TaskfileScope *scope, Str name, Str text)
{
    Arena *arena = scope->host->arena;
    task_put(arena, &scope->variables, name, arena_copy(arena, &text, sizeof text));
}

static Str term_value(const TaskfileScope *scope, Str term)
{
    if (!str_take(&term, STR(".")))
        return term;
    const Str *text = task_get(scope->variables, term);
    return text ? *text : task_variable(scope->host, term, (Str){0});
}

/* A pipeline such as `.OUT | default "dist"`. */
static Str action_value(const TaskfileScope *scope, Str action)
{
    Arena *arena = scope->host->arena;
    Str value = {0};
    while (action.len) {
        Str stage = str_trim(str_cut(&action, '|'));
        StrVec words = codec_shell_split(arena, stage);
        Str function = words.count ? words.items[0] : (Str){0};
        if (words.count == 1 && strchr(".\"", stage.ptr[0])) {
            value = stage.ptr[0] == '.' ? term_value(scope, function) : function;
        } else if (str_is(function, "default") && words.count > 1) {
            value = words.count > 2 ? term_value(scope, words.items[2]) : value;
            value = value.len ? value : term_value(scope, words.items[1]);
        } else if (str_among(function, "shellQuote q quote")) {
            value = codec_shell_quote(arena,
                                      words.count > 1 ? term_value(scope, words.items[1]) : value);
        } else {
            value = TASK_UNKNOWN;
        }
    }
    return value;
}

/* Control actions are dropped, which leaves the text of every arm. */
static Str render(const TaskfileScope *scope, Str text)
{
    Buf out = {scope->host->arena};
    for (size_t at; (at = str_find(text, STR("{{"))) != NOT_FOUND;) {
        buf_add(&out, str_slice(text, 0, at));
        text = str_skip(text, at + 2);
        Str inside = str_slice(text, 0, str_find(text, STR("}}")));
        text = str_skip(text, inside.len + 2);
        Str action = text_strip(inside, STR("- \t\n"), SIDE_BOTH), rest = action;
        if (str_among(str_cut(&rest, ' '), "if else end range with"))
            continue;
        Str value = action_value(scope, action);
        /* As in a makefile, an undefined root of a path is meant to come from the environment. */
        buf_add(&out,
                !value.len && str_at(text, 0) == '/' ? text_of_mark(HOLE_ENVIRONMENT) : value);
        budget_spend_bytes(scope->host->budget, inside.len + value.len);
    }
    buf_add(&out, text);
    return buf_str(&out);
}

static Str variable_value(const TaskfileScope *scope, const Manifest *variable)
{
    Str code = manifest_text(variable, "sh");
    if (code.len)
        return task_capture(scope->host, task_place(scope->file, variable->written, scope->caller),
                            scope->folder, render(scope, code));
    return render(scope, text_join(scope->host->arena, manifest_texts(scope->host->arena, variable),
                                   STR(" ")));
}

/* The `vars` and `env` of a file, an include, a task or a call. */
static void apply_settings(TaskfileScope *scope, const Manifest *owner)
{
    Arena *arena = scope->host->arena;
    const Manifest *variables = manifest_at(owner, "vars"),
                   *environment = manifest_at(owner, "env");
    for (size_t i = 0; variables && i < variables->items.count; i++)
        set_variable(scope, variables->items.items[i]->key,
                     variable_value(scope, variables->items.items[i]));
    scope->environment.capacity = scope->environment.count; /* the caller's must not change */
    for (size_t i = 0; environment && i < environment->items.count; i++) {
        const Manifest *setting = environment->items.items[i];
        PUSH(arena, &scope->environment,
             task_setting(arena, setting->key, variable_value(scope, setting)));
    }
}

static Str folder_of(const TaskfileScope *scope, const Manifest *owner)
{
    Arena *arena = scope->host->arena;
    Str folder =
        path_expand_user(arena, scope->host->home, render(scope, manifest_text(owner, "dir")));
    return path_resolve(arena, scope->folder, folder);
}

static void enter_file(TaskfileScope *scope, const TaskFile *file)
{
    scope->file = file;
    scope->root = manifest_read(scope->host, file);
    set_variable(scope, STR("TASKFILE_DIR"), path_parent(file->path));
    apply_settings(scope, scope->root);
}

static bool enter_include(TaskfileScope *scope, const Manifest *include)
{
    TaskHost *host = scope->host;
    Str named =
        render(scope, include->text.len ? include->text : manifest_text(include, "taskfile"));
    Str path = path_resolve(host->arena, path_parent(scope->file->path), named);
    const TaskFile *file = host->read(host, path);
    file = file ? file : task_file_in(host, path, scope->request->files);
    if (!file)
        return false;
    scope->folder = folder_of(scope, include);
    enter_file(scope, file);
    apply_settings(scope, include);
    return true;
}

static const Manifest *find_named(const TaskfileScope *scope, const Manifest *table, Str name)
{
    const Manifest *found = manifest_get(table, name);
    for (size_t i = 0; table && !found && i < table->items.count; i++) {
        const Manifest *item = table->items.items[i];
        StrVec names = manifest_texts(scope->host->arena, manifest_at(item, "aliases"));
        PUSH(scope->host->arena, &names, item->key);
        budget_spend(scope->host->budget, names.count);
        for (size_t j = 0; j < names.count; j++)
            found = text_matches(name, names.items[j]) ? item : found;
    }
    return found;
}

static bool run_task(TaskfileScope scope, Str name);

static void run_step(TaskfileScope scope, const Manifest *step, bool names_task,
                     const TaskPlace *task)
{
    const Manifest *deferred = manifest_at(step, "defer");
    step = deferred ? deferred : step;
    Str called = names_task && step->text.len ? step->text : manifest_text(step, "task");
    Str code = step->text.len ? step->text : manifest_text(step, "cmd");
    TaskPlace place = task_place(scope.file, step->written, task->caller);
    if (called.len) {
        scope.caller = &place;
        apply_settings(&scope, step);
        run_task(scope, render(&scope, called));
    } else if (code.len) {
        scope.host->run(scope.host, &(TaskCommand){place, LANG_BASH, render(&scope, code),
                                                   scope.task_folder, scope.environment});
    }
}

static void run_steps(TaskfileScope scope, const Manifest *steps, bool names_task,
                      const TaskPlace *task)
{
    Arena *arena = scope.host->arena;
    for (size_t i = 0; i < manifest_count(steps); i++) {
        const Manifest *step = manifest_item(steps, i), *loop = manifest_at(step, "for");
        Str over = manifest_text(loop, "var"), name = manifest_text(loop, "as");
        StrVec items =
            over.len ? text_words(arena, term_value(&scope, str_concat(arena, STR("."), over)),
                                  UNLIMITED)
            : loop && loop->items.count ? manifest_texts(arena, loop)
                                        : (StrVec){0};
        if (!items.count)
            PUSH(arena, &items, TASK_UNKNOWN);
        for (size_t j = 0; j < items.count; j++) {
            if (loop)
                set_variable(&scope, name.len ? name : STR("ITEM"), render(&scope, items.items[j]));
            run_step(scope, step, names_task, task);
        }
    }
}

static bool run_included(TaskfileScope scope, Str name)
{
    const Manifest *includes = manifest_at(scope.root, "includes");
    Str rest = name;
    const Manifest *include = find_named(&scope, includes, str_cut(&rest, ':'));
    if (include)
        return enter_include(&scope, include) && run_task(scope, rest.len ? rest : STR("default"));
    for (size_t i = 0; includes && i < includes->items.count; i++) {
        TaskfileScope inner = scope;
        include = includes->items.items[i];
        if (manifest_at(include, "flatten") && enter_include(&inner, include) &&
            run_task(inner, name))
            return true;
    }
    return false;
}

static bool run_task(TaskfileScope scope, Str name)
{
    const Manifest *task = find_named(&scope, manifest_at(scope.root, "tasks"), name);
    budget_enter(scope.host->budget);
    bool found = task || run_included(scope, name);
    if (task) {
        TaskPlace place = task_place(scope.file, task->written, scope.caller);
        set_variable(&scope, STR("TASK"), name);
        apply_settings(&scope, task);
        run_steps(scope, manifest_at(task, "deps"), true, &place);
        scope.task_folder = folder_of(&scope, task);
        const Manifest *steps = manifest_at(task, "cmds");
        run_steps(scope, steps ? steps : task, false, &place);
    }
    budget_leave(scope.host->budget);
    return found;
}

bool taskfile_run(TaskHost *host, const TaskRequest *request)
{
    const TaskFile *file = task_file_above(host, host->cwd, request->files);
    if (!file)
        return false;
    TaskfileScope scope = {host, request, .folder = path_parent(file->path)};
    set_variable(&scope, STR("ROOT_DIR"), scope.folder);
    set_variable(&scope, STR("USER_WORKING_DIR"), host->cwd);
    set_variable(&scope, STR("CLI_ARGS"), str_trim(task_quoted(host->arena, request->args)));
    enter_file(&scope, file);
    for (size_t i = 0; i < request->variables.count; i++) {
        Str text = request->variables.items[i], name = str_cut(&text, '=');
        set_variable(&scope, name, text);
    }
    bool found = !request->goals.count && run_task(scope, STR("default"));
    for (size_t i = 0; i < request->goals.count; i++)
        found |= run_task(scope, request->goals.items[i]);
    return found;
}
