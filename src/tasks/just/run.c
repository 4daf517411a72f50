/* A justfile's recipes, and those that its arguments choose. */

#include "tasks/just/expression.h"
#include "tasks/readers.h"
#include "value/edit.h"

typedef struct {
    const TaskFile *file;
    Str header, attributes; /* the header starts with its name */
    StrVec body;
    Str ran_with; /* its arguments when it last ran; `ptr` is NULL before */
} JustRecipe;

/* A justfile with its imports. */
typedef struct {
    JustScope scope;
    const Table *recipes, *aliases, *modules;
    JustRecipe *first;
    StrVec exported;
    bool exports_all;
} JustModule;

static void *copy_of(Arena *arena, Str text)
{
    return arena_copy(arena, &text, sizeof text);
}

static void set_variable(Arena *arena, const Table **table, Str name, JustVariable variable)
{
    task_put(arena, table, name, arena_copy(arena, &variable, sizeof variable));
}

/* Passes over an expression without its effects. */
static Str skip_expression(const JustModule *module, Str *text)
{
    JustScope scope = module->scope;
    scope.skipping = true;
    return just_expression(&scope, text);
}

static bool is_for_this_system(Str attributes)
{
    return !str_contains(attributes, STR("windows")) || str_contains(attributes, STR("unix")) ||
           str_contains(attributes, STR("linux")) || str_contains(attributes, STR("macos"));
}

static void read_recipe(JustModule *module, const TaskFile *file, Str *rest, Str attributes)
{
    Arena *arena = module->scope.host->arena;
    JustRecipe *recipe = NEW(arena, JustRecipe);
    *recipe =
        (JustRecipe){file, text_strip(str_cut(rest, '\n'), STR("@\r"), SIDE_BOTH), attributes};
    while (is_space(str_at(*rest, 0)))
        PUSH(arena, &recipe->body, text_strip(str_cut(rest, '\n'), STR("\r"), SIDE_RIGHT));
    Str header = recipe->header, name = just_take_name(&header);
    if (!name.len || !is_for_this_system(attributes))
        return;
    task_put(arena, &module->recipes, name, recipe);
    if ((!module->first && file == module->scope.file) || str_contains(attributes, STR("default")))
        module->first = recipe;
}

static void read_file(JustModule *module, const TaskFile *file);

/* False if the text does not start with one. `*rest` is left within its last line. */
static bool read_statement(JustModule *module, const TaskFile *file, Str *rest)
{
    TaskHost *host = module->scope.host;
    Arena *arena = host->arena;
    Str text = *rest, line = *rest, word = just_take_name(&text), after = text;
    just_take(&text, "?");
    Str name = just_take_name(&text);
    bool assigns = just_take(&text, ":=");
    line = str_cut(&line, '\n');
    if (assigns && str_is(word, "alias") && name.len) {
        task_put(arena, &module->aliases, name, copy_of(arena, just_take_name(&text)));
    } else if (str_is(word, "set") && name.len && (assigns || !text_has(line, ':'))) {
        module->exports_all |= str_is(name, "export") && !just_take(&text, "false");
        if (str_is(name, "working-directory"))
            module->scope.folder =
                path_resolve(arena, module->scope.folder, skip_expression(module, &text));
    } else if (assigns) {
        JustVariable variable = {text, false, task_place(file, line, NULL)};
        set_variable(arena, &module->scope.globals, name.len ? name : word, variable);
        if (name.len)
            PUSH(arena, &module->exported, name);
        skip_expression(module, &text);
    } else if (str_is(word, "import") && !text_has(line, ':')) {
        just_take(&after, "?");
        Str path = path_expand_user(arena, host->home, skip_expression(module, &after));
        const TaskFile *imported =
            host->read(host, path_resolve(arena, path_parent(file->path), path));
        if (imported)
            read_file(module, imported);
    } else if (str_is(word, "mod") && !text_has(line, ':')) {
        bool has_path = str_at(text, 0) == '\'' || str_at(text, 0) == '"';
        Str path = has_path ? skip_expression(module, &text) : name;
        task_put(arena, &module->modules, name,
                 copy_of(arena, path_resolve(arena, path_parent(file->path), path)));
    } else {
        return false;
    }
    *rest = text;
    return true;
}

