#include "commands/awk/tokens.h"

#include "model/posix_regex.h"
#include "value/codec.h"
#include "value/edit.h"

#define KEYWORDS                                                                                   \
    "BEGIN END function func if else while for do break continue next nextfile exit return "       \
    "delete in print printf getline switch"
#define BUILT_IN_FUNCTIONS                                                                         \
    "length substr index split sub gsub match sprintf tolower toupper int system close"

static AwkToken take_token(Arena *arena, Str *rest, bool follows_operand)
{
    Str text = *rest;
    char c = text.ptr[0];
    if (c == '"' || (c == '/' && !follows_operand)) {
        if (!posix_take_delimited(rest, c == '/', &text))
            return (AwkToken){AWK_SIGN, STR("\"")}; /* which nothing accepts */
        *rest = str_skip(*rest, 1);
        return c == '/' ? (AwkToken){AWK_REGEX, text}
                        : (AwkToken){AWK_LITERAL, codec_unescape(arena, text, ESCAPES_C)};
    }
    bool is_number = is_digit(str_at(text, c == '.')),
         is_sign = !is_word(c) && !is_mark(c) && !is_number;
    text.len = 1 + (is_sign && str_among(str_slice(text, 0, 2),
                                         "+= -= *= /= %= ^= == != <= >= ++ -- ** && || >> !~ |&"));
    while (c = str_at(*rest, text.len),
           !is_sign && (is_word(c) || is_mark(c) || (is_number && c == '.')))
        text.len++;
    *rest = str_skip(*rest, text.len);
    if (is_sign || str_among(text, KEYWORDS))
        return (AwkToken){AWK_SIGN, text};
    if (!text_is_known(text))
        return (AwkToken){AWK_LITERAL, text_blurred(text)};
    if (is_number)
        return (AwkToken){AWK_NUMBER, text};
    return (AwkToken){c == '(' || str_among(text, BUILT_IN_FUNCTIONS) ? AWK_CALL : AWK_NAME, text};
}

AwkCursor awk_tokens(Arena *arena, Str text)
{
    VEC(AwkToken) tokens = {0};
    VEC(size_t) open = {0};
    AwkToken last = {AWK_SIGN, STR(";")};
    while (str_take_any(&text, " \t\r"), text.len) {
        if (str_take(&text, STR("\\\n")) || (text.ptr[0] == '#' && str_take_until(&text, "\n").len))
            continue;
        AwkToken token =
            take_token(arena, &text, last.kind > AWK_SIGN || awk_is(&last, ") ] ++ -- getline"));
        if (awk_is(&token, "\n") && awk_is(&last, "\n ; , { && || ? : = += -= *= /= %= ^="))
            continue;
        if (tokens.count && awk_is(&last, "\n") && awk_is(&token, ") ] :"))
            tokens.count--;
        PUSH(arena, &tokens, last = token);
        if (awk_is(&token, "( [ {")) {
            PUSH(arena, &open, tokens.count - 1);
        } else if (open.count && awk_is(&token, ") ] }")) {
            size_t opener = open.items[--open.count];
            tokens.items[opener].span = tokens.count - 1 - opener;
        }
    }
    PUSH(arena, &tokens, (AwkToken){AWK_END});
    return (AwkCursor){tokens.items, &tokens.items[tokens.count - 1]};
}

bool awk_is(const AwkToken *token, const char *signs)
{
    return token->kind == AWK_SIGN && strchr(signs, token->text.ptr[0]) &&
           str_among(token->text, signs);
}

Str awk_accept(AwkCursor *code, const char *signs)
{
    return awk_is(code->at, signs) ? code->at++->text : (Str){0};
}

void awk_skip(AwkCursor *code, const char *signs)
{
    while (awk_is(code->at, signs))
        code->at++;
}

void awk_expect(AwkCursor *code, const char *sign)
{
    if (!awk_accept(code, sign).len)
        awk_fail(code);
}

Str awk_take_name(AwkCursor *code)
{
    if (code->at->kind >= AWK_NAME)
        return code->at++->text;
    awk_fail(code);
    return (Str){0};
}

void awk_fail(AwkCursor *code)
{
    code->at = code->end;
    code->failed = true;
}
