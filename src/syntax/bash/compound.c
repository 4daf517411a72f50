/* Turns bash's lists and compound commands into tokens, and refuses those that do not nest, which
 * tree-sitter would accept or be slow to reject. */
#include "syntax/bash/lexer.h"

static void command_list(ShLexer *lexer);

static void emit(ShLexer *lexer, ShTokenKind kind, ShNode *node)
{
    PUSH(lexer->arena, &lexer->parse->tokens, (ShToken){kind, .node = node});
}

static ShToken *token_at(ShLexer *lexer, size_t index)
{
    return &lexer->parse->tokens.items[index];
}

static bool at_list_end(ShLexer *lexer)
{
    static const char closers[][5] = {"}", "then", "elif", "else", "fi", "do", "done", "esac"};
    int c = lex_peek(lexer);
    if (c == END_OF_TEXT || c == ')' ||
        (c == ';' && (lex_sees(lexer, ";;") || lex_sees(lexer, ";&"))))
        return true;
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (closers[i][0] == c && lex_sees_keyword(lexer, closers[i]))
            return true;
    return false;
}

/* At the end of the text, blames the construct that opened at `start`. */
static void fail_missing(ShLexer *lexer, size_t start, const char *cause)
{
    lex_fail(lexer, lex_peek(lexer) == END_OF_TEXT ? start : lexer->at, cause);
}

static void expect(ShLexer *lexer, const char *keyword, ShTokenKind kind, size_t start)
{
    if (lexer->error)
        return;
    if (kind == TOKEN_CLOSE_PAREN ? lex_take(lexer, keyword) : lex_take_keyword(lexer, keyword))
        emit(lexer, kind, NULL);
    else
        fail_missing(lexer, start, str_format(lexer->arena, "`%s` is missing", keyword).ptr);
}

/* Reads a list that must not be empty. */
static void body(ShLexer *lexer, size_t start)
{
    lex_lines(lexer);
    if (at_list_end(lexer))
        fail_missing(lexer, start, "a command is missing");
    command_list(lexer);
}

static void if_command(ShLexer *lexer, size_t start)
{
    for (bool more = true; more;) {
        body(lexer, start);
        expect(lexer, "then", TOKEN_THEN, start);
        body(lexer, start);
        more = lex_take_keyword(lexer, "elif");
        if (more)
            emit(lexer, TOKEN_ELIF, NULL);
    }
    if (lex_take_keyword(lexer, "else")) {
        emit(lexer, TOKEN_ELSE, NULL);
        body(lexer, start);
    }
    expect(lexer, "fi", TOKEN_FI, start);
}

static void loop_body(ShLexer *lexer, size_t start, bool may_use_braces)
{
    bool braces = may_use_braces && lex_sees_keyword(lexer, "{");
    expect(lexer, braces ? "{" : "do", TOKEN_DO, start);
    body(lexer, start);
    expect(lexer, braces ? "}" : "done", TOKEN_DONE, start);
}

static void arithmetic_header(ShLexer *lexer, ShNode *node, size_t start)
{
    static const char *const ends[] = {";", ";", "))"};
    node->kind = SH_FOR_ARITH;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        size_t first = lexer->at;
        ShParts parts = {0};
        lex_expression(lexer, &parts, IN_ARITH, ";)");
        PUSH(lexer->arena, &node->words, parts_word(lexer, &parts, first));
        if (!lex_take(lexer, ends[i]))
            fail_missing(lexer, start, "`for ((…))` needs three expressions");
    }
}

static void for_command(ShLexer *lexer, ShNode *node, size_t start)
{
    lex_blanks(lexer);
    if (lex_take(lexer, "((")) {
        arithmetic_header(lexer, node, start);
    } else {
        node->name = sh_plain_text(lex_word(lexer, WORD_PLAIN));
        if (!node->name.len)
            lex_fail(lexer, start, "a loop's variable must be a plain name");
        lex_lines(lexer);
        node->has_words = lex_take_keyword(lexer, "in");
        while (node->has_words && lex_blanks(lexer) != END_OF_TEXT && lex_sees_word(lexer))
            PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    }
    lex_blanks(lexer);
    lex_take(lexer, ";");
    lex_lines(lexer);
    loop_body(lexer, start, true);
}

/* Returns whether another item may follow. */
static bool case_item(ShLexer *lexer, ShNode *node, size_t start)
{
    ShCaseItem item = {0};
    lex_take(lexer, "(");
    do {
        PUSH(lexer->arena, &item.patterns, lex_word(lexer, WORD_PLAIN));
        lex_blanks(lexer);
    } while (lex_take(lexer, "|"));
    if (!lex_take(lexer, ")"))
        fail_missing(lexer, start, "a pattern lacks its `)`");
    emit(lexer, TOKEN_PATTERNS, NULL);
    command_list(lexer);
    emit(lexer, TOKEN_ITEM_END, NULL);
    item.falls_through = lex_take(lexer, ";;&") || lex_take(lexer, ";&");
    PUSH(lexer->arena, &node->items, item);
    return item.falls_through || lex_take(lexer, ";;");
}

