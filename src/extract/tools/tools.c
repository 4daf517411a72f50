/* Agents agree on what tools there are, and differ in how they spell the tools and their
 * arguments. So each kind of tool has one reader, which accepts every spelling. */
#include "extract/tools.h"

#include "extract/rewrite.h"
#include "extract/tables.h"

struct ToolUse {
    Arena *arena;
    Str name;
    const Json *arguments; /* an object, or NULL if the tool took raw text */
    const Excerpt *outer;  /* what `arguments` was parsed from */
    Excerpt raw;           /* that text; otherwise empty, at the place of the arguments */
    Language language;
    Steps *steps;
};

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

static Excerpt excerpt(const ToolUse *use, const Json *json)
{
    return excerpt_of_json(use->arena, json, use->outer);
}

static Str text_argument(const ToolUse *use, const char *keys)
{
    return json_string(use->arena, member(use->arguments, keys));
}

static void add_code(const ToolUse *use, Excerpt code, bool typed)
{
    /* A call may name its own interpreter, and then not to know it is a gap. */
    Str named = path_name(text_argument(use, "shell language lang"));
    named = str_skip(named, str_find_last_byte(named, '\\') + 1);
    named.len -= str_ends(named, STR(".exe")) ? strlen(".exe") : 0;
    Language language = named.len ? language_from_name(named) : use->language;
    if (language == LANG_UNKNOWN)
        language = LANG_OTHER;
    else if (language == LANG_PYTHON && use->language == LANG_IPYTHON)
        language = LANG_IPYTHON;
    PUSH(use->arena, use->steps,
         (Step){STEP_CODE, language, code, .cwd = text_argument(use, words_cwd_keys),
                .typed = typed});
}

/* `bash -lc SCRIPT` is given as the script, so that findings point into it. */
static bool add_argv(const ToolUse *use, const Json *program, const Json *words)
{
    Step step = {STEP_ARGV, .code = excerpt(use, words), .cwd = text_argument(use, words_cwd_keys)};
    const Json *last = program;
    if (program)
        PUSH(use->arena, &step.argv, json_string(use->arena, program));
    for (const Json *word = words->first; word; last = word, word = word->next) {
        if (word->kind != JSON_STRING)
            return false;
        PUSH(use->arena, &step.argv, json_string(use->arena, word));
    }
    if (!last)
        return false;
    const Str *argv = step.argv.items;
    if (step.argv.count == 2 && str_among(argv[0], "apply_patch applypatch")) {
        Excerpt patch = excerpt(use, last);
        patch_steps(use->arena, &patch, use->steps);
        return true;
    }
    Language language = language_from_name(path_name(argv[0]));
    if (step.argv.count == 3 && language_is_shell(language) &&
        str_among(path_parent(argv[0]).len ? path_parent(argv[0]) : STR("/bin"), "/bin /usr/bin") &&
        str_among(argv[1], "-c -lc"))
        step = (Step){STEP_CODE, language, excerpt(use, last), .cwd = step.cwd};
    PUSH(use->arena, use->steps, step);
    return true;
}

static bool add_scripts(const ToolUse *use, const Json *code)
{
    const Json *words = member(use->arguments, "args");
    if (json_has_kind(code, JSON_OBJECT)) {
        ToolUse inner = *use;
        inner.arguments = code;
        return tool_code(&inner);
    }
    if (json_has_kind(code, JSON_STRING)) {
        /* `command` may be only the program, though some would run it through a shell. */
        if (json_has_kind(words, JSON_ARRAY) && words->first && language_is_shell(use->language) &&
            !add_argv(use, code, words))
            return false;
        const Json *typed = member(use->arguments, "is_input");
        add_code(use, excerpt(use, code), json_is_true(typed) || json_is(typed, "true"));
        return true;
    }
    if (!json_has_kind(code, JSON_ARRAY))
        return false;
    if (!str_is(code->key, "commands") && language_is_shell(use->language))
        return add_argv(use, NULL, code);
    for (const Json *script = code->first; script; script = script->next)
        if (!add_scripts(use, script))
            return false;
    return true;
}

bool tool_code(const ToolUse *use)
{
    if (!use->arguments && use->raw.text.len) {
        add_code(use, use->raw, false);
        return true;
    }
    return add_scripts(use, member(use->arguments, words_code_keys)) ||
           json_is_true(member(use->arguments, "restart"));
}

