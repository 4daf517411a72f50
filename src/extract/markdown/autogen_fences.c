/* Fences as AutoGen's extractors find them: by pattern, blind to Markdown's structure. */
#include <utf8proc.h>

#include "base/unicode.h"
#include "extract/markdown/fence.h"
#include "extract/rewrite.h"

#define MARKS STR("```")

/* Python's `\w`. */
static bool is_unicode_word(uint32_t code_point)
{
    if (code_point < 0x80 || code_point == UTF8_INVALID)
        return code_point < 0x80 && is_word((int)code_point);
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
}

/* Python's `\s`. */
static bool is_unicode_space(uint32_t code_point)
{
    if (code_point <= 0x85 || code_point == UTF8_INVALID)
        return is_space((int)code_point) || (code_point >= 0x1C && code_point <= 0x1F) ||
               code_point == 0x85;
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

static Str take_while(Str *rest, bool (*wanted)(uint32_t))
{
    size_t end = 0;
    for (size_t at = 0; at < rest->len && wanted(utf8_next(*rest, &at));)
        end = at;
    Str taken = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end);
    return taken;
}

/* Moves past the next three backticks that no fourth follows. */
static bool seek_opening(Str *rest)
{
    size_t at = str_find(*rest, MARKS);
    if (at == NOT_FOUND)
        return false;
    *rest = str_skip(*rest, at + count_leading(str_skip(*rest, at), "`"));
    return true;
}

static void add_fence(Arena *arena, Str text, Fence fence, Fences *fences)
{
    fence.code = fence.body;
    offsets_mark(arena, &fence.map, 0, offset_in(text, fence.body));
    PUSH(arena, fences, fence);
}

/* Takes the lines before the next one, other than the first, that starts with a fence. */
static bool take_classic_body(Str *rest, Str *body)
{
    Str start = *rest;
    for (take_line(rest); rest->len; take_line(rest)) {
        Str closing = skip_blanks(*rest);
        if (str_take(&closing, MARKS)) {
            *body = str_slice(start, 0, offset_in(start, *rest) - 1);
            body->len -= str_ends(*body, STR("\r"));
            *rest = closing;
            return true;
        }
    }
    return false;
}

void autogen_classic_fences(Arena *arena, Str text, Fences *fences)
{
    for (Str rest = text; seek_opening(&rest);) {
        rest = skip_blanks(rest);
        Fence fence = {READER_AUTOGEN_CLASSIC, take_while(&rest, is_unicode_word)};
        rest = skip_blanks(rest);
        if (!str_take(&rest, STR("\n")) && !str_take(&rest, STR("\r\n")))
            continue;
        if (!take_classic_body(&rest, &fence.body))
            return;
        add_fence(arena, text, fence, fences);
    }
}

void autogen_core_fences(Arena *arena, Str text, const char *tags, Fences *fences)
{
    for (Str rest = text; seek_opening(&rest);) {
        take_while(&rest, is_unicode_space);
        Str tag = take_while(&rest, is_unicode_word);
        if (!tag.len || !str_take(&rest, STR("\n")) || !str_among(str_lower(arena, tag), tags))
            continue;
        size_t end = str_find(rest, MARKS);
        if (end == NOT_FOUND)
            return;
        add_fence(arena, text, (Fence){READER_AUTOGEN_CORE, tag, str_slice(rest, 0, end)}, fences);
        rest = str_skip(rest, end + MARKS.len);
    }
}
