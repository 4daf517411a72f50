/* Text as pointer and length, and a builder for it. Character tests are ASCII-only. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

/* Borrowed, and not NUL-terminated. Zero is the empty string. */
typedef struct {
    const char *ptr;
    size_t len;
} Str;

typedef VEC(Str) StrVec;

#define STR_INIT(literal)                                                                          \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define STR(literal) ((Str)STR_INIT(literal))
#define STR_ARG(s) (int)(s).len, (s).ptr ? (s).ptr : "" /* for "%.*s" */
#define NOT_FOUND SIZE_MAX
#define PRINTF_LIKE(at) __attribute__((format(printf, at, at + 1)))

static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_alpha(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_word(int c)
{
    return is_alpha(c) || is_digit(c) || c == '_';
}

static inline bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Never true for NUL. */
static inline bool is_one_of(int c, const char *set)
{
    for (; *set; set++)
        if (*set == c)
            return true;
    return false;
}

static inline char to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c + 32) : c;
}

static inline char to_upper(char c)
{
    return c >= 'a' && c <= 'z' ? (char)(c - 32) : c;
}

/* The value of a digit in bases up to 36, or 36 for any other character. */
static inline unsigned digit_value(char c)
{
    return is_digit(c) ? (unsigned)(c - '0') : is_alpha(c) ? to_lower(c) - 'a' + 10U : 36;
}

/* NULL gives the empty string. */
static inline Str str_of(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

static inline bool str_equal(Str a, Str b)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): only empty text has no pointer
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(Str s, const char *text)
{
    return str_equal(s, str_of(text));
}

/* Bounds are clamped. */
static inline Str str_slice(Str s, size_t start, size_t end)
{
    end = end > s.len ? s.len : end;
    start = start > end ? end : start;
    return s.ptr ? (Str){s.ptr + start, end - start} : s;
}

static inline Str str_skip(Str s, size_t count)
{
    return str_slice(s, count, s.len);
}

/* The byte at `index`, or 0 past the end. */
static inline char str_at(Str s, size_t index)
{
    return index < s.len ? s.ptr[index] : '\0';
}

static inline bool str_starts(Str s, Str prefix)
{
    return str_equal(str_slice(s, 0, prefix.len), prefix);
}

static inline bool str_ends(Str s, Str suffix)
{
    return s.len >= suffix.len && str_equal(str_skip(s, s.len - suffix.len), suffix);
}

bool str_equal_nocase(Str a, Str b);
/* Whether `s` is one of the space-separated `words`. */
bool str_among(Str s, const char *words);
/* Which of them it is, from 0; or NOT_FOUND. */
size_t str_index_among(Str s, const char *words);
int str_compare(Str a, Str b);
bool strs_have(StrVec texts, Str text);
void strs_sort(StrVec texts);
uint64_t str_hash(Str s);

size_t str_find(Str s, Str needle);
size_t str_find_byte(Str s, char c);
size_t str_find_last_byte(Str s, char c);
bool str_contains(Str s, Str needle);

Str str_trim(Str s);
/* Drops `prefix` from `*s` if it is there. */
bool str_take(Str *s, Str prefix);
/* Returns what precedes the first `separator`, and leaves in `*rest` what follows it. */
Str str_cut(Str *rest, char separator);
/* These take a run of bytes off the front of `*rest`: those in `set`; those not in it; letters,
 * digits and underscores. */
Str str_take_any(Str *rest, const char *set);
Str str_take_until(Str *rest, const char *set);
Str str_take_word(Str *rest);
/* Takes up to `most` digits, and returns how many there were. */
size_t str_take_digits(Str *rest, unsigned base, size_t most, uint32_t *number);
/* A whole decimal integer, optionally signed, that fits. */
bool str_to_int(Str s, int64_t *out);

/* These return NUL-terminated copies. */
Str str_copy(Arena *arena, Str s);
Str str_concat(Arena *arena, Str a, Str b);
Str str_replace_byte(Arena *arena, Str s, char from, char to);
Str str_lower(Arena *arena, Str s);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Start one with `Buf buf = {arena}`. */
typedef struct {
    Arena *arena;
    char *ptr;
    size_t len, capacity;
} Buf;

void buf_add(Buf *buf, Str s);
void buf_byte(Buf *buf, char c);
void buf_text(Buf *buf, const char *text);
void buf_format(Buf *buf, const char *format, ...) PRINTF_LIKE(2);
void buf_vformat(Buf *buf, const char *format, va_list args) __attribute__((format(printf, 2, 0)));
/* The contents, NUL-terminated. */
Str buf_str(Buf *buf);
