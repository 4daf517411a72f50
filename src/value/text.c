#include "value/text.h"

Str text_of_mark(char mark)
{
    static const char marks[] = "\xF5\xF6\xF7\xF8\xF9\xFA\xFB\xFC\xFD\xFE\xFF";
    return (Str){&marks[(unsigned char)mark - (unsigned char)GLOB_ANY], 1};
}

Str text_known_prefix(Str text)
{
    size_t end = 0;
    for (uint64_t eight; end + sizeof eight <= text.len; end += sizeof eight) {
        memcpy(&eight, text.ptr + end, sizeof eight);
        if (eight & 0x8080808080808080U) /* not all ASCII */
            break;
    }
    while (end < text.len && !is_mark(text.ptr[end]))
        end++;
    return str_slice(text, 0, end);
}

Str text_known_suffix(Str text)
{
    size_t start = text.len;
    while (start > 0 && !is_mark(text.ptr[start - 1]))
        start--;
    return str_skip(text, start);
}

bool text_is_known(Str text)
{
    return text_known_prefix(text).len == text.len;
}

bool text_has(Str text, char mark)
{
    return str_find_byte(text, mark) != NOT_FOUND;
}

bool text_has_glob(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_glob(text.ptr[i]))
            return true;
    return false;
}

bool text_has_open_hole(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_open_hole(text.ptr[i]))
            return true;
    return false;
}

bool text_is_unknown(Str text)
{
    text = str_trim(text);
    for (size_t i = 0; i < text.len; i++)
        if (!is_open_hole(text.ptr[i]) && !is_space(text.ptr[i]))
            return false;
    return text.len > 0;
}

Str text_from_bytes(Arena *arena, Str bytes)
{
    if (text_is_known(bytes))
        return bytes;
    char *safe = arena_copy(arena, bytes.ptr, bytes.len);
    for (size_t i = 0; i < bytes.len; i++)
        if (is_mark(safe[i]))
            safe[i] = '?';
    return (Str){safe, bytes.len};
}

/* The index of the `]` that closes the bracket expression at `open`, or 0 if it is not one. */
static size_t bracket_end(Str pattern, size_t open)
{
    enum { LONGEST = 256 };
    size_t at = open + 1;
    at += str_at(pattern, at) == '!' || str_at(pattern, at) == '^';
    for (at++; at < pattern.len && at < open + LONGEST; at++)
        if (pattern.ptr[at] == ']')
            return at;
    return 0;
}

Str text_from_pattern(Arena *arena, Str pattern)
{
    Buf text = {arena};
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '*' && str_at(pattern, i + 1) == '*' && (i == 0 || pattern.ptr[i - 1] == '/') &&
            (i + 2 == pattern.len || pattern.ptr[i + 2] == '/')) {
            buf_byte(&text, GLOB_DEEP);
            if (++i + 1 == pattern.len)
                buf_add(&text, (Str){(char[]){'/', GLOB_ANY}, 2});
        } else if (c == '[' && bracket_end(pattern, i)) {
            buf_byte(&text, GLOB_ONE);
            i = bracket_end(pattern, i);
        } else {
            buf_byte(&text, c == '*' ? GLOB_ANY : c == '?' ? GLOB_ONE : c);
        }
    }
    return buf_str(&text);
}

Str text_display(Arena *arena, Str text)
{
    static const char *const shown[] = {"*",        "?",       "**",       "<some>",
                                        "<env>",    "<input>", "<output>", "<temp>",
                                        "<number>", "<lost>",  "?"};
    if (text_is_known(text))
        return text;
    Buf display = {arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (is_mark(c))
            buf_text(&display, shown[(unsigned char)c - (unsigned char)GLOB_ANY]);
        else
            buf_byte(&display, c);
        while (c == HOLE_TEMP && is_hole(str_at(text, i + 1)) && !is_open_hole(text.ptr[i + 1]))
            i++;
    }
    return buf_str(&display);
}

static bool bracket_has(Str set, char c)
{
    bool negated = str_take(&set, STR("!")) || str_take(&set, STR("^")), found = false;
    for (size_t i = 0; i < set.len; i++) {
        char low = set.ptr[i], high = low;
        if (i + 2 < set.len && set.ptr[i + 1] == '-')
            high = set.ptr[i += 2];
        found |= c >= low && c <= high;
    }
    return found != negated;
}

/* How much of the pattern at `at` matches the one character `c`; 0 for a mismatch. */
static size_t match_character(Str pattern, size_t at, char c)
{
    if (at >= pattern.len || is_mark(c))
        return 0;
    size_t close = pattern.ptr[at] == '[' ? bracket_end(pattern, at) : 0;
    if (close)
        return bracket_has(str_slice(pattern, at + 1, close), c) ? close + 1 - at : 0;
    if (pattern.ptr[at] == '\\' && at + 1 < pattern.len)
        return pattern.ptr[at + 1] == c ? 2 : 0;
    return pattern.ptr[at] == '?' || pattern.ptr[at] == c;
}

bool text_matches(Str text, Str pattern)
{
    size_t t = 0, p = 0, retry_t = 0, retry_p = 0; /* just after the last star */
    /* Most of a long list of patterns such as `*_TOKEN` ends here. */
    char last = str_at(pattern, pattern.len - 1);
    if (is_word(last) && last != str_at(text, text.len - 1))
        return false;
    while (t < text.len) {
        if (str_at(pattern, p) == '*') {
            retry_p = ++p;
            retry_t = t;
            if (p == pattern.len)
                return true;
            continue;
        }
        char wanted = str_at(pattern, p);
        size_t used =
            is_word(wanted) ? wanted == text.ptr[t] : match_character(pattern, p, text.ptr[t]);
        if (used) {
            p += used;
            t++;
        } else if (retry_p) {
            p = retry_p;
            t = ++retry_t;
        } else {
            return false;
        }
    }
    while (str_at(pattern, p) == '*')
        p++;
    return p == pattern.len;
}

Str text_temp_name(Arena *arena, uint64_t identity)
{
    enum { BITS = 10 };
    Buf name = {arena};
    buf_byte(&name, HOLE_TEMP);
    for (int i = 0; i < BITS; i++)
        buf_byte(&name, identity >> i & 1 ? HOLE_TEMP : HOLE_NUMBER);
    return buf_str(&name);
}
