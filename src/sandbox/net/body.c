#include "sandbox/net/body.h"

static BodyStage after_line(const Body *body)
{
    if (body->stage == BODY_CHUNK_SIZE || body->stage == BODY_CHUNK_EXTENSION)
        return body->left ? BODY_CHUNK_DATA : BODY_TRAILERS;
    return body->stage == BODY_CHUNK_END  ? BODY_CHUNKED
           : body->stage == BODY_TRAILER  ? BODY_TRAILERS
           : body->stage == BODY_TRAILERS ? BODY_DONE
                                          : BODY_BROKEN;
}

static BodyStage after_size_byte(Body *body, char byte)
{
    if (digit_value(byte) < 16 && body->left <= UINT64_MAX / 16) {
        body->left = body->left * 16 + digit_value(byte);
        return BODY_CHUNK_SIZE;
    }
    bool extends = body->stage == BODY_CHUNK_SIZE && (byte == ';' || byte == ' ' || byte == '\t');
    return extends ? BODY_CHUNK_EXTENSION : BODY_BROKEN;
}

/* Only CRLF ends a line: where the server could read the framing otherwise, it is broken. */
static BodyStage after_byte(Body *body, char byte)
{
    bool ends_line = body->after_return;
    body->after_return = byte == '\r';
    if (ends_line || byte == '\n')
        return ends_line && byte == '\n' ? after_line(body) : BODY_BROKEN;
    if (byte == '\r' || body->stage == BODY_CHUNK_EXTENSION)
        return body->stage;
    if (body->stage == BODY_CHUNKED || body->stage == BODY_CHUNK_SIZE)
        return after_size_byte(body, byte);
    return body->stage == BODY_CHUNK_END ? BODY_BROKEN : BODY_TRAILER;
}

size_t body_take(Body *body, Str bytes)
{
    if (body->stage == BODY_ENDLESS)
        return bytes.len;
    size_t taken = 0;
    while (taken < bytes.len && body->stage != BODY_DONE && body->stage != BODY_BROKEN) {
        if (body->stage != BODY_COUNTED && body->stage != BODY_CHUNK_DATA) {
            body->stage = after_byte(body, bytes.ptr[taken]);
            taken += body->stage != BODY_BROKEN;
            continue;
        }
        size_t count = bytes.len - taken < body->left ? bytes.len - taken : (size_t)body->left;
        taken += count;
        body->left -= count;
        if (!body->left)
            body->stage = body->stage == BODY_COUNTED ? BODY_DONE : BODY_CHUNK_END;
    }
    return taken;
}
