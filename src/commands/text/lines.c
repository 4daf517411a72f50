/* Folding the text tools, line by line: tr, cut, head, tail, grep and sed. Marks pass as
 * ordinary characters. A line that cannot be followed becomes a hole. */
#include "commands/sed/sed.h"
#include "model/posix_regex.h"
#include "value/codec.h"
#include "value/edit.h"

enum { BYTES = 256, DELETED = -1 };

typedef struct {
    int64_t first, last;
} Positions;

typedef struct {
    ModelFrame *frame;
    Grammar grammar;
    VEC(Positions) ranges; /* of fields, characters or lines */
    Str delimiter;         /* empty for runs of blanks */
    bool inverted;         /* grep's -v, tr's -c */
    bool from_end;         /* the lines' one range counts backwards */
    const Regex *pattern;
    const Sed *sed;
    int map[BYTES];
} Tool;

/* `1,3-5,7-` */
static bool parse_ranges(Tool *tool, Str list)
{
    while (list.len) {
        Str last = str_cut(&list, ',');
        bool spans = text_has(last, '-');
        Str first = str_cut(&last, '-');
        Positions range = {1, INT64_MAX};
        if ((first.len && !str_to_int(first, &range.first)) ||
            (last.len && !str_to_int(last, &range.last)))
            return false;
        range.last = spans ? range.last : range.first;
        PUSH(tool->frame->arena, &tool->ranges, range);
    }
    return tool->ranges.count > 0;
}

static bool in_ranges(const Tool *tool, int64_t position)
{
    budget_spend(tool->frame->analysis->budget, tool->ranges.count / 8);
    for (size_t i = 0; i < tool->ranges.count; i++)
        if (position >= tool->ranges.items[i].first && position <= tool->ranges.items[i].last)
            return true;
    return false;
}

static bool parse_count(Tool *tool, Str text)
{
    int64_t count;
    char sign = str_at(text, 0);
    if (!str_to_int(str_skip(text, !is_digit(sign)), &count) || count == INT64_MAX)
        return false;
    bool is_head = tool->grammar == GRAMMAR_HEAD, open = sign == (is_head ? '-' : '+');
    tool->from_end = is_head == open;
    PUSH(tool->frame->arena, &tool->ranges,
         open ? (Positions){count + is_head, INT64_MAX} : (Positions){1, count});
    return true;
}

/* One of tr's sets, with its ranges and classes written out. */
static bool expand_set(Arena *arena, Str set, Str *characters)
{
    static const char *const classes[][2] = {
        {"[:lower:]", "a-z"},       {"[:upper:]", "A-Z"}, {"[:alpha:]", "A-Za-z"},
        {"[:alnum:]", "0-9A-Za-z"}, {"[:digit:]", "0-9"}, {"[:space:]", "\t-\r "},
        {"[:blank:]", "\t "},
    };
    Buf plain = {arena}, out = {arena};
    for (set = codec_unescape(arena, set, ESCAPES_C); set.len;) {
        size_t class = 0;
        while (class < COUNT_OF(classes) && !str_take(&set, str_of(classes[class][0])))
            class ++;
        if (class < COUNT_OF(classes)) {
            buf_text(&plain, classes[class][1]);
            continue;
        }
        if (str_starts(set, STR("[:")) || set.ptr[0] & 0x80)
            return false;
        buf_byte(&plain, set.ptr[0]);
        set = str_skip(set, 1);
    }
    for (size_t i = 0; i < plain.len; i++) {
        int low = (unsigned char)plain.ptr[i];
        int high =
            i + 2 < plain.len && plain.ptr[i + 1] == '-' ? (unsigned char)plain.ptr[i += 2] : low;
        for (int c = low; c <= high; c++)
            buf_byte(&out, (char)c);
    }
    *characters = buf_str(&out);
    return true;
}

