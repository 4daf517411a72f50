#include "commands/windows/command_line.h"

#include "commands/commands.h"
#include "value/items.h"

static size_t backslashes_at(Str text, size_t at)
{
    size_t count = 0;
    while (str_at(text, at + count) == '\\')
        count++;
    return count;
}

static void add_backslashes(Buf *buf, size_t count)
{
    while (count--)
        buf_byte(buf, '\\');
}

StrVec command_line_split(Arena *arena, Str line)
{
    StrVec words = {0};
    for (line = str_trim(line); line.len; line = str_trim(line)) {
        Buf word = {arena};
        bool quoted = false;
        size_t at = 0;
        while (at < line.len && (quoted || !is_space(line.ptr[at]))) {
            size_t count = backslashes_at(line, at);
            at += count;
            if (str_at(line, at) != '"') {
                add_backslashes(&word, count);
                if (!count)
                    buf_byte(&word, line.ptr[at++]);
                continue;
            }
            add_backslashes(&word, count / 2);
            bool is_doubled = count % 2 == 0 && quoted && str_at(line, at + 1) == '"';
            if (count % 2 || is_doubled)
                buf_byte(&word, '"');
            else
                quoted = !quoted;
            at += 1 + is_doubled;
        }
        PUSH(arena, &words, buf_str(&word));
        line = str_skip(line, at);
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
    for (size_t at = 0; at < word.len; at++) {
        size_t count = backslashes_at(word, at);
        at += count;
        bool is_quote = str_at(word, at) == '"';
        bool doubles = escapes && (is_quote || (at == word.len && needs_quotes));
        add_backslashes(&text, doubles ? 2 * count + is_quote : count);
        buf_add(&text, str_slice(word, at, at + 1));
    }
    buf_text(&text, needs_quotes ? "\"" : "");
    return buf_str(&text);
}

/* cmd drops the first quote and the last, unless they only hold a program's path. */
static Str without_outer_quotes(Arena *arena, Str line, const void *context)
{
    (void)context;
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

/* What follows `/c` or `/k`, as cmd reads it. */
static Values cmd_line(ModelFrame *frame, Values words)
{
    Arena *arena = frame->arena;
    Values parts = {0};
    bool has_begun = false;
    for (size_t i = 0; i < words.count; i++) {
        const Value *word = value_as_text(arena, words.items[i]);
        if (!has_begun) {
            Str text = value_summary(arena, word);
            while (!has_begun && str_at(text, 0) == '/') {
                text = text_strip(text, STR("/"), SIDE_LEFT);
                has_begun = text.len && strchr("cCkKrR", text.ptr[0]);
                text = str_skip(text, has_begun ? 1 : str_find_byte(text, '/'));
            }
            if (!has_begun || !text.len)
                continue;
            word = value_text_like(arena, word, text);
        }
        PUSH(arena, &parts, value_map_text(arena, word, quoted, &frame->process->from));
    }
    if (!parts.count)
        return parts;
    const Value *line = value_join_texts(arena, parts.items, parts.count, STR(" "));
    return values_one(arena, value_map_text(arena, line, without_outer_quotes, NULL));
}

Values command_line_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    (void)arguments;
    if (grammar == GRAMMAR_CMD_LINE || !input.count)
        return cmd_line(frame, input);
    Arena *arena = frame->arena;
    Values lists = {0};
    FOR_EACH (line, arena, value_join_texts(arena, input.items, input.count, STR(" "))) {
        budget_spend_bytes(frame->analysis->budget, alt_of(line).text.len);
        PUSH(arena, &lists,
             list_of_texts(arena, line, command_line_split(arena, alt_of(line).text), NULL));
    }
    return lists;
}
