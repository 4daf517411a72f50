#include "value/codec.h"

#include "base/unicode.h"
#include "value/edit.h"

static const char base64_alphabet[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int base64_digit(char c)
{
    const char *at = c ? strchr(base64_alphabet, c == '-' ? '+' : c == '_' ? '/' : c) : NULL;
    return at ? (int)(at - base64_alphabet) : -1;
}

static int base32_digit(char c)
{
    return is_alpha(c) ? to_upper(c) - 'A' : c >= '2' && c <= '7' ? c - '2' + 26 : -1;
}

static int hex_digit(char c)
{
    return digit_value(c) < 16 ? (int)digit_value(c) : -1;
}

static bool decode_bytes(Arena *arena, Str text, int (*digit)(char), unsigned width, Str *out)
{
    Buf bytes = {arena};
    unsigned pending = 0, bits = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '=')
            bits = 0;
        if (text.ptr[i] == '=' || is_space(text.ptr[i]))
            continue;
        int value = digit(text.ptr[i]);
        if (value < 0)
            return false;
        pending = (pending << width | (unsigned)value) & 0xFFFF;
        bits += width;
        if (bits >= 8) {
            bits -= 8;
            buf_byte(&bytes, (char)(pending >> bits));
        }
    }
    *out = buf_str(&bytes);
    return true;
}

static bool decode(Arena *arena, Str text, int (*digit)(char), unsigned width, Str *out)
{
    if (!decode_bytes(arena, text, digit, width, out))
        return false;
    *out = text_from_bytes(arena, *out);
    return true;
}

bool codec_base64_bytes(Arena *arena, Str text, Str *out)
{
    return decode_bytes(arena, text, base64_digit, 6, out);
}

bool codec_base64_decode(Arena *arena, Str text, Str *out)
{
    return decode(arena, text, base64_digit, 6, out);
}

bool codec_base32_decode(Arena *arena, Str text, Str *out)
{
    return decode(arena, text, base32_digit, 5, out);
}

bool codec_hex_decode(Arena *arena, Str text, Str *out)
{
    return decode(arena, text, hex_digit, 4, out);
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

/* Reads up to `most` digits and returns how many there were. */
static size_t read_digits(Str text, size_t *at, unsigned base, size_t most, uint32_t *number)
{
    size_t count = 0;
    for (*number = 0; count < most && digit_value(str_at(text, *at)) < base; count++)
        *number = *number * base + digit_value(text.ptr[(*at)++]);
    return count;
}

Str codec_percent_decode(Arena *arena, Str text)
{
    Buf out = {arena};
    for (size_t i = 0; i < text.len; i++) {
        size_t end = i + 1;
        uint32_t byte;
        if (text.ptr[i] == '%' && read_digits(text, &end, 16, 2, &byte) == 2) {
            add_decoded_byte(&out, byte);
            i += 2;
        } else {
            buf_byte(&out, text.ptr[i]);
        }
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

/* Decodes the escape whose letter is at `*at`. */
static void unescape_one(Buf *out, Str text, size_t *at, bool echo)
{
    static const char letters[] = "abeEfnrtv\\", meanings[] = "\a\b\033\033\f\n\r\t\v\\";
    char letter = text.ptr[(*at)++];
    const char *simple = letter ? strchr(letters, letter) : NULL;
    uint32_t number;
    if (simple) {
        buf_byte(out, meanings[simple - letters]);
    } else if (echo ? letter == '0' : digit_value(letter) < 8) {
        *at -= !echo;
        read_digits(text, at, 8, 3, &number);
        add_decoded_byte(out, number);
    } else if (letter == 'x' && read_digits(text, at, 16, 2, &number)) {
        add_decoded_byte(out, number);
    } else if (to_lower(letter) == 'u' &&
               read_digits(text, at, 16, letter == 'u' ? 4 : 8, &number)) {
        utf8_add(out, number);
    } else if (letter == 'c' && echo) {
        *at = text.len;
    } else if (letter == 'c' && *at < text.len) {
        buf_byte(out, (char)(text.ptr[(*at)++] & 0x1F));
    } else {
        if (echo || (letter != '\'' && letter != '"' && letter != '?'))
            buf_byte(out, '\\');
        buf_byte(out, letter);
    }
}

Str codec_unescape(Arena *arena, Str text, bool echo)
{
    Buf out = {arena};
    for (size_t at = 0; at < text.len;) {
        char c = text.ptr[at++];
        if (c == '\\' && at < text.len)
            unescape_one(&out, text, &at, echo);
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
