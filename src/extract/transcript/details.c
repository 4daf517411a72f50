/* The few things in formats that shapes cannot say, which they name with `with`. */
#include "extract/rewrite.h"
#include "extract/transcript/reader.h"

/* Coding agents tell the model where it is. */
void with_prompt(Transcript *transcript, const Json *json)
{
    if (transcript->turn > 2) /* later, it would be a file or an output that says so */
        return;
    const Json *prompt = json->kind == JSON_OBJECT ? json_get(json, "text") : json;
    for (Str labels = str_of(phrases_directory); labels.len && prompt;) {
        Str label = str_cut(&labels, '\n');
        if (!str_contains(prompt->raw, label))
            continue;
        Str rest = json_string(transcript->arena, prompt);
        rest = str_trim(str_skip(str_skip(rest, str_find(rest, label)), label.len));
        rest = str_cut(&rest, '\n');
        if (!path_is_absolute(rest))
            continue;
        size_t end =
            str_ends(label, STR("(")) ? str_find_last_byte(rest, ')') : str_find(rest, STR("</"));
        rest = str_slice(rest, 0, end);
        emit_directory(transcript, str_trim(rest), NULL);
    }
}

void with_project_hash(Transcript *transcript, const Json *json)
{
    transcript->project_hash = str_copy(transcript->lasting, json_string(transcript->arena, json));
}

/* A notebook names the language of its cells. */
void with_kernel(Transcript *transcript, const Json *json)
{
    const Json *metadata = json_get(json, "metadata");
    const Json *name = json_get(json_get(metadata, "kernelspec"), "language");
    name = name ? name : json_get(json_get(metadata, "language_info"), "name");
    Language language = language_from_name(json_string(transcript->arena, name));
    transcript->kernel = !name || language == LANG_PYTHON                        ? LANG_IPYTHON
                         : language == LANG_UNKNOWN || language == LANG_MARKDOWN ? LANG_OTHER
                                                                                 : language;
}

void with_attachments(Transcript *transcript, const Json *json)
{
    transcript->attachment_names = (Tally){0};
    memset(&transcript->attachments, 0, sizeof transcript->attachments);
    for (const Json *item = json->first; item; item = item->next) {
        size_t number = tally_number(transcript->arena, &transcript->attachment_names, item->key);
        PUSH(transcript->arena, &transcript->attachments, item);
        transcript->attachments.items[number] = item;
    }
    take(transcript, json);
}

void with_calls(Transcript *transcript, const Json *json)
{
    Excerpt calls = excerpt_of_json(transcript->arena, json, transcript->scope.outer);
    emit_encoded_calls(transcript, &calls);
    take(transcript, json);
}

/* Terminus may leave its commands in the message, as the JSON that the model wrote. */
void with_keystrokes(Transcript *transcript, const Json *json)
{
    if (!str_contains(json->raw, STR("keystrokes")))
        return;
    const Excerpt *outer = transcript->scope.outer;
    Excerpt whole = excerpt_of_json(transcript->arena, json, outer);
    size_t start = str_find_byte(whole.text, '{'), end = str_find_last_byte(whole.text, '}');
    if (start == NOT_FOUND)
        return;
    Str text = str_slice(whole.text, start, end == NOT_FOUND ? end : end + 1);
    const Json *reply = json_parse(transcript->arena, text, NULL);
    if (!reply)
        emit_problem(transcript, json, STR("the commands in this message are not valid JSON"));
    transcript->scope.outer = &whole;
    FOR_EACH_ITEM (command, json_get(reply, "commands"))
        emit_tool(transcript, STR("bash_command"), command);
    transcript->scope.outer = outer;
}
