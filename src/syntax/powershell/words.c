/* Variables, numbers, strings and bare words. */
#include "base/unicode.h"
#include "syntax/powershell/parser.h"

bool ps_at_variable(const PsParser *p)
{
    char next = ps_peek_second(p);
    return ps_peek(p) == '$' && next &&
           (is_word(next) || (unsigned char)next >= 0x80 || strchr("{?^$", next));
}

static Str variable_name(PsParser *p)
{
    size_t start = p->at;
    if (ps_take(p, "{")) {
        Buf name = {p->arena};
        while (ps_peek(p) && ps_peek(p) != '}') {
            ps_take(p, "`");
            buf_byte(&name, ps_peek(p));
            ps_advance(p);
        }
        ps_expect(p, "}");
        return buf_str(&name);
    }
    if (!ps_take(p, "$") && !ps_take(p, "^") && !ps_take(p, "?")) {
        do
            ps_take_name(p);
        while (ps_take(p, "?") ||
               (ps_peek(p) == ':' && is_word(ps_peek_second(p)) && ps_take(p, ":")));
    }
    return str_slice(p->text, start, p->at);
}

Ast *ps_variable(PsParser *p)
{
    size_t start = p->at;
    ps_advance(p);
    Str written = variable_name(p), name = str_lower(p->arena, written), rest = name;
    Str scope = text_has(name, ':') ? str_cut(&rest, ':') : (Str){0};
    if (scope.len && !str_among(scope, "global script local private using variable function alias"))
        return ps_leaf(p, PS_DRIVE, start, written);
    name = str_among(scope, "function alias") ? name : rest;
    if (str_among(name, "true false"))
        return ps_numbered(ps_leaf(p, AST_INTEGER, start, name), str_is(name, "true"));
    if (!text_is_known(name))
        return ps_leaf(p, AST_HOLE, start, name);
    if (str_among(name, "pwd psscriptroot pscommandpath myinvocation"))
        return ps_leaf(p, PS_DRIVE, start, name);
    Ast *node = ps_leaf(p, str_is(name, "null") ? AST_NONE : AST_NAME, start,
                        str_is(name, "psitem") ? STR("_") : name);
    return ps_numbered(node, str_among(scope, "global script"));
}

Ast *ps_number(PsParser *p)
{
    size_t start = p->at;
    unsigned base = ps_take(p, "0x") ? 16 : ps_take(p, "0b") ? 2 : 10;
    size_t first = p->at;
    int64_t number = 0;
    bool is_exact = true;
    for (; digit_value(ps_peek(p)) < base; p->at++) {
        is_exact &= number < INT32_MAX;
        number = is_exact ? number * base + digit_value(ps_peek(p)) : number;
    }
    if (ps_peek(p) == '.' && is_digit(ps_peek_second(p)))
        for (p->at++, is_exact = false; is_digit(ps_peek(p));)
            p->at++;
    if (p->at > first &&
        (ps_take(p, "e-") || ps_take(p, "e+") || (is_digit(ps_peek_second(p)) && ps_take(p, "e"))))
        for (is_exact = false; is_digit(ps_peek(p));)
            p->at++;
    Str suffix = p->at > first ? str_lower(p->arena, ps_take_name(p)) : STR("?");
    if (suffix.len && !str_among(suffix, "l d u ul y uy s us n kb mb gb tb pb")) {
        p->at = start;
        return NULL;
    }
    return ps_numbered(ps_node(p, is_exact && !suffix.len ? AST_INTEGER : AST_REAL, start, NULL, 0),
                       number);
}

/* Text with variables in it, as it is read. */
typedef struct {
    PsParser *p;
    size_t start;
    Buf literal;
    PsNodes parts;
} PsTemplate;

static void copy_character(PsTemplate *t)
{
    size_t start = t->p->at;
    ps_advance(t->p);
    buf_add(&t->literal, str_slice(t->p->text, start, t->p->at));
}