static bool parse_sets(Tool *tool, Values sets)
{
    Arena *arena = tool->frame->arena;
    bool deletes = frame_has(tool->frame, "delete");
    Str from, to = {0};
    if (sets.count != (deletes ? 1 : 2) || !expand_set(arena, alt_of(sets.items[0]).text, &from) ||
        !(deletes || (expand_set(arena, alt_of(sets.items[1]).text, &to) && to.len)))
        return false;
    budget_spend(tool->frame->analysis->budget, BYTES / 8 + from.len);
    for (int c = 0; c < BYTES; c++) {
        size_t at = str_find_last_byte(from, (char)c);
        bool chosen = (at != NOT_FOUND) != tool->inverted && !is_mark((char)c);
        tool->map[c] = !chosen ? c : deletes ? DELETED : to.ptr[at < to.len ? at : to.len - 1];
    }
    return true;
}

/* False if the arguments are beyond us. */
static bool prepare(Tool *tool, Values arguments)
{
    ModelFrame *frame = tool->frame;
    for (size_t i = 0; i < arguments.count; i++) {
        const Alt *argument = value_only_of(arguments.items[i], ALT_TEXT);
        if (!argument || (tool->grammar != GRAMMAR_SED && !text_is_known(argument->text)))
            return false;
    }
    tool->inverted = frame_has(frame, "invert");
    if (tool->grammar == GRAMMAR_SED) {
        Str script =
            alt_of(value_join_texts(frame->arena, arguments.items, arguments.count, STR("\n")))
                .text;
        budget_spend_bytes(frame->analysis->budget, script.len);
        return arguments.count && (tool->sed = sed_prepare(frame, sed_parse(frame->arena, script)));
    }
    if (tool->grammar == GRAMMAR_TR)
        return parse_sets(tool, arguments);
    if (arguments.count != 1)
        return false;
    Str text = alt_of(arguments.items[0]).text;
    if (tool->grammar == GRAMMAR_HEAD || tool->grammar == GRAMMAR_TAIL)
        return parse_count(tool, text);
    if (tool->grammar == GRAMMAR_GREP) {
        PosixSyntax syntax = frame_has(frame, "fixed")      ? POSIX_FIXED
                             : frame_has(frame, "extended") ? POSIX_EXTENDED
                                                            : POSIX_BASIC;
        tool->pattern = posix_regex(frame->analysis, text, syntax, frame_has(frame, "any-case"));
        return tool->pattern != NULL;
    }
    const Value *delimiter = values_any(frame->arena, frame_named(frame, STR("delimiter")));
    return parse_ranges(tool, text) &&
           (!delimiter ||
            (value_known_text(delimiter, &tool->delimiter) && tool->delimiter.len == 1));
}

static Str take_field(const Tool *tool, Str *rest)
{
    if (tool->delimiter.len)
        return str_cut(rest, tool->delimiter.ptr[0]);
    Str text = str_trim(*rest);
    size_t end = 0;
    while (end < text.len && !is_space(text.ptr[end]))
        end++;
    *rest = str_skip(text, end);
    return str_slice(text, 0, end);
}

static bool print_fields(const Tool *tool, Str line, Buf *out)
{
    size_t taken = 0;
    Str rest = line;
    for (int64_t position = 1; rest.len; position++) {
        Str field = take_field(tool, &rest);
        if (in_ranges(tool, position)) {
            buf_add(out, taken++ ? tool->delimiter : STR(""));
            buf_add(out, field);
        }
    }
    /* A mark may hold the missing fields, and cut prints a line that has none at all. */
    if (taken == 0 && (!text_is_known(line) || !str_contains(line, tool->delimiter)))
        return false;
    buf_byte(out, '\n');
    return true;
}

static bool print_characters(const Tool *tool, Str line, Buf *out)
{
    for (size_t i = 0; i < line.len; i++) {
        if (line.ptr[i] & 0x80)
            return false;
        if (in_ranges(tool, (int64_t)i + 1))
            buf_byte(out, line.ptr[i]);
    }
    buf_byte(out, '\n');
    return true;
}

