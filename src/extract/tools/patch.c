/* Codex's patch format: a header for each file, and then its added and removed lines. */
#include "extract/rewrite.h"
#include "extract/tools.h"

/* Takes the lines up to the next header, and gives those of the new text without their marks. */
static Excerpt take_new_text(Arena *arena, const Excerpt *patch, Str *rest, Str *old_text)
{
    Rewrite added = {patch->text, {arena}};
    Buf removed = {arena};
    while (rest->len && !str_starts(*rest, STR("@@")) &&
           !(str_starts(skip_blanks(*rest), STR("*** ")) &&
             (rest->ptr[0] == '*' || str_contains(str_slice(*rest, 0, 40), STR(" File: "))))) {
        Str line = take_line(rest),
            text = is_space(line.ptr[0]) && line.ptr[0] != ' ' ? line : str_skip(line, 1);
        if (line.ptr[0] != '-')
            rewrite_copy(&added, text);
        if (line.ptr[0] != '+')
            buf_add(&removed, text);
    }
    *old_text = buf_str(&removed);
    return (Excerpt){buf_str(&added.text), patch->text.ptr, added.map, patch};
}

/* One edit for each hunk, and one even if there is none. */
static void add_edits(Arena *arena, const Excerpt *patch, Excerpt path, Str *rest, Steps *steps)
{
    do {
        if (str_starts(*rest, STR("@@")))
            take_line(rest);
        Step step = {STEP_EDIT, .path = path};
        step.code = take_new_text(arena, patch, rest, &step.old_text);
        PUSH(arena, steps, step);
    } while (str_starts(*rest, STR("@@")));
}

static bool take_header(const Excerpt *patch, Str line, const char *header, Excerpt *path)
{
    line = str_trim(line);
    if (!str_take(&line, str_of(header)))
        return false;
    *path = excerpt_of(str_trim(line), patch);
    return true;
}

void patch_steps(Arena *arena, const Excerpt *patch, Steps *steps)
{
    patch = arena_copy(arena, patch, sizeof *patch); /* the steps point to it */
    size_t before = steps->count;
    for (Str rest = patch->text; rest.len;) {
        Str line = take_line(&rest), unused;
        Excerpt path, destination;
        if (take_header(patch, line, "*** Add File:", &path)) {
            Excerpt contents = take_new_text(arena, patch, &rest, &unused);
            PUSH(arena, steps, (Step){STEP_WRITE, .code = contents, .path = path});
        } else if (take_header(patch, line, "*** Delete File:", &path)) {
            PUSH(arena, steps, (Step){STEP_DELETE, .path = path});
        } else if (take_header(patch, line, "*** Update File:", &path)) {
            Str after = rest;
            if (take_header(patch, take_line(&after), "*** Move to:", &destination)) {
                PUSH(arena, steps, (Step){STEP_DELETE, .path = path});
                path = destination;
                rest = after;
            }
            add_edits(arena, patch, path, &rest, steps);
        }
    }
    if (steps->count == before)
        PUSH(arena, steps,
             (Step){STEP_UNCHECKED, .code = *patch, .problem = STR("the patch names no file")});
}

void diff_steps(Arena *arena, Excerpt path, const Excerpt *diff, bool creates, Steps *steps)
{
    size_t first = steps->count;
    Str rest = diff->text;
    add_edits(arena, arena_copy(arena, diff, sizeof *diff), path, &rest, steps);
    if (creates)
        steps->items[first].kind = STEP_WRITE;
}
