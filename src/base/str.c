#include "base/str.h"

#include <stdio.h>
#include <stdlib.h>

bool str_equal_nocase(Str a, Str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (to_lower(a.ptr[i]) != to_lower(b.ptr[i]))
            return false;
    return true;
}

bool str_among(Str s, const char *words)
{
    while (*words) {
        size_t same = 0;
        while (same < s.len && words[same] && words[same] != ' ' && words[same] == s.ptr[same])
            same++;
        words += same;
        if (same == s.len && (*words == ' ' || *words == '\0'))
            return true;
        while (*words && *words++ != ' ') {
        }
    }
    return false;
}

size_t str_index_among(Str s, const char *words)
{
    size_t index = 0;
    for (Str rest = str_of(words); rest.len; index++)
        if (str_equal(str_cut(&rest, ' '), s))
            return index;
    return NOT_FOUND;
}

int str_compare(Str a, Str b)
{
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool strs_have(StrVec texts, Str text)
{
    for (size_t i = 0; i < texts.count; i++)
        if (str_equal(texts.items[i], text))
            return true;
    return false;
}

static int by_text(const void *a, const void *b)
{
    return str_compare(*(const Str *)a, *(const Str *)b);
}

void strs_sort(StrVec texts)
{
    if (texts.count > 1)
        qsort(texts.items, texts.count, sizeof(Str), by_text);
}

uint64_t str_hash(Str s)
{
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < s.len; i++)
        hash = (hash ^ (unsigned char)s.ptr[i]) * 0x100000001b3U;
    return hash ^ (hash >> 32);
}

size_t str_find(Str s, Str needle)
{
    if (needle.len == 0)
        return 0;
    /* On short text, memmem() spends longer preparing than searching. */
    for (size_t at = 0; s.len < 128 && at + needle.len <= s.len; at++)
        if (s.ptr[at] == needle.ptr[0] && memcmp(s.ptr + at, needle.ptr, needle.len) == 0)
            return at;
    const char *at = s.len >= 128 ? memmem(s.ptr, s.len, needle.ptr, needle.len) : NULL;
    return at ? (size_t)(at - s.ptr) : NOT_FOUND;
}

size_t str_find_byte(Str s, char c)
{
    const char *at = s.len ? memchr(s.ptr, c, s.len) : NULL;
    return at ? (size_t)(at - s.ptr) : NOT_FOUND;
}

size_t str_find_last_byte(Str s, char c)
{
    size_t at = s.len;
    while (at > 0 && s.ptr[at - 1] != c)
        at--;
    return at - 1; /* NOT_FOUND, from 0 */
}

bool str_contains(Str s, Str needle)
{
    return str_find(s, needle) != NOT_FOUND;
}

Str str_trim(Str s)
{
    while (s.len && is_space(s.ptr[0]))
        s = str_skip(s, 1);
    while (s.len && is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

bool str_take(Str *s, Str prefix)
{
    if (!str_starts(*s, prefix))
        return false;
    *s = str_skip(*s, prefix.len);
    return true;
}

Str str_cut(Str *rest, char separator)
{
    Str head = str_slice(*rest, 0, str_find_byte(*rest, separator));
    *rest = str_skip(*rest, head.len + 1);
    return head;
}

static Str take_run(Str *rest, const char *set, bool is_in_set)
{
    Str run = {rest->ptr, 0};
    while (run.len < rest->len && is_one_of(run.ptr[run.len], set) == is_in_set)
        run.len++;
    *rest = str_skip(*rest, run.len);
    return run;
}

Str str_take_any(Str *rest, const char *set)
{
    return take_run(rest, set, true);
}

Str str_take_until(Str *rest, const char *set)
{
    return take_run(rest, set, false);
}

Str str_take_word(Str *rest)
{
    Str word = {rest->ptr, 0};
    while (is_word(str_at(*rest, word.len)))
        word.len++;
    *rest = str_skip(*rest, word.len);
    return word;
}

size_t str_take_digits(Str *rest, unsigned base, size_t most, uint32_t *number)
{
    size_t count = 0;
    for (*number = 0; count < most && digit_value(str_at(*rest, count)) < base; count++)
        *number = *number * base + digit_value(rest->ptr[count]);
    *rest = str_skip(*rest, count);
    return count;
}

bool str_to_int(Str s, int64_t *out)
{
    bool negative = str_take(&s, STR("-"));
    if (!negative)
        str_take(&s, STR("+"));
    int64_t number = 0;
    for (size_t i = 0; i < s.len; i++)
        if (!is_digit(s.ptr[i]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, s.ptr[i] - '0', &number))
            return false;
    if (s.len)
        *out = negative ? -number : number;
    return s.len > 0;
}

Str str_copy(Arena *arena, Str s)
{
    return str_concat(arena, s, (Str){0});
}

Str str_concat(Arena *arena, Str a, Str b)
{
    char *joined = arena_alloc(arena, a.len + b.len + 1);
    if (a.len)
        memcpy(joined, a.ptr, a.len);
    if (b.len)
        memcpy(joined + a.len, b.ptr, b.len);
    joined[a.len + b.len] = '\0';
    return (Str){joined, a.len + b.len};
}

Str str_replace_byte(Arena *arena, Str s, char from, char to)
{
    char *copy = (char *)str_copy(arena, s).ptr;
    for (size_t i = 0; i < s.len; i++)
        copy[i] = copy[i] == from ? to : copy[i];
    return (Str){copy, s.len};
}

Str str_lower(Arena *arena, Str s)
{
    char *lower = arena_array(arena, s.len + 1, 1);
    for (size_t i = 0; i < s.len; i++)
        lower[i] = to_lower(s.ptr[i]);
    return (Str){lower, s.len};
}

Str str_format(Arena *arena, const char *format, ...)
{
    Buf buf = {arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&buf, format, args);
    va_end(args);
    return buf_str(&buf);
}

/* Room for `extra` more bytes and a terminator. */
static char *buf_reserve(Buf *buf, size_t extra)
{
    if (!buf->ptr || extra >= buf->capacity - buf->len) {
        size_t needed = buf->len + extra + 1;
        size_t capacity = buf->capacity < 16 ? 32 : buf->capacity * 2;
        capacity = capacity < needed ? needed : capacity;
        buf->ptr = arena_grow(buf->arena, buf->ptr, buf->capacity, capacity);
        buf->capacity = capacity;
    }
    return buf->ptr + buf->len;
}

void buf_add(Buf *buf, Str s)
{
    if (s.len)
        memcpy(buf_reserve(buf, s.len), s.ptr, s.len);
    buf->len += s.len;
}

void buf_byte(Buf *buf, char c)
{
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

void buf_text(Buf *buf, const char *text)
{
    buf_add(buf, str_of(text));
}

void buf_format(Buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(buf, format, args);
    va_end(args);
}

void buf_vformat(Buf *buf, const char *format, va_list args)
{
    enum { LIKELY_LENGTH = 64 };
    for (size_t room = LIKELY_LENGTH;;) {
        va_list copy;
        va_copy(copy, args);
        int length = vsnprintf(buf_reserve(buf, room), room + 1, format, copy);
        va_end(copy);
        if (length < 0 || (size_t)length <= room) {
            buf->len += length < 0 ? 0 : (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

Str buf_str(Buf *buf)
{
    *buf_reserve(buf, 0) = '\0';
    return (Str){buf->ptr, buf->len};
}
