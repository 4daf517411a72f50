#include "base/unicode.h"

#include <utf8proc.h>

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

uint32_t utf8_next(Str text, size_t *at)
{
    int32_t code_point = (unsigned char)text.ptr[*at];
    utf8proc_ssize_t length = code_point < 0x80 ? 1
                                                : utf8proc_iterate((const uint8_t *)text.ptr + *at,
                                                                   text.len - *at, &code_point);
    *at += length > 0 ? (size_t)length : 1;
    return length > 0 ? (uint32_t)code_point : UTF8_INVALID;
}

void utf8_add(Buf *buf, uint32_t code_point)
{
    uint8_t bytes[4];
    int32_t valid = utf8proc_codepoint_valid((int32_t)code_point) ? (int32_t)code_point : 0xFFFD;
    buf_add(buf, (Str){(const char *)bytes, (size_t)utf8proc_encode_char(valid, bytes)});
}

size_t utf8_first_invalid(Str text)
{
    for (size_t at = 0; at < text.len;) {
        uint64_t word;
        if (text.len - at >= sizeof word) {
            memcpy(&word, text.ptr + at, sizeof word);
            if (!(word & 0x8080808080808080U)) {
                at += sizeof word;
                continue;
            }
        }
        if (utf8_next(text, &at) == UTF8_INVALID)
            return at - 1;
    }
    return NOT_FOUND;
}

size_t utf8_unfinished(Str text)
{
    for (size_t length = 1; length < 4 && length <= text.len; length++) {
        unsigned char lead = (unsigned char)text.ptr[text.len - length];
        if (lead < 0x80)
            break;
        if (lead >= 0xC0)
            return length < (lead >= 0xF0 ? 4U : lead >= 0xE0 ? 3U : 2U) ? length : 0;
    }
    return 0;
}

size_t utf8_length(Str text)
{
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++)
        length += !is_continuation(text.ptr[i]);
    return length;
}

Encoding encoding_detect(Str bytes)
{
    if (str_starts(bytes, STR("\xEF\xBB\xBF")))
        return ENCODING_UTF8_BOM;
    if (str_starts(bytes, STR("\xFF\xFE")))
        return ENCODING_UTF16LE;
    if (str_starts(bytes, STR("\xFE\xFF")))
        return ENCODING_UTF16BE;

    size_t units = (bytes.len < 128 ? bytes.len : 128) / 2, zeros[2] = {0, 0};
    for (size_t i = 0; i < units * 2; i++)
        zeros[i % 2] += bytes.ptr[i] == '\0';
    if (units < 2 || (zeros[0] && zeros[1]) || (zeros[0] + zeros[1]) * 4 < units * 3)
        return ENCODING_UTF8;
    return zeros[1] ? ENCODING_UTF16LE : ENCODING_UTF16BE;
}

static uint32_t utf16_unit(Str bytes, size_t at, Encoding encoding)
{
    uint32_t first = (unsigned char)bytes.ptr[at], second = (unsigned char)bytes.ptr[at + 1];
    return encoding == ENCODING_UTF16LE ? second << 8 | first : first << 8 | second;
}

Str encoding_to_utf8(Arena *arena, Str bytes)
{
    Encoding encoding = encoding_detect(bytes);
    if (encoding == ENCODING_UTF8 || encoding == ENCODING_UTF8_BOM)
        return str_skip(bytes, encoding == ENCODING_UTF8 ? 0 : 3);

    Buf text = {arena};
    size_t at = utf16_unit(bytes, 0, encoding) == 0xFEFF ? 2 : 0;
    for (; at + 2 <= bytes.len; at += 2) {
        uint32_t unit = utf16_unit(bytes, at, encoding);
        uint32_t next = at + 4 <= bytes.len ? utf16_unit(bytes, at + 2, encoding) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        utf8_add(&text, unit);
    }
    if (at < bytes.len) /* half a unit stays invalid, so that callers notice the damage */
        buf_byte(&text, '\xC0');
    return buf_str(&text);
}

Position position_at(PositionCursor *cursor, size_t offset)
{
    Str text = cursor->text;
    offset = offset > text.len ? text.len : offset;
    if (cursor->position.line == 0)
        cursor->position = (Position){1, 1};

    bool forward = offset >= cursor->offset;
    Str between =
        forward ? str_slice(text, cursor->offset, offset) : str_slice(text, offset, cursor->offset);
    uint32_t lines = 0;
    for (Str rest = between; str_find_byte(rest, '\n') != NOT_FOUND; str_cut(&rest, '\n'))
        lines++;

    Position *position = &cursor->position;
    position->line += forward ? lines : -lines;
    if (lines == 0) {
        uint32_t columns = (uint32_t)utf8_length(between);
        position->column += forward ? columns : -columns;
    } else {
        Str before = str_slice(text, 0, offset);
        Str line = str_skip(before, str_find_last_byte(before, '\n') + 1);
        position->column = 1 + (uint32_t)utf8_length(line);
    }
    cursor->offset = offset;
    return *position;
}
