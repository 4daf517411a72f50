/* Bash redirections, and the bodies of heredocs. */
#include "syntax/bash/lexer.h"

#include <limits.h>

#include "value/edit.h"

typedef struct {
    char text[4];
    ShRedirectKind kind;
} RedirectOperator;

static const RedirectOperator *take_operator(ShLexer *lexer)
{
    static const RedirectOperator operators[] = {
        {">>&", SH_APPEND_ALL}, /* only zsh's */
        {"<<<", SH_HERESTRING}, {"<<-", SH_HEREDOC}, {"<<", SH_HEREDOC},     {"<>", SH_READ_WRITE},
        {"<&", SH_DUP_IN},      {"<", SH_READ},      {">>", SH_APPEND},      {">&", SH_DUP_OUT},
        {">|", SH_WRITE},       {">", SH_WRITE},     {"&>>", SH_APPEND_ALL}, {"&>", SH_WRITE_ALL},
    };
    for (size_t i = !lex_is_zsh(lexer); i < COUNT_OF(operators); i++)
        if (lex_take(lexer, operators[i].text))
            return &operators[i];
    return NULL;
}

/* Reads the `2` or `{name}` before an operator. False if what is next cannot be a redirection. */
static bool take_descriptor(ShLexer *lexer, ShRedirect *redirect)
{
    int c = lex_peek(lexer);
    bool dash_agrees = true;
    if (c == '&')
        return lex_sees(lexer, "&>") && lex_bash_only(lexer);
    if (is_digit(c)) {
        Str digits = lex_while(lexer, is_digit);
        int64_t number;
        if (!str_to_int(digits, &number) || number > INT_MAX)
            return false;
        redirect->fd = (int)number;
        dash_agrees = digits.len == 1;
        if (!dash_agrees && lex_is_zsh(lexer))
            return false;
    } else if (lex_take(lexer, "{")) {
        Str name = lex_while(lexer, is_word);
        if (!name.len || is_digit(name.ptr[0]) || !lex_take(lexer, "}"))
            return false;
        redirect->fd_variable = name;
        dash_agrees = false;
    }
    return is_one_of(lex_peek(lexer), "<>") && !lex_sees_word(lexer) &&
           (dash_agrees || lex_bash_only(lexer));
}

static void queue_heredoc(ShLexer *lexer, ShRedirect *redirect, bool strip_tabs)
{
    Heredoc heredoc = {redirect, .strip_tabs = strip_tabs};
    ShWord word = lex_word(lexer, WORD_DELIMITER);
    Buf delimiter = {lexer->arena};
    for (const ShPart *part = word.parts; part; part = part->next) {
        if (part->kind == SH_TEXT)
            buf_add(&delimiter, part->text);
        else
            lex_fail(lexer, lexer->at, "a heredoc's delimiter holds a substitution");
        heredoc.quoted |= part->quoted;
    }
    heredoc.delimiter = buf_str(&delimiter);
    redirect->target.span = (Span){word.span.end, word.span.end};
    if (!lexer->error)
        PUSH(lexer->arena, &lexer->pending, heredoc);
}

static ShWord target_word(ShLexer *lexer, ShRedirectKind kind)
{
    /* After <& and >&, `-` is a token of its own: `>&-ls` runs ls. */
    if ((kind != SH_DUP_IN && kind != SH_DUP_OUT) || lex_blanks(lexer) != '-')
        return lex_word(lexer, WORD_PLAIN);
    size_t start = lexer->at++;
    return lex_plain_word(lexer, STR("-"), start);
}

bool lex_sees_redirect(ShLexer *lexer)
{
    ShLexer ahead = *lexer;
    return take_descriptor(&ahead, &(ShRedirect){0});
}

