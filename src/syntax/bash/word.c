/* Bash words: quotes, escapes and plain text, gathered into parts. */
#include "syntax/bash/lexer.h"

ShPart *parts_add(ShLexer *lexer, ShParts *parts, ShPartKind kind, bool quoted, size_t start)
{
    budget_spend(lexer->parse->budget, 1);
    ShPart *part = arena_alloc(lexer->arena, sizeof *part);
    *part = (ShPart){kind, quoted, lex_span(lexer, start, lexer->at)};
    if (parts->last)
        parts->last->next = part;
    else
        parts->first = part;
    parts->last = part;
    parts->joined = (Buf){lexer->arena};
    return part;
}

void parts_text(ShLexer *lexer, ShParts *parts, Str text, bool quoted, size_t start)
{
    ShPart *last = parts->last;
    if (!last || last->kind != SH_TEXT || last->quoted != quoted) {
        parts_add(lexer, parts, SH_TEXT, quoted, start)->text = text;
        return;
    }
    last->span.end = lex_span(lexer, start, lexer->at).end;
    if (last->text.len == 0) {
        last->text = text;
    } else if (!parts->joined.len && last->text.ptr + last->text.len == text.ptr) {
        last->text.len += text.len;
    } else {
        if (!parts->joined.len)
            buf_add(&parts->joined, last->text);
        buf_add(&parts->joined, text);
        last->text = buf_str(&parts->joined);
    }
}

ShWord parts_word(const ShLexer *lexer, const ShParts *parts)
{
    return (ShWord){lex_span(lexer, parts->start, lexer->at), parts->first};
}

ShWord lex_plain_word(ShLexer *lexer, Str text, size_t start)
{
    ShParts parts = {start};
    parts_text(lexer, &parts, text, false, start);
    return parts_word(lexer, &parts);
}

bool parts_leave_open(const ShPart *part, const char pair[2])
{
    size_t open = 0;
    for (; part; part = part->next)
        for (size_t i = 0; part->kind == SH_TEXT && !part->quoted && i < part->text.len; i++)
            open += (part->text.ptr[i] == pair[0]) - (open > 0 && part->text.ptr[i] == pair[1]);
    return open > 0;
}

static void plain_run(ShLexer *lexer, ShParts *parts, ShContext context)
{
    enum { ALWAYS = 1, UNQUOTED };
    static const unsigned char stops[256] = {
        ['\\'] = ALWAYS,  ['"'] = ALWAYS,   ['$'] = ALWAYS,    ['`'] = ALWAYS,    ['\''] = UNQUOTED,
        [' '] = UNQUOTED, [';'] = UNQUOTED, ['\t'] = UNQUOTED, ['\n'] = UNQUOTED, ['&'] = UNQUOTED,
        ['|'] = UNQUOTED, ['<'] = UNQUOTED, ['>'] = UNQUOTED,  ['('] = UNQUOTED,  [')'] = UNQUOTED,
        ['['] = UNQUOTED, [']'] = UNQUOTED, ['}'] = UNQUOTED,  ['/'] = UNQUOTED,  [':'] = UNQUOTED,
        ['?'] = UNQUOTED,
    };
    unsigned mask = context == IN_QUOTES || context == IN_HEREDOC ? ALWAYS : ALWAYS | UNQUOTED;
    size_t start = lexer->at, end = start + 1;
    while (end < lexer->text.len && !(stops[(unsigned char)lexer->text.ptr[end]] & mask))
        end++;
    lexer->at = end;
    parts_text(lexer, parts, str_slice(lexer->text, start, end), context_quotes(context), start);
}

static bool backslash_escapes(ShContext context, char c)
{
    if (context != IN_QUOTED_DEFAULT && !context_quotes(context))
        return true;
    return is_one_of(c, "$`\\") || (c == '"' && context != IN_HEREDOC) ||
           (c == '}' && context == IN_QUOTED_DEFAULT);
}

static void backslash(ShLexer *lexer, ShParts *parts, ShContext context)
{
    size_t start = lexer->at;
    Str pair = str_slice(lexer->text, start, start + 2);
    lexer->at += pair.len;
    bool escapes = pair.len == 2 && backslash_escapes(context, pair.ptr[1]);
    parts_text(lexer, parts, str_skip(pair, escapes), true, start);
}

