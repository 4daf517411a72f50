#include "commands/windows/command_line.h"

#include "commands/commands.h"
#include "value/items.h"

StrVec command_line_split(Arena *arena, Str line)
{
    StrVec words = {0};
    while ((line = str_trim(line)).len) {
        Buf word = {arena};
        for (bool quoted = false; line.len && (quoted || !is_space(line.ptr[0]));) {
            Str slashes = str_take_any(&line, "\\");
            if (!str_take(&line, STR("\""))) {
                buf_add(&word, slashes.len ? slashes : str_slice(line, 0, 1));
                line = str_skip(line, !slashes.len);
                continue;
            }
            buf_add(&word, str_skip(slashes, (slashes.len + 1) / 2));
            if (slashes.len % 2 || (quoted && str_take(&line, STR("\""))))
                buf_byte(&word, '"');
            else
                quoted = !quoted;
        }
        PUSH(arena, &words, buf_str(&word));
    }
    return words;
}

/* How a caller writes one argument. PowerShell leaves the quotes in it as they are, when it calls
 * cmd; the others escape them for a C runtime, which cmd is not. */
static Str quoted(Arena *arena, Str word, const void *context)
{
    bool escapes = *(const Language *)context != LANG_POWERSHELL;
    bool needs_quotes = word.len == 0, inside = false;
    for (size_t i = 0; i < word.len; i++) {
        inside ^= word.ptr[i] == '"' && !escapes;
        needs_quotes |= is_space(word.ptr[i]) && !inside;
    }
    Buf text = {arena};
    buf_text(&text, needs_quotes ? "\"" : "");
    for (; word.len; word = str_skip(word, 1)) {
        Str slashes = str_take_any(&word, "\\");
        bool is_quote = str_at(word, 0) == '"';
        buf_add(&text, slashes);
        buf_add(&text, escapes && (is_quote || (!word.len && needs_quotes)) ? slashes : STR(""));
        buf_add(&text, escapes && is_quote ? STR("\\\"") : str_slice(word, 0, 1));
    }
    buf_text(&text, needs_quotes ? "\"" : "");
    return buf_str(&text);
}

/* cmd drops the first quote and the last, unless they only hold a program's path. */
static Str without_outer_quotes(Arena *arena, Str line)
{
    line = str_trim(line);
    size_t last = str_find_last_byte(line, '"');
    Str inner = str_slice(line, 1, last),
        extension = str_skip(inner, str_find_last_byte(inner, '.'));
    bool is_program = str_at(inner, 1) == ':' && !text_has(inner, '"') && !text_has(inner, '&') &&
                      str_among(str_lower(arena, extension), ".exe .bat .cmd");
    if (str_at(line, 0) != '"' || is_program)
        return line;
    return last ? str_concat(arena, inner, str_skip(line, last + 1)) : str_skip(line, 1);
}

const Value *command_line_of_cmd(ModelFrame *frame, Values words)
{
    Arena *arena = frame->arena;
    Values parts = {0};
    bool has_begun = false;
    for (size_t i = 0; i < words.count; i++) {
        const Value *word = value_as_text(arena, words.items[i]);
        if (!has_begun) {
            Str text = value_summary(arena, word);
            while (!has_begun && str_take_any(&text, "/").len) {
                has_begun = text.len && strchr("cCkKrR", text.ptr[0]);
                text = str_skip(text, has_begun ? 1 : str_find_byte(text, '/'));
            }
            if (!has_begun || !text.len)
                continue;
            word = value_text_like(arena, word, text);
        }
        PUSH(arena, &parts, value_map_text(arena, word, quoted, &frame->process->from));
    }
    return parts.count
               ? value_edit(arena, values_text(arena, parts, STR(" ")), without_outer_quotes)
               : NULL;
}

void command_line_words(ModelFrame *frame, const Value *one, const void *unused, Values *row)
{
    (void)unused;
    StrVec words = command_line_split(frame->arena, alt_of(one).text);
    PUSH(frame->arena, row, list_of_texts(frame->arena, one, words, NULL));
}
