/* A binary trie on the bits of each name's hash. Its shape depends only on the names that it has
 * held, so two tables with a common ancestor share every subtree that neither has changed. */
#include "value/table.h"

enum { HASH_BITS = 64, TRACKED_PATH_BYTES = 256 };

/* A leaf has a name; the leaves of names with one hash are chained through child[0]. */
struct Table {
    const Table *child[2];
    bool is_leaf;
    uint64_t traits; /* of all the entries below, so that a search can pass over them */
    uint64_t hash;
    Str name;
    const Value *value;
};

/* Each folder that a name has been in has a hidden leaf with this value. Its hash is inverted, so
 * that it never meets an entry of the same name. */
static const Value folder_mark;

static uint64_t traits_of(const Table *table)
{
    return table ? table->traits : 0;
}

static uint64_t entry_traits(const Value *value)
{
    uint64_t traits = value->taint.kinds ? TABLE_TAINTED : 0;
    FOR_ALTS (alt, value)
        if (alt->kind != ALT_TEXT && alt->kind != ALT_NONE)
            traits |= alt->kind == ALT_PRIVATE ? TABLE_PRIVATE | TABLE_RICH : TABLE_RICH;
    return traits;
}

static const Table *branch(Arena *arena, const Table *zero, const Table *one)
{
    Table *node = arena_alloc(arena, sizeof *node);
    *node = (Table){.child = {zero, one}, .traits = traits_of(zero) | traits_of(one)};
    return node;
}

/* The part of `table` whose hashes have `side` at `bit`. */
static const Table *half(const Table *table, unsigned bit, unsigned side)
{
    if (!table || !table->is_leaf)
        return table ? table->child[side] : NULL;
    return (table->hash >> bit & 1) == side ? table : NULL;
}

static const Value *chain_get(const Table *leaf, Str name)
{
    for (; leaf; leaf = leaf->child[0])
        if (str_equal(leaf->name, name))
            return leaf->value;
    return NULL;
}

static const Table *chain_set(Arena *arena, const Table *chain, Table leaf)
{
    leaf.traits = leaf.value ? entry_traits(leaf.value) : 0;
    const Table *result = leaf.value ? arena_copy(arena, &leaf, sizeof leaf) : NULL;
    for (; chain; chain = chain->child[0]) {
        if (!str_equal(chain->name, leaf.name)) {
            Table *copy = arena_copy(arena, chain, sizeof *chain);
            copy->child[0] = result;
            copy->traits |= traits_of(result);
            result = copy;
        }
    }
    return result;
}

static const Value *find(const Table *table, Str name, uint64_t hash)
{
    for (uint64_t bits = hash; table && !table->is_leaf; bits >>= 1)
        table = table->child[bits & 1];
    return table && table->hash == hash ? chain_get(table, name) : NULL;
}

const Value *table_get(const Table *table, Str name)
{
    return table ? find(table, name, str_hash(name)) : NULL;
}

bool table_may_hold_below(const Table *table, Str folder)
{
    bool is_tracked = folder.len > 1 && folder.len < TRACKED_PATH_BYTES && folder.ptr[0] == '/';
    return !is_tracked || find(table, folder, ~str_hash(folder));
}

static const Table *insert(Arena *arena, const Table *table, const Table *leaf, unsigned bit)
{
    if (!table || (table->is_leaf && table->hash == leaf->hash))
        return chain_set(arena, table, *leaf);
    unsigned side = leaf->hash >> bit & 1;
    const Table *halves[2] = {half(table, bit, 0), half(table, bit, 1)};
    halves[side] = insert(arena, halves[side], leaf, bit + 1);
    return branch(arena, halves[0], halves[1]);
}

