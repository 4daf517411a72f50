/* What echo and printf print. */
#include "commands/commands.h"
#include "value/codec.h"
#include "value/edit.h"

static Str unescape_as_echo(Arena *arena, Str text, const void *unused)
{
    (void)unused;
    return codec_unescape(arena, text, ESCAPES_ECHO);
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
    return codec_unescape(arena, buf_str(&out), ESCAPES_ECHO);
}

static bool is_echo_option(Str word)
{
    for (size_t i = 1; i < word.len; i++)
        if (!word.ptr[i] || !strchr("neE", word.ptr[i]))
            return false;
    return word.len > 1 && word.ptr[0] == '-';
}

static const Value *format_echo(ModelFrame *frame, Values words)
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
    line = escapes ? value_map_text(arena, line, unescape_as_echo, NULL) : line;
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

/* One `%` and what follows it. */
typedef struct {
    char letter;
    Str flags;
    size_t width, most;
} Conversion;

static Str pad(Arena *arena, Str text, const Conversion *conversion, Str fill)
{
    enum { WIDEST = 256 };
    bool left = text_has(conversion->flags, '-');
    return text_pad(arena, text, conversion->width < WIDEST ? conversion->width : WIDEST,
                    left ? STR(" ") : fill, left ? SIDE_RIGHT : SIDE_LEFT);
}

/* A hole that is cut short is still that hole. */
static Str convert_text(Arena *arena, Str text, const void *context)
{
    const Conversion *conversion = context;
    if (conversion->letter == 'b' || conversion->letter == 'q')
        return (conversion->letter == 'b' ? unescape_as_argument : codec_shell_quote)(arena, text);
    size_t known = text_known_prefix(text).len;
    if (known == text.len || known >= conversion->most)
        return pad(arena, str_slice(text, 0, conversion->most), conversion, STR(" "));
    return conversion->most == INT64_MAX ? text : str_slice(text, 0, known + 1);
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

    Conversion conversion = {letter, flags, (size_t)columns, (size_t)most};
    if (strchr("bqsc", letter))
        return value_map_text(arena, value, convert_text, &conversion);
    if (!strchr("diuxXo", letter) || precision.len || !value_known_number(value, &number))
        return value_hole(arena, HOLE_NUMBER, value->taint);
    text = letter == 'x'   ? str_format(arena, "%llx", (long long)number)
           : letter == 'X' ? str_format(arena, "%llX", (long long)number)
           : letter == 'o' ? str_format(arena, "%llo", (long long)number)
                           : str_format(arena, "%lld", (long long)number);
    Str fill = text_has(flags, '0') ? STR("0") : STR(" ");
    return value_text_like(arena, value, pad(arena, text, &conversion, fill));
}

static void print_once(Printer *printer, const Value *format)
{
    Arena *arena = printer->arena;
    for (Str rest = alt_of(format).text; rest.len;) {
        bool converts = text_has(rest, '%');
        Str literal = codec_unescape(arena, str_cut(&rest, '%'), ESCAPES_C);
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

static const Value *format_printf(ModelFrame *frame, Values words)
{
    Arena *arena = frame->arena;
    Str first;
    size_t at = words.count > 1 && value_known_text(words.items[0], &first) && str_is(first, "--");
    const Value *formats = value_as_text(arena, words.items[at]), *result = NULL;
    FOR_EACH (format, arena, formats) {
        Printer printer = {arena, words, .next = at + 1};
        size_t before;
        do { /* the format is used again while arguments remain */
            before = printer.next;
            budget_spend_bytes(frame->analysis->budget, alt_of(format).text.len);
            print_once(&printer, format);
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

Values format_read(ModelFrame *frame, Grammar grammar, Values words, Values arguments)
{
    (void)arguments;
    return values_one(frame->arena,
                      (grammar == GRAMMAR_ECHO ? format_echo : format_printf)(frame, words));
}
