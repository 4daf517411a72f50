/* What sed, grep, head, tail and cut print. Each is a few edits of the lines that they select, as a
 * script of sed's is. Marks pass as ordinary characters, and a line that cannot be followed becomes
 * a hole. */
#include "commands/commands.h"
#include "commands/sed/sed.h"
#include "commands/text/line.h"
#include "value/edit.h"

typedef struct {
    int64_t first, last; /* from 1; a `last` of 0 stands for no range */
} Positions;

typedef struct {
    char letter; /* sed's `p`, `d` or `s`; or cut's `f` or `c` */
    Positions lines;
    bool from_end; /* they are counted backwards */
    const Regex *selector;
    bool negated;
    const Regex *pattern; /* this and the rest: of `s` */
    Str replacement, flags;
} LineEdit;

typedef struct {
    ModelFrame *frame;
    Budget *budget;
    VEC(LineEdit) edits;
    bool quiet;             /* it prints only what an edit does */
    VEC(Positions) columns; /* this and the rest: of cut */
    Str delimiter;          /* empty for runs of blanks */
} LineTool;

/* `1,3-5,7-` */
static bool prepare_cut(LineTool *tool, Str list)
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
        PUSH(tool->frame->arena, &tool->columns, range);
    }
    const Value *delimiter =
        values_any(tool->frame->arena, frame_named(tool->frame, STR("delimiter")));
    return tool->columns.count && (!delimiter || (value_known_text(delimiter, &tool->delimiter) &&
                                                  tool->delimiter.len == 1));
}

static bool prepare_count(LineEdit *edit, bool is_head, Str text)
{
    int64_t count;
    char sign = str_at(text, 0);
    if (!str_to_int(str_skip(text, !is_digit(sign)), &count) || count == INT64_MAX)
        return false;
    bool open = sign == (is_head ? '-' : '+');
    edit->from_end = is_head == open;
    edit->lines =
        open ? (Positions){count + is_head, INT64_MAX} : (Positions){1, count ? count : -1};
    return true;
}

static const Regex *regex_for(const LineTool *tool, Str pattern, bool any_case)
{
    PosixSyntax syntax = frame_has(tool->frame, "fixed")      ? POSIX_FIXED
                         : frame_has(tool->frame, "extended") ? POSIX_EXTENDED
                                                              : POSIX_BASIC;
    return posix_regex(tool->frame->analysis, pattern, syntax, any_case);
}

/* Escapes that change case are beyond us. */
static bool is_plain_replacement(Str text)
{
    for (size_t i = 0; i + 1 < text.len; i++)
        if (text.ptr[i] == '\\' && is_alpha(text.ptr[++i]) && !text_has(STR("nt"), text.ptr[i]))
            return false;
    return true;
}

/* We follow `s`, `d` and `p`, with at most one address. */
static bool prepare_sed(LineTool *tool, SedCommand command)
{
    SedAddress from = command.from;
    LineEdit edit = {command.letter, .negated = command.negated, .replacement = command.replacement,
                     command.flags};
    int64_t line = edit.from_end = !from.is_pattern && str_is(from.text, "$");
    if (from.is_pattern
            ? !from.text.len || !(edit.selector = regex_for(tool, from.text, from.any_case))
            : from.text.len && !line && !str_to_int(from.text, &line))
        return false;
    edit.lines = (Positions){line, line};
    if (edit.letter == 's' && command.pattern.len && is_plain_replacement(edit.replacement) &&
        !text_strip(edit.flags, STR("gpiI"), SIDE_LEFT).len)
        edit.pattern = regex_for(tool, command.pattern,
                                 text_has(edit.flags, 'i') || text_has(edit.flags, 'I'));
    PUSH(tool->frame->arena, &tool->edits, edit);
    return (edit.pattern || edit.letter == 'd' || edit.letter == 'p') && !command.to.text.len;
}

static bool prepare(LineTool *tool, Grammar grammar, Values arguments)
{
    ModelFrame *frame = tool->frame;
    const Alt *given = value_only(values_text(frame->arena, arguments, STR("\n")));
    if (!given || !arguments.count)
        return false;
    if (grammar == GRAMMAR_SED) {
        budget_spend_bytes(tool->budget, given->text.len);
        tool->quiet = frame_has(frame, "quiet");
        SedCommand command;
        for (Str script = given->text; sed_take_command(&script, &command);)
            if (!prepare_sed(tool, command))
                return false;
        return true;
    }
    if (arguments.count > 1 || !text_is_known(given->text))
        return false;
    PUSH(frame->arena, &tool->edits,
         (LineEdit){grammar == GRAMMAR_FIELDS       ? 'f'
                    : grammar == GRAMMAR_CHARACTERS ? 'c'
                                                    : 'p'});
    LineEdit *edit = tool->edits.items;
    tool->quiet = edit->letter == 'p';
    if (grammar != GRAMMAR_GREP)
        return tool->quiet ? prepare_count(edit, grammar == GRAMMAR_HEAD, given->text)
                           : prepare_cut(tool, given->text);
    edit->negated = frame_has(frame, "invert");
    return (edit->selector = regex_for(tool, given->text, frame_has(frame, "any-case")));
}