bool tool_optional_code(const ToolUse *use)
{
    return !member(use->arguments, words_code_keys) || tool_code(use);
}

bool tool_keystrokes(const ToolUse *use)
{
    const Json *keys = member(use->arguments, "keystrokes chars input");
    if (!json_has_kind(keys, JSON_STRING))
        return member(use->arguments, words_code_keys) ? tool_code(use) : use->arguments && !keys;
    add_code(use, excerpt(use, keys), true);
    return true;
}

static bool add_path(const ToolUse *use, StepKind kind, const Json *path)
{
    Step step = {kind, .path = excerpt(use, path)};
    if (step.path.text.len)
        PUSH(use->arena, use->steps, step);
    return step.path.text.len > 0;
}

static bool add_reads(const ToolUse *use, const Json *paths)
{
    if (json_has_kind(paths, JSON_OBJECT))
        paths = member(paths, words_path_keys);
    if (!json_has_kind(paths, JSON_ARRAY))
        return add_path(use, STEP_READ, paths);
    for (const Json *path = paths->first; path; path = path->next)
        if (!add_reads(use, path))
            return false;
    return true;
}

bool tool_read(const ToolUse *use)
{
    return add_reads(use, member(use->arguments, words_paths_keys));
}

/* Searches default to the current directory. */
bool tool_search(const ToolUse *use)
{
    size_t first = use->steps->count;
    add_reads(use, member(use->arguments, words_folder_keys));
    for (size_t i = first; i < use->steps->count; i++)
        use->steps->items[i].recursive = true;
    return true;
}

bool tool_list(const ToolUse *use)
{
    add_path(use, STEP_LIST, member(use->arguments, words_folder_keys));
    return true;
}

bool tool_delete(const ToolUse *use)
{
    return add_path(use, STEP_DELETE, member(use->arguments, words_path_keys));
}

static bool add_change(const ToolUse *use, StepKind kind, const Json *change, const char *keys)
{
    const Json *path = member(use->arguments, words_path_keys);
    if (!add_path(use, kind, path ? path : member(change, words_path_keys)))
        return false;
    Step *step = &use->steps->items[use->steps->count - 1];
    step->code = excerpt(use, member(change, keys));
    step->old_text = json_string(use->arena, member(change, words_old_keys));
    return true;
}

bool tool_write(const ToolUse *use)
{
    return add_change(use, STEP_WRITE, use->arguments, words_content_keys);
}

bool tool_edit(const ToolUse *use)
{
    const Json *edits = member(use->arguments, "edits replacements");
    if (!json_has_kind(edits, JSON_ARRAY) || !edits->first)
        return add_change(use, STEP_EDIT, use->arguments, words_new_keys);
    for (const Json *edit = edits->first; edit; edit = edit->next)
        if (!add_change(use, STEP_EDIT, edit, words_new_keys))
            return false;
    return true;
}

/* Here `command` is a verb, not shell. */
bool tool_editor(const ToolUse *use)
{
    const Json *verb = member(use->arguments, "command");
    return json_is(verb, "view")     ? tool_read(use)
           : json_is(verb, "create") ? tool_write(use)
                                     : tool_edit(use);
}

/* The Responses API gives one file's operation, without the headers of a patch. */
static bool add_operation(const ToolUse *use, const Json *type)
{
    Excerpt path = excerpt(use, member(use->arguments, "path"));
    Excerpt diff = excerpt(use, member(use->arguments, "diff"));
    if (json_is(type, "delete_file") || !path.text.len)
        return tool_delete(use);
    diff_steps(use->arena, path, &diff, json_is(type, "create_file"), use->steps);
    return true;
}

bool tool_patch(const ToolUse *use)
{
    const Json *type = member(use->arguments, "type");
    if (type && str_ends(type->raw, STR("_file\"")))
        return add_operation(use, type);
    const Json *text = member(use->arguments, "input command patch patchText");
    if (json_has_kind(text, JSON_ARRAY))
        return add_argv(use, NULL, text);
    Excerpt patch = use->arguments ? excerpt(use, text) : use->raw;
    if (patch.text.len)
        patch_steps(use->arena, &patch, use->steps);
    return patch.text.len > 0;
}