static void case_command(ShLexer *lexer, ShNode *node, size_t start)
{
    PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    lex_lines(lexer);
    if (!lex_take_keyword(lexer, "in"))
        fail_missing(lexer, start, "`in` is missing");
    while (lex_lines(lexer) != END_OF_TEXT && !lex_sees_keyword(lexer, "esac"))
        if (!case_item(lexer, node, start))
            break;
    expect(lexer, "esac", TOKEN_ESAC, start);
}

typedef struct {
    char text[7];
    ShKind kind;
    ShTokenKind token;
} Opener;

/* The compound command that starts here, or NULL. */
static const Opener *opener_here(ShLexer *lexer)
{
    static const Opener openers[] = {
        {"(", SH_SUBSHELL, TOKEN_OPEN_PAREN},
        {"{", SH_GROUP, TOKEN_OPEN_BRACE},
        {"if", SH_IF, TOKEN_IF},
        {"while", SH_WHILE, TOKEN_WHILE},
        {"until", SH_UNTIL, TOKEN_WHILE},
        {"for", SH_FOR, TOKEN_FOR},
        {"select", SH_FOR, TOKEN_FOR},
        {"case", SH_CASE, TOKEN_CASE},
        {"[[", SH_TEST, TOKEN_COMMAND},
    };
    int c = lex_peek(lexer);
    for (const Opener *opener = openers; opener < openers + COUNT_OF(openers); opener++)
        if (opener->text[0] == c && (c == '(' || lex_sees_keyword(lexer, opener->text)))
            return opener->kind != SH_TEST || lex_bash_only(lexer) ? opener : NULL;
    return NULL;
}

static void compound_body(ShLexer *lexer, ShNode *node, size_t start)
{
    if (node->kind == SH_IF) {
        if_command(lexer, start);
    } else if (node->kind == SH_FOR) {
        for_command(lexer, node, start);
    } else if (node->kind == SH_CASE) {
        case_command(lexer, node, start);
    } else if (node->kind == SH_TEST) {
        lex_test(lexer, node);
    } else {
        body(lexer, start);
        if (node->kind == SH_SUBSHELL)
            expect(lexer, ")", TOKEN_CLOSE_PAREN, start);
        else if (node->kind == SH_GROUP)
            expect(lexer, "}", TOKEN_CLOSE_BRACE, start);
        else
            loop_body(lexer, start, false);
    }
}

static ShNode *compound_command(ShLexer *lexer, const Opener *opener)
{
    size_t start = lexer->at;
    ShNode *node = lex_node(lexer, opener->kind);
    ShWord expression;
    if (lex_sees(lexer, "((") && lex_bash_only(lexer) && lex_arithmetic(lexer, &expression)) {
        node->kind = SH_ARITH_COMMAND;
        PUSH(lexer->arena, &node->words, expression);
        emit(lexer, TOKEN_COMMAND, node);
    } else {
        lex_take(lexer, opener->text);
        emit(lexer, opener->token, node);
        compound_body(lexer, node, start);
    }
    node->span = lex_span(lexer, start, lexer->at);
    while (lex_blanks(lexer) != END_OF_TEXT && lex_redirect(lexer, node))
        continue;
    return node;
}

static bool take_empty_parentheses(ShLexer *lexer)
{
    lex_blanks(lexer);
    size_t start = lexer->at;
    if (lex_take(lexer, "(") && lex_blanks(lexer) == ')')
        return lex_take(lexer, ")");
    lexer->at = start;
    return false;
}

/* Reads what follows a function's header. */
static ShNode *function_definition(ShLexer *lexer, ShWord name, size_t start)
{
    ShNode *function = lex_node(lexer, SH_FUNCTION);
    function->name = sh_plain_text(name);
    if (!function->name.len) /* bash would not define it, and would run the real command */
        lex_fail(lexer, start, "a function's name must be a plain word");
    lex_lines(lexer);
    const Opener *opener = opener_here(lexer);
    if (!opener) {
        lex_fail(lexer, start, "a function's body must be a compound command");
        return function;
    }
    size_t first = lexer->parse->tokens.count;
    function->body = compound_command(lexer, opener);
    function->span = (Span){lex_span(lexer, start, start).start, function->body->span.end};
    token_at(lexer, first)->function = function;
    return function;
}

static ShNode *simple_command_or_function(ShLexer *lexer)
{
    size_t start = lexer->at;
    ShNode *node = lex_simple_command(lexer);
    bool only_words = !node->assignments.count && !node->redirects.count;
    if (only_words && node->arguments.count == 1 && take_empty_parentheses(lexer))
        return function_definition(lexer, node->arguments.items[0].word, start);
    if (only_words && !node->arguments.count)
        lex_fail(lexer, start - (start > 0 && start == lexer->text.len), "a command is missing");
    else
        emit(lexer, TOKEN_COMMAND, node);
    return node;
}

