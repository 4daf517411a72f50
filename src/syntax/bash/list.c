/* Turns lists and pipelines into tokens, and refuses those that do not nest, which tree-sitter
 * would accept or be slow to reject. */
#include "syntax/bash/lexer.h"

void lex_emit(ShLexer *lexer, ShTokenKind kind, ShNode *node)
{
    PUSH(lexer->arena, &lexer->parse->tokens, (ShToken){kind, .node = node});
}

ShToken *lex_token(ShLexer *lexer, size_t index)
{
    return &lexer->parse->tokens.items[index];
}

bool lex_at_list_end(ShLexer *lexer)
{
    static const char closers[][5] = {"}", "then", "elif", "else", "fi", "do", "done", "esac"};
    int c = lex_peek(lexer);
    if (c == END_OF_TEXT || c == ')' ||
        (c == ';' && (lex_sees(lexer, ";;") || lex_sees(lexer, ";&"))))
        return true;
    if (lex_is_zsh(lexer) && (lex_sees(lexer, ";|") || lex_sees_keyword(lexer, "end")))
        return true;
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (closers[i][0] == c && lex_sees_keyword(lexer, closers[i]))
            return true;
    return false;
}

void lex_fail_missing(ShLexer *lexer, size_t start, const char *cause)
{
    lex_fail(lexer, lex_peek(lexer) == END_OF_TEXT ? start : lexer->at, cause);
}

void lex_expect(ShLexer *lexer, const char *keyword, ShTokenKind kind, size_t start)
{
    if (lexer->error)
        return;
    bool is_sign = kind == TOKEN_CLOSE_PAREN || (lex_is_zsh(lexer) && keyword[0] == '{');
    if (is_sign ? lex_take(lexer, keyword) : lex_take_keyword(lexer, keyword))
        lex_emit(lexer, kind, NULL);
    else
        lex_fail_missing(lexer, start, str_format(lexer->arena, "`%s` is missing", keyword).ptr);
}

void lex_body(ShLexer *lexer, size_t start)
{
    size_t first = lexer->parse->tokens.count;
    lex_list(lexer);
    if (lexer->parse->tokens.count > first)
        return;
    if (!lex_is_zsh(lexer))
        lex_fail_missing(lexer, start, "a command is missing");
    lex_emit(lexer, TOKEN_COMMAND, lex_node(lexer, SH_SEQUENCE));
    lex_emit(lexer, TOKEN_END, NULL);
}

/* `time` is the program of that name in dash, and with any other option in bash's POSIX mode. */
static bool take_time(ShLexer *lexer)
{
    size_t start = lexer->at;
    if (!lex_sees_keyword(lexer, "time") || !lex_bash_only(lexer))
        return false;
    lex_take_keyword(lexer, "time");
    lex_blanks(lexer);
    lex_take_keyword(lexer, "-p");
    lex_blanks(lexer);
    if (lex_take_keyword(lexer, "--") || lex_peek(lexer) != '-')
        return true;
    lexer->at = start;
    return false;
}

/* `|&` is short for `2>&1 |`. */
static void redirect_errors_to_output(ShLexer *lexer, ShNode *node)
{
    size_t start = lexer->at - 1;
    ShParts one = {0};
    parts_text(lexer, &one, STR("1"), false, start);
    ShRedirect redirect = {SH_DUP_OUT, one.first->span, 2,
                           .target = parts_word(lexer, &one, start)};
    PUSH(lexer->arena, &node->redirects, arena_copy(lexer->arena, &redirect, sizeof redirect));
}

static void pipeline(ShLexer *lexer)
{
    size_t first = lexer->parse->tokens.count;
    bool negated = false, prefixed = false;
    for (;; prefixed = true) {
        if (lex_take_keyword(lexer, "!"))
            negated = !negated;
        else if (!take_time(lexer))
            break;
        lex_blanks(lexer);
    }
    if (prefixed && (lex_peek(lexer) == END_OF_TEXT || is_one_of(lex_peek(lexer), ";\n"))) {
        lex_emit(lexer, TOKEN_COMMAND, lex_node(lexer, SH_SEQUENCE));
    } else {
        for (ShNode *node = lex_command(lexer); !lex_sees(lexer, "||") && lex_take(lexer, "|");) {
            if (lex_take(lexer, "&"))
                redirect_errors_to_output(lexer, node);
            lex_emit(lexer, TOKEN_PIPE, NULL);
            lex_lines(lexer);
            node = lex_command(lexer);
        }
    }
    if (!lexer->error)
        lex_token(lexer, first)->negated = negated;
}

