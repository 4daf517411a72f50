/* SWE-agent's trajectories. An action is shell text, in which the agent's editor is a set of
 * commands. */
#include "extract/rewrite.h"
#include "extract/transcript/reader.h"

typedef VEC(Excerpt) Excerpts;

/* Splits a command that holds nothing but words and quotes. False for anything more. */
static bool split_words(Arena *arena, const Excerpt *action, Excerpts *words)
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

static Excerpt word_after(const Excerpts *words, const char *option)
{
    for (size_t i = 1; i < words->count; i++)
        if (str_is(words->items[i - 1].text, option))
            return words->items[i];
    return (Excerpt){0};
}

static void edit_open_file(Transcript *transcript, Excerpt text, Str old_text)
{
    Step step = {transcript->just_created ? STEP_WRITE : STEP_EDIT, .code = text,
                 .path = transcript->open_file, .old_text = old_text};
    transcript->just_created = false;
    if (step.path.text.len)
        emit_step(transcript, &step, STR("edit"));
}

/* `edit 1:9`, the new lines, and `end_of_edit`. Whatever follows goes to the shell. */
static bool read_line_edit(Transcript *transcript, const Excerpt *action)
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
    edit_open_file(transcript, excerpt_of(text, action), (Str){0});
    emit_code(transcript, LANG_BASH, excerpt_of(rest, action), STR("bash"));
    return true;
}

static bool read_editor_command(Transcript *transcript, const Excerpts *words)
{
    if (words->count < 2)
        return false;
    const Excerpt *word = words->items;
    Str name = word[0].text;
    if (str_among(name, "open create")) {
        transcript->just_created = str_is(name, "create");
        transcript->open_file = word[1];
        emit_step(transcript,
                  &(Step){transcript->just_created ? STEP_WRITE : STEP_READ, .path = word[1]},
                  name);
    } else if (str_is(name, "insert")) {
        edit_open_file(transcript, word[1], (Str){0});
    } else if (str_is(name, "edit") && words->count > 2) {
        edit_open_file(transcript, word[2], word[1].text);
    } else if (str_is(name, "str_replace_editor") && words->count > 2) {
        bool creates = str_is(word[1].text, "create");
        Step step = {creates                        ? STEP_WRITE
                     : str_is(word[1].text, "view") ? STEP_READ
                                                    : STEP_EDIT,
                     .code = word_after(words, creates ? "--file_text" : "--new_str"),
                     .path = word[2], .old_text = word_after(words, "--old_str").text};
        emit_step(transcript, &step, name);
    } else {
        return false;
    }
    return true;
}

void with_swe_action(Transcript *transcript, const Json *json)
{
    Arena *arena = transcript->arena;
    Excerpt *action = NEW(arena, Excerpt); /* the open file's name may point to it */
    *action = excerpt_of_json(arena, json, transcript->scope.outer);
    take(transcript, json);
    Excerpts words = {0};
    Str rest = action->text;
    bool own = str_among(take_word(&rest), "open create edit insert str_replace_editor");
    if (!own || !(read_line_edit(transcript, action) ||
                  (split_words(arena, action, &words) && read_editor_command(transcript, &words))))
        emit_code(transcript, LANG_BASH, *action, STR("bash"));
}
