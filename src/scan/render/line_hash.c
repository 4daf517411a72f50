#include "scan/render/line_hash.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "extract/tally.h"
#include "os/file.h"
#include "scan/files/unpack.h"

enum { HASHED_UNITS = 100, MULTIPLIER = 37, END_OF_FILE = 0xFFFF };

/* Of UTF-16 units, without blanks, and with every line ending as a line feed. */
static uint64_t hash_from(Str text, size_t at)
{
    uint64_t hash = 0;
    uint32_t low = 0;
    bool ended = false;
    for (size_t count = 0; count < HASHED_UNITS;) {
        uint32_t unit = low ? low : at < text.len ? utf8_next(text, &at) : ended ? 0 : END_OF_FILE;
        ended |= !low && unit == END_OF_FILE && at == text.len;
        unit = unit == UTF8_INVALID ? 0xFFFD : unit;
        low = unit > 0xFFFF ? 0xDC00 + (unit & 0x3FF) : 0;
        if (unit == ' ' || unit == '\t' || (unit == '\r' && str_at(text, at) == '\n'))
            continue;
        hash = hash * MULTIPLIER + (low ? 0xD7C0 + (unit >> 10) : unit == '\r' ? '\n' : unit);
        count++;
    }
    return hash;
}

static void add_hashes(Arena *arena, Str text, uint32_t last, StrVec *hashes)
{
    Tally seen = {0};
    for (size_t at = 0; at <= text.len && hashes->count < last; at++) {
        Str hash = str_format(arena, "%" PRIx64, hash_from(text, at));
        PUSH(arena, hashes, str_format(arena, "%s:%zu", hash.ptr, tally_add(arena, &seen, hash)));
        while (at < text.len && text.ptr[at] != '\n' &&
               (text.ptr[at] != '\r' || str_at(text, at + 1) == '\n'))
            at++;
    }
}

StrVec line_hashes(Arena *arena, Str path, uint32_t last)
{
    StrVec hashes = {0};
    Str text;
    Arena contents = arena_make(LIMIT_DOCUMENT_MEMORY, arena->exhausted);
    if (!file_read_regular(&contents, path.ptr, LIMIT_DOCUMENT_BYTES, &text) && !is_packed(text))
        add_hashes(arena, text, last, &hashes);
    arena_release(&contents);
    return hashes;
}
