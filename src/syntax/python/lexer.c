/* Python's tokens. See lexer.h for the skeleton. */
#include "syntax/python/lexer.h"

#include <utf8proc.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "value/text.h"

static const Str keywords[] = {
    STR_INIT("and"),      STR_INIT("as"),       STR_INIT("assert"), STR_INIT("break"),
    STR_INIT("class"),    STR_INIT("continue"), STR_INIT("def"),    STR_INIT("del"),
    STR_INIT("elif"),     STR_INIT("else"),     STR_INIT("except"), STR_INIT("finally"),
    STR_INIT("for"),      STR_INIT("from"),     STR_INIT("global"), STR_INIT("if"),
    STR_INIT("import"),   STR_INIT("in"),       STR_INIT("is"),     STR_INIT("lambda"),
    STR_INIT("nonlocal"), STR_INIT("not"),      STR_INIT("or"),     STR_INIT("pass"),
    STR_INIT("raise"),    STR_INIT("return"),   STR_INIT("try"),    STR_INIT("while"),
    STR_INIT("with"),     STR_INIT("yield"),
};

static bool is_keyword(Str word)
{
    for (size_t i = 0; i < COUNT_OF(keywords) && word.len >= 2 && keywords[i].ptr[0] <= word.ptr[0];
         i++)
        if (keywords[i].len == word.len && keywords[i].ptr[0] == word.ptr[0] &&
            str_equal(keywords[i], word))
            return true;
    return false;
}

static bool is_name_byte(char c)
{
    return is_word(c) || (unsigned char)c >= 0x80;
}

static bool starts_name(char c)
{
    return is_name_byte(c) && !is_digit(c);
}

static Span span_from(const PyLexer *lexer, size_t start)
{
    return (Span){start, lexer->at};
}

void python_gap(PyLexer *lexer, Span span, const char *cause)
{
    ast_gap(lexer->arena, lexer->program, span, cause);
}

void python_add_byte(PyLexer *lexer, char c)
{
    buf_byte(&lexer->skeleton, c);
    PUSH(lexer->arena, &lexer->token_at, lexer->tokens.count ? lexer->tokens.count - 1 : 0);
}

void python_emit(PyLexer *lexer, Str spelling, Span span, Ast *leaf)
{
    budget_spend(lexer->budget, 1);
    if (leaf && lexer->after_operand) {
        python_gap(lexer, span, "an operator or a comma is missing");
        python_add_byte(lexer, ',');
    }
    char last = lexer->skeleton.len ? lexer->skeleton.ptr[lexer->skeleton.len - 1] : '\n';
    bool is_operator = !is_word(spelling.ptr[0]) && !strchr("()[]{},;", spelling.ptr[0]);
    if ((is_word(last) && is_word(spelling.ptr[0])) || (last == '0' && spelling.ptr[0] == '.') ||
        (is_operator && strchr("+-*/%&|^<>=!:@.", last)))
        python_add_byte(lexer, ' ');
    PUSH(lexer->arena, &lexer->tokens,
         (PyToken){span, leaf, lexer->star_pending, lexer->after_operand,
                   spelling.len > 2 && (str_is(spelling, "def") || str_is(spelling, "class")),
                   spelling.len == 1 && !leaf ? spelling.ptr[0] : '\0',
                   (uint32_t)lexer->skeleton.len});
    lexer->program->tokens++;
    for (size_t i = 0; i < spelling.len; i++)
        python_add_byte(lexer, spelling.ptr[i]);
    lexer->star_pending = false;
    lexer->after_operand = leaf || strchr(")]}", spelling.ptr[0]);
    lexer->statement.tokens++;
}

static void emit_leaf(PyLexer *lexer, AstKind kind, Span span, Str text, int64_t number)
{
    Ast *leaf = ast_node(lexer->arena, kind, span, NULL, 0);
    leaf->text = text;
    leaf->number = number;
    python_emit(lexer, kind == AST_INTEGER || kind == AST_REAL ? STR("0") : STR("w"), span, leaf);
}

void python_skip_blanks(PyLexer *lexer)
{
    for (;;) {
        char c = py_peek(lexer, 0);
        if (c == ' ' || c == '\t' || c == '\f' || (py_is_line_end(c) && lexer->closers.len)) {
            lexer->at++;
        } else if (c == '\\' && py_is_line_end(py_peek(lexer, 1))) {
            lexer->at++;
            py_skip_line_end(lexer);
        } else if (c == '#') {
            py_skip_comment(lexer);
        } else {
            return;
        }
    }
}

