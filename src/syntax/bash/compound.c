/* Compound commands, with zsh's short forms of them, and function definitions. */
#include "syntax/bash/lexer.h"

#include "value/text.h"

/* Names that no script can write. */
#define ANONYMOUS STR("<anonymous function>")
#define COUNTER STR("<repeat>")

static void expect(ShLexer *lexer, const char *keyword, size_t start)
{
    bool is_sign = keyword[0] == ')' || (lex_is_zsh(lexer) && keyword[0] == '{');
    if (!lexer->error && !(is_sign ? lex_take : lex_take_keyword)(lexer, keyword))
        lex_fail_missing(lexer, start, str_format(lexer->arena, "`%s` is missing", keyword).ptr);
}

/* Reads a list, which only zsh lets be empty, between keywords. Either of those may be NULL. */
static void clause(ShLexer *lexer, const char *open, const char *close, size_t start)
{
    if (open)
        expect(lexer, open, start);
    lex_emit(lexer, TOKEN_LIST, "w ;", lex_list(lexer, lex_is_zsh(lexer), start));
    if (close)
        expect(lexer, close, start);
}

static bool take_joint(ShLexer *lexer, const char *keyword)
{
    lex_blanks(lexer);
    bool found = lex_take_keyword(lexer, keyword);
    if (found)
        lex_emit(lexer, TOKEN_KEYWORD, keyword, NULL);
    return found;
}

static void if_command(ShLexer *lexer, size_t start)
{
    bool braced;
    do {
        clause(lexer, NULL, NULL, start);
        braced = lexer->brace_follows;
        lex_emit(lexer, TOKEN_KEYWORD, "then", NULL);
        clause(lexer, braced ? "{" : "then", braced ? "}" : NULL, start);
    } while (take_joint(lexer, "elif"));
    if (take_joint(lexer, "else")) {
        lex_lines(lexer);
        clause(lexer, braced ? "{" : NULL, braced ? "}" : NULL, start);
    }
    if (!braced)
        expect(lexer, "fi", start);
}

static void while_command(ShLexer *lexer, size_t start)
{
    clause(lexer, NULL, NULL, start);
    bool braced = lexer->brace_follows;
    lex_emit(lexer, TOKEN_KEYWORD, "do", NULL);
    clause(lexer, braced ? "{" : "do", braced ? "}" : "done", start);
}

static void arithmetic_header(ShLexer *lexer, ShNode *node, size_t start)
{
    static const char *const ends[] = {";", ";", "))"};
    node->kind = SH_FOR_ARITH;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        PUSH(lexer->arena, &node->words, *lex_expression_word(lexer, IN_ARITH, ";)"));
        if (!lex_take(lexer, ends[i]))
            lex_fail_missing(lexer, start, "`for ((…))` needs three expressions");
    }
}

/* In zsh there may be several, which this joins with spaces. */
static Str loop_names(ShLexer *lexer)
{
    if (!lex_is_zsh(lexer))
        return sh_plain_text(lex_word(lexer, WORD_PLAIN));
    Buf names = {lexer->arena};
    do {
        buf_text(&names, names.len ? " " : "");
        buf_add(&names, lex_while(lexer, is_word));
    } while (is_word(lex_blanks(lexer)) && !lex_sees_keyword(lexer, "in") &&
             !lex_sees_keyword(lexer, "do"));
    return buf_str(&names);
}

static void words_header(ShLexer *lexer, ShNode *node, size_t start)
{
    node->name = loop_names(lexer);
    if (!node->name.len)
        lex_fail(lexer, start, "a loop's variable must be a plain name");
    lex_lines(lexer);
    bool enclosed = lex_is_zsh(lexer) && lex_take(lexer, "(");
    node->has_words = enclosed || lex_take_keyword(lexer, "in");
    while (node->has_words && (enclosed ? lex_lines : lex_blanks)(lexer) != END_OF_TEXT &&
           lex_sees_argument(lexer))
        PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    if (enclosed)
        expect(lexer, ")", start);
}

/* `repeat` is a loop over a word that stands for any number of numbers. */
static void repeat_header(ShLexer *lexer, ShNode *node)
{
    ShParts parts = {lexer->at};
    parts_text(lexer, &parts, text_of_mark(HOLE_NUMBER), false, lexer->at);
    lex_word_rest(lexer, &parts, WORD_PLAIN);
    PUSH(lexer->arena, &node->words, parts_word(lexer, &parts));
    node->name = COUNTER;
    node->has_words = true;
}

