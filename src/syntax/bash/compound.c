/* Turns compound commands and function definitions into tokens. */
#include "syntax/bash/lexer.h"

static void if_command(ShLexer *lexer, size_t start)
{
    for (bool more = true; more;) {
        lex_body(lexer, start);
        if (lexer->brace_follows) {
            lex_zsh_braced_if(lexer, start);
            return;
        }
        lex_expect(lexer, "then", TOKEN_THEN, start);
        lex_body(lexer, start);
        more = lex_take_keyword(lexer, "elif");
        if (more)
            lex_emit(lexer, TOKEN_ELIF, NULL);
    }
    if (lex_take_keyword(lexer, "else")) {
        lex_emit(lexer, TOKEN_ELSE, NULL);
        lex_body(lexer, start);
    }
    lex_expect(lexer, "fi", TOKEN_FI, start);
}

static void loop_body(ShLexer *lexer, size_t start, bool may_use_braces)
{
    bool braces = (may_use_braces && lex_sees_keyword(lexer, "{")) || lexer->brace_follows;
    if (lex_is_zsh(lexer) && may_use_braces && !braces && !lex_sees_keyword(lexer, "do")) {
        lex_zsh_short_body(lexer);
        return;
    }
    lex_expect(lexer, braces ? "{" : "do", TOKEN_DO, start);
    lex_body(lexer, start);
    lex_expect(lexer, braces ? "}" : "done", TOKEN_DONE, start);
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
            lex_fail_missing(lexer, start, "`for ((…))` needs three expressions");
    }
}

static void for_command(ShLexer *lexer, ShNode *node, size_t start)
{
    lex_blanks(lexer);
    if (lex_take(lexer, "((")) {
        arithmetic_header(lexer, node, start);
    } else if (!lex_zsh_loop_header(lexer, node, start)) {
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
    lexer->brace_follows = false;
    loop_body(lexer, start, true);
}

static ShWords case_patterns(ShLexer *lexer, size_t start)
{
    ShWords patterns = {0};
    do {
        PUSH(lexer->arena, &patterns, lex_word(lexer, WORD_PLAIN));
        lex_blanks(lexer);
    } while (lex_take(lexer, "|"));
    if (!lex_take(lexer, ")"))
        lex_fail_missing(lexer, start, "a pattern lacks its `)`");
    return patterns;
}

/* Returns whether another item may follow. */
static bool case_item(ShLexer *lexer, ShNode *node, size_t start)
{
    ShCheckpoint before = lex_checkpoint(lexer);
    bool opened = lex_take(lexer, "(");
    ShCaseItem item = {case_patterns(lexer, start)};
    if (opened && lex_is_zsh(lexer) && !lexer->error && !is_one_of(lex_peek(lexer), " \t\n;")) {
        lex_rewind(lexer, before); /* the parenthesis began a group */
        item.patterns = case_patterns(lexer, start);
    }
    lex_emit(lexer, TOKEN_PATTERNS, NULL);
    lex_list(lexer);
    lex_emit(lexer, TOKEN_ITEM_END, NULL);
    item.falls_through = lex_take(lexer, lex_is_zsh(lexer) ? ";|" : ";;&") || lex_take(lexer, ";&");
    PUSH(lexer->arena, &node->items, item);
    return item.falls_through || lex_take(lexer, ";;");
}

static void case_command(ShLexer *lexer, ShNode *node, size_t start)
{
    PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    while (lex_lines(lexer) == ';' && lex_is_zsh(lexer))
        lexer->at++;
    if (!lex_take_keyword(lexer, "in"))
        lex_fail_missing(lexer, start, "`in` is missing");
    while (lex_lines(lexer) != END_OF_TEXT && !lex_sees_keyword(lexer, "esac"))
        if (!case_item(lexer, node, start))
            break;
    lex_expect(lexer, "esac", TOKEN_ESAC, start);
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
    bool is_sign = c == '(' || (c == '{' && lex_is_zsh(lexer) && !lex_sees_redirect(lexer));
    for (const Opener *opener = openers; opener < openers + COUNT_OF(openers); opener++)
        if (opener->text[0] == c && (is_sign || lex_sees_keyword(lexer, opener->text)))
            return opener->kind != SH_TEST || lex_bash_only(lexer) ? opener : NULL;
    return NULL;
}

static void group_end(ShLexer *lexer, size_t start)
{
    size_t end = lexer->at;
    if (lex_is_zsh(lexer) && lex_take_keyword(lexer, "}") && lex_blanks(lexer) == 'a' &&
        lex_take_keyword(lexer, "always") && lex_lines(lexer) == '{') {
        lexer->parse->program.has_always = true;
        lexer->at++;
        lex_list(lexer);
    } else {
        lexer->at = end;
    }
    lex_expect(lexer, "}", TOKEN_CLOSE_BRACE, start);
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
        lex_body(lexer, start);
        if (node->kind == SH_SUBSHELL)
            lex_expect(lexer, ")", TOKEN_CLOSE_PAREN, start);
        else if (node->kind == SH_GROUP)
            group_end(lexer, start);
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
        lex_emit(lexer, TOKEN_COMMAND, node);
    } else {
        lex_take(lexer, opener->text);
        lex_emit(lexer, opener->token, node);
        compound_body(lexer, node, start);
    }
    node->span = lex_span(lexer, start, lexer->at);
    while (lex_blanks(lexer) != END_OF_TEXT && lex_redirect(lexer, node))
        continue;
    return node;
}

