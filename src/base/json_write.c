#include "base/json.h"

#include "base/unicode.h"

bool is_deceptive(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x61C || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}

static void separate(Buf *out)
{
    if (out->len && !strchr("{[:\n", out->ptr[out->len - 1]))
        buf_byte(out, ',');
}

void json_open(Buf *out, char bracket)
{
    separate(out);
    buf_byte(out, bracket);
}

void json_close(Buf *out, char bracket)
{
    buf_byte(out, bracket);
}

void json_key(Buf *out, const char *key)
{
    json_put_string(out, str_of(key));
    buf_byte(out, ':');
}

static void add_escape(Buf *out, uint32_t c)
{
    buf_format(out, "\\u%04x", c == UTF8_INVALID ? 0xFFFD : (unsigned)c);
}

void json_put_string(Buf *out, Str text)
{
    separate(out);
    buf_byte(out, '"');
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        unsigned char byte = (unsigned char)text.ptr[at];
        uint32_t c = byte < 0x80 ? (at++, byte) : utf8_next(text, &at);
        if (c != '"' && c != '\\' && c != UTF8_INVALID && !is_deceptive(c))
            continue;
        buf_add(out, str_slice(text, copied, start));
        copied = at;
        if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
            buf_byte(out, '\\');
            buf_byte(out, c == '\n' ? 'n' : c == '\t' ? 't' : (char)c);
        } else {
            add_escape(out, c);
        }
    }
    buf_add(out, str_skip(text, copied));
    buf_byte(out, '"');
}

static void put_int(Buf *out, int64_t number)
{
    separate(out);
    buf_format(out, "%lld", (long long)number);
}

void json_put_raw(Buf *out, Str json)
{
    separate(out);
    buf_add(out, json);
}

void json_put_copy(Buf *out, Str json)
{
    separate(out);
    for (size_t at = 0; at < json.len;) {
        size_t start = at;
        uint32_t c = utf8_next(json, &at);
        if (c < ' ') /* only ever white space between tokens */
            buf_byte(out, ' ');
        else if (c == UTF8_INVALID || is_deceptive(c))
            add_escape(out, c);
        else
            buf_add(out, str_slice(json, start, at));
    }
}

void json_string_field(Buf *out, const char *key, Str text)
{
    json_key(out, key);
    json_put_string(out, text);
}

void json_optional_field(Buf *out, const char *key, Str text)
{
    if (text.len)
        json_string_field(out, key, text);
}

void json_strings_field(Buf *out, const char *key, StrVec texts)
{
    json_key(out, key);
    json_open(out, '[');
    for (size_t i = 0; i < texts.count; i++)
        json_put_string(out, texts.items[i]);
    json_close(out, ']');
}

void json_int_field(Buf *out, const char *key, int64_t number)
{
    json_key(out, key);
    put_int(out, number);
}

void json_bool_field(Buf *out, const char *key, bool truth)
{
    json_key(out, key);
    json_put_raw(out, truth ? STR("true") : STR("false"));
}

void json_flag_field(Buf *out, const char *key, bool flag)
{
    if (flag)
        json_bool_field(out, key, true);
}

void json_count_field(Buf *out, const char *key, uint64_t count)
{
    if (count)
        json_int_field(out, key, (int64_t)count);
}

void json_format(Buf *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!strchr("}]%", *format)) /* a value brings its own comma */
        separate(out);
    for (Str rest = str_of(format); rest.len;) {
        size_t start = out->len;
        buf_add(out, str_cut(&rest, '%'));
        for (size_t i = start; i < out->len; i++)
            out->ptr[i] = out->ptr[i] == '\'' ? '"' : out->ptr[i];
        if (str_take(&rest, STR(".*s"))) {
            size_t length = (unsigned)va_arg(args, int);
            json_put_string(out, (Str){va_arg(args, const char *), length});
        } else if (str_take(&rest, STR("s"))) {
            json_put_string(out, str_of(va_arg(args, const char *)));
        } else if (str_take(&rest, STR("zu"))) {
            put_int(out, (int64_t)va_arg(args, size_t));
        } else if (str_take(&rest, STR("u"))) {
            put_int(out, va_arg(args, unsigned));
        } else if (str_take(&rest, STR("d"))) {
            put_int(out, va_arg(args, int));
        }
    }
    va_end(args);
}
