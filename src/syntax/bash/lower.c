/* Gives bash tokens their structure.
 *
 * tree-sitter parses a skeleton in which every simple command is the word `w` and every operator
 * is `;`, a subset of bash that its grammar gets right. The tree says how commands nest, and the
 * operators' tokens how they bind. Each node must match its token in kind and span. */
#include "syntax/bash/tokens.h"

#include "syntax/driver.h"

static const char spellings[][12] = {
    [TOKEN_COMMAND] = "w",     [TOKEN_IF] = "if",          [TOKEN_THEN] = "then",
    [TOKEN_ELIF] = "elif",     [TOKEN_ELSE] = "else",      [TOKEN_FI] = "fi",
    [TOKEN_WHILE] = "while",   [TOKEN_FOR] = "for w ;",    [TOKEN_DO] = "do",
    [TOKEN_DONE] = "done",     [TOKEN_CASE] = "case w in", [TOKEN_PATTERNS] = "w )",
    [TOKEN_ITEM_END] = ";;",   [TOKEN_ESAC] = "esac",      [TOKEN_OPEN_BRACE] = "{",
    [TOKEN_CLOSE_BRACE] = "}", [TOKEN_OPEN_PAREN] = "(",   [TOKEN_CLOSE_PAREN] = ")",
    [TOKEN_END] = ";",         [TOKEN_BACKGROUND] = ";",   [TOKEN_AND] = ";",
    [TOKEN_OR] = ";",          [TOKEN_PIPE] = ";",
};

typedef struct {
    Arena *arena;
    Budget *budget;
    const ShToken *next, *end;
    TSTreeCursor *cursor; /* NULL for a flat list, which has no nesting to find */
    bool past_last;       /* the cursor has been through all of its node's siblings */
    size_t offset;        /* of the next token in the skeleton */
    bool disagrees;
    const ShNode *root;
} ShLowering;

static ShNode *lower_list(ShLowering *lowering);

static bool require(ShLowering *lowering, bool holds)
{
    lowering->disagrees |= !holds;
    return !lowering->disagrees;
}

/* Whether the cursor is on a node of that type, which starts at the next token. */
static bool sees(const ShLowering *lowering, const char *type)
{
    if (!lowering->cursor || lowering->past_last || lowering->disagrees)
        return false;
    TSNode node = ts_tree_cursor_current_node(lowering->cursor);
    return ts_node_start_byte(node) == lowering->offset &&
           (!type || strcmp(ts_node_type(node), type) == 0);
}

/* Steps over the node under the cursor, which must end with the last token taken. */
static void step(ShLowering *lowering)
{
    TSNode node = ts_tree_cursor_current_node(lowering->cursor);
    require(lowering, ts_node_end_byte(node) + 1 == lowering->offset);
    lowering->past_last = !ts_tree_cursor_goto_next_sibling(lowering->cursor);
}

static bool enter(ShLowering *lowering, const char *type)
{
    return sees(lowering, type) && ts_tree_cursor_goto_first_child(lowering->cursor);
}

static void leave(ShLowering *lowering)
{
    if (require(lowering, lowering->past_last) && ts_tree_cursor_goto_parent(lowering->cursor))
        step(lowering);
}

static bool token_is(const ShLowering *lowering, ShTokenKind kind)
{
    return !lowering->disagrees && lowering->next < lowering->end && lowering->next->kind == kind;
}

/* Accounts for one token, and for a node for each word of its spelling. */
static void take(ShLowering *lowering, ShTokenKind kind)
{
    if (!require(lowering, token_is(lowering, kind)))
        return;
    lowering->next++;
    for (Str rest = str_of(lowering->cursor ? spellings[kind] : ""); rest.len;) {
        Str word = str_cut(&rest, ' ');
        char keyword[sizeof spellings[0]] = "";
        memcpy(keyword, word.ptr, word.len);
        const char *type = kind == TOKEN_COMMAND ? "command" : str_is(word, "w") ? NULL : keyword;
        if (!require(lowering, sees(lowering, type)))
            return;
        lowering->offset += word.len + 1;
        step(lowering);
    }
}

static const ShNode *list_between(ShLowering *lowering, ShTokenKind open, ShTokenKind close)
{
    take(lowering, open);
    const ShNode *list = lower_list(lowering);
    take(lowering, close);
    return list;
}

static void lower_branch(ShLowering *lowering, ShNode *node, ShTokenKind keyword)
{
    PUSH(lowering->arena, &node->children, list_between(lowering, keyword, TOKEN_THEN));
    PUSH(lowering->arena, &node->children, lower_list(lowering));
}

static void lower_if(ShLowering *lowering, ShNode *node)
{
    lower_branch(lowering, node, TOKEN_IF);
    while (enter(lowering, "elif_clause")) {
        lower_branch(lowering, node, TOKEN_ELIF);
        leave(lowering);
    }
    if (enter(lowering, "else_clause")) {
        take(lowering, TOKEN_ELSE);
        PUSH(lowering->arena, &node->children, lower_list(lowering));
        leave(lowering);
    }
    take(lowering, TOKEN_FI);
}

static void lower_do_group(ShLowering *lowering, ShNode *node)
{
    require(lowering, enter(lowering, "do_group"));
    node->body = list_between(lowering, TOKEN_DO, TOKEN_DONE);
    leave(lowering);
}

