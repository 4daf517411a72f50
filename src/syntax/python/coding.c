/* Coding cookies. Some encodings turn what looks like a comment into code. */
#include "base/unicode.h"
#include "syntax/python/parser.h"

static Str name_after_cookie(Str comment)
{
    for (size_t at; (at = str_find(comment, STR("coding"))) != NOT_FOUND;) {
        comment = str_skip(comment, at + STR("coding").len);
        if (!str_take(&comment, STR(":")) && !str_take(&comment, STR("=")))
            continue;
        Str name = str_trim(comment);
        size_t length = 0;
        while (is_word(str_at(name, length)) || str_at(name, length) == '-' ||
               str_at(name, length) == '.')
            length++;
        if (length)
            return str_slice(name, 0, length);
    }
    return (Str){0};
}

/* A cookie is a comment on the first line, or on the second after a line without code. */
static Str find_cookie(Str text)
{
    for (int number = 0; number < 2; number++) {
        size_t end = 0;
        while (end < text.len && text.ptr[end] != '\n' && text.ptr[end] != '\r')
            end++;
        Str line = str_trim(str_slice(text, 0, end));
        if (line.len && line.ptr[0] != '#')
            break;
        Str name = name_after_cookie(line);
        if (name.len)
            return name;
        text = str_skip(text, end + (str_starts(str_skip(text, end), STR("\r\n")) ? 2 : 1));
    }
    return (Str){0};
}

static unsigned base64_digit(char c)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? found - digits : 64;
}

/* Reads the base64 that follows a `+`. */
static void decode_shifted(Str text, size_t *at, Buf *out)
{
    uint32_t bits = 0, high = 0;
    unsigned count = 0;
    if (str_at(text, *at) == '-')
        buf_byte(out, '+');
    for (unsigned digit; (digit = base64_digit(str_at(text, *at))) < 64; ++*at) {
        bits = bits << 6 | digit;
        count += 6;
        if (count < 16)
            continue;
        count -= 16;
        uint32_t unit = bits >> count & 0xFFFF;
        if (unit >> 10 != 0xD800 >> 10)
            utf8_add(out, high ? 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)) : unit);
        high = unit >> 10 == 0xD800 >> 10 ? unit : 0;
    }
    *at += str_at(text, *at) == '-';
}

static Str decode_utf7(Arena *arena, Str text)
{
    Buf out = {arena};
    for (size_t at = 0; at < text.len;) {
        char c = text.ptr[at++];
        if (c == '+')
            decode_shifted(text, &at, &out);
        else
            buf_byte(&out, c);
    }
    return buf_str(&out);
}

static Str decode_escapes(Arena *arena, Str text, bool raw)
{
    Buf out = {arena};
    for (size_t at = 0; at < text.len;) {
        if (text.ptr[at] != '\\') {
            buf_byte(&out, text.ptr[at++]);
        } else if (!raw || to_lower(str_at(text, at + 1)) == 'u') {
            at = text.len - py_unescape(str_skip(text, at + 1), false, &out).len;
        } else {
            buf_add(&out, str_slice(text, at, at + 2));
            at += 2;
        }
    }
    return buf_str(&out);
}

/* In the East Asian encodings, the byte after a non-ASCII one may belong to its character. */
static bool may_swallow_backslash(Str text)
{
    for (size_t i = 1; i < text.len; i++)
        if (text.ptr[i] == '\\' && (unsigned char)text.ptr[i - 1] >= 0x80)
            return true;
    return false;
}

static bool starts_with_any(Str name, const char *prefixes)
{
    for (Str rest = str_of(prefixes); rest.len;)
        if (str_starts(name, str_cut(&rest, ' ')))
            return true;
    return false;
}

PyCoding python_decode(Arena *arena, Str text, Span *cookie, Str *decoded)
{
    Str written = find_cookie(text);
    if (written.len == 0)
        return CODING_PLAIN;
    *cookie = (Span){written.ptr - text.ptr, written.ptr - text.ptr + written.len};
    Buf letters = {arena};
    for (size_t i = 0; i < written.len; i++)
        if (is_alpha(written.ptr[i]) || is_digit(written.ptr[i]))
            buf_byte(&letters, to_lower(written.ptr[i]));
    Str name = buf_str(&letters);

    if (starts_with_any(name,
                        "utf8 u8 ascii usascii latin iso8859 cp125 windows125 cp437 koi8 euc"))
        return CODING_PLAIN;
    if (starts_with_any(name, "gb big5 shiftjis sjis cp932 cp936 cp949 cp950"))
        return may_swallow_backslash(text) ? CODING_UNKNOWN : CODING_PLAIN;
    if (str_among(name, "utf7 u7 unicode11utf7"))
        *decoded = decode_utf7(arena, text);
    else if (str_among(name, "unicodeescape rawunicodeescape"))
        *decoded = decode_escapes(arena, text, name.ptr[0] == 'r');
    else
        return CODING_UNKNOWN;
    return str_equal(*decoded, text) ? CODING_PLAIN : CODING_DECODED;
}
