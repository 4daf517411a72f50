/* Python's lines into blocks. tree-sitter is given a skeleton, indented by one space a level, with
 * a line for each heading and a `pass` for each run of simple statements. Its tree says what
 * belongs to what. Given the code itself, it misreads operators, soft keywords and continued lines.
 */
#include "base/limits.h"
#include "syntax/driver.h"
#include "syntax/python/parser.h"

typedef struct {
    uint32_t column;
    bool is_match; /* so `case` is a keyword */
} PyIndent;

/* Of the skeleton. */
typedef struct {
    uint32_t start, depth;
    uint32_t first; /* among the statements; it has those up to the next line's */
    bool is_heading;
} PyLine;

typedef struct {
    PyParser parser;
    VEC(PyIndent) indents;
    const Ast *opener; /* the heading that ended the last line, if one did */
    VEC(Ast *) statements;
    VEC(PyLine) lines;
    Buf skeleton;
    size_t lowered; /* of the lines */
} PyLayout;

static void add_statement(PyLayout *layout, Ast *node, size_t depth, const char *heading)
{
    Arena *arena = layout->parser.arena;
    PyLine last = layout->lines.count ? layout->lines.items[layout->lines.count - 1]
                                      : (PyLine){.is_heading = true};
    if (heading || last.is_heading || last.depth != depth) {
        for (size_t i = 0; i < depth; i++)
            buf_byte(&layout->skeleton, ' ');
        PUSH(arena, &layout->lines,
             (PyLine){layout->skeleton.len, depth, layout->statements.count, heading});
        buf_text(&layout->skeleton, heading ? heading : "pass");
        buf_byte(&layout->skeleton, '\n');
    }
    PUSH(arena, &layout->statements, node);
}

static PyIndent innermost(const PyLayout *layout)
{
    return layout->indents.items[layout->indents.count - 1];
}

/* The first line sets the margin, so that a snippet may be indented as a whole. Returns false if no
 * line is left. */
static bool start_line(PyLayout *layout)
{
    PyParser *p = &layout->parser;
    uint32_t column = py_next_line(p);
    Span here = {p->at, p->at + 1};
    const Ast *opener = layout->opener;
    layout->opener = NULL;
    if (layout->indents.count == LIMIT_PYTHON_NESTING)
        budget_fail(p->budget, "the code is nested too deeply");
    if (!layout->indents.count || (opener && p->token.len && column > innermost(layout).column))
        PUSH(p->arena, &layout->indents, (PyIndent){column, opener && opener->kind == PY_MATCH});
    else if (opener)
        py_gap(p, p->token.len ? here : opener->span, "an indented block is missing");
    while (layout->indents.count > 1 && column < innermost(layout).column)
        layout->indents.count--;
    if (p->token.len && column != innermost(layout).column)
        py_gap(p, here, "the indentation matches no block");
    return p->token.len > 0;
}

static Ast *read_heading(PyLayout *layout, const char **skeleton)
{
    PyParser *p = &layout->parser;
    size_t start = p->at, base = p->stack.count;
    while (py_take(p, "@")) {
        py_push(p, py_expression(p));
        if (p->token.len)
            py_unexpected(p);
        else
            start_line(layout);
    }
    if (p->stack.count == base)
        return py_heading(p, innermost(layout).is_match, skeleton);
    if (py_is(p, "def") || py_is(p, "class"))
        py_push(p, py_heading(p, false, skeleton));
    else
        py_gap(p, (Span){start, start + 1}, "this decorates nothing");
    return py_collect(p, *skeleton ? AST_DECORATED : AST_GAP, start, base);
}

/* Models write `import re; with open(f) as g: …` for `python -c`. Python refuses it and runs
 * nothing, but the meaning is plain, so it is judged as if the statement began a line. */
static void read_line(PyLayout *layout)
{
    PyParser *p = &layout->parser;
    bool is_inside = false, may_head = true;
    while (p->token.len) {
        size_t start = p->at;
        const char *skeleton = NULL;
        Ast *node = may_head ? read_heading(layout, &skeleton) : NULL;
        if (!is_inside && innermost(layout).is_match && (!node || node->kind != PY_CASE))
            py_unexpected(p);
        if (node) {
            add_statement(layout, node, layout->indents.count - 1, skeleton);
            layout->opener = skeleton && !p->token.len ? node : NULL;
            is_inside = skeleton;
            may_head = !skeleton;
            continue;
        }
        node = py_simple_statement(p);
        if (p->token.len && !py_is(p, ";"))
            py_unexpected(p);
        if (p->at > start)
            add_statement(layout, node, layout->indents.count - !is_inside, NULL);
        may_head = py_take(p, ";") && str_among(p->token, "if for while with class def");
        if (p->at == start)
            py_advance(p);
    }
}

