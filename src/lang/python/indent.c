/* textwrap's dedent and indent. Scripts are often written inside them, and a margin decides
 * whether Python parses and where a heredoc ends. */
#include "lang/python/interpret.h"

static size_t margin_of(Str line)
{
    size_t width = 0;
    while (str_at(line, width) == ' ' || str_at(line, width) == '\t')
        width++;
    return width;
}

typedef struct {
    Str prefix; /* to add; if there is none, the common margin is removed */
    bool adds;
} Shift;

static const Value *shift_one(Machine *m, const Value *one, const void *context)
{
    const Shift *shift = context;
    Str text = one->alts[0].text;
    size_t common = SIZE_MAX;
    budget_spend_bytes(m->budget, text.len);
    for (Str rest = text; rest.len;) {
        Str line = str_cut(&rest, '\n');
        common = margin_of(line) < line.len && margin_of(line) < common ? margin_of(line) : common;
    }
    Buf out = {m->arena};
    for (Str rest = text; rest.len;) {
        bool ends = text_has(rest, '\n');
        Str line = str_cut(&rest, '\n');
        bool is_blank = margin_of(line) == line.len;
        if (shift->adds && !is_blank)
            buf_add(&out, shift->prefix);
        buf_add(&out, shift->adds ? line : str_skip(line, is_blank ? line.len : common));
        buf_text(&out, ends ? "\n" : "");
    }
    return value_text_like(m->arena, one, buf_str(&out));
}

const Value *py_shift_lines(Machine *m, const Call *call)
{
    const Value *text = py_argument(call, 0, "text"), *prefix = py_argument(call, 1, "prefix");
    Shift shift = {.adds = prefix != NULL};
    if (!text || py_argument(call, 2, "predicate") ||
        (prefix && !value_known_text(prefix, &shift.prefix)))
        return NULL;
    return py_each(m, py_str(m, call->site, text), shift_one, &shift);
}
