#include "model/posix_regex.h"

enum { LONGEST_PATTERN = 512 };

const Regex *regex_cached(Analysis *analysis, Str pattern)
{
    Arena *arena = analysis->arena;
    const Value *compiled = table_get(analysis->regexes, pattern);
    if (!compiled) {
        const char *cause;
        size_t offset;
        budget_spend(analysis->budget, 20 + pattern.len);
        const Regex *regex = regex_compile(arena, pattern, &cause, &offset);
        compiled = value_of(arena, (Alt){ALT_PRIVATE, .pointer = (void *)regex});
        analysis->regexes = table_set(arena, analysis->regexes, pattern, compiled);
    }
    return alt_of(compiled).pointer;
}

/* Copies the bracket expression at `at`, in which a backslash is plain. Returns its last index. */
static size_t copy_bracket(Buf *out, Str pattern, size_t at)
{
    size_t first = at + 1 + (str_at(pattern, at + 1) == '^');
    buf_add(out, str_slice(pattern, at, first));
    bool in_class = false;
    for (at = first; at < pattern.len; at++) {
        char c = pattern.ptr[at], next = str_at(pattern, at + 1);
        if (c == '\\' && next != 'n' && next != 't')
            buf_byte(out, '\\');
        buf_byte(out, c);
        if (c == ']' && at > first && !in_class)
            break;
        in_class = c == '[' ? next == ':' : in_class && c != ']';
    }
    return at;
}

/* In the basic syntax these are operators only after a backslash. */
static bool is_swapped(char c, PosixSyntax syntax)
{
    return syntax == POSIX_BASIC && text_has(STR("(){}|+?"), c);
}

const Regex *posix_regex(Analysis *analysis, Str pattern, PosixSyntax syntax, bool any_case)
{
    if (!text_is_known(pattern) || pattern.len > LONGEST_PATTERN || text_has(pattern, '\n'))
        return NULL;
    Buf out = {analysis->arena};
    buf_text(&out, any_case ? "(?si)" : "(?s)");
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (syntax == POSIX_FIXED) {
            buf_format(&out, "\\x%02x", (unsigned char)c);
        } else if (c == '[') {
            i = copy_bracket(&out, pattern, i);
        } else if (c != '\\') {
            buf_text(&out, is_swapped(c, syntax) ? "\\" : "");
            buf_byte(&out, c);
        } else {
            c = str_at(pattern, ++i);
            if (is_alpha(c) && !text_has(STR("bBnrsStwW"), c))
                return NULL; /* PCRE2 would give it a meaning of its own */
            buf_text(&out, is_swapped(c, syntax) ? "" : "\\");
            buf_byte(&out, c == '<' || c == '>' ? 'b' : c);
        }
    }
    return regex_cached(analysis, buf_str(&out));
}