/* Gives a heading what the stack has from `base` on: its block, and then any further clauses. */
static Ast *complete(PyParser *p, Ast *heading, size_t base)
{
    size_t count = p->stack.count - base;
    if (heading->kind == AST_DECORATED) {
        heading->kids[heading->count - 1] = complete(p, heading->kids[heading->count - 1], base);
        heading->span.end = p->end;
        return heading;
    }
    /* A function's block comes before its annotation. */
    size_t before = heading->kind == AST_FUNCTION ? 1 : heading->count;
    Ast **own = heading->kids, **kids = NEW_ARRAY(p->arena, Ast *, heading->count + count + 1);
    memcpy(kids, own, before * sizeof(Ast *));
    memcpy(kids + before, p->stack.items + base, count * sizeof(Ast *));
    kids[before + count] = heading->count > before ? own[before] : NULL;
    heading->kids = kids;
    heading->count = before + count + (heading->kind == AST_FUNCTION);
    heading->span.end = p->end;
    p->stack.count = base;
    return heading;
}

/* Pushes the statements of the next line of the skeleton, unless it is a heading, which is
 * returned. */
static Ast *take_line(PyLayout *layout)
{
    const PyLine *line = &layout->lines.items[layout->lowered++];
    size_t end = layout->lowered < layout->lines.count ? line[1].first : layout->statements.count;
    layout->parser.end = layout->statements.items[end - 1]->span.end;
    for (size_t i = line->first; i < end && !line->is_heading; i++)
        py_push(&layout->parser, layout->statements.items[i]);
    return line->is_heading ? layout->statements.items[line->first] : NULL;
}

static size_t next_start(const PyLayout *layout)
{
    return layout->lowered < layout->lines.count
               ? layout->statements.items[layout->lines.items[layout->lowered].first]->span.start
               : layout->parser.end;
}

/* Pushes what the node under the cursor stands for. */
static void lower(PyLayout *layout, TSTreeCursor *cursor)
{
    PyParser *p = &layout->parser;
    TSNode node = ts_tree_cursor_current_node(cursor);
    size_t start = next_start(layout), base = p->stack.count;
    bool is_block =
        strcmp(ts_node_type(node), "block") == 0 || strcmp(ts_node_type(node), "module") == 0;
    bool is_error = ts_node_is_error(node);
    bool starts_line = !is_block && !is_error && layout->lowered < layout->lines.count &&
                       layout->lines.items[layout->lowered].start == ts_node_start_byte(node);
    Ast *heading = starts_line ? take_line(layout) : NULL;
    if (!heading && !is_block && !ts_node_has_error(node))
        return;
    budget_enter(p->budget);
    if (ts_tree_cursor_goto_first_child(cursor)) {
        do
            lower(layout, cursor);
        while (ts_tree_cursor_goto_next_sibling(cursor));
        ts_tree_cursor_goto_parent(cursor);
    }
    budget_leave(p->budget);
    bool is_whole = p->stack.count > base && p->stack.items[base]->kind == AST_BLOCK;
    for (size_t i = base + 1; heading && i < p->stack.count; i++)
        is_whole &= p->stack.items[i]->kind != AST_GAP && p->stack.items[i]->kind != AST_BLOCK;
    if (is_error)
        py_gap(p, (Span){start, start + 1}, "this clause belongs to no statement");
    if (is_block || is_error || (heading && !is_whole))
        py_push(p, py_collect(p, is_error ? AST_GAP : AST_BLOCK, start, base));
    if (heading)
        py_push(p, complete(p, heading, base));
}

static void lower_root(void *context, TSNode root)
{
    PyLayout *layout = context;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    lower(layout, &cursor);
    size_t rest = next_start(layout);
    if (ts_node_has_error(root) || layout->lowered < layout->lines.count)
        py_gap(&layout->parser, (Span){rest, rest}, "this is not valid Python");
}

static AstProgram parse(Arena *arena, Budget *budget, Str text, bool stop_at_gap)
{
    PyLayout layout = {{arena, budget, text}, .skeleton = {arena}};
    PyParser *p = &layout.parser;
    budget_spend_bytes(budget, text.len);
    p->at = str_starts(text, STR("\xEF\xBB\xBF")) ? 3 : 0;
    while (!(stop_at_gap && p->program.gaps.count) && start_line(&layout))
        read_line(&layout);
    if (stop_at_gap && p->has_exec_statement)
        py_gap(p, (Span){0}, "this may as well be a shell command");
    p->is_damaged = p->program.gaps.count;
    if (layout.lines.count == 1 && !layout.lines.items[0].is_heading)
        take_line(&layout); /* there is nothing to put together */
    else if (layout.lines.count && !(stop_at_gap && p->is_damaged))
        tree_parse(arena, budget, LANG_PYTHON, buf_str(&layout.skeleton), lower_root, &layout);
    p->program.body = py_collect(p, AST_BLOCK, 0, 0);
    return p->program;
}

AstProgram python_parse(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, false);
}

bool python_parses(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, true).gaps.count == 0;
}
