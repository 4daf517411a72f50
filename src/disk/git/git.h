/* Reads a git repository's own files. Running git would run whatever its settings name, and libgit2
 * reads neither split nor sparse indexes. The files are not trusted: what does not parse makes the
 * look unknown. gitformat-index(5), gitformat-pack(5) and gitrepository-layout(5) define them. */
#pragma once

#include "disk/access.h"
#include "os/folder.h"

enum { LONGEST_OBJECT_ID = 32 };

/* Padded with zeros. */
typedef struct {
    uint8_t bytes[LONGEST_OBJECT_ID];
} ObjectId;

enum {
    MODE_KIND = 0170000,
    MODE_FOLDER = 0040000,
    MODE_FILE = 0100000,
    MODE_LINK = 0120000,
    MODE_SUBMODULE = 0160000,
    MODE_EXECUTABLE = 0100,
};

typedef struct {
    Str path;              /* relative to the root; NUL-terminated */
    const uint8_t *record; /* the fixed fields, as the file has them */
    bool unsettled;        /* in conflict, or only promised with `add -N` */
    bool compared;         /* `state` says whether it is edited */
    bool present;          /* in the work tree; set with `compared` */
    uint8_t state;
} IndexEntry;

/* A folder's tree, as the index last computed it. */
typedef struct CachedTree {
    Str name;
    const uint8_t *id; /* NULL if it is out of date */
    struct CachedTree *children;
    size_t child_count;
} CachedTree;

typedef struct {
    VEC(IndexEntry) entries; /* sorted, and one for each path */
    const CachedTree *trees;
    int64_t written;
    bool staged_marked;
} Index;

typedef struct {
    size_t start, end;
} IndexRange;

typedef struct {
    Str name;
    ObjectId id;
} GitReference;

typedef VEC(GitReference) GitReferences;

typedef struct Repository {
    Disk *disk;
    Arena *arena;
    Str root;
    Str own, common; /* the git folders: this work tree's, and the one that all of them share */
    size_t id_size;
    bool ignores_case, trusts_mode, has_links, has_reftable;
    Str excludes_file;
    Index *index; /* these are loaded on first use */
    struct ObjectStore *store;
    GitReferences *packed;
    struct IgnoreLevel *ignored; /* the rules from outside the work tree */
    struct Repository *next;
} Repository;

static inline _Noreturn void git_damaged(const Repository *repository)
{
    disk_give_up(repository->disk, LOOK_UNKNOWN);
}

/* Takes `count` bytes off the front. */
static inline const uint8_t *git_take(const Repository *repository, Str *rest, size_t count)
{
    if (count > rest->len)
        git_damaged(repository);
    const char *start = rest->ptr;
    *rest = str_skip(*rest, count);
    return (const uint8_t *)start;
}

static inline uint32_t big_endian_32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline uint64_t big_endian_64(const uint8_t *bytes)
{
    return (uint64_t)big_endian_32(bytes) << 32 | big_endian_32(bytes + 4);
}

/* repository.c. The one whose work tree starts at `folder`, or holds `path`; NULL if none does. */
Repository *repository_at(Disk *disk, Str folder);
Repository *repository_around(Disk *disk, Str path);
Str repository_relative(const Repository *repository, Str path);

/* config.c */
void config_load(Repository *repository);

/* index.c */
Index *index_of(Repository *repository);
IndexEntry *index_find(const Index *index, Str path);
/* The entries in a folder, at any depth; all of them for an empty path. */
IndexRange index_below(const Index *index, Str folder);
uint32_t index_mode(const IndexEntry *entry);
const uint8_t *index_id(const IndexEntry *entry);
/* Whether the file's size shows that it was changed, and whether its times show that it was not. */
bool index_size_differs(const IndexEntry *entry, EntryStatus status);
bool index_is_fresh(const Index *index, const IndexEntry *entry, EntryStatus status);

/* changes.c: these fill in IndexEntry.state. */
void changes_mark_edited(Repository *repository, IndexEntry *const *entries, size_t count);
void changes_mark_staged(Repository *repository);

/* ignore.c. A level holds the rules of one folder and of those above it. */
typedef struct IgnoreLevel IgnoreLevel;
const IgnoreLevel *ignore_outermost(Repository *repository);
const IgnoreLevel *ignore_enter(Repository *repository, const IgnoreLevel *outer, Str folder);
bool ignore_matches(Repository *repository, const IgnoreLevel *level, Str path, bool is_folder);

/* objects.c */
typedef enum { OBJECT_COMMIT = 1, OBJECT_TREE, OBJECT_BLOB, OBJECT_TAG } GitObjectKind;

typedef struct {
    GitObjectKind kind; /* 0 if the repository lacks it */
    Str bytes;
} GitObject;

GitObject object_read(Repository *repository, ObjectId id);
/* The object whose name starts with these hexadecimal digits. */
bool object_complete(Repository *repository, Str digits, ObjectId *id);
ObjectId object_id_from(const Repository *repository, const uint8_t *bytes);
bool object_id_parse(const Repository *repository, Str digits, ObjectId *id);
Str object_id_text(const Repository *repository, ObjectId id);
/* A number in the encoding that packs use for offsets, and indexes for lengths. */
uint64_t object_take_offset(const Repository *repository, Str *rest);

/* references.c */
bool references_read(Repository *repository, Str name, ObjectId *id);
/* The full name of the current branch; empty if HEAD is detached. */
Str references_current(Repository *repository);
GitReferences references_all(Repository *repository);
StrVec references_stashes(Repository *repository);

/* history.c */
/* False on an unborn branch. */
bool history_head_tree(Repository *repository, ObjectId *tree);
/* Gives up on a form that it does not know. */
bool history_resolve(Repository *repository, Str revision, ObjectId *id);
size_t history_orphans(Repository *repository, StrVec branches, Str revision);
bool history_is_unpushed(Repository *repository);
