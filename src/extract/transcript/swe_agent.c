/* SWE-agent's trajectories. An action is shell text, in which the agent's editor is a set of
 * commands. */
#include "extract/rewrite.h"
#include "extract/transcript/format.h"

typedef VEC(Excerpt) Words;

typedef struct {
    Transcript *transcript;
    Excerpt open_file;
    bool empty; /* it was just created, so an edit gives its whole contents */
} Editor;

/* Splits a command that holds nothing but words and quotes. False for anything more. */
static bool split_words(Arena *arena, const Excerpt *action, Words *words)
{
    for (Str rest = str_trim(action->text); rest.len; rest = skip_blanks(rest)) {
        Rewrite word = {action->text, {arena}};
        char quote = '\0';
        for (; rest.len && (quote || !count_leading(rest, " \t")); rest = str_skip(rest, 1)) {
            char c = rest.ptr[0];
            if (quote != '\'' && strchr(quote ? "$`\\" : "$`\\;&|<>(\n", c))
                return false;
            if (quote ? c == quote : c == '\'' || c == '"')
                quote = quote ? '\0' : c;
            else
                rewrite_copy(&word, str_slice(rest, 0, 1));
        }
        PUSH(arena, words, (Excerpt){buf_str(&word.text), action->text.ptr, word.map, action});
    }
    return true;
}

static Excerpt word_after(const Words *words, const char *option)
{
    for (size_t i = 1; i < words->count; i++)
        if (str_is(words->items[i - 1].text, option))
            return words->items[i];
    return (Excerpt){0};
}

static void edit_open_file(Editor *editor, Excerpt text, Str old_text)
{
    Step step = {editor->empty ? STEP_WRITE : STEP_EDIT, .code = text, .path = editor->open_file,
                 .old_text = old_text};
    editor->empty = false;
    if (step.path.text.len)
        emit_step(editor->transcript, &step, STR("edit"));
}

/* `edit 1:9`, the new lines, and `end_of_edit`. Whatever follows goes to the shell. */
static bool read_line_edit(Editor *editor, const Excerpt *action)
{
    Str rest = action->text, first = take_line(&rest);
    if (!str_among(take_word(&first), "edit insert") ||
        count_leading(first, " :0123456789\r\n") != first.len)
        return false;
    Str text = rest;
    for (text.len = 0; rest.len;) {
        Str line = take_line(&rest);
        if (str_among(str_trim(line), "end_of_edit end_of_insert"))
            break;
        text.len += line.len;
    }
    edit_open_file(editor, excerpt_of(text, action), (Str){0});
    emit_code(editor->transcript, LANG_BASH, excerpt_of(rest, action), STR("bash"));
    return true;
}

static bool read_editor_command(Editor *editor, const Words *words)
{
    if (words->count < 2)
        return false;
    const Excerpt *word = words->items;
    Str name = word[0].text;
    if (str_among(name, "open create")) {
        editor->empty = str_is(name, "create");
        editor->open_file = word[1];
        emit_step(editor->transcript,
                  &(Step){editor->empty ? STEP_WRITE : STEP_READ, .path = word[1]}, name);
    } else if (str_is(name, "insert")) {
        edit_open_file(editor, word[1], (Str){0});
    } else if (str_is(name, "edit") && words->count > 2) {
        edit_open_file(editor, word[2], word[1].text);
    } else if (str_is(name, "str_replace_editor") && words->count > 2) {
        bool creates = str_is(word[1].text, "create");
        Step step = {creates                        ? STEP_WRITE
                     : str_is(word[1].text, "view") ? STEP_READ
                                                    : STEP_EDIT,
                     .code = word_after(words, creates ? "--file_text" : "--new_str"),
                     .path = word[2], .old_text = word_after(words, "--old_str").text};
        emit_step(editor->transcript, &step, name);
    } else {
        return false;
    }
    return true;
}

static void read_action(Editor *editor, const Json *json)
{
    Arena *arena = editor->transcript->arena;
    Excerpt *action = NEW(arena, Excerpt); /* the open file's name may point to it */
    *action = excerpt_of_json(arena, json, NULL);
    Words words = {0};
    Str rest = action->text;
    bool own = str_among(take_word(&rest), "open create edit insert str_replace_editor");
    if (!own || !(read_line_edit(editor, action) ||
                  (split_words(arena, action, &words) && read_editor_command(editor, &words))))
        emit_code(editor->transcript, LANG_BASH, *action, STR("bash"));
}

/* The state is an object, or in older files the JSON of one. */
static void read_state(Transcript *transcript, const Json *state)
{
    JsonError error;
    if (json_has_kind(state, JSON_STRING))
        state = json_parse(transcript->arena, json_string(transcript->arena, state), &error);
    emit_directory(transcript, json_string(transcript->arena, json_get(state, "working_dir")));
}

static void read_attempt(Transcript *transcript, const Json *run)
{
    Editor editor = {transcript};
    const Json *steps = json_get(run, "trajectory");
    read_state(transcript, json_get(first_item(steps), "state"));
    FOR_EACH_ITEM (step, steps) {
        emit_turn(transcript, NULL);
        if (has_text(step, "action"))
            read_action(&editor, json_get(step, "action"));
    }
    FOR_EACH_ITEM (message, first_item(steps) ? NULL : json_get(run, "history")) {
        if (json_is_true(json_get(message, "is_demo")))
            continue;
        if (has_text(message, "action")) {
            emit_turn(transcript, json_get(message, "agent"));
            read_action(&editor, json_get(message, "action"));
        } else {
            format_chat.read_record(transcript, message);
        }
    }
}

static bool is_attempt(const Json *json)
{
    const Json *message = first_item(json_get(json, "history"));
    return has_text(first_item(json_get(json, "trajectory")), "action") ||
           (has_text(message, "role") &&
            (has_text(message, "agent") || has_text(message, "action") ||
             json_get(json, "environment")));
}

static bool is_run(const Json *json)
{
    return is_attempt(json) || is_attempt(first_item(json_get(json, "attempts")));
}

static void read_run(Transcript *transcript, const Json *json)
{
    const Json *attempts = json_get(json, "attempts");
    if (!first_item(attempts)) /* otherwise the top level repeats the chosen one */
        read_attempt(transcript, json);
    FOR_EACH_ITEM (attempt, attempts) {
        if (attempt != attempts->first)
            transcript_begin(transcript, &format_swe_agent);
        read_attempt(transcript, attempt);
    }
}

const Format format_swe_agent = {"swe-agent", is_run, read_run, .keep_shell = true};
