/* Parsing, and copying the tree. Every token lies under a node that forms.c knows, or is a gap. */
#include "syntax/driver.h"
#include "syntax/javascript/lowering.h"
#include "value/text.h"

const TSLanguage *tree_sitter_tsx(void);

const JsNode *js_field(const JsNode *node, const char *field)
{
    FOR_CHILDREN (child, node)
        if (child->field && child->field[0] == field[0] && strcmp(child->field, field) == 0)
            return child;
    return NULL;
}

const JsNode *js_child(const JsNode *node, JsRole role)
{
    FOR_CHILDREN (child, node)
        if (child->form->role == role)
            return child;
    return NULL;
}

const JsNode *js_named(const JsNode *node)
{
    while (node && node->form == &js_token_form)
        node = node->next;
    return node;
}

Str js_text(const JsLowering *lowering, const JsNode *node)
{
    return node ? str_slice(lowering->text, node->span.start, node->span.end) : STR("");
}

bool js_has_token(const JsLowering *lowering, const JsNode *node, const char *token)
{
    for (const JsNode *child = node->first; child; child = child->next)
        if (child->form == &js_token_form && str_is(js_text(lowering, child), token))
            return true;
    return false;
}

Ast *js_make(JsLowering *lowering, AstKind kind, const JsNode *at, Asts kids)
{
    return ast_node(lowering->arena, kind, at->span, kids.items, kids.count);
}

Ast *js_leaf(JsLowering *lowering, AstKind kind, const JsNode *at, Str text)
{
    return js_with_text(js_make(lowering, kind, at, (Asts){0}), text);
}

Ast *js_integer(JsLowering *lowering, const JsNode *at, int64_t number)
{
    return js_with_number(js_leaf(lowering, AST_INTEGER, at, (Str){0}), number);
}

Asts js_lower_each(JsLowering *lowering, const JsNode *parent)
{
    Asts kids = {0};
    FOR_CHILDREN (child, parent)
        PUSH(lowering->arena, &kids, js_lower(lowering, child));
    return kids;
}

Ast *js_lower_children(JsLowering *lowering, const JsNode *node)
{
    return js_make(lowering, node->is_damaged ? AST_GAP : node->form->kind, node,
                   js_lower_each(lowering, node));
}

Ast *js_lower(JsLowering *lowering, const JsNode *node)
{
    if (!node)
        return ast_node(lowering->arena, AST_NONE, (Span){0}, NULL, 0);
    bool is_whole = !node->is_damaged || node->form->role == ROLE_BLOCK;
    budget_enter(lowering->budget);
    Ast *lowered =
        (is_whole && node->form->lower ? node->form->lower : js_lower_children)(lowering, node);
    budget_leave(lowering->budget);
    return lowered;
}

typedef struct {
    JsLowering *lowering;
    bool is_typed;
    TSTreeCursor cursor;
    const JsForm **by_symbol; /* filled in as symbols are met; the last is for errors */
    uint32_t symbols;
} JsCopy;

static const JsForm *form_of(JsCopy *copy, TSNode node)
{
    TSSymbol symbol = ts_node_symbol(node);
    const JsForm **form = &copy->by_symbol[symbol < copy->symbols ? symbol : copy->symbols];
    if (!*form)
        *form = ts_node_is_named(node) ? js_form(ts_node_type(node)) : &js_token_form;
    return *form;
}

static void note_gap(const JsCopy *copy, Span span, const char *cause)
{
    ast_gap(copy->lowering->arena, copy->lowering->program, span, cause);
}

static const char *invalid(const JsCopy *copy)
{
    return copy->is_typed ? "this is not valid TypeScript" : "this is not valid JavaScript";
}

