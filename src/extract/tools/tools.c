/* Agents agree on what tools there are, and differ in how they spell the tools and their
 * arguments. So each kind of tool has one reader, which accepts every spelling. */
#include "extract/tools.h"

#include "extract/rewrite.h"

#define CODE_KEYS "command cmd commands code script source input query cell"
#define CWD_KEYS "workdir cwd dir_path directory working_directory working_dir"
#define PATH_KEYS                                                                                  \
    "file_path filePath path absolute_path notebook_path target_file target_notebook filename "    \
    "file_name file"
#define CONTENT_KEYS "content contents file_text text"
#define NEW_KEYS "new_string newString new_str newText new_source code_edit insert_text"
#define OLD_KEYS "old_string oldString old_str oldText"

typedef struct {
    Arena *arena;
    Str name;
    const Json *arguments; /* an object, or NULL if the tool took raw text */
    const Excerpt *outer;  /* what `arguments` was parsed from */
    Excerpt raw;           /* that text; otherwise empty, at the place of the arguments */
    Language language;
    Steps *steps;
} Call;

/* Returns false if the arguments lack what the tool needs. */
typedef bool ToolReader(const Call *call);

/* The first of the space-separated `keys` that is there and not null. */
static const Json *member(const Json *object, const char *keys)
{
    if (!json_has_kind(object, JSON_OBJECT))
        return NULL;
    for (Str rest = str_of(keys); rest.len;) {
        Str key = str_cut(&rest, ' ');
        const Json *found = NULL;
        for (const Json *item = object->first; item; item = item->next)
            found = str_equal(item->key, key) ? item : found;
        if (found && found->kind != JSON_NULL)
            return found;
    }
    return NULL;
}

static Excerpt excerpt(const Call *call, const Json *json)
{
    return excerpt_of_json(call->arena, json, call->outer);
}

static Str text_argument(const Call *call, const char *keys)
{
    return json_string(call->arena, member(call->arguments, keys));
}

static void add_code(const Call *call, Excerpt code, bool typed)
{
    /* A call may name its own interpreter, and then not to know it is a gap. */
    Str named = path_name(text_argument(call, "shell language lang"));
    Language language = named.len ? language_from_name(named) : call->language;
    if (language == LANG_UNKNOWN)
        language = LANG_OTHER;
    else if (language == LANG_PYTHON && call->language == LANG_IPYTHON)
        language = LANG_IPYTHON;
    PUSH(call->arena, call->steps,
         (Step){STEP_CODE, language, code, .cwd = text_argument(call, CWD_KEYS), .typed = typed});
}

/* `bash -lc SCRIPT` is given as the script, so that findings point into it. */
static bool add_argv(const Call *call, const Json *words)
{
    Step step = {STEP_ARGV, .code = excerpt(call, words), .cwd = text_argument(call, CWD_KEYS)};
    const Json *last = NULL;
    for (const Json *word = words->first; word; last = word, word = word->next) {
        if (word->kind != JSON_STRING)
            return false;
        PUSH(call->arena, &step.argv, json_string(call->arena, word));
    }
    if (!last)
        return false;
    const Str *argv = step.argv.items;
    if (step.argv.count == 2 && str_among(argv[0], "apply_patch applypatch")) {
        Excerpt patch = excerpt(call, last);
        patch_steps(call->arena, &patch, call->steps);
        return true;
    }
    Language language = language_from_name(path_name(argv[0]));
    if (step.argv.count == 3 && language_is_shell(language) &&
        str_among(path_parent(argv[0]).len ? path_parent(argv[0]) : STR("/bin"), "/bin /usr/bin") &&
        str_among(argv[1], "-c -lc"))
        step = (Step){STEP_CODE, language, excerpt(call, last), .cwd = step.cwd};
    PUSH(call->arena, call->steps, step);
    return true;
}

static bool add_scripts(const Call *call, const Json *code)
{
    if (json_has_kind(code, JSON_STRING)) {
        const Json *typed = member(call->arguments, "is_input");
        add_code(call, excerpt(call, code), json_is_true(typed) || json_is(typed, "true"));
        return true;
    }
    if (!json_has_kind(code, JSON_ARRAY))
        return false;
    if (!str_is(code->key, "commands") && language_is_shell(call->language))
        return add_argv(call, code);
    for (const Json *script = code->first; script; script = script->next) {
        if (script->kind != JSON_STRING)
            return false;
        add_code(call, excerpt(call, script), false);
    }
    return true;
}

static bool read_code(const Call *call)
{
    if (!call->arguments && call->raw.text.len) {
        add_code(call, call->raw, false);
        return true;
    }
    return add_scripts(call, member(call->arguments, CODE_KEYS)) ||
           json_is_true(member(call->arguments, "restart"));
}

