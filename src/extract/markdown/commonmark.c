/* Fences as a reader sees them. cmark gives the structure; the code is cut from the message
 * itself, so that every byte keeps its place. */
#include <cmark.h>

#include "extract/markdown/fence.h"
#include "extract/rewrite.h"

/* cmark's allocator takes no context. This is set only for the length of one call. */
static _Thread_local Arena *cmark_arena;

static void *allocate(size_t count, size_t size)
{
    size_t bytes = count * size;
    return memset(arena_realloc(cmark_arena, NULL, bytes), 0, bytes);
}

static void *reallocate(void *block, size_t bytes)
{
    return arena_realloc(cmark_arena, block, bytes);
}

static void keep(void *block)
{
    (void)block;
}

/* For CommonMark a lone carriage return ends a line too. Sets `*ending` to what ended it. */
static Str take_markdown_line(Str *rest, Str *ending)
{
    size_t end = 0;
    while (end < rest->len && rest->ptr[end] != '\n' && rest->ptr[end] != '\r')
        end++;
    Str line = str_slice(*rest, 0, end);
    *ending = str_slice(*rest, end, end + (str_starts(str_skip(*rest, end), STR("\r\n")) ? 2 : 1));
    *rest = str_skip(*rest, end + ending->len);
    return line;
}

/* Blanks out links, emphasis and inline comments. They have no bearing on blocks, and cmark 0.30
 * takes quadratic time over some. Returns how deeply the line could nest lists and quotes. */
static size_t mask_line(Str line, char *masked)
{
    size_t markers = count_leading(line, " \t>*+-.)0123456789");
    size_t depth = str_trim(str_slice(line, 0, markers)).len ? markers : 0;
    if (count_leading(line, " \t>*+-_") == line.len && !str_contains(line, STR("*_")))
        return depth; /* perhaps a thematic break */
    size_t start = markers + (str_starts(str_skip(line, markers), STR("<![CDATA[")) ? 9 : 0);
    for (size_t i = start; i < line.len; i++) {
        char c = line.ptr[i];
        if (c == '[' || c == '*' || c == '_' || c == '\0' || (c == '!' && i > markers + 1))
            masked[i] = 'x';
    }
    return depth;
}

static Str mask(Arena *arena, Budget *budget, Str text)
{
    char *masked = arena_copy(arena, text.ptr, text.len);
    size_t deepest = 0;
    for (Str rest = text, ending; rest.len;) {
        Str line = take_markdown_line(&rest, &ending);
        size_t depth = mask_line(line, masked + offset_in(text, line));
        deepest = depth > deepest ? depth : deepest;
        budget_spend(budget, 1 + deepest / 64); /* each line visits every open container */
    }
    return (Str){masked, text.len};
}

typedef struct {
    Str text, masked;
    Str rest; /* of `text`, from the start of line number `line` */
    int line;
} Lines;

static Str next_line(Lines *lines, Str *ending)
{
    lines->line++;
    return take_markdown_line(&lines->rest, ending);
}

/* The language in an info string such as `sh title=x`, `python:a.py` or `{.python}`. */
static Str tag_of(Str info)
{
    Str tag = take_word(&info);
    tag = str_skip(tag, count_leading(tag, "{."));
    return str_take_until(&tag, ",:{}");
}

/* Each line of cmark's `literal` is the end of a line of the message, after any spaces that stand
 * for part of a tab. */
static void cut_code(Arena *arena, Lines *lines, Str literal, Fence *fence)
{
    Rewrite code = {lines->text, {arena}};
    Str body = lines->rest;
    while (literal.len) {
        Str wanted = str_cut(&literal, '\n'), ending, line = next_line(lines, &ending);
        const char *masked = lines->masked.ptr + offset_in(lines->text, line);
        size_t start = line.len;
        while (start && wanted.len && masked[start - 1] == wanted.ptr[wanted.len - 1])
            start--, wanted.len--;
        rewrite_put(&code, line, wanted);
        rewrite_copy(&code, str_skip(line, start));
        buf_add(&code.text, ending.len == 2 ? ending : STR("\n"));
    }
    fence->body = str_slice(body, 0, body.len - lines->rest.len);
    fence->code = buf_str(&code.text);
    fence->map = code.map;
}

static void add_fence(Arena *arena, Lines *lines, cmark_node *node, Fences *fences)
{
    Str opening = {0}, ending;
    while (lines->line <= cmark_node_get_start_line(node))
        opening = next_line(lines, &ending);
    opening = str_skip(opening, (size_t)cmark_node_get_start_column(node) - 1);
    Str marks =
        str_slice(opening, 0, count_leading(opening, str_at(opening, 0) == '~' ? "~" : "`"));
    Str literal = str_of(cmark_node_get_literal(node));

    /* cmark does not say whether a block is fenced or indented, but only an indented one holds
     * its own first line. */
    bool has_info = *cmark_node_get_fence_info(node);
    Str first = literal;
    first = str_trim(str_cut(&first, '\n'));
    if (marks.len < 3 ||
        (!has_info && str_starts(literal, marks) && first.len == str_trim(opening).len))
        return;
    Fence fence = {READER_COMMONMARK, tag_of(str_skip(opening, marks.len))};
    cut_code(arena, lines, literal, &fence);
    PUSH(arena, fences, fence);
}

void commonmark_fences(Arena *arena, Budget *budget, Str text, Fences *fences)
{
    Lines lines = {text, mask(arena, budget, text), text, 1};
    cmark_mem memory = {allocate, reallocate, keep};
    cmark_arena = arena;
    cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, &memory);
    cmark_parser_feed(parser, lines.masked.ptr, lines.masked.len);
    cmark_iter *walk = cmark_iter_new(cmark_parser_finish(parser));
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE)
        if (cmark_node_get_type(cmark_iter_get_node(walk)) == CMARK_NODE_CODE_BLOCK)
            add_fence(arena, &lines, cmark_iter_get_node(walk), fences);
    cmark_arena = NULL;
}
