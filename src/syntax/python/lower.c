/* Lowers tree-sitter's tree of a skeleton into our nodes, from the leaves up. */

#include "syntax/driver.h"
#include "syntax/python/forms.h"
#include "syntax/python/lexer.h"

static const PyForm token_form = {"", AST_OTHER};

typedef struct {
    PyLexer *lexer;
    Arena *arena;
    TSTreeCursor cursor;
    const PyForm **by_symbol; /* filled in as symbols are met */
    uint32_t symbols;
    VEC(Ast *) stack;
    VEC(uint32_t) starts; /* parallel: where each begins in the skeleton */
} PyLowering;

/* A node of the grammar whose children have been lowered. */
typedef struct {
    const PyForm *form;
    Span span;
    uint32_t start, end; /* in the skeleton */
    Ast **kids;
    const uint32_t *starts;
    size_t count;
    Str operator; /* its first token that is not part of a child */
    bool has_comma;
} PyParts;

static const PyForm *form_of(PyLowering *lowering, TSNode node)
{
    TSSymbol symbol = ts_node_symbol(node);
    const PyForm **form =
        &lowering->by_symbol[symbol < lowering->symbols ? symbol : lowering->symbols];
    if (!*form)
        *form = ts_node_is_named(node) ? python_form(ts_node_type(node)) : &token_form;
    return *form;
}

static PyToken *token_at(const PyLowering *lowering, uint32_t offset)
{
    const PyLexer *lexer = lowering->lexer;
    size_t last = lexer->token_at.count - 1;
    return &lexer->tokens.items[lexer->token_at.items[offset < last ? offset : last]];
}

static Span span_of(const PyLowering *lowering, uint32_t start, uint32_t end)
{
    return (Span){token_at(lowering, start)->span.start,
                  token_at(lowering, end > start ? end - 1 : start)->span.end};
}

/* The punctuation that a child follows. */
static char before(const PyLowering *lowering, uint32_t start)
{
    const char *skeleton = lowering->lexer->skeleton.ptr;
    while (start > 0 && skeleton[start - 1] == ' ')
        start--;
    return start > 0 ? skeleton[start - 1] : '\n';
}

static Ast *make(PyLowering *lowering, const PyParts *parts, Ast *const *kids, size_t count)
{
    return ast_node(lowering->arena, parts->form->kind, parts->span, kids, count);
}

static Ast *gap(PyLowering *lowering, const PyParts *parts)
{
    python_gap(lowering->lexer, parts->span, "this is not valid Python");
    return ast_node(lowering->arena, AST_GAP, parts->span, parts->kids, parts->count);
}

static void attach_stars(PyLowering *lowering, const PyParts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        PyToken *first = token_at(lowering, parts->starts[i]);
        if (!first->starred || (parts->starts[i] == parts->start && !parts->has_comma))
            continue;
        first->starred = false;
        parts->kids[i] =
            ast_node(lowering->arena, AST_STAR, parts->kids[i]->span, &parts->kids[i], 1);
    }
}

/* The children from `first` on, as one expression. */
static Ast *rest_as_one(PyLowering *lowering, const PyParts *parts, size_t first)
{
    if (parts->count == first + 1 && !parts->has_comma && parts->kids[first]->kind != AST_STAR)
        return parts->kids[first];
    return ast_node(lowering->arena, AST_TUPLE, parts->span, parts->kids + first,
                    parts->count - first);
}

/* Puts the arguments of an f-string's stand-in call into the fields that wait for them. */
static void fill_fields(Ast *string, const Ast *arguments, size_t *used)
{
    for (size_t i = 0; string && string->kind == AST_FORMATTED && i < string->count; i++) {
        Ast *field = string->kids[i];
        if (field->kind != PY_FIELD)
            continue;
        if (!field->kids[0] && *used < arguments->count)
            field->kids[0] = arguments->kids[(*used)++];
        fill_fields(field->kids[1], arguments, used);
    }
}

static Ast *lower_call(PyLowering *lowering, const PyParts *parts)
{
    Ast *callee = parts->kids[0], *arguments = parts->kids[1];
    if (arguments->kind != AST_TUPLE)
        return make(lowering, parts, parts->kids, 2);
    size_t used = 0;
    fill_fields(callee, arguments, &used);
    if (used > 0)
        return used == arguments->count ? callee : gap(lowering, parts);
    Ast *call = make(lowering, parts, NULL, 0);
    call->count = arguments->count + 1;
    call->kids = NEW_ARRAY(lowering->arena, Ast *, call->count);
    call->kids[0] = callee;
    memcpy(call->kids + 1, arguments->kids, arguments->count * sizeof(Ast *));
    return call;
}

