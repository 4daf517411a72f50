/* Commits: naming them, and finding those that only some branches reach. */
#include "base/limits.h"
#include "disk/git/git.h"

enum { BUCKETS = 4096 };

typedef struct Commit {
    ObjectId id, tree;
    VEC(ObjectId) parents;
    int64_t time;
    bool kept;           /* something that stays reaches it */
    struct Commit *next; /* in its bucket */
} Commit;

/* Through any tags. NULL if it is no commit, or is missing, as beyond a shallow clone. */
static Commit *commit_read(Repository *repository, ObjectId id)
{
    GitObject object = object_read(repository, id);
    for (unsigned hops = 0; object.kind == OBJECT_TAG && hops < LIMIT_LINK_HOPS; hops++)
        if (str_take(&object.bytes, STR("object ")) &&
            object_id_parse(repository, object.bytes, &id))
            object = object_read(repository, id);
    if (object.kind != OBJECT_COMMIT)
        return NULL;
    Commit *commit = NEW(repository->arena, Commit);
    commit->id = id;
    for (Str line; (line = str_cut(&object.bytes, '\n')).len;) {
        if (str_take(&line, STR("tree "))) {
            object_id_parse(repository, line, &commit->tree);
        } else if (str_take(&line, STR("parent ")) && object_id_parse(repository, line, &id)) {
            PUSH(repository->arena, &commit->parents, id);
        } else if (str_take(&line, STR("committer "))) {
            line = str_skip(line, str_find_last_byte(line, '>') + 2);
            str_to_int(str_cut(&line, ' '), &commit->time);
        }
    }
    return commit;
}

bool history_head_tree(Repository *repository, ObjectId *tree)
{
    ObjectId head;
    if (!references_read(repository, STR("HEAD"), &head))
        return false;
    const Commit *commit = commit_read(repository, head);
    if (!commit)
        git_damaged(repository);
    *tree = commit->tree;
    return true;
}

/* In the order of gitrevisions(7). */
static bool resolve_name(Repository *repository, Str name, ObjectId *id)
{
    static const char *const forms[][2] = {{"", ""},
                                           {"refs/", ""},
                                           {"refs/tags/", ""},
                                           {"refs/heads/", ""},
                                           {"refs/remotes/", ""},
                                           {"refs/remotes/", "/HEAD"}};
    name = str_is(name, "@") ? STR("HEAD") : name;
    bool is_full = str_starts(name, STR("refs/")) || str_ends(name, STR("HEAD"));
    for (size_t i = !is_full; i < COUNT_OF(forms); i++) {
        Str full =
            str_format(repository->arena, "%s%.*s%s", forms[i][0], STR_ARG(name), forms[i][1]);
        if (references_read(repository, full, id))
            return true;
    }
    return object_complete(repository, name, id);
}

static bool is_followed(Str revision)
{
    return text_is_known(revision) && !text_has(revision, '{') && !text_has(revision, ':');
}

bool history_resolve(Repository *repository, Str revision, ObjectId *id)
{
    if (!is_followed(revision))
        git_damaged(repository);
    Str name = str_take_until(&revision, "~^");
    if (!name.len || !resolve_name(repository, name, id))
        return false;
    while (revision.len) {
        bool goes_back = revision.ptr[0] == '~';
        revision = str_skip(revision, 1);
        Str digits = str_take_until(&revision, "~^");
        int64_t number = 1;
        if (digits.len && (!is_digit(digits.ptr[0]) || !str_to_int(digits, &number)))
            return false;
        size_t parent = goes_back ? 0 : (size_t)number - 1;
        for (int64_t steps = goes_back ? number : number > 0; steps > 0; steps--) {
            const Commit *commit = commit_read(repository, *id);
            if (!commit || parent >= commit->parents.count)
                return false;
            *id = commit->parents.items[parent];
        }
    }
    return true;
}

/* Walks back from both kinds of tip at once, newest first, until the kept ones have caught up. */
typedef struct {
    Repository *repository;
    Commit **buckets;
    VEC(Commit *) heap;
    VEC(Commit *) suspects; /* every commit that was first reached from a tip that goes */
} Race;

