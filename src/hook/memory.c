/* A memory is a file of facts, the newest last. A fact is one alternative of one value, as four
 * fields that each end in NUL: a letter for its kind with its name, its taint, its host, its text.
 */
#include "hook/memory.h"

#include <stdlib.h>

#include "os/file.h"
#include "os/folder.h"
#include "os/process.h"
#include "policy/load/trust.h"

enum {
    MOST_BYTES = 32 * 1024,
    MOST_FACT_BYTES = 2048,
    MOST_MEMORIES = 256,
    LIFETIME_MS = 24 * 60 * 60 * 1000,
    LOCK_MS = 1000,
};
enum { FACT_FILE = 'f', FACT_VARIABLE = 'v', FACT_DIRECTORY = 'd' };

static const unsigned telling_taints = TAINT_NETWORK | TAINT_SECRET | TAINT_CLOUD_KEY;

typedef struct {
    Str key, taint, host, text;
    Str whole;
} Fact;

static bool next_fact(Str *rest, Fact *fact)
{
    Str start = *rest, *fields[] = {&fact->key, &fact->taint, &fact->host, &fact->text};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (str_find_byte(*rest, '\0') == NOT_FOUND)
            return false;
        *fields[i] = str_cut(rest, '\0');
    }
    fact->whole = str_slice(start, 0, start.len - rest->len);
    return true;
}

Str memory_path(Arena *arena, Str session)
{
    Str waivers = session.len ? waiver_store_path(arena) : (Str){0};
    return waivers.len ? str_format(arena, "%.*s/memory/%.32s", STR_ARG(path_parent(waivers)),
                                    sha256_of(session).hex)
                       : waivers;
}

static bool has_expired(const EntryStatus *status)
{
    return clock_now() - status->modified / 1000000 > LIFETIME_MS;
}

static Str read_facts(Arena *arena, int fd)
{
    EntryStatus status;
    Str facts;
    bool usable = entry_open_status(fd, &status) == 0 && status.type == ENTRY_IS_FILE &&
                  !has_expired(&status) && file_read_fd(arena, fd, MOST_BYTES, &facts) == 0;
    return usable ? facts : (Str){0};
}

Carryover memory_load(Arena *arena, Str path)
{
    Carryover memory = {0};
    int fd;
    if (!path.len || file_open(path.ptr, OPEN_AT_ONCE, &fd) != 0)
        return memory;
    Str facts = file_lock(fd, false, LOCK_MS) == 0 ? read_facts(arena, fd) : (Str){0};
    file_close(fd);
    for (Fact fact; next_fact(&facts, &fact);) {
        Str name = str_skip(fact.key, 1);
        Taint taint = {(unsigned)strtoul(fact.taint.ptr, NULL, 10), fact.host};
        const Value *value = value_tainted(arena, value_text(arena, fact.text), taint);
        char kind = str_at(fact.key, 0);
        if (kind == FACT_FILE && name.len) /* None stands for what the disk shows */
            memory.files =
                table_add(arena, memory.files, name, value_join(arena, value, value_none(arena)));
        else if (kind == FACT_VARIABLE && name.len)
            memory.variables = table_add(arena, memory.variables, name, value);
        else if (kind == FACT_DIRECTORY && fact.text.len)
            memory.cwd = value_join(arena, memory.cwd, value);
    }
    return memory;
}

typedef struct {
    Arena *arena;
    char kind;
    const Table *keys; /* whose earlier facts no longer hold */
    Buf facts;
} Changes;

static void put_fact(Buf *out, Str key, Taint taint, Str text)
{
    size_t size = key.len + taint.host.len;
    if (size > MOST_FACT_BYTES || text_has(key, '\0') || text_has(taint.host, '\0'))
        return;
    Str setting = str_format(out->arena, "%.*s=%.*s", STR_ARG(str_skip(key, 1)), STR_ARG(text));
    if (size + text.len > MOST_FACT_BYTES || text_has(text, '\0') ||
        (text_is_known(text) && !str_equal(redact(out->arena, setting, NULL), setting)))
        text = text_of_mark(HOLE_INPUT);
    const Str fields[] = {key, str_format(out->arena, "%u", taint.kinds), taint.host, text};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        buf_add(out, fields[i]);
        buf_byte(out, '\0');
    }
}

