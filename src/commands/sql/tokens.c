#include "commands/sql/tokens.h"

static bool is_in_word(char c)
{
    return is_word(c) || c & 0x80 || c == '$' || c == '#' || c == '@';
}

static size_t past(Str text, size_t from, Str closer)
{
    size_t at = str_find(str_skip(text, from), closer);
    return at == NOT_FOUND ? text.len : from + at + closer.len;
}

/* The length of the comment that `text` starts with, or 0. */
static size_t comment_length(Str text, bool as_mysql)
{
    if (str_starts(text, STR("--")) || (as_mysql && text.ptr[0] == '#'))
        return past(text, 0, STR("\n"));
    size_t at = 2;
    if (str_starts(text, STR("/*!"))) { /* MySQL runs what is in these */
        while (is_digit(str_at(text, ++at)))
            continue;
        return at;
    }
    if (!str_starts(text, STR("/*")))
        return str_starts(text, STR("*/")) ? 2 : 0;
    for (size_t depth = 1; depth && at < text.len;) {
        Str pair = str_slice(text, at, at + 2);
        bool opens = !as_mysql && str_is(pair, "/*"), closes = str_is(pair, "*/");
        depth = depth + opens - closes;
        at += opens || closes ? 2 : 1;
    }
    return at;
}

static size_t quoted_length(Str text, bool has_escapes)
{
    size_t at = 1;
    while (at < text.len && (text.ptr[at] != text.ptr[0] || str_at(text, at + 1) == text.ptr[0]))
        at += text.ptr[at] == text.ptr[0] || (has_escapes && text.ptr[at] == '\\') ? 2 : 1;
    return at + 1;
}

/* `$$` or `$tag$`; empty if `text` starts with neither. */
static Str dollar_quote(Str text)
{
    size_t end = 1;
    while (is_word(str_at(text, end)) && !is_digit(text.ptr[1]))
        end++;
    return text.ptr[0] == '$' && str_at(text, end) == '$' ? str_slice(text, 0, end + 1) : (Str){0};
}

static bool is_directive(Str text)
{
    size_t end = 1;
    while (is_alpha(str_at(text, end)) || str_at(text, end) == '+')
        end++;
    return end == 1 ? text.ptr[0] == '\\' && str_at(text, 1) == '!' : !is_word(str_at(text, end));
}

static SqlToken take_token(Arena *arena, Str *rest, bool as_mysql, bool starts_statement)
{
    Str text = *rest, dollars = as_mysql ? (Str){0} : dollar_quote(text);
    char c = text.ptr[0];
    SqlKind kind = c == ';' ? SQL_END : SQL_SIGN;
    size_t length = 1, quote = 0;
    if (c == '\'' || c == '"' || c == '`') {
        kind = c == '\'' ? SQL_STRING : SQL_NAME;
        length = quoted_length(text, as_mysql);
        quote = c == '\'';
    } else if (dollars.len) {
        kind = SQL_STRING;
        quote = dollars.len;
        length = past(text, quote, dollars);
    } else if ((c == '\\' || (c == '.' && starts_statement)) && is_directive(text)) {
        kind = SQL_DIRECTIVE;
        while (length < text.len && text.ptr[length] != '\n' && text.ptr[length] != ';')
            length++;
    } else if (is_in_word(c)) {
        kind = SQL_WORD;
        while (is_in_word(str_at(text, length)) && !(as_mysql && text.ptr[length] == '#'))
            length++;
    } else if (str_among(str_slice(text, 0, 2), "<> != <= >= == ||")) {
        length = 2;
    }
    *rest = str_skip(text, length);
    text = str_slice(text, quote, length - quote);
    return (SqlToken){kind, .text = kind == SQL_STRING ? text : str_lower(arena, text)};
}

SqlTokens sql_tokens(Arena *arena, Str text, bool as_mysql)
{
    SqlTokens tokens = {0};
    bool spaced = false, starts_line = true, starts_statement = true;
    while (text.len) {
        size_t skipped = is_space(text.ptr[0]) ? 1 : comment_length(text, as_mysql);
        if (skipped) {
            starts_line |= str_ends(str_slice(text, 0, skipped), STR("\n"));
            text = str_skip(text, skipped);
            spaced = true;
            continue;
        }
        SqlToken token = take_token(arena, &text, as_mysql, starts_statement);
        token.spaced = spaced;
        if (token.kind == SQL_WORD && starts_line && str_is(token.text, "go") &&
            (text.len == 0 || text.ptr[0] == '\n' || text.ptr[0] == '\r'))
            token.kind = SQL_END;
        PUSH(arena, &tokens, token);
        starts_statement = token.kind >= SQL_DIRECTIVE;
        spaced = starts_line = false;
    }
    return tokens;
}

SqlTokens sql_slice(SqlTokens tokens, size_t start, size_t end)
{
    end = end < tokens.count ? end : tokens.count;
    return start < end ? (SqlTokens){tokens.items + start, end - start} : (SqlTokens){0};
}

bool sql_is(SqlTokens tokens, size_t index, const char *words)
{
    const SqlToken *token = index < tokens.count ? &tokens.items[index] : NULL;
    return token && (token->kind == SQL_WORD || token->kind == SQL_SIGN) &&
           str_among(token->text, words);
}

size_t sql_find(SqlTokens tokens, const char *words)
{
    size_t at = 0;
    for (size_t depth = 0; at < tokens.count; at++) {
        char sign = tokens.items[at].kind == SQL_SIGN ? tokens.items[at].text.ptr[0] : '\0';
        if (depth == 0 && (sign == ')' || sql_is(tokens, at, words)))
            break;
        depth = depth + (sign == '(') - (sign == ')');
    }
    return at;
}