/* Copies the node under the cursor. */
static JsNode *copy_node(JsCopy *copy, TSNode from, const JsForm *form)
{
    JsNode *node = NEW(copy->lowering->arena, JsNode), **link = &node->first;
    *node = (JsNode){form, .span = {ts_node_start_byte(from), ts_node_end_byte(from)}};
    if (form == &js_token_form)
        return node;
    node->field = ts_tree_cursor_current_field_name(&copy->cursor);
    if (form->role == ROLE_ERROR || form->role == ROLE_UNKNOWN)
        note_gap(copy, node->span, invalid(copy));
    if (form->role == ROLE_LEAF || form->role == ROLE_STRING ||
        !ts_tree_cursor_goto_first_child(&copy->cursor))
        return node;
    bool has_error = ts_node_has_error(from);
    budget_enter(copy->lowering->budget);
    do {
        TSNode child = ts_tree_cursor_current_node(&copy->cursor);
        const JsForm *kind = form_of(copy, child);
        bool is_lost = has_error && (ts_node_is_missing(child) ||
                                     (kind->role == ROLE_SKIPPED && ts_node_has_error(child)));
        if (is_lost)
            note_gap(copy, (Span){ts_node_start_byte(child), ts_node_end_byte(child)},
                     invalid(copy));
        node->is_damaged |= kind->role == ROLE_ERROR;
        if (kind->role != ROLE_SKIPPED) {
            *link = copy_node(copy, child, kind);
            link = &(*link)->next;
        }
    } while (ts_tree_cursor_goto_next_sibling(&copy->cursor));
    ts_tree_cursor_goto_parent(&copy->cursor);
    budget_leave(copy->lowering->budget);
    return node;
}

/* A mark reads as a letter. Other line ends and NULs would mislead the scanners, and no token's
 * text is taken from this copy. */
static char *as_parsed(Arena *arena, Str text)
{
    char *copy = arena_copy(arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++) {
        if (is_mark(copy[i]) || copy[i] == '\0')
            copy[i] = '_';
        else if (copy[i] == '\r' && str_at(text, i + 1) != '\n')
            copy[i] = '\n';
    }
    return copy;
}

/* The first tree without an error, or else the one from the language's own grammar. */
static TSNode best_tree(const JsCopy *copy)
{
    const JsLowering *lowering = copy->lowering;
    char *bytes = as_parsed(lowering->arena, lowering->text);
    Str text = {bytes, lowering->text.len};
    TSNode own = tree_root(copy->is_typed ? LANG_TYPESCRIPT : LANG_JAVASCRIPT, text), other = own;
    if (!ts_node_has_error(own))
        return own;
    if (js_respell(lowering->arena, lowering->budget, bytes, text.len) || !copy->is_typed)
        other = tree_root(LANG_TYPESCRIPT, text);
    if (ts_node_has_error(other) &&
        (str_contains(text, STR("</")) || str_contains(text, STR("/>"))))
        other = tree_root_by(tree_sitter_tsx(), text);
    else if (ts_node_has_error(other) && copy->is_typed)
        other = tree_root(LANG_JAVASCRIPT, text);
    return ts_node_has_error(other) ? own : other;
}

static void parse_and_lower(void *context)
{
    JsCopy *copy = context;
    JsLowering *lowering = copy->lowering;
    TSNode root = best_tree(copy);
    copy->cursor = ts_tree_cursor_new(root);
    copy->symbols = ts_language_symbol_count(ts_node_language(root));
    copy->by_symbol = NEW_ARRAY(lowering->arena, const JsForm *, copy->symbols + 1);
    const JsNode *program = copy_node(copy, root, form_of(copy, root));
    if (ts_node_has_error(root) && lowering->program->gaps.count == 0)
        note_gap(copy, program->span, invalid(copy));
    lowering->program->body = js_lower_program(lowering, program);
    lowering->program->tokens = ts_node_descendant_count(root) / 2;
}

static AstProgram parse(Arena *arena, Budget *budget, Str text, bool is_typed)
{
    AstProgram program = {ast_node(arena, AST_BLOCK, (Span){0}, NULL, 0)};
    JsLowering lowering = {arena, budget, text, &program, NEW(arena, JsBody)};
    if (text.len)
        tree_scope(arena, budget, parse_and_lower, &(JsCopy){&lowering, is_typed});
    return program;
}

AstProgram javascript_parse(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, false);
}

AstProgram typescript_parse(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, true);
}
