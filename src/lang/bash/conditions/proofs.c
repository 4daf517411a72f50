/* What a pattern or a regular expression proves about the text that it matches. */
#include "lang/bash/conditions/conditions.h"

/* A known start settles a path. That of an option or of a phrase would only mislead. */
static Str if_telling(Str text)
{
    bool open = text_has_open_hole(text);
    return is_open_hole(str_at(text, 0)) || (open && (text.ptr[0] == '-' || text_has(text, ' ')))
               ? STR("")
               : text;
}

Str proved_by_pattern(Shell *shell, Str pattern, char hole)
{
    Buf out = {shell->arena};
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '[' || c == '(' || is_open_hole(c)) { /* nothing is known of what follows */
            buf_byte(&out, hole);
            break;
        }
        buf_byte(&out, c == '\\'  ? str_at(pattern, ++i)
                       : c == '*' ? hole
                       : c == '?' ? HOLE_TEMP
                                  : c);
    }
    return if_telling(buf_str(&out));
}

/* The mark for `[…]+$` if its characters cannot leave a folder; else 0. */
static char mark_of_class(Str rest)
{
    if (!str_take(&rest, STR("[")) || !str_ends(rest, STR("]+$")))
        return 0;
    rest.len -= strlen("]+$");
    if (str_among(rest, "0-9 [:digit:]"))
        return HOLE_NUMBER;
    static const char *const members[] = {"a-z",       "A-Z",       "0-9", "a-f",
                                          "[:alnum:]", "[:alpha:]", "_"};
    str_take(&rest, STR("-"));
    for (size_t i = 0; i < COUNT_OF(members);)
        i = str_take(&rest, str_of(members[i])) ? 0 : i + 1;
    return rest.len == 0 || str_is(rest, "-") ? HOLE_TEMP : 0;
}

Str proved_by_regex(Shell *shell, Str regex, char hole)
{
    if (!str_take(&regex, STR("^")) || text_has(regex, '|'))
        return STR("");
    Buf out = {shell->arena};
    while (regex.len && !text_has(STR(".[(*+?{$^"), regex.ptr[0])) {
        size_t length = regex.ptr[0] == '\\' ? 2 : 1;
        char c = str_at(regex, length - 1), next = str_at(regex, length);
        if ((length == 2 && is_word(c)) || next == '*' || next == '?' || next == '{')
            break;
        buf_byte(&out, c);
        regex = str_skip(regex, length);
    }
    if (!str_is(regex, "$"))
        buf_byte(&out, mark_of_class(regex) ? mark_of_class(regex) : hole);
    return if_telling(buf_str(&out));
}
