/* The entry points of the bash parser. */
#include "syntax/bash/lexer.h"

ShProgram bash_parse(Arena *arena, Budget *budget, Str text, ShDialect dialect)
{
    budget_spend_bytes(budget, text.len);
    ShParse parse = {arena, budget, dialect};
    ShLexer lexer = {&parse, arena, text};
    const ShNode *root = lex_program(&lexer);
    parse.program.root = root;
    return parse.program;
}

ShProgram bash_parse_expansions(Arena *arena, Budget *budget, Str text, ShDialect dialect)
{
    budget_spend_bytes(budget, text.len);
    ShParse parse = {arena, budget, dialect};
    ShLexer lexer = {&parse, arena, text};
    ShNode *root = lex_node(&lexer, SH_SIMPLE);
    ShParts parts = {0};
    lex_expansions(&lexer, &parts);
    ShWord word = parts_word(&lexer, &parts);
    root->span = word.span;
    PUSH(arena, &root->arguments, (ShArgument){word});
    parse.program.root = root;
    return parse.program;
}
