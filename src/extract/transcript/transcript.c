/* Recognising a transcript by its shape. */
#include "extract/transcript/format.h"

/* Specific shapes come before general ones. */
static const Format *const formats[] = {
    &format_jupyter,        &format_atif,
    &format_mini_swe_agent, &format_swe_agent,
    &format_gemini_cli,     &format_audit_log,
    &format_claude_code,    &format_codex,
    &format_openhands,      &format_sharegpt,
    &format_autogen,        &format_responses,
    &format_chat,           NULL,
};

void transcript_begin(Transcript *transcript, const Format *format)
{
    *transcript = (Transcript){transcript->arena,
                               transcript->lasting,
                               transcript->settings,
                               transcript->sink,
                               format,
                               .started = transcript->started};
    transcript->sink.begin(transcript->sink.context);
}

static const Format *document_format(const Json *json)
{
    for (const Format *const *format = formats; *format; format++)
        if ((*format)->is_document && (*format)->is_document(json))
            return *format;
    return NULL;
}

static const Format *record_format(const Transcript *transcript, const Json *json)
{
    const Format *open = transcript->format;
    if (open && open->is_record && open->is_record(json))
        return open;
    for (const Format *const *format = formats; *format; format++)
        if ((*format)->is_record && (*format)->is_record(json))
            return *format;
    return NULL;
}

static bool is_labelled(const Json *json)
{
    return has_text(json, "type") || has_text(json, "kind") || has_text(json, "record_type");
}

void read_records(Transcript *transcript, const Json *array)
{
    bool any = false;
    FOR_EACH_ITEM (record, array) {
        const Format *format = record_format(transcript, record);
        if (format)
            format->read_record(transcript, record);
        else if (!is_labelled(record))
            emit_problem(transcript, record, "this is not a message in any known format");
        any |= format != NULL;
    }
    if (!any && is_labelled(first_item(array)))
        emit_problem(transcript, array, "these are not messages in any known format");
}

/* One conversation's records, or several conversations. */
static Shape read_list(Transcript *transcript, const Json *array)
{
    bool known = false;
    FOR_EACH_ITEM (item, array)
        known = known || item->kind == JSON_ARRAY || document_format(item) ||
                record_format(transcript, item);
    if (!known)
        return SHAPE_UNKNOWN;
    transcript->format = NULL;
    FOR_EACH_ITEM (item, array) {
        Shape shape = transcript_read(transcript, item);
        bool after_conversation =
            shape == SHAPE_LABELLED && !transcript->format && transcript->turn;
        if (shape == SHAPE_UNKNOWN || after_conversation)
            emit_problem(transcript, item, "this is not a message in any known format");
    }
    transcript->format = NULL;
    return SHAPE_DOCUMENT;
}

/* The depth of the recursion is that of the JSON, which is limited. */
Shape transcript_read(Transcript *transcript, const Json *json)
{
    const Format *format = document_format(json);
    if (format) {
        transcript_begin(transcript, format);
        format->read_document(transcript, json);
        transcript->format = NULL;
        return SHAPE_DOCUMENT;
    }
    if (json->kind == JSON_ARRAY)
        return read_list(transcript, json);
    format = record_format(transcript, json);
    if (!format)
        return is_labelled(json) ? SHAPE_LABELLED : SHAPE_UNKNOWN;
    if (!transcript->format)
        transcript_begin(transcript, format);
    format->read_record(transcript, json);
    return SHAPE_RECORD;
}
