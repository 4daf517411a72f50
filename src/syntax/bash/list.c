/* Lists and pipelines. What does not nest is refused here, since tree-sitter would accept it or be
 * slow to reject it. */
#include "syntax/bash/lexer.h"

/* Commands at one level of precedence. One alone needs no node around it. */
typedef struct {
    ShKind kind;
    ShNode *node;
    size_t count;
} ShRun;

static void run_add(ShLexer *lexer, ShRun *run, ShNode *member)
{
    if (run->count++ == 0) {
        run->node = member;
        return;
    }
    if (run->count == 2) {
        const ShNode *first = run->node;
        run->node = lex_node(lexer, run->kind);
        run->node->span = first->span;
        PUSH(lexer->arena, &run->node->children, first);
    }
    PUSH(lexer->arena, &run->node->children, member);
    run->node->span.end = member->span.end;
}

static ShNode *run_end(ShLexer *lexer, const ShRun *run)
{
    return run->node ? run->node : lex_node(lexer, SH_SEQUENCE);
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
    ShWord one = lex_plain_word(lexer, STR("1"), lexer->at - 1);
    ShRedirect redirect = {SH_DUP_OUT, one.span, 2, .target = one};
    PUSH(lexer->arena, &node->redirects, arena_copy(lexer->arena, &redirect, sizeof redirect));
}

static ShNode *pipeline(ShLexer *lexer)
{
    bool negated = false, prefixed = false;
    for (;; prefixed = true) {
        if (lex_take_keyword(lexer, "!"))
            negated = !negated;
        else if (!take_time(lexer))
            break;
        lex_blanks(lexer);
    }
    ShRun run = {SH_PIPELINE};
    bool more = !prefixed || (lex_peek(lexer) != END_OF_TEXT && !is_one_of(lex_peek(lexer), ";\n"));
    for (bool after_simple = false; more;) {
        ShNode *node = lex_command(lexer);
        run_add(lexer, &run, node);
        node->after_simple = after_simple;
        after_simple = node->kind == SH_SIMPLE;
        more = !lex_sees(lexer, "||") && lex_take(lexer, "|");
        if (more && lex_take(lexer, "&"))
            redirect_errors_to_output(lexer, node);
        if (more)
            lex_lines(lexer);
    }
    ShNode *whole = run_end(lexer, &run);
    whole->negated = negated;
    return whole;
}

ShNode *lex_statement(ShLexer *lexer, bool bare)
{
    ShRun run = {SH_AND_OR};
    ShNode *last;
    for (bool after_or = false;; lex_lines(lexer)) {
        last = pipeline(lexer);
        last->after_or = after_or;
        run_add(lexer, &run, last);
        after_or = lex_take(lexer, "||");
        if (!after_or && !lex_take(lexer, "&&"))
            break;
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
    /* zsh puts only the last pipeline in the background. */
    (lex_is_zsh(lexer) ? last : run.node)->background |= background;
    /* bash 5.2 prints a substitution and parses it again, and the printing loses this `;`. */
    if (needs_semicolon && lexer->in_substitution && !lex_is_zsh(lexer) &&
        (lexer->had_heredoc || lexer->pending.count) && lex_lines(lexer) != END_OF_TEXT &&
        !lex_at_list_end(lexer))
        lex_gap(lexer, end, "some versions of bash drop a `;` after a heredoc in a substitution");
    return run.node;
}

ShNode *lex_list(ShLexer *lexer, bool may_be_empty, size_t start)
{
    ShRun run = {SH_SEQUENCE};
    lexer->brace_follows = false;
    while (!lexer->brace_follows && lex_lines(lexer) != END_OF_TEXT && !lex_at_list_end(lexer))
        if (!lex_is_zsh(lexer) || !lex_take(lexer, ";"))
            run_add(lexer, &run, lex_statement(lexer, false));
    if (!run.count && !may_be_empty)
        lex_fail_missing(lexer, start, "a command is missing");
    return run_end(lexer, &run);
}

/* Pops the tokens from `first` on, and gives the simple commands among them, with their pipes. */
static ShNode *flattened(ShLexer *lexer, size_t first)
{
    ShParse *parse = lexer->parse;
    ShRun list = {SH_SEQUENCE}, pipe = {SH_PIPELINE};
    for (size_t i = first; i < parse->tokens.count; i++) {
        const ShToken *token = &parse->tokens.items[i];
        if (token->kind != TOKEN_SIMPLE)
            continue;
        run_add(lexer, &pipe, token->node);
        if (i + 1 < parse->tokens.count && token[1].kind == TOKEN_SIMPLE &&
            token[1].node->after_simple)
            continue;
        run_add(lexer, &list, pipe.node);
        pipe = (ShRun){SH_PIPELINE};
    }
    parse->tokens.count = first;
    return run_end(lexer, &list);
}

/* Completes a list that was read from `start` on, and pops its tokens. */
static const ShNode *lowered(ShLexer *lexer, const ShNode *list, size_t first, size_t start)
{
    if (!bash_lower(lexer->parse, first)) {
        lex_gap(lexer, start, "the lexer and the parser disagree about these commands");
        list = flattened(lexer, first);
    }
    lexer->parse->tokens.count = first;
    return list;
}

ShPart *lex_substitution(ShLexer *lexer, ShParts *parts, ShPartKind kind, size_t start)
{
    size_t first = lexer->parse->tokens.count;
    Heredocs outer_heredocs = lexer->pending;
    bool was_in_substitution = lexer->in_substitution, had_heredoc = lexer->had_heredoc;
    lexer->had_heredoc = false;
    lexer->pending = (Heredocs){0};
    lexer->in_substitution = true;

    const ShNode *list = lex_list(lexer, true, start);
    if (!lex_take(lexer, ")"))
        lex_fail_missing(lexer, start, "a substitution lacks its `)`");
    else if (lexer->pending.count) /* shells differ on whether the next lines are its body */
        lex_gap(lexer, start, "a heredoc has no body inside this substitution");

    lexer->pending = outer_heredocs;
    lexer->in_substitution = was_in_substitution;
    lexer->had_heredoc = had_heredoc;
    ShPart *part = parts_add(lexer, parts, kind, false, start);
    part->body = lexer->error ? lex_node(lexer, SH_SEQUENCE) : lowered(lexer, list, first, start);
    return part;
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
    ShRun run = {SH_SEQUENCE};
    bool broken = false;
    while (lex_lines(lexer) != END_OF_TEXT) {
        size_t statement_first = lexer->parse->tokens.count;
        ShNode *statement = NULL;
        if (!lex_at_list_end(lexer))
            statement =
                lex_is_zsh(lexer) && lex_take(lexer, ";") ? NULL : lex_statement(lexer, false);
        else if (broken)
            skip_closer(lexer);
        else
            lex_fail(lexer, lexer->at, "this closes nothing");
        if (lexer->error) {
            statement = flattened(lexer, statement_first);
            lex_recover(lexer);
            broken = true;
        }
        if (statement)
            run_add(lexer, &run, statement);
    }
    return lowered(lexer, run_end(lexer, &run), first, 0);
}