static void add_escape(PsTemplate *t)
{
    static const char letters[] = "0abefnrtv", meanings[] = "\0\a\b\x1b\f\n\r\t\v";
    PsParser *p = t->p;
    const char *letter = ps_peek(p) ? strchr(letters, ps_peek(p)) : NULL;
    if (letter) {
        buf_byte(&t->literal, meanings[letter - letters]);
        p->at++;
    } else if (ps_peek(p) == 'u' && ps_take(p, "u{")) {
        uint32_t code = 0;
        for (; digit_value(ps_peek(p)) < 16; p->at++)
            code = code * 16 + digit_value(ps_peek(p));
        ps_expect(p, "}");
        utf8_add(&t->literal, code);
    } else {
        copy_character(t);
    }
}

static void end_literal(PsTemplate *t)
{
    PUSH(t->p->arena, &t->parts, ps_leaf(t->p, AST_STRING, t->start, buf_str(&t->literal)));
    t->literal = (Buf){t->p->arena};
}

/* One character, escape, variable or subexpression. */
static void add_expandable(PsTemplate *t)
{
    PsParser *p = t->p;
    bool is_variable = ps_at_variable(p);
    if (is_variable || (ps_peek(p) == '$' && ps_peek_second(p) == '(')) {
        if (t->literal.len)
            end_literal(t);
        PUSH(p->arena, &t->parts, is_variable ? ps_variable(p) : ps_subexpression(p));
    } else if (ps_take(p, "`")) {
        add_escape(t);
    } else {
        copy_character(t);
    }
}

static void add_character(PsTemplate *t, char quote)
{
    (quote == '"' ? add_expandable : copy_character)(t);
}

static void add_quoted(PsTemplate *t)
{
    PsParser *p = t->p;
    char quote[] = {ps_peek(p), '\0'};
    ps_advance(p);
    while (ps_peek(p)) {
        if (!ps_take(p, quote))
            add_character(t, *quote);
        else if (ps_peek(p) == *quote)
            copy_character(t);
        else
            return;
    }
    ps_gap(p, "this string does not end");
}

static bool take_line_end(PsParser *p)
{
    p->at += str_starts(str_skip(p->text, p->at), STR("\r\n"));
    return ps_take(p, "\n");
}

static void add_here_string(PsTemplate *t)
{
    PsParser *p = t->p;
    char closer[] = {ps_peek(p), '@', '\0'};
    do
        ps_advance(p);
    while (ps_peek(p) == ' ');
    if (!take_line_end(p))
        ps_gap(p, "a here-string starts on the next line");
    if (ps_take(p, closer))
        return;
    while (ps_peek(p)) {
        size_t at = p->at;
        if (take_line_end(p) && ps_take(p, closer))
            return;
        p->at = at;
        add_character(t, *closer);
    }
    ps_gap(p, "this here-string does not end");
}

static Ast *finish(PsTemplate *t)
{
    bool is_plain = t->parts.count == 0;
    end_literal(t);
    return is_plain ? t->parts.items[0] : ps_list(t->p, AST_FORMATTED, t->start, t->parts);
}

Ast *ps_string(PsParser *p)
{
    PsTemplate t = {p, p->at, {p->arena}};
    (ps_take(p, "@") ? add_here_string : add_quoted)(&t);
    return finish(&t);
}

Ast *ps_bare_word(PsParser *p)
{
    PsTemplate t = {p, p->at, {p->arena}};
    for (char c; !ps_is_delimiter(c = ps_peek(p));) {
        /* To Windows PowerShell this is the letter, and no name holds the escape character. */
        p->at += c == '`' && ps_peek_second(p) == 'e';
        (c == '"' || c == '\'' ? add_quoted : add_expandable)(&t);
    }
    return p->at > t.start ? finish(&t) : ps_gap(p, "PowerShell expects an argument here");
}
