/* White space: what format specifications do to text, and textwrap's margins. Scripts are often
 * written inside `dedent`, and a margin decides whether Python parses and where a heredoc ends. */
#include "base/unicode.h"
#include "lang/python/interpret.h"

/* 0 if there are no digits; NOT_FOUND if the number comes from elsewhere. */
static size_t take_number(Str *style)
{
    Str digits = str_take_any(style, "0123456789");
    int64_t number = 0;
    char next = str_at(*style, 0);
    bool is_known = next != '*' && next != '{' && !is_mark(next);
    return is_known && (!digits.len || str_to_int(digits, &number)) ? (size_t)number : NOT_FOUND;
}

/* `sizes` is a width, a precision or both. */
static const Value *lay_out(Machine *m, const Value *texts, Str sizes, Str fill, Side sides)
{
    size_t width = take_number(&sizes);
    if (str_take(&sizes, STR("."))) {
        size_t precision = take_number(&sizes);
        width = precision > INT32_MAX ? NOT_FOUND : width;
        if (precision <= INT32_MAX)
            texts = ev_slice(m, texts, NULL, value_number(m->arena, (int64_t)precision), NULL);
    }
    return ev_pad(m, texts, width, fill, sides);
}

const Value *py_pad_braces(Machine *m, const Value *texts, Str style)
{
    size_t at = 0;
    if (style.len)
        utf8_next(style, &at);
    bool has_fill = text_has(STR("<>^="), str_at(style, at));
    Str fill = has_fill ? str_slice(style, 0, at) : STR(" ");
    style = str_skip(style, has_fill ? at : 0);
    char align = text_has(STR("<>^="), str_at(style, 0)) ? style.ptr[0] : '\0';
    style = str_skip(style, align != '\0');
    fill = !has_fill && str_at(style, 0) == '0' ? STR("0") : fill;
    return lay_out(m, texts, style, fill,
                   align == '^'             ? SIDE_BOTH
                   : !align || align == '<' ? SIDE_RIGHT
                                            : SIDE_LEFT);
}

const Value *py_pad_percent(Machine *m, const Value *texts, Str style)
{
    Side sides = text_has(str_take_any(&style, "-+ #0"), '-') ? SIDE_RIGHT : SIDE_LEFT;
    return lay_out(m, texts, style, STR(" "), sides);
}

static const Value *fill_with_zeros(Machine *m, const Call *call)
{
    const Value *one = call->args.self, *given = ev_argument(call, 0);
    Str text = alt_of(one).text;
    int64_t width;
    if (!given || !value_known_number(given, &width))
        return ev_pad(m, one, NOT_FOUND, STR("0"), SIDE_LEFT);
    int64_t sign = text.len && text_has(STR("+-"), text.ptr[0]);
    const Value *digits = value_text_like(m->arena, one, str_skip(text, sign));
    return value_concat(m->arena, value_text_like(m->arena, one, str_slice(text, 0, sign)),
                        ev_pad(m, digits, width > sign ? width - sign : 0, STR("0"), SIDE_LEFT));
}

static size_t margin_of(Str line)
{
    return str_take_any(&line, " \t").len;
}

/* Adds a prefix to each line or, if that is NULL, removes the common margin. */
static Str shifted(Arena *arena, Str text, const void *prefix)
{
    StrVec lines = text_split(arena, text, STR("\n"), UNLIMITED, SIDE_LEFT);
    size_t common = SIZE_MAX;
    for (size_t i = 0; i < lines.count; i++) {
        size_t margin = margin_of(lines.items[i]);
        common = margin < lines.items[i].len && margin < common ? margin : common;
    }
    for (Str *line = lines.items; line < lines.items + lines.count; line++) {
        bool is_blank = margin_of(*line) == line->len;
        *line = !prefix    ? str_skip(*line, is_blank ? line->len : common)
                : is_blank ? *line
                           : str_concat(arena, *(const Str *)prefix, *line);
    }
    return text_join(arena, lines, STR("\n"));
}

static const Value *shift_lines(Machine *m, const Call *call)
{
    const Value *given = ev_argument(call, 0);
    Str prefix;
    if (ev_argument(call, 1) || (given && !value_known_text(given, &prefix)))
        return NULL;
    budget_spend(m->budget, alt_of(call->args.self).text.len / 4);
    return value_map_text(m->arena, call->args.self, shifted, given ? &prefix : NULL);
}

const NamedNative py_layout_natives[] = {
    {STR_INIT("zero-fill"), fill_with_zeros, NATIVE_OF_TEXT},
    {STR_INIT("shift-lines"), shift_lines, NATIVE_OF_TEXT},
    {{0}},
};
