/* Python's string literals: prefixes, escapes and the fields of f-strings. */
#include "base/unicode.h"
#include "syntax/python/parser.h"
#include "value/text.h"

/* One literal. */
typedef struct {
    Str quote;
    bool raw, bytes, formatted;
} Literal;

/* A run of adjacent literals, or a format specification inside one. */
typedef struct {
    PyParser *parser;
    Buf text; /* since the last field */
    size_t start;
    VEC(Ast *) parts;
} PyPieces;

/* Unicode's names for the printable ASCII characters that are not letters or digits. */
static const char punctuation[] = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
static const char punctuation_names[] =
    "space,exclamation mark,quotation mark,number sign,dollar sign,percent sign,ampersand,"
    "apostrophe,left parenthesis,right parenthesis,asterisk,plus sign,comma,hyphen-minus,full stop,"
    "solidus,colon,semicolon,less-than sign,equals sign,greater-than sign,question mark,"
    "commercial at,left square bracket,reverse solidus,right square bracket,circumflex accent,"
    "low line,grave accent,left curly bracket,vertical line,right curly bracket,tilde";

static size_t index_among(Str name, const char *names)
{
    Str rest = str_of(names);
    for (size_t i = 0; rest.len; i++)
        if (str_equal(str_cut(&rest, ','), name))
            return i;
    return NOT_FOUND;
}

/* `\N{…}`. Only ASCII can change what a path or a command means. */
static uint32_t named_character(Str name)
{
    size_t index = index_among(name, punctuation_names);
    if (index != NOT_FOUND)
        return punctuation[index];
    if (str_is(name, "sp"))
        return ' ';
    if (index_among(name, "line feed,new line,end of line,lf,nl,eol") != NOT_FOUND)
        return '\n';
    if (index_among(name, "carriage return,cr") != NOT_FOUND)
        return '\r';
    if (index_among(name, "character tabulation,horizontal tabulation,ht,tab") != NOT_FOUND)
        return '\t';
    if (str_take(&name, STR("latin small letter ")) && name.len == 1)
        return name.ptr[0];
    if (str_take(&name, STR("latin capital letter ")) && name.len == 1)
        return to_upper(name.ptr[0]);
    if (str_take(&name, STR("digit ")))
        index = index_among(name, "zero,one,two,three,four,five,six,seven,eight,nine");
    return index == NOT_FOUND ? 0xFFFD : '0' + index;
}

static void add_code(Buf *out, uint32_t code, bool bytes)
{
    if (!bytes)
        utf8_add(out, code);
    else
        buf_byte(out, is_mark((char)code) ? HOLE_OUTPUT : (char)code);
}

static bool unescape_name(Str *rest, Buf *out)
{
    enum { LONGEST_NAME = 100 };
    Str tail = str_slice(*rest, 2, LONGEST_NAME), name = str_take_until(&tail, "}\"'\\\n\r{");
    if (!str_starts(*rest, STR("N{")) || str_at(tail, 0) != '}')
        return false;
    utf8_add(out, named_character(str_lower(out->arena, name)));
    *rest = str_skip(*rest, name.len + 3);
    return true;
}

Str py_unescape(Str rest, bool bytes, Buf *out)
{
    static const char letters[] = "abfnrtv\\'\"", meanings[] = "\a\b\f\n\r\t\v\\'\"";
    char c = str_at(rest, 0);
    const char *simple = c ? strchr(letters, c) : NULL;
    size_t width = c == 'x' ? 2 : bytes ? 0 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    Str after = str_skip(rest, str_starts(rest, STR("\r\n")) ? 2 : 1);
    uint32_t code;
    if (simple)
        buf_byte(out, meanings[simple - letters]);
    if (simple || c == '\n' || c == '\r')
        return after;
    bool is_octal = str_take_digits(&rest, 8, 3, &code);
    if (is_octal || (width && str_take_digits(&after, 16, width, &code) == width)) {
        add_code(out, code, bytes);
        return is_octal ? rest : after;
    }
    if (bytes || !unescape_name(&rest, out))
        buf_byte(out, '\\');
    return rest;
}

size_t py_string_prefix(Str text, size_t at)
{
    for (size_t length = 0; length <= 2; length++) {
        char c = to_lower(str_at(text, at + length));
        if (c == '"' || c == '\'')
            return length;
        if (c != 'r' && c != 'b' && c != 'u' && c != 'f' && c != 't')
            break;
    }
    return NOT_FOUND;
}

static Literal read_opening(PyParser *p)
{
    Literal literal = {0};
    for (size_t left = py_string_prefix(p->text, p->at); left > 0; left--) {
        char c = to_lower(p->text.ptr[p->at++]);
        literal.raw |= c == 'r';
        literal.bytes |= c == 'b';
        literal.formatted |= c == 'f' || c == 't';
    }
    Str rest = str_skip(p->text, p->at);
    bool triple = str_at(rest, 1) == rest.ptr[0] && str_at(rest, 2) == rest.ptr[0];
    literal.quote = str_slice(rest, 0, triple ? 3 : 1);
    p->at += literal.quote.len;
    return literal;
}