static void for_command(ShLexer *lexer, ShNode *node, Str keyword, size_t start)
{
    lex_blanks(lexer);
    if (str_is(keyword, "repeat"))
        repeat_header(lexer, node);
    else if (lex_take(lexer, "(("))
        arithmetic_header(lexer, node, start);
    else
        words_header(lexer, node, start);
    lex_blanks(lexer);
    lex_take(lexer, ";");
    lex_lines(lexer);
    if (lex_sees_keyword(lexer, "{"))
        clause(lexer, "{", "}", start);
    else if (!lex_is_zsh(lexer) || lex_sees_keyword(lexer, "do"))
        clause(lexer, "do", "done", start);
    else if (str_is(keyword, "foreach"))
        clause(lexer, NULL, "end", start);
    else
        lex_emit(lexer, TOKEN_LIST, "w ;", lex_statement(lexer, true));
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
    lex_emit(lexer, TOKEN_KEYWORD, "w )", NULL);
    lex_emit(lexer, TOKEN_LIST, "w ;;", lex_list(lexer, true, start));
    item.falls_through = lex_take(lexer, lex_is_zsh(lexer) ? ";|" : ";;&") || lex_take(lexer, ";&");
    PUSH(lexer->arena, &node->items, item);
    return item.falls_through || lex_take(lexer, ";;");
}

static void case_command(ShLexer *lexer, ShNode *node, size_t start)
{
    PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    while (lex_lines(lexer) == ';' && lex_is_zsh(lexer))
        lexer->at++;
    expect(lexer, "in", start);
    while (lex_lines(lexer) != END_OF_TEXT && !lex_sees_keyword(lexer, "esac"))
        if (!case_item(lexer, node, start))
            break;
    expect(lexer, "esac", start);
}

static void group(ShLexer *lexer, size_t start)
{
    clause(lexer, NULL, "}", start);
    size_t end = lexer->at;
    if (lex_is_zsh(lexer) && lex_blanks(lexer) == 'a' && lex_take_keyword(lexer, "always") &&
        lex_lines(lexer) == '{') {
        lexer->parse->program.has_always = true;
        clause(lexer, "{", "}", start);
    } else {
        lexer->at = end;
    }
}

typedef struct {
    char text[8];
    ShKind kind;
    const char *open, *close; /* in the skeleton */
    bool only_zsh;
} Opener;

/* The compound command that starts here, or NULL. */
static const Opener *opener_here(ShLexer *lexer)
{
    static const Opener openers[] = {
        {"(", SH_SUBSHELL, "(", ") ;"},
        {"{", SH_GROUP, "{", "} ;"},
        {"if", SH_IF, "if", "fi ;"},
        {"while", SH_WHILE, "while", "done ;"},
        {"until", SH_UNTIL, "until", "done ;"},
        {"for", SH_FOR, "for w ; do", "done ;"},
        {"select", SH_FOR, "for w ; do", "done ;"},
        {"foreach", SH_FOR, "for w ; do", "done ;", true},
        {"repeat", SH_FOR, "for w ; do", "done ;", true},
        {"case", SH_CASE, "case w in", "esac ;"},
        {"[[", SH_TEST},
    };
    int c = lex_peek(lexer);
    bool is_sign = c == '(' || (c == '{' && lex_is_zsh(lexer) && !lex_sees_redirect(lexer));
    for (const Opener *opener = openers; opener < openers + COUNT_OF(openers); opener++)
        if (opener->text[0] == c && (!opener->only_zsh || lex_is_zsh(lexer)) &&
            (is_sign || lex_sees_keyword(lexer, opener->text)))
            return opener->kind != SH_TEST || lex_bash_only(lexer) ? opener : NULL;
    return NULL;
}