static bool read_optional_code(const Call *call)
{
    return !member(call->arguments, CODE_KEYS) || read_code(call);
}

static bool read_keystrokes(const Call *call)
{
    const Json *keys = member(call->arguments, "keystrokes chars input");
    if (!json_has_kind(keys, JSON_STRING))
        return member(call->arguments, CODE_KEYS) ? read_code(call) : call->arguments && !keys;
    add_code(call, excerpt(call, keys), true);
    return true;
}

static bool add_path(const Call *call, StepKind kind, const Json *path)
{
    Step step = {kind, .path = excerpt(call, path)};
    if (step.path.text.len)
        PUSH(call->arena, call->steps, step);
    return step.path.text.len > 0;
}

static bool add_reads(const Call *call, const Json *paths)
{
    if (!json_has_kind(paths, JSON_ARRAY))
        return add_path(call, STEP_READ, paths);
    for (const Json *path = paths->first; path; path = path->next)
        if (!add_path(call, STEP_READ, path))
            return false;
    return true;
}

static bool read_reader(const Call *call)
{
    return add_reads(call, member(call->arguments, PATH_KEYS " paths include"));
}

/* Searches default to the current directory. */
static bool read_search(const Call *call)
{
    size_t first = call->steps->count;
    add_reads(call, member(call->arguments, PATH_KEYS " paths dir_path dir"));
    for (size_t i = first; i < call->steps->count; i++)
        call->steps->items[i].recursive = true;
    return true;
}

static bool read_lister(const Call *call)
{
    add_path(call, STEP_LIST, member(call->arguments, "path dir_path dir target_directory"));
    return true;
}

static bool read_deleter(const Call *call)
{
    return add_path(call, STEP_DELETE, member(call->arguments, PATH_KEYS));
}

static bool add_change(const Call *call, StepKind kind, const Json *change, const char *keys)
{
    if (!add_path(call, kind, member(call->arguments, PATH_KEYS)))
        return false;
    Step *step = &call->steps->items[call->steps->count - 1];
    step->code = excerpt(call, member(change, keys));
    step->old_text = json_string(call->arena, member(change, OLD_KEYS));
    return true;
}

static bool read_writer(const Call *call)
{
    return add_change(call, STEP_WRITE, call->arguments, CONTENT_KEYS);
}

static bool read_edits(const Call *call)
{
    const Json *edits = member(call->arguments, "edits");
    if (!json_has_kind(edits, JSON_ARRAY) || !edits->first)
        return add_change(call, STEP_EDIT, call->arguments, NEW_KEYS " " CONTENT_KEYS);
    for (const Json *edit = edits->first; edit; edit = edit->next)
        if (!add_change(call, STEP_EDIT, edit, NEW_KEYS))
            return false;
    return true;
}

/* Here `command` is a verb, not shell. */
static bool read_editor(const Call *call)
{
    const Json *verb = member(call->arguments, "command");
    return json_is(verb, "view")     ? read_reader(call)
           : json_is(verb, "create") ? read_writer(call)
                                     : read_edits(call);
}

static bool read_patch(const Call *call)
{
    const Json *text = member(call->arguments, "input command patch patchText");
    if (json_has_kind(text, JSON_ARRAY))
        return add_argv(call, text);
    Excerpt patch = call->arguments ? excerpt(call, text) : call->raw;
    if (patch.text.len)
        patch_steps(call->arena, &patch, call->steps);
    return patch.text.len > 0;
}

/* Copilot reports each of its editors as `Edit` to a hook that was registered for Claude Code. */
static bool read_any_edit(const Call *call)
{
    bool is_patch = str_contains(call->arguments ? call->arguments->raw : call->raw.text,
                                 STR("*** Begin Patch"));
    return is_patch && !member(call->arguments, PATH_KEYS) ? read_patch(call) : read_editor(call);
}

/* Codex's `exec` takes raw JavaScript; other agents' tools of that name take a command. */
static bool read_exec(const Call *call)
{
    Call script = *call;
    script.language = call->arguments ? LANG_BASH : LANG_OTHER;
    return read_code(&script);
}

