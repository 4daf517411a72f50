#include "scan/files/salvage.h"

#include "base/limits.h"

/* Follows the brackets of `text`, which is valid as far as it goes, to the end of the first value
 * or else the last closing bracket. Returns how far that is; `open` gets what is left to close. */
static size_t last_closing(Str text, char open[LIMIT_JSON_DEPTH], size_t *open_count)
{
    char closers[LIMIT_JSON_DEPTH];
    size_t depth = 0, end = 0;
    bool quoted = false;
    *open_count = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (quoted || c == '"') {
            quoted ^= c == '"';
            i += c == '\\';
        } else if (c == '{' || c == '[') {
            if (depth == LIMIT_JSON_DEPTH)
                break;
            closers[depth++] = c == '{' ? '}' : ']';
        } else if ((c == '}' || c == ']') && depth) {
            end = i + 1;
            *open_count = --depth;
            memcpy(open, closers, depth);
            if (depth == 0)
                break;
        }
    }
    return end;
}

/* The next line that opens an object at the margin, from the line of the error on, and past what
 * was `saved`. */
static size_t next_object(Str text, size_t error, size_t saved)
{
    size_t from = str_find_last_byte(str_slice(text, 0, error), '\n');
    from = from == NOT_FOUND || from < saved ? error : from;
    size_t at = str_find(str_skip(text, from), STR("\n{"));
    return at == NOT_FOUND ? text.len : from + at + 1;
}

Salvage json_salvage(Arena *arena, Str text)
{
    Salvage salvage = {.parsed = text, .next = text.len};
    salvage.json = json_parse(arena, text, &salvage.error);
    if (salvage.json)
        return salvage;

    char open[LIMIT_JSON_DEPTH];
    size_t open_count,
        end = last_closing(str_slice(text, 0, salvage.error.offset), open, &open_count);
    if (end && open_count == 0) {
        salvage.json = json_parse(arena, str_slice(text, 0, end), NULL);
        if (salvage.json)
            return (Salvage){salvage.json, text, .next = end};
    }
    salvage.next = next_object(text, salvage.error.offset, end);
    Buf mended = {arena};
    buf_add(&mended, str_slice(text, 0, end));
    while (open_count)
        buf_byte(&mended, open[--open_count]);
    salvage.parsed = buf_str(&mended);
    salvage.json = json_parse(arena, salvage.parsed, NULL);
    return salvage;
}

/* Capitals are rare, and a search for one byte is many times as fast as one for a word. */
static bool has_word(Str text, Str word)
{
    for (size_t at; (at = str_find_byte(text, word.ptr[0])) != NOT_FOUND;
         text = str_skip(text, at + 1))
        if (str_starts(str_skip(text, at), word))
            return true;
    return false;
}

bool json_has_non_numbers(Str text)
{
    return has_word(text, STR("NaN")) || has_word(text, STR("Infinity"));
}

void json_mend_numbers(char *text, size_t length)
{
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        Str rest = {text + i, length - i};
        if (text[i] == '"' || text[i] == '\n') { /* a broken string ends with its line */
            quoted = !quoted && text[i] == '"';
        } else if (quoted) {
            i += text[i] == '\\' && str_at(rest, 1) != '\n';
        } else if (str_take(&rest, STR("NaN")) || str_take(&rest, STR("Infinity"))) {
            memset(text + i, ' ', length - i - rest.len);
            text[i] = '0';
        }
    }
}