static void compound_lists(ShLexer *lexer, ShNode *node, const Opener *opener, size_t start)
{
    lex_emit(lexer, TOKEN_OPEN, opener->open, node);
    if (node->kind == SH_IF)
        if_command(lexer, start);
    else if (node->kind == SH_FOR)
        for_command(lexer, node, str_of(opener->text), start);
    else if (node->kind == SH_CASE)
        case_command(lexer, node, start);
    else if (node->kind == SH_SUBSHELL)
        clause(lexer, NULL, ")", start);
    else if (node->kind == SH_GROUP)
        group(lexer, start);
    else
        while_command(lexer, start);
    lex_emit(lexer, TOKEN_CLOSE, opener->close, node);
}

static ShNode *compound_command(ShLexer *lexer, const Opener *opener)
{
    size_t start = lexer->at;
    ShNode *node = lex_node(lexer, opener->kind);
    const ShWord *expression =
        lex_sees(lexer, "((") && lex_bash_only(lexer) ? lex_arithmetic(lexer) : NULL;
    if (expression) {
        node->kind = SH_ARITH_COMMAND;
        PUSH(lexer->arena, &node->words, *expression);
    } else if (lex_take(lexer, "[[")) {
        lex_test(lexer, node);
    } else {
        lex_take(lexer, opener->text);
        compound_lists(lexer, node, opener, start);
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
    if (lex_take(lexer, "(") && (lex_is_zsh(lexer) ? lex_peek : lex_blanks)(lexer) == ')')
        return lex_take(lexer, ")");
    lexer->at = start;
    return false;
}

bool lex_sees_empty_parentheses(const ShLexer *lexer)
{
    ShLexer ahead = *lexer;
    return take_empty_parentheses(&ahead);
}

/* Reads what follows a function's header. */
static ShNode *function_body(ShLexer *lexer, Str name, size_t start)
{
    ShNode *function = lex_node(lexer, SH_FUNCTION);
    function->name = name;
    if (!function->name.len) /* bash would not define it, and would run the real command */
        lex_fail(lexer, start, "a function's name must be a plain word");
    lex_lines(lexer);
    if (!opener_here(lexer) && !lex_is_zsh(lexer))
        lex_fail(lexer, start, "a function's body must be a compound command");
    PUSH(lexer->arena, &function->children, lex_command(lexer));
    function->span = (Span){lex_span(lexer, start, start).start, sh_body(function)->span.end};
    return function;
}

/* zsh defines it, and calls it with the words after its body. */
static ShNode *anonymous_function(ShLexer *lexer, size_t start)
{
    ShNode *both = lex_node(lexer, SH_GROUP);
    PUSH(lexer->arena, &both->children, function_body(lexer, ANONYMOUS, start));
    ShNode *call = lex_node(lexer, SH_SIMPLE);
    PUSH(lexer->arena, &call->arguments, (ShArgument){lex_plain_word(lexer, ANONYMOUS, lexer->at)});
    PUSH(lexer->arena, &both->children, lex_simple_command(lexer, call));
    both->span = lex_span(lexer, start, lexer->at);
    return both;
}

static ShNode *simple_command_or_function(ShLexer *lexer)
{
    size_t start = lexer->at;
    ShNode *node = lex_simple_command(lexer, lex_node(lexer, SH_SIMPLE));
    bool only_words = !node->assignments.count && !node->redirects.count;
    if (only_words && node->arguments.count == 1 && take_empty_parentheses(lexer))
        return function_body(lexer, sh_command_name(node), start);
    if (only_words && !node->arguments.count)
        lex_fail(lexer, start - (start > 0 && start == lexer->text.len), "a command is missing");
    else
        lex_emit(lexer, TOKEN_SIMPLE, NULL, node);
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
    size_t start = lexer->at;
    bool defines = lex_take_keyword(lexer, "function");
    if (lex_is_zsh(lexer) &&
        (take_empty_parentheses(lexer) || (defines && lex_sees_keyword(lexer, "{"))))
        return anonymous_function(lexer, start);
    if (defines) {
        ShWord name = lex_word(lexer, WORD_PLAIN);
        take_empty_parentheses(lexer);
        return function_body(lexer, sh_plain_text(name), start);
    }
    const Opener *opener = opener_here(lexer);
    return opener ? compound_command(lexer, opener) : simple_command_or_function(lexer);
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
    while (lex_is_zsh(lexer) && lex_take_keyword(lexer, "nocorrect"))
        lex_blanks(lexer);
    ShNode *node = command(lexer);
    node->background = coprocess;
    budget_leave(lexer->parse->budget);
    return node;
}
