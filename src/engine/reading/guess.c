/* Which language an input is in, when the caller does not say. */
#include "engine/reading/reading.h"

static Language from_extension(Str name)
{
    name = path_name(name);
    size_t dot = str_find_last_byte(name, '.');
    return dot == NOT_FOUND ? LANG_UNKNOWN : language_from_name(str_skip(name, dot + 1));
}

static Str first_word(Str text)
{
    while (text.len) {
        Str line = str_trim(str_cut(&text, '\n'));
        if (line.len && line.ptr[0] != '#')
            return str_cut(&line, ' ');
    }
    return text;
}

/* What precedes the first fence, or all of the text if it has none. */
static Str before_fence(Str text)
{
    size_t ticks = str_find(text, STR("```")), tildes = str_find(text, STR("~~~"));
    if (tildes != NOT_FOUND && tildes > 0 && text.ptr[tildes - 1] != '\n')
        tildes = NOT_FOUND;
    return str_slice(text, 0, ticks < tildes ? ticks : tildes);
}

size_t guess_languages(Check *check, Language languages[GUESS_MOST])
{
    Str text = check->text;
    languages[0] = language_from_shebang(text);
    Language named = from_extension(check->request->name);
    if (languages[0] != LANG_UNKNOWN || named != LANG_UNKNOWN) {
        /* `python x.py` ignores a shebang that `./x.py` obeys. */
        bool differ = languages[0] != LANG_UNKNOWN && named != LANG_UNKNOWN &&
                      language_family(languages[0]) != language_family(named);
        languages[1] = named;
        languages[0] = languages[0] == LANG_UNKNOWN ? named : languages[0];
        return 1 + differ;
    }

    Block commands;
    if (console_commands(check->arena, &(Block){.code = text}, &commands)) {
        languages[0] = commands.language == LANG_PYTHON ? LANG_PYTHON : LANG_BASH;
        return 1;
    }
    Str word = first_word(text), head = before_fence(text);
    bool like_shell = policy_model(check->session->policy, MODEL_COMMAND, path_name(word)) ||
                      str_among(word, "cd export set source . eval exec");
    bool fenced = head.len < text.len;
    /* Fences are backticks to a shell, so a reply parses; only a script starts like one. */
    bool shell = (!fenced || like_shell || str_contains(head, STR("<<"))) &&
                 reading_is_valid(check, LANG_BASH, text);
    bool python = reading_is_valid(check, LANG_PYTHON, text);
    bool script = (!like_shell || str_is(word, "export")) &&
                  language_may_be(LANG_JAVASCRIPT, head) &&
                  reading_is_valid(check, LANG_JAVASCRIPT, text);
    WindowsSigns signs = fenced ? (WindowsSigns){0} : windows_signs(check, text);
    bool powershell = (signs.powershell || (signs.hints && !like_shell)) &&
                      reading_is_valid(check, LANG_POWERSHELL, text);
    size_t count = 0;
    if (powershell)
        languages[count++] = LANG_POWERSHELL;
    if (signs.cmd && !python)
        languages[count++] = LANG_CMD;
    if (script)
        languages[count++] = LANG_JAVASCRIPT;
    if (python && (!shell || !like_shell))
        languages[count++] = LANG_PYTHON;
    if (shell ||
        (!python && !script && !powershell && !fenced && !str_among(word, "import from def class")))
        languages[count++] = LANG_BASH;
    if (python && shell && like_shell)
        languages[count++] = LANG_PYTHON;
    if (fenced)
        languages[count++] = LANG_MARKDOWN;
    if (count == 0)
        languages[count++] = LANG_PYTHON;
    /* A known first word settles which reading would be run, though all are judged. */
    bool settled = like_shell || word.len == 0 || (python && str_among(word, "import from"));
    check->report->ambiguous = count > 1 && !settled;
    return count;
}
