/* Models without native tool calling write their calls into the text: as JSON between
 * `<tool_call>` tags, or as `<function=NAME><parameter=KEY>VALUE</parameter></function>`. */
#include "extract/rewrite.h"
#include "extract/transcript/format.h"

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

/* Presents the parameters as an object, so that tools are read in the one way. */
static void emit_function(Transcript *transcript, const Excerpt *text, Str function)
{
    Json arguments = {JSON_OBJECT, .raw = function};
    Str name = take_until(&function, STR(">"));
    const Json **tail = &arguments.first;
    while (skip_past(&function, STR("<parameter="))) {
        Json *parameter = NEW(transcript->arena, Json);
        parameter->kind = JSON_STRING;
        parameter->key = take_until(&function, STR(">"));
        Str value = take_until(&function, STR("</parameter>"));
        if (str_take(&value, STR("\n")))
            value.len -= str_ends(value, STR("\n"));
        /* The bytes on either side stand in for quotes, and are never read. */
        parameter->raw = (Str){value.ptr - 1, value.len + 2};
        *tail = parameter;
        tail = &parameter->next;
    }
    if (arguments.first)
        emit_tool(transcript, &(ToolCall){name, &arguments, text});
}

void emit_tagged_calls(Transcript *transcript, const Excerpt *text)
{
    for (Str rest = text->text; skip_past(&rest, STR("<function="));)
        emit_function(transcript, text, take_until(&rest, STR("</function>")));
    for (Str rest = text->text; skip_past(&rest, STR("<tool_call>"));) {
        Excerpt call = excerpt_of(str_trim(take_until(&rest, STR("</tool_call>"))), text);
        if (str_starts(call.text, STR("{")))
            emit_encoded_calls(transcript, &call);
    }
}
