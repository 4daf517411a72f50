/* Bash commands that hold only words: simple commands with their assignments, and [[ … ]]. */
#include "syntax/bash/lexer.h"

/* A place among the parts of a word. */
typedef struct {
    const ShPart *part;
    size_t offset; /* in its text */
} WordPlace;

/* The unquoted character at `place`, or 0. */
static char char_at(WordPlace place)
{
    const ShPart *part = place.part;
    return part && part->kind == SH_TEXT && !part->quoted ? str_at(part->text, place.offset) : 0;
}

static WordPlace after(WordPlace place)
{
    if (char_at(place) && place.offset + 1 < place.part->text.len)
        return (WordPlace){place.part, place.offset + 1};
    return (WordPlace){place.part->next};
}

static bool take_char(WordPlace *place, char c)
{
    if (char_at(*place) != c)
        return false;
    *place = after(*place);
    return true;
}

static uint32_t position(ShWord word, WordPlace place)
{
    return place.part ? place.part->span.start + (uint32_t)place.offset : word.span.end;
}

static ShWord word_between(Arena *arena, ShWord whole, WordPlace from, WordPlace to)
{
    ShWord word = {{position(whole, from), position(whole, to)}};
    const ShPart **link = &word.parts;
    while (from.part != to.part || from.offset < to.offset) {
        bool last = from.part == to.part;
        ShPart *copy = arena_copy(arena, from.part, sizeof *copy);
        if (copy->kind == SH_TEXT)
            copy->text = str_slice(copy->text, from.offset, last ? to.offset : copy->text.len);
        copy->span = (Span){position(whole, from), last ? word.span.end : copy->span.end};
        copy->next = NULL;
        *link = copy;
        link = &copy->next;
        from = last ? to : (WordPlace){from.part->next};
    }
    return word;
}

/* Splits `name[subscript]+=value`, in which the name may be empty. */
static bool split_assignment(Arena *arena, ShWord word, ShAssignment *assignment)
{
    WordPlace at = {word.parts}, open = {0}, close = {0};
    size_t length = 0;
    for (; at.part == word.parts && is_word(char_at(at)); at = after(at))
        length++;
    bool subscripted = take_char(&at, '[');
    open = at;
    for (size_t depth = subscripted; depth > 0; at = after(at)) {
        if (!at.part)
            return false;
        depth += (char_at(at) == '[') - (char_at(at) == ']');
        close = at;
    }
    bool append = take_char(&at, '+');
    if (!take_char(&at, '='))
        return false;

    *assignment =
        (ShAssignment){word.span, str_slice(word.parts->text, 0, length), .append = append};
    assignment->value = word_between(arena, word, at, (WordPlace){0});
    if (subscripted) {
        ShWord subscript = word_between(arena, word, open, close);
        assignment->subscript = arena_copy(arena, &subscript, sizeof subscript);
    }
    return true;
}

static bool has_delimiter(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_delimiter((unsigned char)text.ptr[i]))
            return true;
    return false;
}

/* Where an assignment may stand, bash reads `name[…]` whole, blanks and operators included. */
static ShWord subscripted_word(ShLexer *lexer, bool named, bool *swallowed)
{
    size_t start = lexer->at;
    Str name = named && !is_digit(lex_peek(lexer)) ? lex_while(lexer, is_word) : (Str){0};
    if (named != (name.len > 0) || lex_peek(lexer) != '[' || !lex_bash_only(lexer)) {
        lexer->at = start;
        return lex_word(lexer, WORD_PLAIN);
    }
    ShParts parts = {0};
    size_t open = lexer->at++;
    parts_text(lexer, &parts, str_concat(lexer->arena, name, STR("[")), false, start);
    lex_expression(lexer, &parts, IN_SUBSCRIPT, "]");
    if (!lex_take(lexer, "]"))
        lex_fail(lexer, open, "a subscript is never closed");
    parts_text(lexer, &parts, STR("]"), false, lexer->at - 1);
    for (const ShPart *part = parts.first; part; part = part->next)
        *swallowed |= part->kind == SH_TEXT && !part->quoted && has_delimiter(part->text);
    lex_word_rest(lexer, &parts, WORD_PLAIN);
    return parts_word(lexer, &parts, start);
}