static Str read_word(PyLexer *lexer)
{
    size_t start = lexer->at;
    while (is_name_byte(py_peek(lexer, 0)))
        lexer->at++;
    return str_slice(lexer->text, start, lexer->at);
}

static Str next_word(PyLexer *lexer)
{
    size_t at = lexer->at;
    Str word = read_word(lexer);
    lexer->at = at;
    return word;
}

static bool is_name_character(int32_t code_point)
{
    utf8proc_category_t category = utf8proc_category(code_point);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
           category == UTF8PROC_CATEGORY_PC || code_point == 0xB7;
}

/* Python compares names in the NFKC form, so a full-width letter spells the same name. */
static Str normalise_name(PyLexer *lexer, Str word)
{
    size_t ascii = 0;
    while (ascii < word.len && is_word(word.ptr[ascii]))
        ascii++;
    if (ascii == word.len || !text_is_known(word))
        return word;

    const utf8proc_option_t form = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT;
    const uint8_t *bytes = (const uint8_t *)word.ptr;
    Span span = span_from(lexer, lexer->at - word.len);
    budget_spend(lexer->budget, word.len * word.len / 64); /* reordering accents is quadratic */
    utf8proc_ssize_t count = utf8proc_decompose(bytes, word.len, NULL, 0, form);
    bool valid = count >= 0;
    for (size_t at = 0; valid && at < word.len;)
        valid = is_name_character((int32_t)utf8_next(word, &at));
    if (!valid) {
        python_gap(lexer, span, "a character that cannot be part of a name");
        return word;
    }
    int32_t *points = NEW_ARRAY(lexer->arena, int32_t, count + 1);
    utf8proc_decompose(bytes, word.len, points, count, form);
    count = utf8proc_reencode(points, count, form);
    return count > 0 ? (Str){(const char *)points, count} : word;
}

static void lex_dotted_name(PyLexer *lexer, Str word, size_t start)
{
    AstKind kind = text_is_known(word) ? AST_NAME : AST_HOLE;
    Ast *node = ast_node(lexer->arena, kind, span_from(lexer, start), NULL, 0);
    node->text = normalise_name(lexer, word);
    bool is_attribute = lexer->skeleton.len && lexer->skeleton.ptr[lexer->skeleton.len - 1] == '.';
    while (!is_attribute && py_peek(lexer, 0) == '.' && starts_name(py_peek(lexer, 1))) {
        budget_spend(lexer->budget, 1);
        lexer->at++;
        Str attribute = normalise_name(lexer, read_word(lexer));
        node = ast_node(lexer->arena, AST_ATTRIBUTE, span_from(lexer, start), &node, 1);
        node->text = attribute;
    }
    python_emit(lexer, STR("w"), node->span, node);
    if (is_attribute)
        python_fold_attribute(lexer);
}

/* Whether what comes next could not follow a name in Python 3. */
static bool operand_follows(PyLexer *lexer)
{
    size_t at = lexer->at;
    python_skip_blanks(lexer);
    char c = py_peek(lexer, 0);
    bool follows =
        c == '"' || c == '\'' || c == '{' || (is_name_byte(c) && !is_keyword(next_word(lexer)));
    lexer->at = at;
    return follows;
}

/* The words that are keywords only at the start of a statement, and only in some shapes. */
static bool lex_soft_keyword(PyLexer *lexer, Str word, Span span)
{
    if (str_is(word, "case") && lexer->indents.items[lexer->indents.count - 1].is_match) {
        lexer->statement.is_pattern = true;
        python_emit(lexer, word, span, NULL);
    } else if (str_is(word, "match") && py_peek(lexer, 0) != '.') {
        emit_leaf(lexer, AST_NAME, span, word, 0);
        lexer->statement.soft_keyword = lexer->skeleton.len - 1;
        for (size_t i = 0; i < word.len; i++)
            python_add_byte(lexer,
                            ' '); /* room for the keyword, if the line turns out to end in `:` */
        lexer->after_operand = false;
    } else if (str_among(word, "print exec") && operand_follows(lexer)) {
        emit_leaf(lexer, AST_NAME, span, word, 0);
        python_emit(lexer, STR("("), span, NULL);
        lexer->statement.legacy_call = word.ptr[0];
        lexer->has_exec_statement |= word.ptr[0] == 'e';
    } else if (str_is(word, "type") && operand_follows(lexer)) {
        /* An alias reads as the assignment that follows the word. */
        python_skip_blanks(lexer);
        Str rest = str_trim(str_skip(lexer->text, lexer->at + next_word(lexer).len));
        if (str_at(rest, 0) != '=' && str_at(rest, 0) != '[')
            python_gap(lexer, span, "an operator or a comma is missing");
    } else {
        return false;
    }
    return true;
}

