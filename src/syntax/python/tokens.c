/* Python's tokens, and the space between them. */
#include <utf8proc.h>

#include "base/unicode.h"
#include "syntax/python/parser.h"
#include "value/text.h"

static char peek(const PyParser *p, size_t ahead)
{
    return str_at(p->text, p->at + ahead);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_name_byte(char c)
{
    return is_word(c) || (unsigned char)c >= 0x80;
}

static bool is_keyword(Str word)
{
    static const char *const by_initial['z'] = {['a'] = "and as assert",
                                                ['b'] = "break",
                                                ['c'] = "class continue",
                                                ['d'] = "def del",
                                                ['e'] = "elif else except",
                                                ['f'] = "finally for from",
                                                ['g'] = "global",
                                                ['i'] = "if import in is",
                                                ['l'] = "lambda",
                                                ['n'] = "nonlocal not",
                                                ['o'] = "or",
                                                ['p'] = "pass",
                                                ['r'] = "raise return",
                                                ['t'] = "try",
                                                ['w'] = "while with",
                                                ['y'] = "yield"};
    unsigned char initial = (unsigned char)word.ptr[0];
    return initial < COUNT_OF(by_initial) && by_initial[initial] &&
           str_among(word, by_initial[initial]);
}

/* Steps over a comment or a backslash that continues the line, if one is next. */
static bool skip_ignored(PyParser *p)
{
    size_t start = p->at;
    if (peek(p, 0) == '\\' && is_line_end(peek(p, 1)))
        p->at += peek(p, 1) == '\r' && peek(p, 2) == '\n' ? 3 : 2;
    else if (peek(p, 0) == '#')
        while (p->at < p->text.len && !is_line_end(p->text.ptr[p->at]))
            p->at++;
    return p->at > start;
}

static size_t token_length(const PyParser *p)
{
    char c = peek(p, 0), next = peek(p, 1);
    size_t length = py_string_prefix(p->text, p->at);
    if (length != NOT_FOUND)
        return length + 1;
    if (p->at >= p->text.len || is_line_end(c))
        return 0;
    for (length = 0; !is_digit(c) && is_name_byte(peek(p, length));)
        length++;
    if (length)
        return length;
    if (c == '.')
        return is_digit(next) ? 2 : next == '.' && peek(p, 2) == '.' ? 3 : 1;
    if ((c == '-' || c == '<') && next == '>')
        return 2;
    length = next == c && is_one_of(c, "*/<>") ? 2 : 1;
    bool starts_format = c == ':' && p->field && p->field == p->brackets;
    return length + (peek(p, length) == '=' && is_one_of(c, "+-*/%&|^<>=!:@") && !starts_format);
}

void py_scan(PyParser *p)
{
    p->end = p->at;
    do
        for (char c;
             (c = peek(p, 0)) == ' ' || c == '\t' || c == '\f' || (is_line_end(c) && p->brackets);)
            p->at++;
    while (skip_ignored(p));
    p->token = str_slice(p->text, p->at, p->at + token_length(p));
    p->program.tokens++;
    budget_spend(p->budget, 1);
    /* Coroutines are analysed as if they ran at once. Old code has these words as names. */
    if (py_is(p, "async") || py_is(p, "await")) {
        PyParser before = *p;
        budget_enter(p->budget);
        py_advance(p);
        budget_leave(p->budget);
        p->end = before.end;
        if (py_is(&before, "async") ? !str_among(p->token, "def for with") : !py_at_expression(p))
            *p = before;
        p->program.has_coroutines = true;
    }
}

void py_advance(PyParser *p)
{
    p->at += p->token.len;
    py_scan(p);
}

uint32_t py_next_line(PyParser *p)
{
    uint32_t column = 0, continued = 0;
    for (;;) {
        char c = peek(p, 0);
        if (c == ' ' || c == '\t' || c == '\f') {
            column = c == ' ' ? column + 1 : c == '\t' ? column / 8 * 8 + 8 : 0;
            p->at++;
        } else if (is_line_end(c)) {
            column = continued = 0;
            p->at++;
        } else if (skip_ignored(p)) {
            continued = continued ? continued : column;
        } else {
            p->is_damaged = false;
            py_scan(p);
            return continued ? continued : column;
        }
    }
}

void py_gap(PyParser *p, Span span, const char *cause)
{
    if (!p->is_damaged)
        ast_gap(p->arena, &p->program, span, cause);
    p->is_damaged = true;
}

void py_unexpected(PyParser *p)
{
    char c = str_at(p->token, 0);
    if (!p->token.len)
        py_gap(p, (Span){p->end - 1, p->end}, "the statement ends too soon");
    else
        py_gap(p, (Span){p->at, p->at + p->token.len},
               py_at_expression(p)   ? "an operator or a comma is missing"
               : is_one_of(c, ")]}") ? "a bracket closes nothing"
               : is_alpha(c) || is_one_of(c, "+-*/%&|^<>=:@.,;")
                   ? "this is not valid Python"
                   : "a character that Python does not use");
}

void py_expect(PyParser *p, const char *token)
{
    if (!py_take(p, token))
        py_unexpected(p);
}

bool py_at_name(const PyParser *p)
{
    return p->token.len && p->token.ptr[0] != '.' && !is_digit(p->token.ptr[0]) &&
           is_name_byte(p->token.ptr[p->token.len - 1]) && !is_keyword(p->token);
}

bool py_at_expression(const PyParser *p)
{
    char last = str_at(p->token, p->token.len - 1);
    return py_at_name(p) || is_digit(last) || last == '"' || last == '\'' ||
           str_among(p->token, "( [ { - + ~ * ... not lambda yield");
}

static bool is_name_character(int32_t code_point)
{
    utf8proc_category_t category = utf8proc_category(code_point);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
           category == UTF8PROC_CATEGORY_PC || code_point == 0xB7;
}

/* Python compares names in the NFKC form, so a full-width letter spells the same name. */
static Str normalise_name(PyParser *p, Str word)
{
    size_t ascii = 0;
    while (ascii < word.len && is_word(word.ptr[ascii]))
        ascii++;
    if (ascii == word.len || !text_is_known(word))
        return word;

    const utf8proc_option_t form = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT;
    const uint8_t *bytes = (const uint8_t *)word.ptr;
    Span span = {p->end - word.len, p->end};
    budget_spend(p->budget, word.len * word.len / 64); /* reordering accents is quadratic */
    utf8proc_ssize_t count = utf8proc_decompose(bytes, word.len, NULL, 0, form);
    bool valid = count >= 0;
    for (size_t at = 0; valid && at < word.len;)
        valid = is_name_character((int32_t)utf8_next(word, &at));
    if (!valid) {
        py_gap(p, span, "a character that cannot be part of a name");
        return word;
    }
    int32_t *points = NEW_ARRAY(p->arena, int32_t, count + 1);
    utf8proc_decompose(bytes, word.len, points, count, form);
    count = utf8proc_reencode(points, count, form);
    return count > 0 ? (Str){(const char *)points, count} : word;
}

Str py_name(PyParser *p)
{
    Str word = p->token;
    if (!py_at_name(p)) {
        py_unexpected(p);
        return STR("_");
    }
    py_advance(p);
    return normalise_name(p, word);
}

/* Returns false if the digits do not fit, or some are unknown. */
static bool read_digits(PyParser *p, unsigned base, int64_t *number)
{
    bool exact = true;
    for (char c; (c = peek(p, 0)) == '_' || digit_value(c) < base || is_mark(c); p->at++)
        if (c != '_')
            exact &= !is_mark(c) && !__builtin_mul_overflow(*number, base, number) &&
                     !__builtin_add_overflow(*number, digit_value(c), number);
    return exact;
}

Ast *py_number(PyParser *p)
{
    size_t start = p->at;
    char letter = peek(p, 0) == '0' ? to_lower(peek(p, 1)) : 0;
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    int64_t number = 0;
    p->at += base == 10 ? 0 : 2;
    bool exact = read_digits(p, base, &number);
    size_t integer_end = p->at;
    if (base == 10 && peek(p, 0) == '.') {
        p->at++;
        read_digits(p, 10, &number);
    }
    size_t sign = peek(p, 1) == '+' || peek(p, 1) == '-';
    if (base == 10 && to_lower(peek(p, 0)) == 'e' && is_digit(peek(p, 1 + sign))) {
        p->at += 1 + sign;
        read_digits(p, 10, &number);
    }
    p->at += to_lower(peek(p, 0)) == 'j';
    exact &= p->at == integer_end;
    p->at += peek(p, 0) == 'L';
    py_scan(p);
    Ast *node = py_node(p, exact ? AST_INTEGER : AST_REAL, start, (Str){0}, 0, NULL);
    node->number = number;
    return node;
}
