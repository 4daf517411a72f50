/* The compound commands, and the short forms of them, that only zsh has. Each gives the tokens of
 * the nearest form that bash has. */
#include "syntax/bash/lexer.h"

#include "value/text.h"

/* Names that no script can write. */
#define ANONYMOUS "<anonymous function>"
#define COUNTER "<repeat>"

static ShWord plain_word(ShLexer *lexer, Str text)
{
    ShParts parts = {0};
    parts_text(lexer, &parts, text, false, lexer->at);
    return parts_word(lexer, &parts, lexer->at);
}

void lex_zsh_short_body(ShLexer *lexer)
{
    lex_emit(lexer, TOKEN_DO, NULL);
    lex_statement(lexer, true);
    lex_emit(lexer, TOKEN_DONE, NULL);
}

static void braced_list(ShLexer *lexer, ShTokenKind opening, size_t start)
{
    lex_expect(lexer, "{", opening, start);
    lex_body(lexer, start);
    if (!lex_take_keyword(lexer, "}"))
        lex_fail_missing(lexer, start, "`}` is missing");
    lex_blanks(lexer);
}

void lex_zsh_braced_if(ShLexer *lexer, size_t start)
{
    braced_list(lexer, TOKEN_THEN, start);
    while (lex_take_keyword(lexer, "elif")) {
        lex_emit(lexer, TOKEN_ELIF, NULL);
        lex_body(lexer, start);
        braced_list(lexer, TOKEN_THEN, start);
    }
    if (lex_take_keyword(lexer, "else")) {
        lex_lines(lexer);
        braced_list(lexer, TOKEN_ELSE, start);
    }
    lex_emit(lexer, TOKEN_FI, NULL);
}

bool lex_zsh_loop_header(ShLexer *lexer, ShNode *node, size_t start)
{
    if (!lex_is_zsh(lexer))
        return false;
    Buf names = {lexer->arena};
    do {
        buf_text(&names, names.len ? " " : "");
        buf_add(&names, lex_while(lexer, is_word));
    } while (is_word(lex_blanks(lexer)) && !lex_sees_keyword(lexer, "in") &&
             !lex_sees_keyword(lexer, "do"));
    node->name = buf_str(&names);
    if (!node->name.len)
        lex_fail(lexer, start, "a loop's variable must be a plain name");
    lex_lines(lexer);
    bool enclosed = lex_take(lexer, "(");
    node->has_words = enclosed || lex_take_keyword(lexer, "in");
    while (node->has_words && (enclosed ? lex_lines : lex_blanks)(lexer) != END_OF_TEXT &&
           lex_sees_argument(lexer))
        PUSH(lexer->arena, &node->words, lex_word(lexer, WORD_PLAIN));
    if (enclosed && !lex_take(lexer, ")"))
        lex_fail_missing(lexer, start, "`)` is missing");
    return true;
}

/* `repeat` is a loop over a word that stands for any number of numbers. */
static void repeat_header(ShLexer *lexer, ShNode *node)
{
    ShParts parts = {0};
    lex_blanks(lexer);
    size_t start = lexer->at;
    parts_text(lexer, &parts, text_of_mark(HOLE_NUMBER), false, start);
    lex_word_rest(lexer, &parts, WORD_PLAIN);
    PUSH(lexer->arena, &node->words, parts_word(lexer, &parts, start));
    node->name = STR(COUNTER);
    node->has_words = true;
}

static void loop(ShLexer *lexer, ShNode *node, bool repeats, size_t start)
{
    lex_emit(lexer, TOKEN_FOR, node);
    lex_blanks(lexer);
    if (repeats)
        repeat_header(lexer, node);
    else
        lex_zsh_loop_header(lexer, node, start);
    lex_blanks(lexer);
    lex_take(lexer, ";");
    lex_lines(lexer);
    if (repeats && !lex_sees_keyword(lexer, "do")) {
        lex_zsh_short_body(lexer);
        return;
    }
    bool has_do = lex_take_keyword(lexer, "do");
    lex_emit(lexer, TOKEN_DO, NULL);
    lex_body(lexer, start);
    lex_expect(lexer, has_do ? "done" : "end", TOKEN_DONE, start);
}

/* A group that defines the function, and calls it with the words after its body. */
static void anonymous_function(ShLexer *lexer, ShNode *group, size_t start)
{
    lex_emit(lexer, TOKEN_OPEN_BRACE, group);
    lex_function(lexer, STR(ANONYMOUS), start);
    lex_emit(lexer, TOKEN_END, NULL);
    ShNode *call = lex_node(lexer, SH_SIMPLE);
    PUSH(lexer->arena, &call->arguments, (ShArgument){plain_word(lexer, STR(ANONYMOUS))});
    lex_emit(lexer, TOKEN_COMMAND, lex_simple_command(lexer, call));
    lex_emit(lexer, TOKEN_END, NULL);
    lex_emit(lexer, TOKEN_CLOSE_BRACE, NULL);
}

static bool take_anonymous_header(ShLexer *lexer)
{
    size_t start = lexer->at;
    bool keyword = lex_take_keyword(lexer, "function");
    if (lex_take_empty_parentheses(lexer) || (keyword && lex_sees_keyword(lexer, "{")))
        return true;
    lexer->at = start;
    return false;
}

ShNode *lex_zsh_command(ShLexer *lexer)
{
    if (!lex_is_zsh(lexer))
        return NULL;
    while (lex_take_keyword(lexer, "nocorrect"))
        lex_blanks(lexer);
    size_t start = lexer->at;
    bool repeats = lex_take_keyword(lexer, "repeat");
    bool loops = repeats || lex_take_keyword(lexer, "foreach");
    if (!loops && !take_anonymous_header(lexer))
        return NULL;
    ShNode *node = lex_node(lexer, loops ? SH_FOR : SH_GROUP);
    if (loops)
        loop(lexer, node, repeats, start);
    else
        anonymous_function(lexer, node, start);
    node->span = lex_span(lexer, start, lexer->at);
    while (lex_blanks(lexer) != END_OF_TEXT && lex_redirect(lexer, node))
        continue;
    return node;
}
