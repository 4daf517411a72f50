/* Simple commands. Those that cmd has built in are the models `cmd:NAME`, unless they change its
 * own state. */
#include "commands/windows/command_line.h"
#include "lang/cmd/batch.h"
#include "model/apply.h"
#include "model/nested.h"
#include "value/edit.h"

/* Only a word with unknown text in it can hold what tainted the line. */
static const Value *word_of(Batch *batch, const Value *line, Str text)
{
    const Value *word = value_text_like(batch->arena, line, text);
    return text_is_known(text) && !(line->taint.kinds & TAINT_DECODED)
               ? value_with_taint(batch->arena, word, (Taint){0})
               : word;
}

static void print(Batch *batch, const Value *text)
{
    PUSH(batch->arena, batch->output, text);
}

static void run_echo(Batch *batch, const Value *line, Str rest)
{
    if (!str_among(str_lower(batch->arena, str_trim(rest)), "on off"))
        print(batch, word_of(batch, line, str_concat(batch->arena, str_skip(rest, 1), STR("\n"))));
}

static void run_set(Batch *batch, const Value *line, Str rest)
{
    Arena *arena = batch->arena;
    rest = text_strip(rest, WHITE_SPACE, SIDE_LEFT);
    char mode = str_at(rest, 0) == '/' ? to_lower(str_at(rest, 1)) : '\0';
    rest = mode ? str_trim(str_skip(rest, 2)) : rest;
    if (str_take(&rest, STR("\"")))
        rest = str_slice(rest, 0, str_find_last_byte(rest, '"'));
    bool assigns = text_has(rest, '=');
    Str name = str_cut(&rest, '=');
    if (!assigns)
        print(batch, str_trim(name).len
                         ? value_as_text(arena, batch_variable(batch, str_trim(name)))
                         : environment_whole(batch->analysis));
    else if (mode == 'a')
        batch_set(batch, text_strip(name, STR(" +-*/"), SIDE_RIGHT),
                  value_hole(arena, HOLE_NUMBER, (Taint){0}));
    else if (mode == 'p')
        batch_set(batch, name, process_input(batch->analysis, batch->process));
    else
        batch_set(batch, name, rest.len ? word_of(batch, line, rest) : value_none(arena));
}

static void run_cd(Batch *batch, const Value *line, Str rest)
{
    rest = str_trim(rest);
    if (str_equal_nocase(str_slice(rest, 0, 3), STR("/d ")))
        rest = str_trim(str_skip(rest, 3));
    if (rest.len)
        process_chdir(batch->analysis, batch->process, batch_path(batch, line, rest));
    else
        print(batch, batch->process->cwd);
}

static Str take_label(Batch *batch, Str *rest)
{
    *rest = text_strip(*rest, STR(" \t:"), SIDE_LEFT);
    return str_lower(batch->arena, cmd_take_word(rest, true));
}

static void run_goto(Batch *batch, Str rest)
{
    Arena *arena = batch->arena;
    const Process *process = batch->process;
    Str label = take_label(batch, &rest);
    label = text_is_known(label) ? label : STR("");
    batch->jump_environment = batch->jumps
                                  ? table_join(arena, batch->jump_environment, process->environment)
                                  : process->environment;
    batch->jumps = table_set(arena, batch->jumps, label,
                             value_join(arena, table_get(batch->jumps, label), process->cwd));
    batch->has_left = true;
}

static Values list_words(Batch *batch, const Value *line, Str rest)
{
    Values words = {0};
    for (Str word; (word = cmd_take_word(&rest, true)).len;)
        PUSH(batch->arena, &words, word_of(batch, line, word));
    return words;
}

static void run_call(Batch *batch, const Value *line, Str rest)
{
    if (!nesting_enter(batch->analysis, batch->process, batch->site))
        return;
    Batch inner = *batch;
    inner.is_expanded = false;
    if (str_at(str_trim(rest), 0) == ':') {
        Str label = take_label(batch, &rest);
        inner.arguments = list_words(batch, line, rest);
        inner.arguments_known = true;
        inner.jumps = NULL;
        if (label.len)
            batch_run_from(&inner, label);
    } else { /* what is called is expanded once more */
        batch_run_text(batch, value_tainted(batch->arena, batch_expand(&inner, rest), line->taint));
    }
    nesting_leave(batch->analysis);
}

static void run_start(Batch *batch, const Value *line, Str rest)
{
    Process child = *batch->process, *parent = batch->process;
    batch->process = &child;
    bool has_title = false;
    for (;;) {
        Str after = rest, word = cmd_take_word(&after, false);
        bool is_title = str_at(word, 0) == '"' && !has_title;
        if (!is_title && (str_at(word, 0) != '/' || text_has(str_skip(word, 1), '/')))
            break;
        has_title |= is_title;
        if (str_equal_nocase(word, STR("/d")))
            run_cd(batch, line, cmd_take_word(&after, false));
        rest = after;
    }
    batch_run_simple(batch, value_text_like(batch->arena, line, rest));
    batch->process = parent;
}

/* cmd reads its own line, so the quotes in it need no translation. */
static void run_cmd(Batch *batch, const Value *line, Str rest)
{
    while (str_at(rest = str_trim(rest), 0) == '/' && !strchr("cCkK", str_at(rest, 1)))
        cmd_take_word(&rest, false);
    const Value *code = batch->process->input;
    if (rest.len) {
        rest = str_trim(str_skip(rest, 2));
        size_t last = str_find_last_byte(rest, '"');
        if (str_at(rest, 0) == '"' && last)
            rest = str_concat(batch->arena, str_slice(rest, 1, last), str_skip(rest, last + 1));
        code = word_of(batch, line, rest);
    }
    if (!code)
        return;
    Scripts scripts = nested_code(batch->analysis, batch->process, batch->site, LANG_CMD, code);
    print(batch, nested_run(batch->analysis, batch->process, batch->site, scripts, (Values){0}));
}

