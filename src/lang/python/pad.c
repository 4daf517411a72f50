/* Widths and precisions: `ljust` and its like, and what format specifications do to text. */
#include "base/unicode.h"
#include "lang/python/interpret.h"

#define WHOLE (SIZE_MAX - 1) /* a precision that cuts nothing */

typedef struct {
    Str fill;
    char align;              /* as in a format specification, or `c` to round as `center` does */
    size_t width, precision; /* NOT_FOUND if unknown */
} Layout;

static Str first_characters(Str text, size_t count)
{
    size_t at = 0;
    for (; count > 0 && at < text.len; count--) {
        if (is_mark(text.ptr[at])) /* what is left of unknown text is still unknown text */
            return str_slice(text, 0, at + 1);
        utf8_next(text, &at);
    }
    return str_slice(text, 0, at);
}

static void add_fill(Buf *out, Str fill, size_t count)
{
    while (count-- > 0)
        buf_add(out, fill);
}

static Str laid_out(Machine *m, Str text, const Layout *layout)
{
    if (layout->precision != WHOLE)
        text = first_characters(text, layout->precision);
    size_t length = utf8_length(text);
    /* Unknown text is taken to fill its field. */
    if (!text_is_known(text) || length >= layout->width)
        return text;
    size_t room = layout->width - length;
    size_t before = layout->align == '<'   ? 0
                    : layout->align == '^' ? room / 2
                    : layout->align == 'c' ? room / 2 + (room & layout->width & 1)
                                           : room;
    size_t sign = layout->align == '=' && text.len && text_has(STR("+-"), text.ptr[0]);
    Buf out = {m->arena};
    buf_add(&out, str_slice(text, 0, sign));
    add_fill(&out, layout->fill, before);
    buf_add(&out, str_skip(text, sign));
    add_fill(&out, layout->fill, room - before);
    return buf_str(&out);
}

static const Value *lay_out(Machine *m, Site site, const Value *texts, Layout layout)
{
    if (layout.width == 0 && layout.precision == WHOLE)
        return texts;
    if (layout.width > LIMIT_EVAL_WIDTH || layout.precision == NOT_FOUND)
        return value_join(m->arena, texts, py_blur(m, site, texts));
    const Value *result = NULL;
    for (size_t i = 0; i < texts->count; i++) {
        const Value *one = value_alt(m->arena, texts, i);
        budget_spend_bytes(m->budget, one->alts[0].text.len + layout.width);
        result =
            value_join(m->arena, result,
                       value_text_like(m->arena, one, laid_out(m, one->alts[0].text, &layout)));
    }
    return result;
}

const Value *py_justify(Machine *m, const Call *call)
{
    const Value *width = py_argument(call, 0, NULL), *fill = py_argument(call, 1, NULL);
    bool zeros = str_is(call->name, "zfill");
    Layout layout = {zeros ? STR("0") : STR(" "), .width = NOT_FOUND, WHOLE};
    layout.align = zeros                         ? '='
                   : str_is(call->name, "ljust") ? '<'
                   : str_is(call->name, "rjust") ? '>'
                                                 : 'c';
    int64_t number;
    if (width && value_known_number(width, &number) &&
        (!fill || (value_known_text(fill, &layout.fill) && utf8_length(layout.fill) == 1)))
        layout.width = number < 0 ? 0 : (size_t)number;
    return lay_out(m, call->site, call->args.self, layout);
}

/* `absent` if there are no digits; NOT_FOUND if the number comes from elsewhere. */
static size_t take_number(Str *style, size_t absent)
{
    size_t digits = 0;
    while (is_digit(str_at(*style, digits)))
        digits++;
    int64_t number;
    bool parsed = str_to_int(str_slice(*style, 0, digits), &number);
    *style = str_skip(*style, digits);
    char next = str_at(*style, 0);
    return next == '*' || next == '{' || is_mark(next) ? NOT_FOUND
           : parsed                                    ? (size_t)number
           : digits                                    ? NOT_FOUND
                                                       : absent;
}

static void take_sizes(Str style, Layout *layout)
{
    layout->width = take_number(&style, 0);
    layout->precision = str_take(&style, STR(".")) ? take_number(&style, 0) : WHOLE;
}

const Value *py_pad_braces(Machine *m, Site site, const Value *texts, Str style)
{
    Layout layout = {STR(" "), '<'};
    size_t at = 0;
    if (style.len)
        utf8_next(style, &at);
    bool has_fill = text_has(STR("<>^="), str_at(style, at));
    if (has_fill || text_has(STR("<>^="), str_at(style, 0))) {
        layout.fill = has_fill ? str_slice(style, 0, at) : layout.fill;
        layout.align = style.ptr[has_fill ? at : 0];
        style = str_skip(style, has_fill ? at + 1 : 1);
    }
    if (!has_fill && str_at(style, 0) == '0')
        layout.fill = STR("0");
    take_sizes(style, &layout);
    return lay_out(m, site, texts, layout);
}

const Value *py_pad_percent(Machine *m, Site site, const Value *texts, Str style)
{
    Layout layout = {STR(" "), '>'};
    for (; style.len && text_has(STR("-+ #0"), style.ptr[0]); style = str_skip(style, 1))
        layout.align = style.ptr[0] == '-' ? '<' : layout.align;
    take_sizes(style, &layout);
    return lay_out(m, site, texts, layout);
}
