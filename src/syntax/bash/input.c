/* The bash lexer's view of its text: line continuations, blanks, positions and errors. */
#include "syntax/bash/lexer.h"

#include "base/limits.h"

bool lex_take(ShLexer *lexer, const char *text)
{
    size_t start = lexer->at;
    for (; *text; text++, lexer->at++) {
        if (lex_peek(lexer) != *text) {
            lexer->at = start;
            return false;
        }
    }
    return true;
}

bool lex_sees(ShLexer *lexer, const char *text)
{
    size_t start = lexer->at;
    bool found = lex_take(lexer, text);
    lexer->at = start;
    return found;
}

bool lex_take_keyword(ShLexer *lexer, const char *keyword)
{
    size_t start = lexer->at;
    if (lex_take(lexer, keyword) && !lex_sees_word(lexer))
        return true;
    lexer->at = start;
    return false;
}

bool lex_sees_keyword(ShLexer *lexer, const char *keyword)
{
    size_t start = lexer->at;
    bool found = lex_take_keyword(lexer, keyword);
    lexer->at = start;
    return found;
}

Str lex_while(ShLexer *lexer, bool (*belongs)(int c))
{
    size_t start = lexer->at, length = 0;
    for (; belongs(lex_peek(lexer)); lexer->at++)
        length++;
    Str written = str_slice(lexer->text, start, lexer->at);
    if (written.len == length)
        return written;
    Buf joined = {lexer->arena};
    for (size_t i = 0; i < written.len; i++)
        if (belongs(written.ptr[i]))
            buf_byte(&joined, written.ptr[i]);
    return buf_str(&joined);
}

static size_t line_end(Str text, size_t at)
{
    size_t length = str_find_byte(str_skip(text, at), '\n');
    return length == NOT_FOUND ? text.len : at + length;
}

int lex_blanks(ShLexer *lexer)
{
    int c;
    while ((c = lex_peek(lexer)) == ' ' || c == '\t')
        lexer->at++;
    if (c != '#')
        return c;
    lexer->at = line_end(lexer->text, lexer->at);
    return lex_peek(lexer);
}

int lex_lines(ShLexer *lexer)
{
    int c;
    while ((c = lex_blanks(lexer)) == '\n') {
        lexer->at++;
        lex_heredoc_bodies(lexer);
    }
    return c;
}

Span lex_span(const ShLexer *lexer, size_t start, size_t end)
{
    for (; lexer->outer; lexer = lexer->outer) {
        bool empty = end <= start;
        start = offsets_original(&lexer->map, start);
        end = empty ? start : offsets_original(&lexer->map, end - 1) + 1;
    }
    return (Span){(uint32_t)start, (uint32_t)end};
}

ShNode *lex_node(ShLexer *lexer, ShKind kind)
{
    budget_spend(lexer->parse->budget, 2);
    ShNode *node = NEW(lexer->arena, ShNode);
    node->kind = kind;
    node->span = lex_span(lexer, lexer->at, lexer->at);
    return node;
}

void lex_emit(ShLexer *lexer, ShTokenKind kind, const char *spelling, ShNode *node)
{
    PUSH(lexer->arena, &lexer->parse->tokens, (ShToken){kind, spelling, node});
}

ShLexer lex_inner(const ShLexer *outer, Str text, OffsetMap map)
{
    budget_spend_bytes(outer->parse->budget, text.len);
    return (ShLexer){outer->parse, outer->arena, text, .outer = outer, .map = map};
}

ShLexer lex_slice(const ShLexer *outer, size_t start, size_t end)
{
    OffsetMap map = {0};
    offsets_mark(outer->arena, &map, 0, start);
    return lex_inner(outer, str_slice(outer->text, start, end), map);
}

void lex_fail(ShLexer *lexer, size_t at, const char *cause)
{
    if (!lexer->error) {
        lexer->error = cause;
        lexer->error_at = at;
    }
    budget_spend_bytes(lexer->parse->budget, lexer->at > at ? lexer->at - at : 0);
    lexer->at = lexer->text.len;
}

void lex_fail_missing(ShLexer *lexer, size_t start, const char *cause)
{
    lex_fail(lexer, lex_peek(lexer) == END_OF_TEXT ? start : lexer->at, cause);
}

void lex_gap(ShLexer *lexer, size_t start, const char *cause)
{
    ShProgram *program = &lexer->parse->program;
    if (program->gaps.count < LIMIT_SYNTAX_GAPS)
        PUSH(lexer->arena, &program->gaps, (ShGap){lex_span(lexer, start, lexer->at), cause});
}

void lex_recover(ShLexer *lexer)
{
    bool last = lexer->parse->program.gaps.count + 1 >= LIMIT_SYNTAX_GAPS;
    lexer->at = last ? lexer->text.len : line_end(lexer->text, lexer->error_at);
    lex_gap(lexer, lexer->error_at, lexer->error);
    lexer->error = NULL;
}

bool lex_bash_only(ShLexer *lexer)
{
    lexer->parse->program.dash_differs = true;
    return lexer->parse->dialect != SH_DIALECT_DASH;
}

ShCheckpoint lex_checkpoint(const ShLexer *lexer)
{
    const ShParse *parse = lexer->parse;
    return (ShCheckpoint){lexer->at, parse->tokens.count, parse->program.gaps.count};
}

void lex_rewind(ShLexer *lexer, ShCheckpoint checkpoint)
{
    /* Retries nest, so they are exponential unless each is paid for. */
    budget_spend_bytes(lexer->parse->budget, lexer->at - checkpoint.at);
    lexer->at = checkpoint.at;
    lexer->parse->tokens.count = checkpoint.tokens;
    lexer->parse->program.gaps.count = checkpoint.gaps;
    lexer->error = NULL;
}