static Ast *lower_slice(PyLowering *lowering, const PyParts *parts)
{
    Ast *bounds[3] = {0};
    size_t position = 0;
    for (size_t i = 0; i < parts->count; i++) {
        if (!parts->kids[i])
            position++;
        else if (position < COUNT_OF(bounds))
            bounds[position] = parts->kids[i];
    }
    return make(lowering, parts, bounds, COUNT_OF(bounds));
}

/* Sorts the children after the first into a value, which follows `=`, and an annotation. */
static void find_value(PyLowering *lowering, const PyParts *parts, Ast *found[2])
{
    for (size_t i = 1; i < parts->count; i++)
        found[before(lowering, parts->starts[i]) == '=' ? 0 : 1] = parts->kids[i];
}

/* A parameter is a name, perhaps under stars, until its list is lowered. */
static Ast *as_parameter(PyLowering *lowering, Ast *node)
{
    int stars = node->kind == AST_STAR ? 1 : node->kind == AST_DOUBLE_STAR ? 2 : 0;
    Ast *inner = stars && node->count ? node->kids[0] : node;
    if (inner->kind != AST_PARAMETER) {
        Str name = inner->text;
        inner = ast_node(lowering->arena, AST_PARAMETER, node->span, (Ast *[2]){0}, 2);
        inner->text = name;
    }
    inner->number += stars + str_is(inner->text, "*");
    return inner;
}

static Ast *lower_parameters(PyLowering *lowering, PyParts *parts)
{
    parts->has_comma = true; /* a lambda's first parameter starts where its list does */
    attach_stars(lowering, parts);
    size_t count = 0;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->kids[i]->kind == AST_GAP)
            return gap(lowering, parts);
        if (parts->kids[i]->kind != AST_OTHER) /* the `/` that ends positional parameters */
            parts->kids[count++] = as_parameter(lowering, parts->kids[i]);
    }
    return make(lowering, parts, parts->kids, count);
}

static Ast *lower_parameter(PyLowering *lowering, const PyParts *parts)
{
    Ast *parameter = as_parameter(lowering, parts->kids[0]);
    find_value(lowering, parts, parameter->kids);
    for (size_t i = 1; i < parts->count; i++)
        token_at(lowering, parts->starts[i])->starred = false; /* `*args: *Ts` */
    return parameter;
}

static Ast *lower_definition(PyLowering *lowering, const PyParts *parts)
{
    bool is_lambda = lowering->lexer->skeleton.ptr[parts->start] == 'l';
    Ast *kids[3] = {NULL, parts->kids[parts->count - 1]};
    for (size_t i = is_lambda ? 0 : 1; i + 1 < parts->count; i++)
        kids[parts->kids[i]->kind == AST_TUPLE ? 0 : 2] = parts->kids[i];
    if (!kids[0])
        kids[0] = ast_node(lowering->arena, AST_TUPLE, parts->span, NULL, 0);
    Ast *node = make(lowering, parts, kids, parts->form->kind == AST_CLASS ? 2 : 3);
    node->text = is_lambda ? (Str){0} : parts->kids[0]->text;
    return node;
}

static Ast *attribute_of(PyLowering *lowering, Ast *object, const Ast *name)
{
    Span span = {object->span.start, name->span.end};
    Ast *node = ast_node(lowering->arena, AST_ATTRIBUTE, span, &object, 1);
    node->text = name->text;
    return node;
}

static Ast *lower_dotted(PyLowering *lowering, const PyParts *parts)
{
    Ast *node = parts->kids[0];
    if (str_starts(node->text, STR(".")) && parts->count == 2) {
        node->text = str_concat(lowering->arena, node->text,
                                python_dotted_name(lowering->arena, parts->kids[1]));
        return node;
    }
    for (size_t i = 1; i < parts->count; i++)
        node = attribute_of(lowering, node, parts->kids[i]);
    return node;
}

static Ast *lower_dots(PyLowering *lowering, const PyParts *parts)
{
    Buf dots = {lowering->arena};
    for (uint32_t at = parts->start; at < parts->end; at++)
        if (lowering->lexer->skeleton.ptr[at] == '.')
            buf_byte(&dots, '.');
    Ast *node = make(lowering, parts, NULL, 0);
    node->text = buf_str(&dots);
    return node;
}