static Ast *take_text(PyPieces *pieces)
{
    Span span = {pieces->start, pieces->parser->at};
    Ast *node = ast_node(pieces->parser->arena, AST_STRING, span, NULL, 0);
    node->text = (Str){pieces->text.ptr, pieces->text.len};
    pieces->text = (Buf){pieces->parser->arena};
    return node;
}

static Ast *finish(PyPieces *pieces)
{
    if (pieces->parts.count == 0)
        return take_text(pieces);
    Arena *arena = pieces->parser->arena;
    if (pieces->text.len)
        PUSH(arena, &pieces->parts, take_text(pieces));
    Span span = {pieces->start, pieces->parser->at};
    return ast_node(arena, AST_FORMATTED, span, pieces->parts.items, pieces->parts.count);
}

static void read_contents(PyPieces *pieces, const Literal *literal, bool specification);

static void read_field(PyPieces *pieces, const Literal *literal)
{
    PyParser *p = pieces->parser;
    budget_enter(p->budget);
    size_t start = p->at++, outer_field = p->field;
    p->field = ++p->brackets;
    py_scan(p);
    Ast *kids[2] = {py_list(p, py_element)};
    char conversion = 0;
    if (str_at(p->text, p->at) == '=') {
        p->at++;
        py_scan(p);
        buf_add(&pieces->text, str_slice(p->text, start + 1, p->at));
        conversion = str_at(p->text, p->at) == ':' ? 0 : 'r';
    }
    if (pieces->text.len)
        PUSH(p->arena, &pieces->parts, take_text(pieces));
    if (str_at(p->text, p->at) == '!' && is_alpha(str_at(p->text, p->at + 1))) {
        conversion = p->text.ptr[p->at + 1];
        p->at += 2;
        py_scan(p);
    }
    p->brackets--;
    p->field = outer_field;
    if (str_at(p->text, p->at) == ':') {
        p->at++;
        PyPieces inner = {p, {p->arena}, p->at};
        read_contents(&inner, literal, true);
        kids[1] = finish(&inner);
    }
    if (str_at(p->text, p->at) == '}')
        p->at++;
    else
        py_gap(p, (Span){start, start + 1}, "a field of an f-string is never closed");
    Ast *field = ast_node(p->arena, PY_FIELD, (Span){start, p->at}, kids, 2);
    field->number = (unsigned char)conversion;
    PUSH(p->arena, &pieces->parts, field);
    budget_leave(p->budget);
}

static void read_backslash(PyPieces *pieces, const Literal *literal)
{
    PyParser *p = pieces->parser;
    if (!literal->raw) {
        p->at = p->text.len -
                py_unescape(str_skip(p->text, p->at + 1), literal->bytes, &pieces->text).len;
        return;
    }
    Str rest = str_skip(p->text, p->at);
    bool brace = str_at(rest, 1) == '{' || str_at(rest, 1) == '}';
    Str kept = str_slice(rest, 0, brace ? 1 : str_starts(rest, STR("\\\r\n")) ? 3 : 2);
    buf_add(&pieces->text, kept);
    p->at += kept.len;
}

static size_t plain_length(Str text, char quote)
{
    size_t length = 0;
    for (char c; length < text.len; length++)
        if ((c = text.ptr[length]) == quote || c == '\\' || c == '{' || c == '}' || c == '\n' ||
            c == '\r')
            break;
    return length;
}

/* Stops before the closing quote, or the `}` that ends a specification, or where one is missing. */
static void read_contents(PyPieces *pieces, const Literal *literal, bool specification)
{
    PyParser *p = pieces->parser;
    for (;;) {
        Str rest = str_skip(p->text, p->at);
        size_t plain = plain_length(rest, literal->quote.ptr[0]);
        buf_add(&pieces->text, str_slice(rest, 0, plain));
        p->at += plain;
        rest = str_skip(rest, plain);

        char c = str_at(rest, 0);
        bool line_end = c == '\n' || c == '\r';
        if (rest.len == 0 || str_starts(rest, literal->quote) || (specification && c == '}') ||
            (line_end && literal->quote.len == 1))
            return;
        bool brace = literal->formatted && (c == '{' || c == '}');
        bool doubled = brace && !specification && str_at(rest, 1) == c;
        if (c == '\\') {
            read_backslash(pieces, literal);
        } else if (brace && c == '{' && !doubled) {
            read_field(pieces, literal);
        } else {
            buf_byte(&pieces->text, line_end ? '\n' : c);
            p->at += doubled || str_starts(rest, STR("\r\n")) ? 2 : 1;
        }
    }
}

Ast *py_strings(PyParser *p)
{
    bool is_bytes = false;
    PyPieces pieces = {p, {p->arena}, p->at};
    do {
        size_t start = p->at;
        Literal literal = read_opening(p);
        is_bytes |= literal.bytes;
        read_contents(&pieces, &literal, false);
        if (str_starts(str_skip(p->text, p->at), literal.quote))
            p->at += literal.quote.len;
        else
            py_gap(p, (Span){start, start + 1}, "a string is never closed");
        py_scan(p);
    } while (py_string_prefix(p->text, p->at) != NOT_FOUND);
    Ast *node = finish(&pieces);
    node->span.end = p->end;
    node->number = is_bytes;
    return node;
}
