/* How the work tree differs from the index, and the index from HEAD. */
#include <sha1.h>
#include <sha2.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/sha256.h"
#include "disk/git/git.h"
#include "os/file.h"

enum { BATCH = 64 };

static bool is_blob(const Repository *repository, const IndexEntry *entry, Str bytes)
{
    char header[32];
    size_t length = (size_t)snprintf(header, sizeof header, "blob %zu", bytes.len) + 1;
    uint8_t id[LONGEST_OBJECT_ID];
    if (repository->id_size == SHA1_DIGEST_LENGTH) {
        SHA1_CTX context;
        SHA1Init(&context);
        SHA1Update(&context, (const uint8_t *)header, length);
        SHA1Update(&context, (const uint8_t *)bytes.ptr, bytes.len);
        SHA1Final(id, &context);
    } else {
        SHA2_CTX context;
        SHA256Init(&context);
        SHA256Update(&context, (const uint8_t *)header, length);
        SHA256Update(&context, (const uint8_t *)bytes.ptr, bytes.len);
        SHA256Final(id, &context);
    }
    return !memcmp(id, index_id(entry), repository->id_size);
}

/* Whether git holds these bytes: as they are, with its line endings, or through Git LFS. Trying
 * each spares us the attributes, and none can match by chance. */
static bool is_stored(const Repository *repository, const IndexEntry *entry, char *bytes,
                      size_t size)
{
    if (is_blob(repository, entry, (Str){bytes, size}))
        return true;
    char pointer[192];
    int length = snprintf(pointer, sizeof pointer,
                          "version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %zu\n",
                          sha256_of((Str){bytes, size}).hex, size);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != '\r' || i + 1 == size || bytes[i + 1] != '\n')
            bytes[kept++] = bytes[i];
    return is_blob(repository, entry, (Str){pointer, (size_t)length}) ||
           (kept < size && is_blob(repository, entry, (Str){bytes, kept}));
}

static bool has_same_contents(Repository *repository, const IndexEntry *entry, EntryStatus status)
{
    Disk *disk = repository->disk;
    Str path = path_join(repository->arena, repository->root, entry->path), bytes;
    if (status.type == ENTRY_IS_LINK)
        return access_link(disk, repository->arena, path, &bytes) &&
               is_blob(repository, entry, bytes);
    if (status.size > LIMIT_DISK_FILE_BYTES)
        return false;
    disk_spend(disk, 8 + status.size / LIMIT_DISK_BYTES_IN_A_STEP);
    const char *real = access_require(disk, path);
    char *buffer = malloc(status.size + 1); /* the arena would keep every file */
    bool same = buffer && file_read_head(real, buffer, status.size + 1, &bytes) == 0 &&
                bytes.len == status.size && is_stored(repository, entry, buffer, status.size);
    free(buffer);
    return same;
}

static bool is_edited(Repository *repository, const IndexEntry *entry, EntryStatus status)
{
    uint32_t mode = index_mode(entry);
    bool was_link = (mode & MODE_KIND) == MODE_LINK, is_link = status.type == ENTRY_IS_LINK;
    if (entry->unsettled || (was_link != is_link && (is_link || repository->has_links)) ||
        index_size_differs(entry, status))
        return true;
    if (!was_link && repository->trusts_mode && (status.mode ^ mode) & MODE_EXECUTABLE)
        return true;
    return !index_is_fresh(repository->index, entry, status) &&
           !has_same_contents(repository, entry, status);
}

/* The entries are in one folder. */
static void compare_batch(Repository *repository, Str folder, IndexEntry *const *entries,
                          size_t count)
{
    const char *names[BATCH];
    EntryStatus statuses[BATCH];
    for (size_t i = 0; i < count; i++)
        names[i] = entries[i]->path.ptr + folder.len;
    Disk *disk = repository->disk;
    disk_spend(disk, 2 + count);
    entry_own_statuses(access_require(disk, path_join(repository->arena, repository->root, folder)),
                       names, count, statuses);
    for (size_t i = 0; i < count; i++) {
        IndexEntry *entry = entries[i];
        if (entry->compared)
            continue;
        entry->present = statuses[i].type == ENTRY_IS_FILE || statuses[i].type == ENTRY_IS_LINK;
        if (entry->present && is_edited(repository, entry, statuses[i]))
            entry->state |= STATE_EDITED;
        entry->compared = true;
    }
}

