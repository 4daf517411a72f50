#include "commands/text/line.h"

#include "value/edit.h"

void line_print(Buf *out, Str text)
{
    buf_add(out, text);
    buf_byte(out, '\n');
}

/* Part of a name is only a name, and part of anything else may be anything. */
Str line_stand_in(Str line)
{
    if (text_has_open_hole(line) || text_has(line, '/') || text_is_known(line))
        return text_blurred(line);
    return text_of_mark(text_has_glob(line) ? GLOB_PICKED : HOLE_TEMP);
}

static void add_replacement(Buf *out, Str replacement, Str line, const RegexMatch *match)
{
    for (size_t i = 0; i < replacement.len; i++) {
        char c = replacement.ptr[i], escaped = c == '\\' ? str_at(replacement, ++i) : 0;
        if (c == '&' || is_digit(escaped)) {
            Span group = match->groups[c == '&' ? 0 : escaped - '0'];
            buf_add(out, str_slice(line, group.start, group.end));
        } else {
            buf_byte(out, escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped ? escaped : c);
        }
    }
}

bool line_substitute(Analysis *analysis, const Regex *pattern, Str replacement, bool global,
                     Str *line)
{
    Buf out = {analysis->arena};
    RegexMatch match;
    size_t copied = 0;
    bool found = false;
    for (size_t at = 0;
         (global || !found) && regex_find(pattern, analysis->budget, *line, at, &match);) {
        Span whole = match.groups[0];
        if (!found || whole.end > copied) { /* no empty match right after another */
            buf_add(&out, str_slice(*line, copied, whole.start));
            add_replacement(&out, replacement, *line, &match);
        }
        found = true;
        copied = whole.end;
        at = whole.end > whole.start ? whole.end : whole.end + 1;
    }
    buf_add(&out, str_skip(*line, copied));
    *line = buf_str(&out);
    return found;
}
