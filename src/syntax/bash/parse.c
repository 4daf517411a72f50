/* The entry points of the bash parser. */
#include "syntax/bash/lexer.h"

ShProgram bash_parse(Arena *arena, Budget *budget, Str text, ShDialect dialect)
{
    budget_spend_bytes(budget, text.len);
    ShParse parse = {arena, budget, dialect};
    parse.program.root = lex_program(&(ShLexer){&parse, arena, text});
    return parse.program;
}

ShProgram bash_parse_expansions(Arena *arena, Budget *budget, Str text, ShDialect dialect,
                                ShWord *word)
{
    budget_spend_bytes(budget, text.len);
    ShParse parse = {arena, budget, dialect};
    ShLexer lexer = {&parse, arena, text};
    ShParts parts = {0};
    lex_expansions(&lexer, &parts);
    *word = parts_word(&lexer, &parts);
    return parse.program;
}