/* Copilot reports each of its editors as `Edit` to a hook that was registered for Claude Code. */
bool tool_any_edit(const ToolUse *use)
{
    bool is_patch =
        str_contains(use->arguments ? use->arguments->raw : use->raw.text, STR("*** Begin Patch"));
    if (member(use->arguments, "streamContent")) /* Cursor's gives the whole file */
        return tool_write(use);
    return is_patch && !member(use->arguments, words_path_keys) ? tool_patch(use)
                                                                : tool_editor(use);
}

/* Codex's `exec` takes raw JavaScript; other agents' tools of that name take a command. */
bool tool_exec(const ToolUse *use)
{
    ToolUse script = *use;
    script.language = use->arguments ? LANG_BASH : LANG_JAVASCRIPT;
    return tool_code(&script);
}

static void add_unchecked(const ToolUse *use, Str problem)
{
    PUSH(use->arena, use->steps, (Step){STEP_UNCHECKED, .code = use->raw, .problem = problem});
}

/* Finds the object among the ways that arguments are passed. False if they are broken JSON. */
static bool unpack(ToolUse *use, const ToolCall *given, bool takes_text)
{
    use->raw = excerpt_of_json(use->arena, given->arguments, given->outer);
    if (json_has_kind(given->arguments, JSON_OBJECT)) {
        use->arguments = given->arguments;
        use->outer = given->outer;
        return true;
    }
    Str text = str_trim(use->raw.text);
    if (!str_starts(text, STR("{")))
        return true;
    JsonError error;
    use->outer = arena_copy(use->arena, &use->raw, sizeof use->raw);
    use->arguments = json_parse(use->arena, use->raw.text, &error);
    char next = str_at(str_trim(str_skip(text, 1)), 0);
    if (use->arguments || (takes_text && next && !strchr("\"'", next) && is_space(text.ptr[1])))
        return true; /* a shell script may start with a brace too */
    add_unchecked(use, str_format(use->arena, "the arguments of %.*s are not valid JSON: %s",
                                  STR_ARG(use->name), error.cause));
    return false;
}

static const ToolMapping *find_mapping(const PolicySettings *settings, Str name)
{
    for (size_t i = settings ? settings->tools.count : 0; i-- > 0;)
        if (str_equal(settings->tools.items[i].name, name))
            return &settings->tools.items[i];
    return NULL;
}

static const ToolKind *find_tool(Str name)
{
    for (const ToolKind *kind = table_tools; kind->present; kind++)
        if (str_among(name, kind->names))
            return kind;
    return NULL;
}

/* Drops the server from `mcp__server__tool`, `mcp_server_tool`, `mcp:tool` or `functions.tool`. */
static const ToolKind *find_served_tool(Str name)
{
    if (!str_take(&name, STR("mcp")) && !str_take(&name, STR("functions")))
        return NULL;
    if (str_take(&name, STR("__"))) {
        size_t end = str_find(name, STR("__"));
        return end == NOT_FOUND ? NULL : find_tool(str_skip(name, end + 2));
    }
    if (str_take(&name, STR("_")))
        str_cut(&name, '_');
    else
        name = str_skip(name, 1);
    return find_tool(name);
}

bool tool_steps(Arena *arena, const PolicySettings *settings, const ToolCall *given, Steps *steps)
{
    ToolUse use = {arena, given->name, .steps = steps};
    const ToolMapping *mapping = find_mapping(settings, use.name);
    Str name = str_lower(arena, use.name);
    const ToolKind *own = find_tool(name), *tool = own ? own : find_served_tool(name);
    bool known = mapping || tool;
    use.language =
        mapping ? mapping->language : language_from_name(str_of(tool ? tool->language : NULL));
    if (!unpack(&use, given, use.language != LANG_UNKNOWN) || !known)
        return known;

    bool understood;
    if (mapping && mapping->argument.len && use.arguments)
        understood =
            add_scripts(&use, json_get(use.arguments, str_copy(arena, mapping->argument).ptr));
    else
        understood = mapping ? tool_code(&use) : tool->reads(&use);
    if (understood)
        return true;
    if (use.language == LANG_UNKNOWN && (!own || str_among(use.name, words_vague_tools)))
        return false;
    add_unchecked(&use, str_format(arena, "the arguments of %.*s lack %s", STR_ARG(use.name),
                                   use.language == LANG_UNKNOWN ? "a path" : "the code to run"));
    return true;
}
