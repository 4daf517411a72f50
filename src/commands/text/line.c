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