bool lex_redirect(ShLexer *lexer, ShNode *node)
{
    size_t start = lexer->at;
    ShRedirect found = {.fd = -1};
    if (!take_descriptor(lexer, &found)) {
        lexer->at = start;
        return false;
    }
    const RedirectOperator *op = take_operator(lexer);
    ShRedirect *redirect = arena_copy(lexer->arena, &found, sizeof found);
    redirect->kind = op->kind;
    if (lex_is_zsh(lexer) && op->text[0] != '<' && is_one_of(lex_peek(lexer), "!|"))
        lexer->at++; /* which overrides `noclobber` */
    if (op->kind == SH_HEREDOC)
        queue_heredoc(lexer, redirect, op->text[2] == '-');
    else
        redirect->target = target_word(lexer, op->kind);
    redirect->span = lex_span(lexer, start, lexer->at);
    if (!lexer->error) {
        PUSH(lexer->arena, &node->redirects, redirect);
        node->span.end = redirect->span.end;
    }
    return true;
}

/* A heredoc's body as bash has it before expansion: lines joined, and tabs stripped. */
typedef struct {
    Buf text;
    OffsetMap map;
} HeredocBody;

static bool continues(Str line)
{
    return (line.len - text_strip(line, STR("\\"), SIDE_RIGHT).len) % 2 == 1;
}

/* Adds one line without its newline, and steps past that. */
static void add_line(ShLexer *lexer, const Heredoc *heredoc, HeredocBody *body)
{
    size_t line_start = body->text.len;
    for (bool joined = true; joined;) {
        while (heredoc->strip_tabs && body->text.len == line_start &&
               str_at(lexer->text, lexer->at) == '\t')
            lexer->at++;
        Str rest = str_skip(lexer->text, lexer->at);
        Str line = str_slice(rest, 0, str_find_byte(rest, '\n'));
        bool has_newline = line.len < rest.len;
        joined = !heredoc->quoted && has_newline && continues(line);
        offsets_mark(lexer->arena, &body->map, body->text.len, lexer->at);
        buf_add(&body->text, str_slice(line, 0, line.len - joined));
        lexer->at += line.len + has_newline;
    }
}

/* Whether `line`, which was read from `start` on and is the end of `body`, closes the heredoc. */
static bool closes(ShLexer *lexer, const Heredoc *heredoc, const HeredocBody *body, Str line,
                   size_t start)
{
    Str written = str_slice(lexer->text, start, lexer->at);
    Str first_line = str_slice(written, 0, str_find_byte(written, '\n'));
    if (str_equal(first_line, heredoc->delimiter))
        return true;
    if (!str_starts(line, heredoc->delimiter))
        return false;
    if (line.len == heredoc->delimiter.len)
        return str_ends(first_line, line) || lex_bash_only(lexer);

    /* Bash accepts `EOF)` in a substitution, and reads on from the end of the delimiter. */
    Str rest = str_skip(line, heredoc->delimiter.len);
    if (!lexer->in_substitution || lex_is_zsh(lexer) || !text_has(rest, ')') ||
        !lex_bash_only(lexer))
        return false;
    lexer->at = offsets_original(&body->map, body->text.len - rest.len);
    return true;
}

static void read_heredoc(ShLexer *lexer, const Heredoc *heredoc)
{
    HeredocBody body = {{lexer->arena}};
    offsets_mark(lexer->arena, &body.map, 0, lexer->at);
    size_t start = lexer->at, end = start;
    while (lexer->at < lexer->text.len) {
        size_t kept = body.text.len;
        add_line(lexer, heredoc, &body);
        if (closes(lexer, heredoc, &body, str_skip(buf_str(&body.text), kept), end)) {
            body.text.len = kept;
            break;
        }
        buf_byte(&body.text, '\n');
        end = lexer->at;
    }

    ShParts parts = {0};
    ShLexer inner = lex_inner(lexer, buf_str(&body.text), body.map);
    if (heredoc->quoted) {
        inner.at = inner.text.len;
        parts_text(&inner, &parts, inner.text, true, 0);
    } else {
        lex_expansions(&inner, &parts);
    }
    heredoc->redirect->target = (ShWord){lex_span(lexer, start, end), parts.first};
}

void lex_heredoc_bodies(ShLexer *lexer)
{
    lexer->had_heredoc |= lexer->pending.count > 0;
    for (size_t i = 0; i < lexer->pending.count; i++)
        read_heredoc(lexer, &lexer->pending.items[i]);
    lexer->pending.count = 0;
}