/* Marks the folders above the path, from the nearest to the first that is marked already. */
static const Table *mark_folders(Arena *arena, const Table *table, Str path)
{
    for (Str folder = str_slice(path, 0, TRACKED_PATH_BYTES);;) {
        folder.len = str_find_last_byte(folder, '/');
        if (table_may_hold_below(table, folder))
            return table;
        Table leaf = {
            .is_leaf = true, .hash = ~str_hash(folder), .name = folder, .value = &folder_mark};
        table = insert(arena, table, &leaf, 0);
    }
}

const Table *table_set(Arena *arena, const Table *table, Str name, const Value *value)
{
    Table leaf = {.is_leaf = true, .hash = str_hash(name), .name = name, .value = value};
    const Value *old = find(table, name, leaf.hash);
    if (old == value)
        return table;
    if (!old && str_at(name, 0) == '/')
        table = mark_folders(arena, table, name);
    return insert(arena, table, &leaf, 0);
}

const Table *table_add(Arena *arena, const Table *table, Str name, const Value *value)
{
    return table_set(arena, table, name, value_join(arena, table_get(table, name), value));
}

typedef struct {
    Arena *arena;
    TableMerge *decide;
    void *context;
} TableMerging;

static const Table *merge_leaf(const TableMerging *merge, const Table *result, const Table *leaf,
                               const Value *a, const Value *b)
{
    const Value *value = a == b ? a
                         : leaf->value == &folder_mark
                             ? &folder_mark
                             : merge->decide(merge->context, leaf->name, a, b);
    if (value == a)
        return result;
    Table changed = {.is_leaf = true, .hash = leaf->hash, .name = leaf->name, .value = value};
    return chain_set(merge->arena, result, changed);
}

static const Table *merge_chains(const TableMerging *merge, const Table *a, const Table *b)
{
    const Table *result = a;
    for (const Table *leaf = a; leaf; leaf = leaf->child[0])
        result = merge_leaf(merge, result, leaf, leaf->value, chain_get(b, leaf->name));
    for (const Table *leaf = b; leaf; leaf = leaf->child[0])
        if (!chain_get(a, leaf->name))
            result = merge_leaf(merge, result, leaf, NULL, leaf->value);
    return result;
}

static const Table *merge_tables(const TableMerging *merge, const Table *a, const Table *b,
                                 unsigned bit)
{
    if (a == b)
        return a;
    bool leaves = (!a || a->is_leaf) && (!b || b->is_leaf);
    if (bit == HASH_BITS || (leaves && (!a || !b || a->hash == b->hash)))
        return merge_chains(merge, a, b);
    const Table *zero = merge_tables(merge, half(a, bit, 0), half(b, bit, 0), bit + 1);
    const Table *one = merge_tables(merge, half(a, bit, 1), half(b, bit, 1), bit + 1);
    if (zero == half(a, bit, 0) && one == half(a, bit, 1))
        return a;
    if (zero == half(b, bit, 0) && one == half(b, bit, 1))
        return b;
    return branch(merge->arena, zero, one);
}

const Table *table_merge(Arena *arena, const Table *a, const Table *b, TableMerge *merge,
                         void *context)
{
    return merge_tables(&(TableMerging){arena, merge, context}, a, b, 0);
}

static const Value *join_values(void *arena, Str name, const Value *a, const Value *b)
{
    (void)name;
    return value_join(arena, a, b);
}

const Table *table_join(Arena *arena, const Table *a, const Table *b)
{
    return table_merge(arena, a, b, join_values, arena);
}

bool table_next(TableScan *scan)
{
    for (;;) {
        const Table *table = scan->next;
        if (!table || (table->traits & scan->traits) != scan->traits) {
            if (scan->depth == 0)
                return false;
            scan->next = scan->later[--scan->depth];
        } else if (table->is_leaf) {
            scan->next = table->child[0];
            scan->name = table->name;
            scan->value = table->value;
            if (table->value != &folder_mark)
                return true;
        } else {
            scan->later[scan->depth++] = table->child[0];
            scan->next = table->child[1];
        }
    }
}