/* The grammar lets `:=` and `as` bind tighter than the operators beside them; they are loosest. */
static Ast *loosen(Ast *node)
{
    if (node->kind != AST_CONDITIONAL && node->kind != AST_BOOLEAN && node->kind != AST_NOT)
        return node;
    Ast *first = node->kids[0], *last = node->kids[node->count - 1];
    if (first->kind == AST_ASSIGN && first->span.start == node->span.start) {
        node->kids[0] = first->kids[1];
        first->kids[1] = node;
        return first;
    }
    if (last->kind == AST_AS) {
        node->kids[node->count - 1] = last->kids[0];
        last->kids[0] = node;
        return last;
    }
    return node;
}

static Ast *with_text(Ast *node, Str text)
{
    node->text = text;
    return node;
}

static Ast *build(PyLowering *lowering, PyParts *parts)
{
    Ast *kids[3] = {parts->count ? parts->kids[0] : NULL};
    PyShape shape = parts->form->shape;
    if (shape == SHAPE_ELEMENTS || shape == SHAPE_WRAPPER || shape == SHAPE_SUBSCRIPT)
        attach_stars(lowering, parts);
    switch (shape) {
    case SHAPE_PLAIN:
    case SHAPE_ELEMENTS:
    case SHAPE_LEAF:
        break;
    case SHAPE_WRAPPER:
        if (parts->count == 1 && !parts->has_comma)
            return parts->kids[0];
        break;
    case SHAPE_OPERATOR:
        parts->operator.len -= parts->form->kind == AST_AUGMENT;
        return loosen(with_text(make(lowering, parts, parts->kids, parts->count), parts->operator));
    case SHAPE_ATTRIBUTE:
        return attribute_of(lowering, parts->kids[0], parts->kids[1]);
    case SHAPE_SUBSCRIPT:
    case SHAPE_FOR_CLAUSE:
        kids[1] = rest_as_one(lowering, parts, 1);
        return make(lowering, parts, kids, 2);
    case SHAPE_SLICE:
        return lower_slice(lowering, parts);
    case SHAPE_CALL:
        return lower_call(lowering, parts);
    case SHAPE_ASSIGN:
        find_value(lowering, parts, kids + 1);
        return make(lowering, parts, kids, 3);
    case SHAPE_YIELD:
        return with_text(make(lowering, parts, kids, 1),
                         kids[0] && before(lowering, parts->starts[0]) == 'm' ? STR("from")
                                                                              : (Str){0});
    case SHAPE_DEFINITION:
        return lower_definition(lowering, parts);
    case SHAPE_PARAMETERS:
        return lower_parameters(lowering, parts);
    case SHAPE_PARAMETER:
        return lower_parameter(lowering, parts);
    case SHAPE_DOTTED:
        return lower_dotted(lowering, parts);
    case SHAPE_DOTS:
        return lower_dots(lowering, parts);
    case SHAPE_IMPORT_FROM:
        return with_text(make(lowering, parts, parts->kids + 1, parts->count - 1),
                         python_dotted_name(lowering->arena, parts->kids[0]));
    }
    return loosen(make(lowering, parts, parts->kids, parts->count));
}

static void lower(PyLowering *lowering, TSNode node, const PyForm *form);

static void push(PyLowering *lowering, Ast *node, uint32_t start)
{
    PUSH(lowering->arena, &lowering->stack, node);
    PUSH(lowering->arena, &lowering->starts, start);
}

/* Returns false if the token is one that tree-sitter made up. */
static bool note_token(PyLowering *lowering, PyParts *parts, TSNode token, bool damaged)
{
    if (damaged && ts_node_is_missing(token))
        return false;
    uint32_t start = ts_node_start_byte(token);
    char first = lowering->lexer->skeleton.ptr[start];
    parts->has_comma |= first == ',';
    if (parts->form->shape == SHAPE_SLICE)
        push(lowering, NULL, start);
    if (parts->form->shape == SHAPE_OPERATOR && parts->operator.len == 0) {
        uint32_t end = ts_node_end_byte(token);
        Span span = token_at(lowering, start)->span;
        parts->operator= is_alpha(first) ? (Str){lowering->lexer->skeleton.ptr + start, end - start}
                                         : str_slice(lowering->lexer->text, span.start, span.end);
    }
    return true;
}

