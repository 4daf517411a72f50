/* Bash commands that hold only words: simple commands with their assignments, and [[ … ]]. */
#include "syntax/bash/lexer.h"

/* Where a word that may be an assignment stands. */
typedef enum {
    BEFORE_COMMAND,
    AS_ARGUMENT, /* of `declare` or its like */
    IN_ARRAY,    /* where it has a subscript and no name */
} AssignmentPlace;

static bool has_delimiter(const ShPart *part)
{
    for (; part; part = part->next)
        for (size_t i = 0; part->kind == SH_TEXT && !part->quoted && i < part->text.len; i++)
            if (is_delimiter((unsigned char)part->text.ptr[i]))
                return true;
    return false;
}

static bool read_assignment(ShLexer *lexer, AssignmentPlace place, ShAssignment *assignment);

static void array_elements(ShLexer *lexer, ShAssignment *array)
{
    size_t start = lexer->at++;
    array->is_array = true;
    while (lex_lines(lexer) != END_OF_TEXT && lex_sees_argument(lexer)) {
        ShAssignment element;
        bool keyed = read_assignment(lexer, IN_ARRAY, &element);
        PUSH(lexer->arena, &array->elements,
             (ShElement){keyed ? element.subscript : NULL, element.value});
    }
    if (!lex_take(lexer, ")"))
        lex_fail_missing(lexer, start, "an array is not closed");
    else if (lex_sees_word(lexer))
        lex_fail(lexer, lexer->at, "text follows an array");
}

/* Reads `name[subscript]+=value`. If the word is anything else, it is left in `value`. */
static bool read_assignment(ShLexer *lexer, AssignmentPlace place, ShAssignment *assignment)
{
    ShCheckpoint before = lex_checkpoint(lexer);
    Str name = place == IN_ARRAY || is_digit(lex_peek(lexer)) ? STR("") : lex_while(lexer, is_word);
    *assignment = (ShAssignment){.name = name};
    bool assigns = name.len > 0, whole = false;
    if ((assigns || place == IN_ARRAY) && lex_peek(lexer) == '[') {
        /* But for an argument, bash reads the brackets whole, blanks and operators included. */
        size_t open = lexer->at++;
        whole = place != AS_ARGUMENT && lex_bash_only(lexer);
        assignment->subscript = lex_expression_word(lexer, IN_SUBSCRIPT, "]");
        if (!lex_take(lexer, "]"))
            lex_fail(lexer, open, "a subscript is never closed");
        assigns = whole || !has_delimiter(assignment->subscript->parts);
    }
    assignment->append = lex_take(lexer, "+=");
    assigns &= assignment->append || lex_take(lexer, "=");

    ShParts parts = {assigns ? lexer->at : before.at};
    if (!assigns && whole) {
        parts_text(lexer, &parts, str_concat(lexer->arena, name, STR("[")), false, before.at);
        for (const ShPart *part = assignment->subscript->parts; part; part = part->next)
            parts.last = (ShPart *)(parts.last->next = part);
        parts_text(lexer, &parts, STR("]"), false, before.at);
    } else if (!assigns) {
        lex_rewind(lexer, before);
    }
    if (assigns && place != IN_ARRAY && lex_peek(lexer) == '(')
        array_elements(lexer, assignment);
    else
        lex_word_rest(lexer, &parts, assigns && name.len ? WORD_VALUE : WORD_PLAIN);
    assignment->value = parts_word(lexer, &parts);
    assignment->span = lex_span(lexer, before.at, lexer->at);
    return assigns;
}

static void add_word(ShLexer *lexer, ShNode *node, AssignmentPlace place)
{
    size_t start = lexer->at;
    ShAssignment read;
    bool assigns = read_assignment(lexer, place, &read);
    if (lexer->error)
        return;
    if (place == BEFORE_COMMAND && node->redirects.count && read.subscript &&
        has_delimiter(read.subscript->parts))
        lex_gap(lexer, start, "after a redirection, bash may split this subscript");
    if (assigns && place == BEFORE_COMMAND)
        PUSH(lexer->arena, &node->assignments, read);
    else
        PUSH(lexer->arena, &node->arguments,
             (ShArgument){read.value,
                          assigns ? arena_copy(lexer->arena, &read, sizeof read) : NULL});
}

/* Two rare forms, in which bash would run another command than the one that we see. */
static void check_before_name(ShLexer *lexer, const ShNode *node, size_t start)
{
    if (node->arguments.count) {
        if (lexer->text.ptr[start] == '{' && is_one_of(lex_peek(lexer), "<>"))
            lex_gap(lexer, start, "this may name a descriptor rather than a command");
    } else if (node->redirects.count > 1) {
        if (parts_leave_open(node->redirects.items[node->redirects.count - 1]->target.parts, "[]"))
            lex_gap(lexer, start, "bash may read on to the end of this subscript");
    }
}

ShNode *lex_simple_command(ShLexer *lexer, ShNode *node)
{
    bool declares = false;
    WordKind kind = WORD_PLAIN;
    while (lex_blanks(lexer) != END_OF_TEXT) {
        size_t start = lexer->at;
        bool named = node->arguments.count > 0;
        if (!lex_redirect(lexer, node)) {
            if (!(named ? lex_sees_argument : lex_sees_word)(lexer) ||
                (lex_is_zsh(lexer) && lex_sees_keyword(lexer, "}")))
                break;
            if (named && !declares) {
                ShWord word = lex_word(lexer, kind);
                if (!lexer->error)
                    PUSH(lexer->arena, &node->arguments, (ShArgument){word});
            } else {
                add_word(lexer, node, named ? AS_ARGUMENT : BEFORE_COMMAND);
            }
        }
        if (lexer->error)
            break;
        node->span.end = lex_span(lexer, start, lexer->at).end;
        if (named)
            continue;
        check_before_name(lexer, node, start);
        if (node->arguments.count) {
            Str name = sh_command_name(node);
            declares = str_among(name, "export local declare readonly typeset") ||
                       (lex_is_zsh(lexer) && str_among(name, "integer float"));
            kind = str_among(name, "let eval") && !lex_is_zsh(lexer) ? WORD_EXPRESSION : WORD_PLAIN;
        }
    }
    return node;
}

static bool test_operator(ShLexer *lexer, ShWord *word, bool pattern_is_next)
{
    static const char operators[][3] = {"&&", "||", "(", ")", "<", ">", "!"};
    bool negates = !pattern_is_next && lex_sees(lexer, "!(");
    if ((pattern_is_next ? lex_sees_argument : lex_sees_word)(lexer) && !negates)
        return false;
    size_t start = lexer->at;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (lex_take(lexer, operators[i])) {
            *word = lex_plain_word(lexer, str_of(operators[i]), start);
            return true;
        }
    }
    return false;
}

void lex_test(ShLexer *lexer, ShNode *node)
{
    size_t start = lexer->at - strlen("[[");
    Str previous = {0};
    while (lex_lines(lexer) != END_OF_TEXT && !lex_sees_keyword(lexer, "]]")) {
        ShWord word;
        if (str_is(previous, "=~")) {
            word = lex_word(lexer, WORD_REGEX);
        } else if (!test_operator(lexer, &word, str_among(previous, "= == !="))) {
            if (!lex_sees_argument(lexer))
                break;
            word = lex_word(lexer, WORD_PLAIN);
        }
        PUSH(lexer->arena, &node->words, word);
        previous = sh_plain_text(word);
    }
    if (!node->words.count || !lex_take_keyword(lexer, "]]"))
        lex_fail(lexer, start, "a `[[` lacks its expression or its `]]`");
}
