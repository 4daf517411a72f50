#include "live/capture.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "report/style.h"

void capture_add(Capture *capture, Str bytes)
{
    size_t limit = capture->limit, half = limit / 2;
    capture->total += bytes.len;
    if (capture->length > 2 * limit) {
        memmove(capture->bytes + limit, capture->bytes + capture->length - half, half);
        capture->length = limit + half;
    }
    if (bytes.len > capture->capacity - capture->length) {
        size_t capacity = 2 * capture->length + bytes.len;
        char *larger = realloc(capture->bytes, capacity);
        if (!larger)
            return; /* they count as left out */
        capture->bytes = larger;
        capture->capacity = capacity;
    }
    if (bytes.len)
        memcpy(capture->bytes + capture->length, bytes.ptr, bytes.len);
    capture->length += bytes.len;
}

Str capture_news(Capture *capture, bool last)
{
    Str news = str_slice((Str){capture->bytes, capture->length}, capture->streamed, capture->limit);
    if (!last || capture->length > capture->limit)
        news.len -= utf8_unfinished(news);
    capture->streamed += news.len;
    return news;
}

Str capture_take(Capture *capture, Arena *arena)
{
    Str text = abridge(arena, (Str){capture->bytes, capture->length}, capture->limit,
                       capture->total - capture->length);
    capture_clear(capture);
    return text;
}

void capture_clear(Capture *capture)
{
    free(capture->bytes);
    *capture = (Capture){capture->limit};
}
