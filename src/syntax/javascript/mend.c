/* TypeScript that its grammar does not know yet. In text that has failed to parse, each is respelt
 * as something of the same length that does the same when it is run. */
#include "policy/regex.h"
#include "syntax/javascript/lowering.h"

/* What a pattern matches is replaced, and padded with spaces. */
static const struct {
    const char *pattern, *replacement;
} respellings[] = {
    {"\\bexport \\Ktype(?= \\*)", ""},
    /* The variance of a type parameter. */
    {"[<,]\\s*+\\Kin(?= out | [A-Z])", ""},
    {"(?<![\\w$.#])out(?= [A-Z])", ""},
    {"\\bfor (?:await )?\\((?:await )?\\Kusing(?= [\\w$]++ of\\b)", "const"},
    /* A generic function's type as a type argument, which starts like a shift. */
    {"<\\K<[A-Z]\\w*+(?: extends [\\w ]++)?>(?=\\()", ""},
    /* The signature of a default export. */
    {"\\bexport \\Kdefault function(?= ?\\([^{}\\n]{0,200};$)", "function _"},
};

bool js_respell(Arena *arena, Budget *budget, char *text, size_t length)
{
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        const char *cause;
        size_t offset;
        const Regex *regex = regex_compile(
            arena, str_format(arena, "(?m)%s", respellings[i].pattern), &cause, &offset);
        RegexMatch match;
        for (size_t from = 0; regex && regex_find(regex, budget, (Str){text, length}, from, &match);
             from = match.groups[0].end) {
            Span span = match.groups[0];
            Str replacement = str_of(respellings[i].replacement);
            memset(text + span.start, ' ', span.end - span.start);
            memcpy(text + span.start, replacement.ptr, replacement.len);
            changed = true;
        }
    }
    return changed;
}
