#include "value/codec.h"

#include "base/unicode.h"
#include "value/edit.h"

static const char base64_alphabet[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Too great for the radix if it is no digit. */
static size_t digit_in(Radix radix, char c)
{
    if (radix == RADIX_16)
        return digit_value(c);
    if (radix == RADIX_32)
        return str_find_byte(STR("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"), to_upper(c));
    return str_find_byte(str_of(base64_alphabet), c == '-' ? '+' : c == '_' ? '/' : c);
}

bool codec_decode(Arena *arena, Radix radix, Str text, Str *bytes)
{
    Buf out = {arena};
    unsigned pending = 0, bits = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '=')
            bits = 0;
        if (text.ptr[i] == '=' || is_space(text.ptr[i]))
            continue;
        size_t digit = digit_in(radix, text.ptr[i]);
        if (digit >> radix)
            return false;
        pending = (pending << radix | (unsigned)digit) & 0xFFFF;
        bits += radix;
        if (bits >= 8) {
            bits -= 8;
            buf_byte(&out, (char)(pending >> bits));
        }
    }
    *bytes = buf_str(&out);
    return true;
}

Str codec_base64_encode(Arena *arena, Str bytes)
{
    Buf text = {arena};
    for (size_t at = 0; at < bytes.len; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (unsigned char)str_at(bytes, at + i);
        for (size_t i = 0; i < 4; i++)
            buf_byte(&text, at + i > bytes.len ? '=' : base64_alphabet[group >> (18 - 6 * i) & 63]);
    }
    return buf_str(&text);
}

static void add_decoded_byte(Buf *out, unsigned byte)
{
    buf_byte(out, is_mark((char)byte) ? '?' : (char)byte);
}

Str codec_percent_decode(Arena *arena, Str text)
{
    Buf out = {arena};
    while (buf_add(&out, str_take_until(&text, "%")), str_take(&text, STR("%"))) {
        Str digits = text;
        uint32_t byte;
        bool is_escape = str_take_digits(&digits, 16, 2, &byte) == 2;
        add_decoded_byte(&out, is_escape ? byte : '%');
        text = is_escape ? digits : text;
    }
    return buf_str(&out);
}

Str codec_rot13(Arena *arena, Str text)
{
    char *out = arena_copy(arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++)
        if (is_alpha(out[i]))
            out[i] = (char)(out[i] + (to_lower(out[i]) < 'n' ? 13 : -13));
    return (Str){out, text.len};
}

Str codec_reverse(Arena *arena, Str text)
{
    return text_slice(arena, text, (Slice){.step = -1});
}

/* Takes what follows a backslash. */
static void unescape_one(Buf *out, Str *rest, EscapeStyle style)
{
    static const char meanings[] = "\a\b\033\033\f\n\r\t\v\\";
    bool as_echo = style == ESCAPES_ECHO || style == ESCAPES_ARGUMENT;
    char letter = rest->ptr[0];
    size_t simple = str_find_byte(STR("abeEfnrtv\\"), letter);
    bool is_octal = style == ESCAPES_ECHO ? letter == '0' : digit_value(letter) < 8;
    uint32_t number;
    *rest = str_skip(*rest, !is_octal || (as_echo && letter == '0'));
    if (simple != NOT_FOUND) {
        buf_byte(out, meanings[simple]);
    } else if (is_octal) {
        str_take_digits(rest, 8, 3, &number);
        add_decoded_byte(out, number);
    } else if (letter == 'x' && str_take_digits(rest, 16, 2, &number)) {
        add_decoded_byte(out, number);
    } else if (to_lower(letter) == 'u' &&
               str_take_digits(rest, 16, letter == 'u' ? 4 : 8, &number)) {
        utf8_add(out, number);
    } else if (letter == 'c' && as_echo) {
        rest->len = 0;
    } else if (letter == 'c' && style == ESCAPES_C && rest->len) {
        buf_byte(out, (char)(rest->ptr[0] & 0x1F));
        *rest = str_skip(*rest, 1);
    } else {
        if (as_echo || (style == ESCAPES_C && !text_has(STR("'\"?"), letter)))
            buf_byte(out, '\\');
        buf_byte(out, letter);
    }
}

Str codec_unescape(Arena *arena, Str text, EscapeStyle style)
{
    Buf out = {arena};
    while (text.len) {
        char c = text.ptr[0];
        text = str_skip(text, 1);
        if (c == '\\' && text.len)
            unescape_one(&out, &text, style);
        else
            buf_byte(&out, c);
    }
    return buf_str(&out);
}

Str codec_shell_quote(Arena *arena, Str text)
{
    text = text_replace(arena, text, STR("'"), STR("'\\''"), UNLIMITED);
    return str_concat(arena, str_concat(arena, STR("'"), text), STR("'"));
}

StrVec codec_shell_split(Arena *arena, Str text)
{
    StrVec words = {0};
    Buf word = {arena};
    bool in_word = false;
    char quote = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i], next = str_at(text, i + 1);
        if (!quote && (is_space(c) || c == '\0')) {
            if (in_word)
                PUSH(arena, &words, buf_str(&word));
            word = (Buf){arena};
            in_word = false;
            continue;
        }
        in_word = true;
        if (c == '\\' && next && (!quote || (quote == '"' && (next == '"' || next == '\\'))))
            buf_byte(&word, text.ptr[++i]);
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = quote ? 0 : c;
        else
            buf_byte(&word, c);
    }
    if (in_word)
        PUSH(arena, &words, buf_str(&word));
    return words;
}
