/* Python's string literals: prefixes, escapes and the fields of f-strings. */
#include "base/unicode.h"
#include "syntax/python/lexer.h"
#include "value/text.h"

/* One literal. */
typedef struct {
    Str quote;
    bool raw, bytes, formatted;
} Literal;

/* A run of adjacent literals, or a format specification inside one. */
typedef struct {
    PyLexer *lexer;
    Buf text; /* since the last field */
    size_t start;
    VEC(Ast *) parts;
    bool *has_call; /* whether the skeleton has the `(` that holds the fields' expressions */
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

static size_t read_code(Str text, size_t at, unsigned base, size_t most, uint32_t *code)
{
    size_t digits = 0;
    for (*code = 0; digits < most && digit_value(str_at(text, at + digits)) < base; digits++)
        *code = *code * base + digit_value(text.ptr[at + digits]);
    return digits;
}

static void add_code(Buf *out, uint32_t code, bool bytes)
{
    if (!bytes)
        utf8_add(out, code);
    else
        buf_byte(out, is_mark((char)code) ? HOLE_OUTPUT : (char)code);
}

static bool unescape_name(Str text, size_t *at, Buf *out)
{
    enum { LONGEST_NAME = 100 };
    Str name = str_slice(text, *at + 3, *at + 3 + LONGEST_NAME);
    size_t length = 0;
    while (is_word(str_at(name, length)) || str_at(name, length) == ' ' ||
           str_at(name, length) == '-')
        length++;
    if (str_at(text, *at + 2) != '{' || str_at(name, length) != '}')
        return false;
    utf8_add(out, named_character(str_lower(out->arena, str_slice(name, 0, length))));
    *at += length + 4;
    return true;
}

void python_unescape(Str text, size_t *at, bool bytes, Buf *out)
{
    static const char letters[] = "abfnrtv\\'\"", meanings[] = "\a\b\f\n\r\t\v\\'\"";
    char c = str_at(text, *at + 1);
    const char *simple = c ? strchr(letters, c) : NULL;
    size_t width = c == 'x' ? 2 : bytes ? 0 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    uint32_t code;
    if (simple) {
        buf_byte(out, meanings[simple - letters]);
        *at += 2;
    } else if (c == '\n' || c == '\r') {
        *at += c == '\r' && str_at(text, *at + 2) == '\n' ? 3 : 2;
    } else if (digit_value(c) < 8) {
        *at += 1 + read_code(text, *at + 1, 8, 3, &code);
        add_code(out, code, bytes);
    } else if (width && read_code(text, *at + 2, 16, width, &code) == width) {
        add_code(out, code, bytes);
        *at += 2 + width;
    } else if (bytes || c != 'N' || !unescape_name(text, at, out)) {
        buf_byte(out, '\\');
        *at += 1;
    }
}

static size_t prefix_length(Str text, size_t at)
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

bool python_starts_string(Str text, size_t at)
{
    return prefix_length(text, at) != NOT_FOUND;
}

static Literal read_opening(PyLexer *lexer)
{
    Literal literal = {0};
    for (size_t left = prefix_length(lexer->text, lexer->at); left > 0; left--) {
        char c = to_lower(lexer->text.ptr[lexer->at++]);
        literal.raw |= c == 'r';
        literal.bytes |= c == 'b';
        literal.formatted |= c == 'f' || c == 't';
    }
    Str rest = str_skip(lexer->text, lexer->at);
    bool triple = str_at(rest, 1) == rest.ptr[0] && str_at(rest, 2) == rest.ptr[0];
    literal.quote = str_slice(rest, 0, triple ? 3 : 1);
    lexer->at += literal.quote.len;
    return literal;
}

static Ast *take_text(PyPieces *pieces)
{
    Span span = {pieces->start, pieces->lexer->at};
    Ast *node = ast_node(pieces->lexer->arena, AST_STRING, span, NULL, 0);
    node->text = (Str){pieces->text.ptr, pieces->text.len};
    pieces->text = (Buf){pieces->lexer->arena};
    return node;
}

static Ast *finish(PyPieces *pieces)
{
    if (pieces->parts.count == 0)
        return take_text(pieces);
    Arena *arena = pieces->lexer->arena;
    if (pieces->text.len)
        PUSH(arena, &pieces->parts, take_text(pieces));
    Span span = {pieces->start, pieces->lexer->at};
    return ast_node(arena, AST_FORMATTED, span, pieces->parts.items, pieces->parts.count);
}

static void read_contents(PyPieces *pieces, const Literal *literal, bool specification);

/* Returns the expression if it is a single leaf, which tree-sitter need not see. Otherwise leaves
 * it in the skeleton, for lowering to put in its place. */
static Ast *read_expression(PyPieces *pieces)
{
    PyLexer *lexer = pieces->lexer;
    size_t tokens = lexer->tokens.count, bytes = lexer->skeleton.len;
    bool had_call = *pieces->has_call;
    Span brace = {lexer->at - 1, lexer->at};
    python_emit(lexer, had_call ? STR("(") : STR("(("), brace, NULL);
    python_lex_field(lexer);
    const PyToken *last = &lexer->tokens.items[lexer->tokens.count - 1];
    if (lexer->tokens.count == tokens + 2 && last->leaf) {
        lexer->tokens.count = tokens;
        lexer->skeleton.len = lexer->token_at.count = bytes;
        return last->leaf;
    }
    python_emit(lexer, STR("),"), (Span){lexer->at, lexer->at}, NULL);
    *pieces->has_call = true;
    return NULL;
}

static void read_field(PyPieces *pieces, const Literal *literal)
{
    PyLexer *lexer = pieces->lexer;
    budget_enter(lexer->budget);
    size_t start = lexer->at++;
    Ast *kids[2] = {read_expression(pieces)};
    char conversion = 0;
    if (str_at(lexer->text, lexer->at) == '=') {
        do
            lexer->at++;
        while (is_space(str_at(lexer->text, lexer->at)));
        buf_add(&pieces->text, str_slice(lexer->text, start + 1, lexer->at));
        conversion = str_at(lexer->text, lexer->at) == ':' ? 0 : 'r';
    }
    if (pieces->text.len)
        PUSH(lexer->arena, &pieces->parts, take_text(pieces));
    if (str_at(lexer->text, lexer->at) == '!' && is_alpha(str_at(lexer->text, lexer->at + 1))) {
        conversion = lexer->text.ptr[lexer->at + 1];
        lexer->at += 2;
        python_skip_blanks(lexer);
    }
    if (str_at(lexer->text, lexer->at) == ':') {
        lexer->at++;
        PyPieces inner = {lexer, {lexer->arena}, lexer->at, .has_call = pieces->has_call};
        read_contents(&inner, literal, true);
        kids[1] = finish(&inner);
    }
    if (str_at(lexer->text, lexer->at) == '}')
        lexer->at++;
    else
        python_gap(lexer, (Span){start, start + 1}, "a field of an f-string is never closed");
    Ast *field = ast_node(lexer->arena, PY_FIELD, (Span){start, lexer->at}, kids, 2);
    field->number = (unsigned char)conversion;
    PUSH(lexer->arena, &pieces->parts, field);
    budget_leave(lexer->budget);
}

static void read_backslash(PyPieces *pieces, const Literal *literal)
{
    PyLexer *lexer = pieces->lexer;
    if (!literal->raw) {
        python_unescape(lexer->text, &lexer->at, literal->bytes, &pieces->text);
        return;
    }
    Str rest = str_skip(lexer->text, lexer->at);
    bool brace = str_at(rest, 1) == '{' || str_at(rest, 1) == '}';
    Str kept = str_slice(rest, 0, brace ? 1 : str_starts(rest, STR("\\\r\n")) ? 3 : 2);
    buf_add(&pieces->text, kept);
    lexer->at += kept.len;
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
    PyLexer *lexer = pieces->lexer;
    for (;;) {
        Str rest = str_skip(lexer->text, lexer->at);
        size_t plain = plain_length(rest, literal->quote.ptr[0]);
        buf_add(&pieces->text, str_slice(rest, 0, plain));
        lexer->at += plain;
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
            lexer->at += doubled || str_starts(rest, STR("\r\n")) ? 2 : 1;
        }
    }
}

void python_lex_strings(PyLexer *lexer)
{
    bool has_call = false, is_bytes = false;
    PyPieces pieces = {lexer, {lexer->arena}, lexer->at, .has_call = &has_call};
    Ast *node = NEW(lexer->arena, Ast);
    python_emit(lexer, STR("w"), (Span){lexer->at, lexer->at + 1}, node);
    size_t token = lexer->tokens.count - 1, end;
    do {
        size_t start = lexer->at;
        Literal literal = read_opening(lexer);
        is_bytes |= literal.bytes;
        read_contents(&pieces, &literal, false);
        if (str_starts(str_skip(lexer->text, lexer->at), literal.quote))
            lexer->at += literal.quote.len;
        else
            python_gap(lexer, (Span){start, start + 1}, "a string is never closed");
        end = lexer->at;
        python_skip_blanks(lexer);
    } while (python_starts_string(lexer->text, lexer->at));

    lexer->at = end;
    *node = *finish(&pieces);
    node->number = is_bytes;
    lexer->tokens.items[token].span = node->span;
    lexer->after_operand = true;
    if (has_call)
        python_emit(lexer, STR(")"), (Span){end, end}, NULL);
}