/* The commands that change cmd's own state. False for any other. */
static bool run_builtin(Batch *batch, const Value *line, Str name, Str rest)
{
    if (str_is(name, "pushd"))
        PUSH(batch->arena, &batch->directories, batch->process->cwd);
    if (str_is(name, "echo"))
        run_echo(batch, line, rest);
    else if (str_is(name, "set"))
        run_set(batch, line, rest);
    else if (str_among(name, "cd chdir pushd"))
        run_cd(batch, line, rest);
    else if (str_is(name, "popd") && batch->directories.count)
        batch->process->cwd = batch->directories.items[--batch->directories.count];
    else if (str_is(name, "shift"))
        batch->arguments = values_slice(batch->arguments, 1, SIZE_MAX);
    else if (str_is(name, "exit"))
        batch->has_left = true;
    else if (str_is(name, "goto"))
        run_goto(batch, rest);
    else if (str_is(name, "call"))
        run_call(batch, line, rest);
    else if (str_is(name, "start"))
        run_start(batch, line, rest);
    else if (str_is(name, "cmd"))
        run_cmd(batch, line, rest);
    else
        return str_among(name, "popd setlocal endlocal");
    return true;
}

/* Its own commands know no backslash escapes, and take `/s/q` for two switches. */
static void add_builtin_words(Batch *batch, const Value *line, Str rest, Values *argv)
{
    for (Str word; (word = cmd_take_word(&rest, true)).len;) {
        while (str_at(word, 0) == '/' && str_at(word, 2) == '/' && !text_has(word, '\\')) {
            PUSH(batch->arena, argv, word_of(batch, line, str_slice(word, 0, 2)));
            word = str_skip(word, 2);
        }
        word = cmd_unquoted(batch->arena, word);
        /* `\"C:\a\"` names nothing at all, so what was meant is judged. */
        if (str_at(word, 2) == ':')
            str_take(&word, STR("\\"));
        PUSH(batch->arena, argv, word_of(batch, line, word));
    }
}

/* A batch file shares its caller's variables. False if it cannot be seen. */
static bool run_batch_file(Batch *batch, const Value *path, Values arguments)
{
    Analysis *analysis = batch->analysis;
    if (!nested_seen(analysis, batch->process, path, false))
        return false;
    Scripts scripts = nested_file(analysis, batch->process, batch->site, LANG_CMD, path);
    for (size_t i = 0; i < scripts.count && nesting_enter(analysis, batch->process, batch->site);
         i++) {
        scripts.items[i].arguments = arguments;
        print(batch, analysis->interpret(analysis, batch->process, &scripts.items[i]));
        nesting_leave(analysis);
    }
    return true;
}

static bool run_as_batch_file(Batch *batch, const Value *line, Str program, Str rest)
{
    Str lower = str_lower(batch->arena, program);
    bool is_named = str_ends(lower, STR(".bat")) || str_ends(lower, STR(".cmd"));
    Str extensions = is_named                          ? STR(" ")
                     : text_has(path_name(lower), '.') ? STR("")
                                                       : STR(".bat .cmd");
    while (extensions.len) {
        const Value *path =
            batch_path(batch, line, str_concat(batch->arena, program, str_cut(&extensions, ' ')));
        if (run_batch_file(batch, path, list_words(batch, line, rest)))
            return true;
    }
    return false;
}

void batch_run_simple(Batch *batch, const Value *line)
{
    Arena *arena = batch->arena;
    Str text = text_strip(alt_of(line).text, WHITE_SPACE, SIDE_LEFT), rest = text;
    budget_spend_bytes(batch->analysis->budget, text.len);
    /* The name of a command of its own may run into its arguments, as in `cd..` and `rd/s`. */
    size_t length = 0;
    while (is_alpha(str_at(text, length)))
        length++;
    Str name = str_lower(arena, str_slice(text, 0, length)), after = str_skip(text, length);
    if (str_equal_nocase(str_slice(after, 0, 4), STR(".exe")) && str_is(name, "cmd"))
        after = str_skip(after, 4);
    bool is_whole = strchr(" \t/,;=", str_at(after, 0)) ||
                    (str_among(name, "echo cd goto call") && strchr(".:(\\\"", after.ptr[0]));
    budget_enter(batch->analysis->budget);
    bool is_done = is_whole && run_builtin(batch, line, name, after);
    budget_leave(batch->analysis->budget);
    if (is_done)
        return;
    Values argv = {0};
    Str own = str_concat(arena, STR("cmd:"), name);
    Str program = cmd_unquoted(arena, cmd_take_word(&rest, false));
    if (is_whole && policy_model(batch->analysis->policy, MODEL_COMMAND, own)) {
        PUSH(arena, &argv, word_of(batch, line, own));
        add_builtin_words(batch, line, after, &argv);
    } else if (program.len == 2 && program.ptr[1] == ':') {
        run_cd(batch, line, str_concat(arena, program, STR("/")));
    } else if (program.len && !run_as_batch_file(batch, line, program, rest)) {
        PUSH(arena, &argv, word_of(batch, line, program));
        StrVec words = command_line_split(arena, rest);
        for (size_t i = 0; i < words.count; i++)
            PUSH(arena, &argv, word_of(batch, line, words.items[i]));
    }
    if (argv.count)
        print(batch, command_run(batch->analysis, batch->process, batch->site, argv));
}
