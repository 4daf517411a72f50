/* tree-sitter's allocator, reader and progress hooks. Each charges the budget, because any one of
 * them can stay silent for seconds on hostile input. */
#include "syntax/driver.h"

#include <pthread.h>

#include "base/limits.h"

const TSLanguage *tree_sitter_bash(void);
const TSLanguage *tree_sitter_python(void);
const TSLanguage *tree_sitter_powershell(void);
const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);

enum {
    READ_BYTES = 256,
    BYTES_PER_STEP = 6,
    STEPS_PER_PROGRESS = 100, /* tree-sitter reports once in a hundred operations */
    SIZE_STEP = 16,
    SIZE_CLASSES = 32,
};

typedef struct Allocation {
    size_t capacity;
    struct Allocation *next_free; /* overlaps the contents */
} Allocation;

#define BLOCK_HEADER offsetof(Allocation, next_free)

typedef struct {
    Arena memory;
    Budget *budget;
    Allocation *free_blocks[SIZE_CLASSES]; /* reuse keeps the pages that a parse touches few */
} Scope;

/* tree-sitter's allocator hook is process-wide and takes no context. */
static _Thread_local Scope *current;

static Allocation *block_of(void *contents)
{
    return (Allocation *)((char *)contents - BLOCK_HEADER);
}

static void *scope_malloc(size_t bytes)
{
    budget_spend(current->budget, 1 + bytes / KIB);
    size_t capacity = bytes;
#ifndef STILE_SEPARATE_ALLOCATIONS
    size_t class = bytes / SIZE_STEP;
    if (class < SIZE_CLASSES) {
        Allocation *reused = current->free_blocks[class];
        if (reused) {
            current->free_blocks[class] = reused->next_free;
            return &reused->next_free;
        }
        capacity = (class + 1) * SIZE_STEP - 1;
    }
#endif
    char *block = arena_alloc(&current->memory, BLOCK_HEADER + capacity);
    memcpy(block, &capacity, sizeof capacity);
    return block + BLOCK_HEADER;
}

static size_t capacity_of(void *contents)
{
    size_t capacity = 0;
    if (contents)
        memcpy(&capacity, block_of(contents), sizeof capacity);
    return capacity;
}

static void scope_free(void *contents)
{
#ifdef STILE_SEPARATE_ALLOCATIONS
    (void)contents;
#else
    size_t class = capacity_of(contents) / SIZE_STEP;
    if (contents && class < SIZE_CLASSES) {
        block_of(contents)->next_free = current->free_blocks[class];
        current->free_blocks[class] = block_of(contents);
    }
#endif
}

static void *scope_calloc(size_t count, size_t size)
{
    if (size != 0 && count > LIMIT_TREE_MEMORY / size)
        longjmp(*current->memory.exhausted, 1);
    return memset(scope_malloc(count * size), 0, count * size);
}

static void *scope_realloc(void *contents, size_t bytes)
{
    size_t capacity = capacity_of(contents);
    if (contents && bytes <= capacity)
        return contents;
    void *larger = scope_malloc(bytes);
    if (contents)
        memcpy(larger, contents, capacity);
    scope_free(contents);
    return larger;
}

static void install_allocator(void)
{
    ts_set_allocator(scope_malloc, scope_calloc, scope_realloc, scope_free);
}

typedef enum { FINISHED, MEMORY_EXHAUSTED, BUDGET_SPENT } Ending;

static Ending run_in_scope(Scope *scope, Arena *arena, void (*work)(void *), void *context)
{
    jmp_buf exhausted, spent;
    if (setjmp(exhausted))
        return MEMORY_EXHAUSTED;
    if (setjmp(spent))
        return BUDGET_SPENT;
    scope->memory.exhausted = arena->exhausted = &exhausted;
    scope->budget->spent = &spent;
    work(context);
    return FINISHED;
}

void tree_scope(Arena *arena, Budget *budget, void (*work)(void *context), void *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_allocator);

    jmp_buf *exhausted = arena->exhausted, *spent = budget->spent;
    Scope scope = {.memory = arena_make(LIMIT_TREE_MEMORY, NULL), .budget = budget};
    Scope *outer = current;
    current = &scope;
    Ending ending = run_in_scope(&scope, arena, work, context);
    current = outer;
    arena_release(&scope.memory);
    arena->exhausted = exhausted;
    budget->spent = spent;

    if (ending != FINISHED)
        longjmp(ending == BUDGET_SPENT ? *spent : *exhausted, 1);
}

static const char *read_piece(void *text, uint32_t offset, TSPoint position, uint32_t *length)
{
    (void)position;
    Str piece = str_slice(*(const Str *)text, offset, (size_t)offset + READ_BYTES);
    budget_spend(current->budget, 1 + piece.len / BYTES_PER_STEP);
    *length = (uint32_t)piece.len;
    return piece.len ? piece.ptr : "";
}

static bool charge_progress(TSParseState *state)
{
    (void)state;
    budget_spend(current->budget, STEPS_PER_PROGRESS);
    return false;
}

const TSLanguage *tree_grammar(Language language)
{
#define GRAMMAR(constant, facts, grammar, ...) grammar,
    static const TSLanguage *(*const grammars[])(void) = {LANGUAGE_TABLE(GRAMMAR)};
    return grammars[language] ? grammars[language]() : NULL;
}

TSNode tree_root(Language language, Str text)
{
    return tree_root_by(tree_grammar(language), text);
}

TSNode tree_root_by(const TSLanguage *grammar, Str text)
{
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    TSInput input = {.payload = &text, .read = read_piece, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.progress_callback = charge_progress};
    TSTree *tree = ts_parser_parse_with_options(parser, NULL, input, options);
    if (!tree)
        budget_fail(current->budget, "the parser gave up");
    return ts_tree_root_node(tree);
}

typedef struct {
    Language language;
    Str text;
    void (*lower)(void *context, TSNode root);
    void *context;
} Parse;

static void parse_and_lower(void *context)
{
    const Parse *parse = context;
    parse->lower(parse->context, tree_root(parse->language, parse->text));
}

void tree_parse(Arena *arena, Budget *budget, Language language, Str text,
                void (*lower)(void *context, TSNode root), void *context)
{
    tree_scope(arena, budget, parse_and_lower, &(Parse){language, text, lower, context});
}
