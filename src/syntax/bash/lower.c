/* Gives each compound command its lists.
 *
 * tree-sitter parses a skeleton that has only the keywords of compound commands, and the word `w`
 * for each list: a subset of bash that its grammar gets right. A list goes to the command that the
 * tree puts around it, and that command must start and end where its tokens do. */
#include "syntax/bash/lexer.h"

#include "syntax/driver.h"

typedef struct {
    ShParse *parse;
    const ShToken *next, *end; /* those that carry a list or a compound command */
    bool agrees;
} ShLowering;

static void lower_children(ShLowering *lowering, TSTreeCursor *cursor, ShNode *owner)
{
    if (!ts_tree_cursor_goto_first_child(cursor))
        return;
    budget_enter(lowering->parse->budget);
    do {
        const ShToken *token = lowering->next;
        if (token == lowering->end || token->kind == TOKEN_CLOSE ||
            token->start != ts_node_start_byte(ts_tree_cursor_current_node(cursor))) {
            lower_children(lowering, cursor, owner);
            continue;
        }
        lowering->next++;
        if (token->kind == TOKEN_LIST) {
            PUSH(lowering->parse->arena, &owner->children, token->node);
            continue;
        }
        lower_children(lowering, cursor, token->node);
        lowering->agrees = lowering->next < lowering->end &&
                           lowering->next++->node == token->node && lowering->agrees;
    } while (lowering->agrees && ts_tree_cursor_goto_next_sibling(cursor));
    ts_tree_cursor_goto_parent(cursor);
    budget_leave(lowering->parse->budget);
}

static void lower_tree(void *context, TSNode root)
{
    ShLowering *lowering = context;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    lowering->agrees = !ts_node_has_error(root);
    lower_children(lowering, &cursor, NULL);
}

bool bash_lower(ShParse *parse, size_t first)
{
    Buf skeleton = {parse->arena};
    VEC(ShToken) carriers = {0};
    for (size_t i = first; i < parse->tokens.count; i++) {
        ShToken token = parse->tokens.items[i];
        if (token.kind == TOKEN_SIMPLE)
            continue;
        token.start = skeleton.len;
        buf_text(&skeleton, token.spelling);
        buf_byte(&skeleton, ' ');
        if (token.node)
            PUSH(parse->arena, &carriers, token);
    }
    if (!carriers.count)
        return true;
    ShLowering lowering = {parse, carriers.items, carriers.items + carriers.count};
    tree_parse(parse->arena, parse->budget, LANG_BASH, buf_str(&skeleton), lower_tree, &lowering);
    return lowering.agrees && lowering.next == lowering.end;
}
