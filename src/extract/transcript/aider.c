/* aider's chat history: Markdown in which `#### ` marks the user's lines and `> ` the tool's. */
#include "extract/rewrite.h"
#include "extract/transcript/reader.h"

#define SESSION_START STR("# aider chat started at ")
#define FENCE STR("```")

static const Format format_aider = {.name = "aider"};

static bool starts_with(Str line, Str prefix)
{
    return str_starts(skip_blanks(line), prefix);
}

/* Takes the lines before the next that starts with `marker`, and drops that one. */
static Str take_lines_until(Str *rest, Str marker)
{
    Str taken = str_slice(*rest, 0, 0);
    while (rest->len) {
        Str line = take_line(rest);
        if (starts_with(line, marker))
            break;
        taken.len += line.len;
    }
    return taken;
}

static bool edit_follows(Str rest)
{
    Str next = take_line(&rest);
    return starts_with(next, STR("<<<<<")) || starts_with(rest, STR("<<<<<"));
}

static void read_edit(Transcript *transcript, Str path, Str *rest)
{
    Str old_text = take_lines_until(rest, STR("====="));
    Str new_text = take_lines_until(rest, STR(">>>>>"));
    Step step = {str_trim(old_text).len ? STEP_EDIT : STEP_WRITE,
                 .code = excerpt_of(new_text, NULL), .path = excerpt_of(path, NULL),
                 .old_text = old_text};
    if (path.len)
        emit_step(transcript, &step, STR("edit"));
}

/* aider runs a block whose tag merely starts with a shell's name. */
static void read_fence(Transcript *transcript, Str opening, Str *rest)
{
    Str tag = str_trim(str_skip(skip_blanks(opening), FENCE.len));
    Str code = take_lines_until(rest, FENCE);
    bool shell = false;
    for (Str names = STR("bash sh zsh ksh"); names.len;)
        shell |= str_starts(tag, str_cut(&names, ' '));
    Str whole = {opening.ptr, offset_in(opening, *rest)};
    emit_code(transcript, shell ? LANG_BASH : LANG_MARKDOWN, excerpt_of(shell ? code : whole, NULL),
              (Str){0});
}

/* A file's name stands alone on a line, perhaps with Markdown's decoration. */
static Str file_name(Str line)
{
    line = str_trim(line);
    line = str_skip(line, count_leading(line, "#*` "));
    while (line.len && strchr(":*`", line.ptr[line.len - 1]))
        line.len--;
    return line;
}

bool transcript_is_aider(Str text)
{
    return str_starts(str_trim(text), SESSION_START);
}

bool transcript_read_aider(Transcript *transcript, Str text)
{
    if (!transcript_is_aider(text))
        return false;
    transcript->scope = (ReadingScope){0};
    memset(&transcript->taken, 0, sizeof transcript->taken);
    bool user_spoke = false, in_edit = false;
    Str path = {0};
    for (Str rest = str_trim(text); rest.len;) {
        Str line = take_line(&rest);
        bool user = str_starts(line, STR("####"));
        if (str_starts(line, SESSION_START))
            transcript_begin(transcript, &format_aider);
        if (!str_trim(line).len || str_starts(line, STR("> ")))
            continue;
        if (user != user_spoke)
            emit_turn(transcript, NULL);
        user_spoke = user;

        if (user)
            in_edit = false;
        else if (starts_with(line, STR("<<<<<")))
            read_edit(transcript, path, &rest);
        else if (!starts_with(line, FENCE))
            path = file_name(line);
        else if (in_edit && str_trim(line).len == FENCE.len)
            in_edit = false;
        else if (edit_follows(rest))
            in_edit = true;
        else
            read_fence(transcript, line, &rest);
    }
    transcript->format = NULL;
    return true;
}
