/* What a program prints, reads and runs. */
#include "commands/awk/awk.h"
#include "model/files.h"
#include "model/nested.h"
#include "value/edit.h"

static bool may_be_skipped(const Awk *awk)
{
    bool waiting = awk->unsure > 0;
    for (size_t i = 0; i < JUMP_KINDS; i++)
        waiting |= awk->jumps[i].reached;
    return waiting;
}

static AwkStream *stream_for(Awk *awk, Str op, const Value *target)
{
    Str path;
    if (!target ||
        (op.ptr[0] == '>' && value_known_text(target, &path) && str_among(path, "- /dev/stdout")))
        return &awk->streams.items[0];
    budget_spend(awk->budget, awk->streams.count / 8);
    for (size_t i = 1; i < awk->streams.count; i++)
        if (awk->streams.items[i].op.ptr[0] == op.ptr[0] &&
            value_equal(awk->streams.items[i].target, target))
            return &awk->streams.items[i];
    PUSH(awk->arena, &awk->streams, (AwkStream){op, target, {awk->arena}});
    return &awk->streams.items[awk->streams.count - 1];
}

void awk_print(Awk *awk, Str op, const Value *target, const Value *text)
{
    AwkStream *stream = stream_for(awk, op, target ? value_as_text(awk->arena, target) : NULL);
    bool is_chosen = may_be_skipped(awk);
    stream->taint = taint_join(stream->taint, text->taint);
    FOR_ALTS (alt, text) {
        bool is_known = text_is_known(alt->text);
        budget_spend_bytes(awk->budget, alt->text.len);
        stream->unsure |= is_known && (is_chosen || awk->repeated || text->count > 1);
        /* A download may be many lines of code, so nothing that is put around it can tame it. */
        if (!is_known && text->taint.kinds & (TAINT_NETWORK | TAINT_DECODED))
            buf_format(&stream->text, "%.*s\n", STR_ARG(text_blurred(alt->text)));
        else
            buf_add(&stream->text, is_chosen ? text_picked(awk->arena, alt->text) : alt->text);
    }
}

const Value *awk_stream_text(const Awk *awk, AwkStream *stream)
{
    const Value *text =
        value_text_like(awk->arena, &(Value){stream->taint}, buf_str(&stream->text));
    return stream->unsure
               ? value_join(awk->arena, text, value_hole(awk->arena, HOLE_OUTPUT, stream->taint))
               : text;
}

static const Value *shell_output(Awk *awk, const Value *command, const Value *input)
{
    ModelFrame *frame = awk->frame;
    Process process = *frame->process;
    process.input = input;
    frame->analysis->uncertain++;
    Scripts scripts = nested_code(frame->analysis, &process, frame->site, LANG_SH, command);
    const Value *output = nested_run(frame->analysis, &process, frame->site, scripts, (Values){0});
    frame->analysis->uncertain--;
    return value_as_text(awk->arena, output);
}

void awk_system(Awk *awk, const Value *command, const Value *input)
{
    const Value *output = shell_output(awk, command, input);
    if (!awk->rehearsing)
        awk_print(awk, STR(""), NULL, output);
}

/* gawk takes `/inet/tcp/0/HOST/PORT` for a connection, which goes both ways. */
static bool opens_socket(Awk *awk, const Value *name)
{
    ModelFrame *frame = awk->frame;
    FOR_ALTS (alt, name) {
        if (text_matches(alt->text, STR("/inet*/*"))) {
            emit_gap(frame->analysis, frame->process, frame->site, "language",
                     STR("inline awk that uses /inet"));
            return true;
        }
    }
    return false;
}

void awk_flush(Awk *awk)
{
    ModelFrame *frame = awk->frame;
    for (size_t i = 1; i < awk->streams.count && !awk->rehearsing; i++) {
        AwkStream *stream = &awk->streams.items[i];
        const Value *text = awk_stream_text(awk, stream);
        if (opens_socket(awk, stream->target))
            continue;
        if (stream->op.ptr[0] == '|')
            awk_system(awk, stream->target, text);
        else
            files_write(frame->analysis, frame->process, frame->site, stream->target, text,
                        stream->op.len == 2 ? FILE_APPEND : 0);
    }
    awk->streams.count = awk->rehearsing ? awk->streams.count : 1;
}

void awk_getline(Awk *awk, AwkOperand target, const Value *source, bool is_command)
{
    ModelFrame *frame = awk->frame;
    const Value *text = value_hole(awk->arena, HOLE_INPUT, awk->input_taint), *line = NULL;
    awk->skips_records |= !source;
    if (!source || is_command) {
        awk_set(awk, STR("NR"), awk->number);
        awk_set(awk, STR("FNR"), awk->number);
    }
    if (source && !opens_socket(awk, value_as_text(awk->arena, source)))
        text = is_command ? shell_output(awk, source, NULL) : frame_read(frame, source, 0);
    FOR_EACH (one, awk->arena, value_as_text(awk->arena, text)) {
        StrVec lines = text_lines(awk->arena, alt_of(one).text);
        budget_spend(awk->budget, lines.count);
        for (size_t i = 0; i < lines.count; i++)
            line = value_join(awk->arena, line, value_text_like(awk->arena, one, lines.items[i]));
    }
    if (line)
        awk_store(awk, target, line);
}