static void read_file(JustModule *module, const TaskFile *file)
{
    TaskHost *host = module->scope.host;
    budget_enter(host->budget);
    budget_spend_bytes(host->budget, file->text.len);
    Str attributes = {0};
    for (Str rest = file->text; rest.len;) {
        char first = rest.ptr[0];
        if (first == '[') {
            attributes = str_concat(host->arena, attributes, str_cut(&rest, '\n'));
        } else if (!is_word(first) && first != '@') {
            str_cut(&rest, '\n');
        } else {
            if (read_statement(module, file, &rest))
                str_cut(&rest, '\n');
            else
                read_recipe(module, file, &rest, attributes);
            attributes = (Str){0};
        }
    }
    budget_leave(host->budget);
}

static JustModule *load_module(TaskHost *host, const TaskFile *file)
{
    JustModule *module = NEW(host->arena, JustModule);
    module->scope = (JustScope){host, file, path_parent(file->path)};
    read_file(module, file);
    return module;
}

static JustModule *submodule(const JustModule *module, Str name)
{
    static const char *const endings[] = {"", ".just", "/mod.just", "/justfile", "/Justfile"};
    TaskHost *host = module->scope.host;
    const Str *path = task_get(module->modules, name);
    const TaskFile *file = NULL;
    for (size_t i = 0; path && !file && i < COUNT_OF(endings); i++)
        file = host->read(host, str_concat(host->arena, *path, str_of(endings[i])));
    return file ? load_module(host, file) : NULL;
}

static JustRecipe *recipe_named(const JustModule *module, Str name)
{
    const Str *meant = task_get(module->aliases, name);
    return task_get(module->recipes, meant ? *meant : name);
}

static Str take_word(StrVec *words)
{
    words->count--;
    return *words->items++;
}

/* Takes the words that the header's parameters use, and leaves the header at its dependencies. */
static void bind_parameters(const JustModule *module, JustScope *scope, Str *header, StrVec *words,
                            TaskCommand *command)
{
    Arena *arena = scope->host->arena;
    while (header->len && !just_take(header, ":")) {
        bool is_variadic = just_take(header, "*") || just_take(header, "+");
        bool is_exported = just_take(header, "$") || module->exports_all;
        Str name = just_take_name(header), value = {0};
        if (!name.len)
            break;
        scope->skipping = words->count > 0;
        if (just_take(header, "="))
            value = just_operand(scope, header);
        scope->skipping = false;
        StrVec taken = {0};
        while (words->count && (is_variadic || !taken.count)) {
            PUSH(arena, &taken, take_word(words));
            PUSH(arena, &command->args, taken.items[taken.count - 1]);
        }
        value = taken.count ? text_join(arena, taken, STR(" ")) : value;
        set_variable(arena, &scope->parameters, name, (JustVariable){value, true});
        if (is_exported)
            PUSH(arena, &command->environment, task_setting(arena, name, value));
    }
}

static void run_body(JustScope *scope, const JustRecipe *recipe, TaskCommand command)
{
    TaskHost *host = scope->host;
    Str first = recipe->body.count ? recipe->body.items[0] : (Str){0};
    size_t indent = first.len - text_strip(first, WHITE_SPACE, SIDE_LEFT).len;
    Language language = language_from_shebang(str_trim(first));
    size_t script = str_find(recipe->attributes, STR("script"));
    if (script != NOT_FOUND && language == LANG_UNKNOWN) {
        Str program = text_strip(str_skip(recipe->attributes, script + 6), STR("('\""), SIDE_LEFT);
        language =
            str_at(program, 0) == ']' ? LANG_BASH : language_from_name(just_take_name(&program));
    }
    bool is_script = script != NOT_FOUND || language != LANG_UNKNOWN;
    command.language = is_script ? language : LANG_BASH;
    Buf code = {host->arena};
    for (size_t i = 0; i < recipe->body.count; i++) {
        Str line = recipe->body.items[i];
        if (!code.len)
            scope->place = command.place =
                task_place(recipe->file, str_trim(line), command.place.caller);
        line = is_script ? str_skip(line, indent)
                         : text_strip(line, code.len ? STR(" \t") : STR("@- \t"), SIDE_LEFT);
        buf_format(&code, "%s\n", just_interpolate(scope, line).ptr);
        if (i + 1 < recipe->body.count && (is_script || str_ends(line, STR("\\"))))
            continue;
        command.code = buf_str(&code);
        host->run(host, &command);
        code = (Buf){host->arena};
    }
}