bool lex_take_empty_parentheses(ShLexer *lexer)
{
    lex_blanks(lexer);
    size_t start = lexer->at;
    if (lex_take(lexer, "(") && (lex_is_zsh(lexer) ? lex_peek : lex_blanks)(lexer) == ')')
        return lex_take(lexer, ")");
    lexer->at = start;
    return false;
}

ShNode *lex_function(ShLexer *lexer, Str name, size_t start)
{
    ShNode *function = lex_node(lexer, SH_FUNCTION);
    function->name = name;
    if (!function->name.len) /* bash would not define it, and would run the real command */
        lex_fail(lexer, start, "a function's name must be a plain word");
    lex_lines(lexer);
    const Opener *opener = opener_here(lexer);
    size_t first = lexer->parse->tokens.count;
    if (!opener && !lex_is_zsh(lexer))
        lex_fail(lexer, start, "a function's body must be a compound command");
    function->body = opener ? compound_command(lexer, opener) : lex_command(lexer);
    if (lexer->error)
        return function;
    function->span = (Span){lex_span(lexer, start, start).start, function->body->span.end};
    lex_token(lexer, first)->function = function;
    return function;
}

static ShNode *simple_command_or_function(ShLexer *lexer)
{
    size_t start = lexer->at;
    ShNode *node = lex_simple_command(lexer, lex_node(lexer, SH_SIMPLE));
    bool only_words = !node->assignments.count && !node->redirects.count;
    if (only_words && node->arguments.count == 1 && lex_take_empty_parentheses(lexer))
        return lex_function(lexer, sh_command_name(node), start);
    if (only_words && !node->arguments.count)
        lex_fail(lexer, start - (start > 0 && start == lexer->text.len), "a command is missing");
    else
        lex_emit(lexer, TOKEN_COMMAND, node);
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

ShNode *lex_command(ShLexer *lexer)
{
    budget_enter(lexer->parse->budget);
    bool coprocess = lex_take_keyword(lexer, "coproc");
    if (coprocess)
        skip_coprocess_name(lexer);
    if (lex_at_list_end(lexer) && lex_peek(lexer) != END_OF_TEXT)
        lex_fail(lexer, lexer->at, "a command is missing");
    else if (lex_sees_keyword(lexer, "!"))
        lex_fail(lexer, lexer->at, "`!` must start a pipeline");

    size_t start = lexer->at;
    ShNode *node = lex_zsh_command(lexer);
    const Opener *opener = node ? NULL : opener_here(lexer);
    if (opener) {
        node = compound_command(lexer, opener);
    } else if (!node && lex_take_keyword(lexer, "function")) {
        ShWord name = lex_word(lexer, WORD_PLAIN);
        lex_take_empty_parentheses(lexer);
        node = lex_function(lexer, sh_plain_text(name), start);
    } else if (!node) {
        node = simple_command_or_function(lexer);
    }
    node->background = coprocess;
    budget_leave(lexer->parse->budget);
    return node;
}
