/* Characters, white space and the making of nodes. */
#include "base/unicode.h"
#include "syntax/powershell/parser.h"

static char plain_at(Str text, size_t *at)
{
    if (*at >= text.len)
        return '\0';
    size_t start = *at;
    char byte = text.ptr[start];
    uint32_t c = (unsigned char)byte < 0x80 ? 0 : utf8_next(text, at);
    if (c >= 0x2013 && c <= 0x2015)
        return '-';
    if (c >= 0x2018 && c <= 0x201E)
        return c <= 0x201B ? '\'' : '"';
    if (c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
        c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || (c == 0xFEFF && start == 0))
        return ' ';
    *at = start + 1;
    if (byte == '\r')
        return '\n';
    return byte == '\0' || (is_space(byte) && byte != '\n') ? (char)' ' : byte;
}

char ps_peek(const PsParser *p)
{
    size_t at = p->at;
    return plain_at(p->text, &at);
}

char ps_peek_second(const PsParser *p)
{
    size_t at = p->at;
    plain_at(p->text, &at);
    return plain_at(p->text, &at);
}

void ps_advance(PsParser *p)
{
    plain_at(p->text, &p->at);
}

bool ps_take(PsParser *p, const char *symbol)
{
    size_t at = p->at;
    for (; *symbol; symbol++)
        if (to_lower(plain_at(p->text, &at)) != *symbol)
            return false;
    p->at = at;
    return true;
}

void ps_skip_blanks(PsParser *p)
{
    size_t start = p->at;
    for (;;) {
        if (ps_take(p, "<#")) {
            size_t end = str_find(str_skip(p->text, p->at), STR("#>"));
            if (end == NOT_FOUND)
                ps_gap(p, "this comment does not end");
            p->at = end == NOT_FOUND ? p->text.len : p->at + end + 2;
        } else if (ps_peek(p) == '#') {
            while (ps_peek(p) && ps_peek(p) != '\n')
                ps_advance(p);
        } else if (str_starts(str_skip(p->text, p->at), STR("`\r\n"))) {
            p->at += 3;
        } else if (!ps_take(p, " ") && !ps_take(p, "`\n") && !ps_take(p, "` ")) {
            break;
        }
    }
    budget_spend_bytes(p->budget, p->at - start);
}

void ps_skip_lines(PsParser *p)
{
    do
        ps_skip_blanks(p);
    while (ps_take(p, "\n"));
}

void ps_skip_separators(PsParser *p)
{
    do
        ps_skip_lines(p);
    while (ps_take(p, ";"));
}

bool ps_is_delimiter(char c)
{
    return c == '\0' || strchr(" \n;,|&(){}", c) != NULL;
}

Str ps_take_name(PsParser *p)
{
    size_t start = p->at;
    while (is_word(ps_peek(p)) || (unsigned char)ps_peek(p) >= 0x80)
        ps_advance(p);
    return str_slice(p->text, start, p->at);
}

Str ps_keyword(PsParser *p)
{
    enum { LONGEST = 12 };
    size_t start = p->at;
    while (is_alpha(ps_peek(p)) && p->at - start <= LONGEST)
        p->at++;
    Str word = ps_is_delimiter(ps_peek(p)) ? str_slice(p->text, start, p->at) : (Str){0};
    p->at = start;
    return word.len ? str_lower(p->arena, word) : word;
}

Ast *ps_gap(PsParser *p, const char *cause)
{
    size_t end = p->at, start = p->at < p->text.len || p->at == 0 ? p->at : p->at - 1;
    while (start && ((unsigned char)p->text.ptr[start] & 0xC0) == 0x80)
        start--;
    if (end < p->text.len)
        utf8_next(p->text, &end);
    Span span = {(uint32_t)start, (uint32_t)end};
    const AstProgram *program = &p->program;
    if (!program->gaps.count || program->gaps.items[program->gaps.count - 1].span.end != span.end)
        ast_gap(p->arena, &p->program, span, cause);
    return ast_node(p->arena, AST_GAP, span, NULL, 0);
}

bool ps_expect(PsParser *p, const char *symbol)
{
    ps_skip_lines(p);
    if (ps_take(p, symbol))
        return true;
    ps_gap(p, str_format(p->arena, "PowerShell expects `%s` here", symbol).ptr);
    return false;
}

Ast *ps_node(PsParser *p, AstKind kind, size_t start, Ast *const *kids, size_t count)
{
    size_t end = p->at;
    while (end > start && is_space(p->text.ptr[end - 1]))
        end--;
    budget_spend_bytes(p->budget, p->at - end);
    p->program.tokens++;
    return ast_node(p->arena, kind, (Span){(uint32_t)start, (uint32_t)end}, kids, count);
}

Ast *ps_leaf(PsParser *p, AstKind kind, size_t start, Str text)
{
    return ps_named(ps_node(p, kind, start, NULL, 0), text);
}