/* A coprocess has a name only if a compound command follows that. */
static void skip_coprocess_name(ShLexer *lexer)
{
    lex_blanks(lexer);
    size_t start = lexer->at;
    if (opener_here(lexer))
        return;
    lex_while(lexer, is_word);
    bool whole_word = !lex_sees_word(lexer);
    lex_blanks(lexer);
    if (!whole_word || !opener_here(lexer))
        lexer->at = start;
}

static ShNode *command(ShLexer *lexer)
{
    budget_enter(lexer->parse->budget);
    bool coprocess = lex_take_keyword(lexer, "coproc");
    if (coprocess)
        skip_coprocess_name(lexer);
    if (at_list_end(lexer) && lex_peek(lexer) != END_OF_TEXT)
        lex_fail(lexer, lexer->at, "a command is missing");
    else if (lex_sees_keyword(lexer, "!"))
        lex_fail(lexer, lexer->at, "`!` must start a pipeline");

    size_t start = lexer->at;
    const Opener *opener = opener_here(lexer);
    ShNode *node;
    if (opener) {
        node = compound_command(lexer, opener);
    } else if (lex_take_keyword(lexer, "function")) {
        ShWord name = lex_word(lexer, WORD_PLAIN);
        take_empty_parentheses(lexer);
        node = function_definition(lexer, name, start);
    } else {
        node = simple_command_or_function(lexer);
    }
    node->background = coprocess;
    budget_leave(lexer->parse->budget);
    return node;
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
        emit(lexer, TOKEN_COMMAND, lex_node(lexer, SH_SEQUENCE));
    } else {
        for (ShNode *node = command(lexer); !lex_sees(lexer, "||") && lex_take(lexer, "|");) {
            if (lex_take(lexer, "&"))
                redirect_errors_to_output(lexer, node);
            emit(lexer, TOKEN_PIPE, NULL);
            lex_lines(lexer);
            node = command(lexer);
        }
    }
    if (!lexer->error)
        token_at(lexer, first)->negated = negated;
}

/* Reads pipelines joined by && and ||, and what ends them. */
static void statement(ShLexer *lexer)
{
    for (;;) {
        pipeline(lexer);
        if (lex_take(lexer, "&&"))
            emit(lexer, TOKEN_AND, NULL);
        else if (lex_take(lexer, "||"))
            emit(lexer, TOKEN_OR, NULL);
        else
            break;
        lex_lines(lexer);
    }
    bool background = lex_take(lexer, "&");
    bool needs_semicolon = !background && lex_peek(lexer) != '\n' && !at_list_end(lexer);
    size_t end = lexer->at;
    if (needs_semicolon && !lex_take(lexer, ";"))
        lex_fail(lexer, lexer->at, "this cannot follow the command before it");
    emit(lexer, background ? TOKEN_BACKGROUND : TOKEN_END, NULL);
    /* bash 5.2 prints a substitution and parses it again, and the printing loses this `;`. */
    if (needs_semicolon && lexer->in_substitution && (lexer->had_heredoc || lexer->pending.count) &&
        lex_lines(lexer) != END_OF_TEXT && !at_list_end(lexer))
        lex_gap(lexer, end, "some versions of bash drop a `;` after a heredoc in a substitution");
}

static void command_list(ShLexer *lexer)
{
    while (lex_lines(lexer) != END_OF_TEXT && !at_list_end(lexer))
        statement(lexer);
}

/* Keeps the simple commands among the tokens from `first` on, and drops their structure. */
static void flatten(ShLexer *lexer, size_t first)
{
    ShParse *parse = lexer->parse;
    size_t count = parse->tokens.count - first;
    if (count == 0)
        return;
    const ShToken *broken =
        arena_copy(lexer->arena, token_at(lexer, first), count * sizeof *broken);
    parse->tokens.count = first;
    for (size_t i = 0; i < count; i++) {
        if (broken[i].kind != TOKEN_COMMAND || broken[i].node->kind != SH_SIMPLE)
            continue;
        bool piped = i + 2 < count && broken[i + 1].kind == TOKEN_PIPE &&
                     broken[i + 2].kind == TOKEN_COMMAND && broken[i + 2].node->kind == SH_SIMPLE;
        emit(lexer, TOKEN_COMMAND, broken[i].node);
        emit(lexer, piped ? TOKEN_PIPE : TOKEN_END, NULL);
    }
}

/* Pops the tokens from `first` on, which were read from `start` on, and gives their tree. */
static const ShNode *lower(ShLexer *lexer, size_t first, size_t start)
{
    ShParse *parse = lexer->parse;
    const ShNode *tree = NULL;
    while (!tree && parse->tokens.count > first) {
        tree = bash_lower(lexer->arena, parse->budget, token_at(lexer, first),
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

    command_list(lexer);
    if (!lex_take(lexer, ")"))
        fail_missing(lexer, start, "a substitution lacks its `)`");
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
        if (!at_list_end(lexer))
            statement(lexer);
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
