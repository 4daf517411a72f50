/* Commands in a pasted terminal session. */
#include "extract/block.h"
#include "extract/rewrite.h"

/* Drops `$ `, or a longer prompt such as `(venv) user@host:~/src$ `. */
static bool take_shell_prompt(Str *line)
{
    Str rest = *line, word = take_word(&rest);
    if (str_starts(word, STR("(")) && str_ends(word, STR(")")))
        word = take_word(&rest);
    size_t at_sign = str_find_byte(word, '@');
    bool named = at_sign != NOT_FOUND && str_contains(str_skip(word, at_sign), STR(":")) &&
                 (str_ends(word, STR("$")) || str_ends(word, STR("#")));
    if (!named && !str_is(word, "$"))
        return false;
    *line = str_skip(rest, str_at(rest, 0) == ' ');
    return true;
}

static bool take_marker(Str *line, const char *marker)
{
    Str rest = *line;
    if (!str_is(take_word(&rest), marker))
        return false;
    *line = str_skip(rest, str_at(rest, 0) == ' ');
    return true;
}

static bool take_prompt(Str *line, Language language)
{
    return language == LANG_PYTHON ? take_marker(line, ">>>") : take_shell_prompt(line);
}

/* Whose prompts the block shows. A script may hold prompts in a heredoc or a docstring, so they
 * must come first unless the tag says that this is a session. */
static Language prompt_language(const Block *block)
{
    bool session = str_equal_nocase(block->tag, STR("console")) ||
                   str_equal_nocase(block->tag, STR("pycon")) ||
                   str_ends(block->tag, STR("session"));
    for (Str rest = block->code; rest.len;) {
        Str line = take_line(&rest);
        if (take_prompt(&line, LANG_PYTHON))
            return LANG_PYTHON;
        if (take_prompt(&line, LANG_SH))
            return block->language == LANG_BASH ? LANG_BASH : LANG_SH;
        if (!session && str_trim(line).len && str_trim(line).ptr[0] != '#')
            break;
    }
    return LANG_UNKNOWN;
}

/* What makes the lines after a shell command part of it. */
typedef struct {
    Str heredoc; /* the word that ends it */
    char quote;
    bool operator; /* the last line ended in a backslash, `|` or `&&` */
} Unfinished;

static void follow_shell_line(Unfinished *open, Str line)
{
    line = str_trim(line);
    if (open->heredoc.len) {
        open->heredoc.len = str_equal(line, open->heredoc) ? 0 : open->heredoc.len;
        return;
    }
    for (size_t i = 0; i < line.len; i++) {
        char c = line.ptr[i];
        Str rest = str_skip(line, i);
        if (c == '\\' && open->quote != '\'')
            i++;
        else if (open->quote)
            open->quote = c == open->quote ? '\0' : open->quote;
        else if (c == '\'' || c == '"')
            open->quote = c;
        else if (c == '#' && (i == 0 || is_space(line.ptr[i - 1])))
            break;
        else if (str_take(&rest, STR("<<<")))
            i += 2;
        else if (str_take(&rest, STR("<<")))
            open->heredoc = leading_name(str_skip(rest, count_leading(rest, "- '\"\\")));
    }
    open->operator= str_ends(line, STR("\\")) || str_ends(line, STR("|")) ||
        str_ends(line, STR("&&"));
}

bool console_commands(Arena *arena, const Block *block, Block *commands)
{
    Language language = prompt_language(block);
    if (language == LANG_UNKNOWN)
        return false;

    Buf code = {arena};
    OffsetMap map = {0};
    Unfinished open = {0};
    bool after_command = false;
    for (Str rest = block->code; rest.len;) {
        Str line = take_line(&rest);
        bool inside = open.heredoc.len || open.quote || open.operator;
        bool continues = after_command && take_marker(&line, language == LANG_PYTHON ? "..." : ">");
        after_command = continues || inside || take_prompt(&line, language);
        if (!after_command)
            continue;
        offsets_mark(arena, &map, code.len,
                     offsets_original(&block->map, offset_in(block->code, line)));
        buf_add(&code, line);
        if (language != LANG_PYTHON)
            follow_shell_line(&open, line);
    }
    Block cleaned = *block;
    cleaned.language = language;
    cleaned.code = buf_str(&code);
    cleaned.map = map;
    *commands = cleaned;
    return true;
}