static void run_recipe(JustModule *module, JustRecipe *recipe, StrVec *words,
                       const TaskPlace *caller);

/* Those up to `&&`, or to the end. */
static void run_dependencies(JustModule *module, JustScope *scope, Str *header,
                             const TaskPlace *place)
{
    while (!just_take(header, "&&")) {
        bool has_arguments = just_take(header, "(");
        Str name = just_take_name(header);
        if (!name.len)
            return;
        StrVec arguments = {0};
        while (has_arguments && header->len && !just_take(header, ")"))
            PUSH(scope->host->arena, &arguments, just_expression(scope, header));
        JustRecipe *needed = recipe_named(module, name);
        if (needed)
            run_recipe(module, needed, &arguments, place);
    }
}

static Str recipe_folder(const JustModule *module, const JustRecipe *recipe)
{
    TaskHost *host = module->scope.host;
    Str named =
        str_skip(recipe->attributes, str_find(recipe->attributes, STR("working-directory")));
    if (!just_take_name(&named).len)
        return str_contains(recipe->attributes, STR("no-cd")) ? host->cwd : module->scope.folder;
    just_take(&named, ":");
    return path_resolve(host->arena, module->scope.folder, skip_expression(module, &named));
}

static void run_recipe(JustModule *module, JustRecipe *recipe, StrVec *words,
                       const TaskPlace *caller)
{
    JustScope scope = module->scope;
    Arena *arena = scope.host->arena;
    TaskPlace place = scope.place = task_place(recipe->file, recipe->header, caller);
    TaskCommand command = {place, .folder = recipe_folder(module, recipe)};
    Str header = recipe->header;
    just_take_name(&header);
    bind_parameters(module, &scope, &header, words, &command);
    Str arguments = task_quoted(arena, command.args);
    if (recipe->ran_with.ptr && str_equal(recipe->ran_with, arguments))
        return;
    recipe->ran_with = str_copy(arena, arguments);
    for (size_t i = 0; i < module->exported.count; i++) {
        Str name = module->exported.items[i];
        PUSH(arena, &command.environment, task_setting(arena, name, just_variable(&scope, name)));
    }
    budget_enter(scope.host->budget);
    run_dependencies(module, &scope, &header, &place);
    run_body(&scope, recipe, command);
    run_dependencies(module, &scope, &header, &place);
    budget_leave(scope.host->budget);
}

/* Takes a recipe's name, after those of its modules. */
static JustRecipe *choose_recipe(JustModule **module, StrVec *words)
{
    for (Str path = {0}; *module && (path.len || words->count);) {
        path = path.len ? text_strip(path, STR(":"), SIDE_LEFT) : take_word(words);
        Str name = str_cut(&path, ':');
        if (!task_get((*module)->modules, name))
            return recipe_named(*module, name);
        *module = submodule(*module, name);
    }
    return *module ? (*module)->first : NULL;
}

bool just_run(TaskHost *host, const TaskRequest *request)
{
    const TaskFile *file = task_file_above(host, host->cwd, request->files);
    if (!file)
        return false;
    JustModule *root = load_module(host, file);
    for (size_t i = 0; i < request->variables.count; i++) {
        Str text = request->variables.items[i], name = str_cut(&text, '=');
        set_variable(host->arena, &root->scope.globals, name, (JustVariable){text, true});
    }
    StrVec words = request->goals;
    do {
        JustModule *module = root;
        JustRecipe *recipe = choose_recipe(&module, &words);
        if (!recipe)
            return false;
        run_recipe(module, recipe, &words, NULL);
    } while (words.count);
    return true;
}
