/* The union of the ways in which a reply's code can be found. A reader's blocks come first; an
 * extractor's reading is added only where it could run something that those would not. */
#include <stdlib.h>

#include "extract/markdown/fence.h"
#include "extract/rewrite.h"
#include "extract/tables.h"
#include "value/path.h"

static int by_position(const void *left, const void *right)
{
    const Fence *a = left, *b = right;
    if (a->body.ptr != b->body.ptr)
        return a->body.ptr < b->body.ptr ? -1 : 1;
    return (int)a->reader - (int)b->reader;
}

static bool is_untagged(Str tag)
{
    return tag.len == 0 || str_equal_nocase(tag, STR("unknown"));
}

/* The text of a first line that is a comment in any of the styles that AutoGen knows. */
static Str opening_comment(Str code)
{
    static const char *const styles[][2] = {{"<!--", "-->"}, {"/*", "*/"}, {"//", ""}, {"#", ""}};
    Str line = str_trim(take_line(&code));
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        Str closer = str_of(styles[i][1]), comment = line;
        if (str_take(&comment, str_of(styles[i][0])) && str_ends(comment, closer))
            return str_trim(str_slice(comment, 0, comment.len - closer.len));
    }
    return (Str){0};
}

/* AutoGen's Docker executors pass the name as it is, so `-cCODE` is code. To 0.2 any comment is a
 * name, and 0.4 ends one at a colon. */
static void find_option(Arena *arena, Block *block, Str name)
{
    name = str_trim(name);
    if (str_find_byte(name, '-') == NOT_FOUND || !language_is_interpreted(block->language))
        return;
    name = path_normalise(arena, name);
    if (str_at(name, 0) == '-' && (is_alpha(str_at(name, 1)) || is_alpha(str_at(name, 2))))
        block->option = name;
}

static void find_filename(Arena *arena, Block *block)
{
    Str comment = opening_comment(block->code);
    bool is_named = str_take(&comment, STR("filename:"));
    find_option(arena, block, comment);
    if (is_named) {
        block->filename = str_trim(comment);
    } else if ((str_equal_nocase(block->tag, STR("html")) ||
                str_equal_nocase(block->tag, STR("css"))) &&
               comment.len && str_find_byte(comment, ' ') == NOT_FOUND) {
        /* AutoGen 0.2 saves these under the bare comment, where a later block could run them. */
        block->filename = comment;
        block->visible = false;
    }
}

static Block block_of(Arena *arena, const Fence *fence)
{
    Block block = {language_from_name(fence->tag), fence->tag, fence->code, fence->map};
    block.visible = fence->reader == READER_COMMONMARK;
    block.data =
        block.language == LANG_MARKDOWN ||
        (block.language == LANG_UNKNOWN && str_among(str_lower(arena, block.tag), words_data_tags));
    /* Prose after a fence that closed is easily taken for a tag. */
    block.tentative = !block.visible && !block.data && block.language == LANG_UNKNOWN;
    if (block.data)
        block.language = LANG_UNKNOWN;
    if (fence->reader == READER_AUTOGEN_CLASSIC && is_untagged(block.tag)) {
        bool shell = str_starts(block.code, STR("python ")) ||
                     str_starts(block.code, STR("python3 ")) || str_starts(block.code, STR("pip"));
        block.language = shell ? LANG_SH : LANG_PYTHON;
        block.tentative = true;
    }
    find_filename(arena, &block);
    /* No executor runs these, so a fragment of one is no gap. */
    block.tentative |= !block.filename.len && str_among(block.tag, "jsx tsx");
    return block;
}

/* The indentation of the first statement. Python refuses a program that has any. */
static size_t first_indent(Str code)
{
    while (code.len) {
        Str line = take_line(&code), statement = str_trim(line);
        if (statement.len && statement.ptr[0] != '#')
            return count_leading(line, " \t");
    }
    return 0;
}

static void dedent(Arena *arena, Str text, Block *block)
{
    size_t indent = first_indent(block->code);
    if (indent == 0)
        return;
    Rewrite code = {text, {arena}};
    for (Str rest = block->code; rest.len;) {
        Str line = take_line(&rest);
        rewrite_copy(&code, str_skip(line, count_leading(str_slice(line, 0, indent), " \t")));
    }
    block->code = buf_str(&code.text);
    block->map = code.map;
}

/* Indentation changes what shell does where it hides a heredoc's end or splits a word. */
static bool indentation_matters(Language language, Str code)
{
    if (language == LANG_PYTHON)
        return first_indent(code) == 0;
    for (size_t i = 1; i < code.len; i++)
        if (code.ptr[i] == '\\' && is_space(str_at(code, i + 1)) && !is_space(code.ptr[i - 1]))
            return true;
    return str_contains(code, STR("<<"));
}

static bool equal_but_for_indentation(Str a, Str b)
{
    while (a.len || b.len)
        if (!str_equal(str_trim(take_line(&a)), str_trim(take_line(&b))))
            return false;
    return true;
}

/* Whether judging `earlier`, which starts at the same place, leaves nothing to learn from `block`.
 */
static bool covers(Arena *arena, const Fence *earlier, const Block *block)
{
    Block other = block_of(arena, earlier);
    bool guessed = other.language == LANG_UNKNOWN && !other.data;
    if ((other.language != block->language && !guessed) ||
        !equal_but_for_indentation(other.code, block->code))
        return false;
    return block->data || block->language == LANG_OTHER ||
           str_equal(str_trim(other.code), str_trim(block->code)) ||
           !indentation_matters(block->language, block->code);
}

static bool is_repeat(Arena *arena, const Fences *fences, size_t index, const Block *block)
{
    const char *start = fences->items[index].body.ptr;
    for (size_t i = index; i-- > 0 && fences->items[i].body.ptr == start;)
        if (covers(arena, &fences->items[i], block))
            return true;
    return false;
}

Blocks markdown_blocks(Arena *arena, Budget *budget, Str text)
{
    Blocks blocks = {0};
    budget_spend_bytes(budget, text.len);
    if (!str_contains(text, STR("```")) && !str_contains(text, STR("~~~")))
        return blocks;

    Fences fences = {0};
    commonmark_fences(arena, budget, text, &fences);
    autogen_classic_fences(arena, text, &fences);
    /* Skipping a language changes which fences pair up, so try the default and a generous set. */
    autogen_core_fences(arena, text, "python sh", &fences);
    autogen_core_fences(arena, text, "python py python3 sh bash shell", &fences);
    if (fences.count)
        qsort(fences.items, fences.count, sizeof *fences.items, by_position);

    const char *judged_to = text.ptr;
    for (size_t i = 0; i < fences.count; i++) {
        const Fence *fence = &fences.items[i];
        Block block = block_of(arena, fence);
        if ((!block.filename.len && (block.data || !str_trim(block.code).len)) ||
            is_repeat(arena, &fences, i, &block))
            continue;
        if (fence->reader != READER_COMMONMARK) {
            block.tentative |= fence->body.ptr < judged_to;
            if (block.language == LANG_PYTHON && !block.tentative)
                dedent(arena, text, &block);
        }
        const char *end = fence->body.ptr + fence->body.len;
        if (block.language != LANG_UNKNOWN && !block.tentative && end > judged_to)
            judged_to = end;
        PUSH(arena, &blocks, block);
    }
    return blocks;
}