void lex_statement(ShLexer *lexer, bool bare)
{
    for (;;) {
        pipeline(lexer);
        if (lex_take(lexer, "&&"))
            lex_emit(lexer, TOKEN_AND, NULL);
        else if (lex_take(lexer, "||"))
            lex_emit(lexer, TOKEN_OR, NULL);
        else
            break;
        lex_lines(lexer);
    }
    bool background = !bare && lex_take(lexer, "&");
    if (background && lex_is_zsh(lexer) && is_one_of(lex_peek(lexer), "!|"))
        lexer->at++;
    lexer->brace_follows = lex_is_zsh(lexer) && !bare && !background && lex_peek(lexer) == '{';
    bool needs_semicolon = !bare && !background && !lexer->brace_follows &&
                           lex_peek(lexer) != '\n' && !lex_at_list_end(lexer);
    size_t end = lexer->at;
    if (needs_semicolon && !lex_take(lexer, ";"))
        lex_fail(lexer, lexer->at, "this cannot follow the command before it");
    lex_emit(lexer, background ? TOKEN_BACKGROUND : TOKEN_END, NULL);
    /* bash 5.2 prints a substitution and parses it again, and the printing loses this `;`. */
    if (needs_semicolon && lexer->in_substitution && !lex_is_zsh(lexer) &&
        (lexer->had_heredoc || lexer->pending.count) && lex_lines(lexer) != END_OF_TEXT &&
        !lex_at_list_end(lexer))
        lex_gap(lexer, end, "some versions of bash drop a `;` after a heredoc in a substitution");
}

void lex_list(ShLexer *lexer)
{
    lexer->brace_follows = false;
    while (!lexer->brace_follows && lex_lines(lexer) != END_OF_TEXT && !lex_at_list_end(lexer))
        if (!lex_is_zsh(lexer) || !lex_take(lexer, ";"))
            lex_statement(lexer, false);
}

/* Keeps the simple commands among the tokens from `first` on, and drops their structure. */
static void flatten(ShLexer *lexer, size_t first)
{
    ShParse *parse = lexer->parse;
    size_t count = parse->tokens.count - first;
    if (count == 0)
        return;
    const ShToken *broken =
        arena_copy(lexer->arena, lex_token(lexer, first), count * sizeof *broken);
    parse->tokens.count = first;
    for (size_t i = 0; i < count; i++) {
        if (broken[i].kind != TOKEN_COMMAND || broken[i].node->kind != SH_SIMPLE)
            continue;
        bool piped = i + 2 < count && broken[i + 1].kind == TOKEN_PIPE &&
                     broken[i + 2].kind == TOKEN_COMMAND && broken[i + 2].node->kind == SH_SIMPLE;
        lex_emit(lexer, TOKEN_COMMAND, broken[i].node);
        lex_emit(lexer, piped ? TOKEN_PIPE : TOKEN_END, NULL);
    }
}

/* Pops the tokens from `first` on, which were read from `start` on, and gives their tree. */
static const ShNode *lower(ShLexer *lexer, size_t first, size_t start)
{
    ShParse *parse = lexer->parse;
    const ShNode *tree = NULL;
    while (!tree && parse->tokens.count > first) {
        tree = bash_lower(lexer->arena, parse->budget, lex_token(lexer, first),
                          parse->tokens.count - first);
        if (!tree) {
            lex_gap(lexer, start, "the lexer and the parser disagree about these commands");
            flatten(lexer, first); /* which always lowers */
        }
    }
    parse->tokens.count = first;
    return tree ? tree : lex_node(lexer, SH_SEQUENCE);
}

const ShNode *lex_substitution(ShLexer *lexer, size_t start)
{
    size_t first = lexer->parse->tokens.count;
    Heredocs outer_heredocs = lexer->pending;
    bool was_in_substitution = lexer->in_substitution, had_heredoc = lexer->had_heredoc;
    lexer->had_heredoc = false;
    lexer->pending = (Heredocs){0};
    lexer->in_substitution = true;

    lex_list(lexer);
    if (!lex_take(lexer, ")"))
        lex_fail_missing(lexer, start, "a substitution lacks its `)`");
    else if (lexer->pending.count) /* shells differ on whether the next lines are its body */
        lex_gap(lexer, start, "a heredoc has no body inside this substitution");

    lexer->pending = outer_heredocs;
    lexer->in_substitution = was_in_substitution;
    lexer->had_heredoc = had_heredoc;
    return lexer->error ? lex_node(lexer, SH_SEQUENCE) : lower(lexer, first, start);
}

/* Steps over the end of a construct that an earlier error cut short. */
static void skip_closer(ShLexer *lexer)
{
    if (!lex_while(lexer, is_alpha).len)
        lexer->at++;
    while (is_one_of(lex_blanks(lexer), ";&|"))
        lexer->at++;
}

const ShNode *lex_program(ShLexer *lexer)
{
    size_t first = lexer->parse->tokens.count;
    bool broken = false;
    while (lex_lines(lexer) != END_OF_TEXT) {
        size_t statement_first = lexer->parse->tokens.count;
        if (lex_is_zsh(lexer) && !lex_at_list_end(lexer) && lex_take(lexer, ";"))
            continue;
        if (!lex_at_list_end(lexer))
            lex_statement(lexer, false);
        else if (broken)
            skip_closer(lexer);
        else
            lex_fail(lexer, lexer->at, "this closes nothing");
        if (lexer->error) {
            flatten(lexer, statement_first);
            lex_recover(lexer);
            broken = true;
        }
    }
    return lower(lexer, first, 0);
}
