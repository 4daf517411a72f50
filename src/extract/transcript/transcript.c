/* Recognising a transcript by its shape. Recursion is as deep as the JSON, which is limited. */
#include "extract/transcript/reader.h"

#define UNKNOWN_MESSAGE STR("this is not a message in any known format")

void transcript_begin(Transcript *transcript, const Format *format)
{
    *transcript =
        (Transcript){transcript->arena,          transcript->lasting,       transcript->settings,
                     transcript->sink,           transcript->started,       format,
                     .scope = transcript->scope, .taken = transcript->taken};
    if (transcript->sink.begin)
        transcript->sink.begin(transcript->sink.context);
}

static const Format *document_format(const Transcript *transcript, const Json *json)
{
    for (const Format *format = table_formats; format->present; format++)
        if (json_passes(transcript->arena, json, format->document))
            return format;
    return NULL;
}

static const Format *record_format(const Transcript *transcript, const Json *json)
{
    const Format *open = transcript->format;
    if (open && json_passes(transcript->arena, json, open->record))
        return open;
    for (const Format *format = table_formats; format->present; format++)
        if (json_passes(transcript->arena, json, format->record))
            return format;
    return NULL;
}

const Format *transcript_format(const Transcript *transcript, const Json *json)
{
    const Format *format = document_format(transcript, json);
    if (!format && json->kind == JSON_ARRAY && json->first)
        format = document_format(transcript, json = json->first);
    return format ? format : record_format(transcript, json);
}

static bool is_labelled(const Json *json)
{
    return has_text(json, "type") || has_text(json, "kind") || has_text(json, "record_type");
}

void read_records(Transcript *transcript, const Json *array, const ShapeRule *first)
{
    bool any = false;
    FOR_EACH_ITEM (record, array) {
        size_t mark = transcript->taken.count;
        bool done = read_shape(transcript, record, first);
        const Format *format = done ? NULL : record_format(transcript, record);
        if (format)
            read_shape(transcript, record, format->as);
        else if (!done && !is_labelled(record))
            emit_problem(transcript, record, UNKNOWN_MESSAGE);
        any |= done || format;
        if (any)
            sweep(transcript, record, mark, SWEEP_RECORD);
    }
    if (!any && json_has_kind(array, JSON_ARRAY) && is_labelled(array->first))
        emit_problem(transcript, array, STR("these are not messages in any known format"));
}

static Recognition read_value(Transcript *transcript, const Json *json);

/* One conversation's records, or several conversations. */
static Recognition read_list(Transcript *transcript, const Json *array)
{
    bool known = false;
    FOR_EACH_ITEM (item, array)
        known = known || item->kind == JSON_ARRAY || document_format(transcript, item) ||
                record_format(transcript, item);
    if (!known)
        return FOUND_NOTHING;
    transcript->format = NULL;
    FOR_EACH_ITEM (item, array) {
        Recognition found = read_value(transcript, item);
        bool after_conversation = found == FOUND_LABEL && !transcript->format && transcript->turn;
        if (found == FOUND_NOTHING || after_conversation)
            emit_problem(transcript, item, UNKNOWN_MESSAGE);
        else if (found == FOUND_LABEL)
            sweep(transcript, item, transcript->taken.count, SWEEP_RECORD);
    }
    transcript->format = NULL;
    return FOUND_DOCUMENT;
}

static Recognition read_value(Transcript *transcript, const Json *json)
{
    const Format *whole = document_format(transcript, json);
    if (!whole && json->kind == JSON_ARRAY)
        return read_list(transcript, json);
    const Format *format = whole ? whole : record_format(transcript, json);
    if (!format)
        return is_labelled(json) ? FOUND_LABEL : FOUND_NOTHING;
    if (whole || !transcript->format)
        transcript_begin(transcript, format);
    else if (format->takes_over)
        transcript->format = format;

    size_t mark = transcript->taken.count, turn;
    read_shape(transcript, json, format->as);
    turn = transcript->turn;
    if (whole) { /* what is left lies in no turn */
        transcript->turn = 0;
        transcript->agent = (Str){0};
    }
    sweep(transcript, json, mark, SWEEP_RECORD);
    transcript->turn = turn;
    transcript->format = whole ? NULL : transcript->format;
    return whole ? FOUND_DOCUMENT : FOUND_RECORD;
}

/* The arena may have been emptied since the last value. */
static void start_value(Transcript *transcript)
{
    memset(&transcript->taken, 0, sizeof transcript->taken);
    transcript->scope = (ReadingScope){0};
    transcript->attachment_names = (Tally){0};
    transcript->open_file = (Excerpt){0};
}

Recognition transcript_read(Transcript *transcript, const Json *json)
{
    start_value(transcript);
    return read_value(transcript, json);
}

void transcript_sweep(Transcript *transcript, const Json *json)
{
    start_value(transcript);
    sweep(transcript, json, 0, SWEEP_RECORD);
}

bool transcript_probe(Transcript *transcript, const Json *json, bool only_calls)
{
    size_t found = 0;
    Transcript aside = {transcript->arena, transcript->arena, transcript->settings,
                        transcript->sink, .scope.counted = &found};
    sweep(&aside, json, 0, only_calls ? SWEEP_CALLS : SWEEP_RECORD);
    return found > 0;
}