/* With its slash. */
static Str folder_of(const IndexEntry *entry)
{
    return str_slice(entry->path, 0, str_find_last_byte(entry->path, '/') + 1);
}

void changes_mark_edited(Repository *repository, IndexEntry *const *entries, size_t count)
{
    for (size_t start = 0, end; start < count; start = end) {
        end = start + 1;
        if (entries[start]->compared)
            continue;
        Str folder = folder_of(entries[start]);
        while (end < count && end - start < BATCH && str_equal(folder_of(entries[end]), folder))
            end++;
        /* No index that git wrote leads out of the work tree. */
        if (str_starts(folder, STR("/")) || str_starts(folder, STR("../")) ||
            str_contains(folder, STR("/../")))
            git_damaged(repository);
        compare_batch(repository, folder, entries + start, end - start);
    }
}

static void mark_range(Index *index, IndexRange range, unsigned state)
{
    for (size_t i = range.start; i < range.end; i++) {
        IndexEntry *entry = &index->entries.items[i];
        entry->state = (uint8_t)((entry->state & STATE_EDITED) | state);
    }
}

static int compare_name(const void *name, const void *tree)
{
    return str_compare(*(const Str *)name, ((const CachedTree *)tree)->name);
}

/* Clears the marks of what HEAD has too. `path` is the tree's folder, and is left as it was. */
static void compare_tree(Repository *repository, Buf *path, const uint8_t *id,
                         const CachedTree *cached, unsigned depth)
{
    Index *index = repository->index;
    size_t length = path->len;
    IndexRange range = index_below(index, (Str){path->ptr, length});
    if (range.start >= range.end)
        return;
    bool sparse = index_mode(&index->entries.items[range.start]) == MODE_FOLDER &&
                  index->entries.items[range.start].path.len == length + 1;
    if (sparse || (cached && cached->id && !memcmp(cached->id, id, repository->id_size))) {
        mark_range(index, range, 0);
        return;
    }
    GitObject tree = object_read(repository, object_id_from(repository, id));
    if (tree.kind != OBJECT_TREE || depth > LIMIT_DISK_DEPTH)
        git_damaged(repository);
    for (Str rest = tree.bytes; rest.len; path->len = length) {
        disk_spend(repository->disk, 1);
        uint32_t mode = 0;
        Str digits = str_cut(&rest, ' ');
        str_take_digits(&digits, 8, 7, &mode);
        Str name = str_cut(&rest, '\0');
        const uint8_t *child = git_take(repository, &rest, repository->id_size);
        buf_text(path, length ? "/" : "");
        buf_add(path, name);
        if ((mode & MODE_KIND) == MODE_FOLDER) {
            compare_tree(repository, path, child,
                         cached ? bsearch(&name, cached->children, cached->child_count,
                                          sizeof *cached, compare_name)
                                : NULL,
                         depth + 1);
            continue;
        }
        IndexEntry *entry = index_find(index, (Str){path->ptr, path->len});
        if (!entry)
            continue;
        bool same = !((mode ^ index_mode(entry)) & (MODE_KIND | MODE_EXECUTABLE)) &&
                    !memcmp(child, index_id(entry), repository->id_size);
        entry->state = (uint8_t)((entry->state & STATE_EDITED) | (same ? 0 : STATE_STAGED));
    }
}

void changes_mark_staged(Repository *repository)
{
    Index *index = index_of(repository);
    ObjectId tree;
    if (index->staged_marked)
        return;
    mark_range(index, index_below(index, STR("")), STATE_STAGED | STATE_ADDED);
    if (history_head_tree(repository, &tree))
        compare_tree(repository, &(Buf){repository->arena}, tree.bytes, index->trees, 0);
    index->staged_marked = true;
}
