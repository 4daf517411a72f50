/* Models without native tool calling write their calls into the text: as JSON between
 * `<tool_call>` tags, as `<function=NAME><parameter=KEY>VALUE</parameter></function>`, as
 * `<invoke name="NAME"><parameter name="KEY">`, or as `<NAME><KEY>VALUE</KEY></NAME>`. */
#include "extract/rewrite.h"
#include "extract/transcript/reader.h"

/* Takes what precedes `closer`, or else everything: generation often stops just before it. */
static Str take_until(Str *rest, Str closer)
{
    size_t end = str_find(*rest, closer);
    Str taken = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, taken.len + closer.len);
    return taken;
}

static bool skip_past(Str *rest, Str opener)
{
    size_t at = str_find(*rest, opener);
    if (at != NOT_FOUND)
        *rest = str_skip(*rest, at + opener.len);
    return at != NOT_FOUND;
}

static Json *text_value(Arena *arena, Str key, Str value)
{
    if (str_take(&value, STR("\n")))
        value.len -= str_ends(value, STR("\n"));
    /* The bytes on either side stand in for quotes, and are never read. */
    Json json = {JSON_STRING, .raw = {value.ptr - 1, value.len + 2}, .key = key};
    return arena_copy(arena, &json, sizeof json);
}

static Str take_name(Str *rest)
{
    Str name = take_until(rest, STR(">"));
    name.len -= str_ends(name, STR("\""));
    return name;
}

/* Presents the parameters as an object, so that tools are read in the one way. Each is `opener`,
 * its key, `>`, its value, and a closing tag. */
static void emit_parameters(Transcript *transcript, Str name, Str body, Str opener)
{
    Json arguments = {JSON_OBJECT, .raw = body};
    const Json **tail = &arguments.first;
    while (skip_past(&body, opener)) {
        Str key = take_name(&body);
        Str closer = opener.len > 1 ? STR("</parameter>")
                                    : str_format(transcript->arena, "</%.*s>", STR_ARG(key));
        Json *parameter = text_value(transcript->arena, key, take_until(&body, closer));
        *tail = parameter;
        tail = &parameter->next;
    }
    if (arguments.first)
        emit_tool(transcript, name, &arguments);
}

static void emit_functions(Transcript *transcript, Str text, Str opener, Str closer, Str parameter)
{
    while (skip_past(&text, opener)) {
        Str body = take_until(&text, closer), name = take_name(&body);
        emit_parameters(transcript, name, body, parameter);
    }
}

/* A tool's own tag counts only before a parameter's, as prose may mention it. */
static void emit_named_tags(Transcript *transcript, Str text)
{
    while (skip_past(&text, STR("<"))) {
        Str name = leading_name(text), rest = str_skip(text, name.len);
        if (!name.len || !str_take(&rest, STR(">")) || !str_among(name, words_tagged_tools) ||
            !str_starts(str_trim(rest), STR("<")))
            continue;
        text = rest;
        Str closer = str_format(transcript->arena, "</%.*s>", STR_ARG(name));
        emit_parameters(transcript, name, take_until(&text, closer), STR("<"));
    }
}

void emit_tagged_calls(Transcript *transcript, const Excerpt *text)
{
    if (str_find_byte(text->text, '<') == NOT_FOUND)
        return;
    const Excerpt *outer = transcript->scope.outer;
    transcript->scope.outer = text;
    emit_functions(transcript, text->text, STR("<function="), STR("</function>"),
                   STR("<parameter="));
    emit_functions(transcript, text->text, STR("<invoke name=\""), STR("</invoke>"),
                   STR("<parameter name=\""));
    emit_named_tags(transcript, text->text);
    for (const CallTag *tag = table_tags; tag->present; tag++) {
        Str rest = text->text;
        for (bool applies = str_starts(rest, str_of(tag->after));
             applies && skip_past(&rest, str_of(tag->open));) {
            Excerpt body = excerpt_of(take_until(&rest, str_of(tag->close)), text);
            if (tag->tool)
                emit_tool(transcript, str_of(tag->tool),
                          text_value(transcript->arena, (Str){0}, body.text));
            else if (str_starts(body.text = str_trim(body.text), STR("{")))
                emit_encoded_calls(transcript, &(Excerpt){body.text, body.text.ptr, .outer = text});
        }
    }
    transcript->scope.outer = outer;
}
