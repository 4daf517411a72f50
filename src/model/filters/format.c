/* What echo and printf print, and the statements in a piece of SQL. */
#include "model/apply/frame.h"
#include "value/codec.h"

static const Value *map_texts(Arena *arena, const Value *value, Str (*change)(Arena *, Str))
{
    const Value *result = NULL;
    value = value_as_text(arena, value);
    for (size_t i = 0; i < value->count; i++)
        result = value_join(arena, result,
                            value_text_like(arena, value, change(arena, value->alts[i].text)));
    return result;
}

static Str unescape_as_echo(Arena *arena, Str text)
{
    return codec_unescape(arena, text, true);
}

/* `%b` is `echo -e`, except that octal need not start with 0. */
static Str unescape_as_argument(Arena *arena, Str text)
{
    Buf out = {arena};
    for (size_t i = 0; i < text.len; i++) {
        buf_byte(&out, text.ptr[i]);
        if (text.ptr[i] != '\\' || i + 1 == text.len)
            continue;
        char next = text.ptr[++i];
        buf_text(&out, next >= '1' && next <= '7' ? "0" : "");
        buf_byte(&out, next);
    }
    return unescape_as_echo(arena, buf_str(&out));
}

static bool is_echo_option(Str word)
{
    for (size_t i = 1; i < word.len; i++)
        if (!word.ptr[i] || !strchr("neE", word.ptr[i]))
            return false;
    return word.len > 1 && word.ptr[0] == '-';
}

const Value *format_echo(Frame *frame, Values words)
{
    Arena *arena = frame->arena;
    bool newline = true, escapes = false;
    size_t first = 0;
    for (Str option; first < words.count && value_known_text(words.items[first], &option) &&
                     is_echo_option(option);
         first++) {
        newline &= !text_has(option, 'n');
        escapes = text_has(option, 'e') || (escapes && !text_has(option, 'E'));
    }
    const Value *line = value_join_texts(arena, first < words.count ? words.items + first : NULL,
                                         words.count - first, STR(" "));
    line = escapes ? map_texts(arena, line, unescape_as_echo) : line;
    return newline ? value_concat(arena, line, value_text(arena, STR("\n"))) : line;
}

typedef struct {
    Arena *arena;
    Values arguments, parts;
    size_t next;
} Printer;

static const Value *next_argument(Printer *printer)
{
    return printer->next < printer->arguments.count ? printer->arguments.items[printer->next++]
                                                    : value_text(printer->arena, STR(""));
}

static Str pad(Arena *arena, Str text, Str flags, size_t width, char fill)
{
    enum { WIDEST = 256 };
    Buf padding = {arena};
    bool left = text_has(flags, '-');
    while (text.len + padding.len < width && padding.len < WIDEST)
        buf_byte(&padding, left ? ' ' : fill);
    return left ? str_concat(arena, text, buf_str(&padding))
                : str_concat(arena, buf_str(&padding), text);
}

/* Text cut to `most` bytes and padded to `width`. A hole that is cut is still that hole. */
static Str fitted(Arena *arena, Str text, Str flags, size_t width, size_t most)
{
    size_t known = text_known_prefix(text).len;
    if (known == text.len || known >= most)
        return pad(arena, str_slice(text, 0, most), flags, width, ' ');
    return most == INT64_MAX ? text : str_slice(text, 0, known + 1);
}

/* `spec` is what stands between the `%` and the letter. */
static const Value *convert(Printer *printer, Str spec, char letter)
{
    Arena *arena = printer->arena;
    const Value *value = next_argument(printer);
    Str text, precision = spec, width = str_cut(&precision, '.'), flags = width;
    while (width.len && (!is_digit(width.ptr[0]) || width.ptr[0] == '0'))
        width = str_skip(width, 1);
    flags.len -= width.len;
    int64_t number = 0, columns = 0, most = letter == 'c' ? 1 : INT64_MAX;
    str_to_int(width, &columns);
    str_to_int(precision, &most);

    if (letter == 'b' || letter == 'q')
        return map_texts(arena, value, letter == 'b' ? unescape_as_argument : codec_shell_quote);
    if (letter == 's' || letter == 'c') {
        const Value *texts = value_as_text(arena, value), *result = NULL;
        for (size_t i = 0; i < texts->count; i++) {
            text = fitted(arena, texts->alts[i].text, flags, (size_t)columns, (size_t)most);
            result = value_join(arena, result, value_text_like(arena, texts, text));
        }
        return result;
    }
    if (!strchr("diuxXo", letter) || precision.len || !value_known_number(value, &number))
        return value_hole(arena, HOLE_NUMBER, value->taint);
    text = letter == 'x'   ? str_format(arena, "%llx", (long long)number)
           : letter == 'X' ? str_format(arena, "%llX", (long long)number)
           : letter == 'o' ? str_format(arena, "%llo", (long long)number)
                           : str_format(arena, "%lld", (long long)number);
    char fill = text_has(flags, '0') ? '0' : ' ';
    return value_text_like(arena, value, pad(arena, text, flags, (size_t)columns, fill));
}

