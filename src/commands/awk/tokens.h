/* POSIX awk's tokens, with `|&` and `**`. A hole in the program stands for an expression. */
#pragma once

#include "value/text.h"

typedef struct {
    enum {
        AWK_END,
        AWK_SIGN,
        AWK_REGEX,
        AWK_LITERAL,
        AWK_NUMBER,
        AWK_NAME,
        AWK_CALL
    } kind; /* a keyword is a sign */
    Str text;
    size_t span; /* from an opening bracket to the one that closes it */
} AwkToken;

/* After an error it stays at the end, so every loop ends. */
typedef struct {
    const AwkToken *at, *end;
    bool failed;
} AwkCursor;

/* Newlines that end nothing are left out. */
AwkCursor awk_tokens(Arena *arena, Str text);

/* Whether it is one of the space-separated signs. */
bool awk_is(const AwkToken *token, const char *signs);
/* Takes and gives the next token if it is; else empty text. */
Str awk_accept(AwkCursor *code, const char *signs);
void awk_skip(AwkCursor *code, const char *signs);
void awk_expect(AwkCursor *code, const char *sign);
Str awk_take_name(AwkCursor *code);
void awk_fail(AwkCursor *code);
