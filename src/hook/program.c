#include "hook/program.h"

#include "base/json.h"
#include "hook/words.h"

Str program_text(Arena *arena, const Agent *agent, StrVec words)
{
    Buf list = {arena};
    json_open(&list, '[');
    for (size_t i = 0; i < words.count; i++)
        json_put_string(&list, words.items[i]);
    json_close(&list, ']');
    const TemplateFilling fillings[] = {
        {"@WORDS@", buf_str(&list)}, {"@COMMAND@", plain_command(arena, words)}, {0}};
    return agent_fill(arena, agent->program, fillings);
}

/* What `text` has in place of the mark, on the line that the template has it in. */
static Str filling_of(Str template, Str mark, Str text)
{
    size_t at = str_find(template, mark);
    if (at == NOT_FOUND)
        return (Str){0};
    Str before = str_slice(template, 0, at), rest = str_skip(template, at + mark.len);
    before = str_skip(before, str_find_last_byte(before, '\n') + 1);
    Str after = str_cut(&rest, '\n');
    while (text.len) {
        Str line = str_trim(str_cut(&text, '\n'));
        if (str_take(&line, before) && str_ends(line, after))
            return str_slice(line, 0, line.len - after.len);
    }
    return (Str){0};
}

StrVec program_words(Arena *arena, const Agent *agent, Str text)
{
    if (!str_contains(text, str_format(arena, "Written by `stile hook install %s`", agent->name)))
        return (StrVec){0};
    Str template = str_of(agent->program);
    StrVec words = plain_words(arena, filling_of(template, STR("@COMMAND@"), text));
    JsonError error;
    const Json *list = json_parse(arena, filling_of(template, STR("@WORDS@"), text), &error);
    for (const Json *word = list ? list->first : NULL; word; word = word->next)
        PUSH(arena, &words, json_string(arena, word));
    return words;
}
