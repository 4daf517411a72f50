/* Statements of several clauses. Each clause is read on its own; tree-sitter then parses a skeleton
 * of them, with empty blocks, and the tree says which belong to the statement. Any other is a gap.
 */
#include "syntax/driver.h"
#include "syntax/powershell/parser.h"

typedef struct {
    const char *keyword, *skeleton;
    AstKind kind;
    bool has_test, has_block;
} ClauseForm;

static const ClauseForm forms[] = {
    {"if", "if(1){}", AST_IF, true, true},
    {"elseif", "elseif(1){}", AST_ELIF, true, true},
    {"else", "else{}", AST_ELSE, false, true},
    {"try", "try{}", AST_TRY, false, true},
    {"catch", "catch{}", AST_HANDLER, false, true},
    {"finally", "finally{}", AST_FINALLY, false, true},
    {"do", "do{}", AST_WHILE, false, true},
    {"while", "while(1)", AST_OTHER, true, false},
    {"until", "until(1)", AST_NOT, true, false},
};

static Ast *read_clause(PsParser *p, Buf *skeleton)
{
    size_t start = p->at;
    Str keyword = ps_keyword(p);
    const ClauseForm *form = forms;
    while (!str_is(keyword, form->keyword))
        form++;
    p->at += keyword.len;
    buf_text(skeleton, form->skeleton);
    for (ps_skip_lines(p); form->kind == AST_HANDLER && ps_peek(p) == '['; ps_skip_lines(p)) {
        ps_type(p);
        ps_skip_lines(p);
        ps_take(p, ",");
    }
    PsNodes kids = {0};
    if (form->has_test)
        PUSH(p->arena, &kids, ps_condition(p));
    if (form->has_block)
        PUSH(p->arena, &kids, ps_block(p));
    return ps_list(p, form->kind, start, kids);
}

static bool at_further_clause(PsParser *p, const Ast *last)
{
    size_t start = p->at;
    ps_skip_lines(p);
    if (str_among(ps_keyword(p),
                  last->kind == AST_WHILE ? "while until" : "elseif else catch finally"))
        return true;
    p->at = start;
    return false;
}

/* Leaves where the first statement ends; 0 if it is not whole. */
static void find_end(void *end, TSNode root)
{
    TSNode list = ts_node_named_child(root, 0);
    TSNode first = ts_node_is_null(list) ? list : ts_node_named_child(list, 0);
    *(size_t *)end =
        ts_node_is_null(first) || ts_node_has_error(root) ? 0 : ts_node_end_byte(first);
}

Ast *ps_compound(PsParser *p)
{
    size_t start = p->at;
    Buf skeleton = {p->arena};
    Ast *head = read_clause(p, &skeleton), *last = head;
    PsNodes kids = {0};
    for (size_t i = 0; i < head->count; i++)
        PUSH(p->arena, &kids, head->kids[i]);
    while (at_further_clause(p, last)) {
        last = read_clause(p, &skeleton);
        PUSH(p->arena, &kids, last);
    }
    size_t end = skeleton.len;
    if (last != head || head->kind != AST_IF)
        tree_parse(p->arena, p->budget, LANG_POWERSHELL, buf_str(&skeleton), find_end, &end);
    if (end != skeleton.len || (head->kind == AST_WHILE && kids.count != 2)) {
        ps_gap(p, "these clauses do not make one statement");
        return ps_list(p, AST_BLOCK, start, kids);
    }
    if (head->kind != AST_WHILE)
        return ps_list(p, head->kind, start, kids);
    Ast *test = last->kind == AST_NOT ? last : last->kids[0];
    return ps_numbered(PS_NODE(p, AST_WHILE, start, test, head->kids[0]), 1);
}
