/* The index, in versions 2 to 4, whole or split. */
#include <stdlib.h>

#include "base/limits.h"
#include "disk/git/git.h"

#define SECOND INT64_C(1000000000)

/* Where the fields of an entry are. */
enum { AT_CHANGED = 0, AT_MODIFIED = 8, AT_INODE = 20, AT_MODE = 24, AT_SIZE = 36, AT_ID = 40 };
enum { FLAG_EXTENDED = 0x4000, FLAG_STAGE = 0x3000, EXTENDED_INTENT_TO_ADD = 0x2000 };

static uint32_t take_32(const Repository *repository, Str *rest)
{
    return big_endian_32(git_take(repository, rest, 4));
}

static unsigned take_16(const Repository *repository, Str *rest)
{
    const uint8_t *bytes = git_take(repository, rest, 2);
    return (unsigned)bytes[0] << 8 | bytes[1];
}

static Str take_until(const Repository *repository, Str *rest, char end)
{
    size_t length = str_find_byte(*rest, end);
    if (length == NOT_FOUND)
        git_damaged(repository);
    return (Str){(const char *)git_take(repository, rest, length + 1), length};
}

static IndexEntry take_entry(Repository *repository, Str *rest, uint32_t version, Str previous)
{
    size_t before = rest->len;
    IndexEntry entry = {.record = git_take(repository, rest, AT_ID + repository->id_size)};
    unsigned flags = take_16(repository, rest);
    unsigned extended = flags & FLAG_EXTENDED ? take_16(repository, rest) : 0;
    entry.unsettled = flags & FLAG_STAGE || extended & EXTENDED_INTENT_TO_ADD;
    if (version < 4) {
        entry.path = take_until(repository, rest, '\0');
        git_take(repository, rest, (rest->len - before) % 8);
        return entry;
    }
    uint64_t dropped = object_take_offset(repository, rest);
    if (dropped > previous.len)
        git_damaged(repository);
    entry.path = str_concat(repository->arena, str_slice(previous, 0, previous.len - dropped),
                            take_until(repository, rest, '\0'));
    return entry;
}

static int compare_trees(const void *a, const void *b)
{
    return str_compare(((const CachedTree *)a)->name, ((const CachedTree *)b)->name);
}

static void take_tree(Repository *repository, Str *rest, CachedTree *tree, unsigned depth)
{
    int64_t entries, children;
    tree->name = take_until(repository, rest, '\0');
    if (!str_to_int(take_until(repository, rest, ' '), &entries) ||
        !str_to_int(take_until(repository, rest, '\n'), &children) ||
        (uint64_t)children > rest->len || depth > LIMIT_DISK_DEPTH)
        git_damaged(repository);
    tree->id = entries < 0 ? NULL : git_take(repository, rest, repository->id_size);
    tree->child_count = (size_t)children;
    tree->children = NEW_ARRAY(repository->arena, CachedTree, tree->child_count);
    for (size_t i = 0; i < tree->child_count; i++)
        take_tree(repository, rest, &tree->children[i], depth + 1);
    qsort(tree->children, tree->child_count, sizeof *tree, compare_trees);
}

/* False if there is no such file. `*link` gets the extension of a split index. */
static bool read_index(Repository *repository, Str name, Index *index, Str *link)
{
    Str path = path_join(repository->arena, repository->own, name), rest;
    index->written = access_status(repository->disk, path).modified;
    if (!access_file(repository->disk, path, &rest))
        return false;
    bool signed_right = str_take(&rest, STR("DIRC"));
    uint32_t version = take_32(repository, &rest), count = take_32(repository, &rest);
    if (!signed_right || version < 2 || version > 4 || count > rest.len / AT_ID)
        git_damaged(repository);
    index->entries.items = NEW_ARRAY(repository->arena, IndexEntry, count);
    index->entries.count = index->entries.capacity = count;
    Str previous = {0};
    for (uint32_t i = 0; i < count; i++) {
        index->entries.items[i] = take_entry(repository, &rest, version, previous);
        previous = index->entries.items[i].path;
    }
    while (rest.len > repository->id_size) {
        Str signature = {(const char *)git_take(repository, &rest, 4), 4};
        size_t size = take_32(repository, &rest);
        Str body = {(const char *)git_take(repository, &rest, size), size};
        if (str_is(signature, "link")) {
            *link = body;
        } else if (str_is(signature, "TREE") && size) {
            CachedTree *root = NEW(repository->arena, CachedTree);
            take_tree(repository, &body, root, 0);
            index->trees = root;
        } else if (!str_is(signature, "sdir") && to_lower(signature.ptr[0]) == signature.ptr[0]) {
            git_damaged(repository); /* one that readers may not skip */
        }
    }
    return true;
}