/* Nothing, where the value says no more than the disk or an unknown variable would. */
static Str facts_of(Arena *arena, Str key, const Value *value)
{
    Buf out = {arena};
    if (!value)
        return (Str){0};
    bool is_telling = value->taint.kinds & telling_taints;
    if (is_telling && key.ptr[0] != FACT_DIRECTORY)
        put_fact(&out, key, value->taint, text_of_mark(HOLE_OUTPUT));
    else if (key.ptr[0] != FACT_FILE)
        FOR_ALTS (alt, value_as_text(arena, value))
            if (!text_is_unknown(alt->text) || key.ptr[0] == FACT_DIRECTORY)
                put_fact(&out, key, (Taint){0}, alt->text);
    return buf_str(&out);
}

static const Value *note_change(void *context, Str name, const Value *before, const Value *after)
{
    Changes *changes = context;
    Arena *arena = changes->arena;
    Str key = str_concat(arena, (Str){&changes->kind, 1}, name);
    Str facts = facts_of(arena, key, after);
    if (!str_equal(facts, facts_of(arena, key, before))) {
        changes->keys = table_set(arena, changes->keys, key, value_none(arena));
        buf_add(&changes->facts, facts);
    }
    return before;
}

/* Removes the memories that have expired, and the oldest if there are too many. */
static void sweep(Arena *arena, Str folder)
{
    FolderEntries entries = {0};
    folder_list(arena, str_copy(arena, folder).ptr, SIZE_MAX, &entries);
    const char *oldest = NULL;
    int64_t oldest_time = INT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const char *path =
            str_format(arena, "%.*s/%s", STR_ARG(folder), entries.items[i].name.ptr).ptr;
        EntryStatus status;
        if (entry_own_status(path, &status) != 0 || (has_expired(&status) && !file_remove(path)))
            continue;
        kept++;
        oldest = status.modified < oldest_time ? path : oldest;
        oldest_time = status.modified < oldest_time ? status.modified : oldest_time;
    }
    if (kept >= MOST_MEMORIES && oldest)
        file_remove(oldest);
}

static Str changed_facts(Changes *changes, Str earlier)
{
    Buf all = {changes->arena};
    Fact fact;
    while (next_fact(&earlier, &fact))
        if (!table_get(changes->keys, fact.key))
            buf_add(&all, fact.whole);
    buf_add(&all, buf_str(&changes->facts));
    Str newest = buf_str(&all);
    while (newest.len > MOST_BYTES && next_fact(&newest, &fact))
        continue;
    return newest;
}

void memory_update(Arena *arena, Str path, const Carryover *before, const Carryover *after)
{
    if (!path.len)
        return;
    Changes changes = {arena, FACT_FILE, .facts = {arena}};
    table_merge(arena, before->files, after->files, note_change, &changes);
    changes.kind = FACT_VARIABLE;
    table_merge(arena, before->variables, after->variables, note_change, &changes);
    changes.kind = FACT_DIRECTORY;
    note_change(&changes, STR(""), before->cwd, after->cwd);
    if (!changes.keys)
        return;
    if (!entry_exists(path.ptr))
        sweep(arena, path_parent(path));
    int fd;
    if (file_open(path.ptr, OPEN_LOG, &fd) != 0)
        return;
    if (file_lock(fd, true, LOCK_MS) == 0) {
        Str facts = changed_facts(&changes, read_facts(arena, fd));
        if (file_truncate(fd, 0) == 0)
            file_write_fd(fd, facts);
    }
    file_close(fd);
}