static void expansions(ShLexer *lexer, ShParts *parts, bool drops_double_quotes)
{
    while (lex_peek(lexer) != END_OF_TEXT) {
        size_t tokens = lexer->parse->tokens.count;
        if (drops_double_quotes && lex_take(lexer, "\\\""))
            parts_text(lexer, parts, STR("\""), true, lexer->at - 2);
        else if (!drops_double_quotes || !lex_take(lexer, "\""))
            lex_piece(lexer, parts, IN_HEREDOC);
        if (lexer->error) {
            lexer->parse->tokens.count = tokens;
            lex_recover(lexer);
        }
    }
}

/* In arithmetic, subscripts and "${x:-'…'}", bash pairs single quotes to find where the construct
 * ends, and then expands what is between them all the same. */
static void single_quotes(ShLexer *lexer, ShParts *parts, ShContext context)
{
    bool protects = context == IN_WORD || context == IN_DELIMITER;
    if (!protects && (!lex_bash_only(lexer) || (lex_is_zsh(lexer) && context != IN_SUBSCRIPT))) {
        plain_run(lexer, parts, context);
        return;
    }
    size_t start = lexer->at;
    Str rest = str_skip(lexer->text, start + 1);
    size_t length = str_find_byte(rest, '\'');
    if (length == NOT_FOUND) {
        lex_fail(lexer, start, "a single quote is never closed");
        return;
    }
    lexer->at += length + 2;
    if (protects) {
        parts_text(lexer, parts, str_slice(rest, 0, length), true, start);
        return;
    }
    size_t kept = context == IN_QUOTED_DEFAULT;
    ShLexer inner = lex_slice(lexer, start + 1 - kept, lexer->at - 1 + kept);
    if (context == IN_QUOTED_DEFAULT && str_contains(inner.text, STR("$\"")))
        lex_gap(lexer, start, "removing these quotes makes a new expansion");
    expansions(&inner, parts, context == IN_QUOTED_DEFAULT);
}

/* Bash would pair these up before it took them literally. Nobody writes such a delimiter. */
static void delimiter_text(ShLexer *lexer, ShParts *parts, ShContext context)
{
    if (lex_sees(lexer, "$(") || lex_sees(lexer, "${") || lex_sees(lexer, "$[") ||
        lex_sees(lexer, "`"))
        lex_fail(lexer, lexer->at, "a heredoc's delimiter holds a substitution");
    else
        plain_run(lexer, parts, context);
}

/* Brace expansion comes first, and knows no nesting but `$(…)`. So to it, the inner quotes of
 * "${x:-"{a,b}"}" end the outer ones. `text` starts with an expansion of `length` bytes
 * that stands in double quotes; the rest matters if that leaves the quotes out of step. */
static bool exposes_braces(Str text, size_t length)
{
    char quote = '"';
    size_t substitutions = 0;
    bool open = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i], next = str_at(text, i + 1);
        if ((i == length && quote == '"') || (i >= length && c == '\n'))
            break;
        if ((c == '\\' && quote != '\'') || (c == '$' && is_one_of(next, "{("))) {
            substitutions += c == '$' && next == '(';
            i++;
        } else if (substitutions) {
            substitutions += (c == '(') - (c == ')');
        } else if (quote) {
            quote = c == quote ? '\0' : quote;
        } else if (is_one_of(c, "\"'`")) {
            quote = c;
        } else if (open && (c == ',' || (c == '.' && next == '.'))) {
            return true;
        } else {
            open |= c == '{';
        }
    }
    return false;
}

static void quoted_piece(ShLexer *lexer, ShParts *parts, ShContext outside)
{
    enum { WORD_REACH = 256 }; /* how far past an expansion its word is taken to go */
    size_t start = lexer->at;
    bool nests =
        outside == IN_WORD && !lex_is_zsh(lexer) && (lex_sees(lexer, "${") || lex_sees(lexer, "`"));
    lexer->parse->quotes++;
    lex_piece(lexer, parts, IN_QUOTES);
    lexer->parse->quotes--;
    if (nests && !lexer->error &&
        exposes_braces(str_slice(lexer->text, start, lexer->at + WORD_REACH), lexer->at - start))
        lex_gap(lexer, start, "bash expands these braces although they are quoted");
}