static void print_once(Printer *printer, const Value *format)
{
    Arena *arena = printer->arena;
    for (Str rest = format->alts[0].text; rest.len;) {
        bool converts = text_has(rest, '%');
        Str literal = codec_unescape(arena, str_cut(&rest, '%'), false);
        PUSH(arena, &printer->parts, value_text_like(arena, format, literal));
        if (!converts)
            break;
        size_t end = 0;
        for (; end < rest.len && rest.ptr[end] && strchr("-+ #'*.0123456789lh", rest.ptr[end]);
             end++)
            if (rest.ptr[end] == '*')
                next_argument(printer);
        char letter = str_at(rest, end);
        if (letter == '(') /* a time format */
            end = str_find_byte(rest, ')') == NOT_FOUND ? rest.len : str_find_byte(rest, ')') + 1;
        PUSH(arena, &printer->parts,
             letter == '%' || !letter ? value_text(arena, STR("%"))
                                      : convert(printer, str_slice(rest, 0, end), letter));
        rest = str_skip(rest, end + 1);
    }
}

const Value *format_printf(Frame *frame, Values words)
{
    Arena *arena = frame->arena;
    Str first;
    size_t at = words.count > 1 && value_known_text(words.items[0], &first) && str_is(first, "--");
    const Value *formats = value_as_text(arena, words.items[at]), *result = NULL;
    for (size_t i = 0; i < formats->count; i++) {
        Printer printer = {arena, words, .next = at + 1};
        size_t before;
        do { /* the format is used again while arguments remain */
            before = printer.next;
            budget_spend_bytes(frame->analysis->budget, formats->alts[i].text.len);
            print_once(&printer, value_alt(arena, formats, i));
        } while (printer.next > before && printer.next < words.count);
        result =
            value_join(arena, result,
                       value_join_texts(arena, printer.parts.items, printer.parts.count, STR("")));
    }
    /* An unknown format may print any of its arguments. */
    for (size_t i = 0; i < words.count; i++)
        result = value_tainted(arena, result, words.items[i]->taint);
    return result;
}

/* The length of the comment or string that `text` starts with, or 0. */
static size_t sql_skipped(Str text)
{
    Str closer = str_starts(text, STR("--"))   ? STR("\n")
                 : str_starts(text, STR("/*")) ? STR("*/")
                 : text.ptr[0] == '\''         ? STR("'")
                                               : STR("");
    if (closer.len == 0 || str_starts(text, STR("/*!"))) /* MySQL runs these */
        return 0;
    size_t end = str_find(str_skip(text, 1), closer);
    return end == NOT_FOUND ? text.len : 1 + end + closer.len;
}

StrVec format_sql_statements(Arena *arena, Str text)
{
    StrVec statements = {0};
    Buf statement = {arena};
    for (size_t at = 0; at <= text.len;) {
        char c = at < text.len ? text.ptr[at] : ';';
        size_t skipped = at < text.len ? sql_skipped(str_skip(text, at)) : 0;
        at += skipped ? skipped : 1;
        if (c == ';') {
            if (statement.len)
                PUSH(arena, &statements, str_trim(buf_str(&statement)));
            statement = (Buf){arena};
        } else if (c == '\'') {
            buf_text(&statement, "''");
        } else if (!skipped && !is_space(c)) {
            buf_byte(&statement, to_lower(c));
        } else if (statement.len && statement.ptr[statement.len - 1] != ' ') {
            buf_byte(&statement, ' ');
        }
    }
    return statements;
}
