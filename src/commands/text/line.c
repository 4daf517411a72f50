#include "commands/text/line.h"

#include "value/edit.h"

/* Part of a name is only a name, and part of anything else may be anything. */
Str line_stand_in(Str line)
{
    if (text_has_open_hole(line) || text_has(line, '/') || text_is_known(line))
        return text_blurred(line);
    return text_of_mark(text_has_glob(line) ? GLOB_PICKED : HOLE_TEMP);
}

bool line_substitute(Analysis *analysis, const Regex *pattern, Str replacement, bool global,
                     Str *line)
{
    Buf out = {analysis->arena};
    RegexScan scan = {pattern, analysis->budget, *line};
    bool found = false;
    for (; (global || !found) && regex_next(&scan); found = true) {
        buf_add(&out, scan.before);
        bool is_void =
            found && !scan.before.len && !regex_group(&scan, 0).len; /* right after another */
        for (size_t i = 0; i < replacement.len && !is_void; i++) {
            char c = replacement.ptr[i], escaped = c == '\\' ? str_at(replacement, ++i) : 0;
            if (c == '&' || is_digit(escaped))
                buf_add(&out, regex_group(&scan, c == '&' ? 0 : digit_value(escaped)));
            else
                buf_byte(&out, escaped == 'n'   ? '\n'
                               : escaped == 't' ? '\t'
                               : escaped        ? escaped
                                                : c);
        }
    }
    buf_add(&out, scan.after);
    *line = buf_str(&out);
    return found;
}