static bool print_line(const Tool *tool, Line line, int64_t lines, Buf *out)
{
    bool kept;
    switch (tool->grammar) {
    case GRAMMAR_SED:
        return sed_line(tool->sed, line, out);
    case GRAMMAR_FIELDS:
        return print_fields(tool, line.text, out);
    case GRAMMAR_CHARACTERS:
        return print_characters(tool, line.text, out);
    case GRAMMAR_GREP:
        kept = !text_is_known(line.text) || regex_find(tool->pattern, tool->frame->analysis->budget,
                                                       line.text, 0, NULL) != tool->inverted;
        break;
    default:
        kept = !line.counted ||
               in_ranges(tool, tool->from_end ? lines + 1 - line.number : line.number);
    }
    if (kept)
        line_print(out, line.text);
    return true;
}

static Str run_lines(const Tool *tool, Str text, bool downloaded)
{
    Buf out = {tool->frame->arena};
    int64_t lines = 0;
    for (Str rest = text; rest.len; str_cut(&rest, '\n'))
        lines++;
    Line line = {.counted = text_is_known(text)};
    for (Str rest = text; rest.len;) {
        line.text = str_cut(&rest, '\n');
        line.last = ++line.number == lines;
        size_t start = out.len;
        budget_spend(tool->frame->analysis->budget, 1 + line.text.len / 8);
        /* A download may be many lines of code, so nothing that is put around it can tame it. */
        if ((downloaded && text_is_unknown(line.text)) || !print_line(tool, line, lines, &out)) {
            out.len = start;
            line_print(&out, line_stand_in(line.text));
        }
    }
    return buf_str(&out);
}

static Str translate(const Tool *tool, Str text, bool tainted)
{
    Buf out = {tool->frame->arena};
    bool makes_name = tool->inverted && !tainted && tool->map['/'] != '/' && tool->map[' '] != ' ';
    budget_spend_bytes(tool->frame->analysis->budget, text.len);
    for (size_t i = 0; i < text.len; i++) {
        int c = tool->map[(unsigned char)text.ptr[i]];
        if (c != DELETED)
            buf_byte(&out, makes_name && is_open_hole((char)c) && (char)c != HOLE_LOST ? HOLE_TEMP
                                                                                       : (char)c);
    }
    return buf_str(&out);
}

static const Value *run_tool(const Tool *tool, const Value *one, Taint added)
{
    Arena *arena = tool->frame->arena;
    Str before = alt_of(one).text;
    unsigned kinds = one->taint.kinds & ~(unsigned)(TAINT_OUTSIDE_FILE | TAINT_ASSUMED);
    Str after = tool->grammar == GRAMMAR_TR
                    ? translate(tool, before, kinds != 0)
                    : run_lines(tool, before, kinds & (TAINT_NETWORK | TAINT_DECODED));
    /* A downloaded word that is put into a file does not make the rest of it a download. */
    if (text_is_unknown(after))
        added = (Taint){added.kinds & ~(unsigned)(TAINT_NETWORK | TAINT_SOCKET)};
    return value_tainted(arena, value_text_like(arena, one, after), added);
}

Values lines_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    Arena *arena = frame->arena;
    const Value *text = value_join_texts(arena, input.items, input.count, STR("")), *result = NULL;
    if (grammar == GRAMMAR_GREP && text->count == 1 && !text_has(alt_of(text).text, '\n') &&
        !text_is_known(alt_of(text).text))
        return (Values){0}; /* nothing to choose among, so spare the pattern */
    Tool *tool = NEW(arena, Tool);
    tool->frame = frame;
    tool->grammar = grammar;
    if (!prepare(tool, arguments))
        return (Values){0};
    FOR_EACH (one, arena, text)
        result =
            value_join(arena, result, run_tool(tool, one, values_any(arena, arguments)->taint));
    return values_one(arena, result);
}