/* Names are in lower case. */
static const struct {
    const char *names;
    ToolReader *read;
    Language language;
} tools[] = {
    {"bash sh shell shell_command exec_command local_shell container.exec terminal execute_bash "
     "run_shell_command bash_code_execution run_terminal_cmd run_in_terminal execute_command "
     "run_command run_bash run_shell execute_shell bash_tool shell_exec",
     read_code, LANG_BASH},
    {"monitor", read_optional_code, LANG_BASH},
    {"bash_command write_stdin write_bash", read_keystrokes, LANG_BASH},
    {"exec", read_exec, LANG_BASH},
    {"python ipython execute_ipython_cell run_ipython code_execution code_interpreter executecode "
     "python_repl python_repl_ast python_interpreter run_python execute_python execute_code "
     "run_code",
     read_code, LANG_IPYTHON},
    {"powershell pwsh", read_code, LANG_OTHER},
    {"read read_file read_text_file read_many_files read_multiple_files notebookread view open",
     read_reader},
    {"grep rg grep_search search_file_content search_dir", read_search},
    {"glob ls list list_dir list_directory find_file", read_lister},
    {"write write_file write_to_file create create_file", read_writer},
    {"edit", read_any_edit},
    {"multiedit notebookedit editnotebook edit_file replace str_replace strreplace search_replace "
     "replace_string_in_file insert_edit_into_file",
     read_edits},
    {"str_replace_editor str_replace_based_edit_tool text_editor text_editor_code_execution "
     "file_editor",
     read_editor},
    {"delete delete_file", read_deleter},
    {"apply_patch applypatch patch", read_patch},
};

/* Words so common that a tool of that name need have nothing to do with files. */
#define VAGUE_NAMES "view open create edit replace delete patch"

static void add_unchecked(const Call *call, Str problem)
{
    PUSH(call->arena, call->steps, (Step){STEP_UNCHECKED, .code = call->raw, .problem = problem});
}

/* Finds the object among the ways that arguments are passed. False if they are broken JSON. */
static bool unpack(Call *call, const ToolCall *given, bool takes_text)
{
    call->raw = excerpt_of_json(call->arena, given->arguments, given->outer);
    if (json_has_kind(given->arguments, JSON_OBJECT)) {
        call->arguments = given->arguments;
        call->outer = given->outer;
        return true;
    }
    Str text = str_trim(call->raw.text);
    if (!str_starts(text, STR("{")))
        return true;
    JsonError error;
    call->outer = arena_copy(call->arena, &call->raw, sizeof call->raw);
    call->arguments = json_parse(call->arena, call->raw.text, &error);
    char next = str_at(str_trim(str_skip(text, 1)), 0);
    if (call->arguments || (takes_text && next && !strchr("\"'", next) && is_space(text.ptr[1])))
        return true; /* a shell script may start with a brace too */
    add_unchecked(call, str_format(call->arena, "the arguments of %.*s are not valid JSON: %s",
                                   STR_ARG(call->name), error.cause));
    return false;
}

static const ToolMapping *find_mapping(const PolicySettings *settings, Str name)
{
    for (size_t i = settings ? settings->tools.count : 0; i-- > 0;)
        if (str_equal(settings->tools.items[i].name, name))
            return &settings->tools.items[i];
    return NULL;
}

static size_t find_tool(Str name)
{
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (str_among(name, tools[i].names))
            return i;
    return NOT_FOUND;
}

/* Drops the server from `mcp__server__tool`, `mcp_server_tool`, `mcp:tool` or `functions.tool`. */
static size_t find_served_tool(Str name)
{
    if (!str_take(&name, STR("mcp")) && !str_take(&name, STR("functions")))
        return NOT_FOUND;
    if (str_take(&name, STR("__"))) {
        size_t end = str_find(name, STR("__"));
        return end == NOT_FOUND ? end : find_tool(str_skip(name, end + 2));
    }
    if (str_take(&name, STR("_")))
        str_cut(&name, '_');
    else
        name = str_skip(name, 1);
    return find_tool(name);
}

bool tool_steps(Arena *arena, const PolicySettings *settings, const ToolCall *given, Steps *steps)
{
    Call call = {arena, given->name, .steps = steps};
    const ToolMapping *mapping = find_mapping(settings, call.name);
    Str name = str_lower(arena, call.name);
    size_t own = find_tool(name), tool = own != NOT_FOUND ? own : find_served_tool(name);
    bool known = mapping || tool != NOT_FOUND;
    call.language = mapping ? mapping->language : known ? tools[tool].language : LANG_UNKNOWN;
    if (!unpack(&call, given, call.language != LANG_UNKNOWN) || !known)
        return known;

    bool understood;
    if (mapping && mapping->argument.len && call.arguments)
        understood =
            add_scripts(&call, json_get(call.arguments, str_copy(arena, mapping->argument).ptr));
    else
        understood = mapping ? read_code(&call) : tools[tool].read(&call);
    if (understood)
        return true;
    if (call.language == LANG_UNKNOWN && (own == NOT_FOUND || str_among(call.name, VAGUE_NAMES)))
        return false;
    add_unchecked(&call, str_format(arena, "the arguments of %.*s lack %s", STR_ARG(call.name),
                                    call.language == LANG_UNKNOWN ? "a path" : "the code to run"));
    return true;
}
