/* The statements in a piece of SQL. */
#include "commands/commands.h"

/* The length of the comment or string that `text` starts with, or 0. */
static size_t sql_skipped(Str text)
{
    Str closer = str_starts(text, STR("--"))   ? STR("\n")
                 : str_starts(text, STR("/*")) ? STR("*/")
                 : text.ptr[0] == '\''         ? STR("'")
                                               : STR("");
    if (closer.len == 0 || str_starts(text, STR("/*!"))) /* MySQL runs these */
        return 0;
    size_t end = str_find(str_skip(text, 1), closer);
    return end == NOT_FOUND ? text.len : 1 + end + closer.len;
}

static StrVec statements_of(Arena *arena, Str text)
{
    StrVec statements = {0};
    Buf statement = {arena};
    for (size_t at = 0; at <= text.len;) {
        char c = at < text.len ? text.ptr[at] : ';';
        size_t skipped = at < text.len ? sql_skipped(str_skip(text, at)) : 0;
        at += skipped ? skipped : 1;
        if (c == ';') {
            if (statement.len)
                PUSH(arena, &statements, str_trim(buf_str(&statement)));
            statement = (Buf){arena};
        } else if (c == '\'') {
            buf_text(&statement, "''");
        } else if (!skipped && !is_space(c)) {
            buf_byte(&statement, to_lower(c));
        } else if (statement.len && statement.ptr[statement.len - 1] != ' ') {
            buf_byte(&statement, ' ');
        }
    }
    return statements;
}

static void list_statements(ModelFrame *frame, const Value *one, const void *unused, Values *row)
{
    (void)unused;
    StrVec statements = statements_of(frame->arena, alt_of(one).text);
    for (size_t i = 0; i < statements.count; i++)
        PUSH(frame->arena, row, value_text_like(frame->arena, one, statements.items[i]));
}

Values sql_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    (void)grammar, (void)arguments;
    return values_each_text(frame, input, list_statements, NULL);
}