/* Coroutines are analysed as if they ran at once. */
static bool is_dropped_word(PyLexer *lexer, Str word)
{
    if (word.len != 5 || !str_among(word, "async await"))
        return false;
    lexer->program->has_coroutines = true;
    python_skip_blanks(lexer);
    return word.ptr[1] == 's' ? str_among(next_word(lexer), "def for with")
                              : py_peek(lexer, 0) == '(' || operand_follows(lexer);
}

static void lex_word(PyLexer *lexer)
{
    size_t start = lexer->at;
    Str word = read_word(lexer);
    Span span = span_from(lexer, start);
    bool first = lexer->statement.tokens == 0 && lexer->closers.len == 0;
    if (is_keyword(word)) {
        lexer->statement.is_import |= first && str_among(word, "import from");
        bool is_scope = lexer->statement.legacy_call == 'e' && lexer->closers.len == 0;
        python_emit(lexer, is_scope && str_is(word, "in") ? STR(",") : word, span, NULL);
    } else if (str_is(word, "True") || str_is(word, "False")) {
        emit_leaf(lexer, AST_INTEGER, span, word, word.ptr[0] == 'T');
    } else if (str_is(word, "None")) {
        emit_leaf(lexer, AST_NONE, span, word, 0);
    } else if (!(first && lex_soft_keyword(lexer, word, span)) && !is_dropped_word(lexer, word)) {
        lex_dotted_name(lexer, word, start);
    }
}

/* Returns false if the digits do not fit, or some are unknown. */
static bool read_digits(PyLexer *lexer, unsigned base, int64_t *number)
{
    bool exact = true;
    for (char c; (c = py_peek(lexer, 0)) == '_' || digit_value(c) < base || is_mark(c); lexer->at++)
        if (c != '_')
            exact &= !is_mark(c) && !__builtin_mul_overflow(*number, base, number) &&
                     !__builtin_add_overflow(*number, digit_value(c), number);
    return exact;
}

static void lex_number(PyLexer *lexer)
{
    size_t start = lexer->at;
    char letter = py_peek(lexer, 0) == '0' ? to_lower(py_peek(lexer, 1)) : 0;
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    int64_t number = 0;
    lexer->at += base == 10 ? 0 : 2;
    bool exact = read_digits(lexer, base, &number);
    size_t integer_end = lexer->at;
    if (base == 10 && py_peek(lexer, 0) == '.') {
        lexer->at++;
        read_digits(lexer, 10, &number);
    }
    size_t sign = py_peek(lexer, 1) == '+' || py_peek(lexer, 1) == '-';
    if (base == 10 && to_lower(py_peek(lexer, 0)) == 'e' && is_digit(py_peek(lexer, 1 + sign))) {
        lexer->at += 1 + sign;
        read_digits(lexer, 10, &number);
    }
    lexer->at += to_lower(py_peek(lexer, 0)) == 'j';
    exact &= lexer->at == integer_end;
    lexer->at += py_peek(lexer, 0) == 'L';
    emit_leaf(lexer, exact ? AST_INTEGER : AST_REAL, span_from(lexer, start), (Str){0}, number);
}

void python_end_statement(PyLexer *lexer)
{
    if (lexer->statement.legacy_call)
        python_add_byte(lexer, ')');
    if (lexer->star_pending)
        python_gap(lexer, span_from(lexer, lexer->at - 1), "nothing follows a star");
    lexer->statement = (PyStatement){.soft_keyword = NOT_FOUND};
    lexer->after_operand = lexer->star_pending = false;
}

static void lex_bracket(PyLexer *lexer, Str bracket, Span span)
{
    static const char pairs[] = "()[]{}";
    size_t index = strchr(pairs, bracket.ptr[0]) - pairs;
    if (index % 2 == 0) {
        if (lexer->closers.len == LIMIT_PYTHON_NESTING)
            budget_fail(lexer->budget, "the code is nested too deeply");
        buf_byte(&lexer->closers, pairs[index + 1]);
    } else if (lexer->closers.len && lexer->closers.ptr[lexer->closers.len - 1] == pairs[index]) {
        lexer->closers.len--;
    } else {
        python_gap(lexer, span, "a bracket closes nothing");
        return;
    }
    python_emit(lexer, bracket, span, NULL);
    if (index % 2 == 1)
        python_fold_brackets(lexer);
}