void lex_double_quotes(ShLexer *lexer, ShParts *parts, ShContext outside)
{
    size_t start = lexer->at++;
    if (lex_peek(lexer) == '"')
        parts_text(lexer, parts, STR(""), true, start);
    for (int c; (c = lex_peek(lexer)) != '"';) {
        if (c == END_OF_TEXT) {
            lex_fail(lexer, start, "a double quote is never closed");
            return;
        }
        if (outside == IN_DELIMITER && c != '\\')
            delimiter_text(lexer, parts, IN_QUOTES);
        else if (outside == IN_QUOTED_DEFAULT && c == '\\' && lex_bash_only(lexer) &&
                 !lex_is_zsh(lexer))
            backslash(lexer, parts, IN_WORD); /* "${x:-"\a"}" is `a` */
        else
            quoted_piece(lexer, parts, outside);
    }
    lexer->at++;
    /* In "${x:-"$"(cmd)}", bash drops the inner quotes first. */
    if (outside == IN_QUOTED_DEFAULT && parts->last && parts->last->kind == SH_TEXT &&
        str_ends(parts->last->text, STR("$")) && lex_peek(lexer) != '}')
        lex_gap(lexer, start, "removing these quotes makes a new expansion");
}

void lex_piece(ShLexer *lexer, ShParts *parts, ShContext context)
{
    bool quotes_are_text = context == IN_QUOTES || context == IN_HEREDOC;
    int c = lex_peek(lexer);
    if (c == '\\')
        backslash(lexer, parts, context);
    else if (c == '\'' && !quotes_are_text)
        single_quotes(lexer, parts, context);
    else if (c == '"' && !quotes_are_text)
        lex_double_quotes(lexer, parts, context);
    else if (context == IN_DELIMITER && !lex_sees(lexer, "$'") && !lex_sees(lexer, "$\""))
        delimiter_text(lexer, parts, context);
    else if (c == '$')
        lex_dollar(lexer, parts, context);
    else if (c == '`')
        lex_backticks(lexer, parts, context);
    else
        plain_run(lexer, parts, context);
}

void lex_expansions(ShLexer *lexer, ShParts *parts)
{
    lexer->parse->heredocs++;
    expansions(lexer, parts, false);
    lexer->parse->heredocs--;
}

bool lex_sees_word(ShLexer *lexer)
{
    int c = lex_peek(lexer);
    return !is_delimiter(c) || (c == '<' && lex_sees(lexer, "<(")) ||
           (c == '>' && lex_sees(lexer, ">(")) || (c == '<' && lex_sees_zsh_numbers(lexer));
}

/* Whether the `(` that is next belongs to the word. With extglob off, bash refuses what we accept
 * here, except that `name@()` starts a function. */
static bool opens_group(ShLexer *lexer, const ShParts *parts, WordKind kind)
{
    const ShPart *last = parts->last;
    if (kind == WORD_REGEX)
        return true;
    int before =
        last && last->kind == SH_TEXT && !last->quoted ? last->text.ptr[last->text.len - 1] : 0;
    if (lex_is_zsh(lexer) ? before == '='
                          : !is_one_of(before, kind == WORD_EXPRESSION ? "=" : "?*+@!"))
        return false;
    return kind == WORD_EXPRESSION || !lex_sees_empty_parentheses(lexer);
}

static void group(ShLexer *lexer, ShParts *parts, WordKind kind)
{
    size_t start = lexer->at, depth = 0;
    do {
        int c = lex_peek(lexer);
        if (c == END_OF_TEXT) {
            lex_fail(lexer, start, "a `(` is never closed");
            return;
        }
        depth += (c == '(') - (c == ')');
        if (kind == WORD_REGEX || !lex_process_substitution(lexer, parts))
            lex_piece(lexer, parts, IN_WORD);
    } while (depth > 0);
}

void lex_word_rest(ShLexer *lexer, ShParts *parts, WordKind kind)
{
    for (;;) {
        int c = lex_peek(lexer);
        if (lex_is_zsh(lexer) && kind != WORD_DELIMITER && lex_zsh_piece(lexer, parts))
            continue;
        if (c == '}' && lex_is_zsh(lexer) && kind != WORD_VALUE && parts->first &&
            lex_sees_keyword(lexer, "}") && !parts_leave_open(parts->first, "{}"))
            return; /* it ends a group of commands too */
        if (!is_delimiter(c) || (c == '|' && kind == WORD_REGEX))
            lex_piece(lexer, parts, kind == WORD_DELIMITER ? IN_DELIMITER : IN_WORD);
        else if (c == '(' && kind != WORD_DELIMITER && opens_group(lexer, parts, kind))
            group(lexer, parts, kind);
        else if ((c != '<' && c != '>') || !lex_process_substitution(lexer, parts))
            return;
    }
}

ShWord lex_word(ShLexer *lexer, WordKind kind)
{
    lex_blanks(lexer);
    ShParts parts = {lexer->at};
    lex_word_rest(lexer, &parts, kind);
    if (!parts.first)
        lex_fail(lexer, parts.start, "a word is missing");
    return parts_word(lexer, &parts);
}