static void lower_case(ShLowering *lowering, ShNode *node)
{
    take(lowering, TOKEN_CASE);
    for (size_t i = 0; i < node->items.count; i++) {
        require(lowering, enter(lowering, "case_item"));
        node->items.items[i].body = list_between(lowering, TOKEN_PATTERNS, TOKEN_ITEM_END);
        leave(lowering);
    }
    take(lowering, TOKEN_ESAC);
}

static void lower_compound(ShLowering *lowering, ShNode *node)
{
    if (enter(lowering, "if_statement")) {
        lower_if(lowering, node);
    } else if (enter(lowering, "for_statement")) {
        take(lowering, TOKEN_FOR);
        lower_do_group(lowering, node);
    } else if (enter(lowering, "while_statement")) {
        take(lowering, TOKEN_WHILE);
        node->test = lower_list(lowering);
        lower_do_group(lowering, node);
    } else if (enter(lowering, "compound_statement")) {
        node->body = list_between(lowering, TOKEN_OPEN_BRACE, TOKEN_CLOSE_BRACE);
    } else if (enter(lowering, "subshell")) {
        node->body = list_between(lowering, TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN);
    } else if (require(lowering, enter(lowering, "case_statement"))) {
        lower_case(lowering, node);
    }
    leave(lowering);
}

static bool at_command(const ShLowering *lowering)
{
    return !lowering->disagrees && lowering->next < lowering->end && lowering->next->node;
}

static ShNode *lower_command(ShLowering *lowering)
{
    const ShToken *token = lowering->next;
    budget_enter(lowering->budget);
    if (token->kind == TOKEN_COMMAND)
        take(lowering, TOKEN_COMMAND);
    else
        lower_compound(lowering, token->node);
    budget_leave(lowering->budget);
    return token->function ? token->function : token->node;
}

/* Commands at one level of precedence. One alone needs no node around it. */
typedef struct {
    ShKind kind;
    ShNode *node;
    size_t count;
} ShRun;

static void run_add(ShLowering *lowering, ShRun *run, ShNode *member)
{
    if (run->count++ == 0) {
        run->node = member;
        return;
    }
    if (run->count == 2) {
        const ShNode *first = run->node;
        run->node = NEW(lowering->arena, ShNode);
        run->node->kind = run->kind;
        run->node->span = first->span;
        PUSH(lowering->arena, &run->node->children, first);
    }
    PUSH(lowering->arena, &run->node->children, member);
    run->node->span.end = member->span.end;
}

/* Takes an operator that joins two commands, if it is next. */
static bool take_joint(ShLowering *lowering, ShTokenKind kind)
{
    if (!token_is(lowering, kind))
        return false;
    take(lowering, kind);
    return require(lowering, at_command(lowering));
}

static ShNode *lower_pipeline(ShLowering *lowering)
{
    bool negated = lowering->next->negated;
    ShRun run = {SH_PIPELINE};
    do
        run_add(lowering, &run, lower_command(lowering));
    while (take_joint(lowering, TOKEN_PIPE));
    run.node->negated = negated;
    return run.node;
}

static ShNode *lower_statement(ShLowering *lowering)
{
    ShRun run = {SH_AND_OR};
    bool after_or = false;
    do {
        ShNode *pipeline = lower_pipeline(lowering);
        pipeline->after_or = after_or;
        run_add(lowering, &run, pipeline);
        after_or = token_is(lowering, TOKEN_OR);
    } while (take_joint(lowering, after_or ? TOKEN_OR : TOKEN_AND));
    bool background = token_is(lowering, TOKEN_BACKGROUND);
    take(lowering, background ? TOKEN_BACKGROUND : TOKEN_END);
    run.node->background |= background;
    return run.node;
}

static ShNode *lower_list(ShLowering *lowering)
{
    ShRun run = {SH_SEQUENCE};
    while (at_command(lowering))
        run_add(lowering, &run, lower_statement(lowering));
    if (!run.node) {
        run.node = NEW(lowering->arena, ShNode);
        run.node->kind = SH_SEQUENCE;
    }
    return run.node;
}

static void lower_tree(void *context, TSNode root)
{
    ShLowering *lowering = context;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    lowering->cursor = &cursor;
    require(lowering, !ts_node_has_error(root) && enter(lowering, "program"));
    lowering->root = lower_list(lowering);
    require(lowering, lowering->past_last);
    lowering->cursor = NULL;
}

static bool is_flat(const ShToken *tokens, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tokens[i].kind != TOKEN_COMMAND && tokens[i].kind < TOKEN_END)
            return false;
    return true;
}

static Str skeleton(Arena *arena, const ShToken *tokens, size_t count)
{
    Buf text = {arena};
    for (size_t i = 0; i < count; i++) {
        buf_text(&text, spellings[tokens[i].kind]);
        buf_byte(&text, ' ');
    }
    return buf_str(&text);
}

const ShNode *bash_lower(Arena *arena, Budget *budget, const ShToken *tokens, size_t count)
{
    ShLowering lowering = {arena, budget, tokens, tokens + count};
    if (is_flat(tokens, count))
        lowering.root = lower_list(&lowering);
    else
        tree_parse(arena, budget, LANG_BASH, skeleton(arena, tokens, count), lower_tree, &lowering);
    return require(&lowering, lowering.next == lowering.end) ? lowering.root : NULL;
}