static void array_elements(ShLexer *lexer, ShAssignment *array)
{
    size_t start = lexer->at++;
    array->is_array = true;
    while (lex_lines(lexer) != END_OF_TEXT && lex_sees_argument(lexer)) {
        bool swallowed = false;
        ShElement element = {.value = subscripted_word(lexer, false, &swallowed)};
        ShAssignment keyed;
        if (split_assignment(lexer->arena, element.value, &keyed) && !keyed.name.len &&
            keyed.subscript)
            element = (ShElement){keyed.subscript, keyed.value};
        PUSH(lexer->arena, &array->elements, element);
    }
    if (!lex_take(lexer, ")"))
        lex_fail(lexer, lex_peek(lexer) == END_OF_TEXT ? start : lexer->at,
                 "an array is not closed");
    else if (lex_sees_word(lexer))
        lex_fail(lexer, lexer->at, "text follows an array");
    array->span.end = lex_span(lexer, start, lexer->at).end;
}

/* Whether `word`, just read, is an assignment. If it starts an array, reads the rest. */
static bool read_assignment(ShLexer *lexer, ShWord word, ShAssignment *assignment)
{
    char first = char_at((WordPlace){word.parts});
    if (!is_word(first) || is_digit(first) || !split_assignment(lexer->arena, word, assignment))
        return false;
    if (!assignment->value.parts && lex_peek(lexer) == '(')
        array_elements(lexer, assignment);
    return true;
}

static void add_argument(ShLexer *lexer, ShNode *node, ShWord word, bool declares)
{
    ShArgument argument = {word};
    ShAssignment assignment;
    if (declares && read_assignment(lexer, word, &assignment)) {
        argument.assignment = arena_copy(lexer->arena, &assignment, sizeof assignment);
        if (assignment.is_array)
            argument.word = word_between(lexer->arena, word, (WordPlace){word.parts},
                                         (WordPlace){word.parts, assignment.name.len});
    }
    if (!lexer->error)
        PUSH(lexer->arena, &node->arguments, argument);
}

/* Reads an assignment or the command's name. */
static void leading_word(ShLexer *lexer, ShNode *node)
{
    size_t start = lexer->at;
    bool swallowed = false;
    ShWord word = subscripted_word(lexer, true, &swallowed);
    ShAssignment assignment;
    bool assigns = read_assignment(lexer, word, &assignment);
    if (lexer->error)
        return;
    if (swallowed && node->redirects.count)
        lex_gap(lexer, start, "after a redirection, bash may split this subscript");
    if (assigns)
        PUSH(lexer->arena, &node->assignments, assignment);
    else
        add_argument(lexer, node, word, false);
}

static bool is_unclosed_subscript(ShWord word)
{
    size_t depth = 0;
    for (WordPlace at = {word.parts}; at.part; at = after(at))
        depth += (char_at(at) == '[') - (depth > 0 && char_at(at) == ']');
    return depth > 0;
}

/* Two rare forms, in which bash would run another command than the one that we see. */
static void check_before_name(ShLexer *lexer, const ShNode *node, size_t start)
{
    if (node->arguments.count) {
        ShWord name = node->arguments.items[0].word;
        if (char_at((WordPlace){name.parts}) == '{' && is_one_of(lex_peek(lexer), "<>"))
            lex_gap(lexer, start, "this may name a descriptor rather than a command");
    } else if (node->redirects.count > 1) {
        if (is_unclosed_subscript(node->redirects.items[node->redirects.count - 1]->target))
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
            if (named)
                add_argument(lexer, node, lex_word(lexer, kind), declares);
            else
                leading_word(lexer, node);
        }
        if (lexer->error)
            break;
        node->span.end = lex_span(lexer, start, lexer->at).end;
        if (named)
            continue;
        check_before_name(lexer, node, start);
        if (node->arguments.count) {
            Str name = sh_plain_text(node->arguments.items[0].word);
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
            ShParts parts = {0};
            parts_text(lexer, &parts, str_of(operators[i]), false, start);
            *word = parts_word(lexer, &parts, start);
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
