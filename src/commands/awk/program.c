/* A whole run of awk: its settings, BEGIN, each record, and END. */
#include "commands/awk/awk.h"
#include "value/codec.h"
#include "value/edit.h"

enum { FUEL = 100000 };

static Str unescaped(Arena *arena, Str text, const void *unused)
{
    (void)unused;
    return codec_unescape(arena, text, ESCAPES_C);
}

static void set_up(Awk *awk)
{
    static const char *const defaults[][2] = {{"FS", " "},       {"$FS", " "},  {"OFS", " "},
                                              {"RS", "\n"},      {"ORS", "\n"}, {"NR", "0"},
                                              {"SUBSEP", "\034"}};
    Arena *arena = awk->arena;
    const Value *unknown = value_hole(arena, HOLE_INPUT, (Taint){0});
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        awk_set(awk, str_of(defaults[i][0]), value_text(arena, str_of(defaults[i][1])));
    for (Str names = STR("ARGV ENVIRON PROCINFO"); names.len;)
        awk_set(awk, str_cut(&names, ' '), value_dict(arena, NULL, NULL, 0, unknown));
    for (Str names = STR("ARGC ARGIND FILENAME RT"); names.len;)
        awk_set(awk, str_cut(&names, ' '), unknown);

    const Value *delimiter = values_any(arena, frame_named(awk->frame, STR("delimiter")));
    if (delimiter)
        awk_set(awk, STR("FS"), value_map_text(arena, delimiter, unescaped, NULL));
    Values settings = frame_named(awk->frame, STR("settings"));
    for (size_t i = 0; i < settings.count; i++) {
        const Table *given = NULL;
        FOR_EACH (one, arena, value_as_text(arena, settings.items[i])) {
            Str text = alt_of(one).text, name = str_cut(&text, '=');
            const Value *value = value_text_like(arena, one, unescaped(arena, text, NULL));
            given = table_set(arena, given, name, value_join(arena, table_get(given, name), value));
            awk_set(awk, name, table_get(given, name));
        }
    }
}

static void count_record(Awk *awk, bool is_sure)
{
    for (Str names = STR("NR FNR"); names.len;) {
        Str name = str_cut(&names, ' ');
        awk_set(awk, name,
                is_sure ? awk_operate(awk, STR("+"), awk_get(awk, name), awk_number(awk, 1))
                        : awk_unknown_number(awk));
    }
}

/* A line with marks may stand for any number of lines. */
static void read_file(Awk *awk, const Value *file)
{
    Str text = alt_of(file).text, separator;
    awk->input_taint = taint_join(awk->input_taint, file->taint);
    awk_set(awk, STR("FNR"), awk_number(awk, 0));
    while (text.len && awk->now.reached) {
        bool by_line = value_known_text(awk_get(awk, STR("RS")), &separator) && separator.len == 1;
        Str line = !awk->fuel && text_is_known(text) ? text_of_mark(HOLE_LOST)
                   : by_line                         ? str_cut(&text, separator.ptr[0])
                                                     : text_blurred(text);
        text = by_line && !str_equal(line, text_of_mark(HOLE_LOST)) ? text : (Str){0};
        const Value *record = value_text_like(awk->arena, file, line);
        bool is_one = text_is_known(line) && !awk->skips_records;
        count_record(awk, is_one);
        if (is_one) {
            awk_store(awk, NULL, record);
            awk_evaluate(awk, &awk->program->rules);
            awk_land(awk, JUMP_NEXT);
        } else {
            awk_store(awk, NULL, record);
            awk_repeat(awk, NULL, record, &awk->program->rules, JUMP_NEXT);
        }
    }
}

static const Value *run_program(Awk awk, Values files)
{
    PUSH(awk.arena, &awk.streams, (AwkStream){.text = {awk.arena}});
    set_up(&awk);
    awk_evaluate(&awk, &awk.program->begin);
    for (size_t i = 0; i < files.count; i++) {
        AwkState before = awk.now;
        /* Each alternative starts from the same state, and they all meet as `break`s would. */
        AwkState after = {0};
        awk.unsure += files.items[i]->count > 1;
        FOR_EACH (file, awk.arena, value_as_text(awk.arena, files.items[i])) {
            awk.now = before;
            read_file(&awk, file);
            awk.jumps[JUMP_BREAK] = after;
            awk_land(&awk, JUMP_BREAK);
            after = awk.now;
        }
        awk.unsure -= files.items[i]->count > 1;
    }
    awk_land(&awk, JUMP_EXIT);
    awk_evaluate(&awk, &awk.program->end);
    awk_flush(&awk);
    return awk_stream_text(&awk, &awk.streams.items[0]);
}

/* awk would refuse a program that is wrong, but ours may be the fault. */
static void report_unread(ModelFrame *frame, Str text)
{
    bool prints = str_contains(text, STR("print"));
    const char *used = str_contains(text, STR("system"))    ? "system"
                       : str_contains(text, STR("getline")) ? "getline"
                       : prints && text_has(text, '|')      ? "|"
                       : prints && text_has(text, '>')      ? ">"
                                                            : NULL;
    if (used)
        emit_gap(frame->analysis, frame->process, frame->site, "language",
                 str_format(frame->arena, "awk that cannot be read, and that uses %s", used));
}

Values awk_read(ModelFrame *frame, Grammar grammar, Values files, Values sources)
{
    (void)grammar;
    Arena *arena = frame->arena;
    const Value *output = NULL,
                *unknown = value_hole(arena, HOLE_OUTPUT, values_any(arena, files)->taint);
    if (sources.count == 0)
        return sources;
    FOR_EACH (source, arena, value_join_texts(arena, sources.items, sources.count, STR("\n"))) {
        Str text = alt_of(source).text;
        budget_spend(frame->analysis->budget, text.len);
        const AwkProgram *program =
            text_is_unknown(text) ? NULL : awk_parse(arena, frame->analysis->budget, text);
        Awk awk = {frame,
                   arena,
                   program,
                   {.reached = true},
                   .fuel = FUEL,
                   .code_taint = source->taint,
                   .input_taint = unknown->taint};
        if (!program) {
            report_unread(frame, text);
            output = value_join(arena, output, unknown);
        } else if (files.count > 1) {
            output = value_join(arena, output, run_program(awk, files));
        } else {
            FOR_EACH (file, arena, files.items[0])
                output = value_join(arena, output, run_program(awk, values_one(arena, file)));
        }
    }
    return values_one(arena, output);
}