static bool is_within(Positions range, size_t position)
{
    return (int64_t)position >= range.first && (int64_t)position <= range.last;
}

static bool cut_line(const LineTool *tool, bool by_fields, Str *line)
{
    Arena *arena = tool->frame->arena;
    StrVec fields = tool->delimiter.len
                        ? text_split(arena, *line, tool->delimiter, UNLIMITED, SIDE_LEFT)
                        : text_words(arena, *line, UNLIMITED);
    StrVec kept = {0};
    for (size_t i = 0; i < (by_fields ? fields.count : line->len); i++) {
        bool is_chosen = false;
        budget_spend(tool->budget, tool->columns.count / 8);
        for (size_t k = 0; k < tool->columns.count; k++)
            is_chosen |= is_within(tool->columns.items[k], i + 1);
        if (is_chosen)
            PUSH(arena, &kept, by_fields ? fields.items[i] : str_slice(*line, i, i + 1));
    }
    /* A mark may hold the missing fields, and cut prints a line that has none at all. */
    bool is_sure =
        by_fields ? kept.count || (text_is_known(*line) && str_contains(*line, tool->delimiter))
                  : text_is_known(*line) && text_is_ascii(*line);
    *line = text_join(arena, kept, by_fields ? tool->delimiter : STR(""));
    return is_sure;
}

typedef struct {
    Str text;
    size_t number, of; /* `of` is 0 if a mark in the input may stand for more lines */
} Line;

static Truth selects(const LineTool *tool, const LineEdit *edit, Line line)
{
    if (edit->selector ? !text_is_known(line.text) : edit->lines.last && !line.of)
        return TRUTH_MAYBE;
    bool holds =
        edit->selector
            ? regex_find(edit->selector, tool->budget, line.text, 0, NULL)
            : !edit->lines.last ||
                  is_within(edit->lines, edit->from_end ? line.of + 1 - line.number : line.number);
    return truth_from(holds != edit->negated);
}

static void print_line(Buf *out, Str text)
{
    buf_add(out, text);
    buf_byte(out, '\n');
}

/* False if what it prints for this line cannot be told. */
static bool edit_line(const LineTool *tool, Line line, Buf *out)
{
    bool known = text_is_known(line.text);
    for (size_t i = 0; i < tool->edits.count; i++) {
        const LineEdit *edit = &tool->edits.items[i];
        Truth selected = selects(tool, edit, line);
        bool prints = edit->letter == 'p' || text_has(edit->flags, 'p');
        budget_spend(tool->budget, 1 + line.text.len / 8);
        if (selected == TRUTH_NO || (selected == TRUTH_MAYBE && edit->letter == 'd'))
            continue;
        if (edit->letter == 'd')
            return true;
        if (edit->letter == 's') {
            bool changed = line_substitute(tool->frame->analysis, edit->pattern, edit->replacement,
                                           text_has(edit->flags, 'g'), &line.text);
            /* A pattern cannot see into a mark, so it may wrongly miss one or swallow one. */
            if (selected == TRUTH_MAYBE ||
                (!known && (text_is_known(line.text) || (prints && !changed))))
                return false;
            prints &= changed;
        } else if (!prints && !cut_line(tool, edit->letter == 'f', &line.text)) {
            return false;
        }
        if (prints)
            print_line(out, line.text);
    }
    if (!tool->quiet)
        print_line(out, line.text);
    return true;
}

static Str edit_lines(const LineTool *tool, Str text, bool downloaded)
{
    Buf out = {tool->frame->arena};
    StrVec lines = text_lines(out.arena, text);
    size_t of = text_is_known(text) ? lines.count : 0;
    for (size_t i = 0; i < lines.count; i++) {
        size_t start = out.len;
        /* A download may be many lines of code, so nothing that is put around it can tame it. */
        if ((downloaded && text_is_unknown(lines.items[i])) ||
            !edit_line(tool, (Line){lines.items[i], i + 1, of}, &out)) {
            out.len = start;
            print_line(&out, line_stand_in(lines.items[i]));
        }
    }
    return buf_str(&out);
}

const Value *lines_output(ModelFrame *frame, Grammar grammar, const Value *text, Values arguments)
{
    Arena *arena = frame->arena;
    LineTool tool = {frame, frame->analysis->budget};
    /* With nothing to choose among, spare grep's pattern. */
    if ((grammar == GRAMMAR_GREP && text->count == 1 && !text_has(alt_of(text).text, '\n') &&
         !text_is_known(alt_of(text).text)) ||
        !prepare(&tool, grammar, arguments))
        return NULL;
    const Value *result = NULL;
    FOR_EACH (one, arena, text) {
        Str after =
            edit_lines(&tool, alt_of(one).text, one->taint.kinds & (TAINT_NETWORK | TAINT_DECODED));
        Taint added = values_taint(arguments);
        /* A downloaded word that is put into a file does not make the rest of it a download. */
        if (text_is_unknown(after))
            added = (Taint){added.kinds & ~(unsigned)(TAINT_NETWORK | TAINT_SOCKET)};
        result = value_join(arena, result,
                            value_tainted(arena, value_text_like(arena, one, after), added));
    }
    return result;
}
