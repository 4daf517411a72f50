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

/* The index of the `]` that closes the bracket expression at `at`, or of the end. */
static size_t closing_bracket(Str pattern, size_t at)
{
    size_t first = at + 1 + (str_at(pattern, at + 1) == '^');
    bool in_class = false;
    for (at = first; at < pattern.len && (pattern.ptr[at] != ']' || at == first || in_class); at++)
        in_class = pattern.ptr[at] == '[' ? str_at(pattern, at + 1) == ':'
                                          : in_class && pattern.ptr[at] != ']';
    return at;
}

bool posix_take_delimited(Str *rest, bool is_pattern, Str *text)
{
    size_t end = 1;
    while (end < rest->len && rest->ptr[end] != rest->ptr[0])
        end = 1 + (is_pattern && rest->ptr[end] == '[' ? closing_bracket(*rest, end)
                                                       : end + (rest->ptr[end] == '\\'));
    *text = str_slice(*rest, 1, end);
    *rest = str_skip(*rest, end);
    return rest->len > 0;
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
            /* In brackets, a backslash is plain. */
            for (size_t end = closing_bracket(pattern, i); i < end; i++) {
                bool is_plain =
                    pattern.ptr[i] == '\\' && !text_has(STR("nt"), str_at(pattern, i + 1));
                buf_add(&out, is_plain ? STR("\\\\") : str_slice(pattern, i, i + 1));
            }
            buf_add(&out, str_slice(pattern, i, i + 1));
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