static void lex_prefix_star(PyLexer *lexer, Span span)
{
    bool after_except = str_ends((Str){lexer->skeleton.ptr, lexer->skeleton.len}, STR("except"));
    python_skip_blanks(lexer);
    if (lexer->statement.is_import || py_peek(lexer, 0) == ',')
        emit_leaf(lexer, AST_NAME, span, STR("*"), 0);
    else
        lexer->star_pending = !after_except;
}

static size_t operator_length(const PyLexer *lexer)
{
    char c = py_peek(lexer, 0), next = py_peek(lexer, 1);
    if (c == '.')
        return next == '.' && py_peek(lexer, 2) == '.' ? 3 : 1;
    if ((c == '-' || c == '<') && next == '>')
        return 2;
    size_t length = next == c && strchr("*/<>", c) ? 2 : 1;
    return length + (py_peek(lexer, length) == '=' && strchr("+-*/%&|^<>=!:@", c));
}

/* Models write `import re; with open(f) as g: …` for `python -c`. Python refuses it and runs
 * nothing, but the meaning is plain, so it is judged as if the statement began a line. */
static void lex_semicolon(PyLexer *lexer)
{
    python_end_statement(lexer);
    lexer->has_semicolon = true;
    python_skip_blanks(lexer);
    bool is_compound = str_among(next_word(lexer), "if for while with class def");
    python_add_byte(lexer, is_compound ? '\n' : ';');
    for (size_t i = 1; is_compound && i < lexer->indents.count; i++)
        python_add_byte(lexer, ' ');
}

static void lex_punctuation(PyLexer *lexer)
{
    size_t start = lexer->at;
    char c = py_peek(lexer, 0);
    lexer->at += operator_length(lexer);
    Span span = span_from(lexer, start);
    Str spelling = str_slice(lexer->text, start, lexer->at);
    bool alone = spelling.len == 1;
    if (alone && (c == ',' || c == ':' || c == ')' || c == ']' || c == '}'))
        python_fold_operators(lexer);
    if (c == '\0' || !strchr("()[]{}+-*/%&|^<>=!:@.,;~", c) || (c == '!' && alone)) {
        python_gap(lexer, span, "a character that Python does not use");
    } else if (strchr("()[]{}", c)) {
        lex_bracket(lexer, spelling, span);
    } else if (c == '*' && alone && !lexer->after_operand) {
        lex_prefix_star(lexer, span);
    } else if ((c == '&' || c == '^') && alone) {
        /* The grammar has the precedence of these two the wrong way round. */
        python_emit(lexer, c == '&' ? STR("^") : STR("&"), span, NULL);
    } else if (c == ';' && lexer->closers.len == 0) {
        lex_semicolon(lexer);
    } else {
        python_emit(lexer, spelling, span, NULL);
        if (c == ':' && alone && lexer->closers.len == 0 && !lexer->statement.legacy_call) {
            lexer->statement.tokens = 0; /* a block may follow on this line */
            lexer->statement.is_import = false;
        }
    }
}

void python_lex_token(PyLexer *lexer)
{
    char c = py_peek(lexer, 0);
    if (python_starts_string(lexer->text, lexer->at))
        python_lex_strings(lexer);
    else if (starts_name(c))
        lex_word(lexer);
    else if (is_digit(c) || (c == '.' && is_digit(py_peek(lexer, 1))))
        lex_number(lexer);
    else
        lex_punctuation(lexer);
}

void python_lex_field(PyLexer *lexer)
{
    buf_byte(&lexer->closers, '\0'); /* a bracket that nothing closes */
    size_t depth = lexer->closers.len;
    for (python_skip_blanks(lexer); lexer->at < lexer->text.len; python_skip_blanks(lexer)) {
        char c = py_peek(lexer, 0);
        bool ends = c == '}' || c == ':' || ((c == '!' || c == '=') && py_peek(lexer, 1) != '=');
        if (ends && lexer->closers.len == depth)
            break;
        python_lex_token(lexer);
    }
    python_fold_operators(lexer);
    lexer->closers.len = depth - 1;
}