static void heap_push(Race *race, Commit *commit)
{
    PUSH(race->repository->arena, &race->heap, commit);
    Commit **heap = race->heap.items;
    size_t at = race->heap.count - 1;
    for (; at && heap[(at - 1) / 2]->time < commit->time; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = commit;
}

static Commit *heap_pop(Race *race)
{
    Commit **heap = race->heap.items, *top = heap[0], *last = heap[--race->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < race->heap.count; at = child) {
        child += child + 1 < race->heap.count && heap[child + 1]->time > heap[child]->time;
        if (heap[child]->time <= last->time)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

static Commit **bucket_of(const Race *race, ObjectId id)
{
    return &race->buckets[big_endian_32(id.bytes) % BUCKETS];
}

static Commit *race_find(const Race *race, ObjectId id)
{
    Commit *commit = *bucket_of(race, id);
    while (commit && memcmp(&commit->id, &id, sizeof id) != 0)
        commit = commit->next;
    return commit;
}

static void race_reach(Race *race, ObjectId id, bool kept)
{
    disk_spend(race->repository->disk, 1);
    Commit *commit = race_find(race, id),
           *fresh = commit ? NULL : commit_read(race->repository, id);
    commit = fresh ? race_find(race, fresh->id) : commit; /* `id` may have been a tag's */
    if (commit && kept && !commit->kept) {
        commit->kept = true;
        heap_push(race, commit);
    } else if (!commit && fresh) {
        fresh->kept = kept;
        fresh->next = *bucket_of(race, fresh->id);
        *bucket_of(race, fresh->id) = fresh;
        heap_push(race, fresh);
        if (!kept)
            PUSH(race->repository->arena, &race->suspects, fresh);
    }
}

static Race race_start(Repository *repository)
{
    return (Race){repository, NEW_ARRAY(repository->arena, Commit *, BUCKETS)};
}

/* Whether some commit that is not kept is at most as new as `time`, and so could still be. */
static bool is_open(Race *race, int64_t time)
{
    for (size_t i = race->suspects.count; i-- > 0;) {
        disk_spend(race->repository->disk, i % 64 == 0);
        const Commit *commit = race->suspects.items[i];
        if (!commit->kept && commit->time <= time)
            return true;
    }
    return false;
}

/* With `roots`, a first commit counts too. */
static size_t race_finish(Race *race, bool roots)
{
    while (race->heap.count && is_open(race, race->heap.items[0]->time)) {
        const Commit *commit = heap_pop(race);
        for (size_t i = 0; i < commit->parents.count; i++)
            race_reach(race, commit->parents.items[i], commit->kept);
    }
    size_t count = 0;
    for (size_t i = 0; i < race->suspects.count; i++)
        count +=
            !race->suspects.items[i]->kept && (roots || race->suspects.items[i]->parents.count);
    return count;
}

size_t history_orphans(Repository *repository, StrVec branches, Str revision)
{
    Arena *arena = repository->arena;
    Race race = race_start(repository);
    StrVec going = {0};
    ObjectId id;
    PUSH(arena, &going, STR("refs/stash"));
    for (size_t i = 0; i < branches.count; i++) {
        Str name = branches.items[i];
        bool is_head = str_is(name, "HEAD");
        if (!is_head && !str_starts(name, STR("refs/")))
            name = str_concat(arena, STR("refs/heads/"), name);
        if (references_read(repository, name, &id))
            race_reach(&race, id, false);
        PUSH(arena, &going, is_head ? references_current(repository) : name);
    }
    bool followed = is_followed(revision);
    if (revision.len && followed) {
        if (!history_resolve(repository, revision, &id))
            return 0; /* git refuses */
        race_reach(&race, id, true);
    }
    if (!is_open(&race, INT64_MAX))
        return 0;
    GitReferences all = references_all(repository);
    for (size_t i = 0; i < all.count; i++) {
        bool stays = true;
        for (size_t j = 0; j < going.count; j++)
            stays &= !str_equal(all.items[i].name, going.items[j]);
        if (stays)
            race_reach(&race, all.items[i].id, true);
    }
    /* Wherever in its history a branch is moved to, it keeps its first commit. */
    return race_finish(&race, followed);
}

bool history_is_unpushed(Repository *repository)
{
    Race race = race_start(repository);
    GitReferences all = references_all(repository);
    bool has_remote = false;
    for (size_t i = 0; i < all.count; i++) {
        Str name = all.items[i].name;
        has_remote |= str_starts(name, STR("refs/remotes/"));
        if (str_starts(name, STR("refs/heads/")) || str_is(name, "refs/stash"))
            race_reach(&race, all.items[i].id, false);
    }
    if (!has_remote)
        return race.suspects.count > 0;
    for (size_t i = 0; i < all.count; i++)
        if (str_starts(all.items[i].name, STR("refs/remotes/")))
            race_reach(&race, all.items[i].id, true);
    return race_finish(&race, true) > 0;
}
