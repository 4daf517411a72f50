#include "lang/lang.h"

#include "lang/bash/bash.h"
#include "lang/cmd/cmd.h"
#include "lang/javascript/javascript.h"
#include "lang/powershell/powershell.h"
#include "lang/python/python.h"

#define FRONT_END(constant, facts, grammar, front_end) {LANGUAGE_COLUMN front_end},
static const FrontEnd front_ends[] = {LANGUAGE_TABLE(FRONT_END)};

const Value *lang_interpret(Analysis *analysis, Process *process, const Script *script)
{
    process->from = language_family(script->language);
    return front_ends[script->language].interpret(analysis, process, script);
}

bool lang_parses(Arena *arena, Budget *budget, Language language, Str text)
{
    return language_is_interpreted(language) && front_ends[language].parses(arena, budget, text);
}
