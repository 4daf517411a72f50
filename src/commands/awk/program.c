/* A whole run of awk: its settings, BEGIN, each record, and END. */
#include "commands/awk/awk.h"
#include "value/codec.h"
#include "value/edit.h"

enum { FUEL = 50000 };

static Str unescaped(Arena *arena, Str text)
{
    return codec_unescape(arena, text, ESCAPES_C);
}

static void set_up(Awk *awk)
{
    static const char *const defaults[][2] = {{"FS", " "},   {"OFS", " "}, {"RS", "\n"},
                                              {"ORS", "\n"}, {"NR", "0"},  {"SUBSEP", "\034"}};
    Arena *arena = awk->arena;
    const Value *unknown = value_hole(arena, HOLE_INPUT, (Taint){0});
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        awk_set(awk, str_of(defaults[i][0]), awk_input(arena, NULL, str_of(defaults[i][1])));
    for (Str names = STR("ARGV ENVIRON PROCINFO"); names.len;)
        awk_set(awk, str_cut(&names, ' '), value_dict(arena, NULL, NULL, 0, unknown));
    for (Str names = STR("ARGC ARGIND FILENAME RT"); names.len;)
        awk_set(awk, str_cut(&names, ' '), unknown);
    awk_set(awk, STR("$*"), value_list(arena, NULL, 0, NULL));

    const Value *delimiter = values_any(arena, frame_named(awk->frame, STR("delimiter")));
    if (delimiter)
        awk_set(awk, STR("FS"), value_edit(arena, delimiter, unescaped));
    Values settings = frame_named(awk->frame, STR("settings"));
    for (size_t i = 0; i < settings.count; i++) {
        const Table *given = NULL;
        FOR_EACH (one, arena, value_as_text(arena, settings.items[i])) {
            Str text = alt_of(one).text, name = str_cut(&text, '=');
            given = table_add(arena, given, name, awk_input(arena, one, unescaped(arena, text)));
            awk_store(awk, (AwkOperand){AWK_VARIABLE, name}, table_get(given, name));
        }
    }
}

/* A line with marks may stand for any number of lines. */
static void read_file(Awk *awk, const Value *file)
{
    Str text = alt_of(file).text, separator;
    awk_set(awk, STR("FNR"), awk_number(awk, 0));
    while (text.len && awk->now.reached) {
        bool by_line = value_known_text(awk_get(awk, STR("RS")), &separator) && separator.len == 1;
        Str line = !awk->fuel && text_is_known(text) ? text_of_mark(HOLE_LOST)
                   : by_line                         ? str_cut(&text, separator.ptr[0])
                                                     : text_blurred(text);
        text = by_line && !str_equal(line, text_of_mark(HOLE_LOST)) ? text : (Str){0};
        AwkRound round = {.target = AWK_RECORD, awk_input(awk->arena, file, line)};
        bool is_one = text_is_known(line) && !awk->skips_records;
        for (Str names = STR("NR FNR"); names.len;) {
            Str name = str_cut(&names, ' ');
            awk_set(awk, name,
                    is_one ? awk_operate(awk, STR("+"), awk_get(awk, name), awk_number(awk, 1))
                           : awk->number);
        }
        if (!is_one) /* so that one rehearsal may be enough */
            awk_store(awk, AWK_RECORD, round.value);
        (is_one ? awk_run_once : awk_repeat)(awk, &round);
    }
}

/* NULL if the program cannot be read. */
static const Value *run_program(Awk awk, Values files)
{
    PUSH(awk.arena, &awk.streams, (AwkStream){.text = {awk.arena}});
    awk.now = (AwkState){.reached = true};
    set_up(&awk);
    awk_run_items(&awk, STR("BEGIN"));
    for (size_t i = 0; i < files.count; i++) {
        AwkState before = awk.now, after = {0};
        awk.unsure += files.items[i]->count > 1;
        FOR_EACH (file, awk.arena, value_as_text(awk.arena, files.items[i])) {
            awk.now = before;
            read_file(&awk, file);
            after = awk.now = awk_either(&awk, after, awk.now);
        }
        awk.unsure -= files.items[i]->count > 1;
    }
    awk_land(&awk, JUMP_EXIT);
    awk_run_items(&awk, STR("END"));
    awk_flush(&awk);
    return awk.code.failed ? NULL : awk_stream_text(&awk, &awk.streams.items[0]);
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

static const Value *run_source(ModelFrame *frame, const Value *source, Values files)
{
    Arena *arena = frame->arena;
    Str text = alt_of(source).text;
    budget_spend(frame->analysis->budget, text.len);
    Awk awk = {frame,
               arena,
               frame->analysis->budget,
               awk_tokens(arena, text),
               source->taint,
               values_taint(files),
               .none = value_none(arena),
               value_hole(arena, HOLE_NUMBER, (Taint){0})};
    awk_check(&awk);
    awk.fuel = FUEL;
    const Value *output = NULL;
    /* The alternatives of a lone file are kept apart. */
    if (!awk.code.failed && !text_is_unknown(text))
        FOR_EACH (file, arena, files.count > 1 ? awk.none : files.items[0])
            output = value_join(
                arena, output, run_program(awk, files.count > 1 ? files : values_one(arena, file)));
    if (!output)
        report_unread(frame, text);
    return output ? output : value_hole(arena, HOLE_OUTPUT, awk.input_taint);
}

const Value *awk_output(ModelFrame *frame, Values files, Values sources)
{
    const Value *output = NULL;
    if (sources.count)
        FOR_EACH (source, frame->arena, values_text(frame->arena, sources, STR("\n")))
            output = value_join(frame->arena, output, run_source(frame, source, files));
    return output;
}
