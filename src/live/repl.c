#include "live/repl.h"

const Repl repls[REPL_COUNT] = {
    {LANG_PYTHON, "\"$stile_python\" /stile/repl.py"},
    /* A stray `break` in a step meets the inner loop. */
    {LANG_BASH, "/bin/bash -c '. /stile/repl.sh; while { stile_next; } 2>/dev/null; do "
                "for _ in once; do . /stile/step 15<&-; done; done' /stile/step"},
    {LANG_JAVASCRIPT, "\"$stile_node\" --no-warnings /stile/repl.cjs"},
};

size_t repl_for(Language language)
{
    for (size_t i = 0; i < REPL_COUNT; i++)
        if (repls[i].language == language)
            return i;
    return NOT_FOUND;
}