/* Pushes the children. Returns false if one is an error, so that their order cannot be trusted. */
static bool lower_children(PyLowering *lowering, PyParts *parts, bool damaged)
{
    bool whole = true;
    if (!ts_tree_cursor_goto_first_child(&lowering->cursor))
        return whole;
    do {
        TSNode child = ts_tree_cursor_current_node(&lowering->cursor);
        const PyForm *form = form_of(lowering, child);
        if (form == &token_form) {
            whole &= note_token(lowering, parts, child, damaged);
        } else {
            whole &= form->kind != AST_GAP || parts->form->kind == AST_BLOCK;
            lower(lowering, child, form);
        }
    } while (ts_tree_cursor_goto_next_sibling(&lowering->cursor));
    ts_tree_cursor_goto_parent(&lowering->cursor);
    return whole;
}

static Ast *lower_leaf(PyLowering *lowering, TSNode node, uint32_t start)
{
    const PyToken *token = token_at(lowering, start);
    if (token->leaf && !ts_node_is_missing(node))
        return token->leaf;
    return gap(lowering, &(PyParts){.span = token->span});
}

/* Pushes the lowering of the node under the cursor. */
static void lower(PyLowering *lowering, TSNode node, const PyForm *form)
{
    uint32_t start = ts_node_start_byte(node);
    if (form->shape == SHAPE_LEAF) {
        push(lowering, lower_leaf(lowering, node, start), start);
        return;
    }
    budget_enter(lowering->lexer->budget);
    size_t base = lowering->stack.count;
    PyParts parts = {form, .start = start, .end = ts_node_end_byte(node)};
    parts.span = span_of(lowering, parts.start, parts.end);
    bool whole = lower_children(lowering, &parts, ts_node_has_error(node));
    parts.kids = lowering->stack.items + base;
    parts.starts = lowering->starts.items + base;
    parts.count = lowering->stack.count - base;
    Ast *lowered = whole && form->kind != AST_GAP ? build(lowering, &parts) : gap(lowering, &parts);
    lowering->stack.count = lowering->starts.count = base;
    push(lowering, lowered, start);
    budget_leave(lowering->lexer->budget);
}

static void lower_root(void *context, TSNode root)
{
    PyLexer *lexer = context;
    PyLowering lowering = {lexer, lexer->arena, ts_tree_cursor_new(root)};
    lowering.symbols = ts_language_symbol_count(tree_grammar(LANG_PYTHON));
    lowering.by_symbol = NEW_ARRAY(lexer->arena, const PyForm *, lowering.symbols + 1);
    push(&lowering, NULL, 0); /* so that the stack is never a null array */
    lower(&lowering, root, form_of(&lowering, root));
    lexer->program->body = lowering.stack.items[1];
    if (ts_node_has_error(root) && lexer->program->gaps.count == 0)
        python_gap(lexer, lexer->program->body->span, "this is not valid Python");
}

static AstProgram parse(Arena *arena, Budget *budget, Str text, bool stop_at_gap)
{
    AstProgram program = {ast_node(arena, AST_BLOCK, (Span){0}, NULL, 0)};
    PyLexer lexer = {arena, budget, text, .program = &program};
    python_lex(&lexer);
    if (stop_at_gap && lexer.has_exec_statement)
        python_gap(&lexer, (Span){0}, "this may as well be a shell command");
    if (lexer.tokens.count == 0 || (stop_at_gap && program.gaps.count))
        return program;
    if (lexer.tokens.count == 1 && lexer.run_end == 1) { /* nothing is left to structure */
        Ast *only = lexer.tokens.items[0].leaf;
        program.body = ast_node(arena, AST_BLOCK, only->span, &only, 1);
        return program;
    }
    tree_parse(arena, budget, LANG_PYTHON, buf_str(&lexer.skeleton), lower_root, &lexer);
    for (size_t i = 0; i < lexer.tokens.count; i++)
        if (lexer.tokens.items[i].starred)
            python_gap(&lexer, lexer.tokens.items[i].span, "a star cannot come before this");
    return program;
}

AstProgram python_parse(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, false);
}

bool python_parses(Arena *arena, Budget *budget, Str text)
{
    return parse(arena, budget, text, true).gaps.count == 0;
}

Str python_dotted_name(Arena *arena, const Ast *node)
{
    if (node->kind != AST_ATTRIBUTE)
        return node->text;
    size_t length = 0;
    const Ast *part = node;
    for (; part->kind == AST_ATTRIBUTE; part = part->kids[0])
        length += part->text.len + 1;
    length += part->text.len;

    char *name = arena_alloc(arena, length), *end = name + length;
    for (part = node; end > name; part = part->kids[0]) {
        for (size_t i = part->text.len; i > 0; i--)
            *--end = part->text.ptr[i - 1];
        if (part->kind != AST_ATTRIBUTE)
            break;
        *--end = '.';
    }
    return (Str){name, length};
}