/* An EWAH bitmap: each marker word gives a run of equal words, and how many plain ones follow. */
static const bool *take_bitmap(Repository *repository, Str *rest, size_t size)
{
    bool *bits = NEW_ARRAY(repository->arena, bool, size + 1);
    if (!rest->len)
        return bits;
    take_32(repository, rest);
    size_t length = 8 * (size_t)take_32(repository, rest);
    Str words = {(const char *)git_take(repository, rest, length), length};
    take_32(repository, rest);
    for (uint64_t at = 0; words.len && at < size;) {
        uint64_t marker = big_endian_64(git_take(repository, &words, 8));
        uint64_t run = 64 * (marker >> 1 & UINT32_MAX);
        memset(bits + at, (int)(marker & 1), run < size - at ? run : size - at);
        at += run;
        for (uint64_t plain = marker >> 33; plain; plain--) {
            uint64_t word = big_endian_64(git_take(repository, &words, 8));
            for (int bit = 0; bit < 64 && at < size; bit++)
                bits[at++] = word >> bit & 1;
        }
    }
    return bits;
}

static int compare_entries(const void *a, const void *b)
{
    return str_compare(((const IndexEntry *)a)->path, ((const IndexEntry *)b)->path);
}

/* A split index holds only its differences from a shared one. */
static void merge_shared(Repository *repository, Index *index, Str link)
{
    Arena *arena = repository->arena;
    ObjectId id = object_id_from(repository, git_take(repository, &link, repository->id_size));
    if (!memcmp(&id, &(ObjectId){0}, sizeof id))
        return;
    Index shared = {0}, merged = {.trees = index->trees, .written = index->written};
    Str name = str_concat(arena, STR("sharedindex."), object_id_text(repository, id));
    if (!read_index(repository, name, &shared, &(Str){0}))
        git_damaged(repository);
    const bool *deleted = take_bitmap(repository, &link, shared.entries.count);
    const bool *replaced = take_bitmap(repository, &link, shared.entries.count);
    size_t next = 0;
    for (size_t i = 0; i < shared.entries.count; i++) {
        if (replaced[i] && next == index->entries.count)
            git_damaged(repository);
        IndexEntry entry = replaced[i] ? index->entries.items[next++] : shared.entries.items[i];
        entry.path = shared.entries.items[i].path;
        if (!deleted[i])
            PUSH(arena, &merged.entries, entry);
    }
    for (; next < index->entries.count; next++)
        PUSH(arena, &merged.entries, index->entries.items[next]);
    if (merged.entries.count)
        qsort(merged.entries.items, merged.entries.count, sizeof(IndexEntry), compare_entries);
    *index = merged;
}

/* A path in conflict has an entry for each side. */
static void drop_repeats(Index *index)
{
    IndexEntry *entries = index->entries.items;
    size_t kept = 0;
    for (size_t i = 0; i < index->entries.count; i++)
        if (!kept || !entries[i].unsettled || !str_equal(entries[i].path, entries[kept - 1].path))
            entries[kept++] = entries[i];
    index->entries.count = kept;
}

Index *index_of(Repository *repository)
{
    if (repository->index)
        return repository->index;
    Index *index = NEW(repository->arena, Index);
    Str link = {0};
    if (read_index(repository, STR("index"), index, &link) && link.len)
        merge_shared(repository, index, link);
    drop_repeats(index);
    return repository->index = index;
}

/* The first entry that does not sort before `start` followed by `next`. */
static size_t first_from(const Index *index, Str start, char next)
{
    size_t low = 0, high = index->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        Str path = index->entries.items[middle].path;
        int order = str_compare(str_slice(path, 0, start.len), start);
        if (order < 0 || (!order && (uint8_t)str_at(path, start.len) < (uint8_t)next))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

IndexEntry *index_find(const Index *index, Str path)
{
    size_t at = first_from(index, path, '\0');
    bool found = at < index->entries.count && str_equal(index->entries.items[at].path, path);
    return found ? &index->entries.items[at] : NULL;
}

IndexRange index_below(const Index *index, Str folder)
{
    if (!folder.len)
        return (IndexRange){0, index->entries.count};
    return (IndexRange){first_from(index, folder, '/'), first_from(index, folder, '/' + 1)};
}

uint32_t index_mode(const IndexEntry *entry)
{
    return big_endian_32(entry->record + AT_MODE);
}

const uint8_t *index_id(const IndexEntry *entry)
{
    return entry->record + AT_ID;
}

bool index_size_differs(const IndexEntry *entry, EntryStatus status)
{
    uint32_t size = big_endian_32(entry->record + AT_SIZE); /* git zeroes one that it doubts */
    return size && size != (uint32_t)status.size;
}

/* Not every writer records fractions of a second. */
static int64_t tick_of(const uint8_t *time)
{
    return big_endian_32(time + 4) ? 1 : SECOND;
}

static bool is_time(const uint8_t *recorded, int64_t time)
{
    int64_t nanoseconds = big_endian_32(recorded) * SECOND + big_endian_32(recorded + 4);
    return nanoseconds / tick_of(recorded) == time / tick_of(recorded);
}

bool index_is_fresh(const Index *index, const IndexEntry *entry, EntryStatus status)
{
    /* A file as new as the index may have changed again within one tick of the clock. */
    int64_t tick = tick_of(entry->record + AT_MODIFIED);
    bool older = status.modified / tick < index->written / tick;
    uint32_t inode = big_endian_32(entry->record + AT_INODE);
    return older && big_endian_32(entry->record + AT_SIZE) == (uint32_t)status.size &&
           (!inode || inode == (uint32_t)status.inode) &&
           is_time(entry->record + AT_MODIFIED, status.modified) &&
           is_time(entry->record + AT_CHANGED, status.changed);
}
