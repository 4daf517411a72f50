#include "report/style.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/unicode.h"

const Style style_plain = {"", "", "", "", "", "", "", ""};
const Style style_colour = {
    .red = "\033[1;31m",
    .yellow = "\033[1;33m",
    .green = "\033[1;32m",
    .blue = "\033[1;34m",
    .cyan = "\033[1;36m",
    .bold = "\033[1m",
    .dim = "\033[2m",
    .reset = "\033[0m",
};

const char *style_of_action(const Style *style, Action action)
{
    return action == ACTION_DENY ? style->red : action == ACTION_ASK ? style->yellow : style->cyan;
}

const char *style_of_verdict(const Style *style, Verdict verdict)
{
    return verdict == VERDICT_DENY  ? style->red
           : verdict == VERDICT_ASK ? style->yellow
                                    : style->green;
}

void style_add(Buf *out, const Style *style, const char *colour, Str text)
{
    buf_text(out, colour);
    escape_line(out, text);
    buf_text(out, style->reset);
}

static void escape(Buf *out, Str text, bool keep_layout)
{
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        uint32_t c = utf8_next(text, &at);
        bool layout = c == '\n' || c == '\t';
        if (layout ? keep_layout : c != UTF8_INVALID && !is_deceptive(c))
            continue;
        buf_add(out, str_slice(text, copied, start));
        copied = at;
        if (layout || c == '\r')
            buf_text(out, c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
        else if (c == UTF8_INVALID || c < 0x80)
            buf_format(out, "\\x%02x", (unsigned char)text.ptr[start]);
        else
            buf_format(out, "\\u%04x", (unsigned)c);
    }
    buf_add(out, str_skip(text, copied));
}

void escape_line(Buf *out, Str text)
{
    escape(out, text, false);
}

void escape_lines(Buf *out, Str text)
{
    escape(out, text, true);
}

size_t character_start(Str text, size_t offset)
{
    for (int back = 0; back < 3 && offset > 0 && (str_at(text, offset) & 0xC0) == 0x80; back++)
        offset--;
    return offset;
}

Str abridge(Arena *arena, Str output, size_t limit, uint64_t missing)
{
    if (output.len <= limit && !missing)
        return str_copy(arena, output);
    size_t half = (output.len < limit ? output.len : limit) / 2;
    size_t head = character_start(output, half), tail = output.len - half;
    for (int skipped = 0; skipped < 3 && (str_at(output, tail) & 0xC0) == 0x80; skipped++)
        tail++;
    Buf out = {arena};
    buf_add(&out, str_slice(output, 0, head));
    unsigned long long left_out = tail - head + missing;
    buf_format(&out, "\n[stile: %llu bytes are left out here]\n", left_out);
    buf_add(&out, str_skip(output, tail));
    return buf_str(&out);
}

void escape_brief(Buf *out, Str text)
{
    escape_line(out, str_slice(text, 0, character_start(text, LIMIT_SHOWN_VALUE)));
    if (text.len > LIMIT_SHOWN_VALUE)
        buf_text(out, "…");
}
