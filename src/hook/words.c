#include "hook/words.h"

#include "value/codec.h"

static bool is_inert(char c)
{
    return is_word(c) || is_one_of(c, "-+=.,:/@");
}

static bool is_plain(Str command)
{
    char quote = 0;
    for (size_t i = 0; i < command.len; i++) {
        char c = command.ptr[i];
        if (!c || is_mark(c) || (quote == '"' && strchr("$`\\!", c)))
            return false;
        if (quote)
            quote = c == quote ? 0 : quote;
        else if (c == '\'' || c == '"')
            quote = c;
        else if (c == '\\' && str_at(command, i + 1) == '\'')
            i++;
        else if (c != ' ' && !is_inert(c))
            return false;
    }
    return !quote;
}

StrVec plain_words(Arena *arena, Str command)
{
    command = str_trim(command);
    return is_plain(command) ? codec_shell_split(arena, command) : (StrVec){0};
}

Str plain_command(Arena *arena, StrVec words)
{
    Buf out = {arena};
    for (size_t i = 0; i < words.count; i++) {
        Str word = words.items[i];
        size_t inert = 0;
        while (is_inert(str_at(word, inert)))
            inert++;
        buf_text(&out, i ? " " : "");
        buf_add(&out, word.len && inert == word.len ? word : codec_shell_quote(arena, word));
    }
    return buf_str(&out);
}
