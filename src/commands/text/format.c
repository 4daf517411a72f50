/* What echo and printf print. */
#include "commands/commands.h"
#include "value/codec.h"
#include "value/edit.h"

static Str unescape_as_echo(Arena *arena, Str text)
{
    return codec_unescape(arena, text, ESCAPES_ECHO);
}

const Value *format_echo(Arena *arena, Values words)
{
    bool newline = true, escapes = false;
    for (Str rest;
         words.count && value_known_text(words.items[0], &rest) && str_take(&rest, STR("-"));) {
        Str letters = str_take_any(&rest, "neE");
        if (!letters.len || rest.len)
            break;
        newline &= !text_has(letters, 'n');
        escapes = text_has(letters, 'e') || (escapes && !text_has(letters, 'E'));
        words = values_slice(words, 1, words.count);
    }
    const Value *line = values_text(arena, words, STR(" "));
    line = escapes ? value_edit(arena, line, unescape_as_echo) : line;
    return newline ? value_concat(arena, line, value_text(arena, STR("\n"))) : line;
}

/* One `%` and what follows it. */
typedef struct {
    Str flags;
    int64_t width, most;
    char letter;
} Conversion;

static Str pad(Arena *arena, Str text, const Conversion *conversion, Str fill)
{
    enum { WIDEST = 256 };
    bool left = text_has(conversion->flags, '-');
    return text_pad(arena, text, conversion->width < WIDEST ? (size_t)conversion->width : WIDEST,
                    left ? STR(" ") : fill, left ? SIDE_RIGHT : SIDE_LEFT);
}

/* A hole that is cut short is still that hole. */
static Str convert_text(Arena *arena, Str text, const void *context)
{
    const Conversion *conversion = context;
    if (conversion->letter == 'b' || conversion->letter == 'q')
        return conversion->letter == 'b' ? codec_unescape(arena, text, ESCAPES_ARGUMENT)
                                         : codec_shell_quote(arena, text);
    size_t known = text_known_prefix(text).len, most = (size_t)conversion->most;
    if (known == text.len || known >= most)
        return pad(arena, str_slice(text, 0, most), conversion, STR(" "));
    return most == INT64_MAX ? text : str_slice(text, 0, known + 1);
}

static const Value *take_argument(Arena *arena, Values *arguments)
{
    const Value *first = arguments->count ? arguments->items[0] : value_text(arena, STR(""));
    *arguments = values_slice(*arguments, 1, arguments->count);
    return first;
}

/* Takes what follows a `%`, and the arguments that it uses. */
static const Value *convert(Arena *arena, Str *rest, Values *arguments)
{
    Conversion conversion = {str_take_any(rest, "-+ #'0")};
    Str precision = str_take_any(rest, "-+ #'*.0123456789lh");
    for (size_t i = 0; i < precision.len; i++)
        if (precision.ptr[i] == '*')
            take_argument(arena, arguments);
    char letter = conversion.letter = str_at(*rest, 0);
    if (letter == '(') /* a time format */
        str_cut(rest, ')');
    *rest = str_skip(*rest, 1);
    if (letter == '%' || !letter)
        return value_text(arena, STR("%"));
    conversion.most = letter == 'c' ? 1 : INT64_MAX;
    str_to_int(str_cut(&precision, '.'), &conversion.width);
    str_to_int(precision, &conversion.most);

    const Value *value = take_argument(arena, arguments);
    int64_t number;
    if (strchr("bqsc", letter))
        return value_map_text(arena, value, convert_text, &conversion);
    if (!strchr("diuxXo", letter) || precision.len || !value_known_number(value, &number) ||
        text_strip(conversion.flags, number < 0 ? STR("-") : STR("-0"), SIDE_LEFT).len)
        return value_hole(arena, HOLE_NUMBER, value->taint);
    Str text = str_format(arena,
                          letter == 'x'   ? "%llx"
                          : letter == 'X' ? "%llX"
                          : letter == 'o' ? "%llo"
                                          : "%lld",
                          (long long)number);
    Str fill = text_has(conversion.flags, '0') ? STR("0") : STR(" ");
    return value_text_like(arena, value, pad(arena, text, &conversion, fill));
}

const Value *format_printf(ModelFrame *frame, Values words, bool has_escapes)
{
    Arena *arena = frame->arena;
    Str first;
    size_t at = words.count > 1 && value_known_text(words.items[0], &first) && str_is(first, "--");
    const Value *result = NULL;
    FOR_EACH (format, arena, value_as_text(arena, words.items[at])) {
        Values arguments = values_slice(words, at + 1, words.count), parts = {0};
        /* The format is used again while arguments remain. */
        for (size_t before = SIZE_MAX;
             arguments.count < before && (arguments.count || !parts.count);) {
            before = arguments.count;
            budget_spend_bytes(frame->analysis->budget, alt_of(format).text.len);
            for (Str rest = alt_of(format).text; rest.len;) {
                Str literal = str_take_until(&rest, "%");
                PUSH(arena, &parts,
                     value_text_like(arena, format,
                                     has_escapes ? codec_unescape(arena, literal, ESCAPES_C)
                                                 : literal));
                if (str_take(&rest, STR("%")))
                    PUSH(arena, &parts, convert(arena, &rest, &arguments));
            }
        }
        result = value_join(arena, result, values_text(arena, parts, STR("")));
    }
    /* An unknown format may print any of its arguments. */
    return value_tainted(arena, result, values_taint(words));
}
