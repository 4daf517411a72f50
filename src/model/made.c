/* They are kept among the files, under keys that no path has, so that they last for a session and
 * are forgotten with a guess, as files are. */
#include "model/made.h"

#include "model/files.h"

static Str key_of(Analysis *analysis, Str kind, Str name)
{
    return str_format(analysis->arena, "%.*s:%.*s", STR_ARG(kind), STR_ARG(name));
}

/* Two unknown names need not be the same, unless they share a known part, as `test_$$` does. */
static bool is_telling(Str name)
{
    return name.len && !text_is_unknown(name) && !text_has(name, HOLE_LOST);
}

void made_note(Analysis *analysis, Str kind, const Value *name)
{
    FOR_ALTS (alt, value_as_text(analysis->arena, name))
        if (is_telling(alt->text))
            files_remember(analysis, key_of(analysis, kind, alt->text),
                           value_text(analysis->arena, STR("")));
}

bool made_has(Analysis *analysis, Str kind, Str name)
{
    return analysis->files && table_get(analysis->files, key_of(analysis, kind, name));
}
